//! The Rust items as generated code sees them: what to call them, and which parts it can reach.

use super::Subject;
use crate::engine::collections::Index;
use crate::engine::names::{raw, words};
use crate::engine::rust::{Item, Items, Kind, Module, Visibility};

pub struct View<'a> {
    pub items: &'a [Item],
    pub outline: &'a Items,
    pub subject: &'a Subject,
    types_by_name: Index,
}

impl<'a> View<'a> {
    pub fn new(outline: &'a Items, subject: &'a Subject) -> Self {
        let mut view = Self { items: &outline.items, outline, subject, types_by_name: Index::default() };
        if view.is_many() {
            for (index, item) in outline.items.iter().enumerate() {
                if matches!(item.kind, Kind::Record(_) | Kind::Enum(_) | Kind::Alias(_)) {
                    view.types_by_name.add(&item.name, index);
                }
            }
            for import in outline.modules.iter().flat_map(|module| &module.imports) {
                view.add_other_names(import);
            }
        }
        view
    }

    /// Follows `use inner::Type as Other`.
    fn add_other_names(&mut self, import: &str) {
        let words = words(import);
        let is_module = |name| self.outline.modules.iter().any(|module| module.is_named(name));
        if !words.first().is_some_and(|&root| matches!(root, "self" | "super" | "crate") || is_module(root)) {
            return;
        }
        for window in words.windows(3) {
            if let [name, "as", other] = *window {
                for index in self.types_by_name.get(name).to_vec() {
                    self.types_by_name.add(other, index);
                }
            }
        }
    }

    /// Whether this is a module or file, where not every item has to be a binding.
    pub fn is_many(&self) -> bool {
        matches!(self.subject, Subject::Module | Subject::File { .. })
    }

    /// The local types that `spelling` seems to name. This only steers the checks; rustc confirms each type.
    pub fn mentions(&self, module: usize, spelling: &str) -> Vec<usize> {
        let mut mentioned = Vec::new();
        let mut qualifier = "";
        for word in if self.types_by_name.is_empty() { Vec::new() } else { words(spelling) } {
            if let same_name @ [first, ..] = self.types_by_name.get(word) {
                let home = |index: usize| self.items[index].module;
                let is_named = |&&index: &&usize| self.outline.modules[home(index)].is_named(qualifier);
                let nearest = same_name
                    .iter()
                    .find(is_named)
                    .or_else(|| same_name.iter().find(|&&index| home(index) == module));
                mentioned.push(*nearest.unwrap_or(first));
            }
            qualifier = word;
        }
        mentioned
    }

    /// Whether a chain of wrappers and aliases in the item's module leads from it back to it.
    pub fn wraps_itself(&self, item: &Item) -> bool {
        let (mut pending, mut visited) = (vec![item], Vec::new());
        while let Some(outer) = pending.pop() {
            let Some(spelling) = outer.inner_spelling() else { continue };
            let spelling = spelling.replace("Self", &outer.name);
            for index in self.mentions(item.module, &spelling) {
                let inner = &self.items[index];
                // `struct Window(*mut sys::Window)` holds another type of its name.
                let is_elsewhere =
                    inner.module != item.module || spelling.contains(&format!("::{}", inner.name));
                if std::ptr::eq(inner, item) && !is_elsewhere {
                    return true;
                }
                if !is_elsewhere && !visited.contains(&index) {
                    visited.push(index);
                    pending.push(inner);
                }
            }
        }
        false
    }

    /// The path to the item's module from where its check goes, ready for a name to follow.
    pub fn module_path(&self, item: &Item) -> String {
        let mut path = if let Subject::File { module, .. } = self.subject {
            format!("{module}::")
        } else {
            String::new()
        };
        for module in self.steps_to(item).into_iter().rev().filter(|module| !self.is_closed(module, item)) {
            path += &(raw(module.path.last().map_or("", String::as_str)) + "::");
        }
        path
    }

    /// The modules between the item and where its check goes, innermost first.
    fn steps_to(&self, item: &Item) -> Vec<&'a Module> {
        let (mut steps, mut module) = (Vec::new(), &self.outline.modules[item.module]);
        while module.is_included {
            steps.push(module);
            module = &self.outline.modules[module.parent];
        }
        steps
    }

    /// Whether the item's check can get into `module` only through what its parent re-exports.
    fn is_closed(&self, module: &Module, item: &Item) -> bool {
        let is_outside = matches!(self.subject, Subject::File { is_inside: false, .. });
        module.is_private && (is_outside || module.parent != self.outline.host_of(item))
    }

    pub fn path(&self, item: &Item) -> String {
        match self.subject {
            Subject::Type => "__CType".to_owned(),
            _ => self.module_path(item) + &raw(&item.name),
        }
    }

    /// The item as a type, with `lifetime` for each of its lifetimes.
    pub fn type_with(&self, item: &Item, lifetime: &str) -> String {
        match item.generics.lifetimes {
            0 => self.path(item),
            count => format!("{}<{}>", self.path(item), [lifetime].repeat(count).join(",")),
        }
    }

    pub fn ty(&self, item: &Item) -> String {
        self.type_with(item, "'static")
    }

    /// `spelling` with the module's own aliases undone. `None` if that leads to a type that the module defines.
    pub fn unaliased<'s>(&'s self, item: &Item, mut spelling: &'s str) -> Option<&'s str> {
        // A cycle of aliases is rustc's to report.
        for _ in 0..8 {
            let mut same_name = self.types_by_name.get(spelling).iter().map(|&index| &self.items[index]);
            match same_name.find(|other| other.module == item.module && other.name == spelling) {
                Some(Item { kind: Kind::Alias(target), generics, .. }) if generics.declared.is_empty() => {
                    spelling = target
                }
                Some(_) => return None,
                None => break,
            }
        }
        Some(spelling)
    }

    /// A spelling of the same type that means the same where the item's check goes.
    pub fn as_written_here<'s>(&'s self, item: &Item, spelling: &'s str) -> Option<&'s str> {
        let is_here = matches!(self.subject, Subject::Item | Subject::Module) && self.is_inside(item);
        if is_here { self.unaliased(item, spelling) } else { None }
    }

    /// Whether the check sits inside the item's own module.
    pub fn is_inside(&self, item: &Item) -> bool {
        self.outline.host_of(item) == item.module
            && !matches!(self.subject, Subject::File { is_inside: false, .. })
    }

    pub fn reaches(&self, item: &Item, part: Visibility) -> bool {
        let is_open = |module: &&Module| {
            let is_imported = |import: &String| {
                module.path.last().is_some_and(|name| words(import).contains(&name.as_str()))
            };
            !self.is_closed(module, item)
                || self.outline.modules[module.parent].imports.iter().any(is_imported)
        };
        self.is_inside(item) || (part != Visibility::Private && self.steps_to(item).iter().all(is_open))
    }
}
