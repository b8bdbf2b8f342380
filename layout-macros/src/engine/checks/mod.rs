//! Decides what to check of each item, and writes that as a call into the facade.
//!
//! The code names the facade's private module `__c`, and `check_type!`'s type `__CType`.

mod checker;
mod constant;
mod duties;
mod enumeration;
mod foreign;
mod helpers;
mod known;
mod linked;
mod namesake;
mod pairing;
mod pitfalls;
mod probes;
mod record;
mod spec;
mod types;
mod view;

use super::c::Header;
use super::options::Options;
use super::rust::Items;
use checker::Checker;
use known::Knowledge;
use probes::Probes;
use view::View;

use crate::engine::collections::Gather;

/// What a check was put on.
pub enum Subject {
    Item,
    /// The item is a stand-in with only the type's name.
    Type,
    Module,
    /// `module` is what the code calls the file's module, and `is_inside` whether it can reach the private parts.
    File {
        module: String,
        is_inside: bool,
        is_own_crate: bool,
    },
}

/// One reading of the C, for one target.
pub struct Source<'a> {
    pub header: &'a mut Header,
    pub options: &'a Options,
    /// Lines that end each error.
    pub notes: &'a str,
}

pub enum Outcome {
    /// It binds nothing in C.
    Helper,
    Skipped,
    /// rustc has the last word: these calls panic if the item is wrong.
    Calls(Vec<String>),
    Mismatch(String),
    Unchecked(String),
}

impl Outcome {
    /// An item is reported once, with the first thing found wrong.
    fn add(&mut self, later: Outcome) {
        match (&mut *self, later) {
            (Outcome::Calls(calls), Outcome::Calls(mut more)) => calls.append(&mut more),
            (Outcome::Mismatch(_) | Outcome::Unchecked(_), _)
            | (_, Outcome::Helper)
            | (Outcome::Calls(_), Outcome::Skipped) => {}
            (_, later) => *self = later,
        }
    }

    /// A constant item that fails to evaluate if the outcome is bad.
    pub fn code(&self) -> Option<String> {
        match self {
            Outcome::Helper | Outcome::Skipped => None,
            Outcome::Calls(calls) if calls.len() == 1 => Some(["const _:()=", &calls[0], ";"].concat()),
            Outcome::Calls(calls) => Some(format!("const _:()={{{}}};", calls.join(";"))),
            Outcome::Mismatch(text) | Outcome::Unchecked(text) => {
                Some(format!("const _:()=__c::fail({text:?});"))
            }
        }
    }
}

pub struct Plan {
    /// For each module, the definitions that its checks need. Both go into one block inside that module.
    pub preludes: Vec<String>,
    /// For each item.
    pub outcomes: Vec<Outcome>,
}

pub fn plan(items: &Items, subject: &Subject, sources: &mut [Source]) -> Plan {
    let view = View::new(items, subject);
    let mut probes: Vec<Probes> = items.modules.iter().map(|_| Probes::default()).gather();
    let mut knowledge: Vec<Knowledge> = items.items.iter().map(|_| Knowledge::default()).gather();
    let mut outcomes: Vec<Outcome> = items.items.iter().map(|_| Outcome::Helper).gather();
    for (number, source) in sources.iter_mut().enumerate() {
        let checker = Checker::new(&view, source, number, &mut probes, &mut knowledge);
        for (outcome, later) in outcomes.iter_mut().zip(checker.check_all()) {
            outcome.add(later);
        }
    }
    known::declare_all(&view, &knowledge, &mut probes);
    let mut only_call = match &mut outcomes[..] {
        [Outcome::Calls(calls)] if !view.is_many() && calls.len() == 1 => calls.first_mut(),
        _ => None,
    };
    Plan {
        preludes: probes.into_iter().map(|probes| probes.finish(&view, only_call.take())).gather(),
        outcomes,
    }
}
