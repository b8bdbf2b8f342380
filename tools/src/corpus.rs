//! The installed headers that a compiler accepts on their own.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use c_layout_core::{Compiler, Config, Flags, Target};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::Judge;

/// The directories that `pkg-config` adds for libraries that keep their headers apart.
const LIBRARY_DIRS: &str = "/usr/include/SDL2 /usr/include/python3.11 /usr/include/freetype2 \
    /usr/include/libxml2 /usr/include/glib-2.0 /usr/lib/x86_64-linux-gnu/glib-2.0/include \
    /usr/include/dbus-1.0 /usr/lib/x86_64-linux-gnu/dbus-1.0/include /usr/include/libdrm";

/// Headers that the host's corpus must have, lest a missing package shrink it unnoticed.
const REQUIRED: &str = "zlib.h openssl/ssl.h sqlite3.h curl/curl.h X11/Xlib.h SDL2/SDL.h \
    vulkan/vulkan_core.h python3.11/Python.h";

/// Every header that one compiler accepts alone as C.
pub struct Corpus {
    /// The compiler, with the flags that the headers need.
    pub judge: Judge,
    /// The same target, compiler and flags, for c-layout.
    pub config: Config,
    /// The names to write in `#include <..>`, sorted.
    pub headers: Vec<String>,
}

impl Corpus {
    /// For x86_64 Linux, all of `/usr/include`; for other Linux targets, their own C library and kernel
    /// headers; for MinGW, `windows.h`. The list is kept in the build directory until the headers change.
    pub fn find(target: Target, compiler: Compiler) -> Result<Corpus> {
        let mut corpus = Corpus::empty(target, compiler)?;
        let candidates = corpus.candidates()?;
        let mut hasher = DefaultHasher::new();
        (&corpus.judge, &candidates).hash(&mut hasher);
        let cache = cache_dir()?.join(format!("{target}-{compiler}-{:x}.txt", hasher.finish()));
        if let Ok(list) = std::fs::read_to_string(&cache) {
            corpus.headers = list.lines().map(str::to_owned).collect();
        } else {
            corpus.keep_accepted(candidates)?;
            std::fs::write(cache, corpus.headers.join("\n"))?;
        }
        corpus.checked()
    }

    /// As [`Corpus::find`], but tries only every `step`th header and those of the best-known libraries.
    pub fn sample(target: Target, compiler: Compiler, step: usize) -> Result<Corpus> {
        if step <= 1 {
            return Corpus::find(target, compiler);
        }
        let mut corpus = Corpus::empty(target, compiler)?;
        let is_chosen = |(index, name): &(usize, String)| {
            index % step == 0 || REQUIRED.split(' ').any(|known| known == name)
        };
        let candidates = corpus.candidates()?.into_iter().enumerate().filter(is_chosen);
        corpus.keep_accepted(candidates.map(|(_, name)| name).collect())?;
        corpus.checked()
    }

    /// The C text that includes one header.
    pub fn source(header: &str) -> String {
        format!("#include <{header}>\n")
    }

    /// The directories that the compiler searches for `<file>`, its own among them, in order.
    pub fn search_dirs(&self) -> Result<Vec<PathBuf>> {
        let output = self.judge.command().args(["-E", "-v", "-"]).stdin(Stdio::null()).output();
        let log = String::from_utf8(output.with_context(|| format!("cannot run {}", self.judge))?.stderr)?;
        let lines = log.lines().skip_while(|line| !line.starts_with("#include <")).skip(1);
        lines.map_while(|line| line.strip_prefix(' ')).map(|dir| Ok(Path::new(dir).canonicalize()?)).collect()
    }

    fn empty(target: Target, compiler: Compiler) -> Result<Corpus> {
        let dirs = LIBRARY_DIRS.split(' ').filter(|dir| is_host(target) && Path::new(dir).is_dir());
        let flags: Vec<String> = dirs.map(|dir| format!("-I{dir}")).collect();
        let config = Config { compiler, flags: Flags::parse(&flags)?, ..Config::new(target) };
        Ok(Corpus { judge: Judge::new(target, compiler)?.with_flags(flags), config, headers: Vec::new() })
    }

    fn candidates(&self) -> Result<Vec<String>> {
        let target = self.config.target;
        if target.os() == "windows" {
            return Ok(vec!["windows.h".into()]);
        }
        let mut roots = self.search_dirs()?;
        roots
            .retain(|dir| dir.starts_with("/usr/include") == is_host(target) && !dir.starts_with("/usr/lib"));
        roots.retain(|dir| {
            !LIBRARY_DIRS.split(' ').any(|library| dir == Path::new(library))
                && !dir.starts_with("/usr/local")
        });
        let mut names = BTreeSet::new();
        for root in &roots {
            let is_wanted = |path: &Path| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let is_cpp = name == "c++" || name.starts_with("llvm-") || name == "node";
                path == root || !is_cpp && !roots.iter().any(|other| other == path)
            };
            for entry in WalkDir::new(root).into_iter().filter_entry(|entry| is_wanted(entry.path())) {
                let path = entry?.into_path();
                if path.extension().is_some_and(|extension| extension == "h") {
                    names.insert(path.strip_prefix(root)?.to_string_lossy().into_owned());
                }
            }
        }
        Ok(names.into_iter().collect())
    }

    fn keep_accepted(&mut self, candidates: Vec<String>) -> Result<()> {
        self.judge.run(&["-fsyntax-only"], "")?;
        let flags = ["-fsyntax-only", "-w", "-Wfatal-errors"];
        self.headers = candidates
            .into_par_iter()
            .filter(|name| self.judge.run(&flags, &Corpus::source(name)).is_ok())
            .collect();
        Ok(())
    }

    fn checked(self) -> Result<Corpus> {
        ensure!(!self.headers.is_empty(), "{} accepts no header: is its C library installed?", self.judge);
        for name in REQUIRED.split(' ').filter(|_| is_host(self.config.target)) {
            ensure!(self.headers.iter().any(|header| header == name), "<{name}> is not installed");
        }
        Ok(self)
    }
}

fn is_host(target: Target) -> bool {
    target.triple() == "x86_64-unknown-linux-gnu"
}

fn cache_dir() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    let dir = program.ancestors().nth(2).context("the program is in no build directory")?.join("corpus");
    std::fs::create_dir_all(&dir)?;
    Ok(dir)
}
