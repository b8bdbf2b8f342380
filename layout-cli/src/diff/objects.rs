//! Compares the functions and variables of two versions.

use std::collections::{BTreeMap, BTreeSet};

use c_layout_core::{Loc, Object, Type, Unit};

use super::item::{Item, Kind, Presence, Severity, changed};
use super::symbols::{absence, signature, symbol};
use super::types::{Comparer, call_changes, function_type};
use super::version::Version;

/// An item for each one in either version, whether it changed or not.
pub fn compare(comparer: &mut Comparer, old: &Version, new: &Version) -> Vec<Item> {
    let (old_names, new_names, none) = (by_name(&old.unit), by_name(&new.unit), Overloads::new());
    let mut items = Vec::new();
    for name in old_names.keys().chain(new_names.keys()).collect::<BTreeSet<_>>() {
        let (a, b) = (old_names.get(name).unwrap_or(&none), new_names.get(name).unwrap_or(&none));
        // Constants are compared by value.
        let version = if a.is_empty() { new } else { old };
        let is_constant = version.constants.contains_key(*name)
            && a.values()
                .chain(b.values().filter(|_| a.is_empty()))
                .all(|object| !needs_symbol(version, object));
        if !is_constant {
            compare_overloads(comparer, a, b, &mut items);
        }
    }
    items
}

/// In C++ a `const` variable with a value is used without one.
fn needs_symbol(version: &Version, object: &Object) -> bool {
    let unit = &version.unit;
    !(object.is_static || (unit.abi().is_cpp() && unit.types().is_const(object.ty)))
}

/// The objects of one name, by signature.
type Overloads<'a> = BTreeMap<String, &'a Object>;

fn by_name(unit: &Unit) -> BTreeMap<&str, Overloads<'_>> {
    let mut names: BTreeMap<_, Overloads> = BTreeMap::new();
    for object in unit.objects().iter().chain(unit.overloads()) {
        let key = if unit.abi().is_cpp() { signature(unit, object) } else { String::new() };
        let known = names.entry(unit.name(object.name)).or_default().entry(key).or_insert(object);
        if object.is_inline && !known.is_inline {
            *known = object;
        }
    }
    names
}

fn compare_overloads(comparer: &mut Comparer, a: &Overloads, b: &Overloads, items: &mut Vec<Item>) {
    let (old, new) = (comparer.old, comparer.new);
    let mut both = |x: &Object, y: &Object| {
        let mut item = item_for(new, y, Presence::Both);
        compare_pair(comparer, &mut item, x, y);
        item
    };
    // One that was not understood may stand for any number of overloads.
    let (x, y) = (not_understood(old, a), not_understood(new, b));
    let is_one_pair = x.is_some() || y.is_some() || (a.len() == 1 && b.len() == 1);
    if let (true, Some(x), Some(y)) = (is_one_pair, x.or(a.values().next()), y.or(b.values().next())) {
        return items.push(both(x, y));
    }
    for (signature, x) in a {
        let mut item = b.get(signature).map_or_else(|| item_for(old, x, Presence::Old), |y| both(x, y));
        if a.len() > 1 || b.len() > 1 {
            item.changes.iter_mut().for_each(|(_, change)| *change = format!("`{signature}`: {change}"));
        }
        items.push(item);
    }
    for (signature, y) in b.iter().filter(|(signature, _)| !a.contains_key(*signature)) {
        let mut item = item_for(new, y, Presence::New);
        if b.len() > 1 {
            item.note(Severity::Added, format!("`{signature}`"));
        }
        items.push(item);
    }
}

fn not_understood<'a, 'b>(unit: &Unit, overloads: &'b Overloads<'a>) -> Option<&'b &'a Object> {
    overloads.values().find(|object| matches!(unit.types()[object.ty], Type::Unsupported(_)))
}

pub fn kind(unit: &Unit, object: &Object) -> Kind {
    if function_type(unit, object.ty).is_some() { Kind::Function } else { Kind::Variable }
}

fn item_for(unit: &Unit, object: &Object, presence: fn(Loc) -> Presence) -> Item {
    Item::new(kind(unit, object), unit.name(object.name), presence(object.loc))
}

/// Notes in `item` what changes for a user of `a` who now gets `b`.
pub fn compare_pair(comparer: &mut Comparer, item: &mut Item, a: &Object, b: &Object) {
    let (old, new) = (comparer.old, comparer.new);
    if let (Some(x), Some(y)) = (function_type(old, a.ty), function_type(new, b.ty)) {
        item.changes.extend(call_changes(x, y));
        comparer.compare_part(item, "result", Some("result"), x.result, y.result);
        if x.params.len() == y.params.len() {
            for (index, (x, y)) in x.params.iter().zip(&y.params).enumerate() {
                let name = y.name.map(|name| format!(" `{}`", new.name(name))).unwrap_or_default();
                let part = format!("parameter {}{name}", index + 1);
                comparer.compare_part(item, &part, None, x.ty, y.ty);
                if let Some(severity) = comparer.length_change(x, y) {
                    item.note(
                        severity,
                        format!("{part}: {} -> {}", old.spell(x.declared), new.spell(y.declared)),
                    );
                }
            }
        } else {
            item.note(Severity::Compatible, format!("type: {} -> {}", old.spell(a.ty), new.spell(b.ty)));
        }
    } else {
        comparer.compare_part(item, "type", None, a.ty, b.ty);
        if !old.types().is_const(a.ty) && new.types().is_const(b.ty) {
            item.note(Severity::Breaking, "now `const`");
        }
    }
    if a.is_unavailable != b.is_unavailable {
        let (severity, now) = if b.is_unavailable {
            (Severity::Breaking, "an error")
        } else {
            (Severity::Compatible, "allowed")
        };
        item.note(severity, format!("using it is now {now}"));
    }
    // A signature that is not known would only look like another symbol.
    let is_unknown = (a.has_cpp_linkage || b.has_cpp_linkage) && item.severity() == Some(Severity::Unchecked);
    if !is_unknown {
        // A hidden symbol is still there for those who link statically.
        let is_unused = a.is_static || a.is_inline || (absence(a).is_some() && absence(b).is_none());
        let severity = if is_unused { Severity::Compatible } else { Severity::Breaking };
        item.changes
            .extend(changed("symbol", symbol(old, a), symbol(new, b)).map(|change| (severity, change)));
    }
}
