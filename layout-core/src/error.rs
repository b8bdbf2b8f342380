//! What went wrong, and where.

use std::fmt;

/// A place in C text, as a person would name it. Displays as `file:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The file: relative to the base directory, with `/`, when it is under it.
    pub file: String,
    /// The line, from 1. `#line` and line markers hold.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// Whether it is in built-in text, or in a header from a system directory that is not itself an input.
    pub is_system: bool,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Bad input. Displays as the message, the place, the line with a caret, and the chain of includes.
#[derive(Clone, Debug)]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// Where, if it is in C text.
    pub position: Option<Position>,
    /// The line at `position`.
    pub source_line: String,
    /// The `#include`s that led there, innermost first.
    pub included_from: Vec<Position>,
}

impl Error {
    /// An error that has no place in C text.
    pub fn new(message: impl Into<String>) -> Error {
        Error {
            message: message.into(),
            position: None,
            source_line: String::new(),
            included_from: Vec::new(),
        }
    }
}

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 100;
/// How many `#include`s of a long chain are shown.
const INCLUDES_SHOWN: usize = 12;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        let Some(position) = &self.position else { return Ok(()) };
        write!(f, "\n  at {position}:{}", position.column)?;
        if !self.source_line.is_empty() {
            let caret = position.column.saturating_sub(1) as usize;
            let first = caret.saturating_sub(CONTEXT);
            let mut shown = String::new();
            for c in self.source_line.chars().skip(first).take(2 * CONTEXT) {
                shown.push(if c.is_control() { ' ' } else { c });
            }
            write!(f, "\n    {}\n    {}^", shown.trim_end(), " ".repeat(caret - first))?;
        }
        for (depth, includer) in self.included_from.iter().enumerate() {
            if depth == INCLUDES_SHOWN {
                return write!(f, "\n  and {} more includes", self.included_from.len() - depth);
            }
            write!(f, "\n  included from {includer}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
