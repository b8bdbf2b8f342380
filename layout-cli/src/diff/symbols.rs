//! What the linker is asked for. A mangled name is not worked out, only all that goes into it.

use c_layout_core::{Function, Object, Symbol, Type, TypeId, Unit};

use super::types::function_type;

/// Why the header promises no symbol, if it does not.
pub fn absence(object: &Object) -> Option<&'static str> {
    [(object.is_static, "`static`"), (object.is_inline, "`inline`"), (object.is_hidden, "hidden")]
        .into_iter()
        .find_map(|(holds, why)| holds.then_some(why))
}

/// Two objects have the same symbol if this is the same.
pub fn symbol(unit: &Unit, object: &Object) -> String {
    if let Some(why) = absence(object) {
        return format!("none, as it is {why}");
    }
    let name = match &object.asm_label {
        Some(label) => format!("`{label}`"),
        None if !object.has_cpp_linkage => format!("`{}`", unit.name(object.name)),
        // Only Microsoft mangles the type of a result or a variable.
        None if unit.abi().has_msvc_layout() => {
            let ty = function_type(unit, object.ty).map_or(object.ty, |function| function.result);
            format!("mangled from `{} {}`", qualified(unit, ty), signature(unit, object))
        }
        None => format!("mangled from `{}`", signature(unit, object)),
    };
    if object.is_thread_local { name + ", thread-local" } else { name }
}

/// What tells a C++ function from its overloads: `ns::f(int, char const *)`.
pub fn signature(unit: &Unit, object: &Object) -> String {
    let name = full_name(unit, object.name, object.namespace.filter(|_| object.has_cpp_linkage));
    name + &function_type(unit, object.ty).map_or_else(String::new, |function| parameters(unit, function))
}

/// A qualified name, with its inline namespaces.
fn full_name(unit: &Unit, name: Symbol, namespace: Option<Symbol>) -> String {
    let (mut name, Some(namespace)) = (unit.name(name), namespace.map(|path| unit.name(path))) else {
        return unit.name(name).to_owned();
    };
    for part in namespace.split("::") {
        name = name.strip_prefix(&format!("{part}::")).unwrap_or(name);
    }
    format!("{namespace}::{name}")
}

fn parameters(unit: &Unit, function: &Function) -> String {
    let fixed = function.params.iter().map(|param| unqualified(unit, param.ty));
    format!("({})", fixed.chain(function.is_variadic.then(|| "...".into())).collect::<Vec<_>>().join(", "))
}

fn qualified(unit: &Unit, ty: TypeId) -> String {
    let word = |holds, word| if holds { word } else { "" };
    let types = unit.types();
    [&unqualified(unit, ty), word(types.is_const(ty), " const"), word(types.is_volatile(ty), " volatile")]
        .concat()
}

/// A type with no typedef in it, read from right to left. The core limits how deep and how large it can be.
fn unqualified(unit: &Unit, ty: TypeId) -> String {
    let types = unit.types();
    let resolved = types.resolve(ty);
    let named = |tag: Option<Symbol>, typedef: Option<c_layout_core::TypedefId>, namespace| {
        let name = tag.or(typedef.map(|id| types[id].name));
        name.map_or_else(|| "(unnamed)".into(), |name| full_name(unit, name, namespace))
    };
    let class = |id: c_layout_core::RecordId| named(types[id].tag, types[id].typedef, types[id].namespace);
    match types[resolved] {
        Type::Pointer(pointee) => qualified(unit, pointee) + " *",
        Type::Reference(referent) if types.is_rvalue_reference(ty) => qualified(unit, referent) + " &&",
        Type::Reference(referent) => qualified(unit, referent) + " &",
        Type::MemberPointer { class: id, pointee } => {
            format!("{} {}::*", qualified(unit, pointee), class(id))
        }
        Type::Array { element, len } => {
            format!("{} [{}]", unqualified(unit, element), len.map(|len| len.to_string()).unwrap_or_default())
        }
        Type::Function(id) => {
            let noexcept = if types[id].is_noexcept { " noexcept" } else { "" };
            format!("{} {}{noexcept}", qualified(unit, types[id].result), parameters(unit, &types[id]))
        }
        Type::Record(id) => class(id),
        Type::Enum(id) => named(types[id].tag, types[id].typedef, types[id].namespace),
        // Its name is all that is known of it, and its typedef is reported as not compared.
        Type::Unsupported(_) if matches!(types[ty], Type::Typedef(_)) => unit.spell(ty),
        Type::Unsupported(_) => match types[ty] {
            Type::Qualified { inner, .. } => unqualified(unit, inner),
            _ => "?".into(),
        },
        _ => unit.spell(resolved),
    }
}
