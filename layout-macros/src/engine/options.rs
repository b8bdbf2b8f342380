//! The options of a check, and the settings on a field or inner item.

use c_layout_core::Compiler;
use proc_macro2::{Delimiter, Span};
use syn::{Error, Result};

use super::names::{matches_glob, suggestion};
use super::tokens::{Cursor, Token, plain, spell};
use crate::engine::collections::Gather;

#[derive(Clone, Copy, Default)]
pub struct Allow {
    pub int_for_pointer: bool,
    pub signedness: bool,
    pub macros: bool,
    pub foreign_target: bool,
}

impl Allow {
    pub const NAMES: [&'static str; 4] = ["int_for_pointer", "signedness", "macros", "foreign_target"];

    pub fn add(&mut self, name: &str) -> std::result::Result<(), String> {
        match name {
            "int_for_pointer" => self.int_for_pointer = true,
            "signedness" => self.signedness = true,
            "macros" => self.macros = true,
            "foreign_target" => self.foreign_target = true,
            _ => return Err(unknown("exception", name, &Self::NAMES)),
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Options {
    pub text: Option<(String, Span)>,
    pub headers: Vec<(String, Span)>,
    pub name: Option<String>,
    pub targets: Vec<(String, Span)>,
    pub flags: Option<(String, Span)>,
    pub compiler: Option<Compiler>,
    pub prefix: String,
    /// A Rust name, or `Type.field`, and its C name.
    pub renames: Vec<(String, String)>,
    pub skips: Vec<String>,
    pub allow: Allow,
    pub low_bits: Option<u32>,
    pub module: Option<String>,
    /// The options that were written, and where.
    pub given: Vec<(String, Span)>,
}

const OPTIONS: [&str; 12] = [
    "header", "name", "target", "flags", "compiler", "prefix", "rename", "skip", "allow", "low_bits",
    "crate", "module",
];

impl Options {
    pub fn parse(tokens: &[Token]) -> Result<Self> {
        let mut options = Self::default();
        let mut list = Cursor::new(tokens);
        while !list.is_done() {
            let mut cursor = Cursor::new(list.expression_until(','));
            let span = cursor.span();
            let key = match cursor.string() {
                Some(text) => {
                    options.text = Some((text, span));
                    "the C text"
                }
                None => {
                    let Some((key, _)) = cursor.word() else {
                        return cursor
                            .error("expected C text in quotes, or an option such as `header = \"zlib.h\"`");
                    };
                    options.read(key, span, &mut cursor)?;
                    key
                }
            };
            if !cursor.is_done() {
                return cursor.error("expected `,` before this");
            }
            if options.given.iter().any(|(given, _)| given == key)
                && !matches!(key, "header" | "target" | "rename" | "skip" | "allow")
            {
                return Err(Error::new(span, format!("{key} is given twice")));
            }
            options.given.push((key.to_owned(), span));
        }
        Ok(options)
    }

    fn read(&mut self, key: &str, span: Span, cursor: &mut Cursor) -> Result<()> {
        match key {
            "header" => self.headers.append(&mut strings(key, span, cursor)?),
            "target" => self.targets.append(&mut strings(key, span, cursor)?),
            "skip" => self.skips.append(&mut texts(strings(key, span, cursor)?)),
            "name" => self.name = Some(string(key, span, cursor)?.0),
            "flags" => self.flags = Some(string(key, span, cursor)?),
            "prefix" => self.prefix = string(key, span, cursor)?.0,
            "compiler" => {
                let (name, span) = string(key, span, cursor)?;
                self.compiler = Some(name.parse().map_err(|error| Error::new(span, error))?);
            }
            "low_bits" => match (cursor.eat('='), spell(cursor.expression_until(',')).parse()) {
                (true, Ok(bits)) => self.low_bits = Some(bits),
                _ => {
                    return Err(Error::new(
                        span,
                        "write `low_bits = 2`, with the number of bits that must be free",
                    ));
                }
            },
            "crate" | "module" => {
                let (has_value, span) = (cursor.eat('=') && { *cursor }.path().is_some(), cursor.span());
                if !has_value {
                    return Err(Error::new(span, format!("write `{key} = some::path`, without quotes")));
                }
                // The attribute has already followed `crate` to get here.
                let path = spell(cursor.expression_until(','));
                if key == "module" {
                    self.module = Some(path);
                }
            }
            "rename" | "allow" => {
                let example =
                    if key == "allow" { "allow(signedness)" } else { "rename(rust_name = \"c_name\")" };
                let malformed = |span| Error::new(span, format!("write it as in `{example}`"));
                let entries = cursor.open(Delimiter::Parenthesis).ok_or_else(|| malformed(span))?;
                let mut list = Cursor::new(&entries);
                while !list.is_done() {
                    let span = list.span();
                    let mut entry = Cursor::new(list.expression_until(','));
                    let name =
                        entry.string().unwrap_or_else(|| spell(entry.type_until(&['='])).replace("r#", ""));
                    match (key, entry.eat('='), entry.string(), entry.is_done()) {
                        ("allow", false, None, true) => {
                            self.allow.add(&name).map_err(|error| Error::new(span, error))?
                        }
                        ("rename", true, Some(c_name), true) => self.renames.push((name, c_name)),
                        _ => return Err(malformed(span)),
                    }
                }
            }
            _ => return Err(Error::new(span, unknown("option", key, &OPTIONS[..OPTIONS.len() - 1]))),
        }
        Ok(())
    }

    /// Fails if one of `keys` was given, since it would have no effect on `subject`.
    pub fn reject(&self, keys: &[&str], subject: &str) -> Result<()> {
        match self.given.iter().find(|(key, _)| keys.contains(&key.as_str())) {
            Some((key, span)) => Err(Error::new(*span, format!("`{key}` does not apply to {subject}"))),
            None => Ok(()),
        }
    }

    pub fn renamed(&self, name: &str) -> Option<&str> {
        self.renames.iter().find(|(rust, _)| rust == name).map(|(_, c)| c.as_str())
    }

    /// A pattern with `.` or `::` in it matches only a name with one, so that `*_len` does not skip fields.
    pub fn skips(&self, name: &str) -> bool {
        let is_path = |name: &str| name.contains(['.', ':']);
        self.skips.iter().any(|pattern| matches_glob(pattern, name) && is_path(pattern) == is_path(name))
    }
}

/// What `#[c_layout(..)]` says on a field, a variant or an item inside a module.
#[derive(Default)]
pub struct Settings {
    pub name: Option<String>,
    pub covers: Vec<String>,
    pub is_opaque: bool,
    pub is_skipped: bool,
}

impl Settings {
    /// Whether these arguments name C of their own, which makes them a whole check and not settings.
    pub fn is_whole_check(tokens: &[Token]) -> bool {
        let mut list = Cursor::new(tokens);
        while !list.is_done() {
            let mut entry = Cursor::new(list.expression_until(','));
            if entry.eat_word("header") || entry.string().is_some() {
                return true;
            }
        }
        false
    }

    pub fn read(&mut self, tokens: &[Token]) -> Result<()> {
        let mut list = Cursor::new(tokens);
        while !list.is_done() {
            let mut cursor = Cursor::new(list.expression_until(','));
            let Some((key, span)) = cursor.word() else {
                return cursor.error("expected `name`, `covers`, `opaque` or `skip`");
            };
            match key {
                "name" => self.name = Some(plain(&string(key, span, &mut cursor)?.0)),
                "covers" => self.covers.append(&mut texts(strings(key, span, &mut cursor)?)),
                "opaque" => self.is_opaque = true,
                "skip" => self.is_skipped = true,
                _ => {
                    return Err(Error::new(
                        span,
                        unknown("setting", key, &["name", "covers", "opaque", "skip"]),
                    ));
                }
            }
            if !cursor.is_done() {
                return cursor.error("expected `,` before this");
            }
        }
        Ok(())
    }
}

fn string(key: &str, span: Span, cursor: &mut Cursor) -> Result<(String, Span)> {
    let (has_equals, value_span) = (cursor.eat('='), cursor.span());
    match cursor.string() {
        Some(text) if has_equals => Ok((text, value_span)),
        _ => Err(Error::new(span, format!("`{key}` takes a string: write `{key} = \"..\"`"))),
    }
}

/// One string, or a list of at least one.
fn strings(key: &str, span: Span, cursor: &mut Cursor) -> Result<Vec<(String, Span)>> {
    let mut ahead = *cursor;
    let (true, Some(entries)) = (ahead.eat('='), ahead.open(Delimiter::Bracket)) else {
        return Ok(vec![string(key, span, cursor)?]);
    };
    *cursor = ahead;
    let (mut list, mut values) = (Cursor::new(&entries), Vec::new());
    while !list.is_done() || (values.is_empty() && key != "skip") {
        let span = if list.is_done() { span } else { list.span() };
        match list.string() {
            Some(text) if list.eat(',') || list.is_done() => values.push((text, span)),
            _ => {
                return Err(Error::new(
                    span,
                    format!("`{key}` takes strings: write `{key} = [\"a\", \"b\"]`"),
                ));
            }
        }
    }
    Ok(values)
}

fn texts(strings: Vec<(String, Span)>) -> Vec<String> {
    strings.into_iter().map(|(text, _)| text).gather()
}

fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    format!(
        "unknown {what} `{name}`{}\n  help: the {what}s are `{}`",
        suggestion(name, known),
        known.join("`, `")
    )
}
