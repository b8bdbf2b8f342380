//! What comparing one declaration with its counterpart finds.

use c_layout_core::{EnumId, Loc, RecordId, TypedefId};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Record,
    Enum,
    Enumerator,
    Constant,
    Typedef,
    Function,
    Variable,
    Macro,
    /// A class or namespace, for the C++ in it that is not read.
    Scope,
}

impl Kind {
    /// `name`, with what it is in front unless it has its own keyword.
    pub fn describe(self, name: &str) -> String {
        let noun = match self {
            Kind::Record | Kind::Enum if name.contains(' ') => return name.to_owned(),
            Kind::Record => "record",
            Kind::Enum => "enum",
            Kind::Enumerator => "enumerator",
            Kind::Constant => "constant",
            Kind::Typedef => "typedef",
            Kind::Function => "function",
            Kind::Variable => "variable",
            Kind::Macro => "macro",
            Kind::Scope => "scope",
        };
        format!("{noun} {name}")
    }
}

/// What a difference means for code built against the old header. Of several, the greatest stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Added,
    Compatible,
    Unchecked,
    Breaking,
}

/// A type that the new header declares by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Declared {
    Record(RecordId),
    Enum(EnumId),
    Typedef(TypedefId),
}

/// Which versions have a declaration, and where the latest does.
#[derive(Clone, Copy)]
pub enum Presence {
    Old(Loc),
    New(Loc),
    Both(Loc),
}

pub struct Item {
    pub kind: Kind,
    pub name: String,
    pub presence: Presence,
    /// The type that it declares, by which other items hold it.
    pub declares: Option<Declared>,
    /// What differs in the declaration itself.
    pub changes: Vec<(Severity, String)>,
    /// What differs in a record's size, alignment, offsets and passing, whatever the cause.
    pub moves: Vec<String>,
    /// Whether `moves` are only about how it is passed.
    pub keeps_layout: bool,
    /// The types that it holds or passes by value, each with the part that does.
    pub holds: Vec<(Declared, String)>,
}

impl Item {
    pub fn new(kind: Kind, name: &str, presence: Presence) -> Item {
        let changes = match presence {
            Presence::Old(_) => vec![(Severity::Breaking, "removed".into())],
            Presence::New(_) | Presence::Both(_) => Vec::new(),
        };
        Item {
            kind,
            name: name.into(),
            presence,
            declares: None,
            changes,
            moves: Vec::new(),
            keeps_layout: false,
            holds: Vec::new(),
        }
    }

    pub fn note(&mut self, severity: Severity, change: impl Into<String>) {
        self.changes.push((severity, change.into()));
    }

    /// `None` if the declaration itself is unchanged.
    pub fn severity(&self) -> Option<Severity> {
        let added = matches!(self.presence, Presence::New(_)).then_some(Severity::Added);
        self.changes.iter().map(|(severity, _)| *severity).max().or(added)
    }
}

/// `what: old -> new`, if they differ.
pub fn changed<T: PartialEq + std::fmt::Display>(what: &str, old: T, new: T) -> Option<String> {
    (old != new).then(|| format!("{what}: {old} -> {new}"))
}
