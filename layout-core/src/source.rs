//! The text that was read, and the way from an offset in it back to a file and line.

use std::io::BufRead;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Position};

/// C to be read. Several inputs are read in order, as one translation unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// Declarations written in place. `<` and `>` may stand for braces, the last `;` is optional, and
    /// `uint32_t`, `size_t`, `bool` and their kin need no `#include`.
    Text(String),
    /// The contents of a file that has no path, such as standard input.
    Bytes {
        /// What messages call it.
        name: String,
        /// The contents.
        bytes: Vec<u8>,
    },
    /// A header, found as `#include "name"` would be from the base directory.
    Header(String),
    /// A file. A relative path is from the base directory.
    File(PathBuf),
}

/// An offset into all the text that was read. A token from a macro's body has the place where the
/// outermost macro was used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loc(pub(crate) u32);

impl Loc {
    /// The place of what the compiler itself declares.
    pub const BUILTIN: Loc = Loc(0);
}

/// The length of the text up to and including the first `byte`, or all of it.
// The standard library's search is optimised even when we are not.
#[inline]
pub(crate) fn length_through(byte: u8, mut text: &[u8]) -> usize {
    text.skip_until(byte).unwrap_or(0)
}

/// A file's contents after the first two phases of translation, so that the lexer meets no line splice.
pub(crate) struct Text {
    /// Ends with a newline and then some zeros, so that the lexer may look ahead freely.
    pub bytes: Box<[u8]>,
    /// Where the padding starts.
    pub end: usize,
    /// Where a backslash and newline were taken out.
    splices: Vec<u32>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Text {
    /// The most bytes that are appended to a file's contents.
    pub const SPARE: usize = 6;

    /// Ends `bytes` as the lexer needs, and returns where the padding starts.
    pub fn pad(bytes: &mut Vec<u8>) -> usize {
        let end = bytes.len() + 1;
        bytes.extend_from_slice(b"\n\0\0\0\0");
        end
    }

    pub fn new(mut bytes: Vec<u8>) -> Arc<Text> {
        if bytes.starts_with(b"\xef\xbb\xbf") {
            bytes.copy_within(3.., 0);
            bytes.truncate(bytes.len() - 3);
        }
        bytes.push(b'\n');
        end_lines_with_newlines(&mut bytes);
        let splices = remove_splices(&mut bytes);
        if bytes.last() == Some(&b'\n') {
            bytes.pop();
        }
        let end = Text::pad(&mut bytes);
        Arc::new(Text { bytes: bytes.into_boxed_slice(), end, splices, line_starts: OnceLock::new() })
    }

    /// Where each line as written starts.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let (mut starts, mut splices, mut at) = (vec![0], &self.splices[..], 0);
            while at < self.end {
                at += length_through(b'\n', &self.bytes[at..]);
                while !splices.is_empty() && (splices[0] as usize) < at {
                    starts.push(splices[0]);
                    splices = &splices[1..];
                }
                starts.push(at as u32);
            }
            starts
        })
    }

    /// The line as written, from 0.
    fn line_index(&self, offset: u32) -> usize {
        let starts = self.line_starts();
        (count_up_to(starts, offset) - 1).min(starts.len() - 2)
    }
}

/// How many of the ascending `values` are at most `limit`.
fn count_up_to(values: &[u32], limit: u32) -> usize {
    values.partition_point(|&value| value <= limit)
}

/// Replaces `??=` with `#`, and so on.
pub(crate) fn replace_trigraphs(bytes: &mut Vec<u8>) {
    const THIRDS: &[u8] = b"=/'()!<>- ";
    let (text, mut kept, mut at) = (&mut bytes[..], 0, 0);
    let len = text.len();
    while at < len {
        text[kept] = text[at];
        if text[at] == b'?' && at + 2 < len && text[at + 1] == b'?' {
            if let Some(&meaning) = b"#\\^[]|{}~".get(length_through(text[at + 2], THIRDS) - 1) {
                text[kept] = meaning;
                at += 2;
            }
        }
        (kept, at) = (kept + 1, at + 1);
    }
    bytes.truncate(kept);
}

/// Makes a newline of each lone carriage return. One before a newline stays, as white space.
fn end_lines_with_newlines(bytes: &mut [u8]) {
    let mut at = length_through(b'\r', bytes);
    while at < bytes.len() {
        if bytes[at] != b'\n' {
            bytes[at - 1] = b'\n';
        }
        at += length_through(b'\r', &bytes[at..]);
    }
}

/// Joins each line that ends in a backslash to the next. Like gcc and clang, allows blanks after it.
fn remove_splices(bytes: &mut Vec<u8>) -> Vec<u32> {
    let (text, mut splices) = (&mut bytes[..], Vec::new());
    let (mut kept, mut pending, mut at) = (0, 0, length_through(b'\\', text));
    while at < text.len() {
        let backslash = at - 1;
        while matches!(text[at], b' ' | b'\t' | b'\r' | 0x0b | 0x0c) {
            at += 1;
        }
        if text[at] == b'\n' {
            text.copy_within(pending..backslash, kept);
            kept += backslash - pending;
            splices.push(kept as u32);
            pending = at + 1;
        }
        at += length_through(b'\\', &text[at..]);
    }
    if pending != 0 {
        text.copy_within(pending.., kept);
        let len = kept + text.len() - pending;
        bytes.truncate(len);
    }
    splices
}

/// What a stretch of text is to the user.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// An [`Input::Text`].
    Text,
    /// Any other input.
    Input,
    /// A header from a system directory, or text of our own.
    System,
    /// Any other included file, or an expression given later.
    Other,
}

/// One reading of a text, or the part of one that follows a `#line`.
#[derive(Clone)]
pub(crate) struct Reading {
    pub text: Arc<Text>,
    /// The `Loc` of the text's first byte.
    pub base: u32,
    pub name: Arc<str>,
    pub origin: Origin,
    pub included_at: Option<Loc>,
    /// What to add to the index of a line as written to get its number.
    pub first_line: i64,
}

/// Further into a line than this, a column counts bytes and no text is shown: else many places on one
/// huge line would take quadratic time.
const LONGEST_LINE_SHOWN: usize = 4096;

/// Every reading, in the order of their `Loc`s.
#[derive(Default)]
pub(crate) struct Sources {
    starts: Vec<u32>,
    readings: Vec<Reading>,
    /// How many `Loc`s are taken.
    pub size: u32,
}

impl Sources {
    /// Gives `text` a fresh range of `Loc`s, and returns the first.
    pub fn add(&mut self, text: &Arc<Text>, name: &str, origin: Origin, included_at: Option<Loc>) -> u32 {
        let base = self.size + 1;
        self.size = base + text.end as u32;
        self.starts.push(base);
        self.readings.push(Reading {
            text: text.clone(),
            base,
            name: name.into(),
            origin,
            included_at,
            first_line: 1,
        });
        base
    }

    /// Makes the line that starts at `from` be `line`, and returns the rest of the reading to be amended.
    pub fn renumber(&mut self, from: Loc, line: u32) -> &mut Reading {
        let index = count_up_to(&self.starts, from.0);
        let mut rest = self.readings[index - 1].clone();
        rest.first_line = i64::from(line) - rest.text.line_index(from.0 - rest.base) as i64;
        self.starts.insert(index, from.0);
        self.readings.insert(index, rest);
        &mut self.readings[index]
    }

    pub fn reading(&self, loc: Loc) -> Option<&Reading> {
        self.readings.get(count_up_to(&self.starts, loc.0).checked_sub(1)?)
    }

    pub fn origin(&self, loc: Loc) -> Origin {
        self.reading(loc).map_or(Origin::Other, |reading| reading.origin)
    }

    pub fn file_name(&self, loc: Loc) -> &str {
        self.reading(loc).map_or("<built-in>", |reading| &reading.name)
    }

    pub fn line(&self, loc: Loc) -> u32 {
        let Some(reading) = self.reading(loc) else { return 1 };
        (reading.text.line_index(loc.0 - reading.base) as i64 + reading.first_line) as u32
    }

    pub fn position(&self, loc: Loc) -> Position {
        self.locate(loc).0
    }

    /// The position of `loc` and the text of its line.
    fn locate(&self, loc: Loc) -> (Position, &[u8]) {
        let Some(reading) = self.reading(loc) else {
            return (Position { file: "<built-in>".into(), line: 1, column: 1, is_system: true }, &[]);
        };
        let (text, offset) = (&*reading.text, loc.0 - reading.base);
        let index = text.line_index(offset);
        let (start, end) = (text.line_starts()[index] as usize, text.line_starts()[index + 1] as usize);
        let before = &text.bytes[start..(offset as usize).min(end)];
        let (column, shown) = match before.len() {
            ..LONGEST_LINE_SHOWN => {
                (String::from_utf8_lossy(before).chars().count(), end.min(start + 2 * LONGEST_LINE_SHOWN))
            }
            bytes => (bytes, start),
        };
        let line = (index as i64 + reading.first_line) as u32;
        (
            Position {
                file: String::from(&*reading.name),
                line,
                column: column as u32 + 1,
                is_system: reading.origin == Origin::System,
            },
            &text.bytes[start..shown],
        )
    }

    pub fn error(&self, loc: Loc, message: String) -> Error {
        let (position, line) = self.locate(loc);
        let (mut included_from, mut inner) = (Vec::new(), loc);
        while let Some(Reading { included_at: Some(outer), .. }) = self.reading(inner) {
            included_from.push(self.position(*outer));
            inner = *outer;
        }
        let source_line = String::from_utf8_lossy(line).trim_end().to_owned();
        Error { message, position: Some(position), source_line, included_from }
    }
}
