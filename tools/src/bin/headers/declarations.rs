//! Turns what we say of typedefs, functions, variables and constants into assertions for gcc to check.

use std::fmt::Write;

use c_layout_core::{Convention, Loc, Symbol, Type, TypeId, Unit, Value};

use crate::records::is_in_a_file;

pub struct Assertion {
    /// The same for the same claim about the same declaration, whichever header includes it.
    pub key: String,
    pub text: String,
}

#[derive(Default)]
pub struct Found {
    pub assertions: Vec<Assertion>,
    pub refusals: Vec<String>,
}

/// The macros come first, because the other assertions undefine those that are in their way.
pub fn assertions(unit: &mut Unit) -> Found {
    let mut found = Found::default();
    for info in unit.macros() {
        if info.is_function_like || !is_in_a_file(unit, info.loc) {
            continue;
        }
        let name = unit.name(info.name).to_owned();
        if let Some(condition) = constant_condition(unit, &name) {
            found.assert(unit, info.name, info.loc, String::new(), &condition);
        }
    }
    let types = unit.types();
    for id in types.enum_ids().filter(|&id| is_in_a_file(unit, types[id].loc)) {
        if let (Err(reason), false) = (&types[id].underlying, types[id].enumerators.is_empty()) {
            found.refusals.push(format!("the enum at {}: {reason}", unit.position(types[id].loc)));
        }
        for constant in
            types[id].enumerators.iter().filter(|it| unit.enumerator(unit.name(it.name)).is_some())
        {
            let name = unit.name(constant.name);
            let condition = integer_condition(name, constant.value);
            found.assert(unit, constant.name, constant.loc, format!("#undef {name}\n"), &condition);
        }
    }
    let typedefs = types.typedef_ids().map(|id| (types[id].name, types[id].ty, types[id].loc));
    let objects = unit.objects().iter().map(|object| (object.name, object.ty, object.loc));
    for (name, ty, loc) in typedefs.chain(objects).filter(|&(_, _, loc)| is_in_a_file(unit, loc)) {
        found.assert_type(unit, name, ty, loc);
    }
    found
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn integer_condition(name: &str, value: i128) -> String {
    format!(
        "(unsigned long long)({name}) == {}ULL && (({name}) < 0) == {}",
        value as u64,
        u8::from(value < 0)
    )
}

fn constant_condition(unit: &mut Unit, name: &str) -> Option<String> {
    let expansion = unit.expand(name).ok()?;
    let is_implicit = |word: &str| {
        let is_standard =
            word.ends_with("_t") || ["NULL", "true", "false", "bool", "offsetof", "va_list"].contains(&word);
        is_standard && unit.typedef(word).is_none() && unit.enumerator(word).is_none()
    };
    // gcc needs a header for the names that we supply, and has its own `__LINE__` and `__FILE__`.
    if words(&expansion).any(is_implicit)
        || expansion != unit.expand(&format!("\n{name}")).ok()?
        || expansion.contains(&unit.expand("__FILE__").ok()?)
    {
        return None;
    }
    let constant = unit.eval(name).ok()?;
    let size = unit.layout(constant.ty).ok()?.size;
    let value = match (constant.value, unit.types()[unit.types().resolve(constant.ty)]) {
        (Value::Int(address), Type::Pointer(_)) => format!("(__UINTPTR_TYPE__)({name}) == {address}ULL"),
        (Value::Int(value), _) => integer_condition(name, value),
        (Value::Float(value), _) if value.is_finite() => format!("(double)({name}) == {value:e}"),
        (Value::Text { units, unit_size: 1 }, Type::Array { .. }) => {
            let escaped = units.iter().fold(String::new(), |text, unit| format!("{text}\\{unit:o}"));
            format!("__builtin_strcmp(({name}), \"{escaped}\") == 0")
        }
        _ => return None,
    };
    Some(format!("{value} && sizeof(({name})) == {size}"))
}

/// Whether [`Unit::spell`] writes it so that gcc reads the same type back.
fn can_be_spelt(unit: &Unit, ty: TypeId) -> bool {
    let types = unit.types();
    match types[ty] {
        // To gcc, `noreturn` is part of the type behind a pointer.
        Type::Pointer(inner) if matches!(types[inner], Type::Function(id) if types[id].is_noreturn) => false,
        Type::Pointer(inner) | Type::Qualified { inner, .. } | Type::Aligned { inner, .. } => {
            can_be_spelt(unit, inner)
        }
        Type::Array { element, .. } => can_be_spelt(unit, element),
        Type::Function(id) => {
            let function = &types[id];
            let parts = function.params.iter().map(|param| param.ty).chain([function.result]);
            function.convention == Convention::C && parts.into_iter().all(|part| can_be_spelt(unit, part))
        }
        Type::Record(id) => match types[id].tag {
            Some(tag) => unit.tag(unit.name(tag)) == Some(ty),
            None => types[id].typedef.is_some_and(|name| types[name].ty == ty),
        },
        Type::Enum(id) => types[id].tag.is_some() || types[id].typedef.is_some(),
        Type::Vector { .. } => false,
        _ => true,
    }
}

impl Found {
    fn assert(&mut self, unit: &Unit, name: Symbol, loc: Loc, preamble: String, condition: &str) {
        // An initialiser is folded more freely than a `_Static_assert`, and fails just as well on 1 / 0.
        let key = format!("{} {condition}", unit.position(loc));
        let (name, index) = (unit.name(name), self.assertions.len());
        let mut text = format!("{preamble}static int c_layout_{index}_{name} = 1 / ({condition});\n");
        if unit.macro_named(name).is_none() {
            // A macro of gcc's own intrinsics headers may have renamed the declaration.
            text = format!("#ifndef {name}\n{text}#endif\n");
        }
        self.assertions.push(Assertion { key, text });
    }

    fn assert_type(&mut self, unit: &Unit, name: Symbol, ty: TypeId, loc: Loc) {
        let (types, text) = (unit.types(), unit.name(name));
        if let Type::Unsupported(reason) = types[types.resolve(ty)] {
            return self.refusals.push(format!("`{text}`: {}", types[reason]));
        }
        let spelling = unit.spell(ty);
        let mut conditions = Vec::new();
        match types[ty] {
            // The convention can be written at the front, if there is only the one.
            Type::Function(id) if types[id].convention == Convention::Stdcall => {
                let plain = spelling.strip_suffix(" __stdcall").filter(|rest| !rest.contains("(*"));
                conditions.extend(plain.map(|plain| {
                    format!(
                        "__builtin_types_compatible_p(__typeof__({text}), __attribute__((stdcall)) {plain})"
                    )
                }));
            }
            _ if can_be_spelt(unit, ty) => {
                conditions.push(format!("__builtin_types_compatible_p(__typeof__({text}), {spelling})"))
            }
            _ => {}
        }
        if let (Ok(layout), Some(_)) = (unit.layout(ty), unit.typedef(text)) {
            conditions.push(format!(
                "sizeof({text}) == {} && _Alignof({text}) == {}",
                layout.size, layout.standard_align
            ));
        }
        let mut preamble = String::new();
        for word in words(&spelling).chain([text]).filter(|word| unit.macro_named(word).is_some()) {
            let _ = writeln!(preamble, "#undef {word}");
        }
        if !conditions.is_empty() {
            self.assert(unit, name, loc, preamble, &conditions.join(" && "));
        }
    }
}
