//! Finds rows and cells in the two tables: the targets, and the sets of facts that they name.
//!
//! Each is a heading and then rows sorted by their first cell. They stay text because that costs nothing
//! to compile.

use std::cmp::Ordering;

use crate::source::length_through;

pub(super) const TARGETS: &str = include_str!("targets.txt");
pub(super) const FACTS: &str = include_str!("facts.txt");

/// The columns of a target's row.
pub(super) enum Column {
    Triple,
    Arch,
    Os,
    Env,
    Abi,
    Usual,
    /// From here on, the name of each compiler's set of facts.
    FirstCompiler,
}

/// All but the heading.
pub(super) fn rows(mut table: &'static str) -> &'static str {
    next_row(&mut table);
    table
}

/// Takes one line off `rows`.
pub(super) fn next_row(rows: &mut &'static str) -> Option<&'static str> {
    let (line, rest) = rows.split_at(length_through(b'\n', rows.as_bytes()));
    *rows = rest;
    // Git may have checked the file out with CRLF.
    if line.is_empty() { None } else { Some(line.trim_ascii_end()) }
}

/// The row whose first cell is `name`, by binary search.
pub(super) fn find(table: &'static str, name: &str) -> Option<&'static str> {
    let mut rows = rows(table);
    loop {
        // The first row that starts after the middle, or else the very first.
        let middle = rows.len() / 2;
        let next = middle + length_through(b'\n', &rows.as_bytes()[middle..]);
        let (before, mut after) = rows.split_at(if next == rows.len() { 0 } else { next });
        let row = next_row(&mut after)?;
        rows = match name.cmp(cell(row, 0)) {
            Ordering::Less => before,
            Ordering::Equal => return Some(row),
            Ordering::Greater => after,
        };
    }
}

pub(super) fn cell(mut row: &'static str, column: usize) -> &'static str {
    for _ in 0..column {
        next_cell(&mut row);
    }
    next_cell(&mut row)
}

/// Takes one cell off `row`. `-` stands for an empty one.
pub(super) fn next_cell(row: &mut &'static str) -> &'static str {
    let bytes = row.as_bytes();
    let mut end = 0;
    while end < bytes.len() && bytes[end] != b' ' {
        end += 1;
    }
    let cell = &row[..end];
    *row = row[end..].trim_ascii_start();
    if cell == "-" { "" } else { cell }
}
