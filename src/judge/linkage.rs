//! What must agree about a function or static besides its types.

use super::convention::Convention;
use super::message::{Message, same_bytes};
use super::shape::{Form, Kind};
use super::table::Types;

pub struct Linkage {
    /// Rust's symbol and C's, if they differ.
    symbols: Option<(&'static [u8], &'static [u8])>,
    /// Rust's calling convention and C's.
    conventions: (Convention, Convention),
    /// The slot of an immutable static whose C object can change.
    changing: Option<usize>,
}

impl Linkage {
    pub const NONE: Self =
        Self { symbols: None, conventions: (Convention::C, Convention::C), changing: None };

    /// Symbols are compared here because `link_name` may be a macro call.
    ///
    /// The target puts `prefix` before each name, unless the name starts with `\x01`.
    pub const fn new(rust: &'static str, c: &'static str, prefix: &str) -> Self {
        let (rust, c) = (rust.as_bytes(), c.as_bytes());
        let agrees = match (rust, c) {
            ([1, rust @ ..], [1, c @ ..]) => same_bytes(rust, c),
            ([1, whole @ ..], name) | (name, [1, whole @ ..]) => match whole.split_at_checked(prefix.len()) {
                Some((start, rest)) => same_bytes(start, prefix.as_bytes()) && same_bytes(rest, name),
                None => false,
            },
            _ => same_bytes(rust, c),
        };
        let c = match c {
            [1, name @ ..] if prefix.is_empty() => name,
            _ => c,
        };
        Self { symbols: if agrees { None } else { Some((rust, c)) }, ..Self::NONE }
    }

    pub const fn called(self, abi: &str, c: Convention) -> Self {
        Self { conventions: (Convention::of_abi(abi), c), ..self }
    }

    pub const fn changing(self, slot: usize) -> Self {
        Self { changing: Some(slot), ..self }
    }

    const fn is_frozen(&self, types: Types) -> bool {
        let Some(slot) = self.changing else { return false };
        let shape = types.pair(slot).rust;
        let is_opaque = matches!(shape.kind, Kind::Checked(checked) if matches!(checked.form, Form::Opaque));
        !shape.is_mutable_inside && !is_opaque
    }

    pub(super) const fn agrees(&self, types: Types) -> bool {
        self.symbols.is_none() && self.conventions.0.is(self.conventions.1) && !self.is_frozen(types)
    }

    pub(super) const fn explain(&self, types: Types, message: &mut Message) {
        let (rust, c) = self.conventions;
        if !rust.is(c) {
            message
                .line("  > calling convention: C has ")
                .text(c.name())
                .text("; Rust has ")
                .text(rust.name());
            match c {
                Convention::Other => message.help("call it through a C function"),
                _ => message.help("declare it `extern ").text(c.name()).text("`"),
            };
        }
        if let Some((rust, c)) = self.symbols {
            message
                .line("  > symbol: C links to `")
                .symbol(c)
                .text("`; Rust links to `")
                .symbol(rust)
                .text("`");
            message.help("use `#[link_name = \"").symbol(c).text("\"]`");
        }
        if self.is_frozen(types) {
            message.line(
                "  > the C object is not `const`, or is `volatile`, so it can change under an immutable static",
            );
            message.help("declare it `static mut`");
        }
    }
}

impl Message {
    const fn symbol(&mut self, symbol: &[u8]) -> &mut Self {
        match symbol {
            [1, name @ ..] => self.text("\\x01").bytes(name),
            name => self.bytes(name),
        }
    }
}
