//! Sorts the items that changed, and traces each breaking change to all that holds it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ffi::OsStr;
use std::path::Path;

use c_layout_core::Position;
use serde::Serialize;
use wildmatch::WildMatch;

use super::item::{Declared, Item, Kind, Presence, Severity};
use super::version::Version;

#[derive(Default, Serialize)]
pub struct Findings {
    pub breaking: Vec<Finding>,
    pub unchecked: Vec<Finding>,
    pub compatible: Vec<Finding>,
    pub added: Vec<Finding>,
    /// How many findings `--skip` left out.
    pub skipped: u64,
    /// How many declarations of the system's headers only one version reads, or could not be compared.
    pub system: u64,
}

#[derive(Serialize)]
pub struct Finding {
    pub kind: Kind,
    pub name: String,
    pub file: String,
    pub line: u32,
    pub changes: Vec<String>,
    pub affects: Vec<Effect>,
}

/// A declaration that holds a changed type by value.
#[derive(Serialize)]
pub struct Effect {
    pub kind: Kind,
    pub name: String,
    /// The field, parameter or result that holds it.
    pub through: String,
    pub changes: Vec<String>,
}

pub fn gather(mut items: Vec<Item>, old: &Version, new: &Version, skip: &[WildMatch]) -> Findings {
    let is_skipped = |item: &Item| {
        let bare = item.name.rsplit(' ').next().unwrap_or_default();
        skip.iter().any(|pattern| pattern.matches(&item.name) || pattern.matches(bare))
    };
    let holders = Holders::new(&items);
    blame_unexplained_moves(&mut items, &holders, &is_skipped);

    let versioned = versioned_file_names(old, new);
    let is_library = |at: &Position| {
        !at.is_system || Path::new(&at.file).file_name().is_some_and(|name| versioned.contains(name))
    };
    let mut findings = Findings::default();
    for (index, item) in items.iter().enumerate() {
        let Some(severity) = item.severity() else { continue };
        let position = match item.presence {
            Presence::Old(loc) => old.unit.position(loc),
            Presence::New(loc) | Presence::Both(loc) => new.unit.position(loc),
        };
        let is_change = matches!(item.presence, Presence::Both(_)) && severity != Severity::Unchecked;
        if !is_change && !is_library(&position) {
            findings.system += 1;
            continue;
        }
        if is_skipped(item) {
            findings.skipped += 1;
            continue;
        }
        let mut affects = Vec::new();
        if severity == Severity::Breaking {
            let reached = holders.reached_from(&items, vec![index]).into_iter();
            let shown = reached
                .filter(|&(holder, _)| items[holder].kind != Kind::Typedef && !is_skipped(&items[holder]));
            affects.extend(shown.map(|(holder, part)| effect(&items[holder], part)));
        }
        // The moves of one that does not itself break are told at their cause.
        let moves = item.moves.iter().filter(|_| severity == Severity::Breaking);
        let changes = item.changes.iter().map(|(_, change)| change).chain(moves).cloned().collect();
        let Position { file, line, .. } = position;
        findings.list(severity).push(Finding {
            kind: item.kind,
            name: item.name.clone(),
            file,
            line,
            changes,
            affects,
        });
    }
    for list in
        [&mut findings.breaking, &mut findings.unchecked, &mut findings.compatible, &mut findings.added]
    {
        list.sort_by(|a, b| (&a.file, a.line, &a.name).cmp(&(&b.file, b.line, &b.name)));
    }
    findings
}

impl Findings {
    fn list(&mut self, severity: Severity) -> &mut Vec<Finding> {
        match severity {
            Severity::Breaking => &mut self.breaking,
            Severity::Unchecked => &mut self.unchecked,
            Severity::Compatible => &mut self.compatible,
            Severity::Added => &mut self.added,
        }
    }
}

fn breaks(item: &Item) -> bool {
    item.severity() == Some(Severity::Breaking)
}

fn effect(holder: &Item, part: &str) -> Effect {
    // One that breaks of itself has its own finding, which lists its moves.
    let changes = if breaks(holder) { Vec::new() } else { holder.moves.clone() };
    Effect { kind: holder.kind, name: holder.name.clone(), through: part.into(), changes }
}

/// A record that moves with no reported cause inside it is the cause, so that no move goes unreported.
fn blame_unexplained_moves(items: &mut [Item], holders: &Holders, is_skipped: &dyn Fn(&Item) -> bool) {
    let is_cause = |item: &Item| (breaks(item) || !item.moves.is_empty()) && !is_skipped(item);
    let causes = (0..items.len()).filter(|&index| is_cause(&items[index])).collect();
    let explained: HashSet<usize> =
        holders.reached_from(items, causes).into_iter().map(|(index, _)| index).collect();
    for (index, item) in items.iter_mut().enumerate() {
        if !item.moves.is_empty() && !breaks(item) && !explained.contains(&index) {
            item.note(
                Severity::Breaking,
                if item.keeps_layout { "calls pass it differently" } else { "its layout changed" },
            );
        }
    }
}

/// The names of files that each version has its own copy of. They are the library's, even where installed.
fn versioned_file_names<'a>(old: &'a Version, new: &'a Version) -> HashSet<&'a OsStr> {
    let own = |a: &'a Version, b: &'a Version| -> HashSet<&OsStr> {
        a.files.difference(&b.files).filter_map(|file| file.file_name()).collect()
    };
    &own(old, new) & &own(new, old)
}

/// For each type, the items that hold it by value, and in which part.
struct Holders(HashMap<Declared, Vec<(usize, String)>>);

impl Holders {
    fn new(items: &[Item]) -> Holders {
        let mut holders: HashMap<_, Vec<_>> = HashMap::new();
        for (index, item) in items.iter().enumerate() {
            for (declared, part) in &item.holds {
                holders.entry(*declared).or_default().push((index, part.clone()));
            }
        }
        Holders(holders)
    }

    /// The items that hold any of `causes`, nearest first. The search ends at one that breaks of itself.
    fn reached_from(&self, items: &[Item], causes: Vec<usize>) -> Vec<(usize, &str)> {
        let (mut reached, mut seen, mut queue) = (Vec::new(), HashSet::new(), VecDeque::from(causes));
        while let Some(index) = queue.pop_front() {
            for (holder, part) in
                items[index].declares.and_then(|declared| self.0.get(&declared)).into_iter().flatten()
            {
                if seen.insert(*holder) {
                    reached.push((*holder, part.as_str()));
                    if !breaks(&items[*holder]) {
                        queue.push_back(*holder);
                    }
                }
            }
        }
        reached
    }
}
