//! A C type, as the macros write it out. Fields are positional because rustc pays for every token.

use super::convention::Convention;

/// The spelling, the size in bytes (0 where it has none), and the class.
#[derive(Clone, Copy)]
pub struct CType(pub &'static str, pub u64, pub Class);

#[derive(Clone, Copy)]
pub enum Class {
    Void,
    Bool,
    /// Its sign, and hashes of the typedef names that lead to it.
    Int(Sign, &'static [u64]),
    Enum(Identity),
    Float,
    Pointer(&'static CType),
    /// A parameter that was declared as this array.
    Decayed(&'static CType),
    Array(Option<u64>, &'static CType),
    /// A function pointer: its convention, whether it is variadic, then its result and parameters.
    Function(Convention, bool, &'static [CType]),
    /// A function pointer declared with `()`: its convention and its result.
    Unprototyped(Convention, &'static CType),
    /// The declared result of a function that does not return.
    NoReturn(&'static CType),
    /// Its identity, its alignment, the floats in it, and the types that may stand for it, such as a union's arms.
    Record(Identity, u64, Floats, &'static [CType]),
    /// Among those, a struct's only member: it stands for the struct only inside a Rust struct.
    Sole(&'static CType),
    /// A union parameter that is passed as any one of these arms.
    TransparentUnion(&'static [CType]),
    Incomplete(Identity),
    /// A type that Rust lacks, and whether it is the same as `f64` on this target.
    Storage(bool),
    /// A type whose layout is not known, and why.
    Unsupported(Identity, &'static str),
}

#[derive(Clone, Copy)]
pub enum Sign {
    Signed,
    Unsigned,
    Either,
}

#[derive(Clone, Copy)]
pub enum Floats {
    Absent,
    Present,
    /// It holds a type that Rust lacks, so no Rust type travels in the same registers.
    Lacking,
}

/// Hashes of a record's or enum's tag, first typedef name and members; 0 for what it does not have.
///
/// Two checks may have read different C, so types are compared by these and not by index.
#[derive(Clone, Copy)]
pub struct Identity(pub u64, pub u64, pub u64);

impl Identity {
    pub(super) const fn is_among(self, others: &[Identity]) -> bool {
        match others {
            [] => false,
            [other, rest @ ..] => self.is(*other) || self.is_among(rest),
        }
    }

    pub(super) const fn has_typedef(identities: &[Identity], names: &[u64]) -> bool {
        match names {
            [] => false,
            [name, rest @ ..] => {
                Identity(0, *name, 0).is_among(identities) || Self::has_typedef(identities, rest)
            }
        }
    }

    const fn is(self, other: Identity) -> bool {
        let (Identity(tag, alias, members), Identity(other_tag, other_alias, other_members)) = (self, other);
        if tag | alias == 0 || other_tag | other_alias == 0 {
            return members != 0 && members == other_members;
        }
        let shares_a_name = (tag != 0 && (tag == other_tag || tag == other_alias))
            || (alias != 0 && (alias == other_tag || alias == other_alias));
        shares_a_name && (members == 0 || other_members == 0 || members == other_members)
    }
}
