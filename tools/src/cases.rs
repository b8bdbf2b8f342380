//! Tries the bindings in `tests/cases` as a user's crate would. That folder's README gives the format.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::sysroot::{cross_rustflags, rustc_print};
use crate::user_crate::{UserCrate, checkout};

/// A header, with bindings that must be accepted, or rejected, or one of each.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    name: String,
    /// `None` for a case that holds on every 64-bit target.
    pub target: Option<String>,
    #[serde(default)]
    options: String,
    #[serde(default)]
    bare: bool,
    #[serde(default)]
    c: String,
    accept: Option<String>,
    reject: Option<String>,
    #[serde(default)]
    names: Vec<String>,
    errors: Option<usize>,
}

#[derive(Deserialize)]
struct File {
    case: Vec<Case>,
}

impl Case {
    /// Every case.
    pub fn all() -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for entry in fs::read_dir(checkout().join("tests").join("cases"))? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "toml") {
                cases.extend(
                    toml::from_str::<File>(&fs::read_to_string(&path)?)
                        .with_context(|| path.display().to_string())?
                        .case,
                );
            }
        }
        Ok(cases)
    }

    fn source(&self, rust: &str) -> String {
        let rust = rust.replace("{header}", &format!("header = \"{}.h\"", self.name));
        let start = "#![no_std]\n#![allow(unused, nonstandard_style, improper_ctypes, unexpected_cfgs)]";
        match self.bare {
            true => format!("{start}\nuse c_layout::*;\nuse core::ffi::*;\n{rust}"),
            false => format!(
                "{start}\n#[c_layout::c_layout(header = \"{}.h\", {})]\npub mod bindings {{\nuse core::ffi::*;\n{rust}\n}}",
                self.name, self.options
            ),
        }
    }

    /// What is wrong with how the bindings to reject fared.
    fn complaint(&self, errors: &[String]) -> Option<String> {
        let said = errors.join("\n");
        let is_word_part = |character: Option<char>| {
            character.is_some_and(|character| character.is_alphanumeric() || character == '_')
        };
        let is_named = |name: &&String| {
            said.match_indices(*name).any(|(at, _)| {
                !is_word_part(said[..at].chars().last())
                    && !is_word_part(said[at + name.len()..].chars().next())
            })
        };
        match self.names.iter().find(|name| !is_named(name)) {
            _ if errors.is_empty() => Some("missed".to_owned()),
            Some(name) => Some(format!("`{name}` is not named in:\n{said}")),
            None if errors.len() != self.errors.unwrap_or(1) => {
                Some(format!("{} errors:\n{said}", errors.len()))
            }
            None => None,
        }
    }
}

/// Tries the cases for `target`, and fails with all that went wrong. Returns how many bindings were tried.
pub fn try_cases(target: &str) -> Result<usize> {
    let is_64_bit_host = size_of::<usize>() == 8 && target == rustc_print("host-tuple")?;
    let mut cases = Case::all()?;
    cases.retain(|case| case.target.as_ref().map_or(is_64_bit_host, |own| own == target));
    ensure!(!cases.is_empty(), "no case is for {target}");
    let mut trials = Vec::new();
    for case in &cases {
        ensure!(
            case.reject.is_none() || !case.names.is_empty(),
            "{} does not say what its error must name",
            case.name
        );
        trials.extend(case.accept.iter().map(|rust| (format!("accept-{}", case.name), case, rust)));
        trials.extend(case.reject.iter().map(|rust| (format!("reject-{}", case.name), case, rust)));
    }
    let example = |(name, ..): &(String, _, _)| {
        format!("[[example]]\nname = {name:?}\npath = \"{name}.rs\"\ncrate-type = [\"lib\"]\n")
    };
    let mut user = UserCrate::with_dependencies("cases", &trials.iter().map(example).collect::<String>())?;
    user.variables.insert("CARGO_ENCODED_RUSTFLAGS".into(), cross_rustflags(target)?);
    user.variables.insert("CARGO_INCREMENTAL".into(), "0".into());
    for (name, case, rust) in &trials {
        user.write(&format!("{}.h", case.name), &case.c)?;
        user.write(&format!("{name}.rs"), case.source(rust))?;
    }
    let run = user.cargo(&format!("check --examples --keep-going --target {target}"))?;
    let mut complaints = run.warnings.clone();
    for (name, case, _) in &trials {
        let errors = run.errors.get(name).map_or(&[][..], Vec::as_slice);
        let complaint = match name.starts_with("reject") {
            _ if errors.is_empty() && !run.built.contains_key(name) => {
                bail!("{name} was not built:\n{}\n{}", run.said(), run.log)
            }
            true => case.complaint(errors),
            false => (!errors.is_empty()).then(|| format!("false alarm:\n{}", errors.join("\n"))),
        };
        complaints.extend(complaint.map(|complaint| format!("{name} on {target}: {complaint}")));
    }
    ensure!(complaints.is_empty(), "{}", complaints.join("\n\n"));
    Ok(trials.len())
}
