//! Checks what the linker joins: functions and statics.

use c_layout_core::{Object, Type};

use super::Outcome;
use super::checker::{Checker, Place};
use super::helpers::Holder;
use super::probes::Use;
use super::types::Rows;
use crate::engine::c::{Namespace, convention};
use crate::engine::rust::{Function, Item, Linkage};

/// The C side of a function or static.
struct Linked {
    object: Object,
    title: String,
    /// An expression of the facade's type `Linkage`.
    linkage: String,
}

impl Checker<'_> {
    pub fn check_function(&mut self, item: &Item, function: &Function) -> Outcome {
        let linked = match self.linked(item, &function.linkage, "function") {
            Ok(linked) => linked,
            Err(outcome) => return outcome,
        };
        let Type::Function(id) = self.header.resolved(linked.object.ty) else {
            return self.mismatch(
                &linked.title,
                "C has a variable and Rust has a function",
                "declare it as a `static`",
            );
        };
        let c = self.header.unit.types()[id].clone();
        if !c.has_prototype && (!function.parameters.is_empty() || function.is_variadic) {
            return self.cannot_check(
                item,
                "C declares it with `()`, which does not say its parameters",
                &self.skip_advice(item),
            );
        }
        let mut faults = String::new();
        if c.params.len() != function.parameters.len() {
            faults += &format!(
                "\n  > parameters: C has {}; Rust has {}",
                c.params.len(),
                function.parameters.len()
            );
        }
        if c.is_variadic != function.is_variadic {
            faults += &format!("\n  > only {} is variadic", if c.is_variadic { "C" } else { "Rust" });
        }
        if !faults.is_empty() {
            faults += &format!("\n  help: declare it as `{}`", self.header.declaration(&item.name, id));
        }

        let (signature, path) = (self.probes(item).signature(function), self.value_path(item));
        let mut rows = Rows::default();
        // Where the counts differ, comparing by position would blame the wrong parameters.
        let comparable = if c.params.len() == function.parameters.len() { c.params.len() } else { 0 };
        for part in (1..=comparable).chain([0]) {
            let (subject, spelling, used) = match part.checked_sub(1) {
                None => ("the result".to_owned(), &function.result, Use::Passed),
                Some(index) => {
                    let (name, spelling) = &function.parameters[index];
                    let c_name = c.params[index].name.map(|name| self.header.unit.name(name));
                    let subject = match c_name.filter(|c_name| c_name != name) {
                        Some(c_name) => format!("parameter {part}, `{name}` (C's `{c_name}`)"),
                        None => format!("parameter {part}, `{name}`"),
                    };
                    (subject, spelling, if function.linkage.is_definition { Use::Passed } else { Use::Given })
                }
            };
            let described = self.header.describe_part(id, part);
            let ty = part.checked_sub(1).map_or(c.result, |index| c.params[index].ty);
            self.note_use(item.module, spelling, Some(ty), Holder::Signature);
            let place = Place { item, spelling, probe: &|| format!("{signature}({path}).{part}") };
            rows.add(self.slot(&place, &described, used).0, subject, spelling, &described);
        }
        // Only the caller can clean up after a variadic call, so there `system` is never stdcall.
        let abi =
            if function.is_variadic && function.abi.starts_with("system") { "C" } else { &function.abi };
        let linkage = format!("{}.called({abi:?},{})", linked.linkage, convention(c.convention));
        Outcome::Calls(vec![rows.call(&linked.title, self.notes, &faults, &linkage)])
    }

    pub fn check_static(
        &mut self,
        item: &Item,
        spelling: &str,
        is_mutable: bool,
        linkage: &Linkage,
    ) -> Outcome {
        let Linked { object, title, linkage: mut linkage_code } = match self.linked(item, linkage, "variable")
        {
            Ok(linked) => linked,
            Err(outcome) => return outcome,
        };
        if let Type::Function(id) = self.header.resolved(object.ty) {
            let help = format!("declare it as `{}`", self.header.declaration(&item.name, id));
            return self.mismatch(&title, "C has a function and Rust has a static", &help);
        }
        if object.is_thread_local {
            return self.mismatch(
                &title,
                "the C variable is thread-local, and a Rust static is not",
                "reach it through a C function",
            );
        }
        self.note_use(item.module, spelling, Some(object.ty), Holder::Name);
        let (c, path) = (self.header.describe(object.ty), self.value_path(item));
        let place = Place { item, spelling, probe: &|| format!("__P::at(&raw const {path})") };
        // An object whose type C does not define can only have its address taken.
        let is_incomplete = self.header.is_record(object.ty) && self.header.unit.layout(object.ty).is_err();
        let used = match linkage.is_definition {
            _ if is_incomplete => Use::Named,
            true => Use::Defined,
            false => Use::Stored,
        };
        let (slot, _) = self.slot(&place, &c, used);
        let types = self.header.unit.types();
        if !is_mutable && !is_incomplete && (!types.is_const(object.ty) || types.is_volatile(object.ty)) {
            linkage_code += &format!(".changing({slot})");
        }
        let mut rows = Rows::default();
        rows.add(slot, String::new(), spelling, &c);
        Outcome::Calls(vec![rows.call(&title, self.notes, "", &linkage_code)])
    }

    fn linked(&mut self, item: &Item, linkage: &Linkage, noun: &str) -> Result<Linked, Outcome> {
        let Some(object) = self.object_namesake(item, linkage) else {
            return Err(if linkage.is_definition && self.stated_name(item).is_none() {
                Outcome::Helper
            } else {
                self.no_namesake(item, Namespace::Objects, noun)
            });
        };
        let name = self.header.unit.name(object.name);
        let title = self.title(item, &self.header.cite(name, Some(object.loc)));
        if !self.view.reaches(item, item.visibility) {
            return Err(self.out_of_reach(item));
        }
        if item.generics.has_types {
            return Err(self.cannot_check(item, "it has type or const parameters", &self.skip_advice(item)));
        }
        if object.is_static {
            return Err(self.mismatch(
                &title,
                "C declares it `static`, so there is no symbol to link to",
                "write it in Rust, or export it from a C file",
            ));
        }
        if object.has_cpp_linkage && object.asm_label.is_none() {
            return Err(self.cannot_check(
                item,
                "it has C++ linkage, so its symbol is mangled",
                &format!("declare it `extern \"C\"`, or {}", self.skip_advice(item)),
            ));
        }
        let target = self.header.unit.abi().target();
        let is_win32 = target.arch() == "x86" && matches!(target.os(), "windows" | "uefi");
        // An asm label is the symbol itself, with no prefix to add, which is also what `\x01` means to rustc.
        let c_symbol =
            object.asm_label.as_ref().map_or_else(|| name.to_owned(), |label| format!("\u{1}{label}"));
        let rust_symbol = match (&linkage.symbol, &linkage.symbol_source) {
            // After `@` comes a stdcall decoration or a symbol version, and a header states neither.
            (Some(symbol), _) if !c_symbol.contains('@') => {
                format!("{:?}", symbol.replace("\u{1}@", "").split('@').next().unwrap_or(""))
            }
            (_, Some(source)) => source.clone(),
            _ => format!("{:?}", item.name),
        };
        let prefix = if is_win32 || target.is_apple() { "_" } else { "" };
        Ok(Linked {
            object,
            title,
            linkage: format!("__c::Linkage::new({rust_symbol},{c_symbol:?},{prefix:?})"),
        })
    }

    fn object_namesake(&mut self, item: &Item, linkage: &Linkage) -> Option<Object> {
        if let Some(name) = self.stated_name(item) {
            return self.header.unit.object(&name).cloned();
        }
        let symbol = linkage.symbol.as_deref().map(|symbol| symbol.trim_start_matches('\u{1}'));
        // An exported definition is known to C by its symbol alone.
        let name = symbol.filter(|_| linkage.is_definition).unwrap_or(&item.name);
        let exists = |checker: &Self, name: &str| checker.header.unit.object(name).is_some();
        // A header may declare `f` and then define it as `f_v2`. Both are symbols, and `link_name` says which is meant.
        let redirected = self.header.follow_macro(name).filter(|name| exists(self, name));
        let found = Some(name.to_owned())
            .filter(|name| exists(self, name) && (symbol.is_none() || redirected.as_deref() != symbol))
            .or(redirected)
            .or_else(|| symbol.map(str::to_owned).filter(|name| exists(self, name)))
            .or_else(|| {
                if linkage.is_definition {
                    None
                } else {
                    self.find_name(name, Namespace::Objects, true, &exists)
                }
            });
        let unit = &self.header.unit;
        let by_label = || {
            unit.objects().iter().find(|object| object.asm_label.as_deref() == Some(symbol.unwrap_or(name)))
        };
        found.and_then(|name| unit.object(&name)).or_else(by_label).cloned()
    }
}
