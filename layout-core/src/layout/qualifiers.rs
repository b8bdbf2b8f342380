//! Where qualifiers make a compiler lose a typedef's alignment.
//!
//! To build an array from a type that is already qualified, gcc's C front end goes
//! back to the bare type, with no typedef.

use crate::types::{Type, TypeId, Types};

/// The type whose alignment an array of `element` takes. The declaration's own qualifiers come later.
pub(super) fn array_base(types: &Types, element: TypeId) -> TypeId {
    let element = unqualified(types, element);
    if qualifiers(types, element) == 0 { element } else { bare(types, element) }
}

/// The bare array, if `ty` adds a qualifier to a typedef of an array that has others.
pub(super) fn requalified_array(types: &Types, ty: TypeId) -> Option<TypeId> {
    let array = types.resolve(ty);
    let earlier = qualifiers(types, unqualified(types, ty));
    (matches!(types[array], Type::Array { .. }) && earlier != 0 && earlier != qualifiers(types, ty))
        .then_some(array)
}

/// Whether `outer` adds a qualifier to an atomic `inner`, which is then aligned as an atomic again.
pub(super) fn requalifies_atomic(types: &Types, outer: TypeId, inner: TypeId) -> bool {
    matches!(types[types.resolve(inner)], Type::Atomic(_))
        && qualifiers(types, outer) != qualifiers(types, inner)
}

/// What clang makes atomic: the type behind every qualifier, and so behind any typedef that holds one.
pub(super) fn stripped(types: &Types, ty: TypeId) -> TypeId {
    match types[ty] {
        _ if qualifiers(types, ty) == 0 => ty,
        Type::Typedef(id) => stripped(types, types[id].ty),
        Type::Qualified { inner, .. } | Type::Aligned { inner, .. } => stripped(types, inner),
        _ => ty,
    }
}

/// Without the qualifiers that one declaration wrote.
fn unqualified(types: &Types, ty: TypeId) -> TypeId {
    match types[ty] {
        Type::Qualified { inner, .. } => unqualified(types, inner),
        Type::Atomic(inner) if matches!(types[inner], Type::Qualified { .. }) => unqualified(types, inner),
        _ => ty,
    }
}

fn bare(types: &Types, ty: TypeId) -> TypeId {
    let ty = types.resolve(ty);
    if let Type::Atomic(inner) = types[ty] { types.resolve(inner) } else { ty }
}

/// One bit each for `const`, `volatile` and `_Atomic`.
fn qualifiers(types: &Types, ty: TypeId) -> u8 {
    match types[ty] {
        Type::Atomic(inner) => 4 | qualifiers(types, inner),
        Type::Qualified { inner, is_const, is_volatile } => {
            u8::from(is_const) | (u8::from(is_volatile) << 1) | qualifiers(types, inner)
        }
        Type::Typedef(id) => qualifiers(types, types[id].ty),
        Type::Aligned { inner, .. } | Type::Array { element: inner, .. } => qualifiers(types, inner),
        _ => 0,
    }
}
