//! All that is shown of one target's records, in a form that outlives its unit.

use std::collections::HashMap;
use std::ops::Range;

use c_layout_core::{Position, Target, Unit};

use super::occupancy;
use super::reorder::{self, SmallerOrder};
use crate::fields::Field;
use crate::output::counted;
use crate::records::{Laid, Records, Unsupported};

pub struct TargetView {
    pub target: Target,
    pub records: Vec<RecordView>,
    pub unsupported: Vec<Unsupported>,
}

pub struct RecordView {
    pub name: String,
    /// The first typedef of a record that also has a tag.
    pub typedef: Option<String>,
    pub position: Position,
    pub size: u64,
    pub align: u64,
    pub fields: Vec<Field>,
    /// The type of each field, as C writes it.
    pub field_types: Vec<String>,
    /// The bits that no field takes, in order.
    pub padding: Vec<Range<u64>>,
    pub smaller_order: Option<SmallerOrder>,
}

impl TargetView {
    pub fn new(target: Target, unit: &Unit, records: Records) -> TargetView {
        let views = records.laid.into_iter().map(|record| RecordView::new(unit, record)).collect();
        TargetView { target, records: views, unsupported: records.unsupported }
    }
}

impl RecordView {
    fn new(unit: &Unit, Laid { id, name, layout, fields }: Laid) -> RecordView {
        let types = unit.types();
        let typedef = types[id].typedef.map(|typedef| unit.name(types[typedef].name));
        let runs = occupancy::runs(&fields, layout.size, 1);
        let padding: Vec<_> =
            runs.into_iter().filter(|run| run.owners.is_empty()).map(|run| run.bits).collect();
        RecordView {
            typedef: typedef.filter(|&typedef| typedef != name).map(str::to_owned),
            name,
            position: unit.position(types[id].loc),
            size: layout.size,
            align: layout.align,
            field_types: fields.iter().map(|field| unit.spell(field.member.ty)).collect(),
            fields,
            smaller_order: if padding.is_empty() { None } else { reorder::smaller_order(unit, id) },
            padding,
        }
    }

    /// How many low bits of a pointer to it are always zero.
    pub fn low_bits(&self) -> u32 {
        self.align.trailing_zeros()
    }

    pub fn padding_bits(&self) -> u64 {
        self.padding.iter().map(|bits| bits.end - bits.start).sum()
    }

    /// The smaller order of members, if there is one. `place` says on which target.
    pub fn advice(&self, place: &str) -> Option<String> {
        let SmallerOrder { size, members } = self.smaller_order.as_ref()?;
        Some(format!("Reordered, it takes {}{place}: {}", counted(*size, "byte"), members.join(", ")))
    }

    /// `12 bytes, aligned to 4, 5 bytes of padding`.
    pub fn summary(&self) -> String {
        let padding = match self.padding_bits() {
            0 => "no".to_owned(),
            bits => amount(bits) + " of",
        };
        format!("{}, aligned to {}, {padding} padding", counted(self.size, "byte"), self.align)
    }
}

/// `3 bytes`, `5 bits`, `3 bytes and 5 bits`.
pub fn amount(bits: u64) -> String {
    match (bits / 8, bits % 8) {
        (bytes, 0) => counted(bytes, "byte"),
        (0, bits) => counted(bits, "bit"),
        (bytes, bits) => format!("{} and {}", counted(bytes, "byte"), counted(bits, "bit")),
    }
}

/// Things with the same key on each target, `None` where a target lacks one, in order of first appearance.
pub fn across_targets<'a, T>(
    lists: &[Vec<&'a T>],
    key: impl Fn(&'a T) -> &'a str,
) -> Vec<(&'a str, Vec<Option<&'a T>>)> {
    let mut rows: Vec<(&str, Vec<_>)> = Vec::new();
    let mut row_of_key = HashMap::new();
    for (column, list) in lists.iter().enumerate() {
        for &item in list {
            let row = *row_of_key.entry(key(item)).or_insert_with(|| {
                rows.push((key(item), vec![None; lists.len()]));
                rows.len() - 1
            });
            rows[row].1[column] = Some(item);
        }
    }
    rows
}

/// Each record's name, and its view on each target.
pub fn records_across(views: &[TargetView]) -> Vec<(&str, Vec<Option<&RecordView>>)> {
    let lists: Vec<Vec<_>> = views.iter().map(|view| view.records.iter().collect()).collect();
    across_targets(&lists, |record| &record.name)
}
