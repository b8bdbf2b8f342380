//! The distinct pairs of Rust and C type in one check, each compared once however many fields share it.

use super::c_type::{CType, Class};
use super::compare::{Mismatch, Rules, Use};
use super::probe::{Description, describe};
use super::shape::{Kind, Shape};

/// Pairs in one table. rustc's time grows faster than linearly with the size of one closure.
const TABLE_LEN: usize = 16;

/// The C type, its use, the exceptions allowed, and whether a mismatch is certainly an error.
pub struct Question(pub CType, pub Use, pub Rules, pub bool);

#[derive(Clone, Copy)]
pub struct Pair {
    pub rust: &'static Shape,
    pub c: &'static CType,
    pub mismatch: Option<Mismatch>,
}

impl Pair {
    pub const UNUSED: Self =
        Self { rust: &Shape::without_size(Kind::Unit), c: &CType("", 0, Class::Void), mismatch: None };
}

pub struct Table {
    pairs: [Pair; TABLE_LEN],
    all_agree: bool,
}

/// Answers `questions` for the list of types that `probes` describes.
pub const fn table<D: Description>(probes: impl FnOnce() -> D, questions: &'static [Question]) -> Table {
    answer(describe(probes), questions)
}

const fn answer(mut rust: &'static Shape, mut questions: &'static [Question]) -> Table {
    let mut table = Table { pairs: [Pair::UNUSED; TABLE_LEN], all_agree: true };
    let mut index = 0;
    while let ([Question(c, used, rules, is_required), rest @ ..], Some(next)) = (questions, rust.next) {
        let mismatch = rules.compare(rust, c, *used);
        if let (Some(_), true) = (mismatch, *is_required) {
            table.all_agree = false;
        }
        table.pairs[index] = Pair { rust, c, mismatch };
        (index, rust, questions) = (index + 1, next, rest);
    }
    assert!(questions.is_empty(), "each question has a probe");
    table
}

#[derive(Clone, Copy)]
pub struct Types {
    tables: &'static [&'static Table],
    /// Lets an item skip reading its description, which const evaluation does slowly.
    pub(super) all_agree: bool,
}

impl Types {
    pub const fn new(tables: &'static [&'static Table]) -> Self {
        let (mut rest, mut all_agree) = (tables, true);
        while let [table, others @ ..] = rest {
            (rest, all_agree) = (others, all_agree && table.all_agree);
        }
        Self { tables, all_agree }
    }

    pub(super) const fn pair(self, slot: usize) -> &'static Pair {
        &self.tables[slot / TABLE_LEN].pairs[slot % TABLE_LEN]
    }
}
