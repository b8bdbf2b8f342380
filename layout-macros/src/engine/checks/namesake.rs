//! Finds the C declaration that a Rust item is named after.

use c_layout_core::{Type, TypeId};

use super::checker::Checker;
use super::{Outcome, Subject};
use crate::engine::c::Namespace;
use crate::engine::collections::Gather;
use crate::engine::names::{is_recased, unescaped};
use crate::engine::rust::{Enum, Item, Kind};

impl Checker<'_> {
    /// The name that the user gave for the item's C side.
    pub fn stated_name(&self, item: &Item) -> Option<String> {
        let of_check = self.options.name.as_deref();
        item.settings
            .name
            .as_deref()
            .or(of_check)
            .or_else(|| self.options.renamed(&item.name))
            .map(str::to_owned)
    }

    /// The first of the names that `name` may have in C for which `exists` holds.
    ///
    /// Case and underscores are ignored only if `is_binding`, so that a helper is not taken for a C type by chance.
    pub fn find_name(
        &mut self,
        name: &str,
        namespace: Namespace,
        is_binding: bool,
        exists: &dyn Fn(&Self, &str) -> bool,
    ) -> Option<String> {
        let prefix = self.options.prefix.as_str();
        let prefixed = [prefix, name].concat();
        let shouted =
            if prefix.is_empty() { name.to_owned() } else { format!("{}_{name}", prefix.to_uppercase()) };
        if let Some(found) =
            [prefixed.as_str(), &shouted, name, unescaped(name)].into_iter().find(|name| exists(self, name))
        {
            return Some(found.to_owned());
        }
        for wanted in [prefixed.as_str(), name] {
            // `__timeval` is named so as not to be `timeval`.
            if !(is_binding || wanted.len() > name.len()) || name.starts_with('_') {
                continue;
            }
            let candidates: Vec<String> =
                self.header.index(namespace).loosely(wanted).into_iter().map(str::to_owned).gather();
            let may_be_it = |c: &String| !matches!(namespace, Namespace::Constants) || is_recased(wanted, c);
            let mut candidates = candidates.into_iter().filter(|name| exists(self, name) && may_be_it(name));
            let Some(first) = candidates.next() else { continue };
            // A typedef and the tag that it names are no ambiguity.
            let resolved = |name: &str| self.declared_type(name, true).map(|ty| self.header.resolved(ty));
            if candidates
                .all(|other| matches!(namespace, Namespace::Types) && resolved(&other) == resolved(&first))
            {
                return Some(first);
            }
        }
        None
    }

    /// `struct stat` and `typedef .. *stat` can both exist; a Rust record means the one that is a record.
    fn declared_type(&self, name: &str, prefers_tag: bool) -> Option<TypeId> {
        let unit = &self.header.unit;
        let typedef = unit.typedef(name);
        let is_tagged = |ty: &TypeId| matches!(self.header.resolved(*ty), Type::Record(_) | Type::Enum(_));
        typedef.filter(|ty| !prefers_tag || is_tagged(ty)).or_else(|| unit.tag(name)).or(typedef)
    }

    pub fn type_namesake(&mut self, item: &Item) -> Option<TypeId> {
        let prefers_tag = match &item.kind {
            Kind::Record(record) => !record.repr.transparent,
            Kind::Enum(_) => true,
            Kind::Alias(_) => matches!(self.view.subject, Subject::Type),
            _ => return None,
        };
        if let Some(name) = self.stated_name(item) {
            return self
                .declared_type(&name, prefers_tag)
                .or_else(|| self.header.unit.type_named(&name).ok());
        }
        // bindgen's name for an anonymous enum says nothing, but its variants do.
        if let (Kind::Enum(Enum { variants, .. }), true) = (&item.kind, item.name.contains("_bindgen_ty_")) {
            let (id, _) = self.header.unit.enumerator(&variants.first()?.name)?;
            return Some(self.header.unit.types()[id].ty);
        }
        let exists = |checker: &Self, name: &str| checker.declared_type(name, false).is_some();
        let is_binding = !self.view.is_many() || item.repr().is_for_c();
        let found = self.find_name(&item.name, Namespace::Types, is_binding, &exists);
        let found = found.or_else(|| self.header.follow_macro(&item.name));
        let is_exact = found.as_ref() == Some(&item.name);
        let by_name = found.and_then(|name| self.declared_type(&name, prefers_tag));
        // A union `Value` may be a helper beside C's `typedef int value`.
        let is_chance = |&ty: &TypeId| {
            let has_parts =
                matches!(&item.kind, Kind::Record(record) if record.fields.len() > 1 && record.has_parts());
            let is_scalar =
                matches!(self.header.resolved(ty), Type::Int(_) | Type::Enum(_) | Type::Pointer(_));
            self.view.is_many() && !is_exact && has_parts && is_scalar
        };
        let by_name = by_name.filter(|ty| !is_chance(ty)).or_else(|| self.tag_after_keyword(&item.name));
        let by_name = by_name.filter(|&ty| is_binding || self.looks_like_a_binding(item, ty, is_exact));
        match (by_name, self.options.text.is_some() && !self.view.is_many()) {
            (None, true) => Some(self.header.unit.top_level_types())
                .filter(|types| types.len() == 1)
                .map(|types| types[0]),
            _ => by_name,
        }
    }

    /// bindgen's `--c-naming` writes `struct stat` as `struct_stat`.
    fn tag_after_keyword(&self, name: &str) -> Option<TypeId> {
        let (_, tag) =
            name.split_once('_').filter(|(word, _)| matches!(*word, "struct" | "union" | "enum"))?;
        self.header.unit.tag(tag)
    }

    /// Tells a binding that lacks its `repr` from a safe wrapper that shares the C type's name.
    fn looks_like_a_binding(&mut self, item: &Item, ty: TypeId, is_exact: bool) -> bool {
        match (&item.kind, self.header.resolved(ty)) {
            _ if item.generics.has_types => false,
            (Kind::Record(record), _) if record.repr.transparent || record.has_no_data() => true,
            (Kind::Record(record), Type::Record(_)) if !is_exact && !record.is_tuple => {
                self.shares_a_name(record, ty)
            }
            (Kind::Record(_), _) => is_exact,
            (Kind::Enum(enumeration), _) if !is_exact => {
                enumeration.variants.is_empty() || self.is_meant_as(item, ty)
            }
            _ => true,
        }
    }

    /// Whether it is an error that the item has no C type.
    pub fn needs_namesake(&self, index: usize) -> bool {
        let item = &self.view.items[index];
        let is_type = matches!(item.kind, Kind::Record(_) | Kind::Enum(_) | Kind::Alias(_));
        let is_from_bindgen = item.name.starts_with("__Bindgen") || item.name == "__IncompleteArrayField";
        is_type
            && self.namesakes[index].is_none()
            && (!self.view.is_many()
                || self.stated_name(item).is_some()
                || (item.repr().is_for_c() && !self.helpers.is_used[index] && !is_from_bindgen))
    }

    pub fn no_type_namesake(&mut self, item: &Item) -> Outcome {
        if self.view.is_many() || self.options.text.is_none() {
            return self.no_namesake(item, Namespace::Types, "type");
        }
        let unit = &self.header.unit;
        let candidates: Vec<String> = unit.top_level_types().iter().map(|&ty| unit.spell(ty)).gather();
        let wanted = self.stated_name(item).unwrap_or_else(|| item.name.clone());
        let help = match candidates.first() {
            Some(first) => {
                format!("it defines `{}`; choose one, as in `name = \"{first}\"`", candidates.join("`, `"))
            }
            None => "define a struct, union, enum or typedef in it".to_owned(),
        };
        self.cannot_check(item, &format!("the C text has no type `{wanted}`"), &help)
    }

    pub fn no_namesake(&mut self, item: &Item, namespace: Namespace, noun: &str) -> Outcome {
        let (stated, prefix) = (self.stated_name(item), self.options.prefix.as_str());
        let tried = if stated.is_some() || prefix.is_empty() {
            String::new()
        } else {
            format!(", with or without `{prefix}`")
        };
        let prefixed = stated.clone().unwrap_or_else(|| [prefix, &item.name].concat());
        let wanted = stated.unwrap_or_else(|| item.name.clone());
        if let Some(problem) = self.header.unit.problem_naming(&wanted) {
            let reason = format!("the C declaration of `{wanted}` was not understood: {problem}");
            return self.cannot_check(item, &reason, &self.skip_advice(item));
        }
        let near = self.header.index(namespace).suggestion(&prefixed);
        let help = match self.view.is_many() {
            true => format!(
                "if C calls it something else, add `rename({} = \"..\")`; else remove it, or {}",
                item.name,
                self.skip_advice(item)
            ),
            false => "name the C type with `name = \"..\"`, or add the header that declares it".to_owned(),
        };
        self.cannot_check(item, &format!("C has no {noun} `{wanted}`{tried}{near}"), &help)
    }
}
