//! The preprocessor: inputs in, the parser's tokens out.
//!
//! A [`Preprocessor`] is what lasts: names, sources and macros. A [`Reader`] is one pass over some text.

mod computed;
mod condition;
mod directive;
mod expand;
mod include;
mod limits;
mod macros;
mod pragma;
mod reader;
mod substitute;

use std::sync::Arc;

pub use macros::MacroInfo;

use crate::config::Config;
use crate::error::Error;
use crate::flags::microsoft;
use crate::host::{Host, MemoryHost};
use crate::lex::{Dialect, Lexer};
use crate::names::{Names, Symbol};
use crate::source::{Input, Loc, Origin, Sources, Text};
use crate::target::{Abi, Compiler};
use crate::token::{Kind, Token};
use macros::Macros;
use reader::Reader;

/// The result of preprocessing, as text.
pub struct Preprocessed {
    /// The spelling of each token. Of the pragmas, only those that can change a declaration are kept:
    /// each is `#pragma`, its tokens and a newline.
    pub tokens: Vec<String>,
    /// The macros that are defined at the end, each as it was written after `#define`.
    pub macros: Vec<String>,
}

/// Runs the preprocessor alone, as `cc -E` does.
///
/// ```
/// use c_layout_core::{Config, Input, MemoryHost, Target, preprocess};
///
/// let config = Config::new(Target::from_triple("i686-unknown-linux-gnu")?);
/// let input = Input::Text("#define PAD(n) char pad##n[__SIZEOF_LONG__]\nPAD(1);".into());
/// let output = preprocess(&config, &[input], &mut MemoryHost::default())?;
/// assert_eq!(output.tokens, ["char", "pad1", "[", "4", "]", ";"]);
/// # Ok::<(), c_layout_core::Error>(())
/// ```
///
/// # Errors If a header is missing, a directive or a use of a macro is malformed, `#error` is met or a limit
/// is passed.
pub fn preprocess(config: &Config, inputs: &[Input], host: &mut dyn Host) -> Result<Preprocessed, Error> {
    let (pp, tokens) = Preprocessor::run(config, inputs, host, Names::with_reserved(&[]))?;
    let mut output = Preprocessed { tokens: Vec::new(), macros: Vec::new() };
    for &token in &tokens {
        if token.kind != Kind::End {
            output.tokens.push(String::from_utf8_lossy(pp.spelling(token)).into_owned());
        }
    }
    for &info in &pp.macros() {
        output.macros.push(String::from_utf8_lossy(pp.definition_text(info)).into_owned());
    }
    Ok(output)
}

/// The names that the preprocessor looks for among tokens.
struct Words {
    defined: Symbol,
    va_args: Symbol,
    va_opt: Symbol,
}

/// What the configuration decides, worked out once.
struct Rules {
    dialect: Dialect,
    is_gnu: bool,
    is_microsoft: bool,
    /// A flag whose effect on the macros that describe the processor is not known.
    unknown_processor: Option<String>,
}

pub(crate) struct Preprocessor {
    pub names: Names,
    pub sources: Sources,
    /// The include guards that guard more than their own definition.
    pub guards: Vec<Symbol>,
    macros: Macros,
    config: Config,
    abi: Abi,
    rules: Rules,
    words: Words,
    /// The next value of `__COUNTER__`.
    counter: u32,
    /// Whether the predefined macros have been read. They wait for the first text that could name one.
    has_predefined: bool,
    /// Whether a `#pragma GCC target` is in force, and whether one was at each `push_options`.
    has_target_pragma: bool,
    pushed_options: Vec<bool>,
}

impl Preprocessor {
    /// Preprocesses `inputs`. The tokens of each are followed by a [`Kind::End`], and there is always one.
    pub fn run(
        config: &Config,
        inputs: &[Input],
        host: &mut dyn Host,
        mut names: Names,
    ) -> Result<(Preprocessor, Vec<Token>), Error> {
        config.target.check_compiler(config.compiler)?;
        microsoft::check_variables(config, host)?;
        let (abi, flags, year) = (config.abi(), &config.flags, config.standard());
        let has_gnu_raw_strings = !flags.is_strict && year >= 1999 && abi.compiler() != Compiler::Msvc;
        let dialect = Dialect {
            raw_strings: if flags.is_cpp { year >= 2011 } else { has_gnu_raw_strings },
            digit_separators: year >= if flags.is_cpp { 2014 } else { 2023 },
        };
        let rules = Rules {
            dialect,
            is_gnu: !flags.is_strict,
            is_microsoft: abi.has_msvc_layout(),
            unknown_processor: config.processor()?.unknown_flag,
        };
        let words = Words {
            defined: names.intern(b"defined"),
            va_args: names.intern(b"__VA_ARGS__"),
            va_opt: names.intern(b"__VA_OPT__"),
        };
        let mut pp = Preprocessor {
            names,
            sources: Sources::default(),
            guards: Vec::new(),
            macros: Macros::default(),
            config: config.clone(),
            abi,
            rules,
            words,
            counter: 0,
            has_predefined: false,
            has_target_pragma: false,
            pushed_options: Vec::new(),
        };
        let mut reader = Reader::new(&mut pp, host);
        reader.read_inputs(inputs);
        let tokens = reader.finish()?;
        Ok((pp, tokens))
    }

    /// Expands more text with the macros as they are at the end. The last token is a [`Kind::End`].
    pub fn expand(&mut self, text: &str) -> Result<Vec<Token>, Error> {
        let mut no_files = MemoryHost::default();
        let mut reader = Reader::new(self, &mut no_files);
        reader.predefine_for(text);
        reader.read_text(text.as_bytes(), "C expression", Origin::Other);
        reader.end_input();
        reader.finish()
    }

    pub fn spelling(&self, token: Token) -> &[u8] {
        match token.kind {
            Kind::Identifier | Kind::Number | Kind::Char | Kind::String | Kind::Other => {
                self.names.bytes(token.symbol)
            }
            kind if token.flags & Token::DIGRAPH != 0 => kind.digraph().as_bytes(),
            kind => kind.spelling().as_bytes(),
        }
    }

    /// Spells tokens, with a space where there was one and between words.
    pub fn to_text(&self, tokens: &[Token]) -> String {
        let (mut text, mut after_word) = (Vec::new(), false);
        for &token in tokens {
            let is_word = matches!(token.kind, Kind::Identifier | Kind::Number);
            let is_spaced = token.flags & Token::SPACED != 0 || after_word && is_word;
            if is_spaced && !text.is_empty() && token.kind != Kind::End {
                text.push(b' ');
            }
            text.extend_from_slice(self.spelling(token));
            after_word = is_word;
        }
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The text that holds `loc`, and a lexer for the rest of that line.
    fn lexer_at(&self, loc: Loc) -> (&Arc<Text>, Lexer) {
        let reading = self.sources.reading(loc).expect("a macro with a body is defined in some text");
        let mut lexer = Lexer::new(reading.text.end, reading.base, self.rules.dialect);
        (lexer.at, lexer.in_directive) = ((loc.0 - reading.base) as usize, true);
        (&reading.text, lexer)
    }

    /// Pads a line of our own making as the lexer needs, and returns a lexer for it.
    fn lexer_for(&self, line: &mut Vec<u8>) -> Lexer {
        let mut lexer = Lexer::new(Text::pad(line), 1, self.rules.dialect);
        lexer.in_directive = true;
        lexer
    }
}
