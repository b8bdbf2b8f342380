//! Floating values. They are held as `f64`; a wider type's value is used only while that is exact.

use super::convert::Integer;
use super::{Val, Why};
use crate::parse::Parser;
use crate::target::FloatKind;
use crate::token::Kind;

const FLOAT_DIGITS: u64 = 24;
const DOUBLE_DIGITS: u64 = 53;

impl Parser {
    /// The bits of precision in a type, or 0 for a decimal one.
    pub(super) fn float_digits(&self, kind: FloatKind) -> u64 {
        match (kind, self.abi.float_size(kind)) {
            (FloatKind::Decimal32 | FloatKind::Decimal64 | FloatKind::Decimal128, _) => 0,
            (FloatKind::LongDouble, _) => self.abi.long_double_digits(),
            (FloatKind::Float128, _) => 113,
            (_, 2) => 11,
            (_, 4) => FLOAT_DIGITS,
            (_, 8) => DOUBLE_DIGITS,
            _ => 64,
        }
    }

    /// A floating value, as the given type.
    pub(super) fn narrowed(&self, val: Val, kind: FloatKind) -> Val {
        match (val, self.float_digits(kind)) {
            (Val::Float(value) | Val::Rounded(value), FLOAT_DIGITS) => Val::Float(f64::from(value as f32)),
            (Val::Rounded(value), DOUBLE_DIGITS) => Val::Float(value),
            (_, DOUBLE_DIGITS..) | (Val::Unknown(..), _) => val,
            _ => self.unknown(Why::Precision),
        }
    }

    /// The result in a type, of which `nearest` is the closest `f64`.
    fn float_result(&self, nearest: f64, is_exact: bool, kind: FloatKind) -> Val {
        if is_exact {
            self.narrowed(Val::Float(nearest), kind)
        } else if nearest.is_normal() || self.float_digits(kind) <= DOUBLE_DIGITS {
            self.narrowed(Val::Rounded(nearest), kind)
        } else {
            // The wider type has a wider range too.
            self.unknown(Why::Precision)
        }
    }

    pub(super) fn float_of_integer(&self, value: i128, is_signed: bool, kind: FloatKind) -> Val {
        let (size, sign) =
            if is_signed && value < 0 { (value.unsigned_abs(), -1.0) } else { (value as u128, 1.0) };
        if self.float_digits(kind) == FLOAT_DIGITS {
            return Val::Float(sign * f64::from(size as f32));
        }
        let is_exact =
            size == 0 || u64::from(128 - size.leading_zeros() - size.trailing_zeros()) <= DOUBLE_DIGITS;
        self.float_result(sign * size as f64, is_exact, kind)
    }

    pub(super) fn integer_of_float(&self, value: f64, to: Integer) -> Val {
        let (whole, limit) = (value.trunc(), 2f64.powi(to.bits as i32 - i32::from(to.is_signed)));
        if whole < limit && whole >= if to.is_signed { -limit } else { 0.0 } {
            Val::Int(if to.is_signed { whole as i128 } else { whole as u128 as i128 })
        } else {
            self.unknown(Why::FloatOutOfRange)
        }
    }

    /// `+`, `-`, `*` or `/`. Rounding to `f64` and then to `f32` gives the same as rounding once.
    pub(super) fn float_arithmetic(&self, operator: Kind, a: f64, b: f64, kind: FloatKind) -> Val {
        let (result, is_exact) = match operator {
            Kind::Star => (a * b, a.mul_add(b, -(a * b)) == 0.0 && (a * b != 0.0 || a == 0.0 || b == 0.0)),
            Kind::Slash => (a / b, b == 0.0 || (a / b).mul_add(b, -a) == 0.0),
            _ => {
                let b = if matches!(operator, Kind::Minus) { -b } else { b };
                (a + b, a + b - a == b && a + b - b == a)
            }
        };
        self.float_result(result, is_exact || !a.is_finite() || !b.is_finite(), kind)
    }

    /// The value of a floating literal without its suffix, or `None` if it is malformed.
    pub(super) fn float_literal(&self, digits: &str, kind: FloatKind) -> Option<Val> {
        if let Some(hex) = digits.strip_prefix("0x") {
            let is_narrow = self.float_digits(kind) == FLOAT_DIGITS;
            let (nearest, is_exact) =
                if is_narrow { hex_float(hex, 24, -149)? } else { hex_float(hex, 53, -1074)? };
            return Some(self.float_result(nearest, is_exact, kind));
        }
        if self.float_digits(kind) == FLOAT_DIGITS {
            return Some(Val::Float(f64::from(digits.parse::<f32>().ok()?)));
        }
        let nearest = digits.parse::<f64>().ok()?;
        // Two different decimals of at most 15 digits are never the same `f64`. So if the literal is that
        // short, and the `f64` can be written exactly in as few, they are equal.
        let significant = digits.split('e').next()?.replace('.', "");
        let significant = significant.trim_matches('0');
        let is_whole = nearest.fract() == 0.0 && nearest < 1e15;
        let is_short = is_whole || (nearest < 1e7 && (nearest * 256.0).fract() == 0.0);
        let is_exact = significant.is_empty() || (significant.len() <= 15 && nearest != 0.0 && is_short);
        Some(self.float_result(nearest, is_exact, kind))
    }
}

/// Rounds `1.8p3` to `precision` bits, none of them below 2 to the `lowest`. Also says if none was lost.
fn hex_float(text: &str, precision: i64, lowest: i64) -> Option<(f64, bool)> {
    let (digits, exponent) = text.split_once('p')?;
    let mut exponent = exponent.parse::<i64>().ok()?.clamp(-1 << 40, 1 << 40);
    let (mut bits, mut is_fraction) = (0u128, false);
    for &byte in digits.as_bytes() {
        if byte == b'.' && !is_fraction {
            is_fraction = true;
            continue;
        }
        let digit = u128::from(char::from(byte).to_digit(16)?);
        if bits >> 116 == 0 {
            bits = bits << 4 | digit;
            exponent -= 4 * i64::from(is_fraction);
        } else {
            // So far down, all that matters is whether anything is there.
            bits |= u128::from(digit != 0);
            exponent += 4 * i64::from(!is_fraction);
        }
    }
    let excess = (i64::from(128 - bits.leading_zeros()) - precision).max(lowest - exponent).clamp(0, 126);
    let (mut kept, lost) = (bits >> excess, bits & ((1 << excess) - 1));
    if 2 * lost + (kept & 1) > 1 << excess {
        kept += 1;
    }
    // Two factors, since one power of two may be out of range where the product is not.
    let scale = (exponent + excess).clamp(-2000, 2000) as i32;
    let value = kept as f64 * 2f64.powi(scale / 2) * 2f64.powi(scale - scale / 2);
    Some((value, lost == 0 && value.is_finite()))
}
