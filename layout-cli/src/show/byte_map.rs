//! A record as text, one character for each byte.

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};

use super::occupancy;
use super::view::RecordView;
use crate::fields::Field;
use crate::output::{BAD, BOLD, DIM, Line, PLAIN};
use crate::table::{Align, Table};

const BYTES_PER_ROW: u64 = 64;
const BYTES_PER_GROUP: u64 = 8;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLOURS: [AnsiColor; 5] =
    [AnsiColor::Cyan, AnsiColor::Green, AnsiColor::Yellow, AnsiColor::Blue, AnsiColor::Magenta];

/// What stands for a byte that no field takes.
pub const PADDING: (Style, &str) = (BAD, ".");
/// What stands for a byte that several fields take.
const SHARED: (Style, &str) = (BOLD, "+");

/// Numbers a record's fields by path, so that each has one letter and colour on every target.
pub struct Keys<'a>(HashMap<&'a str, usize>);

impl<'a> Keys<'a> {
    pub fn new(records: impl IntoIterator<Item = &'a RecordView>) -> Keys<'a> {
        let mut numbers = HashMap::new();
        for field in records.into_iter().flat_map(|record| &record.fields).filter(|field| !field.is_open) {
            let next = numbers.len();
            numbers.entry(field.path.as_str()).or_insert(next);
        }
        Keys(numbers)
    }

    /// The number of a field that is not open.
    pub fn number(&self, field: &Field) -> usize {
        self.0[field.path.as_str()]
    }

    /// The letter that stands for `field`. An open field has none: its members have theirs.
    pub fn letter(&self, field: &Field) -> Line {
        if field.is_open {
            return Line::default();
        }
        let (style, letter) = self.symbol(field);
        Line::styled(style, letter)
    }

    fn symbol(&self, field: &Field) -> (Style, &'static str) {
        let number = self.number(field);
        let letter = &LETTERS[number % LETTERS.len()..][..1];
        (COLOURS[number % COLOURS.len()].on_default(), letter)
    }
}

/// The map of each record, after its label.
pub fn maps<'a>(records: impl IntoIterator<Item = (&'a str, &'a RecordView)>, keys: &Keys) -> Table {
    let mut table = Table::new([Align::Left, Align::Right, Align::Left]);
    for (mut label, record) in records {
        let runs = occupancy::runs(&record.fields, record.size, 8);
        for row in occupancy::rows(&runs, BYTES_PER_ROW) {
            let mut line = Line::default();
            for (bits, run) in &row.pieces {
                let (style, symbol) = match run.owners[..] {
                    [] => PADDING,
                    [owner] => keys.symbol(&record.fields[owner]),
                    _ => SHARED,
                };
                for byte in bits.start / 8..bits.end / 8 {
                    if byte % BYTES_PER_GROUP == 0 && byte % BYTES_PER_ROW != 0 {
                        line.push(PLAIN, " ");
                    }
                    line.push(style, symbol);
                }
            }
            if row.repeats > 0 {
                line.push(DIM, format!("  x{}", row.repeats + 1));
            }
            let offset = Line::styled(DIM, format!("{:6}", row.bits.start / 8));
            table.row([Line::styled(DIM, std::mem::take(&mut label)), offset, line]);
        }
    }
    table
}
