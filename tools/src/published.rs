//! Crates from the registry, at fixed versions.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::user_crate::UserCrate;

/// One release of a crate.
#[derive(Clone, Copy)]
pub struct Published {
    /// Its name.
    pub name: &'static str,
    /// Its exact version.
    pub version: &'static str,
}

impl Published {
    /// The folder in which Cargo keeps its source.
    pub fn download(self) -> Result<PathBuf> {
        let Self { name, version } = self;
        let user = UserCrate::new(
            "download",
            &format!("edition = \"2021\"\n[dependencies]\n{name} = \"={version}\""),
        )?;
        user.write("src/lib.rs", "")?;
        let output = user.command().args(["metadata", "--format-version=1"]).output()?;
        ensure!(output.status.success(), "cannot fetch {name}:\n{}", String::from_utf8_lossy(&output.stderr));
        let metadata: Value = serde_json::from_slice(&output.stdout)?;
        let package =
            metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == name);
        let manifest = package
            .and_then(|package| package["manifest_path"].as_str())
            .context("Cargo did not fetch it")?;
        Ok(Path::new(manifest).with_file_name(""))
    }

    /// Copies its source into `folder`.
    pub fn copy_to(self, folder: &Path) -> Result<()> {
        let source = self.download()?;
        for entry in walkdir::WalkDir::new(&source) {
            let entry = entry?;
            let copy = folder.join(entry.path().strip_prefix(&source)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy)?
            } else {
                _ = fs::copy(entry.path(), copy)?
            }
        }
        Ok(())
    }
}
