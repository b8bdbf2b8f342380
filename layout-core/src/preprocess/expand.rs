//! Macro expansion.
//!
//! A replacement is pushed, reversed, on the stack of pending tokens, above a [`Kind::MacroEnd`]. The macro
//! is marked as expanding until that marker is popped, and its name is painted if it is read meanwhile.
//! Arguments and half-built replacements live in one scratch buffer, which nested calls use as a stack.

use super::limits;
use super::macros::{Body, Macros, Replacement, VERBATIM};
use super::reader::Reader;
use crate::source::Loc;
use crate::token::{Kind, Token};

/// The ranges of an argument in the scratch buffer.
#[derive(Clone, Copy)]
pub(super) struct Argument {
    pub written: (usize, usize),
    pub expanded: Option<(usize, usize)>,
    /// The white space that an empty macro leaves at the end of the expanded argument.
    pub space_after: u8,
}

/// A use of a macro.
pub(super) struct Call {
    pub name: Token,
    pub replacement: Replacement,
    /// Where its arguments start in [`Reader::arguments`].
    pub first: usize,
    /// Where its replacement starts in the scratch buffer.
    pub result: usize,
    /// Whether `, ## __VA_ARGS__` loses its comma.
    pub omits_variadic: bool,
}

impl Reader<'_> {
    /// The next token, with macros left as they are.
    pub fn next_unexpanded(&mut self) -> Token {
        let mut space = 0;
        loop {
            let Some(mut token) = self.pending.pop() else {
                let mut token = self.next_in_file();
                token.flags |= space;
                return token;
            };
            if matches!(token.kind, Kind::MacroEnd) {
                self.pp.macros.by_symbol[token.symbol.0 as usize] &= !Macros::EXPANDING;
                space |= token.flags;
                continue;
            }
            if self.pp.macros.entry(token.symbol) >= Macros::EXPANDING {
                token.flags |= Token::PAINTED;
            }
            token.flags |= space;
            return token;
        }
    }

    /// The next token that is not replaced.
    pub fn next(&mut self) -> Token {
        loop {
            let token = self.next_unexpanded();
            if self.pp.macros.entry(token.symbol) == 0
                || token.flags & Token::PAINTED != 0
                || !self.replace(token)
            {
                return token;
            }
        }
    }

    /// Replaces the macro `name` and its arguments, unless it needs arguments and has none.
    pub fn replace(&mut self, name: Token) -> bool {
        let index = self.pp.macros.entry(name.symbol) as usize - 1;
        let definition = self.pp.macros.definitions[index];
        if definition.info.is_function_like && !self.take_open_paren() {
            return false;
        }
        let replacement = match definition.body {
            Body::Computed => return self.compute(name),
            Body::Read(replacement) => replacement,
            Body::Unread => match self.pp.read_body(index, &mut self.steps) {
                Ok(replacement) => replacement,
                Err((loc, message)) => {
                    self.fail(loc, message);
                    return true;
                }
            },
        };
        let mark = self.scratch.len();
        let mut call =
            Call { name, replacement, first: self.arguments.len(), result: 0, omits_variadic: false };
        if !definition.info.is_function_like || self.collect_arguments(&mut call) {
            let (start, end) = (replacement.start as usize, replacement.end as usize);
            if replacement.is_plain {
                self.push_replacement(name, start, end, true);
            } else {
                self.expand_arguments(&call);
                call.result = self.scratch.len();
                let space = self.substitute(&call, start, end).space;
                let marker = self.pending.len();
                self.push_replacement(name, call.result, self.scratch.len(), false);
                if let Some(marker) = self.pending.get_mut(marker) {
                    marker.flags |= space;
                }
            }
        }
        self.scratch.truncate(mark);
        self.arguments.truncate(call.first);
        if self.pasted_comment {
            self.drop_rest_of_line();
        }
        true
    }

    /// Makes a range of a body, or of the scratch buffer, the next tokens.
    fn push_replacement(&mut self, name: Token, start: usize, mut end: usize, from_body: bool) {
        if !self.spend(end - start + 4, name.loc) {
            return;
        }
        let space = name.flags & Token::SPACED;
        let flags = if start == end { space } else { 0 };
        self.pending.push(Token { kind: Kind::MacroEnd, flags, ..name });
        self.pp.macros.by_symbol[name.symbol.0 as usize] |= Macros::EXPANDING;
        let tokens: &[Token] = if from_body { &self.pp.macros.bodies } else { &self.scratch };
        while end > start {
            end -= 1;
            let mut token = tokens[end];
            if from_body {
                token.loc = name.loc;
            }
            if end == start {
                token.flags = token.flags & !Token::SPACED | space;
            }
            self.pending.push(token);
        }
    }

    /// Counts work against the limit, and returns whether to go on.
    pub fn spend(&mut self, steps: usize, loc: Loc) -> bool {
        self.steps += steps;
        if self.steps > limits::EXPANSION.most {
            self.fail(loc, limits::EXPANSION.message());
        } else if self.steps - self.earlier_steps > limits::ONE_EXPANSION.most {
            self.fail(loc, limits::ONE_EXPANSION.message());
        }
        !self.failed
    }

    fn take_open_paren(&mut self) -> bool {
        let mut index = self.pending.len();
        while index > 0 {
            index -= 1;
            match self.pending[index].kind {
                Kind::MacroEnd => {}
                Kind::LParen => return matches!(self.next_unexpanded().kind, Kind::LParen),
                _ => return false,
            }
        }
        self.file.lexer.peek(&self.file.text.bytes) == b'('
            && matches!(self.next_unexpanded().kind, Kind::LParen)
    }

    /// Reads to the closing parenthesis, and returns whether the arguments suit the macro.
    fn collect_arguments(&mut self, call: &mut Call) -> bool {
        let (wanted, is_variadic) = (call.replacement.parameters as usize, call.replacement.is_variadic);
        let (mark, mut start, mut depth, mut given) = (self.scratch.len(), self.scratch.len(), 0usize, 0);
        loop {
            let token = self.next_unexpanded();
            match token.kind {
                Kind::End => return self.refuse_call(call, "its arguments are never closed".into()),
                Kind::LParen => depth += 1,
                Kind::RParen if depth > 0 => depth -= 1,
                Kind::Comma if depth > 0 || is_variadic && given + 1 == wanted => {}
                Kind::Comma | Kind::RParen => {
                    self.arguments.push(Argument {
                        written: (start, self.scratch.len()),
                        expanded: None,
                        space_after: 0,
                    });
                    (start, given) = (self.scratch.len(), given + 1);
                    if matches!(token.kind, Kind::RParen) {
                        break;
                    }
                    continue;
                }
                _ => {}
            }
            self.scratch.push(token);
        }
        let is_empty = given == 1 && start == mark;
        call.omits_variadic = given < wanted || is_empty && self.pp.rules.is_gnu;
        let fits = given == wanted || is_empty && wanted == 0 || is_variadic && given + 1 == wanted;
        // Microsoft's preprocessor only warns.
        if !fits && !self.pp.rules.is_microsoft {
            let least = if is_variadic { "at least " } else { "" };
            let wanted = wanted - usize::from(is_variadic);
            return self
                .refuse_call(call, format!("it takes {least}{wanted} arguments and is given {given}"));
        }
        while given < wanted {
            self.arguments.push(Argument { written: (start, start), expanded: None, space_after: 0 });
            given += 1;
        }
        self.spend(start - mark + given, call.name.loc)
    }

    fn refuse_call(&mut self, call: &Call, reason: String) -> bool {
        let name = self.pp.names.text(call.name.symbol);
        self.fail(call.name.loc, format!("cannot expand the macro `{name}`: {reason}"));
        false
    }

    /// Expands, once each, the arguments that the body needs expanded.
    fn expand_arguments(&mut self, call: &Call) {
        let mut index = call.replacement.start as usize;
        while index < call.replacement.end as usize {
            let token = self.pp.macros.bodies[index];
            index += 1;
            let position = match token.kind {
                Kind::Parameter if token.flags & VERBATIM == 0 => token.symbol.0 as usize,
                Kind::VaOpt => call.replacement.parameters as usize - 1,
                _ => continue,
            };
            if let Argument { written: (start, end), expanded: None, .. } =
                self.arguments[call.first + position]
            {
                let (from, to, space_after) = self.expand_range(start, end);
                self.arguments[call.first + position] =
                    Argument { written: (start, end), expanded: Some((from, to)), space_after };
            }
        }
        self.spend(index - call.replacement.start as usize, call.name.loc);
    }

    /// Expands a range of the scratch buffer as if nothing followed it, and returns the range of the result
    /// and the white space after it.
    pub fn expand_range(&mut self, start: usize, end: usize) -> (usize, usize, u8) {
        let (tokens, mut index) = (&self.scratch[..], start);
        while index < end && self.pp.macros.entry(tokens[index].symbol) == 0 {
            index += 1;
        }
        if index == end || self.failed {
            return (start, end, 0);
        }
        let (loc, result) = (tokens[index].loc, tokens.len());
        self.pending.push(Token::new(Kind::End, loc));
        index = end;
        while index > start {
            index -= 1;
            self.pending.push(tokens[index]);
        }
        self.nest(loc);
        loop {
            let token = self.next();
            if matches!(token.kind, Kind::End) {
                self.depth -= 1;
                return (result, self.scratch.len(), token.flags);
            }
            self.scratch.push(token);
        }
    }

    /// Enters an expansion that is nested in another. The caller lowers `depth` again.
    pub fn nest(&mut self, loc: Loc) {
        self.depth += 1;
        if self.depth > limits::ARGUMENT_DEPTH.most {
            self.fail(loc, limits::ARGUMENT_DEPTH.message());
        }
    }

    fn drop_rest_of_line(&mut self) {
        self.pasted_comment = false;
        if self.depth == 0 {
            self.drop_pending();
            self.file.lexer.skip_line(&self.file.text.bytes);
        }
    }

    /// Forgets the pending tokens, and that their macros were being expanded.
    pub fn drop_pending(&mut self) {
        while let Some(token) = self.pending.pop() {
            if matches!(token.kind, Kind::MacroEnd) {
                self.pp.macros.by_symbol[token.symbol.0 as usize] &= !Macros::EXPANDING;
            }
        }
    }
}
