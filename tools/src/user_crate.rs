//! A crate outside the workspace, built with Cargo as a user would build it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

/// The root of this repository.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tools are inside the checkout")
}

/// A crate in a temporary folder. All of them share one build folder, so that c-layout is built once.
pub struct UserCrate {
    folder: TempDir,
    /// Set for each run of Cargo.
    pub variables: BTreeMap<String, String>,
}

/// What a run of Cargo came to.
#[derive(Default)]
pub struct Run {
    /// Whether it succeeded.
    pub passed: bool,
    /// The names of the libraries, examples and tests that compiled, and whether each was already up to date.
    pub built: BTreeMap<String, bool>,
    /// The text of each error, by the name of what was being compiled.
    pub errors: BTreeMap<String, Vec<String>>,
    /// Each warning as rustc shows it.
    pub warnings: Vec<String>,
    /// What Cargo, and anything it ran, said besides.
    pub log: String,
}

impl Run {
    /// All the errors' text.
    pub fn said(&self) -> String {
        self.errors.values().flatten().map(String::as_str).collect::<Vec<_>>().join("\n")
    }

    /// Fails unless the run succeeded.
    pub fn ok(self) -> Result<Self> {
        ensure!(self.passed, "{}\n{}", self.said(), self.log);
        Ok(self)
    }
}

impl UserCrate {
    /// `manifest` is what follows the package's name and version. `{c-layout}` in any file is the path to this checkout.
    pub fn new(name: &str, manifest: &str) -> Result<Self> {
        // A space in the path is something that users have.
        let user = Self { folder: TempDir::with_prefix("user crate ")?, variables: BTreeMap::new() };
        user.write(
            "Cargo.toml",
            format!("[workspace]\n[package]\nname = {name:?}\nversion = \"0.1.0\"\n{manifest}"),
        )?;
        fs::copy(checkout().join("Cargo.lock"), user.path("Cargo.lock"))?;
        Ok(user)
    }

    /// A crate that depends on c-layout and on `more`.
    pub fn with_dependencies(name: &str, more: &str) -> Result<Self> {
        Self::new(name, &format!("edition = \"2021\"\n[dependencies]\nc-layout.path = {{c-layout}}\n{more}"))
    }

    /// The full path of one of its files.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    /// Writes one of its files.
    pub fn write(&self, relative: &str, text: impl AsRef<str>) -> Result<()> {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().expect("it is inside the crate"))?;
        Ok(fs::write(path, text.as_ref().replace("{c-layout}", &format!("{:?}", checkout())))?)
    }

    /// Cargo, in the crate's folder.
    pub fn command(&self) -> Command {
        let mut cargo = Command::new("cargo");
        cargo
            .current_dir(self.folder.path())
            .env("CARGO_TARGET_DIR", checkout().join("target").join("users"));
        cargo.env_remove("C_LAYOUT_FLAGS").env_remove("RUSTFLAGS").envs(&self.variables);
        cargo
    }

    /// Runs Cargo with these space-separated arguments.
    pub fn cargo(&self, arguments: &str) -> Result<Run> {
        let output = self
            .command()
            .args(arguments.split(' '))
            .arg("--message-format=json")
            .output()
            .context("cannot run cargo")?;
        let mut run = Run {
            passed: output.status.success(),
            log: String::from_utf8_lossy(&output.stderr).into(),
            ..Run::default()
        };
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            let Ok(event) = serde_json::from_str::<Value>(line) else {
                run.log += &format!("{line}\n");
                continue;
            };
            let (name, message) =
                (event["target"]["name"].as_str().unwrap_or("").to_owned(), &event["message"]);
            let text = |key: &str| message[key].as_str().unwrap_or("").to_owned();
            match message["level"].as_str() {
                Some("error") => {
                    // On Rust 1.85 a panic's text is a label.
                    let labels = message["spans"]
                        .as_array()
                        .into_iter()
                        .flatten()
                        .filter_map(|span| span["label"].as_str());
                    run.errors
                        .entry(name)
                        .or_default()
                        .push(labels.fold(text("message"), |all, label| all + "\n" + label));
                }
                Some("warning") => run.warnings.push(text("rendered")),
                None if event["reason"] == "compiler-artifact" => {
                    _ = run.built.insert(name, event["fresh"] == true)
                }
                _ => {}
            }
        }
        Ok(run)
    }
}
