//! Checks a Rust enum against a C enum, or against an integer typedef and its constants.

use c_layout_core::{EnumId, Type, TypeId, Value};

use super::checker::Checker;
use super::known::Form;
use super::spec::Spec;
use super::{Outcome, pitfalls};
use crate::engine::collections::{Gather, Index};
use crate::engine::names::{loose, raw, suggestion};
use crate::engine::rust::{Enum, Item, Variant};

impl Checker<'_> {
    pub fn check_enum(&mut self, index: usize, enumeration: &Enum, ty: TypeId, title: &str) -> Outcome {
        let item = &self.view.items[index];
        let layout = match self.header.unit.layout(ty) {
            Ok(layout) => layout,
            Err(reason) => {
                return self.cannot_check(item, &self.no_layout(ty, &reason), &self.skip_advice(item));
            }
        };
        let (id, kind) = match self.header.resolved(ty) {
            Type::Enum(id) => (Some(id), self.header.unit.types()[id].underlying.clone().ok()),
            Type::Int(kind) => (None, Some(kind)),
            _ => (None, None),
        };
        let Some(kind) = kind else {
            let help = format!("use `{}` or a struct for it", self.header.describe(ty).replacement);
            return self.mismatch(title, "Rust has an enum and C has no enum or integer", &help);
        };
        let sign = if self.header.unit.abi().is_signed(kind) { 'i' } else { 'u' };
        let repr = format!("#[repr({sign}{})]", layout.size * 8);
        self.make_known(index, if id.is_some() { Form::Enum } else { Form::Integer }, ty);
        if enumeration.has_data {
            return self.mismatch(title, "a variant has fields, and a C enum has none", "remove the fields");
        }
        if !enumeration.repr.is_for_c() {
            return self.mismatch(
                title,
                super::types::MISSING_REPR,
                &format!("add `#[repr(C)]` or `{repr}`"),
            );
        }

        let (mut spec, mut values, mut paired) = (Spec::default(), String::new(), Index::default());
        let notes = id.map_or("", |id| pitfalls::of_enum(self.header, id)).to_owned() + self.notes;
        spec.text(title).text(&notes).wide(layout.size.into()).wide(layout.align.into()).text(&repr);
        // A helper whose names are all its own is held to C's values alone.
        let is_by_value = self.namesakes[index].is_none() && !self.is_meant_as(item, ty);
        for variant in &enumeration.variants {
            values += &format!("{}::{} as __c::Discriminant,", self.view.path(item), raw(&variant.name));
            let is_skipped = is_by_value
                || variant.settings.is_skipped
                || self.skips_part(&item.name, &variant.name)
                || self.options.skips(&variant.name);
            let found = self.variant_value(item, variant, id);
            spec.text(&variant.name).flag(is_skipped).flag(found.is_some());
            match found {
                Some((name, value)) => {
                    spec.text(&name).wide(value);
                    paired.add(&name, 0);
                }
                None => _ = spec.text(&suggestion(&variant.name, &self.enumerator_names(id))).wide(0),
            }
        }
        let (mut unnamed, mut count) = (Spec::default(), 0);
        for enumerator in id.map_or(&[][..], |id| &self.header.unit.types()[id].enumerators) {
            let name = self.header.unit.name(enumerator.name);
            if paired.get(name).is_empty() && !self.options.skips(name) && !self.skips_part(&item.name, name)
            {
                unnamed.text(name).wide(enumerator.value);
                count += 1;
            }
        }
        spec.number(count).append(&unnamed);
        Outcome::Calls(vec![format!(
            "__c::enumeration::<{}>(&[{values}],{})",
            self.view.ty(item),
            spec.literal()
        )])
    }

    /// The name and value of the C constant that `variant` stands for.
    fn variant_value(
        &mut self,
        item: &Item,
        variant: &Variant,
        id: Option<EnumId>,
    ) -> Option<(String, i128)> {
        let stated = variant
            .settings
            .name
            .as_deref()
            .or_else(|| self.renamed_part(&item.name, &variant.name).map(|(name, _)| name));
        let name = match (stated, id) {
            (Some(name), _) => name.to_owned(),
            (None, Some(id)) => self.enumerator_like(id, &item.name, &variant.name)?,
            (None, None) => self.constant_of_type(&item.name, &variant.name)?,
        };
        if let Some(id) = id {
            let unit = &self.header.unit;
            return unit.types()[id]
                .enumerators
                .iter()
                .find(|known| unit.name(known.name) == name)
                .map(|known| (name.clone(), known.value));
        }
        match self.header.unit.eval(&name).ok()?.value {
            Value::Int(value) => Some((name, value)),
            _ => None,
        }
    }

    fn enumerator_names(&self, id: Option<EnumId>) -> Vec<&str> {
        let unit = &self.header.unit;
        id.map_or_else(Vec::new, |id| {
            unit.types()[id].enumerators.iter().map(|enumerator| unit.name(enumerator.name)).gather()
        })
    }

    /// The enumerator that Rust's `owner::name` stands for: `LEVEL_QUIET` for `Level::Quiet`.
    pub fn enumerator_like(&mut self, id: EnumId, owner: &str, name: &str) -> Option<String> {
        let prefix = self.options.prefix.as_str();
        let index = self.header.enumerators(id);
        let wanted = [
            name.to_owned(),
            [prefix, name].concat(),
            [owner, name].concat(),
            [prefix, owner, name].concat(),
            [&index.common_prefix, name].concat(),
        ];
        for wanted in &wanted {
            let same = index.names.loosely(wanted);
            if let Some(found) =
                same.iter().find(|found| **found == wanted).or(same.first().filter(|_| same.len() == 1))
            {
                return Some((*found).to_owned());
            }
        }
        // The enumerators may not all share a prefix: accept the one whose last words are the name.
        let (wanted, names) = (loose(name), self.enumerator_names(Some(id)));
        let ends_in_name =
            |full: &&&str| full.match_indices(['_', ':']).any(|(at, _)| loose(&full[at + 1..]) == wanted);
        let mut found = names.iter().filter(ends_in_name);
        found.next().filter(|_| found.next().is_none()).map(|&name| name.to_owned())
    }
}
