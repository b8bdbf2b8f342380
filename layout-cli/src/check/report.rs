//! The result of an audit for one target, as text or JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::args::Format;
use crate::engine::checks::Outcome;
use crate::engine::rust::Items;
use crate::output::{BAD, BOLD, GOOD, Line, NOTABLE, PLAIN, Printer, Status};

#[derive(Serialize)]
pub struct Report {
    target: &'static str,
    /// Items that were compared with C, whether or not they agreed.
    checked: usize,
    skipped: usize,
    mismatches: Vec<Mismatch>,
    unchecked: Vec<Unchecked>,
}

#[derive(Serialize)]
struct Mismatch {
    item: String,
    message: String,
}

#[derive(Serialize)]
struct Unchecked {
    item: String,
    reason: String,
}

impl Report {
    pub fn new(target: &'static str, items: &Items, outcomes: Vec<Outcome>) -> Self {
        let mut report =
            Self { target, checked: 0, skipped: 0, mismatches: Vec::new(), unchecked: Vec::new() };
        for (item, outcome) in items.items.iter().zip(outcomes) {
            let item = item.full_name();
            report.checked += usize::from(matches!(outcome, Outcome::Calls(_) | Outcome::Mismatch(_)));
            match outcome {
                Outcome::Helper | Outcome::Calls(_) => {}
                Outcome::Skipped => report.skipped += 1,
                Outcome::Mismatch(message) => report.mismatches.push(Mismatch { item, message }),
                Outcome::Unchecked(text) => {
                    let reason = text.split_once(": ").map_or(text.as_str(), |(_, reason)| reason);
                    let reason = reason.split("\n  help: ").next().unwrap_or(reason).to_owned();
                    report.unchecked.push(Unchecked { item, reason });
                }
            }
        }
        report
    }

    pub fn status(&self) -> Status {
        // An audit that compared nothing has shown nothing.
        let is_clean =
            self.mismatches.is_empty() && self.unchecked.is_empty() && self.checked + self.skipped > 0;
        if is_clean { Status::Fine } else { Status::Mismatch }
    }

    pub fn print(&self, format: Format, out: &mut Printer) {
        if format == Format::Json {
            return out.json(self);
        }
        for mismatch in &self.mismatches {
            let mut lines = mismatch.message.lines();
            out.line(
                Line::styled(BAD, "mismatch").then(PLAIN, ": ").then(BOLD, lines.next().unwrap_or_default()),
            );
            lines.for_each(|line| {
                out.line(Line::styled(if line.starts_with("  >") { BAD } else { PLAIN }, line))
            });
            out.line("");
        }
        let mut causes = BTreeMap::<String, usize>::new();
        for Unchecked { item, reason } in &self.unchecked {
            let reason = reason.lines().next().unwrap_or_default();
            out.line(Line::styled(NOTABLE, "unchecked").then(PLAIN, format!(": `{item}`: {reason}")));
            *causes.entry(cause(reason)).or_default() += 1;
        }
        if !causes.is_empty() {
            out.line("  help: add the header that declares an item, give its C name with `--rename`, or accept it with `--skip`");
            out.line("");
        }
        let (mismatched, unchecked) = (self.mismatches.len(), self.unchecked.len());
        let counts = format!(
            "{} checked, {mismatched} mismatched, {unchecked} unchecked, {} skipped",
            self.checked, self.skipped
        );
        out.line(Line::styled(
            if self.status() == Status::Fine { GOOD } else { BAD },
            format!("{}: {counts}", self.target),
        ));
        for (cause, count) in causes {
            out.line(format!("  {count} unchecked: {cause}"));
        }
        if self.checked + self.skipped + unchecked == 0 {
            out.line("  the crate has no bindings here; does it need `--features`?");
        }
    }
}

/// A reason without its names, places and details, so that alike ones can be counted.
fn cause(reason: &str) -> String {
    let mut cause = String::new();
    for (index, piece) in reason.split('`').enumerate() {
        let piece = if piece.starts_with(" (") {
            piece.split_once(')').map_or(piece, |(_, rest)| rest)
        } else {
            piece
        };
        cause += if index % 2 == 0 { piece } else { "X" };
    }
    cause.split([';', ':']).next().unwrap_or_default().to_owned()
}
