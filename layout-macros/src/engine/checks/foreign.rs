//! Checks a record whose source is not at hand, by assuming that it has C's member names.

use c_layout_core::TypeId;

use super::Outcome;
use super::checker::Checker;
use super::pairing::Duty;
use crate::engine::c::Members;
use crate::engine::names::is_reserved;
use crate::engine::options::Settings;
use crate::engine::rust::{Field, Item, Record, Repr, Visibility};

impl Checker<'_> {
    pub fn check_foreign(&mut self, item: &Item, ty: TypeId, title: &str) -> Outcome {
        if let Err(reason) = self.header.unit.layout(ty) {
            return self.cannot_check(
                item,
                &self.no_layout(ty, &reason),
                "add the header that defines it, or remove the check",
            );
        }
        let mut members = Members::new(self.header, ty);
        let mut fields = Vec::new();
        for (rust, c) in &self.options.renames {
            let name = rust.rsplit('.').next().unwrap_or(rust);
            if name != item.name {
                let offset = self.member_named(&mut members, c).map(|node| members.nodes[node].bit_offset);
                fields.push((offset.unwrap_or(0), assumed_field(name, c)));
            }
        }
        let stated = Record {
            fields: fields
                .iter()
                .map(|(_, field)| assumed_field(&field.name, field.settings.name.as_deref().unwrap_or("")))
                .collect(),
            ..assumed_record()
        };
        // What the renames leave over, and is neither reserved nor an arm beside a renamed one, is probed by its own name.
        let left = self.pair_fields(item, &stated, ty);
        let mut pending: Vec<usize> = left
            .rows
            .iter()
            .filter(|row| row.field.is_none() && row.duty != Duty::Spanned)
            .map(|row| row.node)
            .collect();
        while let Some(node) = pending.pop() {
            let node = &left.members.nodes[node];
            match node.name.rsplit_once('.').map_or(node.name.as_str(), |(_, name)| name) {
                "" => pending.extend(&node.children),
                name if is_reserved(name) || name != node.name || self.skips_part(&item.name, name) => {}
                _ if node.is_bit_field => {
                    let help = format!("leave it out with `skip = [\"{}\"]`", node.name);
                    return self.cannot_check(
                        item,
                        &format!("`{}` is a bit-field, which has no field to probe", node.name),
                        &help,
                    );
                }
                name @ ("self" | "Self" | "super" | "crate") => {
                    fields.push((node.bit_offset, assumed_field(&format!("{name}_"), name)))
                }
                name => fields.push((node.bit_offset, assumed_field(name, name))),
            }
        }
        fields.sort_by_key(|(offset, _)| *offset);
        let record =
            Record { fields: fields.into_iter().map(|(_, field)| field).collect(), ..assumed_record() };
        let mut pairing = self.pair_fields(item, &record, ty);
        let nodes = &pairing.members.nodes;
        // Fields that we cannot see may cover these.
        pairing.rows.retain(|row| match row.duty {
            Duty::Reserved | Duty::ReservedOrByPlace | Duty::Spanned | Duty::UnnamedBits => false,
            Duty::Bits => !is_reserved(&nodes[row.node].name),
            _ => true,
        });
        Outcome::Calls(vec![self.record_call(item, &record, ty, &pairing, title, false)])
    }
}

/// Marked as a union so that nothing is said about an order of fields that we made up.
fn assumed_record() -> Record {
    Record { is_union: true, is_tuple: false, repr: Repr { c: true, ..Repr::default() }, fields: Vec::new() }
}

fn assumed_field(name: &str, member: &str) -> Field {
    let settings = Settings { name: Some(member.to_owned()), ..Settings::default() };
    Field { name: name.to_owned(), spelling: String::new(), visibility: Visibility::Public, settings }
}
