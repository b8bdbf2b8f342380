//! Asks Cargo about the crate to audit.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Dependency, MetadataCommand, TargetKind};

pub struct Package {
    pub name: String,
    pub version: String,
    pub folder: PathBuf,
    /// The name of its library, as rustc is given it.
    pub crate_name: String,
    pub all_features: Vec<String>,
    pub dependencies: Vec<Dependency>,
    /// `[package.metadata.c-layout]`, or null.
    pub settings: serde_json::Value,
    pub workspace_root: PathBuf,
    pub target_dir: PathBuf,
}

impl Package {
    pub fn find(manifest: Option<&Path>, name: Option<&str>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        let manifest = match manifest {
            Some(path) if path.is_dir() => path.join("Cargo.toml"),
            Some(path) => path.to_owned(),
            None => {
                let here = std::env::current_dir().context("cannot find the current directory")?;
                let found =
                    here.ancestors().map(|folder| folder.join("Cargo.toml")).find(|path| path.is_file());
                found.context("there is no Cargo.toml here or above: give one with `--manifest-path`")?
            }
        };
        let canonical =
            manifest.canonicalize().with_context(|| format!("cannot read {}", manifest.display()))?;
        let workspace = command.manifest_path(&manifest).no_deps().exec()?;
        let is_wanted = |package: &&cargo_metadata::Package| match name {
            Some(name) => package.name.as_str() == name,
            None => package.manifest_path.canonicalize().is_ok_and(|path| path == canonical),
        };
        let Some(package) = workspace.packages.iter().find(is_wanted) else {
            let names: Vec<&str> = workspace.packages.iter().map(|package| package.name.as_str()).collect();
            bail!("choose a package of this workspace with `--package`: {}", names.join(", "));
        };
        let is_library = |kind: &TargetKind| {
            matches!(
                kind,
                TargetKind::Lib
                    | TargetKind::RLib
                    | TargetKind::DyLib
                    | TargetKind::CDyLib
                    | TargetKind::StaticLib
            )
        };
        let library = package.targets.iter().find(|target| target.kind.iter().any(is_library));
        let library = library.with_context(|| {
            format!("`{}` has no library; use the `#[c_layout]` attribute in a program", package.name)
        })?;
        Ok(Self {
            name: package.name.to_string(),
            version: package.version.to_string(),
            folder: package.manifest_path.parent().context("the manifest is in no folder")?.into(),
            crate_name: library.name.replace('-', "_"),
            all_features: package.features.keys().cloned().collect(),
            dependencies: package.dependencies.clone(),
            settings: package.metadata["c-layout"].clone(),
            workspace_root: workspace.workspace_root.clone().into(),
            target_dir: workspace.target_directory.clone().into(),
        })
    }
}
