//! One target's findings, as text or JSON.

use c_layout_core::Target;
use serde::Serialize;

use super::findings::{Finding, Findings};
use crate::output::{BAD, BOLD, DIM, GOOD, Line, NOTABLE, PLAIN, Printer, counted};

pub fn json(target: Target, findings: &Findings, out: &mut Printer) {
    #[derive(Serialize)]
    struct Report<'a> {
        target: &'a str,
        #[serde(flatten)]
        findings: &'a Findings,
    }
    out.json(&Report { target: target.triple(), findings });
}

pub fn text(target: Target, findings: &Findings, is_first: bool, out: &mut Printer) {
    if !is_first {
        out.line("");
    }
    out.line(Line::styled(DIM, format!("target {}", target.triple())));
    let Findings { breaking, unchecked, compatible, added, skipped, system } = findings;
    for (style, title, list) in [
        (BAD, "Breaking changes", breaking),
        (NOTABLE, "Not compared (--skip accepts one)", unchecked),
        (NOTABLE, "Compatible changes", compatible),
        (GOOD, "Additions", added),
    ] {
        if !list.is_empty() {
            out.line("");
            out.line(Line::styled(style, title));
            list.iter().for_each(|finding| print_finding(finding, out));
        }
    }

    let count = |list: &[Finding], noun| counted(list.len() as u64, noun);
    let mut summary = [
        count(breaking, "breaking change"),
        count(compatible, "compatible change"),
        count(added, "addition"),
    ]
    .join(", ");
    for (count, what) in [
        (unchecked.len() as u64, "not compared"),
        (*skipped, "skipped"),
        (*system, "left out in system headers"),
    ] {
        if count > 0 {
            summary += &format!(", {count} {what}");
        }
    }
    out.line("");
    out.line(Line::styled(BOLD, summary));
}

fn print_finding(finding: &Finding, out: &mut Printer) {
    let name = Line::from("  ").then(BOLD, finding.kind.describe(&finding.name));
    out.line(name.then(DIM, format!("  {}:{}", finding.file, finding.line)));
    finding.changes.iter().for_each(|change| out.line(format!("      {change}")));
    for effect in &finding.affects {
        let name = Line::from("      affects ").then(BOLD, effect.kind.describe(&effect.name));
        out.line(name.then(PLAIN, format!(", through its {}", effect.through)));
        effect.changes.iter().for_each(|change| out.line(format!("          {change}")));
    }
}
