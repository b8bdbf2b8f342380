//! Records what a result depends on, to tell Cargo about it and to know later whether the result still holds.

use std::ffi::OsString;
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use c_layout_core::{Host, SystemHost};

use crate::engine::collections::{Gather, Index};

/// A file this new could change again without its timestamps changing.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// Whether this process compiles one crate and exits. rust-analyzer's does not.
pub static IS_ONE_COMPILATION: LazyLock<bool> = LazyLock::new(|| {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_stem().is_some_and(|name| name == "rustc" || name == "clippy-driver")
});

/// A host that notes each question and a summary of its answer.
#[derive(Default)]
pub struct Watch {
    /// Lines of a letter for the question, its subject and its answer, with tabs between.
    ///
    /// The questions are `r`ead, `e`xists, `l`ist and `v`ariable. A `b` marks a file that is not UTF-8.
    facts: String,
    seen: Index,
}

impl Watch {
    fn note(&mut self, question: char, subject: &Path) {
        let fact = match subject.to_str().filter(|subject| !subject.contains(['\t', '\n'])) {
            Some(subject) => format!("{question}\t{subject}\t{}", answer(question, subject)),
            // Never equal to an answer, so nothing that depends on it is reused.
            None => format!("?\t{subject:?}\t{question}"),
        };
        if self.seen.add(&fact, 0) {
            self.facts += &(fact + "\n");
        }
    }

    pub fn finish(self) -> Dependencies {
        Dependencies(self.facts)
    }
}

impl Host for Watch {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        // Noted first, so that an edit during the read shows as a change.
        self.note('r', path);
        let bytes = SystemHost.read(path)?;
        if std::str::from_utf8(&bytes).is_err() {
            self.note('b', path);
        }
        Ok(bytes)
    }

    fn is_file(&mut self, path: &Path) -> bool {
        self.note('e', path);
        SystemHost.is_file(path)
    }

    fn is_dir(&mut self, path: &Path) -> bool {
        self.note('e', path);
        SystemHost.is_dir(path)
    }

    fn var(&mut self, name: &str) -> Option<OsString> {
        self.note('v', Path::new(name));
        SystemHost.var(name)
    }

    fn canonical(&mut self, path: &Path) -> PathBuf {
        SystemHost.canonical(path)
    }

    fn list(&mut self, dir: &Path) -> Vec<String> {
        self.note('l', dir);
        SystemHost.list(dir)
    }
}

const ABSENT: &str = "absent";
const UNSETTLED: &str = "unsettled";

fn answer(question: char, subject: &str) -> String {
    if question == 'v' {
        return format!("{:?}", std::env::var_os(subject));
    }
    match std::fs::metadata(subject) {
        Err(_) => ABSENT.to_owned(),
        Ok(metadata) if question == 'e' => metadata.is_dir().to_string(),
        Ok(metadata) if question == 'r' && !metadata.is_file() => ABSENT.to_owned(),
        Ok(metadata) => {
            let changed = last_change(&metadata);
            let is_settled =
                changed.and_then(|time| time.elapsed().ok()).is_some_and(|age| age > SETTLING_TIME);
            if is_settled {
                format!("{} {changed:?} {:?}", metadata.len(), metadata.created().ok())
            } else {
                UNSETTLED.to_owned()
            }
        }
    }
}

/// The time of the inode's last change, which unlike the modification time cannot be set back.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    SystemTime::UNIX_EPOCH
        .checked_add(Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    metadata.modified().ok()
}

/// The facts of a finished [`Watch`].
#[derive(Clone, Default)]
pub struct Dependencies(pub String);

/// Lists that this compilation has already confirmed, and those it has told Cargo about.
static CONFIRMED: Mutex<Vec<String>> = Mutex::new(Vec::new());
static DECLARED: Mutex<Vec<String>> = Mutex::new(Vec::new());

impl Dependencies {
    fn facts(&self) -> impl Iterator<Item = (char, &str, &str)> {
        self.0.lines().map(|line| {
            let (subject, answer) = line.get(2..).and_then(|rest| rest.split_once('\t')).unwrap_or_default();
            (line.chars().next().unwrap_or('?'), subject, answer)
        })
    }

    pub fn has_files(&self) -> bool {
        self.0.starts_with("r\t") || self.0.contains("\nr\t")
    }

    pub fn still_hold(&self) -> bool {
        let mut confirmed = CONFIRMED.lock().unwrap_or_else(PoisonError::into_inner);
        if confirmed.contains(&self.0) {
            return true;
        }
        let holds =
            self.facts().all(|(question, subject, old)| old != UNSETTLED && answer(question, subject) == old);
        if holds && *IS_ONE_COMPILATION {
            confirmed.push(self.0.clone());
        }
        holds
    }

    /// Statements that put the files and variables into rustc's dependency list, which is all that Cargo looks at.
    pub fn declaration(&self) -> String {
        let mut declared = DECLARED.lock().unwrap_or_else(PoisonError::into_inner);
        if declared.contains(&self.0) {
            return String::new();
        }
        if *IS_ONE_COMPILATION {
            declared.push(self.0.clone());
        }
        let not_text = self.facts().filter(|fact| fact.0 == 'b').gather();
        let mut code = String::new();
        for (question, subject, answer) in self.facts() {
            match question {
                'r' if not_text.iter().any(|fact| fact.1 == subject) => {
                    code += &format!("_=__c::include_bytes!({subject:?});")
                }
                // rustc drops this attribute after expanding it. So an edit that leaves the checks as they are
                // changes nothing that it hashes, and it reuses its lints and metadata. Attributes take only UTF-8.
                'r' if answer != ABSENT => {
                    code += &format!("(#[doc=__c::include_str!({subject:?})]_,)=((),);")
                }
                '?' if answer == "r" => {
                    let text = format!(
                        "Cargo cannot watch {subject} for changes: its path is not plain Unicode text"
                    );
                    code += &format!("::core::compile_error!({text:?});");
                }
                'v' => code += &format!("_=__c::option_env!({subject:?});"),
                _ => {}
            }
        }
        // The body of a function that nothing calls is not kept in the crate's metadata, as a constant's is.
        format!("const _:()={{fn watch(){{{code}}}}};")
    }
}
