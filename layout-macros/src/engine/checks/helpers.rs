//! Follows a type's spelling to the local types in it that have no C namesake.
//!
//! Such a type is checked against the C type at the place that uses it, if their members' names show that it is
//! meant to be that type. This is how the Rust type for an anonymous union gets checked.

use c_layout_core::{Type, TypeId};

use super::checker::Checker;
use crate::engine::c::{Guide, Members};
use crate::engine::collections::{Gather, Index};
use crate::engine::names::loose;
use crate::engine::rust::spelling::{callback_parts, is_direct};
use crate::engine::rust::{Item, Kind, Record};

pub struct Helpers {
    /// For each item, whether a checked record holds it.
    pub is_used: Vec<bool>,
    /// Items that are still to be checked, and against what.
    pub adopted: Vec<(usize, TypeId)>,
    /// For each item, the C types that it has been met at.
    visited: Vec<Vec<(Option<TypeId>, Holder)>>,
}

impl Helpers {
    pub fn new(count: usize) -> Self {
        Self { is_used: vec![false; count], adopted: Vec::new(), visited: vec![Vec::new(); count] }
    }
}

/// What kind of place has a type.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    /// Only this excuses a type from having a namesake.
    Field,
    /// The signature of a callback in a field. It excuses a type only if C has nothing there to compare it with.
    Callback,
    /// An alias or static.
    Name,
    /// It adopts a type only to report its missing `repr`.
    Signature,
}

impl Checker<'_> {
    /// Notes that a checked item holds a `spelling` where C has `ty`.
    pub fn note_use(&mut self, module: usize, spelling: &str, ty: Option<TypeId>, holder: Holder) {
        let mut pending = vec![(module, spelling, ty, holder)];
        while let Some((module, spelling, ty, holder)) = pending.pop() {
            let ty = ty.map(|ty| self.innermost(ty));
            if let Some(parts) = ty.and_then(|ty| self.parts_of_callback(spelling, ty)) {
                let holder = if holder == Holder::Field { Holder::Callback } else { holder };
                for (spelling, ty) in parts {
                    pending.push((module, spelling, ty, holder));
                }
                continue;
            }
            for index in self.view.mentions(module, spelling) {
                let item = &self.view.items[index];
                match &item.kind {
                    _ if !self.meet_helper(index, spelling, ty, holder) => {}
                    Kind::Alias(inner) => pending.push((item.module, inner, ty, holder)),
                    Kind::Record(record) => {
                        let ty = ty.filter(|_| record.wrapped_field().is_some());
                        for field in &record.fields {
                            pending.push((item.module, &field.spelling, ty, holder));
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    /// The result and each parameter, with C's type for it, if both sides have a callback.
    fn parts_of_callback<'s>(&self, spelling: &'s str, ty: TypeId) -> Option<Vec<(&'s str, Option<TypeId>)>> {
        let Type::Function(id) = self.header.resolved(ty) else { return None };
        let function = &self.header.unit.types()[id];
        let mut types =
            [function.result].into_iter().chain(function.params.iter().map(|parameter| parameter.ty));
        Some(callback_parts(spelling)?.into_iter().map(|part| (part, types.next())).gather())
    }

    /// Adopts the item if it can be checked against `ty`. Says whether the types inside it are still to be followed.
    fn meet_helper(&mut self, index: usize, spelling: &str, ty: Option<TypeId>, holder: Holder) -> bool {
        let item = &self.view.items[index];
        if self.namesakes[index].is_some() || self.helpers.visited[index].contains(&(ty, holder)) {
            return false;
        }
        self.helpers.visited[index].push((ty, holder));
        let is_comparable = ty.is_some_and(|ty| self.has_contents(ty)) && item.inner_spelling().is_none();
        self.helpers.is_used[index] |=
            holder == Holder::Field || (holder == Holder::Callback && !is_comparable);
        let may_adopt =
            !self.is_skipped(item) && (holder != Holder::Signature || !item.repr().fixes_layout());
        let adopted = ty.filter(|&ty| {
            may_adopt
                && (self.is_meant_as(item, ty) || (is_direct(spelling) && self.needs_no_names(item, ty)))
        });
        self.helpers.adopted.extend(adopted.map(|ty| (index, ty)));
        adopted.is_none()
    }

    /// Whether C has members or enumerators to compare.
    fn has_contents(&self, ty: TypeId) -> bool {
        matches!(self.header.resolved(ty), Type::Record(_) | Type::Enum(_))
            && self.header.unit.layout(ty).is_ok()
    }

    /// An enum can be held to C's values, and a record with no `repr` is wrong, whatever their parts are called.
    fn needs_no_names(&self, item: &Item, ty: TypeId) -> bool {
        let can_be_judged = match (&item.kind, self.header.resolved(ty)) {
            (Kind::Enum(enumeration), Type::Enum(_)) => !enumeration.variants.is_empty(),
            (Kind::Record(record), Type::Record(_)) => !record.repr.fixes_layout() && record.has_parts(),
            _ => false,
        };
        can_be_judged && self.has_contents(ty) && !item.generics.has_types
    }

    pub fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array { element: inner, .. } | Type::Pointer(inner) | Type::Atomic(inner) =
            self.header.resolved(ty)
        {
            ty = inner;
        }
        self.header.unit.types().resolve(ty)
    }

    pub fn is_meant_as(&mut self, item: &Item, ty: TypeId) -> bool {
        match (&item.kind, self.header.resolved(ty)) {
            _ if item.generics.has_types || self.header.unit.layout(ty).is_err() => false,
            (Kind::Record(record), Type::Record(id)) if record.is_tuple => {
                let holds_local_type = record
                    .fields
                    .iter()
                    .any(|field| !self.view.mentions(item.module, &field.spelling).is_empty());
                record.fields.len() == self.header.unit.types()[id].members.len() && !holds_local_type
            }
            (Kind::Record(record), Type::Record(_)) => {
                item.name.contains("_bindgen_ty_") || self.shares_a_name(record, ty)
            }
            (Kind::Enum(enumeration), Type::Enum(id)) => enumeration
                .variants
                .iter()
                .any(|variant| self.enumerator_like(id, &item.name, &variant.name).is_some()),
            _ => false,
        }
    }

    pub fn shares_a_name(&self, record: &Record, ty: TypeId) -> bool {
        let members = Members::new(self.header, ty);
        let mut names = Index::default();
        for name in members.names_in(0) {
            names.add(&loose(name), 0);
        }
        record
            .fields
            .iter()
            .any(|field| field.settings.name.is_some() || !names.get(&loose(&field.name)).is_empty())
    }

    /// A wrapper is probed where it is declared, so that probe must go as deep as any use of the wrapper does.
    pub fn guide_wrappers(&mut self, module: usize, spelling: &str, guide: &Guide) {
        if guide.inner.is_none() && guide.parts.is_empty() {
            return;
        }
        let (mut pending, mut visited) = (self.view.mentions(module, spelling), Vec::new());
        while let Some(index) = pending.pop() {
            let item = &self.view.items[index];
            if let (Some(inner), false) = (item.inner_spelling(), visited.contains(&index)) {
                visited.push(index);
                self.knowledge[index].guide.merge_every_level(guide);
                pending.append(&mut self.view.mentions(item.module, inner));
            }
        }
    }
}
