//! Reads the C that a check names, once for each process as long as it stays the same.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use c_layout_core::{Config, Flags, Host, Input, Target, Unit};
use proc_macro2::Span;
use syn::{Error, Result};

use super::watch::{Dependencies, IS_ONE_COMPILATION, Watch};
use crate::engine::collections::Gather;
use crate::engine::{Header, Options};

/// Bounds the memory of a long-lived process. A compilation seldom alternates between more.
const MOST_KEPT: usize = 16;

pub struct Loaded {
    key: String,
    pub header: Header,
    pub dependencies: Dependencies,
}

static KEPT: Mutex<Vec<Loaded>> = Mutex::new(Vec::new());

/// The folder that relative paths start from.
pub fn crate_root() -> PathBuf {
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    if root.parent().and_then(Path::file_name).is_none_or(|name| name != "trybuild") {
        return std::path::absolute(root.join(".")).unwrap_or(root);
    }
    // trybuild compiles a crate's test cases in place, but as part of a scratch crate.
    let case = std::env::args_os()
        .map(PathBuf::from)
        .find(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let owner = case.as_deref().and_then(|case| {
        case.ancestors().find(|folder| folder.is_absolute() && folder.join("Cargo.toml").is_file())
    });
    owner.map_or(root, Path::to_owned)
}

/// The targets to check for, each with the note that ends its errors.
pub fn targets(options: &Options, build: &str) -> Result<Vec<(Target, String)>> {
    let mut named = Vec::new();
    for (name, span) in &options.targets {
        let target = Target::resolve(name, Some(build)).map_err(|error| Error::new(*span, error))?;
        if !named.contains(&target) {
            named.push(target);
        }
    }
    let mut targets = Vec::new();
    if named.is_empty() || !options.allow.foreign_target {
        let built = Target::from_triple(build).map_err(|_| {
            let help = "name the known target with the same C ABI: `target = \"<triple>\", allow(foreign_target)`; `c-layout targets` lists them";
            Error::new(Span::call_site(), format!("c-layout does not know `{build}`, the target being built\n  help: {help}"))
        })?;
        let note = "\n  note: this is the target being built, which must match as well as those that `target` names; \
            if the type describes another machine's memory, add `allow(foreign_target)`";
        targets.push((built, if named.is_empty() || named.contains(&built) { "" } else { note }.to_owned()));
    }
    for target in named.into_iter().filter(|target| options.allow.foreign_target || target.triple() != build)
    {
        let note = format!(
            "\n  note: `target` names this one, and {build} is being built; remove `target` to follow the build alone"
        );
        targets.push((target, if options.allow.foreign_target { String::new() } else { note }));
    }
    Ok(targets)
}

/// Takes the header out of the process's store, or reads it. Give it back with [`keep`].
///
/// What a failed reading depended on is not needed: Cargo runs a failed build again anyway.
pub fn load(options: &Options, target: Target) -> Result<Loaded> {
    let (root, text) = (crate_root(), options.text.as_ref());
    let headers: Vec<&String> = options.headers.iter().map(|(name, _)| name).gather();
    let flags = options.flags.as_ref().map_or("", |(flags, _)| flags);
    let compiler = options.compiler.unwrap_or(target.usual_compiler());
    let key = format!(
        "{root:?} {} {compiler} {flags:?} {headers:?} {}",
        target.triple(),
        text.map_or("", |(text, _)| text)
    );
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let found = kept.iter().position(|loaded| loaded.key == key).map(|index| kept.remove(index));
    drop(kept);
    if let Some(loaded) = found.filter(|loaded| *IS_ONE_COMPILATION || loaded.dependencies.still_hold()) {
        return Ok(loaded);
    }

    let mut watch = Watch::default();
    let flags_span = options.flags.as_ref().map_or_else(Span::call_site, |(_, span)| *span);
    let mut words = Flags::split(flags).map_err(|error| Error::new(flags_span, error))?;
    Flags::parse(&words).map_err(|error| Error::new(flags_span, error))?;
    let in_variable = |error| Error::new(flags_span, format!("in C_LAYOUT_FLAGS: {error}"));
    let variable = watch.var("C_LAYOUT_FLAGS").unwrap_or_default();
    words.append(&mut Flags::split(&variable.to_string_lossy()).map_err(in_variable)?);
    let mut config = Config::new(target);
    (config.compiler, config.flags, config.base_dir) =
        (compiler, Flags::parse(&words).map_err(in_variable)?, root);

    let mut inputs: Vec<Input> = headers.into_iter().cloned().map(Input::Header).gather();
    if let Some((text, _)) = text {
        inputs.push(Input::Text(text.clone()));
    }
    let unit = Unit::parse(&config, &inputs, &mut watch).map_err(|error| {
        let is_in_text = error.position.as_ref().is_some_and(|position| position.file == "C text");
        let culprit = text.filter(|_| is_in_text).or(options.headers.first()).or(text);
        Error::new(culprit.map_or_else(Span::call_site, |(_, span)| *span), error)
    })?;
    Ok(Loaded { key, header: Header::new(unit), dependencies: watch.finish() })
}

pub fn keep(loaded: Loaded) {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if kept.len() == MOST_KEPT {
        // C text alone is cheap to read again.
        let oldest = kept.iter().position(|loaded| !loaded.dependencies.has_files()).unwrap_or(0);
        kept.remove(oldest);
    }
    kept.push(loaded);
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::sync::Arc;
    use std::time::Duration;

    use super::*;

    /// This process outlives a compilation, as rust-analyzer's does.
    #[test]
    #[cfg(unix)]
    fn a_kept_header_serves_until_its_file_changes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.h");
        let options =
            Options { headers: vec![(path.display().to_string(), Span::call_site())], ..Options::default() };
        let target = Target::from_triple("x86_64-unknown-linux-gnu").unwrap();
        let mut descriptions = Vec::new();
        let mut size_and_is_kept = || {
            let mut loaded = load(&options, target).unwrap();
            let ty = loaded.header.unit.typedef("t").unwrap();
            let size = loaded.header.unit.layout(ty).unwrap().size;
            // A header hands out the same description for as long as it lives.
            descriptions.push(loaded.header.describe(ty));
            let is_kept = matches!(&descriptions[..], [.., last, this] if Arc::ptr_eq(last, this));
            keep(loaded);
            (size, is_kept)
        };
        fs::write(&path, "typedef char t[1];").unwrap();
        std::thread::sleep(Duration::from_millis(2100));
        assert_eq!([size_and_is_kept(), size_and_is_kept()], [(1, false), (1, true)]);

        let modified = fs::metadata(&path).unwrap().modified().unwrap();
        fs::write(&path, "typedef char t[2];").unwrap();
        File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
        assert_eq!(size_and_is_kept(), (2, false));
    }
}
