//! Compares two versions of a record, member by member.

use std::collections::{HashMap, HashSet};

use c_layout_core::{Attributes, Layout, NoLayout, Record, RecordId, RecordKind, Unit};

use super::item::{Item, Severity, changed};
use super::types::Comparer;
use crate::fields::{self, Field, Open};
use crate::records::named_layout;

/// A record's layout and named fields, with those of anonymous members among them.
fn laid_out(unit: &Unit, id: RecordId) -> Result<(Layout, Vec<Field>), NoLayout> {
    let layout = named_layout(unit, id)?;
    let mut fields = fields::flatten(unit, id, Open::Anonymous).map_err(NoLayout::Unsupported)?;
    fields.retain(|field| field.name.is_some());
    Ok((layout, fields))
}

pub fn compare(comparer: &mut Comparer, item: &mut Item, old: RecordId, new: RecordId) {
    let ((old_layout, old_fields), (new_layout, new_fields)) =
        match (laid_out(comparer.old, old), laid_out(comparer.new, new)) {
            (Ok(old), Ok(new)) => (old, new),
            (Err(NoLayout::Unsupported(reason)), _) | (_, Err(NoLayout::Unsupported(reason))) => {
                return item.note(Severity::Unchecked, reason);
            }
            (Ok(_), Err(_)) => return item.note(Severity::Breaking, "no longer defined, only declared"),
            (Err(_), Ok(_)) => return item.note(Severity::Added, "now defined"),
            (Err(_), Err(_)) => return,
        };
    item.moves.extend(changed("size", old_layout.size, new_layout.size));
    item.moves.extend(changed("alignment", old_layout.align, new_layout.align));

    let (old, new) = (&comparer.old.types()[old], &comparer.new.types()[new]);
    if old.kind != new.kind {
        let keyword = if new.kind == RecordKind::Union { "union" } else { "struct" };
        item.note(Severity::Breaking, format!("now a {keyword}"));
    }
    compare_fields(comparer, item, &old_fields, &new_fields);
    if !item.moves.is_empty() && packing(old) != packing(new) {
        item.note(Severity::Breaking, "its packing or its requested alignment changed");
    }
}

fn compare_fields(comparer: &mut Comparer, item: &mut Item, old: &[Field], new: &[Field]) {
    let by_name: HashMap<&str, &Field> = new.iter().map(|field| (field.path.as_str(), field)).collect();
    let mut kept = Vec::new();
    for a in old {
        let part = format!("field `{}`", a.path);
        let Some(&b) = by_name.get(a.path.as_str()) else {
            item.note(Severity::Breaking, format!("{part} removed: {}", placed(comparer.old, a)));
            continue;
        };
        comparer.compare_part(item, &part, Some(&a.path), a.member.ty, b.member.ty);
        let size = changed(&format!("size of `{}`", a.path), a.size_text(), b.size_text());
        match size {
            Some(change) if a.is_bit_field() || b.is_bit_field() => item.note(Severity::Breaking, change),
            _ => item.moves.extend(size),
        }
        if a.bits.start != b.bits.start {
            item.moves.extend(changed(&format!("offset of `{}`", a.path), a.offset_text(), b.offset_text()));
        }
        kept.push((a, b));
    }
    kept.sort_by_key(|(a, b)| (a.bits.start, b.bits.start));
    if !kept.is_sorted_by_key(|(_, b)| b.bits.start) {
        item.note(Severity::Breaking, "its fields are in another order");
    }

    let kept_names: HashSet<&str> = kept.iter().map(|(a, _)| a.path.as_str()).collect();
    let kept_starts: HashSet<u64> =
        kept.iter().filter(|(a, _)| !a.bits.is_empty()).map(|(_, b)| b.bits.start).collect();
    for b in new.iter().filter(|b| !kept_names.contains(b.path.as_str())) {
        // A new arm of a union harms no one. A field in what was padding does: old code leaves it unset.
        let is_harmless = item.moves.is_empty() && kept_starts.contains(&b.bits.start);
        let severity = if is_harmless { Severity::Added } else { Severity::Breaking };
        item.note(severity, format!("field `{}` added: {}", b.path, placed(comparer.new, b)));
    }
}

/// `int at 4`.
fn placed(unit: &Unit, field: &Field) -> String {
    let width = field.member.bit_width.map(|width| format!(" :{width}")).unwrap_or_default();
    format!("{}{width} at {}", unit.spell(field.member.ty), field.offset_text())
}

/// All that a record's own declaration says about where its members go.
fn packing(record: &Record) -> impl PartialEq + use<> {
    let of = |attributes: &Attributes| (attributes.packed, attributes.ms_struct, attributes.largest_align);
    let members = record.members.iter().map(|member| of(&member.attributes));
    (
        record.pack,
        of(&record.attributes),
        members.filter(|found| *found != Default::default()).collect::<Vec<_>>(),
    )
}
