//! A command line to its words.

use crate::error::Error;

/// Whether, outside quotes and after `word`, a backslash escapes `byte` rather than parting a Windows path.
fn is_escapable(byte: u8, word: &[u8]) -> bool {
    let is_windows_path = word.contains(&b'\\') || word.ends_with(b":");
    let is_escaped_by_pkg_config = b"!#%&()*;<>?[]^`{|}".contains(&byte);
    matches!(byte, b' ' | b'\t' | b'\'') || is_escaped_by_pkg_config && !is_windows_path
}

pub(super) fn words(line: &str) -> Result<Vec<String>, Error> {
    let (text, mut words, mut at) = (line.as_bytes(), Vec::new(), 0);
    let (mut word, mut has_word, mut quote) = (Vec::new(), false, 0);
    while at <= text.len() {
        let (byte, next) = (*text.get(at).unwrap_or(&b' '), *text.get(at + 1).unwrap_or(&0));
        at += 1;
        match (quote, byte) {
            (0, b' ' | b'\t' | b'\n' | b'\r') => {
                if std::mem::take(&mut has_word) {
                    words.push(String::from_utf8_lossy(&word).into_owned());
                    word.clear();
                }
                continue;
            }
            (0, b'\\') if next == b'\n' => continue,
            (0, b'"' | b'\'') => quote = byte,
            _ if byte == quote && quote != 0 => quote = 0,
            (0 | b'"', b'\\') if next == b'"' || quote == 0 && is_escapable(next, &word) => {
                word.push(next);
                at += 1;
            }
            _ => word.push(byte),
        }
        has_word = true;
    }
    if quote != 0 {
        return Err(Error::new(format!("a {} in the flags `{line}` is never closed", quote as char)));
    }
    Ok(words)
}
