//! The C that brings the inputs' declarations into scope.

use anyhow::{Context, Result, bail};
use c_layout_core::{Config, Input, SystemHost, Unit};

use crate::load::is_in_system_header;

/// What C text may use without including it.
const IMPLIED: &str = "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n";

/// An `#include` of each file, and a copy of each input that has none.
pub fn write(config: &Config, inputs: &[Input]) -> Result<Vec<u8>> {
    let mut preamble = Vec::new();
    for input in inputs {
        let text = match input {
            Input::File(path) => {
                include(path.to_str().context("C cannot include a path that is not UTF-8")?)?
            }
            Input::Header(name) => include(name)?,
            Input::Bytes { bytes, .. } => bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).to_vec(),
            Input::Text(text) => plain_c(config, &preamble, text)?,
        };
        preamble.extend(text);
        // The blank line ends a line splice, if the text ends in one.
        preamble.extend(if preamble.trim_ascii_end().ends_with(b"\\") { &b"\n\n"[..] } else { b"\n" });
    }
    Ok(preamble)
}

/// A header name has no escapes, so some paths cannot be written.
fn include(path: &str) -> Result<Vec<u8>> {
    if path.contains(|c: char| c == '"' || c.is_control()) {
        bail!("C cannot `#include` the path {path:?}\n  help: give the file on standard input, as `-`");
    }
    Ok(format!("#include \"{path}\"").into_bytes())
}

/// `text` without the liberties that `-e` allows: the first spelling that reads as an ordinary header.
fn plain_c(config: &Config, before: &[u8], text: &str) -> Result<Vec<u8>> {
    let is_plain = |candidate: &String| {
        let input = Input::Bytes { name: "C text".into(), bytes: [before, candidate.as_bytes()].concat() };
        Unit::parse(config, &[input], &mut SystemHost)
            .is_ok_and(|unit| unit.problems().iter().all(is_in_system_header))
    };
    let with_braces = text.replace('<', "{").replace('>', "}");
    [text, &with_braces]
        .into_iter()
        .flat_map(|text| [text.to_owned(), format!("{text};"), format!("{text}\n;")])
        .flat_map(|text| [text.clone(), format!("{IMPLIED}{text}")])
        .find(is_plain)
        .map(String::into_bytes)
        .context(
            "a C compiler would not accept this `-e` text: write it with braces, and with its `#include`s",
        )
}
