//! Compares the enumerators and constants of two versions.

use c_layout_core::Value;

use super::item::{Item, Presence, Severity, changed};
use super::version::Version;
use crate::value;

/// An item for each constant that was removed, changed or added.
pub fn compare(old: &Version, new: &Version) -> Vec<Item> {
    let mut items = Vec::new();
    for (name, a) in &old.constants {
        let old_value = value::spell(&old.unit, &a.constant);
        let (kind, presence, severity, change) = match (new.constants.get(name), new.unit.macro_named(name)) {
            (Some(b), _) => {
                let Some(change) = changed("value", old_value, value::spell(&new.unit, &b.constant)) else {
                    continue;
                };
                // A string that changes is nearly always the library's version.
                let are_strings =
                    [a, b].iter().all(|named| matches!(named.constant.value, Value::Text { .. }));
                let severity = if are_strings { Severity::Compatible } else { Severity::Breaking };
                (b.kind, Presence::Both(b.loc), severity, change)
            }
            (None, _) if is_guard(old, name) => continue,
            (None, Some(info)) => {
                let change = format!("was {old_value}, and is now a macro that has no constant value");
                (a.kind, Presence::Both(info.loc), Severity::Breaking, change)
            }
            (None, None) => {
                (a.kind, Presence::Old(a.loc), Severity::Breaking, format!("removed: was {old_value}"))
            }
        };
        items.push(Item { changes: vec![(severity, change)], ..Item::new(kind, name, presence) });
    }
    for (name, b) in
        new.constants.iter().filter(|(name, _)| !old.constants.contains_key(*name) && !is_guard(new, name))
    {
        let mut item = Item::new(b.kind, name, Presence::New(b.loc));
        item.note(Severity::Added, format!("value: {}", value::spell(&new.unit, &b.constant)));
        items.push(item);
    }
    items
}

/// Whether a constant is only `#define A_H 1`. With another value it may well be a version too.
fn is_guard(version: &Version, name: &str) -> bool {
    let unit = &version.unit;
    version.constants[name].constant.value == Value::Int(1)
        && unit.macro_named(name).is_some_and(|info| unit.include_guards().contains(&info.name))
}
