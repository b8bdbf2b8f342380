//! Bytes to preprocessing tokens.
//!
//! This runs unoptimised inside rustc over megabytes of headers, so it is `while` loops over a slice.
//! The text has no line splices and ends in a newline and padding (see `Text`), so no loop tests for its end.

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
const BLANK: u8 = 2;
/// Neither ends a line nor can start a comment or a literal.
const INERT: u8 = 4;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([INERT; 256], 0);
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' => WORD | INERT,
            b' ' | b'\t' | b'\r' | 0x0b | 0x0c => BLANK | INERT,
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
                b'/' if text[at + 1] == b'/' => at += length_through(b'\n', &text[at..]) - 1,
                // Compilers pass over a NUL, and DOS ended files with a control-Z.
                0 | 0x1a if at < self.end => at += 1,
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

    /// Finishes a number, a literal, an identifier that is not plain ASCII, or a stray character.
    fn spelled(&mut self, text: &[u8], names: &mut Names, mut token: Token) -> Token {
        let start = self.at;
        if matches!(text[start], b'0'..=b'9' | b'.') {
            self.at = self.after_number(text, start);
            token.kind = Kind::Number;
            token.symbol = names.intern(&text[start..self.at]);
            return token;
        }
        let mut spelling = Vec::new();
        let mut at = read_identifier(text, start, &mut spelling);
        if let Some((content, after)) = self.raw_string(text, at, &spelling) {
            spelling.pop();
            quote(content, &mut spelling);
            (token.kind, at) = (Kind::String, after);
        } else if matches!(text[at], b'"' | b'\'') && is_encoding_prefix(&spelling) {
            let after = after_quoted(text, at);
            token.kind = if text[at] == b'"' { Kind::String } else { Kind::Char };
            if after.is_none() {
                token.kind = Kind::Other;
            }
            let after = after.unwrap_or(at + 1);
            spelling.extend_from_slice(&text[at..after]);
            at = after;
        } else if at == start {
            spelling.push(text[at]);
            (token.kind, at) = (Kind::Other, at + 1);
        }
        self.at = at;
        token.symbol = names.intern(&spelling);
        token
    }

    fn after_number(&self, text: &[u8], mut at: usize) -> usize {
        loop {
            at += 1;
            match text[at] {
                b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | b'.' => {}
                b'+' | b'-' if matches!(text[at - 1], b'e' | b'E' | b'p' | b'P') => {}
                b'\'' if self.dialect.digit_separators && is_word_byte(text[at + 1]) => {}
                _ => return at,
            }
        }
    }

    /// The content and the end of the raw string whose quote is at `at`, if that is what `prefix` starts.
    fn raw_string<'t>(&self, text: &'t [u8], at: usize, prefix: &[u8]) -> Option<(&'t [u8], usize)> {
        const LONGEST_DELIMITER: usize = 16;
        if text[at] != b'"' || !self.dialect.raw_strings || !is_encoding_prefix(prefix.strip_suffix(b"R")?) {
            return None;
        }
        let mut open = at + 1;
        while text[open] != b'(' {
            if text[open] <= b' ' || open > at + LONGEST_DELIMITER {
                return None;
            }
            open += 1;
        }
        let (delimiter, mut close) = (&text[at + 1..open], open);
        while close < self.end {
            close += length_through(b')', &text[close..]);
            if text[close..].starts_with(delimiter) && text.get(close + delimiter.len()) == Some(&b'"') {
                return Some((&text[open + 1..close - 1], close + delimiter.len() + 1));
            }
        }
        // Left open, it takes the rest of the text, which is then not searched again.
        Some((&[], self.end - 1))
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

    /// Moves to the newline that ends this line, without making tokens.
    pub fn skip_line(&mut self, text: &[u8]) {
        self.flags = 0;
        if text[self.at] != b'\n' && self.at < self.end {
            let newline = self.at + length_through(b'\n', &text[self.at..]) - 1;
            if newline < self.next_hazard(text) { self.at = newline } else { self.scan_line(text) }
        }
    }

    /// The next slash or double quote: before it, no comment or raw string can hide a newline or a `#`.
    #[inline]
    fn next_hazard(&mut self, text: &[u8]) -> usize {
        if self.after_slash <= self.at {
            self.after_slash = self.at + length_through(b'/', &text[self.at..]);
        }
        if self.after_double_quote <= self.at {
            self.after_double_quote = self.at + length_through(b'"', &text[self.at..]);
        }
        (if self.after_slash < self.after_double_quote { self.after_slash } else { self.after_double_quote })
            - 1
    }

    /// As [`Lexer::skip_line`], but never looks beyond the line.
    pub fn scan_line(&mut self, text: &[u8]) {
        let (mut at, classes) = (self.at, &CLASSES);
        while at < self.end {
            while classes[text[at] as usize] & INERT != 0 {
                at += 1;
            }
            at = match (text[at], text[at + 1]) {
                (b'\n', _) => break,
                (b'/', b'*') => self.after_block_comment(text, at),
                (b'/', b'/') => at + length_through(b'\n', &text[at..]) - 1,
                (b'/', _) => at + 1,
                _ => self.after_quote(text, at),
            };
        }
        self.at = at;
    }

    /// Passes over whatever the quote at `at` belongs to.
    fn after_quote(&self, text: &[u8], at: usize) -> usize {
        let mut word = at;
        while word > 0 && is_word_byte(text[word - 1]) {
            word -= 1;
        }
        if text[at] == b'\'' && self.dialect.digit_separators && text[word].is_ascii_digit() {
            return self.after_number(text, at);
        }
        match self.raw_string(text, at, &text[word..at]) {
            Some((_, after)) => after,
            // As in gcc, the apostrophe of `don't` hides the rest of its line.
            None => after_quoted(text, at).unwrap_or_else(|| at + length_through(b'\n', &text[at..]) - 1),
        }
    }

    /// Moves past the `#` of the next directive, or returns false at the end of the text.
    pub fn skip_to_directive(&mut self, text: &[u8]) -> bool {
        self.in_directive = false;
        loop {
            self.skip_line(text);
            self.at += match self.peek(text) {
                0 => return false,
                b'#' => 1,
                b'%' if text[self.at + 1] == b':' => 2,
                _ => continue,
            };
            self.in_directive = true;
            return true;
        }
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

fn is_encoding_prefix(word: &[u8]) -> bool {
    matches!(word, [] | [b'L' | b'u' | b'U'] | [b'u', b'8'])
}

/// The end of the literal whose opening quote is at `start`, if it closes on its line.
fn after_quoted(text: &[u8], start: usize) -> Option<usize> {
    let (quote, mut at) = (text[start], start + 1);
    while text[at] != quote {
        match text[at] {
            b'\n' => return None,
            b'\\' if text[at + 1] != b'\n' => at += 2,
            _ => at += 1,
        }
    }
    Some(at + 1)
}

/// Appends the identifier at `at` in UTF-8, so that `\u00e9` and `é` are one name. Returns its end.
fn read_identifier(text: &[u8], mut at: usize, spelling: &mut Vec<u8>) -> usize {
    loop {
        if is_word_byte(text[at]) {
            spelling.push(text[at]);
            at += 1;
        } else if let Some((letter, len)) = extended_letter(&text[at..]) {
            spelling.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
            at += len;
        } else {
            return at;
        }
    }
}

/// The character beyond ASCII that `text` starts with, and its length as written.
fn extended_letter(text: &[u8]) -> Option<(char, usize)> {
    let len = match (text[0], text[1]) {
        (b'\\', b'u') => 6,
        (b'\\', b'U') => 10,
        (0xc2.., _) => text[0].leading_ones() as usize,
        _ => return None,
    };
    let written = std::str::from_utf8(text.get(..len)?).ok()?;
    let letter = match text[0] {
        b'\\' => char::from_u32(u32::from_str_radix(&written[2..], 16).ok()?)?,
        _ => written.chars().next()?,
    };
    (letter > '\u{a0}' && !letter.is_whitespace()).then_some((letter, len))
}

/// Appends the string literal whose value is `content`.
pub(crate) fn quote(content: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    escape(content, out);
    out.push(b'"');
}

/// Appends `content` as it is written inside a string literal.
pub(crate) fn escape(content: &[u8], out: &mut Vec<u8>) {
    for &byte in content {
        match byte {
            b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
            b'\n' => out.extend_from_slice(b"\\n"),
            b'\r' => {}
            _ => out.push(byte),
        }
    }
}
