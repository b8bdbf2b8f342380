//! The values of integer, character and string literals, for `#if` and for constant expressions.

use crate::target::{Abi, IntKind};

/// An integer literal, before a target gives it a type.
pub(crate) struct Integer {
    pub value: u128,
    pub is_decimal: bool,
    pub is_unsigned: bool,
    /// 1 for `l`, 2 for `ll`.
    pub longs: u8,
    pub suffix: Suffix,
}

#[derive(Clone, Copy)]
pub(crate) enum Suffix {
    None,
    /// `z`.
    Size,
    /// `wb`.
    BitInt,
    /// Microsoft's `i8` to `i64`.
    Bits(u8),
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Plain,
    Utf8,
    Utf16,
    Utf32,
    Wide,
}

fn digit_value(byte: u8) -> u32 {
    match byte {
        b'0'..=b'9' => (byte - b'0') as u32,
        b'a'..=b'f' | b'A'..=b'F' => ((byte | 0x20) - b'a') as u32 + 10,
        _ => u32::MAX,
    }
}

/// Whether a number is written as a floating one.
pub(crate) fn is_float(text: &[u8]) -> bool {
    let exponent = if matches!(text, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let (mut at, len) = (0, text.len());
    while at < len && text[at] != b'.' && text[at] | 0x20 != exponent {
        at += 1;
    }
    at < len
}

pub(crate) fn integer(text: &[u8]) -> Result<Integer, String> {
    let fault = |problem: &str| Err(format!("`{}` {problem}", String::from_utf8_lossy(text)));
    let (radix, first) = match text {
        [b'0', b'x' | b'X', ..] => (16, 2),
        [b'0', b'b' | b'B', ..] => (2, 2),
        [b'0', b'o' | b'O', ..] => (8, 2),
        [b'0', ..] => (8, 0),
        _ => (10, 0),
    };
    let (mut value, mut at, len) = (0u128, first, text.len());
    while at < len {
        let digit = digit_value(text[at]);
        if digit < radix {
            let (shifted, too_large) = value.overflowing_mul(radix as u128);
            if too_large || shifted > u128::MAX - digit as u128 {
                return fault("is too large for any integer type");
            }
            value = shifted + digit as u128;
        } else if text[at] != b'\'' {
            break;
        }
        at += 1;
    }
    let (rest, is_unsigned) = match &text[at..] {
        [b'u' | b'U', rest @ ..] | [rest @ .., b'u' | b'U'] => (rest, true),
        rest => (rest, false),
    };
    let (longs, suffix) = match rest {
        _ if at == first => return fault("has no digits"),
        [] => (0, Suffix::None),
        b"l" | b"L" => (1, Suffix::None),
        b"ll" | b"LL" => (2, Suffix::None),
        b"z" | b"Z" => (0, Suffix::Size),
        b"wb" | b"WB" => (0, Suffix::BitInt),
        b"i8" | b"I8" => (0, Suffix::Bits(8)),
        b"i16" | b"I16" => (0, Suffix::Bits(16)),
        b"i32" | b"I32" => (0, Suffix::Bits(32)),
        b"i64" | b"I64" => (0, Suffix::Bits(64)),
        _ => return fault("is not an integer"),
    };
    Ok(Integer { value, is_decimal: radix == 10, is_unsigned, longs, suffix })
}

/// What the prefix of a character constant or string literal asks for.
pub(crate) fn encoding(text: &[u8]) -> Encoding {
    match text {
        [b'u', b'8', ..] => Encoding::Utf8,
        [b'u', ..] => Encoding::Utf16,
        [b'U', ..] => Encoding::Utf32,
        [b'L', ..] => Encoding::Wide,
        _ => Encoding::Plain,
    }
}

/// What stands between the quotes of a character constant or string literal.
pub(crate) fn content(text: &[u8]) -> &[u8] {
    let mut open = 0;
    while !matches!(text[open], b'"' | b'\'') {
        open += 1;
    }
    text.get(open + 1..text.len() - 1).unwrap_or(&[])
}

/// Appends the code units, of `unit_size` bytes each, of a character constant or string literal.
pub(crate) fn units(text: &[u8], unit_size: u8, out: &mut Vec<u32>) -> Result<(), String> {
    let (text, mut at) = (content(text), 0);
    let largest = u32::MAX >> (32 - 8 * u32::from(unit_size));
    while at < text.len() {
        let byte = text[at];
        at += 1;
        if byte >= 0x80 && unit_size > 1 {
            let end = at - 1 + byte.leading_ones() as usize;
            let Some(Ok(letter)) = text.get(at - 1..end).map(std::str::from_utf8) else {
                return Err("a wide literal holds bytes that are not UTF-8".into());
            };
            encode(letter.chars().next().unwrap_or('\0'), unit_size, out);
            at = end;
            continue;
        }
        if byte != b'\\' || at == text.len() {
            out.push(byte as u32);
            continue;
        }
        let escape = text[at];
        let (radix, most) = match escape {
            b'0'..=b'7' => (8, 3),
            b'x' => (16, usize::MAX),
            b'u' => (16, 4),
            b'U' => (16, 8),
            _ => {
                out.push(simple_escape(escape) as u32);
                at += 1;
                continue;
            }
        };
        at += usize::from(radix == 16);
        let (mut value, start) = (0u32, at);
        while at < text.len() && at - start < most && digit_value(text[at]) < radix {
            value = value.wrapping_mul(radix) | digit_value(text[at]);
            at += 1;
        }
        match (escape, char::from_u32(value)) {
            (b'u' | b'U', Some(letter)) if at - start == most => encode(letter, unit_size, out),
            (b'0'..=b'7' | b'x', _) if at > start => out.push(value & largest),
            _ => return Err(format!("the escape `\\{}` is malformed", escape as char)),
        }
    }
    Ok(())
}

fn simple_escape(letter: u8) -> u8 {
    match letter {
        b'a' => 7,
        b'b' => 8,
        b't' => 9,
        b'n' => 10,
        b'v' => 11,
        b'f' => 12,
        b'r' => 13,
        b'e' | b'E' => 27,
        other => other,
    }
}

fn encode(letter: char, unit_size: u8, out: &mut Vec<u32>) {
    let point = letter as u32;
    if unit_size == 1 {
        for &byte in letter.encode_utf8(&mut [0; 4]).as_bytes() {
            out.push(byte as u32);
        }
    } else if unit_size == 2 && point > 0xffff {
        out.extend_from_slice(&[0xd800 | (point - 0x10000) >> 10, 0xdc00 | point & 0x3ff]);
    } else {
        out.push(point);
    }
}

/// The type of one code unit of a character constant.
pub(crate) fn unit_type(text: &[u8]) -> IntKind {
    match encoding(text) {
        Encoding::Plain => IntKind::Char,
        Encoding::Utf8 => IntKind::Char8,
        Encoding::Utf16 => IntKind::Char16,
        Encoding::Utf32 => IntKind::Char32,
        Encoding::Wide => IntKind::WChar,
    }
}

/// The value of a character constant. Several plain characters pack into an `int`, the first highest.
pub(crate) fn char_value(text: &[u8], abi: &Abi) -> Result<i128, String> {
    let (mut kind, mut parts, mut value) = (unit_type(text), Vec::new(), 0i128);
    let size = abi.int_size(kind);
    units(text, size as u8, &mut parts)?;
    if parts.is_empty() {
        return Err("a character constant is empty".into());
    }
    for &part in &parts {
        value = value << (8 * size) | part as i128;
    }
    if parts.len() > 1 && kind == IntKind::Char {
        kind = IntKind::Int;
    }
    let spare = 128 - 8 * abi.int_size(kind);
    Ok(if abi.is_signed(kind) {
        value << spare >> spare
    } else {
        ((value << spare) as u128 >> spare) as i128
    })
}
