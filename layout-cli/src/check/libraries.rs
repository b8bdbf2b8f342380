//! The libraries that Cargo built for the audited crate's target, whether or not the crate names them itself.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Artifact;

use crate::output;

pub struct Library {
    /// Its own name, which is how an expansion spells the `$crate` of its macros.
    pub name: String,
    pub metadata: PathBuf,
    root: PathBuf,
}

impl Library {
    /// `None` for anything but a library under `folder`.
    pub fn of(artifact: &Artifact, folder: &Path) -> Option<Self> {
        let metadata = artifact
            .filenames
            .iter()
            .find(|file| file.extension() == Some("rmeta") && file.starts_with(folder))?;
        let (name, root) = (artifact.target.name.replace('-', "_"), artifact.target.src_path.clone().into());
        Some(Self { name, metadata: metadata.into(), root })
    }

    /// Whether `source` has a path that starts with `::name`, as rustc prints it.
    pub fn starts_a_path_in(&self, source: &str) -> bool {
        source
            .match_indices(&format!("::{}::", self.name))
            .any(|(at, _)| !source[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '>'))
    }
}

/// The crate's own c-layout, if it has the very helpers that our checks call. Only it knows `PointerIntPair`.
pub fn facade(libraries: &[Library]) -> Option<&Path> {
    let mut facades = libraries.iter().filter(|library| library.name == "c_layout").peekable();
    facades.peek()?;
    let same = facades.find(|library| {
        let folder = library.root.with_file_name("judge");
        let mut files = c_layout::__private::SOURCE.iter();
        files.all(|(name, source)| {
            fs::read_to_string(folder.join(name)).is_ok_and(|text| text.lines().eq(source.lines()))
        })
    });
    if same.is_none() {
        output::warning(
            "the crate uses another version of c-layout, so its `PointerIntPair` and `VoidPtr` are not known\n  \
             help: install the c-layout-cli of that version",
        );
    }
    same.map(|library| library.metadata.as_path())
}
