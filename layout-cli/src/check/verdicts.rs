//! Writes the checks into the expanded crate, and reads rustc's errors back as verdicts.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, bail};
use cargo_metadata::diagnostic::Diagnostic;

use super::expanded::Stretch;
use super::rustc::{JUDGE_CRATE, Rustc};
use crate::engine::checks::{Outcome, Plan};
use crate::engine::rust::Items;

/// What the standard derives and macros expand to. Any that are missing or gone cost one more run of rustc.
const USUAL_FEATURES: [&str; 8] = [
    "structural_match",
    "trivial_clone",
    "derive_eq_internals",
    "derive_clone_copy_internals",
    "panic_internals",
    "fmt_internals",
    "builtin_syntax",
    "core_intrinsics",
];

/// The outcome of each item. Those that are still `Calls` have passed.
pub fn evaluate(
    rustc: &Rustc,
    judge: &Path,
    outline: &[Stretch],
    items: &Items,
    mut plan: Plan,
) -> Result<Vec<Outcome>> {
    let mut features: BTreeSet<String> = USUAL_FEATURES.into_iter().map(str::to_owned).collect();
    let mut tried = features.clone();
    loop {
        let (source, item_by_line) = assemble(outline, items, &plan, &features);
        // rustc may stop early at any error but a failed check, so only a run without one shows that the rest pass.
        let (mut has_changed, mut others) = (false, Vec::new());
        for error in rustc.errors(&source, judge)? {
            let item =
                error.spans.iter().find_map(|span| item_by_line.get(&outermost(span).line_start)).copied();
            match (item, panic_text(&error), error.code.as_ref().map(|code| code.code.as_str())) {
                (Some(item), Some(text), _) => plan.outcomes[item] = failed_check(text),
                (_, _, Some("E0635" | "E0636"))
                    if features.remove(error.message.split('`').nth(1).unwrap_or("")) =>
                {
                    has_changed = true
                }
                (_, _, Some("E0658")) if wanted_feature(&error).is_some() => {
                    let feature = wanted_feature(&error).unwrap_or_default();
                    has_changed |= tried.insert(feature.clone()) && features.insert(feature);
                    others.push(error);
                }
                (Some(item), None, _) => {
                    let name = &items.items[item].name;
                    plan.outcomes[item] = Outcome::Unchecked(format!(
                        "`{name}` cannot be checked: rustc says: {}",
                        error.message
                    ));
                    has_changed = true;
                }
                (None, ..) => others.push(error),
            }
        }
        match (has_changed, others.is_empty()) {
            (true, _) => {}
            (false, true) => return Ok(plan.outcomes),
            (false, false) => {
                let said: Vec<&str> = others.iter().take(10).map(|error| error.message.as_str()).collect();
                bail!("the crate does not compile once its macros are expanded\n{}", said.join("\n"));
            }
        }
    }
}

/// The source, and which item each line that holds a check is about.
fn assemble(
    outline: &[Stretch],
    items: &Items,
    plan: &Plan,
    features: &BTreeSet<String>,
) -> (String, HashMap<usize, usize>) {
    let mut checks = vec![Vec::new(); items.modules.len()];
    for (index, (item, outcome)) in items.items.iter().zip(&plan.outcomes).enumerate() {
        if let (Outcome::Calls(_), Some(code)) = (outcome, outcome.code()) {
            checks[item.module].push((index, code));
        }
    }
    let modules: HashMap<&[String], usize> =
        items.modules.iter().enumerate().map(|(index, module)| (&module.path[..], index)).collect();
    let mut source: String = features.iter().map(|feature| format!("#![feature({feature})]")).collect();
    let (mut item_by_line, mut line) = (HashMap::new(), 1);
    let mut write = |text: &str| {
        source.extend([text, "\n"]);
        line += text.matches('\n').count() + 1;
        line - 1
    };
    for stretch in outline {
        write(&stretch.source);
        let Some(&module) = modules.get(&stretch.module[..]) else { continue };
        write(&format!("const _:()={{use crate::__c;{}", plan.preludes[module]));
        for (item, code) in std::mem::take(&mut checks[module]) {
            item_by_line.insert(write(&code), item);
        }
        write("};");
    }
    write(&format!("extern crate {JUDGE_CRATE} as __c_crate;use self::__c_crate::__private as __c;"));
    assert!(checks.iter().all(Vec::is_empty), "the outline has every module that holds an item");
    (source, item_by_line)
}

fn outermost(
    span: &cargo_metadata::diagnostic::DiagnosticSpan,
) -> &cargo_metadata::diagnostic::DiagnosticSpan {
    span.expansion.as_ref().map_or(span, |expansion| outermost(&expansion.span))
}

/// Newer compilers put a panic's text in the message, and older ones in a label.
fn panic_text(error: &Diagnostic) -> Option<&str> {
    let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
    [error.message.as_str()].into_iter().chain(labels).find_map(|text| {
        let old = || {
            text.strip_prefix("the evaluated program panicked at '")?.rsplit_once("', ").map(|(text, _)| text)
        };
        text.strip_prefix("evaluation panicked: ").or_else(old)
    })
}

fn failed_check(text: &str) -> Outcome {
    let is_unchecked = text.split_once("` ").is_some_and(|(_, rest)| rest.starts_with("cannot be checked"));
    if is_unchecked { Outcome::Unchecked(text.to_owned()) } else { Outcome::Mismatch(text.to_owned()) }
}

fn wanted_feature(error: &Diagnostic) -> Option<String> {
    error
        .children
        .iter()
        .find_map(|help| Some(help.message.split_once("#![feature(")?.1.split_once(')')?.0.to_owned()))
}
