//! Makes right bindings at random, changes one thing in each, and requires that the check tells the two apart.

use std::fmt::Write;

use anyhow::Result;
use c_layout_tools::UserCrate;
use fastrand::Rng;

const SEED: u64 = 1;
const BINDINGS: usize = 250;

/// No Rust type here is right for another row's C type.
const TYPES: [(&str, &str); 18] = [
    ("int8_t @", "i8"),
    ("uint8_t @", "u8"),
    ("int16_t @", "i16"),
    ("uint16_t @", "u16"),
    ("int32_t @", "i32"),
    ("uint32_t @", "u32"),
    ("int64_t @", "i64"),
    ("uint64_t @", "u64"),
    ("float @", "f32"),
    ("double @", "f64"),
    ("_Bool @", "bool"),
    ("int32_t *@", "*mut i32"),
    ("float *@", "*const f32"),
    ("int16_t **@", "*mut *mut i16"),
    ("struct left *@", "*mut left"),
    ("struct right @", "right"),
    ("void (*@)(int32_t)", "Option<extern \"C\" fn(i32)>"),
    ("int32_t (*@)(int32_t)", "Option<extern \"C\" fn(i32) -> i32>"),
];
const SHARED_C: &str = "#include <stdint.h>\nstruct left { int32_t v; }; struct right { int32_t v; };\n";
const SHARED_RUST: &str = "#[repr(C)] pub struct left { v: i32 } #[repr(C)] pub struct right { v: i32 }\n";

/// A field, parameter or variant. `value` is an index into `TYPES`, or a discriminant.
#[derive(Clone, Copy)]
struct Part {
    name: usize,
    value: usize,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Struct,
    Function,
    Callback,
    Enum,
    Constant,
    Static,
    Alias,
}

/// The C declaration and the Rust item.
fn write(kind: Kind, name: &str, parts: &[Part]) -> (String, String) {
    let join =
        |each: &dyn Fn(&Part) -> String, between| parts.iter().map(each).collect::<Vec<_>>().join(between);
    let c = |between| join(&|part| TYPES[part.value].0.replace('@', &format!("p{}", part.name)), between);
    let rust = join(&|part| format!("p{}: {}", part.name, TYPES[part.value].1), ", ");
    let variants = join(&|part| format!("{name}_{} = {}", part.name, part.value), ", ");
    let (value, (c_first, rust_first)) = (parts[0].value, TYPES[parts[0].value]);
    let c_first = c_first.replace('@', name);
    match kind {
        Kind::Struct => (
            format!("struct {name} {{ {}; }};", c("; ")),
            format!("#[repr(C)] pub struct {name} {{ {rust} }}"),
        ),
        Kind::Function => {
            (format!("void {name}({});", c(", ")), format!("extern \"C\" {{ pub fn {name}({rust}); }}"))
        }
        Kind::Callback => (
            format!("typedef void (*{name})({});", c(", ")),
            format!("pub type {name} = extern \"C\" fn({rust});"),
        ),
        Kind::Enum => {
            (format!("enum {name} {{ {variants} }};"), format!("#[repr(C)] pub enum {name} {{ {variants} }}"))
        }
        Kind::Constant => (format!("#define {name} {value}"), format!("pub const {name}: u32 = {value};")),
        Kind::Static => {
            (format!("extern {c_first};"), format!("extern \"C\" {{ pub static mut {name}: {rust_first}; }}"))
        }
        Kind::Alias => (format!("typedef {c_first};"), format!("pub type {name} = {rust_first};")),
    }
}

/// `unused` is a value that no part has, so every change is a meaningful one.
fn mutate(rng: &mut Rng, kind: Kind, parts: &mut Vec<Part>, unused: usize) {
    let (at, has_list) = (
        rng.usize(1..parts.len()),
        matches!(kind, Kind::Struct | Kind::Function | Kind::Callback | Kind::Enum),
    );
    match (rng.usize(0..4), kind) {
        _ if !has_list => parts[0].value = unused,
        (0, _) => parts[at].value = unused,
        (1, Kind::Enum) => (parts[0].value, parts[at].value) = (parts[at].value, parts[0].value),
        (1, _) => parts.swap(at - 1, at),
        (2, _) => drop(parts.drain(at..=at)),
        _ => parts.insert(at + rng.usize(0..2), Part { name: 99, value: unused }),
    }
}

#[test]
fn every_mutant_is_rejected() -> Result<()> {
    use Kind::*;
    let mut rng = Rng::with_seed(SEED);
    let (mut header, mut right, mut wrong) = (SHARED_C.to_owned(), SHARED_RUST.to_owned(), Vec::new());
    for number in 0..BINDINGS {
        let kinds =
            [Struct, Struct, Struct, Struct, Function, Function, Callback, Enum, Constant, Static, Alias];
        let (kind, name) = (kinds[rng.usize(0..kinds.len())], format!("item{number}"));
        let mut values: Vec<usize> = (0..TYPES.len()).collect();
        rng.shuffle(&mut values);
        let mut parts: Vec<Part> =
            (0..rng.usize(2..8)).map(|name| Part { name, value: values[name] }).collect();
        if let (Struct, true) = (kind, rng.bool()) {
            // Only the names tell these two apart when they are swapped.
            parts[1].value = parts[0].value;
        }
        let (c, rust) = write(kind, &name, &parts);
        writeln!(header, "{c}")?;
        writeln!(right, "{rust}")?;
        mutate(&mut rng, kind, &mut parts, values[TYPES.len() - 1]);
        wrong.push(write(kind, &name, &parts).1);
    }
    let user = UserCrate::with_dependencies("mutants", "")?;
    user.write("a.h", header)?;
    let check = |items: &str| {
        user.write(
            "src/lib.rs",
            format!("#![allow(warnings)] #[c_layout::c_layout(header = \"a.h\")] pub mod ffi {{ {items} }}"),
        )?;
        user.cargo("check")
    };
    check(&right)?.ok()?;
    let run = check(&(SHARED_RUST.to_owned() + &wrong.join("\n")))?;
    let said = run.said();
    for (number, mutant) in wrong.iter().enumerate() {
        assert!(said.contains(&format!("`item{number}` does not match")), "missed {mutant}");
    }
    assert_eq!(run.errors["mutants"].len(), BINDINGS, "one error for each");
    Ok(())
}
