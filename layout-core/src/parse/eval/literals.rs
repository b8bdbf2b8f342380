//! The types of numbers, characters and strings.

use super::{INT, Operand, Val};
use crate::literal::{self, Encoding, Suffix};
use crate::parse::keywords::Keyword;
use crate::parse::{Parsed, Parser};
use crate::target::{FloatKind, IntKind};
use crate::token::Kind;
use crate::types::{Type, TypeId};

/// The type that a suffix gives a floating literal, or a built-in such as `__builtin_inff`.
pub(super) fn float_of_suffix(suffix: &str) -> Option<FloatKind> {
    match suffix {
        "" => Some(FloatKind::Double),
        "f" => Some(FloatKind::Float),
        "l" => Some(FloatKind::LongDouble),
        "f16" => Some(FloatKind::Float16),
        "bf16" => Some(FloatKind::BFloat16),
        "f32" => Some(FloatKind::Float32),
        "f64" => Some(FloatKind::Float64),
        "f128" | "q" => Some(FloatKind::Float128),
        "f32x" => Some(FloatKind::Float32x),
        "f64x" => Some(FloatKind::Float64x),
        "w" => Some(FloatKind::Float80),
        _ => None,
    }
}

impl Parser {
    pub(super) fn number(&mut self) -> Parsed<Operand> {
        let text = self.pp.names.bytes(self.token.symbol);
        if literal::is_float(text) {
            return self.floating_number();
        }
        let number = match literal::integer(text) {
            Ok(number) => number,
            Err(message) => return Err(self.invalid(message)),
        };
        let (value, is_signed) = (number.value as i128, !number.is_unsigned);
        let kind = match number.suffix {
            Suffix::None => self.literal_kind(&number),
            Suffix::Size => Some(self.abi.size_type().with_sign(is_signed)),
            Suffix::Bits(bits) => self.abi.int_of_size(u64::from(bits / 8), is_signed),
            Suffix::BitInt => {
                let bits = (128 - value.leading_zeros()).max(1) + u32::from(is_signed);
                self.bump();
                return Ok(Operand::new(
                    self.types.add(Type::BitInt { bits, signed: is_signed }),
                    Val::Int(value),
                ));
            }
        };
        let Some(kind) = kind else {
            return Err(
                self.invalid(format!("`{}` is too large for any integer type", self.spelling(self.token)))
            );
        };
        self.bump();
        let fits_any_type = number.value < 0x80;
        Ok(Operand::new(
            TypeId::int(kind),
            Val::Int(if fits_any_type { value } else { self.integer_of(kind).wrap(value) }),
        ))
    }

    /// The first type that holds the value, of those that the suffix and the radix allow.
    fn literal_kind(&self, number: &literal::Integer) -> Option<IntKind> {
        let value = i128::try_from(number.value).ok()?;
        let mut longs = number.longs as usize;
        // To MSVC, `ll` alone always means signed.
        if longs == 2
            && !number.is_unsigned
            && self.abi.has_msvc_layout()
            && number.value <= u128::from(u64::MAX)
        {
            return Some(IntKind::LongLong);
        }
        while longs < 3 {
            let signed = [IntKind::Int, IntKind::Long, IntKind::LongLong][longs];
            if !number.is_unsigned && (value < 0x8000 || self.abi.holds(signed, value)) {
                return Some(signed);
            }
            if (number.is_unsigned || !number.is_decimal) && self.abi.holds(signed.with_sign(false), value) {
                return Some(signed.with_sign(false));
            }
            longs += 1;
        }
        // A decimal beyond `long long`, which compilers warn of.
        let beyond = match (self.is_gcc, self.abi.has_int128()) {
            (true, true) => IntKind::Int128,
            (true, false) => IntKind::LongLong,
            (false, _) => IntKind::UnsignedLongLong,
        };
        if self.abi.holds(IntKind::UnsignedLongLong, value) { Some(beyond) } else { None }
    }

    fn floating_number(&mut self) -> Parsed<Operand> {
        let text = self.name(self.token.symbol).to_ascii_lowercase().replace('\'', "");
        let bytes = text.as_bytes();
        let is_hex = text.starts_with("0x");
        let mut end = if is_hex { text.find('p').map_or(0, |at| at + 1) } else { 0 };
        while end < bytes.len() && matches!(bytes[end], b'0'..=b'9' | b'.' | b'e' | b'+' | b'-') {
            end += 1;
        }
        let kind = match &text[end..] {
            "df" | "dd" | "dl" => return Err(self.unsupported("a decimal floating constant")),
            suffix if suffix.contains(['i', 'j']) => return Err(self.unsupported("an imaginary constant")),
            suffix => float_of_suffix(suffix),
        };
        let start = self.at;
        self.bump();
        if let Some((kind, Some(val))) = kind.map(|kind| (kind, self.float_literal(&text[..end], kind))) {
            return Ok(Operand::new(TypeId::float(kind), val));
        }
        self.seek(start);
        Err(self.invalid(format!("`{}` is not a valid number", self.spelling(self.token))))
    }

    /// The type of one code unit. In C, each is another name for a standard type.
    fn unit_type(&self, kind: IntKind) -> TypeId {
        TypeId::int(if self.is_cpp { kind } else { self.abi.underlying(kind) })
    }

    pub(super) fn character(&mut self) -> Parsed<Operand> {
        let text = self.pp.names.bytes(self.token.symbol);
        let value = match literal::char_value(text, &self.abi) {
            Ok(value) => value,
            Err(message) => return Err(self.invalid(message)),
        };
        let ty = match literal::unit_type(text) {
            IntKind::Char if self.is_cpp && self.abi.holds(IntKind::Char, value) => {
                TypeId::int(IntKind::Char)
            }
            IntKind::Char => INT,
            kind => self.unit_type(kind),
        };
        self.bump();
        Ok(Operand::new(ty, Val::Int(value)))
    }

    /// Adjacent string literals, as one.
    pub(super) fn string(&mut self) -> Parsed<Operand> {
        let (start, mut kind) = (self.at, IntKind::Char);
        while self.is(Kind::String) {
            let text = self.pp.names.bytes(self.token.symbol);
            if !matches!(literal::encoding(text), Encoding::Plain) {
                if kind != IntKind::Char && kind != literal::unit_type(text) {
                    return Err(self.invalid("strings with different prefixes cannot be joined".into()));
                }
                kind = literal::unit_type(text);
            }
            self.bump();
        }
        if kind == IntKind::Char8 && !self.has_char8 {
            kind = IntKind::Char;
        }
        let (unit_size, mut units) = (self.abi.int_size(kind) as u8, Vec::new());
        for at in start..self.at {
            if let Err(message) =
                literal::units(self.pp.names.bytes(self.tokens[at].symbol), unit_size, &mut units)
            {
                self.seek(at);
                return Err(self.invalid(message));
            }
        }
        let element = self.qualified(self.unit_type(kind), self.is_cpp, false)?;
        let ty = self.derive(Type::Array { element, len: Some(units.len() as u64 + 1) }, element)?;
        self.texts.push((unit_size, units));
        Ok(Operand::place(ty, Val::Text(self.texts.len() as u32 - 1)))
    }

    /// A string that names something, such as a symbol.
    pub(in crate::parse) fn narrow_string(&mut self) -> Parsed<String> {
        if !self.is(Kind::String) {
            return Err(self.expected("a string"));
        }
        self.string()?;
        let mut bytes = Vec::new();
        for unit in self.texts.pop().unwrap_or_default().1 {
            bytes.push(unit as u8);
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// `true`, `false`, `nullptr` or `NULL`.
    pub(super) fn keyword_constant(&mut self, keyword: Keyword) -> Parsed<Operand> {
        self.bump();
        let ty = match keyword {
            Keyword::Nullptr => self.types.add(Type::NullPtr),
            Keyword::Null if self.is_cpp => TypeId::int(self.abi.intptr_type()),
            Keyword::Null => self.pointer_to(TypeId::VOID)?,
            // Before C23, <stdbool.h> makes them 1 and 0.
            _ if self.is_cpp || self.is_c23 => TypeId::BOOL,
            _ => INT,
        };
        Ok(Operand::new(ty, Val::Int(i128::from(matches!(keyword, Keyword::True)))))
    }
}
