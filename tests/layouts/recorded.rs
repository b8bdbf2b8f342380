//! Checks the named cases in the `.txt` files here.
//!
//! A case is `## name`, some C, and subjects, each written `@ TARGET [COMPILER] [FLAGS]`. To add one, write
//! those and run `cargo run -p c-layout-tools --bin layouts -- record`, which asks the compiler for the lines
//! `= TYPE: size/align[/_Alignof/__alignof__] member=bit_offset+bit_size ..`.

use c_layout_core::{Type, TypeId, Unit};

use crate::read;

fn check(file: &str) {
    let mut failures = Vec::new();
    for case in file.replace('\r', "").split("\n## ").skip(1) {
        let mut parts = case.split("\n@ ");
        let (name, source) = parts.next().unwrap().split_once('\n').unwrap();
        for part in parts {
            let (subject, answers) = part.split_once('\n').expect("the case has been recorded");
            let mut unit = read(subject, source);
            for answer in answers.lines() {
                let (ty, expected) = answer.strip_prefix("= ").unwrap().split_once(": ").unwrap();
                let ours = describe(&mut unit, ty, expected);
                if ours != expected {
                    failures.push(format!("{name}: {ty} on {subject}\n  ours   {ours}\n  theirs {expected}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Our answer about the members that `expected` names.
fn describe(unit: &mut Unit, name: &str, expected: &str) -> String {
    let ty = unit.type_named(name).unwrap();
    let layout = match unit.layout(ty) {
        Ok(layout) => layout,
        Err(reason) => return reason.to_string(),
    };
    let mut text = format!("{}/{}", layout.size, layout.align);
    if (layout.standard_align, layout.preferred_align) != (layout.align, layout.align) {
        text += &format!("/{}/{}", layout.standard_align, layout.preferred_align);
    }
    for (member, _) in expected.split(' ').filter_map(|word| word.split_once('=')) {
        if let Some((offset, size)) = place(unit, ty, member) {
            text += &format!(" {member}={offset}+{size}");
        }
    }
    text
}

fn place(unit: &Unit, ty: TypeId, name: &str) -> Option<(u64, u64)> {
    let types = unit.types();
    let Type::Record(id) = types[types.resolve(ty)] else { return None };
    types[id].members.iter().find_map(|member| match member.name {
        Some(own) => (unit.name(own) == name).then_some((member.bit_offset, member.bit_size)),
        None => place(unit, member.ty, name).map(|(offset, size)| (member.bit_offset + offset, size)),
    })
}

#[test]
fn basics() {
    check(include_str!("basics.txt"));
}

#[test]
fn bit_fields() {
    check(include_str!("bit_fields.txt"));
}

#[test]
fn attributes() {
    check(include_str!("attributes.txt"));
}

#[test]
fn types() {
    check(include_str!("types.txt"));
}

#[test]
fn flags() {
    check(include_str!("flags.txt"));
}

#[test]
fn cpp() {
    check(include_str!("cpp.txt"));
}

/// MSVC itself cannot be asked here. These are the two corners where its known results are not clang's.
#[test]
fn real_msvc_differs_from_clang() {
    let source = "typedef __declspec(align(1)) int Lowered;
        #pragma pack(1)
        struct S { __declspec(align(2)) char b : 1; };";
    for (compiler, align, size) in [("msvc", 4, 1), ("clang", 1, 2)] {
        let unit = read(&format!("x86_64-pc-windows-msvc {compiler}"), source);
        assert_eq!(unit.layout(unit.typedef("Lowered").unwrap()).unwrap().standard_align, align);
        assert_eq!(unit.layout(unit.tag("S").unwrap()).unwrap().size, size);
    }
}

/// Microsoft's page on `/Zp` says that the SDK's headers, which set a packing of 8, are not affected by it.
#[test]
fn in_real_msvc_a_pragma_always_overrides_the_flag() {
    let source = "#pragma pack(push, 8)\nstruct S { char c; double d; };\n#pragma pack(pop)";
    for (compiler, size) in [("msvc", 16), ("clang", 9)] {
        let unit = read(&format!("i686-pc-windows-msvc {compiler} -Zp1"), source);
        assert_eq!(unit.layout(unit.tag("S").unwrap()).unwrap().size, size);
    }
}
