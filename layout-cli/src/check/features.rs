//! Turns on the features of the crate and of its dependencies, in the scratch package that depends on it.

use anyhow::{Result, bail, ensure};
use cargo_metadata::{Dependency, DependencyKind};
use toml::{Table, Value};

use super::package::Package;

/// The crate's own features, and the tables that turn on those written `dependency/feature`.
///
/// A dependent cannot name the latter. So it depends on the same package too, and Cargo joins the features.
pub fn split(package: &Package, named: &[String]) -> Result<(Vec<String>, Table)> {
    let (mut own, mut tables) = (Vec::new(), Table::new());
    for text in named {
        let (owner, feature) = text.split_once('/').unwrap_or((&package.name, text));
        let name = owner.trim_end_matches('?');
        let is_wanted = |dependency: &&Dependency| {
            dependency.rename.as_ref().unwrap_or(&dependency.name) == name
                && dependency.kind != DependencyKind::Development
        };
        let dependencies: Vec<_> = package.dependencies.iter().filter(is_wanted).collect();
        if dependencies.is_empty() || !text.contains('/') {
            ensure!(
                name == package.name,
                "the feature `{text}`: `{}` has no dependency `{name}`",
                package.name
            );
            own.push(feature.to_owned());
            continue;
        }
        for dependency in dependencies {
            if dependency.optional && owner == name {
                if !package.all_features.iter().any(|feature| feature == name) {
                    bail!(
                        "the feature `{text}`: `{name}` is optional, and has no feature of its name\n  \
                         help: give a feature that turns it on, and write `{name}?/{feature}`"
                    );
                }
                own.push(name.to_owned());
            }
            let mut table = &mut tables;
            if let Some(platform) = &dependency.target {
                table = inner(inner(table, "target"), &platform.to_string());
            }
            let section =
                if dependency.kind == DependencyKind::Build { "build-dependencies" } else { "dependencies" };
            let entry = inner(inner(table, section), &format!("of-audited-{name}"));
            entry.extend(source(dependency));
            if let Value::Array(features) = entry.entry("features").or_insert(Value::Array(Vec::new())) {
                features.push(feature.into());
            }
        }
    }
    Ok((own, tables))
}

/// The table under `key`, made if need be.
pub fn inner<'a>(table: &'a mut Table, key: &str) -> &'a mut Table {
    table.entry(key).or_insert(Table::new().into()).as_table_mut().expect("only tables are put there")
}

/// The keys that name the same package as `dependency`, with no feature on.
fn source(dependency: &Dependency) -> Table {
    let mut keys = Table::from_iter([("default-features".to_owned(), false.into())]);
    let mut set = |key: &str, value: &str| keys.insert(key.to_owned(), value.into());
    set("package", &dependency.name);
    let git = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+"));
    if let Some(path) = &dependency.path {
        set("path", path.as_str());
    } else if let Some(git) = git {
        let (address, query) = git.split_once('?').unwrap_or((git, ""));
        set("git", address);
        if let Some((key, reference)) = query.split_once('=') {
            set(key, &reference.replace("%2F", "/"));
        }
    } else {
        set("version", &dependency.req.to_string());
        if let Some(index) = &dependency.registry {
            set("registry-index", index);
        }
    }
    keys
}
