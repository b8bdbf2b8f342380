//! What has no layout must say why, and so must whatever holds it.

use c_layout_core::NoLayout;

use crate::read;

#[track_caller]
fn assert_refused(subject: &str, declarations: &str, expected: &str) {
    let text =
        format!("{declarations}\nstruct Outer {{ char c; struct S s[2]; }}; struct Fine {{ short s; }};");
    let unit = read(subject, &text);
    for tag in ["S", "Outer"] {
        match unit.layout(unit.tag(tag).unwrap()) {
            Err(NoLayout::Unsupported(reason)) => assert!(reason.contains(expected), "{tag}: {reason}"),
            other => panic!("{tag}: {other:?}"),
        }
    }
    assert_eq!(unit.layout(unit.tag("Fine").unwrap()).unwrap().size, 2);
}

#[test]
fn sizes_past_the_address_space() {
    assert_refused("x86_64", "struct S { long a[1ull << 62][1ull << 62]; };", "too large");
    assert_refused("x86_64", "typedef char T[1ull << 59]; struct S { T a, b, c, d, e, f; };", "too large");
    assert_refused("i686", "struct S { char a[0x7fffffff], b[0x7fffffff]; int c; };", "too large");
    assert_refused("avr", "struct S { long a[20000]; };", "too large");
}

#[test]
fn types_that_the_target_lacks() {
    assert_refused("i686", "struct S { __int128 i; };", "__int128");
    assert_refused("armv7", "struct S { _Float128 f; };", "_Float128");
    assert_refused("avr clang", "struct S { _BitInt(9) i; };", "_BitInt");
}

#[test]
fn an_enum_that_no_integer_holds() {
    let text = "enum E { LOW = -1, HIGH = 0xffffffffffffffff }; struct S { enum E e; };";
    assert_refused("x86_64", text, "values of an enum");
}

#[test]
fn an_attribute_that_is_not_modelled() {
    assert_refused("x86_64", "struct S { int i; } __attribute__((randomize_layout));", "randomize_layout");
}

#[test]
fn a_member_pointer_whose_size_msvc_may_have_fixed_early() {
    let text = "struct A; typedef int A::*Early; struct A { int i; }; struct S { Early e; };";
    assert_refused("x86_64-pc-windows-msvc -x c++", text, "before its class");
}

/// gcc 12 and clang 22 reject each of these.
#[test]
fn an_array_whose_elements_cannot_all_be_aligned() {
    let types = "typedef int Wide __attribute__((aligned(16)));
        typedef struct { char c[12]; } Odd __attribute__((aligned(8)));";
    for subject in ["x86_64 gcc", "x86_64 gcc -x c++", "x86_64 clang", "i686-pc-windows-msvc clang"] {
        for member in ["Wide a[]", "Wide a[0]", "Wide a[2][2]", "Odd a[2]"] {
            let text = format!("{types} struct __attribute__((packed)) S {{ char c; {member}; }};");
            assert_refused(subject, &text, "allows no array whose elements");
        }
    }
}

/// g++ 12 aligns or packs `b` too in each of these, and clang 22 does not.
#[test]
fn attributes_that_gxx_passes_on_to_the_next_name() {
    for members in [
        "__attribute__((packed)) int a [[gnu::aligned(16)]], b;",
        "__attribute__((unused)) int a alignas(16), b;",
        "alignas(4) int z, *a [[gnu::aligned(16)]], b;",
        "int __attribute__((unused)) a [[gnu::packed]], b;",
    ] {
        assert_refused("x86_64 gcc -x c++", &format!("struct S {{ char c; {members} }};"), "each on its own");
    }
    let text = "typedef __attribute__((unused)) int A [[gnu::aligned(16)]], B; struct S { char c; B b; };";
    assert_refused("x86_64 gcc -x c++", text, "each on its own");
}
