//! The Rust items as generated code sees them: what to call them, and which parts it can reach.

use super::Subject;
use crate::engine::collections::Index;
use crate::engine::names::{raw, words};
use crate::engine::rust::{Item, Items, Kind, Visibility};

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
        }
        view
    }

    /// Whether this is a module or file, where not every item has to be a binding.
    pub fn is_many(&self) -> bool {
        matches!(self.subject, Subject::Module | Subject::File { .. })
    }

    /// The local types that `spelling` seems to name. This only steers the checks; rustc confirms each type.
    pub fn mentions(&self, module: usize, spelling: &str) -> Vec<usize> {
        let mut mentioned = Vec::new();
        for word in if self.types_by_name.is_empty() { Vec::new() } else { words(spelling) } {
            let same_name @ [first, ..] = self.types_by_name.get(word) else { continue };
            let nearest = same_name.iter().find(|&&index| self.items[index].module == module);
            mentioned.push(*nearest.unwrap_or(first));
        }
        mentioned
    }

    /// The path to the item's module from where its check goes, ready for a name to follow.
    pub fn module_path(&self, item: &Item) -> String {
        let modules = &self.outline.modules;
        let mut path = if let Subject::File { module, .. } = self.subject {
            format!("{module}::")
        } else {
            String::new()
        };
        for name in &modules[item.module].path[modules[self.outline.host_of(item)].path.len()..] {
            path += &(raw(name) + "::");
        }
        path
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

    /// A spelling of the same type that means the same where the item's check goes, with the module's own aliases undone.
    pub fn as_written_here<'s>(&'s self, item: &Item, mut spelling: &'s str) -> Option<&'s str> {
        if !matches!(self.subject, Subject::Item | Subject::Module)
            || self.outline.host_of(item) != item.module
        {
            return None;
        }
        // A cycle of aliases is rustc's to report.
        for _ in 0..8 {
            let mut same_name = self.types_by_name.get(spelling).iter().map(|&index| &self.items[index]);
            match same_name.find(|other| other.module == item.module) {
                Some(Item { kind: Kind::Alias(target), generics, .. }) if generics.declared.is_empty() => {
                    spelling = target
                }
                Some(_) => return None,
                None => break,
            }
        }
        Some(spelling)
    }

    /// Whether the check sits inside the item's own module.
    pub fn is_inside(&self, item: &Item) -> bool {
        self.outline.host_of(item) == item.module
            && !matches!(self.subject, Subject::File { is_inside: false, .. })
    }

    pub fn reaches(&self, item: &Item, part: Visibility) -> bool {
        part != Visibility::Private || self.is_inside(item)
    }
}
