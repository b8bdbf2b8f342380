//! Compares our layouts of a batch of cases with a compiler's.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use c_layout_tools::{Claim, Probe, Rejected, Shape};

use crate::ours;
use crate::subject::Subject;

/// How one case came out.
#[derive(Clone, Default)]
pub struct Verdict {
    /// The compiler would not take it, so it proves nothing.
    pub is_invalid: bool,
    pub records: usize,
    pub wrong: Vec<String>,
    pub refused: Vec<String>,
}

impl Verdict {
    pub fn has_failed(&self) -> bool {
        !self.wrong.is_empty() || !self.refused.is_empty()
    }
}

struct Case {
    index: usize,
    text: String,
    claims: Vec<Claim>,
    problems: Vec<String>,
}

/// One verdict for each text, in which `$` stands for a number that keeps the cases' names apart.
pub fn compare(subject: &Subject, texts: &[String]) -> Result<Vec<Verdict>> {
    let read = |(index, text): (usize, &String)| {
        let text = text.replace('$', &index.to_string());
        let (claims, problems) = match subject.read(&text) {
            Ok(unit) => (ours::claims(&unit), unit.problems().iter().map(ToString::to_string).collect()),
            Err(error) => (Vec::new(), vec![error.to_string()]),
        };
        Case { index, text, claims, problems }
    };
    let mut verdicts: Vec<_> =
        texts.iter().map(|_| Verdict { is_invalid: true, ..Verdict::default() }).collect();
    judge(subject, texts.iter().enumerate().map(read).collect(), &mut verdicts)?;
    Ok(verdicts)
}

fn judge(subject: &Subject, mut cases: Vec<Case>, verdicts: &mut [Verdict]) -> Result<()> {
    let mut source = String::new();
    for Case { index, text, .. } in &cases {
        // On AIX each `pack(n)` pushes, and takes a `pack()` of its own to undo.
        let reset = "#pragma pack()\n".repeat(text.matches("pack(").count());
        writeln!(source, "#line 1 \"case{index}\"\n{text}\n{reset}")?;
    }
    source.push_str("#line 1 \"probes\"");
    let probes: Vec<Probe> =
        cases.iter().flat_map(|case| &case.claims).map(|claim| claim.probe.clone()).collect();
    let diagnostics = match subject.shapes(&source, &probes) {
        Ok(shapes) => {
            let mut shapes = shapes.into_iter();
            for case in cases {
                let index = case.index;
                verdicts[index] = verdict(subject, case, &mut shapes);
            }
            return Ok(());
        }
        Err(error) => error.downcast::<Rejected>()?.0,
    };
    let invalid: BTreeSet<usize> = diagnostics.lines().filter_map(blamed_case).collect();
    if !invalid.is_empty() {
        cases.retain(|case| !invalid.contains(&case.index));
        return judge(subject, cases, verdicts);
    }
    match cases.as_slice() {
        [] => anyhow::bail!(diagnostics),
        // Valid C in which the compiler does not find a type or member that we did.
        [case] if diagnostics.contains("probes:") => {
            verdicts[case.index] = Verdict { wrong: vec![diagnostics], ..Verdict::default() };
        }
        // The compiler crashed on it. An empty batch shows whether it fails on everything.
        [_] => return judge(subject, Vec::new(), verdicts),
        _ => {
            let rest = cases.split_off(cases.len() / 2);
            judge(subject, cases, verdicts)?;
            judge(subject, rest, verdicts)?;
        }
    }
    Ok(())
}

/// The number in `case12:3:4: error: ..`.
fn blamed_case(line: &str) -> Option<usize> {
    let (index, rest) = line.strip_prefix("case")?.split_once(':')?;
    rest.contains("error: ").then(|| index.parse().ok())?
}

fn verdict(subject: &Subject, case: Case, shapes: &mut impl Iterator<Item = Shape>) -> Verdict {
    let mut verdict = Verdict { refused: case.problems, ..Verdict::default() };
    for (Claim { probe, shape, is_record }, theirs) in case.claims.into_iter().zip(shapes) {
        verdict.records += usize::from(is_record);
        match shape.map(|shape| subject.comparable(shape)) {
            Err(reason) => verdict.refused.push(format!("{}: {reason}", probe.ty)),
            Ok(ours) if ours == theirs => {}
            Ok(ours) => verdict.wrong.push(format!("{}\n  ours   {ours}\n  theirs {theirs}", probe.ty)),
        }
    }
    verdict
}
