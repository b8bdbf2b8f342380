//! Everything that decides what a header means.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::flags::Flags;
use crate::host::without_dots;
use crate::processor::Processor;
use crate::target::{Abi, Compiler, Target};

/// For which target C is read, as which compiler, with which flags and from where.
#[derive(Clone)]
pub struct Config {
    /// The target.
    pub target: Target,
    /// The compiler whose macros and rules hold.
    pub compiler: Compiler,
    /// Its command line.
    pub flags: Flags,
    /// Where relative paths start, and where a header is sought first.
    pub base_dir: PathBuf,
    /// The architecture of the machine that reads the headers, as `cfg(target_arch)` has it.
    pub host_arch: &'static str,
    /// Its system, as `cfg(target_os)` has it. Its own C library serves only targets that it can run.
    pub host_os: &'static str,
}

impl Config {
    /// The target's usual compiler with no flags, in the current directory of this machine.
    pub fn new(target: Target) -> Config {
        Config {
            target,
            compiler: target.usual_compiler(),
            flags: Flags::default(),
            base_dir: PathBuf::new(),
            host_arch: std::env::consts::ARCH,
            host_os: std::env::consts::OS,
        }
    }

    /// The sizes and rules that follow from the target, the compiler and the flags.
    pub fn abi(&self) -> Abi {
        let mut layout = self.flags.layout;
        if let Ok(Processor { vector_bytes: bytes @ Some(_), .. }) = self.processor() {
            layout.vector_bytes = bytes;
        }
        Abi::new(self.target, self.compiler, &layout, self.flags.is_cpp)
    }

    /// The year of the language's standard: 2017 unless `-std=` says otherwise, as in gcc 12 and clang 22.
    pub fn standard(&self) -> u16 {
        match self.flags.standard {
            Some(..1998) if self.flags.is_cpp => 1998,
            Some(year) => year,
            None if self.flags.is_cpp && self.abi().has_msvc_layout() => 2014,
            None => 2017,
        }
    }

    pub(crate) fn processor(&self) -> Result<Processor, Error> {
        Processor::new(self.target, self.compiler, &self.flags.machine)
    }

    /// Given both flags, gcc and Apple's clang take headers from `-isysroot`, and other clangs from `--sysroot`.
    pub(crate) fn sysroot(&self) -> Option<&str> {
        let (general, for_headers) = (self.flags.sysroot.as_deref(), self.flags.isysroot.as_deref());
        if self.compiler == Compiler::Gcc || self.target.is_apple() {
            for_headers.or(general)
        } else {
            general.or(for_headers)
        }
    }

    pub(crate) fn has_trigraphs(&self) -> bool {
        let removed = if self.flags.is_cpp { 2017 } else { 2023 };
        self.flags.has_trigraphs
            || self.flags.is_strict && self.standard() < removed && self.target.env() != "msvc"
    }

    /// Whether `true` needs no header.
    pub(crate) fn has_bool_keywords(&self) -> bool {
        self.flags.is_cpp || self.standard() >= 2023
    }

    /// A path as messages give it: from the base directory, with `/`, if it is under it.
    pub(crate) fn display_path(&self, path: &Path) -> String {
        let path = without_dots(path);
        match path.strip_prefix(without_dots(&self.base_dir)) {
            Ok(inner) if inner.as_os_str().is_empty() => ".".into(),
            // From the root, the absolute path is the clearer one.
            Ok(inner) if self.base_dir.parent().is_some() => {
                inner.to_string_lossy().replace(std::path::MAIN_SEPARATOR_STR, "/")
            }
            _ => path.to_string_lossy().into_owned(),
        }
    }
}
