//! Writes a C type as an expression of the facade's type `CType`.

use c_layout_core::{Convention, FunctionId, IntKind, NoLayout, RecordId, RecordKind, Type, TypeId};

use super::replacement::rust_has;
use super::{Guide, Header};

/// Callbacks that take callbacks can make a description grow exponentially.
const MAX_DESCRIPTION_BYTES: usize = 200_000;
/// Of pointers, arrays and callbacks within one type. Past it, rustc's own recursion limits are near.
pub const MAX_DEPTH: usize = 24;

pub struct Writer<'a> {
    pub header: &'a mut Header,
    pub code: String,
    pub depth: usize,
    /// Within a type that stands for a record, pointees list none of their own, which keeps the description finite.
    pub is_in_stand_in: bool,
}

impl Writer<'_> {
    pub fn push(&mut self, code: &str) {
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

    /// What may stand for a record is listed only if it `is_stored`.
    pub fn ty(&mut self, ty: TypeId, is_stored: bool) -> Guide {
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
                _ => return self.around("Pointer(&", pointee, !self.is_in_stand_in),
            },
            (Type::NullPtr, _) => "Pointer(&__C(\"void\",0,__K::Void))".to_owned(),
            (Type::Atomic(inner), Ok(layout))
                if self.header.unit.layout(inner).is_ok_and(|inner| inner.size == layout.size) =>
            {
                return self.class(inner, is_stored);
            }
            (Type::Void, _) => "Void".to_owned(),
            (Type::Bool, _) => "Bool".to_owned(),
            (Type::Int(kind), _) => {
                let sign = match kind {
                    IntKind::Char => "Either",
                    _ if self.header.unit.abi().is_signed(kind) => "Signed",
                    _ => "Unsigned",
                };
                format!("Int(__c::Sign::{sign},&{:?})", self.header.typedef_names(ty))
            }
            (Type::Float(kind), _) if rust_has(kind) => "Float".to_owned(),
            (_, Err(NoLayout::Incomplete)) => format!("Incomplete({})", self.header.identity(ty)),
            (Type::Enum(_), _) => format!("Enum({})", self.header.identity(ty)),
            (Type::Record(id), Ok(layout)) => {
                let (identity, floats) = (self.header.identity(ty), self.header.floats(ty));
                self.push(&format!("Record({identity},{},__c::Floats::{floats:?},", layout.align));
                return self.stand_ins(Some(id).filter(|_| is_stored));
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

    /// Writes the list of the types that may stand for the record, and closes the class.
    fn stand_ins(&mut self, record: Option<RecordId>) -> Guide {
        let mut guide = Guide::default();
        self.push("&[");
        if let Some(record) = record {
            let record = &self.header.unit.types()[record];
            let (size, is_union) =
                (record.layout.as_ref().map_or(0, |layout| layout.size), record.kind == RecordKind::Union);
            let mut whole = Vec::new();
            for member in if is_union || record.members.len() == 1 { &record.members[..] } else { &[] } {
                if member.bit_width.is_none() && member.bit_size == size * 8 {
                    whole.push(member.ty);
                }
            }
            if !record.members.is_empty() && record.members.iter().all(|member| member.bit_width.is_some()) {
                self.push(&format!("__C(\"bit-fields\",{size},__K::Int(__c::Sign::Either,&[])),"));
            }
            let was_in_stand_in = std::mem::replace(&mut self.is_in_stand_in, true);
            for member in whole {
                self.push(if is_union { "" } else { "__C(\"\",0,__K::Sole(&" });
                guide.merge(&self.ty(member, true));
                self.push(if is_union { "," } else { "))," });
            }
            self.is_in_stand_in = was_in_stand_in;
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

    /// Why C++ does not pass this class as it would a C struct of that size.
    fn passed_unlike_c(&self, ty: TypeId, is_result: bool) -> Option<&'static str> {
        let Type::Record(id) = self.header.resolved(ty) else { return None };
        let (unit, record) = (&self.header.unit, &self.header.unit.types()[id]);
        let is_by_address =
            if is_result { record.is_returned_by_address } else { record.is_passed_by_address };
        let is_empty = record.members.is_empty() && unit.layout(ty).is_ok_and(|layout| layout.size == 1);
        if is_by_address {
            Some("C++ passes this class through a hidden pointer, since it is not plain data")
        } else if is_empty && unit.abi().target().os() != "windows" {
            Some("C++ may pass an empty class in no register at all")
        } else {
            None
        }
    }

    pub fn part(&mut self, id: FunctionId, part: usize) -> Guide {
        let function = &self.header.unit.types()[id];
        let parameter = part.checked_sub(1).map(|index| function.params[index]);
        let ty = parameter.map_or(function.result, |parameter| parameter.ty);
        if let Some(reason) = self.passed_unlike_c(ty, part == 0) {
            return self.node(ty, &mut |writer| writer.unsupported(ty, reason));
        }
        let Some(parameter) = parameter else {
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
                    writer.stand_ins(Some(id))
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
