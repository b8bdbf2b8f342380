//! Everything that leaves the program: styled lines, JSON, messages and the exit status.
//!
//! Text reaches a terminal only through [`Line`], which spells out control characters.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::ops::Range;

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();

/// The exit status. Of several, the greatest stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    /// A mismatch, a breaking change, or something that could not be compared.
    Mismatch = 1,
    BadInput = 2,
}

/// `text`, with escapes for the characters that would move a cursor or reorder what is displayed.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_hidden) {
        return text.into();
    }
    text.chars().map(|c| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// `1 byte`, `2 bytes`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Pieces of styled text, on one line.
#[derive(Clone, Default)]
pub struct Line {
    text: String,
    /// The parts that are not plain, in order.
    styled: Vec<(Range<usize>, Style)>,
}

impl Line {
    pub fn styled(style: Style, text: impl AsRef<str>) -> Line {
        Line::default().then(style, text)
    }

    pub fn then(mut self, style: Style, text: impl AsRef<str>) -> Line {
        self.push(style, text);
        self
    }

    pub fn push(&mut self, style: Style, text: impl AsRef<str>) {
        let start = self.text.len();
        self.text.push_str(&printable(text.as_ref()));
        let end = self.text.len();
        match self.styled.last_mut() {
            _ if style == PLAIN || start == end => {}
            Some((last, last_style)) if last.end == start && *last_style == style => last.end = end,
            _ => self.styled.push((start..end, style)),
        }
    }

    pub fn append(&mut self, other: Line) {
        let shift = self.text.len();
        self.text.push_str(&other.text);
        self.styled.extend(
            other.styled.into_iter().map(|(part, style)| (part.start + shift..part.end + shift, style)),
        );
    }

    /// The columns that it takes on a terminal.
    pub fn width(&self) -> usize {
        if self.text.is_ascii() { self.text.len() } else { self.text.width() }
    }
}

impl<T: AsRef<str>> From<T> for Line {
    fn from(text: T) -> Line {
        Line::styled(PLAIN, text)
    }
}

/// Writes to a standard stream. After a failed write it does nothing, so a command still reaches its verdict.
pub struct Printer {
    stream: BufWriter<Box<dyn Write>>,
    has_colour: bool,
    result: io::Result<()>,
}

impl Printer {
    pub fn stdout() -> Printer {
        Printer::new(io::stdout())
    }

    fn new(stream: impl RawStream + AsLockedWrite + 'static) -> Printer {
        let has_colour = AutoStream::choice(&stream) != ColorChoice::Never;
        let stream: Box<dyn Write> =
            if has_colour { Box::new(AutoStream::always(stream)) } else { Box::new(stream) };
        Printer { stream: BufWriter::with_capacity(1 << 16, stream), has_colour, result: Ok(()) }
    }

    pub fn line(&mut self, line: impl Into<Line>) {
        let Line { text, styled } = line.into();
        let mut written = 0;
        if self.has_colour {
            for (part, style) in styled {
                let (plain, painted) = (&text[written..part.start], &text[part.clone()]);
                self.verbatim(format!("{plain}{style}{painted}{style:#}").as_bytes());
                written = part.end;
            }
        }
        self.verbatim(&text.as_bytes()[written..]);
        self.verbatim(b"\n");
    }

    /// One line of JSON.
    pub fn json(&mut self, value: &impl Serialize) {
        if self.result.is_ok() {
            self.result = serde_json::to_writer(&mut self.stream, value).map_err(io::Error::from);
        }
        self.verbatim(b"\n");
    }

    /// Bytes that are already escaped for their format.
    pub fn verbatim(&mut self, bytes: &[u8]) {
        if self.result.is_ok() {
            self.result = self.stream.write_all(bytes);
        }
    }

    /// Flushes. A reader that has closed the pipe has all it wants, which is no error.
    pub fn finish(mut self) -> Result<()> {
        match self.result.and_then(|()| self.stream.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write the output"),
        }
    }
}

/// Tells the user, on standard error, why the command failed.
pub fn error(message: &str) {
    complain(Line::styled(BAD, "error"), message);
}

/// Tells the user, on standard error, of something that did not stop the command.
pub fn warning(message: &str) {
    complain(Line::styled(NOTABLE, "warning"), message);
}

/// Tells the user, on standard error, what a long command is doing.
pub fn progress(verb: &str, object: &str) {
    let mut stderr = Printer::new(io::stderr());
    stderr.line(Line::styled(GOOD, format!("{verb:>12} ")).then(PLAIN, object));
    let _ = stderr.finish();
}

fn complain(label: Line, message: &str) {
    let mut stderr = Printer::new(io::stderr());
    let mut lines = message.lines();
    stderr.line(label.then(PLAIN, ": ").then(BOLD, lines.next().unwrap_or_default()));
    lines.for_each(|line| stderr.line(line));
}
