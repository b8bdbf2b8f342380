//! Walks the items for one source, and holds what all the kinds of check share.

use c_layout_core::TypeId;

use super::helpers::Helpers;
use super::known::Knowledge;
use super::probes::{Probes, Use, plain_constant};
use super::view::View;
use super::{Outcome, Source, Subject};
use crate::engine::c::{Described, Header};
use crate::engine::collections::Gather;
use crate::engine::names::raw;
use crate::engine::options::Options;
use crate::engine::rust::{Item, Kind};

pub struct Checker<'a> {
    pub view: &'a View<'a>,
    pub header: &'a mut Header,
    pub options: &'a Options,
    pub notes: &'a str,
    source: usize,
    probes: &'a mut [Probes],
    pub knowledge: &'a mut [Knowledge],
    /// The C type of each item that is a type and has a namesake.
    pub namesakes: Vec<Option<TypeId>>,
    pub helpers: Helpers,
}

/// A Rust type, by the place that has it.
pub struct Place<'a> {
    pub item: &'a Item,
    /// Empty where the source is not at hand.
    pub spelling: &'a str,
    /// Makes the expression that probes it, if it is the first of its spelling.
    pub probe: &'a dyn Fn() -> String,
}

impl<'a> Checker<'a> {
    pub fn new(
        view: &'a View,
        source: &'a mut Source,
        number: usize,
        probes: &'a mut [Probes],
        knowledge: &'a mut [Knowledge],
    ) -> Self {
        let (options, notes, helpers) = (source.options, source.notes, Helpers::new(view.items.len()));
        Self {
            view,
            header: source.header,
            options,
            notes,
            source: number,
            probes,
            knowledge,
            namesakes: Vec::new(),
            helpers,
        }
    }

    pub fn check_all(mut self) -> Vec<Outcome> {
        let items = self.view.items;
        self.namesakes = items.iter().map(|item| self.type_namesake(item)).gather();
        let mut outcomes: Vec<Outcome> = (0..items.len()).map(|index| self.check(index)).gather();
        while let Some((index, ty)) = self.helpers.adopted.pop() {
            outcomes[index].add(self.check_type(index, ty));
        }
        for (index, outcome) in outcomes.iter_mut().enumerate() {
            if matches!(outcome, Outcome::Helper) && self.needs_namesake(index) {
                *outcome = self.no_type_namesake(&items[index]);
            }
        }
        outcomes
    }

    fn check(&mut self, index: usize) -> Outcome {
        let item = &self.view.items[index];
        if self.is_skipped(item) {
            self.knowledge[index].is_no_wrapper |=
                self.namesakes[index].is_some_and(|ty| self.header.is_record(ty));
            return Outcome::Skipped;
        }
        match (&item.kind, self.namesakes[index]) {
            (Kind::Const(spelling), _) => self.check_constant(item, spelling),
            (Kind::Function(function), _) => self.check_function(item, function),
            (Kind::Static { spelling, is_mutable, linkage }, _) => self.check_static(item, spelling, *is_mutable, linkage),
            (Kind::Hidden, _) if self.options.allow.macros => Outcome::Skipped,
            (Kind::Hidden, _) => self.cannot_check(
                item,
                "the items inside it are hidden from a macro",
                "write them out, or accept that with `allow(macros)`; the program `c-layout check` sees through macros and modules",
            ),
            (Kind::Enclosing, _) => {
                let help = format!("move the extern block out to the module, or {}", self.skip_advice(item));
                self.cannot_check(item, "it has an extern block inside, which a check cannot name", &help)
            }
            (Kind::EnclosedExport, _) if self.header.unit.object(&item.name).is_some() => {
                let help = format!("move it out to the module, or {}", self.skip_advice(item));
                self.cannot_check(item, "it is defined inside another item, where a check cannot name it", &help)
            }
            (_, Some(ty)) => self.check_type(index, ty),
            (_, None) => Outcome::Helper,
        }
    }

    pub fn is_skipped(&self, item: &Item) -> bool {
        if item.settings.is_skipped || self.options.skips.is_empty() {
            return item.settings.is_skipped;
        }
        let (options, path) = (self.options, &self.view.outline.modules[item.module].path);
        let owner = item.owner.as_deref();
        // In a check of one type, a bare name in `skip` is one of its fields.
        self.view.is_many()
            && (options.skips(item.name.trim_end_matches('!'))
                || path.iter().any(|module| {
                    options.skips(module) || options.skips(&format!("{module}::{}", item.name))
                })
                || owner.is_some_and(|owner| options.skips(owner) || self.skips_part(owner, &item.name)))
    }

    /// Whether `skip` names this field, member or variant of `owner`.
    pub fn skips_part(&self, owner: &str, part: &str) -> bool {
        let options = self.options;
        !options.skips.is_empty()
            && (options.skips(&format!("{owner}.{part}"))
                || options.skips(&format!("{owner}::{part}"))
                || (!self.view.is_many() && options.skips(part)))
    }

    /// The C name that `rename` gives this field or variant of `owner`, and whether it named the owner too.
    pub fn renamed_part(&self, owner: &str, part: &str) -> Option<(&'a str, bool)> {
        let options = self.options;
        if options.renames.is_empty() {
            return None;
        }
        let qualified = options
            .renamed(&format!("{owner}.{part}"))
            .or_else(|| options.renamed(&format!("{owner}::{part}")));
        qualified
            .map(|name| (name, true))
            .or_else(|| options.renamed(part).map(|name| (name, !self.view.is_many())))
    }

    pub fn title(&self, item: &Item, citation: &str) -> String {
        ["`", &item.full_name(), "` does not match ", citation].concat()
    }

    pub fn mismatch(&self, title: &str, fault: &str, help: &str) -> Outcome {
        Outcome::Mismatch(format!("{title}\n  > {fault}\n  help: {help}{}", self.notes))
    }

    pub fn cannot_check_text(&self, item: &Item, reason: &str, help: &str) -> String {
        format!(
            "`{}` cannot be checked on {}: {reason}\n  help: {help}{}",
            item.full_name(),
            self.header.triple(),
            self.notes
        )
    }

    pub fn cannot_check(&self, item: &Item, reason: &str, help: &str) -> Outcome {
        Outcome::Unchecked(self.cannot_check_text(item, reason, help))
    }

    /// How to opt out of checking `item`.
    pub fn skip_advice(&self, item: &Item) -> String {
        match self.view.subject {
            Subject::Item | Subject::Type => "remove the check".to_owned(),
            _ => format!("leave it out with `skip = [\"{}\"]`", item.full_name()),
        }
    }

    pub fn out_of_reach(&self, item: &Item) -> Outcome {
        let help =
            format!("move the check into its module, with `module = self`, or {}", self.skip_advice(item));
        self.cannot_check(item, "it is private", &help)
    }

    /// The path to a constant, function or static, which may be in an impl block.
    pub fn value_path(&mut self, item: &Item) -> String {
        let Some(owner) = &item.owner else { return self.view.path(item) };
        let local = self.view.mentions(item.module, owner).pop().map(|index| &self.view.items[index]);
        let owner = match local {
            _ if self.view.module_path(item).is_empty() => owner.clone(),
            Some(local) if local.module == item.module => self.view.path(local),
            _ => {
                self.probes(item).copy(item.module, owner);
                owner.clone()
            }
        };
        format!("{owner}::{}", raw(&item.name))
    }

    pub fn probes(&mut self, item: &Item) -> &mut Probes {
        &mut self.probes[self.view.outline.host_of(item)]
    }

    /// The slot in the module's tables that compares the type at `place` with `c`, and whether it is a new one.
    pub fn slot(&mut self, place: &Place, c: &Described, used: Use) -> (usize, bool) {
        let (item, spelling, against) = (place.item, place.spelling, (self.source, c.number, used));
        if let Some(slot) = self.probes(item).find(item.module, spelling, against) {
            return (slot, false);
        }
        let written = self.view.as_written_here(item, spelling);
        let plain = written.and_then(|written| Some((written, plain_constant(written, &c.guide)?)));
        let slot = match (plain, &c.bare_integer) {
            // Against a primitive, every name for one integer type gets the same answer.
            (Some((written, _)), Some(bare)) => {
                self.slot(&Place { spelling: written, ..*place }, bare, used).0
            }
            (Some((written, constant)), _) => self.ask_plain(item, written, constant, c, used),
            _ => {
                let mut guide = c.guide.clone();
                if self.view.unaliased(item, spelling).is_some_and(|spelling| spelling.contains("fn(")) {
                    guide.find_callbacks();
                }
                let shape = self.probes(item).shape(&(place.probe)(), &guide);
                self.ask(item, &shape, c, used)
            }
        };
        // These mean different types in different places.
        if !(spelling.is_empty() || spelling.contains("Self") || spelling.contains('!')) {
            self.probes(item).remember(item.module, spelling, against, slot);
        }
        self.guide_wrappers(item.module, spelling, &c.guide);
        (slot, true)
    }

    fn ask_plain(&mut self, item: &Item, rust: &str, constant: &str, c: &Described, used: Use) -> usize {
        let Options { allow, targets, .. } = self.options;
        let is_everyday = used == Use::Stored && !allow.int_for_pointer && !allow.signedness;
        let owner = match (&c.shared, rust.as_bytes()) {
            (Some((true, name)), [b'*', ..]) if targets.is_empty() => Some(("PointerTo", name)),
            (Some((false, name)), _) if constant == "VALUE" => Some(("Number", name)),
            _ => None,
        };
        match owner.filter(|_| is_everyday) {
            Some((owner, name)) => self.probes(item).ask(format!("__c::{owner}::<{rust}>::{name},"), true),
            None => self.ask(item, &format!("__c::Plain::<{rust}>::{constant}"), c, used),
        }
    }

    fn ask(&mut self, item: &Item, shape: &str, c: &Described, used: Use) -> usize {
        let (allow, is_required) = (self.options.allow, used != Use::Candidate);
        self.probes(item).ask(
            format!(
                "__c::Question({shape},{},__c::Use::{:?},__c::Rules({},{}),{is_required}),",
                c.code,
                if is_required { used } else { Use::Stored },
                allow.int_for_pointer,
                allow.signedness,
            ),
            false,
        )
    }
}
