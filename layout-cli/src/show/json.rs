//! Records as JSON.

use std::iter::{Peekable, Zip};
use std::slice::Iter;

use serde::Serialize;

use super::reorder::SmallerOrder;
use super::view::{RecordView, TargetView};
use crate::fields;
use crate::output::Printer;
use crate::records::Unsupported;

#[derive(Serialize)]
struct Target<'a> {
    target: &'a str,
    records: Vec<Record<'a>>,
    unsupported: &'a [Unsupported],
}

#[derive(Serialize)]
struct Record<'a> {
    name: &'a str,
    size: u64,
    align: u64,
    fields: Vec<Field<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    typedef: Option<&'a str>,
    file: &'a str,
    line: u32,
    low_bits: u32,
    padding_bits: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    smaller_order: Option<&'a SmallerOrder>,
}

#[derive(Serialize)]
struct Field<'a> {
    name: Option<&'a str>,
    bit_offset: u64,
    bit_size: u64,
    bitfield: bool,
    r#type: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<Vec<Field<'a>>>,
}

pub fn print(view: &TargetView, out: &mut Printer) {
    let records = view.records.iter().map(record).collect();
    out.json(&Target { target: view.target.triple(), records, unsupported: &view.unsupported });
}

fn record(view: &RecordView) -> Record<'_> {
    Record {
        name: &view.name,
        size: view.size,
        align: view.align,
        fields: nest(&mut view.fields.iter().zip(&view.field_types).peekable(), 0),
        typedef: view.typedef.as_deref(),
        file: &view.position.file,
        line: view.position.line,
        low_bits: view.low_bits(),
        padding_bits: view.padding_bits(),
        smaller_order: view.smaller_order.as_ref(),
    }
}

/// Takes the fields at `depth` from the front of a flat list, each with those inside it.
fn nest<'a>(
    flat: &mut Peekable<Zip<Iter<'a, fields::Field>, Iter<'a, String>>>,
    depth: usize,
) -> Vec<Field<'a>> {
    let mut nested = Vec::new();
    while let Some((field, ty)) = flat.next_if(|(field, _)| field.depth == depth) {
        nested.push(Field {
            name: field.name.as_deref(),
            bit_offset: field.bits.start,
            bit_size: field.member.bit_size,
            bitfield: field.is_bit_field(),
            r#type: ty,
            fields: field.is_open.then(|| nest(flat, depth + 1)),
        });
    }
    nested
}
