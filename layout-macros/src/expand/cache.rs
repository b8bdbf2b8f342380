//! Keeps a check's code on disk, so that an edit elsewhere in the crate does not read the headers again.
//!
//! The cache is only ever a shortcut: an entry that is missing, damaged or out of date is made again.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;

use super::watch::Dependencies;
use crate::engine::collections::Gather;
use crate::engine::tokens::{Cursor, flatten};

/// Generated code escapes its control characters, so only the key can hold this one.
const SEPARATOR: char = '\0';
const END: &str = "end";

pub struct Entry {
    path: PathBuf,
    key: String,
}

/// What a check or a `c_const!` made, and from what.
pub struct Made {
    pub dependencies: Dependencies,
    pub pieces: Vec<String>,
}

impl Entry {
    /// `name` stays the same as the check is edited, so that each version replaces the last. `key` is all its input.
    pub fn new(folder: &str, name: &str, key: &str) -> Self {
        let root = super::headers::crate_root();
        let mut hasher = DefaultHasher::new();
        hasher.write(format!("{root:?} {:?} {name}", std::env::var_os("CARGO_CRATE_NAME")).as_bytes());
        Self {
            path: Path::new(folder).join(format!("{:016x}", hasher.finish())),
            key: format!("{root:?} {name} {key}{SEPARATOR}"),
        }
    }

    pub fn get_or_make(&self, make: &mut dyn FnMut() -> syn::Result<Made>) -> syn::Result<Made> {
        if let Some(made) = self.read() {
            return Ok(made);
        }
        let made = make()?;
        if made.dependencies.has_files() {
            self.write(&made);
        }
        Ok(made)
    }

    fn read(&self) -> Option<Made> {
        let text = std::fs::read_to_string(&self.path).ok()?;
        let mut pieces =
            text.strip_prefix(&self.key)?.strip_suffix(END)?.split_terminator(SEPARATOR).map(str::to_owned);
        let dependencies = Dependencies(pieces.next()?);
        dependencies.still_hold().then(|| Made { dependencies, pieces: pieces.gather() })
    }

    fn write(&self, made: &Made) {
        let mut text = self.key.clone();
        for piece in [&made.dependencies.0].into_iter().chain(&made.pieces) {
            text += piece;
            text.push(SEPARATOR);
        }
        // Another rustc may be reading the entry, so it is replaced whole.
        let draft = self.path.with_extension(std::process::id().to_string());
        let _ = std::fs::write(&draft, text + END).and_then(|()| std::fs::rename(&draft, &self.path));
    }
}

pub fn clear_cache(folder: TokenStream) {
    let Some(folder) = Cursor::new(&flatten(folder)).string() else { return };
    let _ = std::fs::remove_dir_all(&folder).and_then(|()| std::fs::create_dir(&folder));
}
