//! The only way to the disk and the environment.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::source::Text;

/// The largest file that is read, in bytes.
pub const MAX_FILE_SIZE: usize = 256 << 20;

/// Gives the preprocessor files and variables. Wrap one to learn what a result depends on.
pub trait Host {
    /// The contents of a file.
    ///
    /// # Errors
    /// If the file cannot be read.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;

    /// Whether there is a file at `path`.
    fn is_file(&mut self, path: &Path) -> bool;

    /// Whether there is a directory at `path`.
    fn is_dir(&mut self, path: &Path) -> bool;

    /// An environment variable.
    fn var(&mut self, name: &str) -> Option<OsString>;

    /// The one name that all paths to a file share, for `#pragma once` and to drop repeated directories.
    fn canonical(&mut self, path: &Path) -> PathBuf {
        without_dots(path)
    }

    /// The names in a directory, to find the newest version of a toolchain or a header in another case.
    fn list(&mut self, _dir: &Path) -> Vec<String> {
        Vec::new()
    }
}

/// Resolves `.` and `..` without asking the disk.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if clean.file_name().is_some() => drop(clean.pop()),
            other => clean.push(other),
        }
    }
    clean
}

/// The real disk and environment.
pub struct SystemHost;

impl Host for SystemHost {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe can block for ever, and a device need never end.
        let metadata = std::fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if metadata.len() > MAX_FILE_SIZE as u64 {
            return Err(io::Error::other(format!("it is over the limit of {} MB", MAX_FILE_SIZE >> 20)));
        }
        // Only the stated size is read, since some of the kernel's files claim to be empty and never end.
        let size = metadata.len() as usize;
        let mut bytes = vec![0; size + Text::SPARE];
        bytes.truncate(size);
        std::fs::File::open(path)?.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn is_file(&mut self, path: &Path) -> bool {
        std::fs::metadata(path).is_ok_and(|metadata| !metadata.is_dir())
    }

    fn is_dir(&mut self, path: &Path) -> bool {
        path.is_dir()
    }

    fn var(&mut self, name: &str) -> Option<OsString> {
        std::env::var_os(name)
    }

    fn canonical(&mut self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| without_dots(path))
    }

    fn list(&mut self, dir: &Path) -> Vec<String> {
        let mut names = Vec::new();
        if let Ok(mut entries) = dir.read_dir() {
            while let Some(Ok(entry)) = entries.next() {
                names.push(entry.file_name().to_string_lossy().into_owned());
            }
        }
        names
    }
}

/// Files and variables held in memory, for tests.
#[derive(Default)]
pub struct MemoryHost {
    files: Vec<(PathBuf, Vec<u8>)>,
    vars: Vec<(String, String)>,
}

impl MemoryHost {
    /// Adds a file.
    #[must_use]
    pub fn with_file(mut self, path: &str, contents: impl AsRef<[u8]>) -> MemoryHost {
        self.files.push((without_dots(Path::new(path)), contents.as_ref().to_vec()));
        self
    }

    /// Adds an environment variable.
    #[must_use]
    pub fn with_var(mut self, name: &str, value: &str) -> MemoryHost {
        self.vars.push((name.into(), value.into()));
        self
    }
}

impl Host for MemoryHost {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let path = without_dots(path);
        for (name, contents) in &self.files {
            if *name == path {
                return Ok(contents.clone());
            }
        }
        Err(io::ErrorKind::NotFound.into())
    }

    fn is_file(&mut self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    fn is_dir(&mut self, path: &Path) -> bool {
        !self.list(path).is_empty()
    }

    fn var(&mut self, name: &str) -> Option<OsString> {
        for (key, value) in &self.vars {
            if key == name {
                return Some(value.into());
            }
        }
        None
    }

    fn list(&mut self, dir: &Path) -> Vec<String> {
        let (dir, mut names) = (without_dots(dir), Vec::new());
        for (path, _) in &self.files {
            if let Some(name) = path.strip_prefix(&dir).ok().and_then(|rest| rest.iter().next()) {
                names.push(name.to_string_lossy().into_owned());
            }
        }
        names
    }
}
