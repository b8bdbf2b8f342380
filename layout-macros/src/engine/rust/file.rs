//! Finds and reads the Rust files that `check_file!` and `include!` name.

use std::path::Path;

use c_layout_core::Host;
use proc_macro2::{Delimiter, Span, TokenStream};
use syn::{Error, Result};

use crate::engine::tokens::{Cursor, Token, flatten};

/// Turns Rust source into tokens.
pub type Lexer = fn(&str) -> std::result::Result<TokenStream, String>;

/// The value of a string literal, or of `concat!` and `env!` over such.
pub fn evaluate_path(tokens: &[Token], host: &mut dyn Host) -> Result<String> {
    let mut cursor = Cursor::new(tokens);
    let span = cursor.span();
    if let (Some(text), true) = (cursor.string(), cursor.is_done()) {
        return Ok(text);
    }
    let name = cursor.path().filter(|_| cursor.eat('!')).map_or("", |(name, _)| name);
    let arguments = cursor.open(Delimiter::Parenthesis).unwrap_or_default();
    let mut list = Cursor::new(&arguments);
    match name {
        "concat" => {
            let mut path = String::new();
            while !list.is_done() {
                path += &evaluate_path(list.expression_until(','), host)?;
            }
            Ok(path)
        }
        "env" => {
            let variable = evaluate_path(list.expression_until(','), host)?;
            let value = host.var(&variable).and_then(|value| value.into_string().ok());
            value.ok_or_else(|| Error::new(span, format!("the environment variable `{variable}` is not set")))
        }
        _ => Err(Error::new(
            span,
            "expected a path: a string, or `concat!(env!(\"OUT_DIR\"), \"/bindings.rs\")`",
        )),
    }
}

/// The file's text and tokens. `shown` is how errors name it.
pub fn read(
    path: &Path,
    shown: &str,
    span: Span,
    host: &mut dyn Host,
    lex: Lexer,
) -> Result<(String, Vec<Token>)> {
    let unreadable =
        |cause: &dyn std::fmt::Display| Error::new(span, format!("cannot read `{shown}`: {cause}"));
    let bytes = host.read(path).map_err(|error| unreadable(&error))?;
    let text = String::from_utf8(bytes).map_err(|error| unreadable(&error))?;
    let stream = lex(text.trim_start_matches('\u{feff}')).map_err(|error| unreadable(&error))?;
    Ok((text, flatten(stream)))
}
