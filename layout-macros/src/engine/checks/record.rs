//! Writes the check of a struct or union from its pairing.

use c_layout_core::{Type, TypeId};

use super::Outcome;
use super::checker::{Checker, Place};
use super::helpers::Holder;
use super::known::{Form, Held};
use super::pairing::{Duty, Pairing, Role, Row};
use super::pitfalls;
use super::probes::{Use, field_probe};
use super::spec::Spec;
use super::types::MISSING_REPR;
use crate::engine::c::{Described, Floats};
use crate::engine::collections::Gather;
use crate::engine::names::{raw, shortened};
use crate::engine::rust::{Field, Item, Kind, Record};

impl Checker<'_> {
    pub fn check_record(&mut self, index: usize, record: &Record, ty: TypeId, title: &str) -> Outcome {
        let item = &self.view.items[index];
        if let Some(field) = record.fields.last().filter(|field| field.is_slice()) {
            let help = format!("write it as `{}; 0]`", field.spelling.trim_end_matches(']'));
            return self.cannot_check(
                item,
                &format!("`{}` is a slice, so the type has no size", field.name),
                &help,
            );
        }
        let mut pairing = self.pair_fields(item, record, ty);
        let may_be_opaque = self.view.is_many() && !pairing.has_pair_by_name;
        if may_be_opaque && record.has_no_data() {
            return self.check_opaque(index, ty, title);
        }
        if !record.repr.fixes_layout() {
            pairing.faults += &format!("\n  > {MISSING_REPR}\n  help: add `#[repr(C)]` to `{}`", item.name);
        }
        if self.header.is_union(ty) && pairing.roles.iter().all(|&role| role == Role::Filler) {
            // Arms may be omitted, but filler alone would check nothing.
            if let Some(row) =
                pairing.rows.iter_mut().find(|row| matches!(row.duty, Duty::Missing | Duty::ByPlace))
            {
                (row.duty, row.is_optional) = (Duty::Missing, false);
            }
        }
        let form = match (may_be_opaque, record.repr.transparent) {
            (true, _) => Form::OpaqueIfEmpty,
            (_, true) => Form::Transparent,
            _ => Form::Record,
        };
        self.make_known(index, form, ty);
        self.note_passing(index, record, ty, &pairing);
        match self.unreachable_fields(item, record, &mut pairing) {
            Some(names) => {
                let help = format!(
                    "move the check into its module, with `module = self`, or add `skip = [\"{}.{}\"]`",
                    item.name, names[0]
                );
                self.cannot_check(
                    item,
                    &format!("a file check cannot reach the private `{}`", names.join("`, `")),
                    &help,
                )
            }
            None => Outcome::Calls(vec![self.record_call(item, record, ty, &pairing, title, may_be_opaque)]),
        }
    }

    /// Notes what decides whether the record is safe to pass by value.
    fn note_passing(&mut self, index: usize, record: &Record, ty: TypeId, pairing: &Pairing) {
        let (item, nodes) = (&self.view.items[index], &pairing.members.nodes);
        let leftovers = pairing.roles.iter().filter(|&&role| role == Role::Leftover).count();
        let by_place = pairing
            .rows
            .iter()
            .filter(|row| row.duty == Duty::ByPlace || (row.is_optional && row.duty == Duty::Bits));
        let mut is_inexact =
            pairing.is_inexact || by_place.count() > leftovers || pairing.roles.contains(&Role::Skipped);
        // gcc counts an unnamed bit-field as an integer when it chooses registers, and clang does not.
        let words_with = |duty| {
            let rows = pairing.rows.iter().filter(move |row| row.duty == duty);
            rows.map(|row| nodes[row.node].bit_offset / 64)
        };
        is_inexact |=
            words_with(Duty::UnnamedBits).any(|word| words_with(Duty::Bits).all(|other| other != word));
        // A larger record with an integer in it travels the same way whatever else it holds.
        let is_small = self.header.unit.layout(ty).is_ok_and(|layout| layout.size <= 16);
        for row in &pairing.rows {
            let (Some(field), member) = (row.field, nodes[row.node].ty) else { continue };
            let held = match (row.duty, self.header.element(member)) {
                (Duty::Opaque | Duty::Covered, _) => Held::Other,
                (_, Type::Record(_)) if is_small || self.header.floats(ty) != Floats::Absent => {
                    is_inexact |= self.is_left_unchecked(item, &record.fields[field], member);
                    self.held_record(member)
                }
                _ => continue,
            };
            self.knowledge[index].held.push((field, held));
        }
        let knowledge = &mut self.knowledge[index];
        knowledge.is_inexact |= is_inexact;
        if pairing.roles.iter().all(|&role| role == Role::Paired) {
            return;
        }
        for (field, (start, end)) in pairing.gaps(record.is_union).into_iter().enumerate() {
            let may_have_a_duty = || {
                pairing.rows.iter().any(|row| {
                    matches!(row.duty, Duty::Bits | Duty::UnnamedBits)
                        && (start..end).contains(&nodes[row.node].bit_offset)
                })
            };
            match pairing.roles[field] {
                Role::Filler if record.fields[field].looks_empty => {}
                Role::Filler if !self.view.reaches(item, record.fields[field].visibility) => {
                    knowledge.is_inexact = true
                }
                Role::Filler if !may_have_a_duty() => knowledge.held.push((field, Held::Padding)),
                Role::Filler | Role::Leftover => knowledge.held.push((field, Held::Other)),
                Role::Paired | Role::Skipped => {}
            }
        }
    }

    fn held_record(&mut self, mut member: TypeId) -> Held {
        let mut dimensions = 0;
        while let Type::Array { element, .. } = self.header.resolved(member) {
            (member, dimensions) = (element, dimensions + 1);
        }
        match self.header.is_union(member) {
            true => Held::Union(dimensions, self.header.identity(member)),
            false => Held::Struct(dimensions),
        }
    }

    /// Whether the field's type is a local record that nothing will compare with `member`.
    fn is_left_unchecked(&mut self, item: &Item, field: &Field, member: TypeId) -> bool {
        let (view, member) = (self.view, self.innermost(member));
        view.mentions(item.module, &field.spelling).into_iter().any(|local| {
            matches!(&view.items[local].kind, Kind::Record(record) if record.wrapped_field().is_none())
                && self.namesakes[local].is_none()
                && !self.is_meant_as(&view.items[local], member)
        })
    }

    /// The private fields that the check needs and cannot reach. A skipped one excuses the members that it may hold.
    fn unreachable_fields<'r>(
        &self,
        item: &Item,
        record: &'r Record,
        pairing: &mut Pairing,
    ) -> Option<Vec<&'r str>> {
        if self.view.is_inside(item) {
            return None;
        }
        let mut names = Vec::new();
        for (index, (start, end)) in pairing.gaps(record.is_union).into_iter().enumerate() {
            let (field, nodes) = (&record.fields[index], &pairing.members.nodes);
            let may_hold = |row: &Row| {
                row.field == Some(index)
                    || (row.field.is_none()
                        && row.duty != Duty::Missing
                        && (start..end).contains(&nodes[row.node].bit_offset))
            };
            match pairing.roles[index] {
                _ if self.view.reaches(item, field.visibility) => {}
                Role::Skipped => pairing.rows.retain(|row| !may_hold(row)),
                Role::Filler | Role::Leftover if field.looks_empty => {}
                Role::Leftover => names.push(field.name.as_str()),
                _ if pairing
                    .rows
                    .iter()
                    .any(|row| may_hold(row) && !row.is_optional && row.duty != Duty::UnnamedBits) =>
                {
                    names.push(&field.name)
                }
                _ => {}
            }
        }
        Some(names).filter(|names| !names.is_empty())
    }

    /// A call of the facade's `record`.
    pub fn record_call(
        &mut self,
        item: &Item,
        record: &Record,
        ty: TypeId,
        pairing: &Pairing,
        title: &str,
        may_be_opaque: bool,
    ) -> String {
        let (rust, nodes) = (self.view.ty(item), &pairing.members.nodes);
        let (size, align) = self.header.unit.layout(ty).map_or((0, 0), |layout| (layout.size, layout.align));
        let mut typed = vec![None; record.fields.len()];
        let mut is_plain = pairing.faults.is_empty();
        for row in &pairing.rows {
            match (row.duty, row.field) {
                (Duty::Typed, Some(field)) => typed[field] = Some(row.node),
                _ => is_plain &= row.is_optional,
            }
        }
        is_plain &= !pairing.roles.contains(&Role::Leftover);

        let (mut fields, mut offsets, mut expected) =
            (Spec::default(), String::new(), format!("{size},{align},"));
        let (mut listed, mut count) = (vec![None; record.fields.len()], 0);
        for (index, field) in record.fields.iter().enumerate() {
            // When every member has a field of its own, the other fields can lie nowhere but in padding.
            let is_needed = typed[index].is_some() || !is_plain;
            if !is_needed || !self.view.reaches(item, field.visibility) {
                self.note_use(item.module, &field.spelling, None, Holder::Field);
                continue;
            }
            let slot = self.field_slot(item, field, typed[index].map(|node| nodes[node].ty), Use::Stored);
            fields
                .text(&field.name)
                .text(&shortened(&field.spelling))
                .number(pairing.roles[index] as usize)
                .number(slot);
            offsets = offsets + "__c::offset_of!(" + &rust + "," + &raw(&field.name) + "),";
            if let Some(node) = typed[index] {
                expected += &format!("{},", nodes[node].bit_offset / 8);
            }
            (listed[index], count) = (Some(count), count + 1);
        }

        let mut spec = Spec::default();
        let notes = pitfalls::of_record(self.header, ty) + self.notes;
        spec.text(title).text(&notes).text(&pairing.faults).text(&layout_advice(
            record,
            pairing,
            self.header.is_packed(ty),
        ));
        spec.flag(may_be_opaque).wide(size.into()).wide(align.into()).append(&fields);
        for row in &pairing.rows {
            let (node, c) = (&nodes[row.node], self.header.describe(nodes[row.node].ty));
            spec.text(if node.name.is_empty() { "(anonymous)" } else { &node.name })
                .text(&c.spelling)
                .text(c.instead_of(row.field.map_or("", |field| &record.fields[field].spelling)));
            spec.number(row.duty as usize)
                .flag(row.is_optional)
                .wide(node.bit_offset.into())
                .wide(node.bit_size.into());
            spec.number(row.field.and_then(|field| listed[field]).map_or(0, |field| field + 1));
        }
        self.write_candidates(&mut spec, item, record, pairing, &listed);
        let (rows, expected) = (pairing.rows.len(), if is_plain { expected.as_str() } else { "" });
        format!(
            "__c::record::<{rust},{count},{rows}>(__C_TYPES,[{offsets}],&[{expected}],{})",
            spec.literal()
        )
    }

    /// With no member, the slot only describes the field.
    fn field_slot(&mut self, item: &Item, field: &Field, member: Option<TypeId>, used: Use) -> usize {
        let view = self.view;
        let place =
            Place { item, spelling: &field.spelling, probe: &|| field_probe(&view.ty(item), &field.name) };
        let (slot, is_new) = match member {
            Some(member) => {
                let c = self.header.describe(member);
                self.slot(&place, &c, used)
            }
            None => self.slot(&place, &Described::anything(2), Use::Any),
        };
        if is_new || member.is_none() {
            self.note_use(item.module, &field.spelling, member, Holder::Field);
        }
        slot
    }

    /// Lists each leftover field with each member that it could be at the offset of.
    fn write_candidates(
        &mut self,
        spec: &mut Spec,
        item: &Item,
        record: &Record,
        pairing: &Pairing,
        listed: &[Option<usize>],
    ) {
        let (mut candidates, mut count, mut gaps) = (Spec::default(), 0, None);
        for (number, row) in pairing.rows.iter().enumerate() {
            if !matches!(row.duty, Duty::ByPlace | Duty::ReservedOrByPlace) {
                continue;
            }
            let node = &pairing.members.nodes[row.node];
            for (index, &(start, end)) in
                gaps.get_or_insert_with(|| pairing.gaps(record.is_union)).iter().enumerate()
            {
                let is_free = matches!(pairing.roles[index], Role::Leftover | Role::Filler);
                if let (Some(field), true) =
                    (listed[index], is_free && (start..=end).contains(&node.bit_offset))
                {
                    let is_opaque = record.fields[index].settings.is_opaque;
                    let slot = self.field_slot(
                        item,
                        &record.fields[index],
                        Some(node.ty).filter(|_| !is_opaque),
                        Use::Candidate,
                    );
                    candidates.number(number).number(field).number(slot);
                    count += 1;
                }
            }
        }
        spec.number(count).append(&candidates);
    }
}

/// The fix for misplaced fields, where the source alone shows one.
fn layout_advice(record: &Record, pairing: &Pairing, c_is_packed: bool) -> String {
    let fields = || pairing.rows.iter().filter_map(|row| row.field);
    if !record.is_union && !fields().is_sorted() {
        let names: Vec<&str> = fields().map(|field| record.fields[field].name.as_str()).gather();
        return format!("put the fields in C's order: `{}`", names.join("`, `"));
    }
    if record.repr.packed && !c_is_packed { "C does not pack this type: remove `packed`" } else { "" }
        .to_owned()
}
