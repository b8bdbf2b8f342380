//! Chooses how a Rust type is checked against its C type, and checks aliases, wrappers and opaque types.

use c_layout_core::{FloatKind, NoLayout, Type, TypeId};

use super::checker::{Checker, Place};
use super::helpers::Holder;
use super::known::Form;
use super::probes::Use;
use super::spec::Spec;
use super::{Outcome, Subject};
use crate::engine::c::Described;
use crate::engine::names::shortened;
use crate::engine::rust::{Item, Kind, Record, Visibility};

pub const MISSING_REPR: &str = "it has no `repr(C)`, so Rust may lay it out in any way";

/// The rows of a check that compares a list of types.
#[derive(Default)]
pub struct Rows(Vec<(usize, [String; 4])>);

impl Rows {
    /// `subject` is empty for the item's whole type.
    pub fn add(&mut self, slot: usize, subject: String, spelling: &str, c: &Described) {
        self.0.push((
            slot,
            [
                subject,
                c.spelling.clone(),
                shortened(spelling).into_owned(),
                c.instead_of(spelling).to_owned(),
            ],
        ));
    }

    /// A call of the facade's `typed`. `linkage` is an expression of its type `Linkage`.
    pub fn call(&self, title: &str, notes: &str, faults: &str, linkage: &str) -> String {
        let mut spec = Spec::default();
        spec.text(title).text(notes).text(faults).number(self.0.len());
        for (slot, [subject, c_spelling, spelling, replacement]) in &self.0 {
            spec.number(*slot).text(subject).text(c_spelling).text(spelling).text(replacement);
        }
        format!("__c::typed(__C_TYPES,{},{linkage},{})", faults.is_empty(), spec.literal())
    }
}

impl Checker<'_> {
    pub fn check_type(&mut self, index: usize, ty: TypeId) -> Outcome {
        let item = &self.view.items[index];
        if !self.view.reaches(item, item.visibility) {
            let is_helper = item.visibility == Visibility::Private && matches!(item.kind, Kind::Alias(_));
            return if is_helper { Outcome::Helper } else { self.out_of_reach(item) };
        }
        if item.generics.has_types {
            self.knowledge[index].is_no_wrapper = true;
            let help = format!(
                "check each instance with `check_type!({}<..>, ..)`, and {}",
                item.name,
                self.skip_advice(item)
            );
            return self.cannot_check(item, "it has type or const parameters", &help);
        }
        let title = self.title(item, &self.header.cite_type(ty));
        if let Some(outcome) = self.check_low_bits(item, ty) {
            return outcome;
        }
        match &item.kind {
            _ if item.settings.is_opaque => self.check_size_only(index, ty, &title),
            Kind::Record(record) => self.check_struct(index, record, ty, &title),
            Kind::Enum(enumeration) if enumeration.variants.is_empty() => {
                self.check_opaque(index, ty, &title)
            }
            Kind::Enum(enumeration) => self.check_enum(index, enumeration, ty, &title),
            _ if matches!(self.view.subject, Subject::Type) && self.header.is_record(ty) => {
                self.check_foreign(item, ty, &title)
            }
            Kind::Alias(spelling) => {
                self.note_use(item.module, spelling, Some(ty), Holder::Name);
                Outcome::Calls(vec![self.compare_whole(item, spelling, ty, &title)])
            }
            _ => Outcome::Helper,
        }
    }

    fn check_low_bits(&self, item: &Item, ty: TypeId) -> Option<Outcome> {
        let wanted = self.options.low_bits?;
        let align = match self.header.unit.layout(ty) {
            Ok(layout) => layout.align.min(layout.standard_align),
            Err(reason) => {
                return Some(self.cannot_check(
                    item,
                    &format!("`low_bits` needs an alignment, and {reason}"),
                    "remove `low_bits`",
                ));
            }
        };
        let free = align.trailing_zeros();
        let title = format!(
            "`{}` asks for {wanted} free low bits in a pointer to {}",
            item.name,
            self.header.cite_type(ty)
        );
        let help = format!(
            "use `low_bits = {free}`, or raise the C type's alignment to {}",
            1u128 << wanted.min(127)
        );
        (free < wanted)
            .then(|| self.mismatch(&title, &format!("C aligns it to {align}, which leaves {free}"), &help))
    }

    fn check_struct(&mut self, index: usize, record: &Record, ty: TypeId, title: &str) -> Outcome {
        let item = &self.view.items[index];
        let (layout, field) = (self.header.unit.layout(ty), record.wrapped_field());
        let has_no_data = record.has_no_data() || record.is_placeholder();
        if layout.is_ok() && matches!(&record.fields[..], [field] if field.name == "_bindgen_opaque_blob") {
            return self.check_size_only(index, ty, title);
        }
        let is_wrapper = match (field, self.header.resolved(ty)) {
            (None, _) => false,
            _ if has_no_data => false,
            (Some(field), Type::Record(id)) => {
                let has_one_member = match &self.header.unit.types()[id].members[..] {
                    [_, flexible] => flexible.bit_size == 0 && record.fields.len() == 2,
                    members => members.len() == 1,
                };
                let holds_whole = field.spelling.rsplit("::").next() == Some(&item.name)
                    || self.view.mentions(item.module, &field.spelling).iter().any(|&inner| {
                        self.namesakes[inner]
                            .is_some_and(|inner| self.header.resolved(inner) == Type::Record(id))
                    }) && !field.spelling.contains(['*', '&', '<']);
                let pairs = if record.is_tuple { has_one_member } else { self.shares_a_name(record, ty) };
                // An array or tuple is not the record under another name; it would pass for any of that size.
                let may_name_it =
                    !field.spelling.starts_with(['[', '(']) && (record.repr.transparent || record.is_tuple);
                holds_whole || (layout.is_ok() && !pairs && may_name_it)
            }
            _ => true,
        };
        if is_wrapper {
            return self.check_wrapper(index, record, ty, title);
        }
        match (self.header.resolved(ty), layout) {
            (Type::Record(_), Ok(_)) if !record.wraps_void() || self.shares_a_name(record, ty) => {
                self.check_record(index, record, ty, title)
            }
            (
                Type::Complex(_)
                | Type::Vector { .. }
                | Type::Float(FloatKind::LongDouble)
                | Type::MemberPointer { .. },
                Ok(_),
            ) if !has_no_data => self.check_size_only(index, ty, title),
            (_, Ok(_)) if !has_no_data => {
                let c = self.header.describe(ty);
                self.mismatch(
                    title,
                    "the C type is not a struct or union",
                    &format!("use `{}`, or a struct with that as its one field", c.replacement),
                )
            }
            _ => self.check_opaque(index, ty, title),
        }
    }

    fn check_wrapper(&mut self, index: usize, record: &Record, ty: TypeId, title: &str) -> Outcome {
        let item = &self.view.items[index];
        if !record.repr.fixes_layout() {
            return self.mismatch(title, MISSING_REPR, "add `#[repr(transparent)]`");
        }
        let spelling = record.wrapped_field().map_or("", |field| &field.spelling);
        self.note_use(item.module, spelling, Some(ty), Holder::Field);
        // Handles and enums look alike inside, so their newtypes are told apart by what they are meant for.
        let meant_for = match self.header.resolved(ty) {
            Type::Enum(_) => Some(ty),
            Type::Pointer(pointee) if self.header.is_record(pointee) => Some(pointee),
            _ => None,
        };
        if let Some(ty) = meant_for {
            let identity = self.header.identity(ty);
            self.knowledge[index].identities.push(identity);
        }
        let guide = self.header.describe(ty).guide.clone();
        self.guide_wrappers(item.module, spelling, &guide);
        self.knowledge[index].guide.merge(&guide);
        let mut calls = vec![self.compare_whole(item, spelling, ty, title)];
        if self.header.unit.layout(ty).is_ok() {
            calls.push(self.compare_size(item, ty, title));
        }
        Outcome::Calls(calls)
    }

    /// Compares the item's own type with `ty`.
    fn compare_whole(&mut self, item: &Item, shown: &str, ty: TypeId, title: &str) -> String {
        let (c, rust) = (self.header.describe(ty), self.view.ty(item));
        let probe = || format!("__P::<{rust}>::NEW");
        let is_alias = matches!(item.kind, Kind::Alias(_));
        let place = Place { item, spelling: if is_alias { shown } else { "" }, probe: &probe };
        let used =
            if self.view.is_many() || self.header.unit.layout(ty).is_err() { Use::Named } else { Use::Whole };
        let mut rows = Rows::default();
        rows.add(self.slot(&place, &c, used).0, String::new(), shown, &c);
        rows.call(title, self.notes, "", "__c::Linkage::NONE")
    }

    fn compare_size(&self, item: &Item, ty: TypeId, title: &str) -> String {
        let (size, align) = self.header.unit.layout(ty).map_or((0, 0), |layout| (layout.size, layout.align));
        format!("__c::sized::<{}>({size},{align},{title:?},{:?})", self.view.ty(item), self.notes)
    }

    fn check_size_only(&mut self, index: usize, ty: TypeId, title: &str) -> Outcome {
        let item = &self.view.items[index];
        if let Err(reason) = self.header.unit.layout(ty) {
            return self.cannot_check(item, &self.no_layout(ty, &reason), &self.skip_advice(item));
        }
        if matches!(&item.kind, Kind::Record(record) if !record.repr.fixes_layout()) {
            return self.mismatch(title, MISSING_REPR, "add `#[repr(C)]`");
        }
        if self.header.is_record(ty) && !matches!(item.kind, Kind::Alias(_)) {
            self.make_known(index, Form::Record, ty);
            self.knowledge[index].is_inexact = true;
        }
        Outcome::Calls(vec![self.compare_size(item, ty, title)])
    }

    /// The Rust type can be right only by having no data.
    pub fn check_opaque(&mut self, index: usize, ty: TypeId, title: &str) -> Outcome {
        let item = &self.view.items[index];
        let layout = self.header.unit.layout(ty);
        if !self.view.is_many() && layout != Err(NoLayout::Incomplete) {
            return match layout {
                Err(reason) => self.cannot_check(item, &self.no_layout(ty, &reason), &self.skip_advice(item)),
                Ok(layout) => self.mismatch(
                    title,
                    &format!("C has {} bytes and Rust has no data", layout.size),
                    "bind its contents",
                ),
            };
        }
        self.knowledge[index].is_no_wrapper = true;
        let is_placeholder = matches!(&item.kind, Kind::Record(record) if record.is_placeholder());
        if let Kind::Record(record) = &item.kind {
            for field in &record.fields {
                self.note_use(item.module, &field.spelling, None, Holder::Field);
            }
        }
        // With `typedef struct a *handle`, `*mut handle` is a way to write the handle.
        let pointee = self.innermost(ty);
        if matches!(self.header.resolved(pointee), Type::Record(_) | Type::Enum(_) | Type::Void) {
            self.make_known(index, if is_placeholder { Form::Opaque } else { Form::OpaqueIfEmpty }, pointee);
        }
        let reason = layout.err().map_or_else(
            || "it has data, and no field that pairs with C".to_owned(),
            |reason| self.no_layout(ty, &reason),
        );
        let help = format!(
            "make it opaque, with `_opaque: [u8; 0]` as its only field; add the header that defines it; or {}",
            self.skip_advice(item)
        );
        let text = self.cannot_check_text(item, &reason, &help);
        Outcome::Calls(vec![format!(
            "__c::opaque::<{}>({},{text:?})",
            self.view.ty(item),
            u8::from(is_placeholder)
        )])
    }

    pub fn no_layout(&self, ty: TypeId, reason: &NoLayout) -> String {
        let citation = self.header.cite_type(ty);
        let cited = citation.rsplit_once(" on ").map_or(citation.as_str(), |(cited, _)| cited);
        match reason {
            NoLayout::Incomplete => format!("C declares {cited} but does not define it"),
            NoLayout::Unsupported(reason) => format!("{cited} is unsupported: {reason}"),
        }
    }

    pub fn make_known(&mut self, index: usize, form: Form, ty: TypeId) {
        let (identity, knowledge) = (self.header.identity(ty), &mut self.knowledge[index]);
        knowledge.form = Some(form);
        if !knowledge.identities.contains(&identity) {
            knowledge.identities.push(identity);
        }
    }
}
