//! Checks a constant against the macro, enumerator or `static const` of its name.

use c_layout_core::{Constant, Type, Value};

use super::Outcome;
use super::checker::{Checker, Place};
use super::probes::Use;
use crate::engine::c::{Described, Namespace};
use crate::engine::collections::Gather;
use crate::engine::names::words;
use crate::engine::rust::{Item, Visibility};

impl Checker<'_> {
    pub fn check_constant(&mut self, item: &Item, spelling: &str) -> Outcome {
        let owner = item.owner.as_deref();
        let is_binding = owner.is_none() && item.visibility == Visibility::Public;
        let stated = self.stated_name(item);
        let found = match owner {
            _ if stated.is_some() => stated.clone(),
            Some(owner) => self.associated_namesake(item, owner),
            None => self.constant_namesake(item, spelling, is_binding),
        };
        let Some((loc, name)) = found.and_then(|name| Some((self.header.constant(&name)?, name))) else {
            let is_error = is_binding || stated.is_some();
            return if is_error {
                self.no_namesake(item, Namespace::Constants, "constant")
            } else {
                Outcome::Helper
            };
        };
        if !self.view.reaches(item, item.visibility) {
            return self.out_of_reach(item);
        }
        let constant = match self.header.unit.eval(&name) {
            Ok(constant) => constant,
            Err(error) => {
                let reason = format!(
                    "C's `{name}` ({}) is no number or string: {}",
                    self.header.unit.position(loc),
                    error.message
                );
                return self.cannot_check(item, &reason, &self.skip_advice(item));
            }
        };
        let (expected, shown) = self.expected(&constant);
        let path = self.value_path(item);
        let key = owner.map_or_else(|| spelling.to_owned(), |owner| spelling.replace("Self", owner));
        let anything = match (&constant.value, self.header.resolved(constant.ty)) {
            (Value::Text { .. }, _) => Described::anything(2),
            (_, Type::Pointer(_)) => Described::any_callback(),
            _ => Described::anything(0),
        };
        let (slot, _) = self.slot(
            &Place { item, spelling: &key, probe: &|| format!("__P::of({path})") },
            &anything,
            Use::Any,
        );
        let title = format!(
            "{}\n  > C has {shown}; Rust has ",
            self.title(item, &self.header.cite(&name, Some(loc)))
        );
        let help = format!("\n  help: give it the value {shown}, in a type that holds it{}", self.notes);
        Outcome::Calls(vec![format!(
            "__c::constant(__C_TYPES,{slot},{path},__c::Expected::{expected},{title:?},{help:?})"
        )])
    }

    /// The value as the facade's `Expected`, and as a person reads it.
    fn expected(&self, constant: &Constant) -> (String, String) {
        let size = self.header.unit.layout(constant.ty).map_or(0, |layout| layout.size);
        match &constant.value {
            Value::Int(value) => (format!("Int({value},{size})"), value.to_string()),
            Value::Float(value) if size == 4 => {
                (format!("Float({},true)", value.to_bits()), format!("{:?}", *value as f32))
            }
            Value::Float(value) => (format!("Float({},false)", value.to_bits()), format!("{value:?}")),
            Value::Text { units, unit_size } => {
                let text: String = match unit_size {
                    1 => String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).gather()).into_owned(),
                    _ => units
                        .iter()
                        .map(|&unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER))
                        .collect(),
                };
                let width =
                    if *unit_size > 1 { format!(" in {}-bit units", unit_size * 8) } else { String::new() };
                (format!("Text(&{units:?},{unit_size})"), format!("{text:?}{width}"))
            }
        }
    }

    fn find_constant(&mut self, name: &str, is_binding: bool) -> Option<String> {
        self.find_name(name, Namespace::Constants, is_binding, &|checker, name| {
            checker.header.constant(name).is_some()
        })
    }

    /// bindgen puts the name of the enum, or of the record around an anonymous one, before each enumerator's.
    fn constant_namesake(&mut self, item: &Item, spelling: &str, is_binding: bool) -> Option<String> {
        let enum_name = words(spelling).pop().and_then(|ty| ty.split("__bindgen_ty_").next());
        let unprefixed = enum_name.and_then(|ty| item.name.strip_prefix(ty)?.strip_prefix('_'));
        self.find_constant(&item.name, false)
            .or_else(|| {
                let names = [unprefixed?, unprefixed?.trim_end_matches('_')];
                names.into_iter().find(|name| self.header.unit.enumerator(name).is_some()).map(str::to_owned)
            })
            .or_else(|| self.find_constant(&item.name, is_binding))
    }

    fn associated_namesake(&mut self, item: &Item, owner: &str) -> Option<String> {
        let owner_name = words(owner).pop()?;
        let local = self.view.mentions(item.module, owner).pop();
        match local.and_then(|index| self.namesakes[index]).map(|ty| self.header.resolved(ty)) {
            Some(Type::Enum(id)) => self.enumerator_like(id, owner_name, &item.name),
            _ => None,
        }
        .or_else(|| self.constant_of_type(owner_name, &item.name))
    }

    /// The C constant for Rust's `owner::name`: `OWNER_NAME`, or else just `name`.
    pub fn constant_of_type(&mut self, owner: &str, name: &str) -> Option<String> {
        let exact = Some(name.to_owned()).filter(|name| self.header.constant(name).is_some());
        self.find_constant(&format!("{owner}_{name}"), true).or(exact)
    }
}
