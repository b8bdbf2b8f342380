//! Writes compilers' answers into the named cases under `tests/layouts`.
//!
//! A case is a line `## name`, then C, then for each subject a line `@ TARGET [COMPILER] [FLAGS]` and,
//! after it, one line `= TYPE: SHAPE` for each type that the C defines. Only those last lines are written
//! here. Lines before the first case are comments.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::ours;
use crate::subject::Subject;

/// Asks the compilers again. With `check`, fails on a changed answer and writes nothing.
pub fn record(check: bool) -> Result<()> {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/layouts").read_dir()? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "txt") {
            continue;
        }
        let old = std::fs::read_to_string(&path)?;
        let cases: Vec<&str> = old.split("\n## ").collect();
        let new = cases.par_iter().map(|case| answer(case)).collect::<Result<Vec<_>>>()?.join("\n## ");
        if check {
            ensure!(new == old, "the compilers no longer give the answers in {}", path.display());
        } else {
            std::fs::write(path, new)?;
        }
    }
    Ok(())
}

fn answer(case: &str) -> Result<String> {
    let name = case.lines().next().unwrap_or_default();
    let source: Vec<&str> = case.lines().skip(1).take_while(|line| !line.starts_with("@ ")).collect();
    let source = source.join("\n");
    let mut text = String::new();
    for line in case.lines().filter(|line| !line.starts_with("= ")) {
        writeln!(text, "{line}")?;
        let Some(subject) = line.strip_prefix("@ ") else { continue };
        let context = || format!("{name} on {subject}");
        let subject = Subject::parse(subject).with_context(context)?;
        let claims = ours::claims(&subject.read(&source).with_context(context)?);
        let probes: Vec<_> = claims.into_iter().map(|claim| claim.probe).collect();
        for (probe, shape) in probes.iter().zip(subject.shapes(&source, &probes).with_context(context)?) {
            writeln!(text, "= {}: {shape}", probe.ty)?;
        }
    }
    Ok(text)
}
