//! The distinct pairs of Rust and C type in one check, each compared once however many fields share it.

use super::c_type::{CType, Class};
use super::compare::{Mismatch, Rules, Use};
use super::shape::{Kind, Shape};

/// The most pairs in a table. rustc's time grows faster than linearly with the size of one expression.
const TABLE_LEN: usize = 64;

/// The two types, their use, the exceptions allowed, and whether a mismatch is certainly an error.
pub struct Question(pub &'static Shape, pub CType, pub Use, pub Rules, pub bool);

#[derive(Clone, Copy)]
pub struct Pair {
    pub rust: &'static Shape,
    /// A copy: rustc hashes all that a constant points to, once for each pointer, and a reference would point to
    /// every question.
    pub c: CType,
    pub mismatch: Option<Mismatch>,
    is_wrong: bool,
}

impl Pair {
    pub const UNUSED: Self = Self {
        rust: &Shape::without_size(Kind::Absent),
        c: CType("", 0, Class::Void),
        mismatch: None,
        is_wrong: false,
    };

    pub(super) const fn new(
        rust: &'static Shape,
        c: &CType,
        mismatch: Option<Mismatch>,
        is_required: bool,
    ) -> Self {
        Self { rust, c: *c, mismatch, is_wrong: is_required && mismatch.is_some() }
    }
}

pub const fn table<const N: usize>(questions: &'static [Question; N]) -> [Pair; N] {
    let (mut pairs, mut index) = ([Pair::UNUSED; N], 0);
    while index < N {
        let Question(rust, c, used, rules, is_required) = &questions[index];
        pairs[index] = Pair::new(rust, c, rules.compare(rust, c, *used), *is_required);
        index += 1;
    }
    pairs
}

#[derive(Clone, Copy)]
pub struct Types {
    tables: &'static [&'static [Pair]],
    /// Lets an item skip reading its description, which const evaluation does slowly.
    pub(super) all_agree: bool,
}

impl Types {
    pub const fn new(tables: &'static [&'static [Pair]]) -> Self {
        let (mut pairs, mut rest): (&[Pair], _) = (&[], tables);
        loop {
            match (pairs, rest) {
                ([Pair { is_wrong: false, .. }, others @ ..], _) => pairs = others,
                ([], [table, others @ ..]) => (pairs, rest) = (table, others),
                _ => return Self { tables, all_agree: pairs.is_empty() },
            }
        }
    }

    pub(super) const fn pair(self, slot: usize) -> &'static Pair {
        &self.tables[slot / TABLE_LEN][slot % TABLE_LEN]
    }
}
