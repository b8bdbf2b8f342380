//! `#pragma`, `_Pragma` and `__pragma`. Those that can change a declaration go on to the parser.

use super::reader::Reader;
use crate::flags::abi_option;
use crate::literal;
use crate::source::Loc;
use crate::target::Compiler;
use crate::token::{Kind, Token};

impl Reader<'_> {
    pub fn pragma_directive(&mut self, loc: Loc) {
        let start = self.scratch.len();
        loop {
            let token = self.lex();
            if matches!(token.kind, Kind::End) {
                return self.pragma(start, loc);
            }
            self.scratch.push(token);
        }
    }

    /// `_Pragma("text")`, whose operand is in the scratch buffer from `start` on.
    pub fn pragma_operator(&mut self, start: usize, loc: Loc) {
        let &[operand @ Token { kind: Kind::String, .. }] = &self.scratch[start..] else {
            return self.fail(loc, "`_Pragma` takes one string literal".into());
        };
        let (quoted, mut line, mut at) = (literal::content(self.pp.spelling(operand)), Vec::new(), 0);
        while at < quoted.len() {
            at += usize::from(matches!(quoted[at..], [b'\\', b'\\' | b'"', ..]));
            line.push(quoted[at]);
            at += 1;
        }
        self.scratch.truncate(start);
        let mut lexer = self.pp.lexer_for(&mut line);
        while self.spend(std::mem::take(&mut at), loc) {
            let token = lexer.next(&line, &mut self.pp.names);
            if matches!(token.kind, Kind::End) {
                return self.pragma(start, loc);
            }
            self.scratch.push(Token { loc, ..token });
        }
    }

    /// Obeys the pragma whose tokens are in the scratch buffer from `start` on, and takes them out.
    pub fn pragma(&mut self, start: usize, loc: Loc) {
        let tokens = &self.scratch[start..];
        let word = |index: usize| tokens.get(index).map_or(&b""[..], |&token| self.pp.spelling(token));
        let is_gcc = self.pp.abi.compiler() == Compiler::Gcc;
        match (word(0), word(1)) {
            (b"once", _) => self.note_once(),
            (action @ (b"push_macro" | b"pop_macro"), b"(") if word(2).starts_with(b"\"") => {
                let (is_push, name) = (action == b"push_macro", literal::content(word(2)).to_vec());
                let name = self.pp.names.intern(&name);
                if is_push {
                    self.pp.macros.save(name);
                } else {
                    let searched = self.pp.macros.restore(name);
                    self.spend(searched, loc);
                }
            }
            (b"pack", _) => {
                let is_expanded = !is_gcc || matches!(self.pp.abi.target().os(), "solaris" | "illumos");
                self.pass_on(start, loc, is_expanded);
            }
            (b"redefine_extname", _) => self.pass_on(start, loc, true),
            (b"ms_struct" | b"options" | b"align" | b"scalar_storage_order", _)
            | (b"clang", b"attribute") => {
                self.pass_on(start, loc, false);
            }
            (b"GCC", b"error") => self.fail(loc, format!("#pragma {}", self.pp.to_text(tokens))),
            (b"pointers_to_members", _) if self.pp.rules.is_microsoft => self.pass_on(start, loc, false),
            (b"include_alias", _) if !is_gcc && self.pp.abi.has_ms_extensions() => {
                self.fail(
                    loc,
                    "`#pragma include_alias` is not supported: include the header by its own name".into(),
                );
            }
            // gcc's own headers use it only for their inline functions.
            (b"GCC", b"target") if is_gccs_own(self.pp.sources.file_name(loc)) => {}
            (b"GCC", b"optimize" | b"target") if is_gcc => {
                let is_target = word(1) == b"target";
                if let Some(option) = abi_option(&self.pp.to_text(tokens)) {
                    self.fail(
                        loc,
                        format!("`{option}` in this pragma changes the ABI, and is not supported"),
                    );
                }
                // g++ 12 has preprocessed the whole file before it obeys this.
                self.pp.has_target_pragma |= is_target && !self.pp.config.flags.is_cpp;
            }
            (b"GCC", b"push_options") => self.pp.pushed_options.push(self.pp.has_target_pragma),
            (b"GCC", b"pop_options") => {
                self.pp.has_target_pragma = self.pp.pushed_options.pop().unwrap_or(self.pp.has_target_pragma);
            }
            (b"GCC", b"reset_options") => self.pp.has_target_pragma = false,
            _ => {}
        }
        self.scratch.truncate(start);
    }

    fn pass_on(&mut self, start: usize, loc: Loc, is_expanded: bool) {
        let (from, to) = (start + 1, self.scratch.len());
        let (from, to, _) = if is_expanded { self.expand_range(from, to) } else { (from, to, 0) };
        self.output.extend_from_slice(&[Token::new(Kind::PragmaStart, loc), self.scratch[start]]);
        self.output.extend_from_slice(&self.scratch[from..to]);
        self.output.push(Token::new(Kind::PragmaEnd, loc));
    }
}

fn is_gccs_own(path: &str) -> bool {
    path.replace('\\', "/").split('/').any(|part| matches!(part, "gcc" | "gcc-cross")) && path.contains("lib")
}
