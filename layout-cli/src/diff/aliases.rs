//! Compares the macros that stand for a function, a variable or a member, as `#define open open64` does.

use std::collections::{BTreeSet, HashSet};

use c_layout_core::Unit;

use super::item::{Item, Kind, Presence, Severity};
use super::objects;
use super::types::Comparer;
use super::version::Version;

/// An item for each name that a macro sends somewhere else than before.
pub fn compare(comparer: &mut Comparer, old: &Version, new: &Version) -> Vec<Item> {
    let (old_members, new_members) = (member_names(&old.unit), member_names(&new.unit));
    let mut items = Vec::new();
    for name in old.aliases.keys().chain(new.aliases.keys()).collect::<BTreeSet<_>>() {
        let (was, now) = (old.aliases.get(name).unwrap_or(name), new.aliases.get(name).unwrap_or(name));
        let (object, is_member) = (old.unit.object(was), is_member_path(&old.unit, &old_members, was));
        if was == now || (object.is_none() && !is_member) {
            continue;
        }
        let kind = object.map_or(Kind::Macro, |object| objects::kind(&old.unit, object));
        let (old_macro, new_macro) = (old.unit.macro_named(name), new.unit.macro_named(name));
        let successor = new.unit.object(now).filter(|_| object.is_some());
        let Some(loc) = new_macro.map(|info| info.loc).or(successor.map(|object| object.loc)) else {
            items.extend(old_macro.map(|info| Item::new(Kind::Macro, name, Presence::Old(info.loc))));
            continue;
        };
        let mut item = Item::new(kind, name, Presence::Both(loc));
        let change = format!("stands for: `{was}` -> `{now}`");
        match (object, successor) {
            (Some(a), Some(b)) => {
                item.note(Severity::Compatible, change);
                objects::compare_pair(comparer, &mut item, a, b);
            }
            _ if is_member && is_member_path(&new.unit, &new_members, now) => {
                item.note(Severity::Breaking, change)
            }
            // A new macro that only happens to have the name of some member.
            (None, _) if old_macro.is_none() => continue,
            _ if was != name && now == name => {
                item.note(Severity::Unchecked, format!("stood for `{was}`, and is now another kind of macro"))
            }
            _ => item.note(Severity::Unchecked, change),
        }
        items.push(item);
    }
    items
}

fn member_names(unit: &Unit) -> HashSet<&str> {
    let members = unit.types().record_ids().flat_map(|id| &unit.types()[id].members);
    members.filter_map(|member| Some(unit.name(member.name?))).collect()
}

/// Whether `text` is like `a`, `u.a[1]` or `table->open`.
fn is_member_path(unit: &Unit, members: &HashSet<&str>, text: &str) -> bool {
    let first = text.split(['.', '-', '[']).next().unwrap_or_default();
    members.contains(first) || (first != text && unit.object(first).is_some())
}

/// What a macro expands to, without spaces between operators or parentheses around a plain name or path.
pub fn normalized(mut expansion: &str) -> String {
    while let Some(inner) = expansion.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        if inner.trim_matches(['(', ')', ' ']).contains(['(', ')']) {
            break;
        }
        expansion = inner.trim();
    }
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    expansion.split(' ').fold(String::new(), |text, part| {
        let gap = if text.ends_with(is_word) && part.starts_with(is_word) { " " } else { "" };
        text + gap + part
    })
}
