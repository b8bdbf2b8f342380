//! The Rust type to suggest for a C type.

use c_layout_core::{Convention, FloatKind, FunctionId, IntKind, Type, TypeId, TypedefId, Unit};

/// Deeper parts are written as `..`; nobody reads further.
const MAX_DEPTH: usize = 6;

pub fn exact_integer(unit: &Unit, kind: IntKind) -> String {
    format!("{}{}", if unit.abi().is_signed(kind) { 'i' } else { 'u' }, unit.abi().int_size(kind) * 8)
}

pub fn replacement(unit: &Unit, ty: TypeId) -> String {
    let written = write(unit, ty, 0);
    if written == "c_void" {
        "()".to_owned()
    } else if written.starts_with("c_") && !written.contains(' ') {
        format!("core::ffi::{written}")
    } else {
        written
    }
}

fn write(unit: &Unit, ty: TypeId, depth: usize) -> String {
    let types = unit.types();
    let size = unit.layout(ty).map_or(0, |layout| layout.size);
    let name = |tag: Option<_>, typedef: Option<TypedefId>| match typedef.map(|id| types[id].name).or(tag) {
        Some(name) => unit.name(name).to_owned(),
        // The facade explains this name.
        None => "Unnamed".to_owned(),
    };
    match types[ty] {
        _ if depth > MAX_DEPTH => "..".to_owned(),
        Type::Typedef(_) | Type::Qualified { .. } | Type::Aligned { .. } => {
            fixed_width(unit, ty).unwrap_or_else(|| write(unit, types.resolve(ty), depth))
        }
        Type::Atomic(inner) => write(unit, inner, depth + 1),
        Type::Void => "c_void".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Int(kind) => integer(unit, kind),
        Type::Float(kind) if rust_has(kind) || size == 8 => format!("f{}", size * 8),
        Type::NullPtr => "*mut c_void".to_owned(),
        Type::Function(function) => callback(unit, function, depth),
        Type::Pointer(pointee) | Type::Reference(pointee) => match types[types.resolve(pointee)] {
            Type::Function(function) => callback(unit, function, depth),
            _ => format!(
                "*{} {}",
                if types.is_const(pointee) { "const" } else { "mut" },
                write(unit, pointee, depth + 1)
            ),
        },
        Type::Array { element, len } => {
            format!("[{}; {}]", write(unit, element, depth + 1), len.unwrap_or(0))
        }
        Type::Record(id) => name(types[id].tag, types[id].typedef),
        Type::Enum(id) => match &types[id].underlying {
            Ok(kind) => integer(unit, *kind),
            Err(_) => name(types[id].tag, types[id].typedef),
        },
        _ => format!("[u8; {size}]"),
    }
}

/// `u32` for a type that goes back to `uint32_t`, which is right on every target where `c_uint` may not be.
fn fixed_width(unit: &Unit, mut ty: TypeId) -> Option<String> {
    loop {
        ty = match unit.types()[ty] {
            Type::Qualified { inner, .. } | Type::Aligned { inner, .. } => inner,
            Type::Typedef(id) => {
                let name = unit.name(unit.types()[id].name);
                let (sign, rest) = name.strip_prefix('u').map_or(('i', name), |rest| ('u', rest));
                match (name, rest.strip_prefix("int").and_then(|rest| rest.strip_suffix("_t"))) {
                    ("size_t", _) => return Some("usize".to_owned()),
                    ("ssize_t" | "ptrdiff_t", _) => return Some("isize".to_owned()),
                    (_, Some("ptr")) => return Some(format!("{sign}size")),
                    (_, Some(bits @ ("8" | "16" | "32" | "64"))) => return Some(format!("{sign}{bits}")),
                    _ => unit.types()[id].ty,
                }
            }
            _ => return None,
        };
    }
}

fn integer(unit: &Unit, kind: IntKind) -> String {
    let name = match kind {
        IntKind::Char => "c_char",
        IntKind::SignedChar => "c_schar",
        IntKind::UnsignedChar => "c_uchar",
        IntKind::Short => "c_short",
        IntKind::UnsignedShort => "c_ushort",
        IntKind::Int => "c_int",
        IntKind::UnsignedInt => "c_uint",
        IntKind::Long => "c_long",
        IntKind::UnsignedLong => "c_ulong",
        IntKind::LongLong => "c_longlong",
        IntKind::UnsignedLongLong => "c_ulonglong",
        _ => return exact_integer(unit, kind),
    };
    name.to_owned()
}

fn callback(unit: &Unit, function: FunctionId, depth: usize) -> String {
    let abi = match unit.types()[function].convention {
        Convention::C => "C".to_owned(),
        convention => format!("{convention:?}").to_lowercase(),
    };
    format!("Option<unsafe extern {abi:?} fn{}>", signature(unit, function, false, depth + 3))
}

/// The parameter list and the result.
pub fn signature(unit: &Unit, function: FunctionId, has_names: bool, depth: usize) -> String {
    let (function, mut parameters) = (&unit.types()[function], Vec::new());
    for parameter in &function.params {
        let (name, ty) =
            (parameter.name.map_or("_", |name| unit.name(name)), write(unit, parameter.ty, depth));
        parameters.push(if has_names { format!("{name}: {ty}") } else { ty });
    }
    if function.is_variadic {
        parameters.push("...".to_owned());
    }
    match write(unit, function.result, depth) {
        result if result == "c_void" => format!("({})", parameters.join(", ")),
        result => format!("({}) -> {result}", parameters.join(", ")),
    }
}

pub fn rust_has(kind: FloatKind) -> bool {
    matches!(
        kind,
        FloatKind::Float | FloatKind::Double | FloatKind::Float32 | FloatKind::Float64 | FloatKind::Float32x
    )
}
