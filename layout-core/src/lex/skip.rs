//! Passing over text without making tokens: the bodies of macros, and groups that a conditional rules out.

use super::spelled::after_quoted;
use super::{CLASSES, INERT, Lexer, end_of_line, is_word_byte};
use crate::source::length_through;

impl Lexer {
    /// Moves to the newline that ends this line, without making tokens.
    pub fn skip_line(&mut self, text: &[u8]) {
        self.flags = 0;
        if text[self.at] != b'\n' && self.at < self.end {
            let newline = end_of_line(text, self.at);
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
                (b'/', b'/') => end_of_line(text, at),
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
            None => after_quoted(text, at).unwrap_or_else(|| end_of_line(text, at)),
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
}
