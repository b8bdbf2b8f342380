//! Writes types as C does.

use crate::names::{Names, Symbol};
use crate::target::Convention;
use crate::types::{Function, RecordId, RecordKind, Type, TypeId, TypedefId, Types};

/// The type with no name in it: `const char *`, `int (*)(void *)`, `struct A`.
pub(crate) fn spell(types: &Types, names: &Names, mut ty: TypeId) -> String {
    // The declarator grows outwards from where the name would be. Qualifiers wait for what they qualify.
    let (mut declarator, mut qualifiers) = (String::new(), String::new());
    loop {
        let (pointer, inner) = match types[ty] {
            Type::Pointer(inner) => ("*".to_owned(), inner),
            Type::Reference(inner) => ("&".to_owned(), inner),
            Type::MemberPointer { class, pointee, .. } => {
                (format!("{}::*", types[class].tag.map_or("<anonymous>", |tag| names.text(tag))), pointee)
            }
            Type::Qualified { inner, is_const, is_volatile } => {
                for (is_there, word) in [(is_const, "const "), (is_volatile, "volatile ")] {
                    if is_there && !qualifiers.contains(word) {
                        qualifiers.push_str(word);
                    }
                }
                ty = inner;
                continue;
            }
            Type::Aligned { inner, .. } => {
                ty = inner;
                continue;
            }
            Type::Array { element, len } => {
                declarator = format!("{declarator}[{}]", len.map_or(String::new(), |len| len.to_string()));
                ty = element;
                continue;
            }
            Type::Function(id) => {
                declarator = format!("{declarator}{}", parameters(types, names, &types[id]));
                ty = types[id].result;
                continue;
            }
            _ => {
                let gap = if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
                return format!("{qualifiers}{}{gap}{declarator}", base(types, names, ty));
            }
        };
        declarator =
            format!("{pointer}{}{declarator}", std::mem::take(&mut qualifiers)).trim_end().to_owned();
        ty = inner;
        let mut pointee = inner;
        while let Type::Qualified { inner, .. } | Type::Aligned { inner, .. } = types[pointee] {
            pointee = inner;
        }
        if matches!(types[pointee], Type::Array { .. } | Type::Function(_)) {
            declarator = format!("({declarator})");
        }
    }
}

fn parameters(types: &Types, names: &Names, function: &Function) -> String {
    let mut list = String::new();
    for param in &function.params {
        list.push_str(&spell(types, names, param.ty));
        list.push_str(", ");
    }
    if function.is_variadic {
        list.push_str("...");
    } else if list.is_empty() && function.has_prototype {
        list.push_str("void");
    }
    let convention = match function.convention {
        Convention::C => "",
        Convention::Stdcall => " __stdcall",
        Convention::Fastcall => " __fastcall",
        Convention::Thiscall => " __thiscall",
        Convention::Vectorcall => " __vectorcall",
        Convention::Win64 => " __attribute__((ms_abi))",
        Convention::SysV64 => " __attribute__((sysv_abi))",
        Convention::Aapcs => " __attribute__((pcs(\"aapcs\")))",
        Convention::Other => " <unusual calling convention>",
    };
    format!("({}){convention}", list.strip_suffix(", ").unwrap_or(&list))
}

fn keyword(kind: RecordKind) -> &'static str {
    if kind == RecordKind::Union { "union" } else { "struct" }
}

pub(crate) fn record_name(types: &Types, names: &Names, id: RecordId) -> Option<String> {
    tagged(types, names, keyword(types[id].kind), types[id].tag, types[id].typedef)
}

fn tagged(
    types: &Types,
    names: &Names,
    keyword: &str,
    tag: Option<Symbol>,
    typedef: Option<TypedefId>,
) -> Option<String> {
    match tag {
        Some(tag) => Some(format!("{keyword} {}", names.text(tag))),
        None => Some(names.text(types[typedef?].name).to_owned()),
    }
}

/// A type that is written wholly among the specifiers.
fn base(types: &Types, names: &Names, ty: TypeId) -> String {
    match types[ty] {
        Type::Void => "void".into(),
        Type::Bool => "_Bool".into(),
        Type::Int(kind) => kind.spelling().into(),
        Type::BitInt { bits, signed } => format!("{}_BitInt({bits})", if signed { "" } else { "unsigned " }),
        Type::Float(kind) => kind.spelling().into(),
        Type::Complex(part) => format!("_Complex {}", spell(types, names, part)),
        Type::Vector { element, len } => format!("<vector of {len} {}>", spell(types, names, element)),
        Type::NullPtr => "nullptr_t".into(),
        Type::Atomic(inner) => format!("_Atomic({})", spell(types, names, inner)),
        Type::Typedef(id) => names.text(types[id].name).into(),
        Type::Enum(id) => tagged(types, names, "enum", types[id].tag, types[id].typedef)
            .unwrap_or("enum <anonymous>".into()),
        Type::Record(id) => {
            record_name(types, names, id).unwrap_or(format!("{} <anonymous>", keyword(types[id].kind)))
        }
        _ => "<unsupported>".into(),
    }
}
