//! Lists what Rust owes each C member, once fields have been paired by name.

use super::checker::Checker;
use super::pairing::{Claim, Duty, Pairing, Row};
use crate::engine::c::Members;
use crate::engine::names::{is_keyword, is_reserved};

impl Checker<'_> {
    pub fn list_duties(&self, pairing: &mut Pairing, parent: usize) {
        let is_union = self.header.is_union(pairing.members.nodes[parent].ty);
        let (children, size) =
            (pairing.members.nodes[parent].children.clone(), pairing.members.nodes[parent].bit_size);
        let mut is_filled = parent == 0;
        for node in children {
            let member = &pairing.members.nodes[node];
            let (duty, field) = match pairing.claims.get(node).copied().unwrap_or(Claim::Free) {
                Claim::Field(field, duty) => (duty, Some(field)),
                Claim::Entered => {
                    self.list_duties(pairing, node);
                    continue;
                }
                Claim::Skipped => {
                    (pairing.is_inexact, is_filled) = (true, true);
                    continue;
                }
                // A flexible array may be omitted.
                Claim::Free if member.bit_size == 0 && !is_keyword(&member.name) => continue,
                Claim::Free if member.is_bit_field => {
                    (if member.name.is_empty() { Duty::UnnamedBits } else { Duty::Bits }, None)
                }
                Claim::Free
                    if member.is_anonymous() && !is_union && self.holds_only_bits(&pairing.members, node) =>
                {
                    self.list_duties(pairing, node);
                    continue;
                }
                Claim::Free if member.is_anonymous() => {
                    let is_all_reserved = pairing.members.names_in(node).into_iter().all(is_reserved);
                    (if is_all_reserved { Duty::ReservedOrByPlace } else { Duty::ByPlace }, None)
                }
                Claim::Free => match member.name.rsplit('.').next().unwrap_or("") {
                    name if is_keyword(name) => (Duty::ByPlace, None),
                    name if is_reserved(name) => (Duty::Reserved, None),
                    _ => (Duty::Missing, None),
                },
            };
            is_filled |= duty == Duty::Typed && member.bit_size == size;
            pairing.is_inexact |=
                matches!(duty, Duty::Opaque | Duty::Covered | Duty::Reserved | Duty::ReservedOrByPlace)
                    || (is_union && duty == Duty::Missing);
            pairing.rows.push(Row { node, duty, is_optional: is_union && field.is_none(), field });
        }
        if is_union && !is_filled {
            pairing.rows.push(Row { node: parent, duty: Duty::Spanned, is_optional: false, field: None });
        }
    }

    /// An anonymous struct of bit-fields is one more run of them.
    fn holds_only_bits(&self, members: &Members, node: usize) -> bool {
        !self.header.is_union(members.nodes[node].ty)
            && members.nodes[node].children.iter().all(|&child| members.nodes[child].is_bit_field)
    }
}
