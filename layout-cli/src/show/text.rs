//! One target's records as text: a table of members and holes, then a byte map.

use std::ops::Range;

use super::byte_map::{self, Keys, PADDING};
use super::view::{RecordView, TargetView};
use crate::fields::bit_offset_text;
use crate::output::{BAD, BOLD, DIM, GOOD, Line, NOTABLE, PLAIN, Printer, counted};
use crate::table::{Align, Table};

pub fn print(view: &TargetView, cache_line: u64, out: &mut Printer) {
    out.line(Line::styled(DIM, format!("target {}", view.target.triple())));
    for record in &view.records {
        let keys = Keys::new([record]);
        out.line("");
        out.line(heading(record));
        let low_bits = counted(record.low_bits().into(), "free low bit");
        out.line(format!("  {}, {low_bits} in a pointer", record.summary()));
        out.line("");
        members(record, &keys, cache_line).print(2, out);
        if record.size > 0 {
            out.line("");
            byte_map::maps([("", record)], &keys).print(2, out);
        }
        if let Some(advice) = record.advice("") {
            out.line("");
            out.line(Line::styled(GOOD, format!("  {advice}")));
        }
    }
    print_unsupported(view, "", out);
}

/// `struct z_stream_s (z_stream)  zlib.h:86`.
pub fn heading(record: &RecordView) -> Line {
    let typedef = record.typedef.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    Line::styled(BOLD, &record.name).then(PLAIN, typedef).then(DIM, format!("  {}", record.position))
}

pub fn print_unsupported(view: &TargetView, place: &str, out: &mut Printer) {
    for record in &view.unsupported {
        out.line("");
        let name = Line::styled(BOLD, &record.name).then(NOTABLE, format!(" is unsupported{place}"));
        out.line(name.then(PLAIN, format!(": {}", record.reason)));
    }
}

fn members(record: &RecordView, keys: &Keys, cache_line: u64) -> Table {
    let mut table =
        Table::new([Align::Right, Align::Right, Align::Left, Align::Left, Align::Left, Align::Left]);
    table.row(["offset", "size", "", "member", "type"].map(|title| Line::styled(DIM, title)));
    let line_of = |bit: u64| bit / 8 / cache_line;
    let mut current_line = 0;
    let mut padding = record.padding.iter().peekable();
    for (field, ty) in record.fields.iter().zip(&record.field_types) {
        while let Some(hole) = padding.next_if(|hole| hole.end <= field.bits.start) {
            table.row(padding_row(hole, "(hole)"));
        }
        let line = line_of(field.bits.start);
        if line > current_line && !field.bits.is_empty() {
            current_line = line;
            table.across(Line::styled(
                DIM,
                format!("------ cache line {line}, from byte {}", line * cache_line),
            ));
        }
        // A field that is larger than a line has to cross one.
        let could_fit = !field.is_open && (1..=cache_line * 8).contains(&field.member.bit_size);
        let crosses = could_fit && line_of(field.bits.end - 1) > line;
        table.row([
            field.offset_text().into(),
            field.size_text().into(),
            keys.letter(field),
            ("  ".repeat(field.depth) + field.name.as_deref().unwrap_or("(anonymous)")).into(),
            ty.into(),
            Line::styled(NOTABLE, if crosses { "crosses a cache line" } else { "" }),
        ]);
    }
    for hole in padding {
        table.row(padding_row(hole, if hole.end == record.size * 8 { "(tail padding)" } else { "(hole)" }));
    }
    table
}

fn padding_row(bits: &Range<u64>, label: &str) -> [Line; 4] {
    let length = bits.end - bits.start;
    let offset =
        if bits.start.is_multiple_of(8) { (bits.start / 8).to_string() } else { bit_offset_text(bits.start) };
    let size = if length.is_multiple_of(8) { (length / 8).to_string() } else { counted(length, "bit") };
    [&offset, &size, PADDING.1, label].map(|text| Line::styled(BAD, text))
}
