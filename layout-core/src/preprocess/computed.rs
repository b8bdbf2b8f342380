//! Macros that have no body: `__LINE__`, `__has_include` and their kin, and those that a flag leaves in
//! doubt.

use super::macros::{Body, MacroInfo};
use super::reader::Reader;
use crate::lex::quote;
use crate::predefined;
use crate::processor::is_x86_feature_macro;
use crate::source::Loc;
use crate::target::Compiler;
use crate::token::{Kind, Token};

const EVERYWHERE: &str = "__FILE__ __LINE__ __COUNTER__ __DATE__ __TIME__ __TIMESTAMP__ _Pragma \
    __has_include __has_include_next __has_cpp_attribute __has_c_attribute";
const GNU: &str = "__BASE_FILE__ __FILE_NAME__ __INCLUDE_LEVEL__ __has_attribute __has_builtin";
const CLANG: &str = "__has_feature __has_extension __has_declspec_attribute __has_warning __is_identifier \
    __has_constexpr_builtin __building_module __is_target_arch __is_target_vendor __is_target_os \
    __is_target_environment __is_target_variant_os __is_target_variant_environment";

impl Reader<'_> {
    pub fn define_computed(&mut self) {
        let (abi, is_cpp) = (&self.pp.abi, self.pp.config.flags.is_cpp);
        let (is_clang, is_gcc) = (abi.compiler() == Compiler::Clang, abi.compiler() == Compiler::Gcc);
        let other_language = if is_cpp { "__has_c_attribute" } else { "__has_cpp_attribute" };
        for (names, exist) in [
            (EVERYWHERE, true),
            (GNU, is_gcc || is_clang),
            (CLANG, is_clang),
            ("__pragma", !is_gcc && abi.has_ms_extensions()),
        ] {
            for name in names.split(' ') {
                if exist && (is_gcc || name != other_language) {
                    let name = self.pp.names.intern(name.as_bytes());
                    self.pp.macros.define(
                        MacroInfo { name, loc: Loc::BUILTIN, is_function_like: false },
                        Body::Computed,
                    );
                }
            }
        }
    }

    /// Replaces the bodiless macro `name`, unless this is no place for it.
    pub fn compute(&mut self, name: Token) -> bool {
        let (word, loc) = (self.pp.names.text(name.symbol).to_owned(), name.loc);
        let mut text = Vec::new();
        let number = match &*word {
            // A pragma acts where it lands in the output, and not while it is still part of an argument.
            "_Pragma" | "__pragma" if self.depth > 0 || self.file.lexer.in_directive => return false,
            "_Pragma" | "__pragma" => {
                let start = self.operand(name, word == "_Pragma");
                if word == "_Pragma" {
                    self.pragma_operator(start, loc)
                } else {
                    self.pragma(start, loc)
                }
                return true;
            }
            "__LINE__" => self.pp.sources.line(loc),
            "__INCLUDE_LEVEL__" => self.includers.len() as u32,
            "__COUNTER__" => {
                self.pp.counter += 1;
                self.pp.counter - 1
            }
            "__has_include" | "__has_include_next" => self.has_include(name, word != "__has_include") as u32,
            _ if word.starts_with("__has_") || word.starts_with("__is_") || word == "__building_module" => {
                let start = self.operand(name, word.ends_with("attribute"));
                let mut subject = Vec::new();
                for &token in &self.scratch[start..] {
                    subject.extend_from_slice(self.pp.spelling(token));
                }
                self.scratch.truncate(start);
                self.spend(200, loc);
                predefined::answer(&word, &String::from_utf8_lossy(&subject), &self.pp.config, &self.pp.abi)
            }
            _ => {
                quote(self.computed_text(&word, name).as_bytes(), &mut text);
                0
            }
        };
        let kind = if text.is_empty() { Kind::Number } else { Kind::String };
        if text.is_empty() {
            text = number.to_string().into_bytes();
        }
        if self.spend(16 + text.len() / 4, loc) {
            let symbol = self.pp.names.intern(&text);
            self.pending.push(Token { kind, flags: name.flags & Token::SPACED, symbol, loc });
        }
        true
    }

    fn computed_text(&mut self, word: &str, name: Token) -> String {
        let outermost = self.includers.first().unwrap_or(&self.file).first;
        let file = self.pp.sources.file_name(if word == "__BASE_FILE__" { outermost } else { name.loc });
        match word {
            "__FILE__" | "__BASE_FILE__" => file,
            "__FILE_NAME__" => &file[file.rfind(['/', '\\']).map_or(0, |slash| slash + 1)..],
            // What gcc gives when it cannot tell the time. A build must not depend on it.
            "__DATE__" => "??? ?? ????",
            "__TIME__" => "??:??:??",
            "__TIMESTAMP__" => "??? ??? ?? ??:??:?? ????",
            _ => {
                self.refuse_if_in_doubt(name);
                ""
            }
        }
        .to_owned()
    }

    /// Reads `(tokens)` into the scratch buffer, and returns where they start.
    fn operand(&mut self, name: Token, is_expanded: bool) -> usize {
        let (start, mut open) = (self.scratch.len(), 0usize);
        self.nest(name.loc);
        loop {
            let token = if is_expanded { self.next() } else { self.next_unexpanded() };
            match token.kind {
                Kind::LParen => open += 1,
                Kind::RParen if open == 1 => break,
                Kind::RParen if open > 1 => open -= 1,
                _ if open == 0 || token.kind == Kind::End => {
                    let word = self.pp.names.text(name.symbol);
                    self.fail(name.loc, format!("`{word}` needs an operand in parentheses"));
                    break;
                }
                _ => {}
            }
            if open > 1 || token.kind != Kind::LParen {
                self.scratch.push(token);
            }
        }
        self.depth -= 1;
        start
    }

    fn has_include(&mut self, name: Token, is_next: bool) -> bool {
        self.nest(name.loc);
        let header = if self.next().kind == Kind::LParen { self.header_name() } else { None };
        let is_closed = self.next().kind == Kind::RParen;
        self.depth -= 1;
        match header {
            Some(header) if is_closed => return self.find(&header, is_next, name.loc).is_some(),
            _ => self.fail(name.loc, "`__has_include` needs (\"file\") or (<file>)".into()),
        }
        false
    }

    pub fn is_defined(&mut self, name: Token) -> bool {
        self.refuse_if_in_doubt(name);
        self.pp.macros.entry(name.symbol) != 0
    }

    /// Under a flag such as `-mcpu=` whose effect we do not know, makes each predefined macro that it may
    /// change refuse to be expanded.
    pub fn doubt_processor_macros(&mut self) {
        if self.pp.rules.unknown_processor.is_some() {
            for definition in &mut self.pp.macros.definitions {
                if predefined::describes_processor(self.pp.names.text(definition.info.name)) {
                    definition.body = Body::Computed;
                }
            }
        }
    }

    /// Fails if a flag or a pragma leaves the macro `name` in doubt, and no `-D` or `-U` settles it.
    pub fn refuse_if_in_doubt(&mut self, name: Token) {
        if self.pp.has_target_pragma {
            let word = self.pp.names.text(name.symbol);
            let may_change = predefined::describes_processor(word) || is_x86_feature_macro(word);
            if may_change && !self.pp.config.flags.mentions_macro(word) {
                let message = format!(
                    "cannot tell what `#pragma GCC target` does to `{word}`: add `-D{word}=VALUE` or `-U{word}` \
                     to the flags"
                );
                return self.fail(name.loc, message);
            }
        }
        let Some(flag) = &self.pp.rules.unknown_processor else { return };
        let word = self.pp.names.text(name.symbol);
        if predefined::describes_processor(word) && !self.pp.config.flags.mentions_macro(word) {
            let message = format!(
                "cannot tell what `{flag}` does to `{word}`: add `-D{word}=VALUE` or `-U{word}` to the flags, \
                 or drop `{flag}`"
            );
            self.fail(name.loc, message);
        }
    }
}
