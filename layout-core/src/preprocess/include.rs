//! `#include`: finding a file, reading it once, and passing over it when it has nothing more to give.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits;
use super::reader::Reader;
use crate::headers;
use crate::names::{Names, Symbol};
use crate::search::{Dir, Holds, SearchPath};
use crate::source::{Input, Loc, Origin, Text};
use crate::target::Compiler;
use crate::token::Kind;

/// What a search, or a question to the disk, counts for against the limit on expansion.
const LOOKUP_STEPS: usize = 40;
/// The same for a search that lists directories.
const LISTING_STEPS: usize = 10_000;

/// A path that has been tried.
struct File {
    /// `None` for a header of our own.
    path: Option<PathBuf>,
    /// What messages call it.
    name: String,
    exists: bool,
    text: Option<Arc<Text>>,
    /// While this macro is defined, the file is as good as empty.
    guard: Option<Symbol>,
    is_once: bool,
    is_input: bool,
}

/// The search path and every path tried on it.
pub(super) struct Files {
    search: Arc<SearchPath>,
    /// The symbol of a path is its index in `tried`.
    paths: Names,
    tried: Vec<File>,
    /// The size and the canonical path of each file with `#pragma once`.
    once: Names,
    /// How many times a file has been entered.
    entered: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Found {
    file: usize,
    /// Where on the search path an `#include_next` in the file starts.
    next_dir: usize,
    is_system: bool,
}

pub(super) struct HeaderName {
    name: String,
    is_quoted: bool,
}

impl Reader<'_> {
    /// The search path is worked out at the first include, so that plain C text never touches the disk.
    fn files(&mut self) -> &mut Files {
        if self.files.is_none() {
            let search = Arc::new(SearchPath::new(&self.pp.config, self.host));
            let (paths, once) = (Names::with_reserved(&[]), Names::with_reserved(&[]));
            self.files = Some(Box::new(Files { search, paths, tried: Vec::new(), once, entered: 0 }));
        }
        self.files.as_mut().expect("it has just been set")
    }

    pub fn include(&mut self, loc: Loc, is_next: bool, is_import: bool) {
        let Some(header) = self.header_name() else {
            return self.fail(loc, "`#include` needs \"file\" or <file>".into());
        };
        self.end_directive();
        if let Some(found) = self.require(&header, is_next, loc) {
            let is_imported = is_import && self.files().tried[found.file].text.is_some();
            if !is_imported && self.enter_file(found, loc) && is_import {
                self.note_once();
            }
        }
    }

    /// Reads `"file"` or `<file>`, as written or as macros make it.
    pub fn header_name(&mut self) -> Option<HeaderName> {
        let written =
            if self.pending.is_empty() { self.file.lexer.header_name(&self.file.text.bytes) } else { None };
        let text = match written {
            Some(text) => String::from_utf8_lossy(text).into_owned(),
            None => {
                let mut tokens = vec![self.next()];
                while tokens[0].kind == Kind::Less
                    && !matches!(tokens[tokens.len() - 1].kind, Kind::Greater | Kind::End)
                {
                    tokens.push(self.next());
                }
                self.pp.to_text(&tokens)
            }
        };
        match text.as_bytes() {
            [first @ b'"', _, .., b'"'] | [first @ b'<', _, .., b'>'] => {
                Some(HeaderName { name: text[1..text.len() - 1].into(), is_quoted: *first == b'"' })
            }
            _ => None,
        }
    }

    pub fn find_input(&mut self, input: &Input) -> Option<Found> {
        let found = match input {
            Input::Header(name) => self.require_from_base(name)?,
            Input::File(path) => {
                let full = self.pp.config.base_dir.join(path);
                let Some(file) = self.try_path(full) else {
                    self.fail(Loc::BUILTIN, format!("there is no file `{}`", path.display()));
                    return None;
                };
                Found { file, next_dir: 0, is_system: false }
            }
            _ => return None,
        };
        self.files().tried[found.file].is_input = true;
        Some(found)
    }

    fn require_from_base(&mut self, name: &str) -> Option<Found> {
        self.file.found = None;
        self.require(&HeaderName { name: name.into(), is_quoted: true }, false, Loc::BUILTIN)
    }

    pub fn read_forced_include(&mut self, name: &str) {
        if let Some(found) = self.require_from_base(name) {
            self.read_file(found);
        }
    }

    /// On Linux, gcc starts with libc's `stdc-predef.h`, if there is one.
    pub fn read_implicit_include(&mut self) {
        let (abi, flags) = (&self.pp.abi, &self.pp.config.flags);
        let has_one = abi.compiler() == Compiler::Gcc && matches!(abi.target().os(), "linux" | "hurd");
        if has_one && !flags.is_freestanding && !flags.no_system_dirs {
            if let Some(found) =
                self.find(&HeaderName { name: "stdc-predef.h".into(), is_quoted: false }, false, Loc::BUILTIN)
            {
                self.read_file(found);
            }
        }
    }

    pub fn read_file(&mut self, found: Found) {
        if self.enter_file(found, Loc::BUILTIN) {
            self.read_to_end();
        }
    }

    /// The directories where `"file"` is sought before the search path: the includer's, and under
    /// Microsoft's rules those of its includers too.
    fn nearby_dirs(&mut self) -> Vec<Dir> {
        let (mut dirs, mut found, mut outer) = (Vec::new(), self.file.found, self.includers.len());
        loop {
            match found {
                None => dirs.push(Dir {
                    path: self.pp.config.base_dir.clone(),
                    holds: Holds::Headers,
                    is_system: false,
                }),
                Some(found) => {
                    if let Some(dir) = self.files().tried[found.file].path.as_deref().and_then(Path::parent) {
                        dirs.push(Dir {
                            path: dir.into(),
                            holds: Holds::Headers,
                            is_system: found.is_system,
                        });
                    }
                }
            }
            if outer == 0 || !self.pp.rules.is_microsoft {
                return dirs;
            }
            outer -= 1;
            found = self.includers[outer].found;
        }
    }

    /// The directories to try first, and where on the search path to go on.
    fn places(&mut self, header: &HeaderName, is_next: bool) -> (Vec<Dir>, usize) {
        match self.file.found {
            Some(found) if is_next => (Vec::new(), found.next_dir),
            _ if header.is_quoted || Path::new(&header.name).is_absolute() => (self.nearby_dirs(), 0),
            _ => (Vec::new(), self.files().search.angled_start),
        }
    }

    pub fn find(&mut self, header: &HeaderName, is_next: bool, loc: Loc) -> Option<Found> {
        if !self.spend(LOOKUP_STEPS, loc) {
            return None;
        }
        let (nearby, start) = self.places(header, is_next);
        let found = self.find_in(&nearby, start, &header.name, false);
        // Headers for Windows are written for a disk that minds neither case nor the kind of slash.
        if found.is_none()
            && matches!(self.pp.abi.target().os(), "windows" | "uefi")
            && self.spend(LISTING_STEPS, loc)
        {
            return self.find_in(&nearby, start, &header.name.replace("\\", "/"), true);
        }
        found
    }

    fn find_in(&mut self, nearby: &[Dir], start: usize, name: &str, any_case: bool) -> Option<Found> {
        let search = self.files().search.clone();
        let (mut index, mut next_dir) = (0, 0);
        loop {
            let dir = match nearby.get(index) {
                Some(dir) => dir,
                None => {
                    next_dir = start + index - nearby.len() + 1;
                    search.dirs.get(next_dir - 1)?
                }
            };
            index += 1;
            let file = match dir.holds {
                Holds::Builtin => self.try_builtin(name),
                _ => dir
                    .path_of(name, any_case, self.host)
                    .filter(|path| !search.hides(path))
                    .and_then(|path| self.try_path(path)),
            };
            if let Some(file) = file {
                return Some(Found { file, next_dir, is_system: dir.is_system });
            }
        }
    }

    fn require(&mut self, header: &HeaderName, is_next: bool, loc: Loc) -> Option<Found> {
        let found = self.find(header, is_next, loc);
        if found.is_none() && !self.failed {
            let (nearby, start) = self.places(header, is_next);
            let search = &self.files.as_ref()?.search;
            let message = search.not_found(&header.name, &nearby, start, &self.pp.config, self.host);
            self.fail(loc, message);
        }
        found
    }

    /// The index in `tried` of the path whose key this is, and whether it is new.
    fn entry(&mut self, key: &[u8]) -> (usize, bool) {
        let files = self.files();
        let index = files.paths.intern(key).index();
        let is_new = index == files.tried.len();
        if is_new {
            let name = String::new();
            files.tried.push(File {
                path: None,
                name,
                exists: false,
                text: None,
                guard: None,
                is_once: false,
                is_input: false,
            });
            self.spend(LOOKUP_STEPS, Loc::BUILTIN);
        }
        (index, is_new)
    }

    fn try_path(&mut self, path: PathBuf) -> Option<usize> {
        let (index, is_new) = self.entry(path.as_os_str().as_encoded_bytes());
        if is_new && self.host.is_file(&path) {
            let name = self.pp.config.display_path(&path);
            let file = &mut self.files().tried[index];
            (file.path, file.name, file.exists) = (Some(path), name, true);
        }
        self.files().tried[index].exists.then_some(index)
    }

    fn try_builtin(&mut self, name: &str) -> Option<usize> {
        let name_shown = format!("<built-in>/{name}");
        let (index, is_new) = self.entry(name_shown.as_bytes());
        if is_new {
            let text = headers::find(name, &self.pp.config, &self.pp.abi)?;
            let file = &mut self.files().tried[index];
            (file.text, file.name, file.exists) = (Some(Text::new(text.into())), name_shown, true);
        }
        self.files().tried[index].exists.then_some(index)
    }

    /// Starts to read a file, unless its guard or `#pragma once` says that it has been read.
    fn enter_file(&mut self, found: Found, from: Loc) -> bool {
        // An input that is one of our headers stands for the system's header of that name too.
        let wrapper = self.file.found.filter(|_| from != Loc::BUILTIN);
        let Some(files) = &mut self.files else { return false };
        let stands_in = wrapper.is_some_and(|outer| {
            let outer = &files.tried[outer.file];
            let name = outer.name.strip_prefix("<built-in>");
            outer.is_input && name.is_some_and(|name| files.tried[found.file].name.ends_with(name))
        });
        let file = &mut files.tried[found.file];
        if file.is_once || file.guard.is_some_and(|guard| self.pp.macros.entry(guard) != 0) {
            return false;
        }
        let name = file.name.clone();
        let origin = match found.is_system {
            _ if file.is_input || stands_in => Origin::Input,
            true => Origin::System,
            false => Origin::Other,
        };
        let text = match (&file.text, &file.path) {
            (Some(text), _) => text.clone(),
            (None, path) => match self.host.read(path.as_deref().unwrap_or(Path::new(""))) {
                Ok(bytes) => self.prepare(bytes),
                Err(error) => {
                    self.fail(from, format!("cannot read `{name}`: {error}"));
                    return false;
                }
            },
        };
        let Some(files) = &mut self.files else { return false };
        let file = &mut files.tried[found.file];
        file.text = Some(text.clone());
        // Asking the disk who a file is takes long, so only one of a telling size is asked about.
        if let (Some(path), Some(_)) = (&file.path, files.once.find(&text.end.to_string())) {
            file.is_once = files.once.find(&self.host.canonical(path).to_string_lossy()).is_some();
            if file.is_once {
                return false;
            }
        }
        files.entered += 1;
        if files.entered > limits::INCLUDES.most {
            self.fail(from, limits::INCLUDES.message());
        }
        self.enter(text, &name, origin, Some(found), from)
    }

    pub fn note_guard(&mut self, guard: Symbol) {
        if let Some(found) = self.file.found {
            self.files().tried[found.file].guard = Some(guard);
        }
    }

    pub fn note_once(&mut self) {
        let (Some(found), Some(files)) = (self.file.found, &mut self.files) else { return };
        let file = &mut files.tried[found.file];
        if let (false, Some(path)) = (std::mem::replace(&mut file.is_once, true), &file.path) {
            files.once.intern(self.file.text.end.to_string().as_bytes());
            files.once.intern(self.host.canonical(path).to_string_lossy().as_bytes());
        }
    }
}
