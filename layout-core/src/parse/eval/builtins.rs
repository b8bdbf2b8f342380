//! `_Generic`, and the built-in functions that headers use in constants.

use super::literals::float_of_suffix;
use super::{INT, Operand, Val, Why};
use crate::parse::keywords::Keyword;
use crate::parse::recovery::Severity;
use crate::parse::{Fault, Parsed, Parser};
use crate::target::IntKind;
use crate::token::{Kind, Token};
use crate::types::TypeId;

impl Parser {
    /// `_Generic(control, type: value, default: value)`. Only the chosen value is read.
    pub(super) fn generic_selection(&mut self) -> Parsed<Operand> {
        let loc = self.token.loc;
        self.bump();
        self.expect(Kind::LParen)?;
        let control = if self.starts_type_name() {
            self.type_name()?
        } else {
            let operand = self.assignment()?;
            if operand.bit_width != 0 && self.is_gcc {
                return Err(self.unsupported("under gcc, `_Generic` on a bit-field"));
            }
            self.value_of(operand)?.ty
        };
        let (mut chosen, mut default) = (None, None);
        while self.eat(Kind::Comma) {
            if matches!(self.keyword, Keyword::Default) {
                self.bump();
                default = Some(self.at + 1);
            } else {
                let ty = self.type_name()?;
                if self.is_compatible(control, ty)? {
                    chosen = Some(self.at + 1);
                }
            }
            self.expect(Kind::Colon)?;
            self.skip_value()?;
        }
        self.expect(Kind::RParen)?;
        let (end, Some(start)) = (self.at, chosen.or(default)) else {
            return Err(Fault::invalid(
                loc,
                format!("this `_Generic` has no case for `{}`", self.spell(control)),
            ));
        };
        self.seek(start);
        let operand = self.assignment()?;
        if !self.is(Kind::Comma) && !self.is(Kind::RParen) {
            return Err(self.expected("`,` or `)`"));
        }
        self.seek(end);
        Ok(operand)
    }

    /// From the `(` after a name that begins with `__builtin_`.
    pub(super) fn builtin(&mut self, token: Token) -> Parsed<Operand> {
        let name = self.name(token.symbol)["__builtin_".len()..].to_owned();
        self.bump();
        self.descend()?;
        let operand = match name.as_str() {
            "types_compatible_p" => {
                let first = self.type_name()?;
                self.expect(Kind::Comma)?;
                let second = self.type_name()?;
                Some(Operand::new(INT, Val::Int(i128::from(self.is_compatible_unqualified(first, second)?))))
            }
            "choose_expr" => {
                let is_first = self.integer_constant("the first argument of `__builtin_choose_expr`")? != 0;
                let (first, second) = (self.next_argument()?, self.next_argument()?);
                Some(if is_first { first } else { second })
            }
            "constant_p" => match self.argument()?.val {
                Val::Unknown(_, Why::NotConstant) => Some(self.zero()),
                unknown @ Val::Unknown(..) => Some(Operand::new(INT, unknown)),
                _ => Some(Operand::new(INT, Val::Int(1))),
            },
            "expect" => {
                let value = self.argument()?;
                self.next_argument()?;
                Some(self.converted(value, TypeId::int(IntKind::Long))?)
            }
            "strlen" => Some(self.string_length()?),
            _ => match self.float_builtin(&name)? {
                None => self.integer_builtin(&name)?,
                operand => operand,
            },
        };
        let Some(operand) = operand else {
            let message = format!("`__builtin_{name}` is not supported in a constant");
            return Err(Fault::new(Severity::Unsupported, token.loc, message));
        };
        self.expect(Kind::RParen)?;
        self.nesting -= 1;
        Ok(operand)
    }

    fn argument(&mut self) -> Parsed<Operand> {
        let operand = self.assignment()?;
        self.value_of(operand)
    }

    fn next_argument(&mut self) -> Parsed<Operand> {
        self.expect(Kind::Comma)?;
        self.assignment()
    }

    fn string_length(&mut self) -> Parsed<Operand> {
        let Val::Text(index) = self.argument()?.val else {
            return Ok(Operand { val: self.unknown(Why::NotFolded), ..self.size(0) });
        };
        let (units, mut length) = (&self.texts[index as usize].1, 0);
        while length < units.len() && units[length] != 0 {
            length += 1;
        }
        Ok(self.size(length as i128))
    }

    /// `inf`, `huge_val` and `nan`, of each floating type.
    fn float_builtin(&mut self, name: &str) -> Parsed<Option<Operand>> {
        for (stem, value) in
            [("inf", f64::INFINITY), ("huge_val", f64::INFINITY), ("nans", f64::NAN), ("nan", f64::NAN)]
        {
            let Some(kind) = name.strip_prefix(stem).and_then(float_of_suffix) else { continue };
            if value.is_nan() {
                self.narrow_string()?;
            }
            return Ok(Some(Operand::new(TypeId::float(kind), Val::Float(value))));
        }
        Ok(None)
    }

    /// `bswap32`, `popcountll` and their kin.
    fn integer_builtin(&mut self, name: &str) -> Parsed<Option<Operand>> {
        let stem = name.trim_end_matches(['l', '1', '2', '3', '4', '6', '8']);
        let kind = match (stem, &name[stem.len()..]) {
            ("bswap", "16") if !self.is_gcc => Some(IntKind::UnsignedShort),
            ("bswap", bits) => self.abi.int_of_size(bits.parse::<u64>().unwrap_or(0) / 8, false),
            ("clz" | "ctz" | "ffs" | "popcount" | "parity" | "abs", "") => Some(IntKind::UnsignedInt),
            ("clz" | "ctz" | "ffs" | "popcount" | "parity", "l") => Some(IntKind::UnsignedLong),
            ("clz" | "ctz" | "ffs" | "popcount" | "parity", "ll") => Some(IntKind::UnsignedLongLong),
            _ => None,
        };
        let Some(kind) = kind else { return Ok(None) };
        let (argument, ty) = (self.argument()?, if stem == "bswap" { TypeId::int(kind) } else { INT });
        let (value, spare) = match self.converted(argument, TypeId::int(kind))?.val {
            Val::Int(value) => (value as u128, 128 - self.integer_of(kind).bits),
            unknown => return Ok(Some(Operand::new(ty, unknown))),
        };
        let result = match stem {
            "bswap" => (value.swap_bytes() >> spare) as i128,
            "abs" => self.wrapped(self.wrapped(value as i128, INT)?.abs(), INT)?,
            "popcount" => i128::from(value.count_ones()),
            "parity" => i128::from(value.count_ones() % 2),
            "ffs" if value == 0 => 0,
            "ffs" => i128::from(value.trailing_zeros() + 1),
            _ if value == 0 => return Ok(Some(Operand::new(ty, self.unknown(Why::NotFolded)))),
            "ctz" => i128::from(value.trailing_zeros()),
            _ => i128::from(value.leading_zeros() - spare),
        };
        Ok(Some(Operand::new(ty, Val::Int(result))))
    }
}
