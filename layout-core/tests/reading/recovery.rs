//! What is not understood refuses, along with all that depends on it, and hides nothing else.

use crate::{CPP, LINUX, file, int, refusal, text, try_file};

/// Each of `refused` gives `why` as its reason, and the declarations on both sides are read.
#[track_caller]
fn refuses(setup: &str, source: &str, refused: &[&str], why: &str) {
    let mut unit = file(
        setup,
        &format!("struct Before {{ int a; }};\n{source}\nstruct After {{ short a; }}; int after(void);"),
    );
    for name in refused {
        let reason = refusal(&mut unit, name).unwrap_or_else(|| panic!("`{name}` got through: {source}"));
        assert!(reason.contains(why), "`{name}`: {reason}");
    }
    assert_eq!(int(&mut unit, "sizeof(struct Before) + sizeof(struct After)"), 6);
    assert_eq!(refusal(&mut unit, "after"), None);
}

#[test]
fn a_bad_member_refuses_its_record_and_all_that_hold_it() {
    let source = "typedef struct A { odd_t *p; struct Inner { char c; } i; } T; struct B { T t[2]; };
        struct C { char c[sizeof(T)]; }; enum { N = sizeof(struct B), M }; struct P { T *p; };";
    refuses(LINUX, source, &["struct A", "T", "struct B", "struct C", "N", "M"], "`odd_t`");
    assert_eq!(int(&mut file(LINUX, source), "sizeof(struct Inner) + sizeof(struct P)"), 9);
}

#[test]
fn an_undefined_macro_may_have_been_an_attribute() {
    refuses(LINUX, "typedef struct A { char c; int i; } PACKED T;", &["struct A", "T"], "expected `;`");
    refuses(LINUX, "struct PACKED A { char c; int i; };", &["struct A"], "expected");
    refuses(LINUX, "struct ALIGN(8) A { char c; };", &["struct A"], "expected");
    refuses(LINUX, "struct A { char c; int i ALIGN(8); };", &["struct A"], "expected `;` after `i`");
    refuses(LINUX, "PACK_BEGIN struct A { char c; int i; };", &["struct A"], "`PACK_BEGIN`");
    refuses(LINUX, "PACK(1) struct A { char c; int i; };", &["struct A"], "expected");
    refuses(LINUX, "enum E { X } SHORT e;", &["enum E"], "expected `;`");
    refuses(LINUX, "typedef int T ALIGN(8); struct A { T t; };", &["T", "struct A"], "expected `;`");
    refuses(CPP, "struct A { int ALIGN(8) i; };", &["A"], "expected");
    refuses(CPP, "struct A { MEMBERS(a); int i; };", &["A"], "`MEMBERS`");
    for method in ["void f()", "A *f()", "~A()", "A()", "operator bool()"] {
        refuses(CPP, &format!("struct A {{ VIRTUAL {method}; int i; }};"), &["A"], "`VIRTUAL`");
    }
}

#[test]
fn an_unknown_attribute_refuses_what_it_touches() {
    for source in [
        "struct __attribute__((odd)) A { int a; };",
        "struct A { int a; } __attribute__((packed, odd(1, (2))));",
        "struct A { int a __attribute__((__odd__)); };",
        "struct A { int *__attribute__((odd)) a; };",
        "struct A { __attribute__((odd)) struct { int a; }; };",
        "struct A { [[vendor::odd]] int a; };",
        "typedef int T __attribute__((odd)); struct A { T t; };",
        "enum E { X } __attribute__((odd)); struct A { enum E e; };",
        "struct A { __typeof__(int __attribute__((odd))) a; };",
    ] {
        refuses(LINUX, source, &["struct A"], "the attribute `odd`");
        refuses("x86_64 clang", source, &["struct A"], "the attribute `odd`");
        assert!(text(LINUX, source).unwrap().problems().is_empty());
    }
    refuses(LINUX, "int f(void) __attribute__((odd));", &["f"], "`odd`");
    refuses(LINUX, "int f(void); int f(void) __attribute__((odd)); int f(void);", &["f"], "`odd`");
    refuses("x86_64 clang", "int f(int) __attribute__((overloadable));", &["f"], "`overloadable`");
    refuses(
        "powerpc64le",
        "struct A { int __attribute__((altivec(vector__))) v; };",
        &["struct A"],
        "`altivec`",
    );
    refuses("x86_64-pc-windows-msvc", "struct A { int *__ptr32 p; };", &["struct A"], "`__ptr32`");
    refuses("x86_64-pc-windows-msvc", "struct [[gnu::packed]] A { int a; };", &["struct A"], "MSVC ignores");
}

#[test]
fn a_pragma_that_is_not_modelled_refuses_while_it_holds() {
    for (setup, on, off) in [
        (LINUX, "scalar_storage_order big-endian", "scalar_storage_order default"),
        ("x86_64 clang", "options align=mac68k", "options align=reset"),
        (
            "x86_64 clang",
            "clang attribute push(__attribute__((ms_struct)), apply_to = record)",
            "clang attribute pop",
        ),
    ] {
        refuses(
            setup,
            &format!("#pragma {on}\nstruct A {{ int a; }};\n#pragma {off}"),
            &["struct A"],
            "#pragma",
        );
    }
    let harmless = "#pragma clang attribute push(__attribute__((annotate(\"a\"))), apply_to = record)\nstruct A { int a; };";
    assert_eq!(int(&mut file("x86_64 clang", harmless), "sizeof(struct A)"), 4);
}

#[test]
fn a_pragma_holds_in_what_is_skipped() {
    let mut unit = file(LINUX, "odd_t f(void) {\n#pragma pack(1)\n}\nstruct A { char c; int i; };");
    assert_eq!(int(&mut unit, "sizeof(struct A)"), 5);
}

#[test]
fn a_bad_enumerator_refuses_those_that_count_from_it() {
    let source = "enum E { A = 1, B = ODD, C, D = 7, F, G = C + 1 };";
    refuses(LINUX, source, &["enum E", "B", "C", "G"], "`ODD`");
    assert_eq!(int(&mut file(LINUX, source), "A + D + F"), 16);
    refuses(LINUX, "enum E { A ODD, B };", &["enum E", "A", "B"], "expected `,`");
    refuses(LINUX, "enum E { A, 2, B };", &["enum E", "B"], "expected");
}

#[test]
fn a_skipped_declaration_may_have_had_an_asm_label() {
    refuses(LINUX, "int f(void); int f(void) RENAME(g);", &["f"], "expected `;`");
    refuses(LINUX, "API int f(void) __asm__(\"g\"); int f(void);", &["f"], "`API`");
    refuses(LINUX, "int f(void); REDIRECT(int, f, (void), g);", &["f"], "`f` is not a type");
    refuses(LINUX, "int (*f)(void); odd_t (*f)(void);", &["f"], "`odd_t`");
    assert_eq!(refusal(&mut file(LINUX, "long time(void); odd_t f(long time);"), "time"), None);
}

#[test]
fn a_contradiction_refuses_the_first_declaration_too() {
    refuses(
        LINUX,
        "struct A { int a; }; struct B { struct A a[2]; }; struct A { long a; };",
        &["struct A", "struct B"],
        "twice",
    );
    refuses(LINUX, "struct A { struct A { int a; } a; };", &["struct A"], "");
    refuses("x86_64 clang -std=c23", "struct A { int a; }; struct A { float a; };", &["struct A"], "twice");
    refuses(LINUX, "typedef int T; struct A { T t; }; typedef char T;", &["T", "struct A"], "declared as");
    refuses(LINUX, "typedef int T; typedef int T ALIGN(8);", &["T"], "expected");
    refuses(LINUX, "typedef int T; typedef int T __attribute__((aligned(8)));", &["T"], "another alignment");
    refuses(LINUX, "typedef int T; typedef char T[-1];", &["T"], "negative");
    refuses(LINUX, "enum E { A }; enum E { B = 0x100000000 };", &["enum E"], "twice");
    refuses(LINUX, "int f(int); int f(long);", &["f"], "declared as");
    refuses(LINUX, "int f(void) __asm__(\"a\"); int f(void) __asm__(\"b\");", &["f"], "asm labels");
}

#[test]
fn unbalanced_text_hides_no_neighbour() {
    for source in
        ["int f(int a;", "int a[3;", "}", ") int a;", "@ int a;", "ODD(1) { if (x) { ; } }", "int a = (1;"]
    {
        refuses(LINUX, source, &[], "");
        assert!(!file(LINUX, source).problems().is_empty(), "{source}");
    }
}

#[test]
fn an_initialiser_that_is_not_understood_gives_no_length_or_value() {
    refuses(LINUX, "int a[] = { [ODD] = 1 };", &["a"], "`ODD`");
    refuses(LINUX, "int a[][2] = { [1][0] = 1, 2, 3 };", &["a"], "nested designator");
    let mut unit = file(LINUX, "static const int N = ({ 1; }); extern const int M; int V = 1;");
    for name in ["N", "M", "V"] {
        assert!(unit.eval(name).is_err(), "{name}");
    }
}

#[test]
fn a_false_assertion_in_a_file_ends_the_parse() {
    assert!(try_file(LINUX, b"struct A { int a; _Static_assert(0, \"\"); };").is_err());
}

#[test]
fn cpp_that_is_not_plain_data_refuses_by_name() {
    for (source, why) in [
        ("struct B {}; struct A : public B { int a; };", "base class"),
        ("struct A { int a; virtual void f() {} };", "virtual"),
        ("struct A { inline virtual ~A(); };", "virtual"),
        ("template <class T> struct V { T t; }; struct A { V<V<int>> v; };", "the template `V`"),
        ("template <class T> struct V { typedef T I; }; struct A { V<int>::I i; };", "the template `V`"),
        ("struct E {}; struct A { [[no_unique_address]] E e; int a; };", "`no_unique_address`"),
        ("struct A { char c : 9; };", "wider than its type"),
        ("constexpr int f() { return 1; } struct A { char c[f()]; };", "a call"),
        (
            "namespace a { typedef char T; } typedef int T; namespace b { using namespace a; struct S { T t; }; } typedef b::S A;",
            "several meanings",
        ),
    ] {
        refuses(CPP, source, &["A"], why);
        assert!(text(CPP, source).unwrap().problems().is_empty(), "{source}");
    }
}

#[test]
fn a_skipped_cpp_declaration_still_hides_an_outer_name() {
    for inner in [
        "using T = odd_t;",
        "typedef odd_t T;",
        "struct T : ODD {};",
        "template <class> struct V; using T = V<int>;",
    ] {
        refuses(
            CPP,
            &format!("typedef int T; namespace n {{ {inner} struct A {{ T t; }}; }}"),
            &["n::A"],
            "",
        );
    }
    refuses(
        CPP,
        "const int N = 1; struct A { static const int N = ({ 2; }); char c[N]; };",
        &["A"],
        "constant",
    );
    let source = "typedef int T; struct B { typedef char T; }; struct D : B { struct A { T t; }; };";
    refuses(CPP, source, &["D::A"], "base class");
}

/// Each of these changes the code that gcc 12 or clang 22 makes for such a function, or its linkage.
#[test]
fn attributes_that_change_a_call_only_with_some_options() {
    for (setup, attribute, why) in [
        ("i686", r#"target("sse2,general-regs-only")"#, "general-regs-only"),
        ("i686", r#"optimize("O2", "reg-struct-return")"#, "reg-struct-return"),
        ("x86_64 clang", r#"__target__("no-sse")"#, "no-sse"),
        ("x86_64 clang", "internal_linkage", "internal_linkage"),
    ] {
        let source = format!(
            r#"__attribute__((target("avx2,no-sse4a"), optimize("O3"))) double fine(double);
            __attribute__(({attribute})) double f(double);"#
        );
        refuses(setup, &source, &["f"], why);
        assert_eq!(refusal(&mut file(setup, &source), "fine"), None);
    }
    let source = r#"#pragma clang attribute push(__attribute__((target("no-sse"))), apply_to = function)
        void f(double);
        #pragma clang attribute pop"#;
    refuses("x86_64 clang", source, &["f"], "no-sse");
}

#[test]
fn microsofts_pragma_changes_pointers_to_members() {
    let source = "#pragma pointers_to_members(full_generality, virtual_inheritance)
        struct A { int i; }; struct S { int A::*p; };";
    refuses("x86_64-pc-windows-msvc -x c++", source, &["S"], "pointers_to_members");
    assert_eq!(int(&mut file(CPP, source), "sizeof(S)"), 8);
}

/// Each record is refused before its body ends, so it no longer counts as incomplete there.
#[test]
fn a_refused_record_cannot_come_to_hold_itself() {
    for members in ["struct A;", "struct A a;", "struct A a[2];", "struct B { struct A; }; int b;"] {
        let source = format!(
            "struct A {{ struct A {{ int x; }} y; {members} }}; struct C {{ struct A; int c; }};
             struct A list[] = {{ 1, 2 }}; enum {{ N = sizeof list[0].x }};"
        );
        refuses("x86_64-pc-windows-msvc", &source, &["struct A", "struct C"], "defined twice");
    }
}
