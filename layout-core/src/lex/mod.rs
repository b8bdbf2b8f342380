//! Bytes to preprocessing tokens.
//!
//! This runs unoptimised inside rustc over megabytes of headers, so it is `while` loops over a slice.
//! The text has no line splices and ends in a newline and padding (see `Text`), so no loop tests for its end.

mod skip;
mod spelled;

pub(crate) use spelled::{escape, quote};

use crate::names::{HASH_FACTOR, Names};
use crate::source::{Loc, length_through};
use crate::token::{Kind, Token};

/// What differs between the languages and their editions.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub raw_strings: bool,
    pub digit_separators: bool,
}

const WORD: u8 = 1;
/// Neither ends a line nor can start a comment or a literal.
const INERT: u8 = 2;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([INERT; 256], 0);
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' => WORD | INERT,
            b'\n' | b'/' | b'"' | b'\'' => 0,
            _ => INERT,
        };
        byte += 1;
    }
    classes
};

/// Whether `byte` can be part of an ASCII identifier.
pub(crate) fn is_word_byte(byte: u8) -> bool {
    CLASSES[byte as usize] & WORD != 0
}

/// The place of the next newline.
#[inline(always)]
fn end_of_line(text: &[u8], at: usize) -> usize {
    at + length_through(b'\n', &text[at..]) - 1
}

/// A place in a text, whose bytes each method is given.
#[derive(Clone, Copy)]
pub(crate) struct Lexer {
    pub at: usize,
    pub end: usize,
    /// The `Loc` of the first byte.
    pub base: u32,
    /// Whether a newline gives [`Kind::End`], and is left unread.
    pub in_directive: bool,
    /// Where a comment that never ends began.
    pub open_comment: Option<Loc>,
    /// Flags already known for the next token.
    flags: u8,
    dialect: Dialect,
    /// Where the last searches for these ended.
    after_slash: usize,
    after_double_quote: usize,
}

impl Lexer {
    pub fn new(end: usize, base: u32, dialect: Dialect) -> Lexer {
        let flags = Token::LINE_START;
        Lexer {
            at: 0,
            end,
            base,
            in_directive: false,
            open_comment: None,
            flags,
            dialect,
            after_slash: 0,
            after_double_quote: 0,
        }
    }

    pub fn loc(&self) -> Loc {
        Loc(self.base + self.at as u32)
    }

    /// Moves past white space and comments, and returns the byte that follows: a newline only at the end
    /// of a directive, and zero only at the end of the text.
    #[inline]
    pub fn peek(&mut self, text: &[u8]) -> u8 {
        let mut at = self.at;
        loop {
            let byte = text[at];
            match byte {
                b' ' | b'\t' | b'\r' | 0x0b | 0x0c => {
                    at += 1;
                    while text[at] == b' ' {
                        at += 1;
                    }
                }
                b'\n' if !self.in_directive => {
                    at += 1;
                    self.flags |= Token::LINE_START;
                }
                b'/' if text[at + 1] == b'*' => at = self.after_block_comment(text, at),
                b'/' if text[at + 1] == b'/' => at = end_of_line(text, at),
                // Compilers pass over a NUL, and DOS ended files with a control-Z.
                0 | 0x1a if at < self.end => at += 1,
                // As clang does, pass over the spaces that text copied from a web page brings.
                0xc2 if text[at + 1] == 0xa0 => at += 2,
                0xe2..
                    if matches!(
                        text[at..],
                        [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] | [0xe3, 0x80, 0x80, ..]
                    ) =>
                {
                    at += 3
                }
                _ => {
                    self.at = at;
                    return byte;
                }
            }
            self.flags |= Token::SPACED;
        }
    }

    pub fn next(&mut self, text: &[u8], names: &mut Names) -> Token {
        let first = self.peek(text);
        let (start, classes) = (self.at, &CLASSES);
        let loc = Loc(self.base + start as u32);
        let mut token = Token { kind: Kind::Identifier, flags: self.flags, symbol: Token::NO_SYMBOL, loc };
        self.flags = 0;
        if classes[first as usize] & WORD != 0 && (first > b'9' || first == b'$') {
            let (mut at, mut hash, mut byte) = (start, 0u32, first);
            while classes[byte as usize] & WORD != 0 {
                hash = (hash as u64 * HASH_FACTOR as u64) as u32 ^ byte as u32;
                at += 1;
                byte = text[at];
            }
            if !matches!(byte, b'"' | b'\'' | b'\\' | 0x80..) {
                self.at = at;
                token.symbol = names.intern_hashed(&text[start..at], hash);
                return token;
            }
        }
        let (second, third) = (text[start + 1], text[start + 2]);
        let (kind, len) = match (first, second) {
            (0 | b'\n', _) => {
                // The end belongs to the last line.
                return Token::new(Kind::End, Loc(loc.0 - (first == 0) as u32));
            }
            (b'(', _) => (Kind::LParen, 1),
            (b')', _) => (Kind::RParen, 1),
            (b',', _) => (Kind::Comma, 1),
            (b';', _) => (Kind::Semicolon, 1),
            (b'{', _) => (Kind::LBrace, 1),
            (b'}', _) => (Kind::RBrace, 1),
            (b'[', _) => (Kind::LBracket, 1),
            (b']', _) => (Kind::RBracket, 1),
            (b'?', _) => (Kind::Question, 1),
            (b'~', _) => (Kind::Tilde, 1),
            (b'#', b'#') => (Kind::HashHash, 2),
            (b'#', _) => (Kind::Hash, 1),
            (b'.', b'.') if third == b'.' => (Kind::Ellipsis, 3),
            (b'.', ..b'0' | b':'..) => (Kind::Dot, 1),
            (b'<', b':') if third == b':' && !matches!(text[start + 3], b':' | b'>') => (Kind::Less, 1),
            (b'<', b':' | b'%') | (b':', b'>') | (b'%', b'>' | b':') => {
                token.flags |= Token::DIGRAPH;
                match (first, second) {
                    (b'<', b':') => (Kind::LBracket, 2),
                    (b'<', _) => (Kind::LBrace, 2),
                    (b':', _) => (Kind::RBracket, 2),
                    (_, b'>') => (Kind::RBrace, 2),
                    _ if third == b'%' && text[start + 3] == b':' => (Kind::HashHash, 4),
                    _ => (Kind::Hash, 2),
                }
            }
            (b':', b':') => (Kind::ColonColon, 2),
            (b':', _) => (Kind::Colon, 1),
            (b'-', b'>') => (Kind::Arrow, 2),
            (b'-', b'-') => (Kind::MinusMinus, 2),
            (b'+', b'+') => (Kind::PlusPlus, 2),
            (b'&', b'&') => (Kind::AmpAmp, 2),
            (b'|', b'|') => (Kind::PipePipe, 2),
            (b'<', b'<') if third == b'=' => (Kind::ShlEq, 3),
            (b'>', b'>') if third == b'=' => (Kind::ShrEq, 3),
            (b'<', b'<') => (Kind::Shl, 2),
            (b'>', b'>') => (Kind::Shr, 2),
            _ => {
                let (plain, with_eq) = match first {
                    b'*' => (Kind::Star, Kind::StarEq),
                    b'=' => (Kind::Eq, Kind::EqEq),
                    b'+' => (Kind::Plus, Kind::PlusEq),
                    b'-' => (Kind::Minus, Kind::MinusEq),
                    b'/' => (Kind::Slash, Kind::SlashEq),
                    b'%' => (Kind::Percent, Kind::PercentEq),
                    b'&' => (Kind::Amp, Kind::AmpEq),
                    b'|' => (Kind::Pipe, Kind::PipeEq),
                    b'^' => (Kind::Caret, Kind::CaretEq),
                    b'!' => (Kind::Bang, Kind::BangEq),
                    b'<' => (Kind::Less, Kind::LessEq),
                    b'>' => (Kind::Greater, Kind::GreaterEq),
                    _ => return self.spelled(text, names, token),
                };
                if second == b'=' { (with_eq, 2) } else { (plain, 1) }
            }
        };
        self.at = start + len;
        token.kind = kind;
        token
    }

    fn after_block_comment(&mut self, text: &[u8], start: usize) -> usize {
        let mut at = start + 3;
        while at < self.end {
            at += length_through(b'/', &text[at..]);
            if text[at - 2] == b'*' {
                return at;
            }
        }
        self.open_comment = Some(Loc(self.base + start as u32));
        self.end - 1
    }

    /// Reads the ASCII word that starts here, without interning it.
    pub fn word<'t>(&mut self, text: &'t [u8]) -> &'t [u8] {
        let (start, mut at, classes) = (self.at, self.at, &CLASSES);
        while classes[text[at] as usize] & WORD != 0 {
            at += 1;
        }
        self.at = at;
        &text[start..at]
    }

    /// Reads a header name with its delimiters, in which `\` and `//` mean nothing.
    pub fn header_name<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        let close = match self.peek(text) {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let (start, mut at) = (self.at, self.at + 1);
        while text[at] != close {
            if text[at] == b'\n' {
                return None;
            }
            at += 1;
        }
        self.at = at + 1;
        Some(&text[start..=at])
    }
}
