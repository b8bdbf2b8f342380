//! Which fields take which parts of a record. The work depends on the fields, never on the size.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::fields::Field;

/// How many of the fields that overlay a run are remembered.
const MAX_OWNERS: usize = 8;

/// A stretch of a record that the same fields take throughout.
pub struct Run {
    pub bits: Range<u64>,
    /// Indices of the first fields that take it. Padding has none.
    pub owners: Vec<usize>,
}

/// Cuts a record of `size` bytes into runs. A field takes every `grain` of bits that it touches.
pub fn runs(fields: &[Field], size: u64, grain: u64) -> Vec<Run> {
    let mut edges = Vec::new();
    for (index, field) in
        fields.iter().enumerate().filter(|(_, field)| !field.is_open && !field.bits.is_empty())
    {
        edges.push((field.bits.start / grain * grain, index));
        edges.push((field.bits.end.next_multiple_of(grain), index));
    }
    edges.sort_unstable();

    let (mut runs, mut inside, mut start) = (Vec::new(), BTreeSet::new(), 0);
    let mut end_run = |end: u64, inside: &BTreeSet<usize>| {
        if end > start {
            runs.push(Run { bits: start..end, owners: inside.iter().copied().take(MAX_OWNERS).collect() });
            start = end;
        }
    };
    for (edge, field) in edges {
        end_run(edge, &inside);
        if !inside.remove(&field) {
            inside.insert(field);
        }
    }
    end_run(size * 8, &inside);
    runs
}

/// One row of a map.
pub struct Row<'a> {
    /// The bits of the record that it shows.
    pub bits: Range<u64>,
    /// How many rows just like it follow, and are left out.
    pub repeats: u64,
    /// The runs that cross it, each with the part that is in this row.
    pub pieces: Vec<(Range<u64>, &'a Run)>,
}

/// Wraps `runs` into rows of `width` bytes.
pub fn rows(runs: &[Run], width: u64) -> Vec<Row<'_>> {
    let width = width * 8;
    let mut rows: Vec<Row> = Vec::new();
    for run in runs {
        let mut at = run.bits.start;
        while at < run.bits.end {
            if at % width == 0 {
                let whole_rows = (run.bits.end - at) / width;
                let repeats = if whole_rows > 2 { whole_rows - 1 } else { 0 };
                rows.push(Row { bits: at..at, repeats, pieces: Vec::new() });
            }
            let row = rows.last_mut().expect("the first run starts a row");
            row.bits.end = run.bits.end.min(row.bits.start.saturating_add(width));
            row.pieces.push((at..row.bits.end, run));
            at = row.bits.end + row.repeats * width;
        }
    }
    rows
}
