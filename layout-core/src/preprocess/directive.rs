//! Directives: which one a line is, definitions, conditional groups and line control.

use super::limits;
use super::macros::{Body, MacroInfo};
use super::reader::Reader;
use crate::literal;
use crate::names::Symbol;
use crate::source::Loc;
use crate::token::{Kind, Token};

/// An `#if` whose `#endif` is still to come.
#[derive(Clone, Copy)]
pub(super) struct Conditional {
    pub loc: Loc,
    /// Whether one of its groups has been chosen.
    is_taken: bool,
    has_else: bool,
    /// The macro that it tests, while it still looks like an include guard.
    guard: Option<Symbol>,
    /// [`Reader::yield_so_far`] as it opened.
    earlier_yield: usize,
}

/// What a conditional directive asks.
#[derive(Clone, Copy)]
enum Test {
    Expression,
    Defined,
    Undefined,
    Else,
}

#[derive(Clone, Copy)]
enum Directive {
    If(Test),
    Else(Test),
    Endif,
    Define,
    Undef,
    Include,
    IncludeNext,
    Import,
    Line,
    Error,
    Pragma,
    Ignored,
    Unknown,
}

impl Reader<'_> {
    /// Obeys the directive whose `#`, at `loc`, has just been read.
    pub fn directive(&mut self, loc: Loc) {
        (self.file.lexer.in_directive, self.earlier_steps) = (true, self.steps);
        match self.directive_name() {
            Directive::Define => self.define(),
            Directive::Undef => {
                if let Some(name) = self.macro_name() {
                    self.pp.macros.set_entry(name.symbol, 0);
                }
            }
            Directive::If(test) => self.open_conditional(test, loc),
            Directive::Else(test) => {
                self.next_group(test, loc);
                self.skip_groups();
            }
            Directive::Endif => self.close_conditional(loc),
            Directive::Include => return self.include(loc, false, false),
            Directive::IncludeNext => return self.include(loc, true, false),
            Directive::Import => return self.include(loc, false, true),
            Directive::Line => self.renumber(loc),
            Directive::Pragma => self.pragma_directive(loc),
            Directive::Error => {
                let message = format!("#error {}", self.rest_of_line());
                self.fail(loc, message);
            }
            Directive::Ignored => {}
            Directive::Unknown => self.fail(loc, "unknown preprocessing directive".into()),
        }
        self.end_directive();
    }

    /// Passes over what is left of a directive's line.
    pub fn end_directive(&mut self) {
        if !self.pending.is_empty() {
            self.drop_pending();
        }
        self.file.lexer.skip_line(&self.file.text.bytes);
        self.file.lexer.in_directive = false;
    }

    fn rest_of_line(&mut self) -> String {
        let (text, lexer) = (&*self.file.text.bytes, &mut self.file.lexer);
        let start = lexer.at;
        lexer.skip_line(text);
        String::from_utf8_lossy(text[start..lexer.at].trim_ascii()).into_owned()
    }

    fn directive_name(&mut self) -> Directive {
        let (text, lexer) = (&*self.file.text.bytes, &mut self.file.lexer);
        match lexer.peek(text) {
            b'0'..=b'9' => return Directive::Line,
            b'\n' | 0 => return Directive::Ignored,
            _ => {}
        }
        match lexer.word(text) {
            b"define" => Directive::Define,
            b"endif" => Directive::Endif,
            b"if" => Directive::If(Test::Expression),
            b"ifdef" => Directive::If(Test::Defined),
            b"ifndef" => Directive::If(Test::Undefined),
            b"else" => Directive::Else(Test::Else),
            b"elif" => Directive::Else(Test::Expression),
            b"elifdef" => Directive::Else(Test::Defined),
            b"elifndef" => Directive::Else(Test::Undefined),
            b"undef" => Directive::Undef,
            b"include" => Directive::Include,
            b"include_next" => Directive::IncludeNext,
            b"import" => Directive::Import,
            b"line" => Directive::Line,
            b"error" => Directive::Error,
            b"pragma" => Directive::Pragma,
            b"warning" | b"ident" | b"sccs" | b"assert" | b"unassert" => Directive::Ignored,
            _ => Directive::Unknown,
        }
    }

    fn macro_name(&mut self) -> Option<Token> {
        let token = self.lex();
        if matches!(token.kind, Kind::Identifier) {
            return Some(token);
        }
        self.fail(token.loc, "expected the name of a macro".into());
        None
    }

    fn define(&mut self) {
        if let Some(name) = self.macro_name() {
            let is_function_like = self.file.text.bytes[self.file.lexer.at] == b'(';
            self.pp
                .macros
                .define(MacroInfo { name: name.symbol, loc: name.loc, is_function_like }, Body::Unread);
        }
    }

    fn holds(&mut self, test: Test) -> bool {
        match test {
            Test::Expression => self.condition(),
            Test::Else => true,
            Test::Defined | Test::Undefined => match self.macro_name() {
                Some(name) => self.is_defined(name) == matches!(test, Test::Defined),
                None => false,
            },
        }
    }

    fn open_conditional(&mut self, test: Test, loc: Loc) {
        if self.conditionals.len() >= limits::CONDITIONAL_DEPTH.most {
            return self.fail(loc, limits::CONDITIONAL_DEPTH.message());
        }
        let guard = if loc.0 == self.file.first.0 { self.guard(test) } else { None };
        let is_taken = self.holds(test);
        let earlier_yield = if guard.is_some() { self.yield_so_far() } else { 0 };
        self.conditionals.push(Conditional { loc, is_taken, has_else: false, guard, earlier_yield });
        if !is_taken {
            self.skip_groups();
        }
    }

    /// How many tokens and definitions there have been.
    fn yield_so_far(&self) -> usize {
        self.output.len() + self.pp.macros.definitions.len()
    }

    /// The `X` of `#ifndef X` or `#if !defined(X)`, which is left unread.
    fn guard(&mut self, test: Test) -> Option<Symbol> {
        let saved = self.file.lexer;
        let line = [self.lex(), self.lex(), self.lex(), self.lex(), self.lex(), self.lex()];
        if !self.failed {
            self.file.lexer = saved;
        }
        let is_not_defined = line[0].kind == Kind::Bang && line[1].symbol == self.pp.words.defined;
        match (test, line[2].kind, line[3].kind, line[5].kind) {
            (Test::Undefined, ..) => Some(line[0].symbol),
            (Test::Expression, Kind::Identifier, Kind::End, _) if is_not_defined => Some(line[2].symbol),
            (Test::Expression, Kind::LParen, _, Kind::End) if is_not_defined => Some(line[3].symbol),
            _ => None,
        }
    }

    /// Meets an `#elif` or `#else`, and returns whether its group is the one to read.
    fn next_group(&mut self, test: Test, loc: Loc) -> bool {
        let count = self.conditionals.len();
        if count <= self.file.conditionals || self.conditionals[count - 1].has_else {
            self.fail(loc, "this directive has no `#if` to continue".into());
            return false;
        }
        let is_chosen = !self.conditionals[count - 1].is_taken && self.holds(test);
        let open = &mut self.conditionals[count - 1];
        (open.is_taken, open.has_else, open.guard) =
            (open.is_taken | is_chosen, matches!(test, Test::Else), None);
        is_chosen
    }

    fn close_conditional(&mut self, loc: Loc) {
        if self.conditionals.len() <= self.file.conditionals {
            return self.fail(loc, "this `#endif` has no `#if`".into());
        }
        if let Some(Conditional { guard: Some(guard), earlier_yield, .. }) = self.conditionals.pop() {
            let (text, mut rest) = (&*self.file.text.bytes, self.file.lexer);
            rest.skip_line(text);
            rest.in_directive = false;
            if rest.peek(text) == 0 {
                self.note_guard(guard);
                if self.yield_so_far() > earlier_yield + 1 {
                    self.pp.guards.push(guard);
                }
            }
        }
    }

    /// Passes over the innermost conditional up to its chosen group or its `#endif`.
    fn skip_groups(&mut self) {
        let mut nested = 0usize;
        while self.file.lexer.skip_to_directive(&self.file.text.bytes) {
            let loc = self.file.lexer.loc();
            match self.directive_name() {
                Directive::If(_) => nested += 1,
                Directive::Endif if nested > 0 => nested -= 1,
                Directive::Endif => return self.close_conditional(loc),
                Directive::Else(test) if nested == 0 && self.next_group(test, loc) => return,
                _ => {}
            }
        }
    }

    /// `#line 7 "file"`, or the `# 7 "file" 1` of preprocessed output.
    fn renumber(&mut self, loc: Loc) {
        let (number, name) = (self.next(), self.next());
        let line =
            if number.kind == Kind::Number { self.pp.names.text(number.symbol).parse().ok() } else { None };
        let (Some(line), Kind::String | Kind::End) = (line, name.kind) else {
            return self.fail(loc, "expected a line number, and perhaps a file name in quotes".into());
        };
        let mut units = Vec::new();
        if name.kind == Kind::String {
            // The backslashes of a Windows path are not always doubled.
            let _ = literal::units(self.pp.spelling(name), 1, &mut units);
        }
        self.end_directive();
        let next_line = Loc(self.file.lexer.loc().0 + 1);
        if self.file.lexer.at + 1 < self.file.lexer.end && self.spend(32, loc) {
            let rest = self.pp.sources.renumber(next_line, line);
            if name.kind == Kind::String {
                let mut bytes = Vec::new();
                for &unit in &units {
                    bytes.push(unit as u8);
                }
                rest.name = String::from_utf8_lossy(&bytes).as_ref().into();
            }
        }
    }
}
