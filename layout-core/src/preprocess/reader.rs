//! One pass over the inputs: the state, the main loop and failure.
//!
//! The first error is kept and all pending input is dropped, so that every read gives [`Kind::End`] from
//! then on and each loop ends by itself. That spares the hot paths a `Result`.

use std::sync::Arc;

use super::directive::Conditional;
use super::expand::Argument;
use super::include::{Files, Found};
use super::{Preprocessor, limits};
use crate::error::Error;
use crate::host::Host;
use crate::lex::Lexer;
use crate::predefined;
use crate::source::{Input, Loc, Origin, Text};
use crate::token::{Kind, Token};

/// A text that is being read.
pub(super) struct Frame {
    pub text: Arc<Text>,
    pub lexer: Lexer,
    /// The file, unless the text has none.
    pub found: Option<Found>,
    /// The place of its first token, where an include guard would be.
    pub first: Loc,
    /// How many conditionals were open when it began.
    pub conditionals: usize,
}

pub(super) struct Reader<'a> {
    pub pp: &'a mut Preprocessor,
    pub host: &'a mut dyn Host,
    pub output: Vec<Token>,
    pub file: Frame,
    /// The texts that include `file`, outermost first.
    pub includers: Vec<Frame>,
    pub files: Option<Box<Files>>,
    pub conditionals: Vec<Conditional>,
    /// Tokens to be read before the file's, the next one last.
    pub pending: Vec<Token>,
    pub scratch: Vec<Token>,
    pub arguments: Vec<Argument>,
    /// How many expansions of arguments are under way.
    pub depth: usize,
    /// The work done on macros so far, and how much of it was before the current use or directive.
    pub steps: usize,
    pub earlier_steps: usize,
    /// Whether `/##/` has just made a comment.
    pub pasted_comment: bool,
    pub failed: bool,
    error: Option<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(pp: &'a mut Preprocessor, host: &'a mut dyn Host) -> Reader<'a> {
        let text = Text::new(Vec::new());
        let lexer = Lexer::new(text.end, 0, pp.rules.dialect);
        Reader {
            pp,
            host,
            output: Vec::new(),
            file: Frame { text, lexer, found: None, first: Loc::BUILTIN, conditionals: 0 },
            includers: Vec::new(),
            files: None,
            conditionals: Vec::new(),
            pending: Vec::new(),
            scratch: Vec::new(),
            arguments: Vec::new(),
            depth: 0,
            steps: 0,
            earlier_steps: 0,
            pasted_comment: false,
            failed: false,
            error: None,
        }
    }

    pub fn finish(mut self) -> Result<Vec<Token>, Error> {
        if let Some(error) = self.error {
            return Err(error);
        }
        if self.pp.config.flags.is_cpp && !self.pp.rules.is_microsoft {
            for token in &mut self.output {
                if matches!(token.kind, Kind::Identifier) {
                    token.kind = Kind::named(self.pp.names.bytes(token.symbol));
                    if !matches!(token.kind, Kind::Identifier) {
                        token.symbol = Token::NO_SYMBOL;
                    }
                }
            }
        }
        Ok(self.output)
    }

    pub fn fail(&mut self, loc: Loc, message: String) {
        if !self.failed {
            self.error = Some(match loc {
                Loc::BUILTIN => Error::new(message),
                _ => self.pp.sources.error(loc, message),
            });
        }
        self.failed = true;
        self.drop_pending();
        self.includers.clear();
        self.file.lexer.at = self.file.lexer.end;
    }

    pub fn read_inputs(&mut self, inputs: &[Input]) {
        let flags = &self.pp.config.flags;
        let (macros_only, forced) = (flags.macro_includes.clone(), flags.forced_includes.clone());
        let definitions = flags.definitions.clone();
        let mut needs_predefined =
            macros_only.len() + forced.len() > 0 || predefined::may_be_named_in(definitions.as_bytes());
        // Found first, so that an input is known for one even if an earlier input includes it.
        let mut files = Vec::new();
        for input in inputs {
            needs_predefined |=
                !matches!(input, Input::Text(text) if !predefined::may_be_named_in(text.as_bytes()));
            files.push(self.find_input(input));
        }
        if needs_predefined {
            self.predefine();
        }
        if !definitions.is_empty() {
            self.read_text(definitions.as_bytes(), "<flags>", Origin::System);
        }
        if needs_predefined {
            self.read_implicit_include();
        }
        for name in &macros_only {
            self.read_forced_include(name);
            self.output.clear();
        }
        for name in &forced {
            self.read_forced_include(name);
        }
        for (index, input) in inputs.iter().enumerate() {
            match (input, files[index]) {
                (Input::Text(text), _) => self.read_text(text.as_bytes(), "C text", Origin::Text),
                (Input::Bytes { name, bytes }, _) => self.read_text(bytes, name, Origin::Input),
                (_, Some(found)) => self.read_file(found),
                _ => {}
            }
            self.end_input();
        }
        if inputs.is_empty() {
            self.end_input();
        }
    }

    /// Reads the predefined macros if `text` is the first that could name one.
    pub fn predefine_for(&mut self, text: &str) {
        if !self.pp.has_predefined && predefined::may_be_named_in(text.as_bytes()) {
            self.predefine();
        }
    }

    fn predefine(&mut self) {
        self.pp.has_predefined = true;
        self.define_computed();
        let text = predefined::text(&self.pp.config, &self.pp.abi);
        self.read_text(text.as_bytes(), "<built-in>", Origin::System);
        self.doubt_processor_macros();
    }

    pub fn read_text(&mut self, text: &[u8], name: &str, origin: Origin) {
        let mut bytes = Vec::with_capacity(text.len() + Text::SPARE);
        bytes.extend_from_slice(text);
        let text = self.prepare(bytes);
        if self.enter(text, name, origin, None, Loc::BUILTIN) {
            self.read_to_end();
        }
    }

    /// Makes a file's contents ready for the lexer.
    pub fn prepare(&self, mut bytes: Vec<u8>) -> Arc<Text> {
        if self.pp.config.has_trigraphs() {
            crate::source::replace_trigraphs(&mut bytes);
        }
        Text::new(bytes)
    }

    /// Starts to read a text: for the `#include` at `from`, or else on its own.
    pub fn enter(
        &mut self,
        text: Arc<Text>,
        name: &str,
        origin: Origin,
        found: Option<Found>,
        from: Loc,
    ) -> bool {
        if self.pp.sources.size as usize + text.end > limits::TEXT.most {
            self.fail(from, limits::TEXT.message());
        } else if self.includers.len() >= limits::INCLUDE_DEPTH.most {
            self.fail(from, limits::INCLUDE_DEPTH.message());
        } else if matches!(*text.bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            self.fail(from, format!("`{name}` starts as UTF-16 does: save it as UTF-8"));
        }
        if self.failed {
            return false;
        }
        let included_at = if from == Loc::BUILTIN { None } else { Some(from) };
        let base = self.pp.sources.add(&text, name, origin, included_at);
        let mut lexer = Lexer::new(text.end, base, self.pp.rules.dialect);
        lexer.peek(&text.bytes);
        let frame = Frame { text, lexer, found, first: lexer.loc(), conditionals: self.conditionals.len() };
        let outer = std::mem::replace(&mut self.file, frame);
        if included_at.is_some() {
            self.includers.push(outer);
        }
        true
    }

    /// Marks the end of an input, just after its last token.
    pub fn end_input(&mut self) {
        let (text, lexer) = (&self.file.text.bytes, &self.file.lexer);
        let written = text[..lexer.end].trim_ascii_end().len();
        self.output.push(Token::new(Kind::End, Loc(lexer.base + written as u32)));
    }

    /// Preprocesses the current text, and all that it includes, into the output.
    pub fn read_to_end(&mut self) {
        loop {
            let token =
                if self.pending.is_empty() { self.copy_plain_tokens() } else { self.next_unexpanded() };
            if self.pp.macros.entry(token.symbol) != 0
                && token.flags & Token::PAINTED == 0
                && self.replace(token)
            {
                continue;
            }
            if !matches!(token.kind, Kind::End) {
                self.output.push(token);
            } else if !self.leave_file() {
                return;
            }
        }
    }

    /// The fast path: lexes straight into the output, and returns the first token that needs more.
    fn copy_plain_tokens(&mut self) -> Token {
        self.earlier_steps = self.steps;
        let (text, lexer, output) = (&*self.file.text.bytes, &mut self.file.lexer, &mut self.output);
        let (names, macros) = (&mut self.pp.names, &*self.pp.macros.by_symbol);
        let (mut count, defined) = (output.len(), macros.len());
        loop {
            let token = lexer.next(text, names);
            let symbol = token.symbol.0 as usize;
            if count > limits::TOKENS.most {
                self.fail(token.loc, limits::TOKENS.message());
                return Token::new(Kind::End, token.loc);
            }
            match token.kind {
                Kind::End => return token,
                Kind::Hash if token.flags & Token::LINE_START != 0 => {
                    self.directive(token.loc);
                    return self.next_in_file();
                }
                _ if symbol < defined && macros[symbol] != 0 => return token,
                _ => output.push(token),
            }
            count += 1;
        }
    }

    /// The next token of the current text, after obeying any directives before it.
    pub fn next_in_file(&mut self) -> Token {
        loop {
            let token = self.lex();
            if !matches!(token.kind, Kind::Hash) || token.flags & Token::LINE_START == 0 {
                return token;
            }
            self.directive(token.loc);
        }
    }

    /// The next token of the current text, as it is written.
    #[inline]
    pub fn lex(&mut self) -> Token {
        let token = self.file.lexer.next(&self.file.text.bytes, &mut self.pp.names);
        if self.spend(1, token.loc) { token } else { Token::new(Kind::End, token.loc) }
    }

    /// Ends the current text, and returns whether another goes on.
    fn leave_file(&mut self) -> bool {
        if let Some(loc) = self.file.lexer.open_comment {
            self.fail(loc, "this comment is never closed".into());
        } else if let Some(open) = self.conditionals.get(self.file.conditionals) {
            self.fail(open.loc, "this conditional has no `#endif`".into());
        }
        match self.includers.pop() {
            Some(outer) => self.file = outer,
            None => return false,
        }
        true
    }
}
