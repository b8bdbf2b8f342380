//! Checks a record whose source is not at hand, by assuming that it has C's member names.

use c_layout_core::TypeId;

use super::Outcome;
use super::checker::Checker;
use super::pairing::Duty;
use crate::engine::collections::Gather;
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
        // Marked as a union so that nothing is said about an order of fields that we made up.
        let mut record =
            Record { is_union: true, is_tuple: false, repr: Repr::default(), fields: Vec::new() };
        for (rust, c) in &self.options.renames {
            let name = rust.rsplit('.').next().unwrap_or(rust);
            if name != item.name {
                record.fields.push(assumed_field(name, c));
            }
        }
        // What the renames leave over is probed by its own name, unless it is reserved.
        let left = self.pair_fields(item, &record, ty);
        let mut pending: Vec<usize> = left
            .rows
            .iter()
            .filter(|row| row.field.is_none() && row.duty != Duty::Spanned)
            .map(|row| row.node)
            .gather();
        while let Some(node) = pending.pop() {
            let node = &left.members.nodes[node];
            match node.name.rsplit_once('.').map_or(node.name.as_str(), |(_, name)| name) {
                "" => pending.extend_from_slice(&node.children),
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
                    record.fields.push(assumed_field(&format!("{name}_"), name))
                }
                name => record.fields.push(assumed_field(name, name)),
            }
        }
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

fn assumed_field(name: &str, member: &str) -> Field {
    let settings = Settings { name: Some(member.to_owned()), ..Settings::default() };
    Field {
        name: name.to_owned(),
        spelling: String::new(),
        looks_empty: false,
        visibility: Visibility::Public,
        settings,
    }
}
