//! What attributes do to a type: modes, vectors, alignment, calling conventions and `noreturn`.

use super::attribute_names::bare;
use super::attributes::{Attrs, Vector};
use super::{Parsed, Parser};
use crate::layout;
use crate::names::Symbol;
use crate::target::FloatKind;
use crate::types::{Type, TypeId};

impl Parser {
    /// Applies the attributes that change a declaration's type wherever they stand.
    pub(super) fn retype(&mut self, mut ty: TypeId, attrs: &Attrs) -> Parsed<TypeId> {
        if let Some(mode) = attrs.mode {
            let changed = self.with_mode(ty, mode)?;
            ty = self.qualified_like(ty, changed)?;
        }
        if let Some(vector) = attrs.vector {
            ty = self.with_vector(ty, vector)?;
        }
        if attrs.convention.is_some() || attrs.is_noreturn {
            ty = self.with_calling(ty, attrs)?.unwrap_or(ty);
        }
        Ok(ty)
    }

    /// Gives a typedef's or a type name's alignment to its type.
    pub(super) fn with_alignment(&mut self, ty: TypeId, attrs: &Attrs) -> Parsed<TypeId> {
        if attrs.layout.largest_align == 0 || (self.is_gcc && attrs.is_retyped_last) {
            return Ok(ty);
        }
        let aligned = layout::aligned(&self.abi, &mut self.types, ty, &attrs.layout);
        self.measured(aligned, ty)
    }

    /// Gives a convention or `noreturn` to a function, or to the one behind a pointer. `None` if it is
    /// neither.
    pub(super) fn with_calling(&mut self, ty: TypeId, attrs: &Attrs) -> Parsed<Option<TypeId>> {
        let changed = match self.shape(ty) {
            Type::Function(id) => {
                let mut function = self.types[id].clone();
                let convention = attrs.convention.unwrap_or(function.convention);
                function.convention = self.convention_for(function.is_variadic, convention);
                function.is_noreturn |= attrs.is_noreturn;
                let id = self.types.add_function(function);
                self.function_type(id)?
            }
            // gcc looks through one pointer, and clang through any number, and arrays.
            Type::Pointer(inner) | Type::Reference(inner) | Type::Array { element: inner, .. } => {
                let is_direct = matches!(self.shape(inner), Type::Function(_));
                let changed = if is_direct || !self.is_gcc { self.with_calling(inner, attrs)? } else { None };
                let Some(changed) = changed else { return Ok(None) };
                self.rebuilt(ty, changed)?
            }
            _ => return Ok(None),
        };
        Ok(Some(changed))
    }

    /// The pointer, reference or array `outer`, of `inner` instead.
    fn rebuilt(&mut self, outer: TypeId, inner: TypeId) -> Parsed<TypeId> {
        let shape = match self.shape(outer) {
            Type::Array { len, .. } => Type::Array { element: inner, len },
            Type::Reference(_) => Type::Reference(inner),
            _ => Type::Pointer(inner),
        };
        let ty = self.derive(shape, inner)?;
        self.qualified_like(outer, ty)
    }

    fn qualified_like(&mut self, model: TypeId, ty: TypeId) -> Parsed<TypeId> {
        let (is_const, is_volatile) = self.qualifiers_of(model);
        self.qualified(ty, is_const, is_volatile)
    }

    fn with_vector(&mut self, ty: TypeId, vector: Vector) -> Parsed<TypeId> {
        let element = self.types.resolve(ty);
        match self.types[element] {
            Type::Int(_) | Type::Float(_) | Type::Enum(_) => {}
            Type::Unsupported(_) => return Ok(ty),
            Type::Pointer(inner) | Type::Array { element: inner, .. } => {
                let inner = self.with_vector(inner, vector)?;
                return self.rebuilt(ty, inner);
            }
            Type::Function(id) => {
                let mut function = self.types[id].clone();
                function.result = self.with_vector(function.result, vector)?;
                let id = self.types.add_function(function);
                return self.function_type(id);
            }
            _ => return Err(self.unsupported(&format!("a vector of `{}`", self.spell(ty)))),
        }
        let size = self.layout_for("a vector", element, self.token.loc)?.size;
        let len = match vector {
            Vector::Lanes(len) => u64::from(len),
            Vector::Bytes(bytes) => {
                let len = u64::from(bytes) / size;
                if len * size != u64::from(bytes) || (self.is_gcc && !len.is_power_of_two()) {
                    return Err(
                        self.invalid(format!("a vector of `{}` cannot have {bytes} bytes", self.spell(ty)))
                    );
                }
                len
            }
        };
        let vector = self.derive(Type::Vector { element, len }, element)?;
        self.qualified_like(ty, vector)
    }

    /// The size of one of gcc's integer machine modes.
    pub(super) fn integer_mode_size(&self, mode: &str) -> Option<u64> {
        Some(match mode {
            "QI" | "byte" => 1,
            "HI" => 2,
            "SI" => 4,
            "DI" => 8,
            "TI" => 16,
            "word" | "unwind_word" => self.abi.word_size(),
            "pointer" => self.abi.pointer_size(),
            _ => return None,
        })
    }

    fn float_mode(&self, mode: &str) -> Option<FloatKind> {
        let digits = self.abi.long_double_digits();
        Some(match mode {
            "H" => FloatKind::Float16,
            "S" => FloatKind::Float,
            "D" if self.abi.float_size(FloatKind::Double) == 8 => FloatKind::Double,
            "X" if digits == 64 => FloatKind::LongDouble,
            "T" if digits > 64 => FloatKind::LongDouble,
            "T" | "K" => FloatKind::Float128,
            _ => return None,
        })
    }

    fn with_mode(&mut self, ty: TypeId, mode: Symbol) -> Parsed<TypeId> {
        let name = bare(self.name(mode)).to_owned();
        // `V4SI` is a vector of four `SI`.
        let scalar =
            name.strip_prefix('V').unwrap_or(&name).trim_start_matches(['1', '2', '3', '4', '6', '8']);
        let size = self.integer_mode_size(scalar);
        let changed = match (self.shape(ty), size, scalar.as_bytes()) {
            (Type::Unsupported(_), ..) => return Ok(ty),
            (Type::Pointer(_), Some(size), _) if size == self.abi.pointer_size() => Some(ty),
            (Type::Int(_) | Type::Enum(_), Some(size), _) => {
                let is_signed = self.integer_type(ty)?.is_some_and(|integer| integer.is_signed);
                self.abi.int_of_size(size, is_signed).map(TypeId::int)
            }
            (Type::Float(_), _, [_, b'F']) => self.float_mode(&scalar[..1]).map(TypeId::float),
            (Type::Complex(_), _, [_, b'C']) => match self.float_mode(&scalar[..1]) {
                Some(kind) => Some(self.types.add(Type::Complex(TypeId::float(kind)))),
                None => None,
            },
            _ => None,
        };
        let lanes = name[..name.len() - scalar.len()].trim_start_matches('V');
        match (changed, lanes.parse::<u32>()) {
            (Some(ty), _) if scalar.len() == name.len() => Ok(ty),
            (Some(ty), Ok(lanes)) if lanes.is_power_of_two() => self.with_vector(ty, Vector::Lanes(lanes)),
            _ => Err(self.unsupported(&format!("`mode({name})` on `{}`", self.spell(ty)))),
        }
    }
}
