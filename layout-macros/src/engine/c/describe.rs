//! Writes a C type as the facade's `CType`, and says how deep the Rust type must be probed to compare with it.

use std::sync::Arc;

use c_layout_core::{Convention, FloatKind, FunctionId, IntKind, NoLayout, RecordId, Type, TypeId};

use super::Header;
use super::replacement::{exact_integer, replacement};

/// Callbacks that take callbacks can make a description grow exponentially.
const MAX_DESCRIPTION_BYTES: usize = 200_000;
/// Of pointers, arrays and callbacks within one type. Past it, rustc's own recursion limits are near.
const MAX_DEPTH: usize = 24;

pub struct Described {
    pub spelling: String,
    /// The Rust type to suggest.
    pub replacement: String,
    /// The one to suggest if that is in use already: `c_long` is wrong on UEFI, and for a target that is only named.
    exact_replacement: Option<String>,
    /// An expression of type `CType`.
    pub code: String,
    /// The same for two types exactly if `code` is.
    pub number: usize,
    pub guide: Guide,
    /// For an integer or enum with a name of its own, the same without the name.
    pub bare_integer: Option<Arc<Described>>,
}

impl Described {
    /// The Rust type to suggest where the source has `spelling`.
    pub fn instead_of(&self, spelling: &str) -> &str {
        match &self.exact_replacement {
            Some(exact)
                if spelling.ends_with("long")
                    && spelling.ends_with(self.replacement.trim_start_matches("core::ffi::")) =>
            {
                exact
            }
            _ => &self.replacement,
        }
    }

    /// As `anything`, but probed far enough to tell a function pointer.
    pub fn any_callback() -> Self {
        Self { guide: Guide { inner: None, parts: vec![Guide::default()] }, ..Self::anything(MAX_DEPTH) }
    }

    /// Matches whatever is probed, down to `depth` pointers or arrays.
    pub fn anything(depth: usize) -> Self {
        let (code, number) = ("__C(\"\",0,__K::Void)".to_owned(), usize::MAX - depth);
        Self {
            spelling: String::new(),
            replacement: String::new(),
            exact_replacement: None,
            code,
            number,
            guide: Guide::of_depth(depth),
            bare_integer: None,
        }
    }
}

/// Where a type has more below it.
#[derive(Clone, Default)]
pub struct Guide {
    /// A pointee or element.
    pub inner: Option<Box<Guide>>,
    /// A callback's result and parameters.
    pub parts: Vec<Guide>,
}

impl Guide {
    pub fn of_depth(depth: usize) -> Self {
        Self { inner: depth.checked_sub(1).map(|depth| Box::new(Self::of_depth(depth))), parts: Vec::new() }
    }

    /// Merges `other` and each part of it, for a type that may sit at any level of `other`.
    pub fn merge_every_level(&mut self, other: &Guide) {
        self.merge(other);
        for lower in other.inner.as_deref().into_iter().chain(&other.parts) {
            self.merge_every_level(lower);
        }
    }

    pub fn merge(&mut self, other: &Guide) {
        if let Some(inner) = &other.inner {
            self.inner.get_or_insert_default().merge(inner);
        }
        self.parts.resize(self.parts.len().max(other.parts.len()), Guide::default());
        for (part, other) in self.parts.iter_mut().zip(&other.parts) {
            part.merge(other);
        }
    }
}

/// Ordered, so that a record has the greatest of its members'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Floats {
    Absent,
    Present,
    Lacking,
}

impl Header {
    pub fn describe(&mut self, ty: TypeId) -> Arc<Described> {
        if self.described.len() <= ty.index() {
            self.described.resize(ty.index() + 1, None);
        }
        if let Some(described) = &self.described[ty.index()] {
            return described.clone();
        }
        let mut described = self.described_as(ty, |writer| writer.ty(ty, true));
        described.bare_integer = match (self.resolved(ty), self.unit.layout(ty)) {
            (Type::Int(kind), Ok(_)) if ty != TypeId::int(kind) => Some(self.describe(TypeId::int(kind))),
            (Type::Enum(_), Ok(layout)) => Some(Arc::new(self.described_as(ty, |writer| {
                writer.push(&format!("__C(\"enum\",{},__K::Int(__c::Sign::Either))", layout.size));
                Guide::default()
            }))),
            _ => None,
        };
        let described = Arc::new(described);
        self.described[ty.index()] = Some(described.clone());
        described
    }

    /// Part 0 of a function is its result, and the others are its parameters.
    pub fn describe_part(&mut self, function: FunctionId, part: usize) -> Arc<Described> {
        let signature = &self.unit.types()[function];
        let (ty, declared) = match part.checked_sub(1) {
            Some(index) => (signature.params[index].ty, signature.params[index].declared),
            None => (signature.result, signature.result),
        };
        let has_own_rules = (part == 0 && signature.is_noreturn)
            || matches!(self.resolved(declared), Type::Array { .. } | Type::Record(_));
        if has_own_rules {
            Arc::new(self.described_as(ty, |writer| writer.part(function, part)))
        } else {
            self.describe(ty)
        }
    }

    fn described_as(&mut self, ty: TypeId, write: impl FnOnce(&mut Writer) -> Guide) -> Described {
        let mut writer = Writer { header: self, code: String::new(), depth: 0 };
        let guide = write(&mut writer);
        let code = writer.code;
        if self.descriptions.get(&code).is_empty() {
            self.descriptions.add(&code, self.description_count);
            self.description_count += 1;
        }
        let number = self.descriptions.get(&code)[0];
        let (spelling, replacement) = (self.unit.spell(ty), replacement(&self.unit, ty));
        let exact_replacement = if let Type::Int(kind) = self.resolved(ty) {
            Some(exact_integer(&self.unit, kind))
        } else {
            None
        };
        Described { spelling, replacement, exact_replacement, code, number, guide, bare_integer: None }
    }

    /// The floats that a value of this type holds.
    pub fn floats(&self, ty: TypeId) -> Floats {
        let (mut pending, mut seen, mut floats) = (vec![ty], Vec::new(), Floats::Absent);
        while let Some(ty) = pending.pop() {
            match self.resolved(ty) {
                Type::Array { element: inner, .. } | Type::Atomic(inner) => pending.push(inner),
                Type::Record(id) if !seen.contains(&id) => {
                    seen.push(id);
                    for member in &self.unit.types()[id].members {
                        pending.push(member.ty);
                    }
                }
                Type::Float(kind) if rust_has(kind) || self.is_f64(ty) => floats = Floats::Present,
                Type::Float(_) | Type::Complex(_) | Type::Vector { .. } => return Floats::Lacking,
                _ => {}
            }
        }
        floats
    }

    fn is_f64(&self, ty: TypeId) -> bool {
        self.resolved(ty) == Type::Float(FloatKind::LongDouble)
            && self.unit.layout(ty).is_ok_and(|layout| layout.size <= 8)
    }
}

pub fn rust_has(kind: FloatKind) -> bool {
    matches!(
        kind,
        FloatKind::Float | FloatKind::Double | FloatKind::Float32 | FloatKind::Float64 | FloatKind::Float32x
    )
}

struct Writer<'a> {
    header: &'a mut Header,
    code: String,
    depth: usize,
}

impl Writer<'_> {
    fn push(&mut self, code: &str) {
        self.code.push_str(code);
    }

    /// Writes `CType(spelling, size, Class::` and leaves the rest to `class`.
    fn node(&mut self, ty: TypeId, class: &mut dyn FnMut(&mut Self) -> Guide) -> Guide {
        let size = match self.header.resolved(ty) {
            // An alias can name a function type only as a pointer to it.
            Type::Function(_) => self.header.unit.abi().pointer_size(),
            _ => self.header.unit.layout(ty).map_or(0, |layout| layout.size),
        };
        self.push(&format!("__C({:?},{size},__K::", self.header.unit.spell(ty)));
        self.depth += 1;
        let guide = if self.depth > MAX_DEPTH || self.code.len() > MAX_DESCRIPTION_BYTES {
            self.unsupported(
                TypeId::VOID,
                &format!("it nests more than {MAX_DEPTH} deep, or has too many callbacks in it"),
            )
        } else {
            class(self)
        };
        self.depth -= 1;
        self.push(")");
        guide
    }

    /// A union's arms matter only where it is stored, which also keeps a union that points to itself finite.
    fn ty(&mut self, ty: TypeId, is_stored: bool) -> Guide {
        self.node(ty, &mut |writer| writer.class(ty, is_stored))
    }

    fn class(&mut self, ty: TypeId, is_stored: bool) -> Guide {
        let layout = self.header.unit.layout(ty);
        let leaf = match (self.header.resolved(ty), &layout) {
            (Type::Function(function), _) => return self.function(function),
            (Type::Array { element, len }, _) => {
                return self.around(&format!("Array(__c::{len:?},&"), element, is_stored);
            }
            (_, Err(NoLayout::Unsupported(reason))) => return self.unsupported(ty, reason),
            (Type::Pointer(pointee) | Type::Reference(pointee), _) => match self.header.resolved(pointee) {
                Type::Function(function) => return self.function(function),
                Type::Void => "Pointer(&__C(\"void\",0,__K::Void))".to_owned(),
                _ => return self.around("Pointer(&", pointee, false),
            },
            (Type::NullPtr, _) => "Pointer(&__C(\"void\",0,__K::Void))".to_owned(),
            (Type::Atomic(inner), Ok(layout))
                if self.header.unit.layout(inner).is_ok_and(|inner| inner.size == layout.size) =>
            {
                return self.class(inner, is_stored);
            }
            (Type::Void, _) => "Void".to_owned(),
            (Type::Bool, _) => "Bool".to_owned(),
            (Type::Int(IntKind::Char), _) => "Int(__c::Sign::Either)".to_owned(),
            (Type::Int(kind), _) if self.header.unit.abi().is_signed(kind) => {
                "Int(__c::Sign::Signed)".to_owned()
            }
            (Type::Int(_), _) => "Int(__c::Sign::Unsigned)".to_owned(),
            (Type::Float(kind), _) if rust_has(kind) => "Float".to_owned(),
            (_, Err(NoLayout::Incomplete)) => format!("Incomplete({})", self.header.identity(ty)),
            (Type::Enum(_), _) => format!("Enum({})", self.header.identity(ty)),
            (Type::Record(id), Ok(layout)) => {
                let (identity, floats) = (self.header.identity(ty), self.header.floats(ty));
                self.push(&format!("Record({identity},{},__c::Floats::{floats:?},", layout.align));
                return self.arms(Some(id).filter(|_| is_stored && self.header.is_union(ty)));
            }
            _ => format!("Storage({})", self.header.is_f64(ty)),
        };
        self.push(&leaf);
        Guide::default()
    }

    fn around(&mut self, opening: &str, inner: TypeId, is_stored: bool) -> Guide {
        self.push(opening);
        let inner = self.ty(inner, is_stored);
        self.push(")");
        Guide { inner: Some(Box::new(inner)), parts: Vec::new() }
    }

    fn unsupported(&mut self, ty: TypeId, reason: &str) -> Guide {
        let identity = self.header.identity(ty);
        self.push(&format!("Unsupported({identity},{reason:?})"));
        Guide::default()
    }

    /// Writes the list of the arms that are as large as the union, and closes the class.
    fn arms(&mut self, union: Option<RecordId>) -> Guide {
        let mut guide = Guide::default();
        self.push("&[");
        if let Some(union) = union {
            let union = &self.header.unit.types()[union];
            let bits = union.layout.as_ref().map_or(0, |layout| layout.size * 8);
            for arm in union.members.clone() {
                if arm.bit_width.is_none() && arm.bit_size == bits {
                    guide.merge(&self.ty(arm.ty, true));
                    self.push(",");
                }
            }
        }
        self.push("])");
        guide
    }

    fn function(&mut self, id: FunctionId) -> Guide {
        let function = &self.header.unit.types()[id];
        let (convention, count) = (convention(function.convention), function.params.len());
        let (opening, separator, closing) = match function.has_prototype {
            true => (format!("Function({convention},{},&[", function.is_variadic), ",", "])"),
            false => (format!("Unprototyped({convention},&"), "", ")"),
        };
        self.push(&opening);
        let mut guide = Guide::default();
        for part in 0..=if separator.is_empty() { 0 } else { count } {
            guide.parts.push(self.part(id, part));
            self.push(separator);
        }
        self.push(closing);
        guide
    }

    fn part(&mut self, id: FunctionId, part: usize) -> Guide {
        let function = &self.header.unit.types()[id];
        let Some(&parameter) = part.checked_sub(1).map(|index| &function.params[index]) else {
            let result = function.result;
            if !function.is_noreturn {
                return self.ty(result, false);
            }
            return self.node(result, &mut |writer| {
                writer.around("NoReturn(&", result, false).inner.map_or_else(Guide::default, |guide| *guide)
            });
        };
        match self.header.resolved(parameter.declared) {
            Type::Array { element, .. } => self.node(parameter.ty, &mut |writer| {
                let mut guide = writer.around("Decayed(&", parameter.declared, false);
                guide.merge(&Guide {
                    inner: Some(Box::new(writer.header.describe(element).guide.clone())),
                    parts: Vec::new(),
                });
                guide
            }),
            Type::Record(id) if self.header.unit.types()[id].is_transparent_union => {
                self.node(parameter.ty, &mut |writer| {
                    writer.push("TransparentUnion(");
                    writer.arms(Some(id))
                })
            }
            _ => self.ty(parameter.ty, false),
        }
    }
}

/// An expression of the facade's type `Convention`.
pub fn convention(convention: Convention) -> String {
    match convention {
        Convention::Vectorcall => "__c::Convention::Other".to_owned(),
        _ => format!("__c::Convention::{convention:?}"),
    }
}
