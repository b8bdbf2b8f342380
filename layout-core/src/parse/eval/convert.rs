//! Conversions: of an lvalue to its value, the promotions, the usual arithmetic ones, and casts.

use super::{INT, Operand, Val, Why};
use crate::parse::{Fault, Parsed, Parser};
use crate::target::{FloatKind, IntKind};
use crate::types::{NoLayout, Type, TypeId};

/// The range of an integer type.
#[derive(Clone, Copy)]
pub(in crate::parse) struct Integer {
    pub bits: u32,
    pub is_signed: bool,
    /// Orders the types of one width. A `_BitInt` is below the others.
    rank: u8,
}

impl Integer {
    /// The value of this type that has the same low bits.
    pub(super) fn wrap(self, value: i128) -> i128 {
        let spare = 128 - self.bits.min(128);
        if self.is_signed { value << spare >> spare } else { ((value << spare) as u128 >> spare) as i128 }
    }
}

impl Parser {
    /// `None` if it is no integer type.
    pub(in crate::parse) fn integer_type(&self, ty: TypeId) -> Parsed<Option<Integer>> {
        let kind = match self.shape(ty) {
            Type::Int(kind) => kind,
            Type::Bool => return Ok(Some(Integer { bits: 1, is_signed: false, rank: 1 })),
            Type::BitInt { bits, signed } => return Ok(Some(Integer { bits, is_signed: signed, rank: 0 })),
            Type::Enum(id) => match &self.types[id].underlying {
                Ok(kind) => *kind,
                Err(NoLayout::Unsupported(reason)) => return Err(self.inherited(reason)),
                Err(NoLayout::Incomplete) => return Err(self.incomplete("this", ty, self.token.loc)),
            },
            Type::Unsupported(reason) => return Err(self.inherited(&self.types[reason])),
            _ => return Ok(None),
        };
        Ok(Some(self.integer_of(kind)))
    }

    pub(super) fn integer_of(&self, kind: IntKind) -> Integer {
        let rank = 2 + (self.abi.underlying(kind) as u8).saturating_sub(1) / 2;
        Integer { bits: 8 * self.abi.int_size(kind) as u32, is_signed: self.abi.is_signed(kind), rank }
    }

    /// Pointers, as unsigned addresses.
    pub(super) fn address_range(&self) -> Integer {
        Integer { bits: 8 * self.abi.pointer_size() as u32, is_signed: false, rank: 0 }
    }

    pub(in crate::parse) fn wrapped(&self, value: i128, ty: TypeId) -> Parsed<i128> {
        Ok(self.integer_type(ty)?.map_or(value, |integer| integer.wrap(value)))
    }

    /// What an operand comes to where a value is needed: an array is a pointer, and qualifiers are gone.
    pub(in crate::parse) fn value_of(&mut self, mut operand: Operand) -> Parsed<Operand> {
        if !operand.is_place {
            return Ok(operand);
        }
        operand = self.referent(operand);
        let (ty, val) = match (self.shape(operand.ty), operand.val) {
            (Type::Array { .. } | Type::Function(_), Val::At(address)) => {
                (self.decayed(operand.ty)?, Val::Int(address))
            }
            (Type::Array { .. } | Type::Function(_), val) => (self.decayed(operand.ty)?, val),
            (shape, val) => {
                let ty = match shape {
                    Type::Atomic(inner) => inner,
                    _ if self.qualifiers_of(operand.ty) == (false, false) => operand.ty,
                    _ => self.types.resolve(operand.ty),
                };
                (ty, if matches!(val, Val::At(_)) { self.unknown(Why::NotConstant) } else { val })
            }
        };
        Ok(Operand { bit_width: operand.bit_width, ..Operand::new(ty, val) })
    }

    /// What a reference refers to. Any other operand is itself.
    pub(super) fn referent(&self, operand: Operand) -> Operand {
        match self.shape(operand.ty) {
            Type::Reference(ty) => Operand::place(ty, self.unknown(Why::NotFolded)),
            _ => operand,
        }
    }

    /// The type that a value has after the integer promotions, or `None` if it is not arithmetic.
    pub(super) fn promoted(&self, operand: &Operand) -> Parsed<Option<TypeId>> {
        let ty = self.types.resolve(operand.ty);
        let Some(integer) = self.integer_type(ty)? else {
            return match self.types[ty] {
                Type::Float(FloatKind::Fp16) => Ok(Some(TypeId::float(FloatKind::Float))),
                Type::Float(_) => Ok(Some(ty)),
                Type::Complex(_) | Type::Vector { .. } => {
                    Err(self.unsupported("complex or vector arithmetic"))
                }
                _ => Ok(None),
            };
        };
        let int = self.integer_of(IntKind::Int);
        let bits = if operand.bit_width == 0 { integer.bits } else { operand.bit_width };
        Ok(Some(match self.types[ty] {
            Type::BitInt { bits: 129.., .. } => {
                return Err(self.unsupported("arithmetic of more than 128 bits"));
            }
            Type::BitInt { .. } => ty,
            Type::Enum(id) if self.int_like_enums.get(id.index()) == Some(&true) => INT,
            _ if bits < int.bits => INT,
            _ if bits == int.bits && (integer.rank <= int.rank || operand.bit_width != 0) => {
                TypeId::int(IntKind::Int.with_sign(integer.is_signed))
            }
            Type::Enum(id) => TypeId::int(self.types[id].underlying.clone().unwrap_or(IntKind::Int)),
            Type::Int(kind) => TypeId::int(self.abi.underlying(kind)),
            _ => ty,
        }))
    }

    /// The usual arithmetic conversions of two promoted types.
    pub(super) fn common_type(&mut self, a: TypeId, b: TypeId) -> Parsed<TypeId> {
        if a == b {
            return Ok(a);
        }
        let (Some(left), Some(right)) = (self.integer_type(a)?, self.integer_type(b)?) else {
            return Ok(match (self.types[a], self.types[b]) {
                (Type::Float(left), Type::Float(right)) => {
                    let order = |kind: FloatKind| (self.float_digits(kind), kind as u8);
                    if order(left) >= order(right) { a } else { b }
                }
                (Type::Float(_), _) => a,
                _ => b,
            });
        };
        let is_left_higher = (left.bits, left.rank) >= (right.bits, right.rank);
        let (ty, higher, lower) = if is_left_higher { (a, left, right) } else { (b, right, left) };
        // A signed type wins over an unsigned one only if it can hold all its values.
        if !higher.is_signed || lower.is_signed || higher.bits > lower.bits {
            return Ok(ty);
        }
        Ok(match self.types[ty] {
            Type::Int(kind) => TypeId::int(kind.with_sign(false)),
            _ => self.types.add(Type::BitInt { bits: higher.bits, signed: false }),
        })
    }

    /// A cast that the token at `at` begins.
    pub(super) fn cast_to(&mut self, at: usize, operand: Operand, ty: TypeId) -> Parsed<Operand> {
        if matches!(self.shape(ty), Type::Reference(_)) {
            return Ok(self.referent(Operand::new(ty, operand.val)));
        }
        let operand = self.value_of(operand)?;
        let is_castable = match (self.shape(operand.ty), self.shape(ty)) {
            (_, Type::Void | Type::Unsupported(_)) => true,
            (Type::Float(_), Type::Pointer(_)) | (Type::Pointer(_), Type::Float(_)) | (Type::Void, _) => {
                false
            }
            (_, Type::Array { .. } | Type::Function(_)) => false,
            (Type::Record(_), target) => self.is_cpp || matches!(target, Type::Record(_)),
            _ => true,
        };
        if !is_castable {
            let message = format!("`{}` cannot be cast to `{}`", self.spell(operand.ty), self.spell(ty));
            return Err(Fault::invalid(self.tokens[at].loc, message));
        }
        if let (Type::Pointer(from), Type::Pointer(_)) = (self.shape(operand.ty), self.shape(ty)) {
            self.traceable_pointers += usize::from(!matches!(self.shape(from), Type::Void));
        }
        let ty = if self.qualifiers_of(ty) == (false, false) { ty } else { self.types.resolve(ty) };
        self.converted(operand, ty)
    }

    /// A value, as another type.
    pub(in crate::parse) fn converted(&self, operand: Operand, ty: TypeId) -> Parsed<Operand> {
        if operand.ty == ty {
            return Ok(Operand::new(ty, operand.val));
        }
        let (from, to) = (self.integer_type(operand.ty)?, self.integer_type(ty)?);
        let val = match (operand.val, self.shape(ty), to) {
            (Val::Unknown(..), ..) => operand.val,
            (val, Type::Bool, _) => self.truth(val),
            (_, _, Some(Integer { bits: 129.., .. })) => self.unknown(Why::NotFolded),
            (Val::Int(value), _, Some(to)) => {
                // gcc extends a pointer by its sign, and clang with zeros.
                let signed_address = Integer { is_signed: true, ..self.address_range() };
                Val::Int(to.wrap(if from.is_none() && self.is_gcc {
                    signed_address.wrap(value)
                } else {
                    value
                }))
            }
            (Val::Int(value), Type::Pointer(_) | Type::NullPtr, _) => {
                Val::Int(self.address_range().wrap(value))
            }
            (Val::Int(value), Type::Float(kind), _) => {
                self.float_of_integer(value, from.is_some_and(|from| from.is_signed), kind)
            }
            (Val::Float(value), _, Some(to)) => self.integer_of_float(value, to),
            (Val::Float(_) | Val::Rounded(_), Type::Float(kind), _) => self.narrowed(operand.val, kind),
            (Val::Rounded(_), ..) => self.unknown(Why::Precision),
            (Val::Text(_), Type::Pointer(_), _) => operand.val,
            _ => self.unknown(Why::NotFolded),
        };
        Ok(Operand::new(ty, val))
    }

    /// 1 or 0, as the value would be as a condition.
    pub(super) fn truth(&self, val: Val) -> Val {
        match val {
            Val::Int(value) => Val::Int(i128::from(value != 0)),
            Val::Float(value) | Val::Rounded(value) => Val::Int(i128::from(value != 0.0)),
            Val::Text(_) => Val::Int(1),
            _ => val,
        }
    }
}
