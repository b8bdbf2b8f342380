//! What the unary, binary and conditional operators compute.

use std::cmp::Ordering;

use super::convert::Integer;
use super::{Operand, Val, Why};
use crate::parse::{Fault, Parsed, Parser};
use crate::token::Kind;
use crate::types::{Type, TypeId};

fn is_comparison(operator: Kind) -> bool {
    matches!(
        operator,
        Kind::Less | Kind::Greater | Kind::LessEq | Kind::GreaterEq | Kind::EqEq | Kind::BangEq
    )
}

/// `None` is how NaN compares.
fn compare(operator: Kind, order: Option<Ordering>) -> Val {
    Val::Int(i128::from(match order {
        Some(Ordering::Less) => matches!(operator, Kind::Less | Kind::LessEq | Kind::BangEq),
        Some(Ordering::Equal) => matches!(operator, Kind::EqEq | Kind::LessEq | Kind::GreaterEq),
        Some(Ordering::Greater) => matches!(operator, Kind::Greater | Kind::GreaterEq | Kind::BangEq),
        None => matches!(operator, Kind::BangEq),
    }))
}

/// Signed overflow wraps, as it does when gcc and clang fold it.
fn integer_arithmetic(at: usize, operator: Kind, a: i128, b: i128, range: Integer) -> Val {
    let (is_signed, unsigned_a, unsigned_b) = (range.is_signed, a as u128, b as u128);
    Val::Int(range.wrap(match operator {
        Kind::Plus => a.wrapping_add(b),
        Kind::Minus => a.wrapping_sub(b),
        Kind::Star => a.wrapping_mul(b),
        Kind::Amp => a & b,
        Kind::Pipe => a | b,
        Kind::Caret => a ^ b,
        Kind::Slash | Kind::Percent if b == 0 => return Val::Unknown(at as u32, Why::DivisionByZero),
        Kind::Slash if is_signed => a.wrapping_div(b),
        Kind::Slash => (unsigned_a / unsigned_b) as i128,
        Kind::Percent if is_signed => a.wrapping_rem(b),
        Kind::Percent => (unsigned_a % unsigned_b) as i128,
        Kind::Shl | Kind::Shr if unsigned_b >= u128::from(range.bits) => {
            return Val::Unknown(at as u32, Why::ShiftOutOfRange);
        }
        Kind::Shl => a << b,
        Kind::Shr if is_signed => a >> b,
        Kind::Shr => (unsigned_a >> b) as i128,
        _ => return compare(operator, Some(if is_signed { a.cmp(&b) } else { unsigned_a.cmp(&unsigned_b) })),
    }))
}

/// Why an operation on these has no value.
fn unknown_of(at: usize, a: Val, b: Val) -> Val {
    match (a, b) {
        (unknown @ Val::Unknown(..), _) | (_, unknown @ Val::Unknown(..)) => unknown,
        (Val::Rounded(_), _) | (_, Val::Rounded(_)) => Val::Unknown(at as u32, Why::Precision),
        _ => Val::Unknown(at as u32, Why::NotFolded),
    }
}

impl Parser {
    fn bad_operands(&self, at: usize, left: TypeId, right: Option<TypeId>) -> Fault {
        let (token, left) = (self.tokens[at], self.spell(left));
        let right = right.map_or(String::new(), |right| format!(" and `{}`", self.spell(right)));
        Fault::invalid(token.loc, format!("`{}` cannot be used on `{left}`{right}", token.kind.spelling()))
    }

    /// 1, 0 or unknown.
    fn condition(&mut self, at: usize, operand: Operand) -> Parsed<Val> {
        let operand = self.value_of(operand)?;
        match self.shape(operand.ty) {
            Type::Void | Type::Record(_) => Err(self.bad_operands(at, operand.ty, None)),
            _ => Ok(self.truth(operand.val)),
        }
    }

    /// The prefix operator at `at`.
    pub(super) fn operate_on(&mut self, at: usize, operator: Kind, operand: Operand) -> Parsed<Operand> {
        match operator {
            Kind::Amp => return self.address_of(at, operand),
            Kind::Star => return self.dereference(at, operand),
            Kind::PlusPlus | Kind::MinusMinus => {
                let result = Operand::new(operand.ty, Val::Unknown(at as u32, Why::NotConstant));
                return Ok(Operand { bit_width: operand.bit_width, ..result });
            }
            Kind::Bang => {
                let val = match self.condition(at, operand)? {
                    Val::Int(truth) => Val::Int(1 - truth),
                    unknown => unknown,
                };
                return Ok(Operand::new(self.truth_type(), val));
            }
            _ => {}
        }
        let operand = self.value_of(operand)?;
        let ty = match self.promoted(&operand)? {
            Some(ty) if !matches!((operator, self.types[ty]), (Kind::Tilde, Type::Float(_))) => ty,
            _ => return Err(self.bad_operands(at, operand.ty, None)),
        };
        let val = match (operator, operand.val) {
            (Kind::Minus, Val::Int(value)) => Val::Int(self.wrapped(value.wrapping_neg(), ty)?),
            (Kind::Tilde, Val::Int(value)) => Val::Int(self.wrapped(!value, ty)?),
            (Kind::Minus, Val::Float(value)) => Val::Float(-value),
            (Kind::Minus, Val::Rounded(value)) => Val::Rounded(-value),
            (_, val) => val,
        };
        Ok(Operand::new(ty, val))
    }

    /// The binary operator at `at`.
    pub(super) fn operate(
        &mut self,
        at: usize,
        operator: Kind,
        left: Operand,
        right: Operand,
    ) -> Parsed<Operand> {
        if matches!(operator, Kind::AmpAmp | Kind::PipePipe) {
            let (first, second) = (self.condition(at, left)?, self.condition(at, right)?);
            let goes_on =
                matches!((operator, first), (Kind::AmpAmp, Val::Int(1)) | (Kind::PipePipe, Val::Int(0)));
            return Ok(Operand::new(self.truth_type(), if goes_on { second } else { first }));
        }
        let (left, right) = (self.value_of(left)?, self.value_of(right)?);
        let (Some(left_type), Some(right_type)) = (self.promoted(&left)?, self.promoted(&right)?) else {
            return self.operate_on_pointers(at, operator, left, right);
        };
        let is_shift = matches!(operator, Kind::Shl | Kind::Shr);
        let ty = if is_shift { left_type } else { self.common_type(left_type, right_type)? };
        let (a, b) = (
            self.converted(left, ty)?.val,
            if is_shift { right.val } else { self.converted(right, ty)?.val },
        );
        let takes_floats = is_comparison(operator)
            || matches!(operator, Kind::Plus | Kind::Minus | Kind::Star | Kind::Slash);
        let val = match (a, b, self.integer_type(ty)?, self.types[ty]) {
            (Val::Int(a), Val::Int(b), Some(range), _) => integer_arithmetic(at, operator, a, b, range),
            (_, _, range, _)
                if !takes_floats && (range.is_none() || self.integer_type(right_type)?.is_none()) =>
            {
                return Err(self.bad_operands(at, left.ty, Some(right.ty)));
            }
            (Val::Float(a), Val::Float(b), ..) if is_comparison(operator) => {
                compare(operator, a.partial_cmp(&b))
            }
            (Val::Float(a), Val::Float(b), _, Type::Float(kind)) => {
                self.float_arithmetic(operator, a, b, kind)
            }
            _ => unknown_of(at, a, b),
        };
        Ok(Operand::new(if is_comparison(operator) { self.truth_type() } else { ty }, val))
    }

    pub(super) fn operate_on_pointers(
        &mut self,
        at: usize,
        operator: Kind,
        left: Operand,
        right: Operand,
    ) -> Parsed<Operand> {
        let (is_left_integer, is_right_integer) =
            (self.integer_type(left.ty)?.is_some(), self.integer_type(right.ty)?.is_some());
        let (unknown, range) = (unknown_of(at, left.val, right.val), self.address_range());
        let both = if let (Val::Int(a), Val::Int(b)) = (left.val, right.val) { Some((a, b)) } else { None };
        match (operator, self.shape(left.ty), self.shape(right.ty)) {
            (Kind::Plus, _, Type::Pointer(_)) if is_left_integer => {
                self.operate_on_pointers(at, operator, right, left)
            }
            (Kind::Plus | Kind::Minus, Type::Pointer(pointee), _) if is_right_integer => {
                let stride = self.size_of(pointee, at)?;
                let Some((address, count)) = both else { return Ok(Operand::new(left.ty, unknown)) };
                Ok(Operand::new(
                    left.ty,
                    integer_arithmetic(at, operator, address, count.wrapping_mul(stride), range),
                ))
            }
            (Kind::Minus, Type::Pointer(pointee), Type::Pointer(_)) => {
                let (stride, kind) = (self.size_of(pointee, at)?, self.abi.ptrdiff_type());
                let Some((a, b)) = both else { return Ok(Operand::new(TypeId::int(kind), unknown)) };
                let range = self.integer_of(kind);
                Ok(Operand::new(
                    TypeId::int(kind),
                    integer_arithmetic(at, Kind::Slash, range.wrap(a - b), stride, range),
                ))
            }
            (_, a, b)
                if is_comparison(operator)
                    && (is_left_integer || matches!(a, Type::Pointer(_) | Type::NullPtr))
                    && (is_right_integer || matches!(b, Type::Pointer(_) | Type::NullPtr)) =>
            {
                let val = both.map_or(unknown, |(a, b)| {
                    integer_arithmetic(at, operator, range.wrap(a), range.wrap(b), range)
                });
                Ok(Operand::new(self.truth_type(), val))
            }
            _ => Err(self.bad_operands(at, left.ty, Some(right.ty))),
        }
    }

    /// `condition ? yes : no`, whose `?` is at `at`.
    pub(super) fn choose(
        &mut self,
        at: usize,
        condition: Operand,
        yes: Operand,
        no: Operand,
    ) -> Parsed<Operand> {
        let truth = self.condition(at, condition)?;
        // In C++ two operands of one type keep it, with no promotion and no decay.
        let keeps_type = self.is_cpp
            && self.is_compatible_unqualified(yes.ty, no.ty)?
            && (yes.is_place && no.is_place || !matches!(self.shape(yes.ty), Type::Array { .. }));
        let (yes, no) = if keeps_type { (yes, no) } else { (self.value_of(yes)?, self.value_of(no)?) };
        let ty = if keeps_type { yes.ty } else { self.type_of_branches(at, &yes, &no)? };
        let val = match truth {
            Val::Int(truth) if keeps_type => (if truth == 1 { yes } else { no }).val,
            Val::Int(truth) => self.converted(if truth == 1 { yes } else { no }, ty)?.val,
            unknown => unknown,
        };
        Ok(Operand { is_place: yes.is_place && no.is_place, ..Operand::new(ty, val) })
    }

    fn type_of_branches(&mut self, at: usize, yes: &Operand, no: &Operand) -> Parsed<TypeId> {
        if let (Some(a), Some(b)) = (self.promoted(yes)?, self.promoted(no)?) {
            return self.common_type(a, b);
        }
        match (self.shape(yes.ty), self.shape(no.ty)) {
            (Type::Pointer(a), Type::Pointer(b)) => {
                let (is_a_void, is_b_void) =
                    (matches!(self.shape(a), Type::Void), matches!(self.shape(b), Type::Void));
                // `(void *)0` is a null pointer constant, and takes the other's type. Any other `void *` wins.
                if is_a_void && matches!(yes.val, Val::Int(0)) {
                    return Ok(no.ty);
                } else if is_b_void && matches!(no.val, Val::Int(0)) {
                    return Ok(yes.ty);
                }
                let pointee = if self.is_compatible_unqualified(a, b)? { a } else { TypeId::VOID };
                let (first, second) = (self.qualifiers_of(a), self.qualifiers_of(b));
                let pointee = self.qualified(pointee, first.0 || second.0, first.1 || second.1)?;
                self.pointer_to(pointee)
            }
            (Type::Void, _) | (_, Type::Void) => Ok(TypeId::VOID),
            (Type::Pointer(_), Type::Int(_) | Type::NullPtr) => Ok(yes.ty),
            (Type::Int(_) | Type::NullPtr, Type::Pointer(_)) => Ok(no.ty),
            (a, b) if a == b => Ok(yes.ty),
            _ => Err(self.bad_operands(at, yes.ty, Some(no.ty))),
        }
    }
}
