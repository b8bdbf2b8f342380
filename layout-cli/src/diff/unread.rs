//! C++ that the core passes over, such as methods and templates. Only its text can be compared.

use std::collections::{HashMap, HashSet};

use c_layout_core::{Unit, Unread};

use super::item::{Item, Kind, Presence, Severity};
use super::version::Version;

/// How many characters of a declaration are quoted.
const QUOTED: usize = 100;

/// An item for each declaration that is no longer there word for word, and for each new `abi_tag`.
pub fn compare(old: &Version, new: &Version) -> Vec<Item> {
    let gone = surplus(old, new).map(|unread| {
        item(
            &old.unit,
            unread,
            Presence::Old(unread.loc),
            "is changed or gone, and only its text is compared",
        )
    });
    let tags = surplus(new, old).filter(|unread| unread.tokens[0].trim_matches('_') == "abi_tag");
    let tags =
        tags.map(|unread| item(&new.unit, unread, Presence::New(unread.loc), "is new, and changes symbols"));
    gone.chain(tags).collect()
}

/// Those of `one` that have no equal in `other`.
fn surplus<'a>(one: &'a Version, other: &'a Version) -> impl Iterator<Item = &'a Unread> {
    let key = |unit: &'a Unit, unread: &'a Unread| {
        ([unread.scope, unread.namespace].map(|name| Some(unit.name(name?))), &unread.tokens)
    };
    let mut counts: HashMap<_, usize> = HashMap::new();
    for unread in &other.unread {
        *counts.entry(key(&other.unit, unread)).or_default() += 1;
    }
    one.unread.iter().filter(move |unread| {
        counts.get_mut(&key(&one.unit, unread)).filter(|count| **count > 0).map(|count| *count -= 1).is_none()
    })
}

fn item(unit: &Unit, unread: &Unread, presence: Presence, what: &str) -> Item {
    let mut text = unread.tokens.join(" ");
    if let Some((end, _)) = text.char_indices().nth(QUOTED) {
        text.replace_range(end.., "..");
    }
    let scope = unread.scope.map_or("::", |scope| unit.name(scope));
    Item {
        changes: vec![(Severity::Unchecked, format!("`{text}` {what}"))],
        ..Item::new(Kind::Scope, scope, presence)
    }
}

/// The words of a version's unread declarations, less those of the system's headers.
pub struct Mentions<'a>(HashSet<&'a str>);

impl<'a> Mentions<'a> {
    pub fn new(version: &'a Version) -> Self {
        let own = version.unread.iter().filter(|unread| !version.unit.position(unread.loc).is_system);
        Self(own.flat_map(|unread| &unread.tokens).map(String::as_str).collect())
    }

    /// Whether one of them may use the type of this name.
    pub fn has(&self, name: &str) -> bool {
        name.rsplit([' ', ':']).next().is_some_and(|word| self.0.contains(word))
    }
}
