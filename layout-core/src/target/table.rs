//! Finds rows and cells in the text of the target table.
//!
//! The table has two parts, each after a blank line and a heading: the targets, then the sets of facts
//! that they name. It stays text because that costs nothing to compile.

const TABLE: &str = include_str!("targets.txt");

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

pub(super) fn targets() -> &'static str {
    next_part(TABLE)
}

pub(super) fn facts() -> &'static str {
    next_part(targets())
}

fn next_part(mut rows: &'static str) -> &'static str {
    while next_row(&mut rows).is_some() {}
    let _heading = next_row(&mut rows);
    rows
}

/// Takes one line off `rows`. A blank one ends the part.
pub(super) fn next_row(rows: &mut &'static str) -> Option<&'static str> {
    let bytes = rows.as_bytes();
    let mut end = 0;
    let len = bytes.len();
    while end < len && bytes[end] != b'\n' {
        end += 1;
    }
    // Git may have checked the file out with CRLF.
    let row = rows[..end].trim_ascii_end();
    *rows = &rows[len.min(end + 1)..];
    if row.is_empty() { None } else { Some(row) }
}

/// The row of this part whose first cell is `name`.
pub(super) fn find(mut rows: &'static str, name: &str) -> Option<&'static str> {
    loop {
        let row = next_row(&mut rows)?;
        if row.starts_with(name) && cell(row, 0) == name {
            return Some(row);
        }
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
