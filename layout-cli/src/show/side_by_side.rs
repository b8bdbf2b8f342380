//! Several targets' records as text, a column for each target, with the rows that differ marked.

use super::byte_map::{self, Keys};
use super::text;
use super::view::{RecordView, TargetView, across_targets, amount, records_across};
use crate::fields::Field;
use crate::output::{DIM, GOOD, Line, NOTABLE, PLAIN, Printer};
use crate::table::{Align, Table};

/// What a cell holds where a target lacks the record or the field.
const ABSENT: &str = "-";

pub fn print(views: &[TargetView], out: &mut Printer) {
    let triples: Vec<&str> = views.iter().map(|view| view.target.triple()).collect();
    out.line(Line::styled(DIM, "Each member has its offset + size. > marks what differs between targets."));
    for (_, records) in records_across(views) {
        let present: Vec<_> =
            triples.iter().zip(&records).filter_map(|(&on, &record)| Some((on, record?))).collect();
        let keys = Keys::new(records.iter().flatten().copied());
        out.line("");
        out.line(text::heading(present[0].1));
        out.line("");
        comparison(&triples, &records, &keys).print(2, out);
        out.line("");
        byte_map::maps(present.iter().copied(), &keys).print(2, out);

        let advice = present.iter().filter_map(|(triple, record)| record.advice(&format!(" on {triple}")));
        for (index, line) in advice.enumerate() {
            if index == 0 {
                out.line("");
            }
            out.line(Line::styled(GOOD, format!("  {line}")));
        }
    }
    for (view, triple) in views.iter().zip(triples) {
        text::print_unsupported(view, &format!(" on {triple}"), out);
    }
}

fn comparison(triples: &[&str], records: &[Option<&RecordView>], keys: &Keys) -> Table {
    let mut table = Table::new([Align::Left; 3].into_iter().chain(triples.iter().map(|_| Align::Right)));
    table.row(["", "", "member"].iter().chain(triples).map(|title| Line::styled(DIM, title)));

    let named_fields = |record: &Option<_>| -> Vec<&Field> {
        record
            .iter()
            .flat_map(|record: &&RecordView| &record.fields)
            .filter(|field| field.name.is_some())
            .collect()
    };
    let lists: Vec<_> = records.iter().map(named_fields).collect();
    for (path, fields) in across_targets(&lists, |field| &field.path) {
        let letter = fields.iter().flatten().next().map(|field| keys.letter(field)).unwrap_or_default();
        let place = |field: &Field| format!("{} + {}", field.offset_text(), field.size_text());
        table.row(marked_row(letter, path, fields.iter().map(|field| field.map(place)).collect()));
    }

    let mut total = |label, measure: fn(&RecordView) -> String| {
        table.row(marked_row(
            Line::default(),
            label,
            records.iter().map(|record| record.map(measure)).collect(),
        ));
    };
    total("(size)", |record| record.size.to_string());
    total("(alignment)", |record| record.align.to_string());
    total("(padding)", |record| amount(record.padding_bits()));
    total("(free low bits)", |record| record.low_bits().to_string());
    table
}

fn marked_row(letter: Line, label: &str, cells: Vec<Option<String>>) -> Vec<Line> {
    let differs = |cell: &Option<String>| *cell != cells[0];
    let mark = Line::styled(NOTABLE, if cells.iter().any(differs) { ">" } else { " " });
    let styled =
        |cell| Line::styled(if differs(cell) { NOTABLE } else { PLAIN }, cell.as_deref().unwrap_or(ABSENT));
    [mark, letter, label.into()].into_iter().chain(cells.iter().map(styled)).collect()
}
