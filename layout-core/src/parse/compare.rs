//! Whether two types are compatible, as redeclarations and `_Generic` ask.

use super::{Parsed, Parser};
use crate::types::{Function, RecordId, Type, TypeId};

impl Parser {
    /// Fails if either holds a type that refuses, since the answer is then unknown.
    pub(super) fn is_compatible(&self, a: TypeId, b: TypeId) -> Parsed<bool> {
        Ok(self.is_compatible_unqualified(a, b)? && self.qualifiers_of(a) == self.qualifiers_of(b))
    }

    pub(super) fn is_compatible_unqualified(&self, a: TypeId, b: TypeId) -> Parsed<bool> {
        match (self.shape(a), self.shape(b)) {
            (Type::Unsupported(reason), _) | (_, Type::Unsupported(reason)) => {
                Err(self.inherited(&self.types[reason]))
            }
            (Type::Reference(_), _)
                if self.types.is_rvalue_reference(a) != self.types.is_rvalue_reference(b) =>
            {
                Ok(false)
            }
            (Type::Pointer(a), Type::Pointer(b))
            | (Type::Reference(a), Type::Reference(b))
            | (Type::Atomic(a), Type::Atomic(b)) => self.is_compatible(a, b),
            (Type::MemberPointer { class, pointee: a }, Type::MemberPointer { class: other, pointee: b }) => {
                Ok(class == other && self.is_compatible(a, b)?)
            }
            (Type::Array { element: a, len }, Type::Array { element: b, len: other }) => {
                Ok((len == other || len.is_none() || other.is_none())
                    && self.is_compatible_unqualified(a, b)?)
            }
            (Type::Function(a), Type::Function(b)) => {
                self.is_compatible_function(&self.types[a], &self.types[b])
            }
            (Type::Enum(id), Type::Int(kind)) | (Type::Int(kind), Type::Enum(id)) => {
                Ok(!self.is_cpp && self.types[id].underlying == Ok(kind))
            }
            // The parts of the other forms are built-in types, which have one id each.
            (a, b) => Ok(a == b),
        }
    }

    fn is_compatible_function(&self, a: &Function, b: &Function) -> Parsed<bool> {
        if a.convention != b.convention || !self.is_compatible_unqualified(a.result, b.result)? {
            return Ok(false);
        }
        if !a.has_prototype || !b.has_prototype {
            return Ok(!a.is_variadic && !b.is_variadic);
        }
        if a.params.len() != b.params.len() || a.is_variadic != b.is_variadic {
            return Ok(false);
        }
        for index in 0..a.params.len() {
            if !self.is_compatible_unqualified(a.params[index].ty, b.params[index].ty)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether two definitions of a record say the same, which C23 allows.
    pub(super) fn is_same_definition(&self, a: RecordId, b: RecordId) -> Parsed<bool> {
        let (a, b) = (&self.types[a], &self.types[b]);
        if a.layout != b.layout || a.members.len() != b.members.len() {
            return Ok(false);
        }
        for index in 0..a.members.len() {
            let (a, b) = (&a.members[index], &b.members[index]);
            let is_in_same_place = (a.name, a.bit_width, a.bit_offset) == (b.name, b.bit_width, b.bit_offset);
            if !is_in_same_place || !self.is_compatible(a.ty, b.ty)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
