//! Pairs a record's fields with C's members by name.
//!
//! Whatever depends on offsets is finished by the facade, since only rustc knows those.

use c_layout_core::{Type, TypeId};

use super::checker::Checker;
use super::view::View;
use crate::engine::c::Members;
use crate::engine::collections::{Gather, Index};
use crate::engine::names::{loose, means_padding, suggestion};
use crate::engine::rust::{Field, Item, Kind, Record};

/// The facade's `Duty`, in its order.
#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    Typed,
    Opaque,
    Covered,
    ByPlace,
    Bits,
    UnnamedBits,
    Reserved,
    ReservedOrByPlace,
    Spanned,
    Missing,
}

/// The facade's `FieldRole`, in the order that it reads them.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Paired,
    Leftover,
    Filler,
    Skipped,
}

pub struct Row {
    pub node: usize,
    pub duty: Duty,
    pub is_optional: bool,
    pub field: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Claim {
    Free,
    /// Something inside it is paired.
    Entered,
    Field(usize, Duty),
    Skipped,
}

pub struct Pairing {
    pub members: Members,
    pub claims: Vec<Claim>,
    /// For each field.
    pub roles: Vec<Role>,
    pub rows: Vec<Row>,
    pub faults: String,
    /// Some part of the C type is not compared with a field of its own type.
    pub is_inexact: bool,
    pub has_pair_by_name: bool,
}

impl Pairing {
    fn is_free(&self, node: usize) -> bool {
        matches!(self.claims.get(node), None | Some(Claim::Free))
    }

    /// Free, and not part of a member that is paired whole.
    fn is_available(&self, node: usize) -> bool {
        let mut outer = self.members.nodes[node].parent;
        while outer != 0 && matches!(self.claims.get(outer), None | Some(Claim::Free | Claim::Entered)) {
            outer = self.members.nodes[outer].parent;
        }
        outer == 0 && self.is_free(node)
    }

    fn claim(&mut self, node: usize, claim: Claim) {
        self.claims.resize(self.members.nodes.len(), Claim::Free);
        self.claims[node] = claim;
        let mut parent = self.members.nodes[node].parent;
        while self.is_free(parent) {
            self.claims[parent] = Claim::Entered;
            parent = self.members.nodes[parent].parent;
        }
    }

    fn pair(&mut self, index: usize, field: &Field, node: usize) {
        let duty = match (self.members.nodes[node].is_bit_field, field.settings.is_opaque) {
            (true, _) => Duty::Bits,
            (_, true) => Duty::Opaque,
            _ => Duty::Typed,
        };
        let is_skipped = self.roles[index] == Role::Skipped;
        self.claim(node, if is_skipped { Claim::Skipped } else { Claim::Field(index, duty) });
        // A field that is named like one bit-field may hold its neighbours too.
        if duty != Duty::Bits {
            self.roles[index] = Role::Paired;
        }
    }

    /// The range of C bits in which each field must lie, going by the paired fields around it.
    pub fn gaps(&self, is_union: bool) -> Vec<(u64, u64)> {
        let mut gaps = vec![(0, u64::MAX); self.roles.len()];
        let mut places = vec![None; self.roles.len()];
        for row in self.rows.iter().filter(|row| matches!(row.duty, Duty::Typed | Duty::Opaque) && !is_union)
        {
            let node = &self.members.nodes[row.node];
            if let Some(field) = row.field {
                places[field] = Some((node.bit_offset, node.bit_offset + node.bit_size));
            }
        }
        let (mut start, mut end) = (0, u64::MAX);
        for (forward, backward) in (0..gaps.len()).zip((0..gaps.len()).rev()) {
            (gaps[forward].0, gaps[backward].1) = (start, end);
            start = places[forward].map_or(start, |place| place.1);
            end = places[backward].map_or(end, |place| place.0);
        }
        gaps
    }
}

impl Checker<'_> {
    pub fn pair_fields(&mut self, item: &Item, record: &Record, ty: TypeId) -> Pairing {
        let role = |field: &Field| match field.name.as_bytes() {
            _ if field.settings.is_skipped || self.skips_part(&item.name, &field.name) => Role::Skipped,
            [b'_', ..] | b"bindgen_union_field" => Role::Filler,
            _ => Role::Leftover,
        };
        let mut pairing = Pairing {
            members: Members::new(self.header, ty),
            claims: Vec::new(),
            roles: record.fields.iter().map(role).gather(),
            rows: Vec::new(),
            faults: String::new(),
            is_inexact: false,
            has_pair_by_name: false,
        };
        let mut unpaired: Vec<usize> = (0..record.fields.len()).gather();
        unpaired.retain(|&index| !self.pair_as_stated(&mut pairing, item, index, &record.fields[index]));
        if !record.is_tuple {
            self.pair_by_name(&mut pairing, record, &mut unpaired);
        }
        pairing.has_pair_by_name = !pairing.is_free(0);
        if record.is_tuple {
            pair_by_position(self.view, &mut pairing, item, record, &unpaired);
        } else if !unpaired.is_empty() {
            self.pair_anonymous(&mut pairing, item, record, &unpaired);
            self.pair_flexible(&mut pairing, item, record);
        }
        self.skip_members(&mut pairing, item, ty);
        self.list_duties(&mut pairing, 0);
        pairing
    }

    /// By `name`, `covers` or `rename`.
    fn pair_as_stated(&mut self, pairing: &mut Pairing, item: &Item, index: usize, field: &Field) -> bool {
        let settings = &field.settings;
        let stated = settings
            .name
            .as_deref()
            .map(|name| (name, true))
            .or_else(|| self.renamed_part(&item.name, &field.name));
        if stated.is_none() && settings.covers.is_empty() {
            return false;
        }
        let covered = settings.covers.iter().map(|name| (name.as_str(), true));
        for (name, is_certain) in covered.chain(stated.filter(|_| settings.covers.is_empty())) {
            match self.member_named(&mut pairing.members, name) {
                Some(node) if pairing.is_available(node) && settings.covers.is_empty() => {
                    pairing.pair(index, field, node)
                }
                Some(node) if pairing.is_available(node) => {
                    pairing.claim(node, Claim::Field(index, Duty::Covered));
                    pairing.roles[index] = Role::Paired;
                }
                // The same `rename` may be meant for another record, or for an item.
                _ if !is_certain => return false,
                Some(_) => {
                    pairing.faults +=
                        &format!("\n  > `{}` names C's `{name}`, which another field stands for", field.name)
                }
                None => {
                    let near = suggestion(name, &pairing.members.names_in(0));
                    pairing.faults +=
                        &format!("\n  > `{}` names `{name}`, which is no member in C{near}", field.name);
                    pairing.roles[index] = Role::Paired;
                }
            }
        }
        true
    }

    /// Follows a macro such as `#define st_atime st_atim.tv_sec`, as C code that names the member would.
    pub fn member_named(&mut self, members: &mut Members, name: &str) -> Option<usize> {
        members.find(self.header, name).or_else(|| {
            let path = self.header.follow_macro(name)?;
            members.find(self.header, &path)
        })
    }

    fn pair_by_name(&mut self, pairing: &mut Pairing, record: &Record, unpaired: &mut Vec<usize>) {
        // Padding is often numbered and typed differently on the two sides, so it is compared by place.
        let is_padding = |field: &Field| field.name.as_bytes()[0] == b'_' && means_padding(&field.name);
        unpaired.retain(|&index| {
            let field = &record.fields[index];
            let in_same_position =
                pairing.members.nodes.get(index + 1).is_some_and(|node| node.name == field.name);
            let node = if in_same_position {
                Some(index + 1)
            } else {
                self.member_named(&mut pairing.members, &field.name)
            };
            // A float is compared all the same, since it decides which registers carry the record.
            let is_float =
                |node: usize| matches!(self.header.element(pairing.members.nodes[node].ty), Type::Float(_));
            let node =
                node.filter(|&node| pairing.is_available(node) && (!is_padding(field) || is_float(node)));
            // A reserved array of `char` is only bytes.
            let is_bytes = |&node: &usize| {
                field.name.starts_with('_') && self.header.is_char_array(pairing.members.nodes[node].ty)
            };
            if let Some(node) = node.filter(is_bytes).filter(|_| pairing.roles[index] == Role::Filler) {
                pairing.claim(node, Claim::Field(index, Duty::Opaque));
                pairing.roles[index] = Role::Paired;
                return false;
            }
            node.inspect(|&node| pairing.pair(index, field, node)).is_none()
        });
        if unpaired.is_empty() {
            return;
        }
        // A member's own members may be bound in its place: `strings_time` for `strings.time`.
        for node in 1..pairing.members.nodes.len() {
            let outer = format!("{}_", pairing.members.nodes[node].name);
            if pairing.is_free(node)
                && self.header.is_record(pairing.members.nodes[node].ty)
                && outer.len() > 1
                && unpaired.iter().any(|&index| record.fields[index].name.starts_with(&outer))
            {
                pairing.members.open_named(self.header, node);
            }
        }
        let mut by_loose_name = Index::default();
        for (node, member) in pairing.members.nodes.iter().enumerate() {
            if pairing.is_free(node) && !member.name.is_empty() {
                by_loose_name.add(&loose(&member.name), node);
            }
        }
        // Filler goes last, so that `_flags` does not take what `Flags` stands for.
        for takes_filler in [false, true] {
            unpaired.retain(|&index| {
                let field = &record.fields[index];
                let may_pair = field.name.starts_with('_') == takes_filler
                    && !is_padding(field)
                    && !(takes_filler && field.looks_empty);
                match by_loose_name.get(&loose(&field.name)) {
                    &[node] if may_pair && pairing.is_available(node) => pairing.pair(index, field, node),
                    _ => return true,
                }
                false
            });
        }
    }

    /// Pairs an anonymous member with the field whose local type has its members' names.
    fn pair_anonymous(&mut self, pairing: &mut Pairing, item: &Item, record: &Record, unpaired: &[usize]) {
        let anonymous: Vec<usize> = (1..pairing.members.nodes.len())
            .filter(|&node| pairing.members.nodes[node].is_anonymous())
            .gather();
        for &index in if anonymous.is_empty() { &[] } else { unpaired } {
            let field = &record.fields[index];
            let number =
                field.name.strip_prefix("__bindgen_anon_").and_then(|number| number.parse::<usize>().ok());
            let mut outermost =
                anonymous.iter().copied().filter(|&node| pairing.members.nodes[node].parent == 0);
            let mut chosen = number.and_then(|number| outermost.nth(number.wrapping_sub(1)));
            for local in self.view.mentions(item.module, &field.spelling) {
                if let (Kind::Record(local), None) = (&self.view.items[local].kind, self.namesakes[local]) {
                    let fits = |&node: &usize| {
                        pairing.is_free(node) && self.shares_a_name(local, pairing.members.nodes[node].ty)
                    };
                    chosen = chosen.or_else(|| anonymous.iter().copied().find(fits));
                }
            }
            if let Some(node) = chosen.filter(|&node| pairing.is_available(node)) {
                pairing.pair(index, field, node);
            }
        }
    }

    /// C's flexible array may be omitted, but a `[T; 0]` in its place will be read through, whatever its name.
    fn pair_flexible(&self, pairing: &mut Pairing, item: &Item, record: &Record) {
        let Some(&node) = pairing.members.nodes[0].children.last() else { return };
        let member = &pairing.members.nodes[node];
        if member.bit_size != 0 || !matches!(self.header.resolved(member.ty), Type::Array { .. }) {
            return;
        }
        for (index, field) in record.fields.iter().enumerate().rev() {
            let spelling = self.view.unaliased(item, &field.spelling).unwrap_or(&field.spelling);
            let is_array = spelling.ends_with("; 0]") || spelling.starts_with("__IncompleteArray");
            let holds_data = !(field.name.contains("align") || field.name.contains("marker"));
            if is_array && holds_data && pairing.roles[index] == Role::Leftover && pairing.is_free(node) {
                return pairing.pair(index, field, node);
            } else if !field.looks_empty {
                return;
            }
        }
    }

    fn skip_members(&mut self, pairing: &mut Pairing, item: &Item, ty: TypeId) {
        if self.options.skips.is_empty() {
            return;
        }
        let c_name = self.header.unit.spell(ty);
        let c_name = c_name.rsplit(' ').next().unwrap_or("");
        for node in 1..pairing.members.nodes.len() {
            let name = &pairing.members.nodes[node].name;
            if !name.is_empty() && (self.skips_part(&item.name, name) || self.skips_part(c_name, name)) {
                if let Some(Claim::Field(field, _)) = pairing.claims.get(node) {
                    pairing.roles[*field] = Role::Skipped;
                }
                pairing.claim(node, Claim::Skipped);
            }
        }
    }
}

/// A run of bit-fields takes one position.
fn pair_by_position(view: &View, pairing: &mut Pairing, item: &Item, record: &Record, unpaired: &[usize]) {
    let mut positions: Vec<usize> = pairing.members.nodes[0].children.clone();
    positions.dedup_by(|later, earlier| {
        pairing.members.nodes[*later].is_bit_field && pairing.members.nodes[*earlier].is_bit_field
    });
    positions.retain(|&node| pairing.is_free(node));
    let is_marker = |field: &Field| {
        field.looks_empty && !view.unaliased(item, &field.spelling).is_some_and(|it| it.ends_with(']'))
    };
    for (&index, node) in unpaired.iter().filter(|&&index| !is_marker(&record.fields[index])).zip(positions) {
        if !pairing.members.nodes[node].is_bit_field {
            pairing.pair(index, &record.fields[index], node);
        }
    }
}
