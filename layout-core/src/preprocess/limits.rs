//! How much input is too much. Each limit is far above real use, and is met within seconds unoptimised.

/// A bound on something that hostile or runaway input could grow without end.
pub(super) struct Limit {
    pub most: usize,
    what: &'static str,
}

impl Limit {
    pub fn message(&self) -> String {
        format!("the input is over the limit of {} {}", self.most, self.what)
    }
}

pub(super) const INCLUDE_DEPTH: Limit = Limit { most: 200, what: "nested includes" };
pub(super) const INCLUDES: Limit = Limit { most: 200_000, what: "includes" };
pub(super) const TEXT: Limit = Limit { most: 256 << 20, what: "bytes of text in all" };
pub(super) const TOKENS: Limit = Limit { most: 20_000_000, what: "tokens" };
pub(super) const CONDITIONAL_DEPTH: Limit = Limit { most: 10_000, what: "nested conditionals" };
pub(super) const CONDITION_DEPTH: Limit = Limit { most: 500, what: "nested operators in `#if`" };
pub(super) const ARGUMENT_DEPTH: Limit = Limit { most: 500, what: "nested macro calls" };
pub(super) const PARAMETERS: Limit = Limit { most: 4096, what: "parameters of a macro" };
pub(super) const ONE_EXPANSION: Limit =
    Limit { most: 5_000_000, what: "steps of macro expansion in one place" };
pub(super) const EXPANSION: Limit = Limit { most: 40_000_000, what: "steps of macro expansion in all" };
