//! Runs rustc as Cargo would on the audited crate, but to other ends.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use serde::{Deserialize, Serialize};

/// The name under which the audited crate knows the facade's const helpers.
pub const JUDGE_CRATE: &str = "c_layout_judge";

/// Asks the crate's own `#[c_layout]` to leave the settings of fields and items in the expansion.
const KEEP_SETTINGS: &str = "C_LAYOUT_KEEP_SETTINGS";

#[derive(Serialize, Deserialize)]
pub struct Invocation {
    program: String,
    arguments: Vec<String>,
    folder: PathBuf,
    variables: BTreeMap<String, String>,
}

impl Invocation {
    pub fn current(program: &OsStr, arguments: &[OsString]) -> Self {
        let text = |word: &OsStr| word.to_string_lossy().into_owned();
        let variables = env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
        Self {
            program: text(program),
            arguments: arguments.iter().map(|word| text(word)).collect(),
            folder: env::current_dir().unwrap_or_default(),
            // Cargo's job server has gone by the time that the command is run again.
            variables: variables.filter(|(name, _)| name != "CARGO_MAKEFLAGS").collect(),
        }
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(String::as_str)
    }
}

pub struct Rustc {
    invocation: Invocation,
    /// The crate's root file.
    root: String,
    /// The other arguments, less those that say what to write; each with its value.
    options: Vec<Vec<String>>,
    folder: PathBuf,
}

impl Rustc {
    pub fn new(invocation: Invocation, folder: PathBuf) -> Self {
        let (mut root, mut options) = (String::new(), Vec::<Vec<String>>::new());
        for word in &invocation.arguments {
            match options.last_mut() {
                // `@file` stands for the arguments in that file, and may come from RUSTFLAGS.
                _ if word.starts_with(['-', '@']) => options.push(vec![word.clone()]),
                Some(option) if option.len() == 1 && !option[0].contains('=') => option.push(word.clone()),
                _ => root.clone_from(word),
            }
        }
        const OUTPUT: [&str; 6] =
            ["--emit", "--out-dir", "--error-format", "--json", "--crate-type", "--cap-lints"];
        options.retain(|option| !OUTPUT.iter().any(|name| option[0].starts_with(name)));
        Self { invocation, root, options, folder }
    }

    /// A variable that rustc has while it compiles the crate.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.invocation.variable(name)
    }

    /// Lets the crate name a library, unless it has another of that name.
    pub fn add_extern(&mut self, name: &str, metadata: &Path) {
        let start = format!("{name}=");
        let is_taken = |option: &Vec<String>| matches!(&option[..], [flag, value] if flag == "--extern" && value.starts_with(&start));
        if !["core", "alloc", "std"].contains(&name) && !self.options.iter().any(is_taken) {
            self.options.push(vec!["--extern".into(), format!("{start}{}", metadata.display())]);
        }
    }

    fn command(&self, root: &Path, keeps: impl Fn(&str) -> bool) -> Command {
        let mut command = Command::new(&self.invocation.program);
        command.current_dir(&self.invocation.folder).envs(&self.invocation.variables);
        // Expansion is unstable, and so is much of what the standard macros expand to.
        command.env("RUSTC_BOOTSTRAP", "1").args(["--crate-type=lib", "--cap-lints=allow"]).arg(root);
        command.args(self.options.iter().filter(|option| keeps(&option[0])).flatten());
        command
    }

    /// The crate as one file, with every macro expanded and every `cfg` applied.
    pub fn expand(&self) -> Result<String> {
        let output = self
            .command(Path::new(&self.root), |_| true)
            .env(KEEP_SETTINGS, "1")
            .arg("-Zunpretty=expanded")
            .output()
            .context("cannot run rustc")?;
        ensure!(
            output.status.success(),
            "the crate does not compile\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Compiles the facade's const helpers for the crate's target.
    pub fn compile_judge(&self, triple: &str) -> Result<PathBuf> {
        let folder = self.folder.join("judge");
        fs::create_dir_all(&folder)?;
        for (name, source) in c_layout::__private::SOURCE {
            fs::write(folder.join(name), source)?;
        }
        let (root, library) =
            (self.folder.join("judge.rs"), self.folder.join(format!("lib{JUDGE_CRATE}.rmeta")));
        fs::write(&root, "#![no_std] #[path = \"judge/mod.rs\"] pub mod __private;")?;
        let mut command =
            self.command(&root, |option| option.starts_with("--target") || option.starts_with("--sysroot"));
        let output = command
            .args(["--edition=2024", "--emit=metadata", "--crate-name", JUDGE_CRATE, "-o"])
            .arg(&library)
            .output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        // E0463 is "can't find crate", and the helpers need only `core`.
        ensure!(
            !said.contains("E0463"),
            "Rust's standard library for {triple} is not installed\n  help: run `rustup target add {triple}`"
        );
        ensure!(output.status.success(), "the checks need Rust 1.85 or later\n{}", said.trim_end());
        Ok(library)
    }

    /// The errors in `source`, compiled in the crate's place.
    pub fn errors(&self, source: &str, judge: &Path) -> Result<Vec<Diagnostic>> {
        let root = self.folder.join("expanded.rs");
        fs::write(&root, source)?;
        let mut command = self.command(&root, |_| true);
        command
            .args(["--emit=metadata", "--error-format=json", "--json=diagnostic-short", "--out-dir"])
            .arg(&self.folder);
        // `vec!` and `format!` expand to paths into `alloc`, which is loaded only if one is left.
        let output = command
            .args(["--extern", "alloc", "--extern"])
            .arg(format!("{JUDGE_CRATE}={}", judge.display()))
            .output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        let diagnostics = said.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
        let (errors, summaries): (Vec<_>, Vec<_>) = diagnostics
            .filter(|diagnostic| matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice))
            .partition(|error| !error.message.starts_with("aborting due to"));
        // Without its summary, rustc has crashed, and may not have evaluated every check.
        ensure!(
            output.status.success()
                || (output.status.code() == Some(1) && !summaries.is_empty() && !errors.is_empty()),
            "rustc failed\n{}",
            said.trim_end()
        );
        Ok(errors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_arguments_is_not_the_crate_root() {
        let line = "--crate-name a --edition=2021 src/lib.rs --emit=metadata -L dependency=deps @flags";
        let arguments: Vec<OsString> = line.split(' ').map(Into::into).collect();
        let rustc = Rustc::new(Invocation::current("rustc".as_ref(), &arguments), PathBuf::new());
        assert_eq!(rustc.root, "src/lib.rs");
        assert_eq!(
            rustc.options.concat().join(" "),
            "--crate-name a --edition=2021 -L dependency=deps @flags"
        );
    }
}
