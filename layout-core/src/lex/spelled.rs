//! The tokens that carry a spelling, but for plain identifiers: numbers, literals and names beyond ASCII.

use super::{Lexer, end_of_line, is_word_byte};
use crate::names::Names;
use crate::source::length_through;
use crate::token::{Kind, Token};

impl Lexer {
    /// Finishes a number, a literal, an identifier that is not plain ASCII, or a stray character.
    pub(super) fn spelled(&mut self, text: &[u8], names: &mut Names, mut token: Token) -> Token {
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
            // As in gcc, the apostrophe of `don't` takes the rest of its line.
            if after.is_none() {
                token.kind = Kind::Other;
            }
            let after = after.unwrap_or_else(|| end_of_line(text, at));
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

    pub(super) fn after_number(&self, text: &[u8], mut at: usize) -> usize {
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
    pub(super) fn raw_string<'t>(
        &self,
        text: &'t [u8],
        at: usize,
        prefix: &[u8],
    ) -> Option<(&'t [u8], usize)> {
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
}

fn is_encoding_prefix(word: &[u8]) -> bool {
    matches!(word, [] | [b'L' | b'u' | b'U'] | [b'u', b'8'])
}

/// The end of the literal whose opening quote is at `start`, if it closes on its line.
pub(super) fn after_quoted(text: &[u8], start: usize) -> Option<usize> {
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
