//! Decides whether a Rust type stands for a C type.

use super::c_type::{CType, Class, Floats, Identity, Sign};
use super::shape::{Checked, Form, Kind, Shape};

/// Where the type is used. The rules differ a little between these.
#[derive(Clone, Copy)]
pub enum Use {
    /// A field, element or static.
    Stored,
    /// A static that Rust defines, and so gives its length if C does not.
    Defined,
    Pointee,
    /// An alias or wrapper that has its own attribute.
    Whole,
    /// An alias or wrapper in a module, which may be meant for use behind a pointer only.
    Named,
    /// A result, or a parameter of a callback.
    Passed,
    /// A parameter of an extern function, which only Rust fills in.
    Given,
    /// Only the shape is wanted.
    Any,
}

#[derive(Clone, Copy)]
pub enum Fault {
    Class,
    Size,
    Alignment,
    Sign,
    Length,
    OtherType,
    OtherDefinition,
    OtherNewtype,
    EnumForInteger,
    NotKnown,
    OpaqueByValue,
    NotTransparent,
    Registers,
    Lacking,
    Convention,
    ParameterCount,
    Variadic,
    Unsupported(&'static str),
}

/// The innermost pair of types that disagree.
#[derive(Clone, Copy)]
pub struct Mismatch {
    pub fault: Fault,
    pub rust: &'static Shape,
    pub c: &'static CType,
    /// Within a callback: 0 for its result, else the parameter's number.
    pub part: Option<usize>,
}

/// Whether `int_for_pointer` is allowed, and whether `signedness` is.
#[derive(Clone, Copy)]
pub struct Rules(pub bool, pub bool);

impl Rules {
    pub const fn compare(self, rust: &'static Shape, c: &'static CType, used: Use) -> Option<Mismatch> {
        let is_passed = matches!(used, Use::Passed | Use::Given);
        let fault = match (rust.kind, c.2) {
            _ if matches!(used, Use::Any) => None,
            (Kind::Void | Kind::Unit | Kind::Never, _) | (_, Class::Void) if matches!(used, Use::Pointee) => {
                None
            }
            (Kind::Void, Class::Void | Class::Record(..) | Class::Incomplete(_))
                if matches!(used, Use::Named) =>
            {
                None
            }
            // Nobody can read through it, in C either, so a byte pointer is as good as a `void` one.
            (Kind::Unsigned(_), Class::Incomplete(_)) if rust.size == 1 && matches!(used, Use::Pointee) => {
                None
            }
            // How `dlsym` and its kin hand a function back.
            (Kind::Function { .. }, Class::Pointer(CType(_, _, Class::Void)))
                if matches!(used, Use::Pointee) =>
            {
                same_size(rust, c)
            }
            (Kind::Never, Class::NoReturn(_)) | (Kind::Unit, Class::Void) => None,
            (_, Class::NoReturn(declared)) => return self.compare(rust, declared, used),
            (_, Class::Sole(member)) if rust.is_passed_as_struct => return self.compare(rust, member, used),
            (_, Class::Sole(_)) => Some(Fault::Class),
            (_, Class::TransparentUnion(arms)) => return self.any_arm(rust, c, arms, used),
            (Kind::Float(_), Class::Storage(true)) if !rust.is_passed_as_struct => same_size(rust, c),
            (_, Class::Storage(_)) if is_passed => Some(Fault::Lacking),
            (Kind::Checked(checked), _) if !matches!(c.2, Class::Storage(_)) => {
                match (checked_type(rust, &checked, c, used), c.2) {
                    (Some(Fault::OtherType), Class::Record(.., arms))
                        if self.stands_for(rust, c, arms, used) =>
                    {
                        None
                    }
                    (fault, _) => fault,
                }
            }
            (Kind::Unknown | Kind::UnknownUnsized, _) => unknown_type(rust, c, used),
            (_, Class::Unsupported(_, reason)) => Some(Fault::Unsupported(reason)),
            (Kind::Blob, Class::Record(_, _, Floats::Absent, _)) if is_passed => unknown_type(rust, c, used),
            (Kind::Blob, Class::Record(..)) if is_passed => Some(Fault::Registers),
            (Kind::Blob, _) if is_passed => Some(Fault::Class),
            (Kind::Blob, _) | (_, Class::Storage(_)) => same_size(rust, c),
            (Kind::Array(_), Class::Array(None, element)) if matches!(used, Use::Defined) => match rust.inner
            {
                Some(inner) => return self.compare(inner, element, Use::Stored),
                None => Some(Fault::NotKnown),
            },
            (_, Class::Record(.., arms)) if self.stands_for(rust, c, arms, used) => None,
            (Kind::Array(_), _) if is_passed => Some(Fault::Class),
            // A struct around an array is storage, and claims no more than an unknown type does.
            (Kind::Array(_), Class::Record(..)) if rust.is_passed_as_struct => same_size(rust, c),
            _ => match self.same_class(rust, c) {
                None if is_passed && rust.is_passed_as_struct => Some(Fault::NotTransparent),
                result => return result,
            },
        };
        found(fault, rust, c)
    }

    const fn same_class(self, rust: &'static Shape, c: &'static CType) -> Option<Mismatch> {
        let Rules(int_for_pointer, any_sign) = self;
        let is_pointer = matches!(
            c.2,
            Class::Pointer(_) | Class::Decayed(_) | Class::Function(..) | Class::Unprototyped(..)
        );
        let fault = match (rust.kind, c.2, rust.inner) {
            (Kind::Signed(_), Class::Int(Sign::Unsigned, _), _)
            | (Kind::Unsigned(_), Class::Int(Sign::Signed, _), _)
                if !any_sign =>
            {
                Some(if rust.size == c.1 { Fault::Sign } else { Fault::Size })
            }
            _ if !rust.meant_for.is_empty() && is_meant_for_another(rust, c) => Some(Fault::OtherNewtype),
            (Kind::Signed(_) | Kind::Unsigned(_), Class::Int(..) | Class::Enum(_), _)
            | (Kind::TaggedPointer, Class::Int(..) | Class::Pointer(_), _)
            | (Kind::Float(_), Class::Float, _)
            | (Kind::Bool, Class::Bool, _) => same_size(rust, c),
            (Kind::TaggedPointer, Class::Record(_, _, Floats::Absent, _), _) => same_size(rust, c),
            (Kind::Signed(_) | Kind::Unsigned(_), ..) if is_pointer && int_for_pointer => same_size(rust, c),
            (Kind::Pointer | Kind::Function { .. }, ..) if is_pointer && rust.size != c.1 => {
                Some(Fault::Size)
            }
            (Kind::Pointer, Class::Pointer(CType(_, _, Class::Void)), _) => None,
            (Kind::Pointer, Class::Pointer(pointee), Some(inner)) => {
                return self.compare(inner, pointee, Use::Pointee);
            }
            (Kind::Pointer, Class::Decayed(array), Some(inner)) => return self.decayed(inner, array),
            (Kind::Array(rust_len), Class::Array(len, element), Some(inner)) => {
                if let Some(mismatch) = self.compare(inner, element, Use::Stored) {
                    return Some(mismatch);
                }
                let len = if let Some(len) = len { len } else { 0 };
                if rust_len == len { None } else { Some(Fault::Length) }
            }
            (Kind::Function { .. }, Class::Function(..) | Class::Unprototyped(..), Some(parts)) => {
                return self.function(rust, parts, c);
            }
            // A wrapper was probed less deeply than this use of it needs.
            (Kind::Pointer, Class::Pointer(_) | Class::Decayed(_), None)
            | (Kind::Array(_), Class::Array(..), None) => Some(Fault::NotKnown),
            _ => Some(Fault::Class),
        };
        found(fault, rust, c)
    }

    /// A pointer to the whole array is as right as a pointer to its first element.
    const fn decayed(self, pointee: &'static Shape, array: &'static CType) -> Option<Mismatch> {
        let Class::Array(len, element) = array.2 else { return found(Some(Fault::Class), pointee, array) };
        match (self.compare(pointee, element, Use::Pointee), pointee.kind, pointee.inner) {
            (Some(_), Kind::Array(_), Some(inner)) if len.is_none() => {
                self.compare(inner, element, Use::Stored)
            }
            (Some(_), Kind::Array(_), _) => self.compare(pointee, array, Use::Pointee),
            (result, ..) => result,
        }
    }

    const fn function(
        self,
        rust: &'static Shape,
        parts: &'static Shape,
        c: &'static CType,
    ) -> Option<Mismatch> {
        let Kind::Function { convention, parameters, is_variadic } = rust.kind else { return None };
        let (c_convention, c_parts) = match c.2 {
            Class::Function(_, _, parts) if parts.len() != parameters + 1 => {
                return found(Some(Fault::ParameterCount), rust, c);
            }
            Class::Function(_, c_is_variadic, _) if c_is_variadic != is_variadic => {
                return found(Some(Fault::Variadic), rust, c);
            }
            Class::Function(convention, _, parts) => (convention, parts),
            Class::Unprototyped(..) if parameters > 0 => {
                return found(Some(Fault::Unsupported("C does not declare its parameters")), rust, c);
            }
            Class::Unprototyped(convention, result) => (convention, core::slice::from_ref(result)),
            _ => return None,
        };
        if !convention.is(c_convention) {
            return found(Some(Fault::Convention), rust, c);
        }
        let (mut index, mut part) = (0, parts);
        while index < c_parts.len() {
            // The list lacks an entry when a wrapper was probed for a shorter signature.
            let Some(next) = part.next else { return found(Some(Fault::NotKnown), rust, c) };
            if let Some(mismatch) = self.compare(part, &c_parts[index], Use::Passed) {
                return Some(Mismatch { part: Some(index), ..mismatch });
            }
            (index, part) = (index + 1, next);
        }
        None
    }

    /// One arm may stand for a union in memory. In a signature the two can travel differently.
    const fn stands_for(
        self,
        rust: &'static Shape,
        c: &'static CType,
        arms: &'static [CType],
        used: Use,
    ) -> bool {
        !matches!(used, Use::Passed | Use::Given)
            && matches!(c.2, Class::Record(_, align, ..) if align == rust.align)
            && rust.size == c.1
            && self.any_arm(rust, c, arms, Use::Stored).is_none()
    }

    const fn any_arm(
        self,
        rust: &'static Shape,
        union: &'static CType,
        arms: &'static [CType],
        used: Use,
    ) -> Option<Mismatch> {
        match arms {
            [] => found(Some(Fault::Class), rust, union),
            [arm, ..] if self.compare(rust, arm, used).is_none() => None,
            [_, rest @ ..] => self.any_arm(rust, union, rest, used),
        }
    }
}

/// Whether a newtype was checked against another enum, or a pointer to another type, than `c`.
const fn is_meant_for_another(rust: &Shape, c: &CType) -> bool {
    match c.2 {
        Class::Enum(identity) => !identity.is_among(rust.meant_for),
        Class::Pointer(pointee) | Class::Decayed(&CType(_, _, Class::Array(_, pointee))) => match pointee.2 {
            Class::Record(identity, ..) | Class::Incomplete(identity) | Class::Unsupported(identity, _) => {
                !identity.is_among(rust.meant_for)
            }
            _ => !matches!(pointee.2, Class::Void),
        },
        _ => false,
    }
}

const fn checked_type(rust: &Shape, checked: &Checked, c: &CType, used: Use) -> Option<Fault> {
    let is_passed = matches!(used, Use::Passed | Use::Given);
    match (checked.form, c.2) {
        (Form::Integer, Class::Int(_, names)) if Identity::has_typedef(checked.identities, names) => {
            same_size(rust, c)
        }
        (Form::Enum | Form::Integer, Class::Int(..)) if matches!(used, Use::Given) => same_size(rust, c),
        (Form::Enum | Form::Integer, Class::Int(..)) => Some(Fault::EnumForInteger),
        (
            _,
            Class::Record(identity, ..)
            | Class::Enum(identity)
            | Class::Incomplete(identity)
            | Class::Unsupported(identity, _),
        ) if !identity.is_among(checked.identities) => {
            let is_namesake = Identity(identity.0, identity.1, 0).is_among(checked.identities);
            Some(if is_namesake { Fault::OtherDefinition } else { Fault::OtherType })
        }
        (_, Class::Incomplete(_)) => None,
        (Form::Opaque, Class::Record(..) | Class::Enum(_) | Class::Unsupported(..)) => match used {
            Use::Pointee | Use::Named => None,
            _ if c.1 == 0 && matches!(c.2, Class::Record(..)) => None,
            _ => Some(Fault::OpaqueByValue),
        },
        (_, Class::Unsupported(_, reason)) => Some(Fault::Unsupported(reason)),
        (Form::Transparent, Class::Record(..)) if is_passed => Some(Fault::Class),
        (_, Class::Record(_, _, Floats::Lacking, _)) if is_passed => Some(Fault::Lacking),
        (_, Class::Record(_, _, floats, _))
            if is_passed
                && checked.is_inexact
                && (checked.has_float || matches!(floats, Floats::Present)) =>
        {
            Some(Fault::Registers)
        }
        (_, Class::Record(..) | Class::Enum(_)) if is_passed && rust.is_passed_as_struct => {
            Some(Fault::NotTransparent)
        }
        // Its own check has compared its size, and a fault there is reported there alone.
        (_, Class::Record(..) | Class::Enum(_)) => None,
        _ => Some(Fault::Class),
    }
}

const fn unknown_type(rust: &Shape, c: &CType, used: Use) -> Option<Fault> {
    let is_passed = matches!(used, Use::Passed | Use::Given);
    match (used, c.2) {
        (
            Use::Pointee | Use::Named,
            Class::Record(..) | Class::Void | Class::Unsupported(..) | Class::Storage(_),
        ) if rust.size == 0 => None,
        (_, Class::Unsupported(_, reason)) => Some(Fault::Unsupported(reason)),
        (Use::Pointee | Use::Named, Class::Incomplete(_)) => None,
        (Use::Pointee, Class::Array(None, _)) => None,
        (_, Class::Record(_, _, Floats::Lacking, _)) if is_passed => Some(Fault::Lacking),
        (Use::Passed | Use::Given | Use::Whole | Use::Named, Class::Record(_, align, ..))
            if rust.size == c.1 && rust.align != align =>
        {
            Some(Fault::Alignment)
        }
        (Use::Pointee, _)
        | (_, Class::Record(..) | Class::Enum(_) | Class::Storage(_) | Class::Incomplete(_)) => {
            same_size(rust, c)
        }
        (_, Class::Array(_, CType(_, _, Class::Record(..) | Class::Storage(_)))) => same_size(rust, c),
        _ => Some(Fault::NotKnown),
    }
}

const fn same_size(rust: &Shape, c: &CType) -> Option<Fault> {
    if rust.size == c.1 { None } else { Some(Fault::Size) }
}

const fn found(fault: Option<Fault>, rust: &'static Shape, c: &'static CType) -> Option<Mismatch> {
    match fault {
        Some(fault) => Some(Mismatch { fault, rust, c, part: None }),
        None => None,
    }
}
