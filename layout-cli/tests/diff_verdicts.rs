//! Which changes `c-layout diff` calls breaking, compatible, added or none at all.

use serde_json::Value;
use snapbox::cmd::{Command, cargo_bin};

/// The findings, as `list name`.
fn findings(old: &str, new: &str) -> Vec<String> {
    let output = Command::new(cargo_bin!("c-layout"))
        .args(["diff", "--format=json", "--target=x86_64-unknown-linux-gnu", "-e", old, "-e", new])
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let mut found = Vec::new();
    for list in ["breaking", "unchecked", "compatible", "added"] {
        let names = report[list].as_array().unwrap().iter().map(|finding| finding["name"].as_str().unwrap());
        found.extend(names.map(|name| format!("{list} {name}")));
    }
    let fails = found.iter().any(|line| line.starts_with("breaking") || line.starts_with("unchecked"));
    assert_eq!(output.status.code(), Some(fails.into()), "{output:?}");
    found
}

#[track_caller]
fn check(cases: &[(&str, &str, &[&str])]) {
    for (old, new, expected) in cases {
        assert_eq!(findings(old, new), *expected, "from `{old}` to `{new}`");
    }
}

#[test]
fn records() {
    const BREAKS: &[&str] = &["breaking struct s"];
    check(&[
        ("struct s { int a, b; }", "struct s { int b, a; }", BREAKS),
        ("struct s { int a; }", "struct s { int b; }", BREAKS),
        ("struct s { int a; }", "struct s { float a; }", BREAKS),
        ("struct s { int a; char b; }", "struct s { int a; char b, in_padding; }", BREAKS),
        ("struct s { int a : 3; }", "struct s { int a : 4; }", BREAKS),
        ("struct s { int a : 3; }", "struct s { int : 1, a : 3; }", BREAKS),
        ("struct s { char a; int b; }", "struct s { char a; int b; } __attribute__((packed))", BREAKS),
        ("struct s { int a[2][3]; }", "struct s { int a[3][2]; }", BREAKS),
        ("struct s { void (*f)(int); }", "struct s { void (*f)(long); }", BREAKS),
        ("struct s { int a; }", "struct s", BREAKS),
        ("struct s", "struct s { int a; }", &["added struct s"]),
        ("union u { int a; }", "union u { int a; float b; }", &["added union u"]),
        ("union u { int a; }", "union u { int a; double b; }", &["breaking union u"]),
        ("struct s { int a; }", "struct s { struct { int a; }; }", &[]),
        ("struct s { long a; }", "struct s { long long a; }", &["compatible struct s"]),
        (
            "struct s { struct { int a; } in[2]; }",
            "struct s { struct { float a; } in[2]; }",
            &["breaking struct s.in"],
        ),
        ("typedef struct { int a; } t", "typedef struct t { int a; } t", &[]),
        ("typedef struct { int a; } *p", "typedef struct { long a; } *p", &["breaking p"]),
        ("struct s { int a; }", "struct s { int a; } __attribute__((odd))", &["unchecked struct s"]),
    ]);
}

#[test]
fn a_record_that_changes_behind_a_pointer_is_the_only_cause() {
    let header =
        |member| format!("struct in {{ {member} a; }}; struct out {{ struct in *p; }}; void f(struct in *)");
    assert_eq!(findings(&header("int"), &header("long")), ["breaking struct in"]);
}

#[test]
fn typedefs() {
    check(&[
        ("typedef int t", "typedef unsigned t", &["breaking t"]),
        ("typedef int t", "typedef int t __attribute__((aligned(8)))", &["breaking t"]),
        ("typedef int t", "typedef int u; typedef u t", &["added u"]),
        ("typedef struct a *t; struct b", "typedef struct b *t; struct a", &["breaking t"]),
    ]);
}

#[test]
fn constants() {
    check(&[
        ("#define A 1", "#define A 2", &["breaking A"]),
        ("#define A 4", "#define A (1 << 2)", &[]),
        ("#define A 4", "enum { A = 4 }", &[]),
        ("#define A 4", "int f(void);\n#define A f()", &["breaking A", "added f"]),
        ("static const int A = 1", "static const int A = 2", &["breaking A"]),
        ("enum e { A }", "enum e { A, B }", &["added B"]),
        ("enum e { A, B }", "enum e { A }", &["breaking B"]),
        ("enum e { A }", "enum e { A, B = 1LL << 40 }", &["breaking enum e", "added B"]),
    ]);
}

#[test]
fn functions_and_variables() {
    const BREAKS: &[&str] = &["breaking f"];
    check(&[
        ("int f(int)", "int f(int, int)", BREAKS),
        ("int f(int)", "int f(int, ...)", BREAKS),
        ("int f(int)", "void f(int)", BREAKS),
        ("int f(int *)", "int f(long *)", BREAKS),
        ("int f(int)", "int f(int) __asm__(\"f2\")", BREAKS),
        ("int f(int)", "int f(int) __attribute__((ms_abi))", BREAKS),
        ("int f(int)", "static inline int f(int a) { return a; }", BREAKS),
        ("_Noreturn void f(void)", "void f(void)", BREAKS),
        ("extern int f", "extern _Thread_local int f", BREAKS),
        ("extern int f", "extern const int f", BREAKS),
        ("int f(int a[])", "int f(int *const renamed)", &[]),
        ("int f()", "int f(void)", &["compatible f"]),
        ("int f(void *)", "int f(const int *)", &["compatible f"]),
    ]);
}

#[test]
fn a_system_header_that_is_no_longer_included_is_no_change() {
    assert_eq!(findings("#include <stdint.h>\nint f(int32_t)", "int f(int)"), [""; 0]);
}
