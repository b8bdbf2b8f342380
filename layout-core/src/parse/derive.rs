//! Makes types out of types, within limits that let every walk over a type be plain recursion.

use super::{Fault, Parsed, Parser};
use crate::layout;
use crate::source::Loc;
use crate::target::Convention;
use crate::types::{FunctionId, Layout, NoLayout, Type, TypeId};

/// How many typedefs, pointers, arrays, functions and anonymous members may lie one inside another.
const MAX_TYPE_DEPTH: u32 = 256;
/// How many parts a type may have when written out in full. Typedefs could double it at each step.
const MAX_TYPE_PARTS: u32 = 1 << 18;

/// How far a walk over a type can go. It stops at a record, but for its anonymous members.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    depth: u32,
    parts: u32,
}

impl Extent {
    pub const LEAF: Extent = Extent { depth: 0, parts: 0 };
}

impl Parser {
    /// The form of a type, behind its typedefs and qualifiers.
    pub(super) fn shape(&self, ty: TypeId) -> Type {
        self.types[self.types.resolve(ty)]
    }

    /// Counts `part` as lying inside whatever `extent` measures.
    pub(super) fn include(&self, extent: &mut Extent, part: TypeId) -> Parsed<()> {
        let extents = self.extents.as_slice();
        let inner = if part.index() < extents.len() { extents[part.index()] } else { Extent::LEAF };
        if inner.depth >= extent.depth {
            extent.depth = inner.depth + 1;
        }
        extent.parts += inner.parts + 1;
        if extent.depth > MAX_TYPE_DEPTH || extent.parts > MAX_TYPE_PARTS {
            let limits = format!("{MAX_TYPE_DEPTH} levels or {MAX_TYPE_PARTS} parts");
            return Err(self.invalid(format!("this type is more complex than the limit of {limits}")));
        }
        Ok(())
    }

    pub(super) fn set_extent(&mut self, ty: TypeId, extent: Extent) {
        if self.extents.len() <= ty.index() {
            self.extents.resize(ty.index() + 64, Extent::LEAF);
        }
        self.extents.as_mut_slice()[ty.index()] = extent;
    }

    /// Adds a type that holds one other.
    pub(super) fn derive(&mut self, shape: Type, inner: TypeId) -> Parsed<TypeId> {
        let ty = self.types.add(shape);
        self.measured(ty, inner)
    }

    /// Notes that the new type `ty` holds `inner`.
    pub(super) fn measured(&mut self, ty: TypeId, inner: TypeId) -> Parsed<TypeId> {
        let mut extent = Extent::LEAF;
        self.include(&mut extent, inner)?;
        self.set_extent(ty, extent);
        Ok(ty)
    }

    pub(super) fn pointer_to(&mut self, pointee: TypeId) -> Parsed<TypeId> {
        self.derive(Type::Pointer(pointee), pointee)
    }

    pub(super) fn qualified(&mut self, inner: TypeId, is_const: bool, is_volatile: bool) -> Parsed<TypeId> {
        if !is_const && !is_volatile {
            return Ok(inner);
        }
        self.derive(Type::Qualified { inner, is_const, is_volatile }, inner)
    }

    /// Whether it is `const`, and whether `volatile`.
    pub(super) fn qualifiers_of(&self, mut ty: TypeId) -> (bool, bool) {
        let mut found = (false, false);
        loop {
            ty = match self.types[ty] {
                Type::Qualified { inner, is_const, is_volatile } => {
                    found = (found.0 || is_const, found.1 || is_volatile);
                    inner
                }
                Type::Typedef(id) => self.types[id].ty,
                Type::Aligned { inner, .. } | Type::Array { element: inner, .. } => inner,
                _ => return found,
            };
        }
    }

    pub(super) fn atomic(&mut self, inner: TypeId) -> Parsed<TypeId> {
        match self.shape(inner) {
            Type::Atomic(_) => Ok(inner),
            Type::Array { .. } | Type::Function(_) => {
                Err(self.invalid(format!("`{}` cannot be `_Atomic`", self.spell(inner))))
            }
            _ => self.derive(Type::Atomic(inner), inner),
        }
    }

    pub(super) fn function_type(&mut self, id: FunctionId) -> Parsed<TypeId> {
        let (function, mut extent) = (&self.types[id], Extent::LEAF);
        self.include(&mut extent, function.result)?;
        let (params, mut index) = (function.params.as_slice(), 0);
        while index < params.len() {
            self.include(&mut extent, params[index].ty)?;
            index += 1;
        }
        let ty = self.types.add(Type::Function(id));
        self.set_extent(ty, extent);
        Ok(ty)
    }

    /// A callee cannot pop arguments that it cannot count, so compilers fall back to the default.
    pub(super) fn convention_for(&self, is_variadic: bool, convention: Convention) -> Convention {
        match convention {
            Convention::Stdcall | Convention::Fastcall | Convention::Thiscall if is_variadic => Convention::C,
            _ => convention,
        }
    }

    /// What an array or a function becomes as a parameter or an operand.
    pub(super) fn decayed(&mut self, ty: TypeId) -> Parsed<TypeId> {
        match self.shape(ty) {
            Type::Array { element, .. } => {
                let (outer, inner) = (self.qualifiers_of(ty), self.qualifiers_of(element));
                let element = self.qualified(element, outer.0 && !inner.0, outer.1 && !inner.1)?;
                self.pointer_to(element)
            }
            Type::Function(_) => self.pointer_to(ty),
            _ => Ok(ty),
        }
    }

    /// The layout of a type that must have one. `user` is what needs it.
    pub(super) fn layout_for(&self, user: &str, ty: TypeId, loc: Loc) -> Parsed<Layout> {
        match layout::of(&self.abi, &self.types, ty) {
            Ok(layout) => Ok(layout),
            Err(NoLayout::Unsupported(reason)) => Err(self.inherited(&reason)),
            Err(NoLayout::Incomplete) => Err(self.incomplete(user, ty, loc)),
        }
    }

    pub(super) fn is_incomplete(&self, ty: TypeId) -> bool {
        match self.shape(ty) {
            Type::Void | Type::Function(_) | Type::Array { len: None, .. } => true,
            Type::Record(id) => matches!(self.types[id].layout, Err(NoLayout::Incomplete)),
            Type::Enum(id) => matches!(self.types[id].underlying, Err(NoLayout::Incomplete)),
            Type::Atomic(inner) => self.is_incomplete(inner),
            _ => false,
        }
    }

    pub(super) fn incomplete(&self, user: &str, ty: TypeId, loc: Loc) -> Fault {
        let why = match self.shape(ty) {
            Type::Void => "it has no values",
            Type::Function(_) => "it is a function; a pointer to one is written `(*name)(..)`",
            Type::Array { .. } => "its length is not known",
            _ => "it is not defined before this point",
        };
        Fault::invalid(
            loc,
            format!("{user} needs the size of `{}`, which is incomplete: {why}", self.spell(ty)),
        )
    }
}
