//! Cuts a failing case down to the few lines that matter.

use anyhow::Result;

use crate::compare::{Verdict, compare};
use crate::subject::Subject;

/// How many smaller cases one run of the compiler tries.
const BATCH: usize = 40;

/// The smallest text found that still fails in the same way, and its verdict.
pub fn shrink(subject: &Subject, mut text: String, mut verdict: Verdict) -> Result<(String, Verdict)> {
    let is_wrong = !verdict.wrong.is_empty();
    let still_fails =
        |verdict: &Verdict| !if is_wrong { &verdict.wrong } else { &verdict.refused }.is_empty();
    'smaller: loop {
        let reads = |text: &String| {
            subject.read(&text.replace('$', "0")).is_ok_and(|unit| unit.problems().is_empty())
        };
        let mut candidates = candidates(&text).into_iter().filter(|text| !is_wrong || reads(text)).peekable();
        while candidates.peek().is_some() {
            let batch: Vec<String> = candidates.by_ref().take(BATCH).collect();
            let verdicts = compare(subject, &batch)?;
            if let Some(found) = batch.into_iter().zip(verdicts).find(|(_, verdict)| still_fails(verdict)) {
                (text, verdict) = found;
                continue 'smaller;
            }
        }
        return Ok((text, verdict));
    }
}

/// The text less one line, one declaration, or everything before or after a declaration. Shortest first.
fn candidates(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let is_boundary =
        |at: usize| at == 0 || lines[at - 1].ends_with([';', '{']) || lines[at - 1].contains("pack(");
    let mut candidates = Vec::new();
    for start in 0..lines.len() {
        let (mut depth, mut declarations) = (0, 0);
        for end in start + 1..=lines.len() {
            depth += lines[end - 1].matches('{').count() as i32 - lines[end - 1].matches('}').count() as i32;
            if depth < 0 {
                break;
            }
            let is_whole = depth == 0 && is_boundary(start) && is_boundary(end);
            declarations += u32::from(is_whole);
            let is_line = depth == 0 && end == start + 1 && lines[start] != ";";
            if is_line || is_whole && (declarations == 1 || start == 0 || end == lines.len()) {
                candidates.push([&lines[..start], &lines[end..]].concat().join("\n"));
            }
        }
    }
    // A `pop` without its `push` would take another case's.
    let pushes = text.matches("(push").count();
    candidates.retain(|text| !text.contains("(pop") || text.matches("(push").count() == pushes);
    candidates.sort_by_key(String::len);
    candidates
}
