//! A Rust type as rustc resolved it.

use super::c_type::Identity;
use super::convention::Convention;

/// One node of a type. Children form a list: `inner` is the first, and each `next` the one after it.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(super) kind: Kind,
    pub(super) size: u64,
    pub(super) align: u64,
    /// `Option` of it is guaranteed to keep its layout.
    pub(super) is_never_zero: bool,
    pub(super) is_mutable_inside: bool,
    /// A wrapper that is not `repr(transparent)` travels as a struct, whatever it holds.
    pub(super) is_passed_as_struct: bool,
    /// For a newtype, the C enums that it was checked against, or the records that those types point to.
    pub(super) meant_for: &'static [Identity],
    /// The pointee or element, or a function's result followed by its parameters.
    pub(super) inner: Option<&'static Shape>,
    pub(super) next: Option<&'static Shape>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Signed(&'static str),
    Unsigned(&'static str),
    Float(&'static str),
    Bool,
    Char,
    Void,
    Unit,
    Never,
    Pointer,
    TaggedPointer,
    Array(u64),
    Function {
        convention: Convention,
        parameters: usize,
        is_variadic: bool,
    },
    Checked(Checked),
    Str,
    CStr,
    Slice,
    /// An `Option` whose layout Rust does not promise.
    Unspecified,
    /// bindgen's storage for a type that it was told to make opaque.
    Blob,
    Unknown,
    UnknownUnsized,
    /// No type: what a probe finds below a number, and what ends a list.
    Absent,
}

/// A type that has a check of its own.
#[derive(Clone, Copy)]
pub struct Checked {
    pub(super) name: &'static str,
    pub(super) form: Form,
    /// The C types that it was checked against.
    pub(super) identities: &'static [Identity],
    pub(super) has_float: bool,
    /// It has filler, an omitted arm or a field whose type was not compared.
    pub(super) is_inexact: bool,
}

#[derive(Clone, Copy)]
pub enum Form {
    Record,
    /// A `repr(transparent)` struct that stands for a C record.
    Transparent,
    /// No field pairs by name: it is opaque if it also has no data.
    OpaqueIfEmpty,
    Opaque,
    Enum,
    /// A Rust enum for a C integer typedef.
    Integer,
}

#[derive(Clone, Copy)]
pub enum Wrapping {
    Transparent,
    MaybeUninit,
    Cell,
    Option,
    Struct,
    /// bindgen's zero-sized stand-in for a union arm.
    UnionArm,
    Blob,
}

/// What C has where a record has a field that bears on how the record is passed.
#[derive(Clone, Copy)]
pub enum Held {
    Padding,
    /// Structs, or an array of them.
    Struct,
    Union(Identity),
    Other,
}

impl Shape {
    pub(super) const fn without_size(kind: Kind) -> Self {
        Self {
            kind,
            size: 0,
            align: 1,
            is_never_zero: false,
            is_mutable_inside: false,
            is_passed_as_struct: false,
            meant_for: &[],
            inner: None,
            next: None,
        }
    }

    pub const fn of<T>(kind: Kind) -> Self {
        Self { size: size_of::<T>() as u64, align: align_of::<T>() as u64, ..Self::without_size(kind) }
    }

    pub const fn checked<T>(name: &'static str, form: Form, identities: &'static [Identity]) -> Self {
        let form = match form {
            Form::OpaqueIfEmpty if size_of::<T>() == 0 => Form::Opaque,
            Form::OpaqueIfEmpty => Form::Record,
            form => form,
        };
        Self::of::<T>(Kind::Checked(Checked { name, form, identities, has_float: false, is_inexact: false }))
    }

    /// Marks a record that omits something of C's, or whose fields were not all compared.
    pub const fn inexact(mut self) -> Self {
        if let Kind::Checked(checked) = &mut self.kind {
            checked.is_inexact = true;
        }
        self
    }

    pub const fn meant_for(mut self, identities: &'static [Identity]) -> Self {
        if !identities.is_empty() {
            self.meant_for = identities;
        }
        self
    }

    /// Takes on what a record inherits from the listed fields.
    pub const fn holding(mut self, mut field: &'static Shape, mut members: &[Held]) -> Self {
        while let (Some(next), [held, others @ ..]) = (field.next, members) {
            let element = field.innermost_element().kind;
            self.is_mutable_inside |= field.is_mutable_inside;
            if let (Kind::Checked(checked), true) = (&mut self.kind, field.size > 0) {
                checked.is_inexact |= match (*held, element) {
                    (Held::Other, _) | (Held::Struct | Held::Union(_), Kind::Unknown) => false,
                    (Held::Struct, Kind::Checked(_)) => false,
                    (Held::Union(union), Kind::Checked(own)) => !union.is_among(own.identities),
                    // Filler, or an arm or storage in place of a record.
                    _ => true,
                };
                match element {
                    Kind::Float(_) => checked.has_float = true,
                    Kind::Checked(own) => {
                        checked.has_float |= own.has_float;
                        checked.is_inexact |= own.is_inexact;
                    }
                    _ => {}
                }
            }
            (field, members) = (next, others);
        }
        self
    }

    /// The shape of `W`, which wraps a value of this shape.
    pub const fn wrapped<W>(self, wrapping: Wrapping) -> Self {
        self.wrapped_in(&Self::of::<W>(Kind::Unknown), wrapping)
    }

    pub(super) const fn wrapped_in(mut self, unknown: &Shape, wrapping: Wrapping) -> Self {
        let has_same_size = unknown.size == self.size;
        match wrapping {
            Wrapping::UnionArm => return self,
            Wrapping::Blob => return Self { kind: Kind::Blob, ..*unknown },
            Wrapping::Option if !has_same_size || !self.is_never_zero => {
                let is_unknown = has_same_size && matches!(self.kind, Kind::Unknown);
                return if is_unknown { *unknown } else { Self { kind: Kind::Unspecified, ..*unknown } };
            }
            _ if !has_same_size => return *unknown,
            Wrapping::Cell => self.is_mutable_inside = true,
            Wrapping::Struct => self.is_passed_as_struct = true,
            Wrapping::Transparent | Wrapping::MaybeUninit | Wrapping::Option => {}
        }
        self.is_never_zero &= matches!(wrapping, Wrapping::Transparent);
        self.align = unknown.align;
        self.next = None;
        self
    }

    pub(super) const fn never_zero(mut self) -> Self {
        self.is_never_zero = true;
        self
    }

    /// Fills in what a probe found below this node, unless it is a wrapper that brought its own.
    pub const fn with_inner(mut self, inner: &'static Shape) -> Self {
        if self.inner.is_none() && !matches!(inner.kind, Kind::Absent) {
            self.inner = Some(inner);
            self.is_mutable_inside |= matches!(self.kind, Kind::Array(_)) && inner.is_mutable_inside;
        }
        self
    }

    pub(super) const fn innermost_element(&self) -> &Shape {
        match (self.kind, self.inner) {
            (Kind::Array(_), Some(element)) => element.innermost_element(),
            _ => self,
        }
    }
}
