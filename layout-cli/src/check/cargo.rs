//! Has Cargo build what the crate needs, and learns how it would run rustc on the crate itself.
//!
//! The crate is a dependency of a scratch package, so Cargo writes nothing beside its sources and does not need its
//! dev-dependencies. This program stands in as rustc's wrapper, to write down that one command and not run it.

use std::env;
use std::fs;
use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use tempfile::TempDir;
use toml::{Table, Value};

use super::features;
use super::libraries::Library;
use super::package::Package;
use super::rustc::{Invocation, Rustc};
use super::settings::Features;

/// Set for the wrapper: the crate whose command is wanted, and the file to write it to.
const WANTED_CRATE: &str = "C_LAYOUT_WANTED_CRATE";
const INVOCATION_FILE: &str = "C_LAYOUT_INVOCATION_FILE";

pub struct Build<'a> {
    pub package: &'a Package,
    scratch: TempDir,
    target_dir: PathBuf,
}

pub struct Built {
    pub rustc: Rustc,
    /// What the build script announced with `cargo:include` or `cargo:root`.
    pub include_dirs: Vec<PathBuf>,
    pub libraries: Vec<Library>,
}

impl<'a> Build<'a> {
    pub fn prepare(package: &'a Package, features: &Features, target_dir: Option<&Path>) -> Result<Self> {
        let scratch = TempDir::with_prefix("c-layout-").context("cannot make a temporary folder")?;
        let is_in_use = package.target_dir.is_dir() || env::var_os("CARGO_TARGET_DIR").is_some();
        let target_dir = match target_dir {
            Some(folder) => std::path::absolute(folder)?,
            None if is_in_use => package.target_dir.join("c-layout"),
            None => scratch.path().join("target"),
        };
        fs::write(scratch.path().join("Cargo.toml"), scratch_manifest(package, features)?)?;
        fs::write(scratch.path().join("lib.rs"), "")?;
        if let Ok(lock) = fs::read(package.workspace_root.join("Cargo.lock")) {
            fs::write(scratch.path().join("Cargo.lock"), lock)?;
        }
        Ok(Self { package, scratch, target_dir })
    }

    pub fn run(&self, triple: &str) -> Result<Built> {
        let (package, folder) = (self.package, self.scratch.path().join(triple));
        fs::create_dir_all(&folder)?;
        let record = folder.join("invocation.json");
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        // From the crate's folder, its Cargo configuration and toolchain file apply.
        cargo.current_dir(&package.folder).args([
            "check",
            "--lib",
            "--target",
            triple,
            "--message-format=json-render-diagnostics",
        ]);
        cargo.arg("--package").arg(format!("{}@{}", package.name, package.version));
        cargo
            .arg("--manifest-path")
            .arg(self.scratch.path().join("Cargo.toml"))
            .arg("--target-dir")
            .arg(&self.target_dir);
        cargo
            .env("RUSTC_WRAPPER", env::current_exe()?)
            .env(WANTED_CRATE, &package.crate_name)
            .env(INVOCATION_FILE, &record);
        // The cc crate sleeps while it waits for a job, so with one job for each core, vendored C leaves cores idle.
        if let (None, Ok(cores)) = (env::var_os("CARGO_BUILD_JOBS"), std::thread::available_parallelism()) {
            cargo.arg(format!("--jobs={}", 2 * cores.get()));
        }
        if stderr().is_terminal() {
            cargo.stderr(Stdio::inherit());
        }
        let output = cargo.output().context("cannot run cargo")?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "cargo cannot build `{}` for {triple}\n{}",
            package.name,
            said.trim_end()
        );
        let invocation =
            fs::read(&record).with_context(|| format!("cargo did not compile `{}`", package.name))?;
        let invocation: Invocation = serde_json::from_slice(&invocation)?;

        let (mut include_dirs, mut libraries) = (Vec::new(), Vec::new());
        for message in Message::parse_stream(output.stdout.as_slice()) {
            match message? {
                Message::CompilerArtifact(artifact) => {
                    libraries.extend(Library::of(&artifact, &self.target_dir.join(triple)))
                }
                Message::BuildScriptExecuted(script)
                    if invocation.variable("OUT_DIR") == Some(script.out_dir.as_str()) =>
                {
                    let printed =
                        fs::read_to_string(script.out_dir.with_file_name("output")).unwrap_or_default();
                    for line in printed.lines().filter_map(|line| {
                        line.strip_prefix("cargo::metadata=").or(line.strip_prefix("cargo:"))
                    }) {
                        match line.split_once('=') {
                            Some(("include", folders)) => include_dirs.extend(env::split_paths(folders)),
                            Some(("root", folder)) => include_dirs.push(Path::new(folder).join("include")),
                            _ => {}
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(Built { rustc: Rustc::new(invocation, folder), include_dirs, libraries })
    }
}

fn scratch_manifest(package: &Package, features: &Features) -> Result<String> {
    let (name, folder) = (package.name.as_str(), package.folder.display().to_string());
    let ((named, tables), has_default) = (features::split(package, &features.named)?, features.has_default);
    let mut manifest = toml::toml! {
        package = { name = "c-layout-audit", version = "0.0.0", edition = "2021" }
        lib = { path = "lib.rs" }
        workspace = {}
        // Nothing is linked, and debug information is a good part of the time that vendored C takes.
        profile = { dev = { debug = false, incremental = false } }
        dependencies = { audited = { package = name, path = folder, features = named, default-features = has_default } }
    };
    for (section, table) in tables {
        features::inner(&mut manifest, &section).extend(table.try_into::<Table>()?);
    }
    let mut workspace: Table = fs::read_to_string(package.workspace_root.join("Cargo.toml"))?.parse()?;
    if let Some(Value::Table(mut patches)) = workspace.remove("patch") {
        let registries = patches.iter_mut().filter_map(|(_, registry)| registry.as_table_mut());
        for path in
            registries.flat_map(|registry| registry.iter_mut()).filter_map(|(_, patch)| patch.get_mut("path"))
        {
            *path = package.workspace_root.join(path.as_str().unwrap_or("")).display().to_string().into();
        }
        manifest.insert("patch".to_owned(), patches.into());
    }
    Ok(manifest.to_string())
}

/// If Cargo has started this program in place of rustc, does that job.
pub fn run_as_wrapper() -> Option<ExitCode> {
    let (wanted, record) = (env::var(WANTED_CRATE).ok()?, env::var_os(INVOCATION_FILE)?);
    let mut words = env::args_os().skip(1);
    let (program, arguments): (_, Vec<_>) = (words.next()?, words.collect());
    let is_wanted = env::var_os("CARGO_PRIMARY_PACKAGE").is_some()
        && arguments.windows(2).any(|pair| pair[0] == "--crate-name" && pair[1] == wanted.as_str());
    let result = match is_wanted {
        true => serde_json::to_vec(&Invocation::current(&program, &arguments))
            .map_err(Into::into)
            .and_then(|json| fs::write(record, json))
            .map(|()| true),
        false => Command::new(program).args(arguments).status().map(|status| status.success()),
    };
    Some(match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            crate::output::error(&format!("cannot run rustc: {error}"));
            ExitCode::FAILURE
        }
    })
}
