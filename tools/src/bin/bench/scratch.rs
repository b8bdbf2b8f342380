//! Crates and files generated outside the checkout, so that its profiles and lints do not apply to them.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use c_layout_tools::checkout;

use crate::measure::Contender;

/// Variables that would change what is built, or where.
const UNSET: [&str; 5] =
    ["CARGO_TARGET_DIR", "CARGO_INCREMENTAL", "RUSTFLAGS", "RUSTC_WRAPPER", "C_LAYOUT_FLAGS"];

/// The manifest lines of a crate that uses the macros.
pub fn c_layout_dependency() -> String {
    format!("[dependencies]\nc-layout = {{ path = {:?} }}\n", checkout())
}

/// A command that runs in `dir`, in a plain environment.
pub fn command(program: impl AsRef<Path>, dir: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(dir).args(arguments);
    for variable in UNSET {
        command.env_remove(variable);
    }
    command
}

/// Runs `command`, untimed, and returns what it printed.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

pub fn remove_dir(dir: &Path) -> Result<()> {
    if dir.exists() {
        fs::remove_dir_all(dir)?;
    }
    Ok(())
}

pub struct Scratch {
    pub dir: PathBuf,
    program: OnceCell<PathBuf>,
}

impl Scratch {
    pub fn new(dir: &Path) -> Result<Scratch> {
        let dir = std::path::absolute(dir)?;
        ensure!(!dir.starts_with(checkout()), "the directory must be outside the checkout");
        fs::create_dir_all(&dir)?;
        Ok(Scratch { dir, program: OnceCell::new() })
    }

    /// The release build of the program, run in the scratch directory.
    pub fn program(&self, arguments: &[&str]) -> Result<Command> {
        if self.program.get().is_none() {
            let build = ["build", "--release", "-p", "c-layout-cli", "--message-format=json"];
            let messages = output_of(Command::new("cargo").current_dir(checkout()).args(build))?;
            let executable = |line| {
                Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into())
            };
            let path = messages.lines().rev().find_map(executable).context("Cargo built no program")?;
            self.program.get_or_init(|| path);
        }
        Ok(command(self.program.get().expect("it is built"), &self.dir, arguments))
    }

    pub fn write(&self, path: &str, text: &str) -> Result<()> {
        let path = self.dir.join(path);
        fs::create_dir_all(path.parent().expect("it is inside the directory"))?;
        Ok(fs::write(path, text)?)
    }

    /// Writes a crate with these files and this end to its manifest, and fetches its dependencies.
    pub fn package(&self, name: &str, dependencies: &str, files: &[(&str, &str)]) -> Result<Package> {
        let manifest = format!("[package]\nname = {name:?}\nedition = \"2021\"\n[workspace]\n{dependencies}");
        for (path, text) in files.iter().chain(&[("Cargo.toml", manifest.as_str())]) {
            self.write(&format!("{name}/{path}"), text)?;
        }
        let package =
            Package { name: name.into(), dir: self.dir.join(name), shared_target: self.dir.join("target") };
        output_of(&mut command("cargo", &package.dir, &["fetch"]))?;
        Ok(package)
    }
}

pub struct Package {
    name: String,
    pub dir: PathBuf,
    /// Where rebuilds go, so that each dependency is built once for all rows.
    shared_target: PathBuf,
}

impl Package {
    /// `cargo SUBCOMMAND`, with dependencies that may be built already.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = command("cargo", &self.dir, &[subcommand, "--offline", "--quiet", "--target-dir"]);
        cargo.arg(&self.shared_target);
        cargo
    }

    /// Times `cargo SUBCOMMAND` with nothing built.
    pub fn clean_build(&self, label: &str, subcommand: &str) -> Contender {
        let target = self.dir.join("target");
        let cargo = command("cargo", &self.dir, &[subcommand, "--offline", "--quiet"]);
        Contender::new(label, cargo).after(move |_| remove_dir(&target))
    }

    /// Times `cargo check` of this crate alone, with nothing of it cached.
    pub fn full_check(self, label: &str) -> Contender {
        Contender::new(label, self.cargo("check"))
            .after(move |_| output_of(self.cargo("clean").args(["-p", &self.name])).map(drop))
    }

    /// Times `cargo SUBCOMMAND` after an edit to `file`: a last line, in which `{n}` is different each time.
    pub fn rebuild(
        &self,
        label: &str,
        subcommand: &str,
        file: &str,
        line: &'static str,
    ) -> Result<Contender> {
        let path = self.dir.join(file);
        let original = fs::read_to_string(&path)?;
        let edit = move |run: u32| {
            Ok(fs::write(&path, format!("{original}\n{}\n", line.replace("{n}", &run.to_string())))?)
        };
        Ok(Contender::new(label, self.cargo(subcommand)).after(edit))
    }
}
