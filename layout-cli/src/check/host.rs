//! The disk and the variables, as the macros would see them while the audited crate compiles.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use c_layout_core::{Host, SystemHost};

use super::rustc::Rustc;

/// Has the variables that the build script and Cargo's configuration set, such as `CPATH`.
pub struct CrateHost<'a>(pub &'a Rustc);

impl Host for CrateHost<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        SystemHost.read(path)
    }

    fn is_file(&mut self, path: &Path) -> bool {
        SystemHost.is_file(path)
    }

    fn is_dir(&mut self, path: &Path) -> bool {
        SystemHost.is_dir(path)
    }

    fn var(&mut self, name: &str) -> Option<OsString> {
        self.0.variable(name).map(Into::into).or_else(|| SystemHost.var(name))
    }

    fn canonical(&mut self, path: &Path) -> PathBuf {
        SystemHost.canonical(path)
    }

    fn list(&mut self, dir: &Path) -> Vec<String> {
        SystemHost.list(dir)
    }
}
