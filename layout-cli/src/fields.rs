//! A record's members as one flat list, each at its offset from the start of the outermost record.

use std::ops::Range;

use c_layout_core::{Member, RecordId, Type, Unit};

use crate::output::counted;

/// The most members that one record may have, with those of the records opened inside it.
const MAX_FIELDS: usize = 1 << 20;
/// The most bytes that the paths of those members may take.
const MAX_PATH_BYTES: usize = 256 << 20;
/// How deep opened records may nest.
const MAX_DEPTH: usize = 512;

/// Which members are followed by their own members.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Open {
    /// Anonymous structs and unions.
    Anonymous,
    /// Those, and named members whose type has no name under which it could be looked up.
    Nameless,
}

pub struct Field {
    /// `None` for an anonymous member.
    pub name: Option<String>,
    /// What reaches it from the outermost record, such as `pos.x`. An anonymous member has its parent's.
    pub path: String,
    /// How many opened members it is inside.
    pub depth: usize,
    /// Whether its own members follow it, one level deeper.
    pub is_open: bool,
    /// The bits it takes.
    pub bits: Range<u64>,
    pub member: Member,
}

impl Field {
    pub fn is_bit_field(&self) -> bool {
        self.member.bit_width.is_some()
    }

    /// `8`, or `8:3` for a bit-field that starts at bit 3 of byte 8.
    pub fn offset_text(&self) -> String {
        if self.is_bit_field() { bit_offset_text(self.bits.start) } else { (self.bits.start / 8).to_string() }
    }

    /// `4`, in bytes, or `3 bits` for a bit-field.
    pub fn size_text(&self) -> String {
        let bits = self.member.bit_size;
        if self.is_bit_field() { counted(bits, "bit") } else { (bits / 8).to_string() }
    }
}

/// `8:3` for bit 3 of byte 8.
pub fn bit_offset_text(bit: u64) -> String {
    format!("{}:{}", bit / 8, bit % 8)
}

/// The members of a record that has a layout, in order, but for unnamed bit-fields. The error names a limit.
pub fn flatten(unit: &Unit, record: RecordId, open: Open) -> Result<Vec<Field>, String> {
    let types = unit.types();
    let (mut fields, mut path_bytes) = (Vec::new(), 0);
    let mut stack = vec![(types[record].members.iter(), 0, String::new())];
    while let Some((members, start, parent)) = stack.last_mut() {
        let Some(&member) = members.next() else {
            stack.pop();
            continue;
        };
        let name = member.name.map(|name| unit.name(name).to_owned());
        let path = match &name {
            None if member.bit_width.is_some() => continue,
            None => parent.clone(),
            Some(name) if parent.is_empty() => name.clone(),
            Some(name) => format!("{parent}.{name}"),
        };
        let start = *start + member.bit_offset;
        let depth = stack.len() - 1;
        if let Type::Record(id) = types[types.resolve(member.ty)]
            && (name.is_none() || (open == Open::Nameless && unit.record_name(id).is_none()))
        {
            stack.push((types[id].members.iter(), start, path.clone()));
        }
        path_bytes += path.len();
        let is_open = stack.len() - 1 > depth;
        fields.push(Field { name, path, depth, is_open, bits: start..start + member.bit_size, member });
        if depth > MAX_DEPTH {
            return Err(format!("its members nest deeper than the limit of {MAX_DEPTH}"));
        }
        if path_bytes > MAX_PATH_BYTES {
            return Err(format!(
                "the names of its members are over the limit of {} MB",
                MAX_PATH_BYTES >> 20
            ));
        }
        if fields.len() > MAX_FIELDS {
            return Err(format!("it has more members than the limit of {MAX_FIELDS}"));
        }
    }
    Ok(fields)
}
