//! Constants, written as C would write them.

use c_layout_core::{Constant, IntKind, Type, Unit, Value};

/// A number in decimal, or a string literal with its quotes.
pub fn spell(unit: &Unit, constant: &Constant) -> String {
    let types = unit.types();
    match &constant.value {
        Value::Int(bits) if types[types.resolve(constant.ty)] == Type::Int(IntKind::UnsignedInt128) => {
            bits.cast_unsigned().to_string()
        }
        Value::Int(value) => value.to_string(),
        Value::Float(value) => format!("{value:?}"),
        Value::Text { units, unit_size } => string_literal(units, *unit_size),
    }
}

fn string_literal(units: &[u32], unit_size: u8) -> String {
    let mut text = String::new();
    if unit_size == 1 {
        let bytes: Vec<u8> = units.iter().map(|&unit| unit as u8).collect();
        for chunk in bytes.utf8_chunks() {
            text.extend(chunk.valid().chars().map(escape));
            text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:03o}")));
        }
    } else {
        text.extend(
            units.iter().map(|&unit| char::from_u32(unit).map_or_else(|| format!("\\x{unit:x}"), escape)),
        );
    }
    format!("\"{text}\"")
}

fn escape(c: char) -> String {
    match c {
        '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
        _ if c.is_ascii_control() => format!("\\{:03o}", c as u32),
        _ => c.to_string(),
    }
}
