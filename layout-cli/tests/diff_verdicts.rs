//! Which changes `c-layout diff` calls breaking, compatible, added or none at all.

use serde_json::Value;
use snapbox::cmd::{Command, cargo_bin};

/// The findings, as `list name`.
fn findings(old: &str, new: &str) -> Vec<String> {
    findings_with(LINUX, old, new)
}

const LINUX: &str = "--target=x86_64-unknown-linux-gnu";
const CPP: &str = "--target=x86_64-unknown-linux-gnu -x c++";

fn findings_with(options: &str, old: &str, new: &str) -> Vec<String> {
    let output = Command::new(cargo_bin!("c-layout"))
        .args(["diff", "--format=json", "-e", old, "-e", new])
        .args(options.split(' '))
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
    check_with(LINUX, cases);
}

#[track_caller]
fn check_with(options: &str, cases: &[(&str, &str, &[&str])]) {
    for (old, new, expected) in cases {
        assert_eq!(findings_with(options, old, new), *expected, "{options}: from `{old}` to `{new}`");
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

/// Which of these change a call is from the code that gcc 12 makes for each target.
#[test]
fn a_member_that_changes_the_registers_of_a_call() {
    let targets = [
        "x86_64-unknown-linux-gnu",
        "aarch64-unknown-linux-gnu",
        "x86_64-pc-windows-gnu",
        "i686-unknown-linux-gnu",
    ];
    for (old, new, breaks) in [
        ("union { float f; }", "union { float f; int i; }", [true, true, false, false]),
        ("struct { float f; }", "struct { union { float f; int i; }; }", [true, true, false, false]),
        ("union { int i; }", "union { int i; float f; }", [false; 4]),
        ("union { float f; }", "union { float f; float g; }", [false; 4]),
        ("union { double d; }", "union { double d; float f[2]; }", [false, true, false, false]),
        (
            "union { float f[4]; int i; }",
            "union { float f[4]; int i; int j[4]; }",
            [true, false, false, false],
        ),
        ("union { double d[4]; }", "union { double d[4]; int i; }", [false, true, false, false]),
        (
            "struct { float f; double d; }",
            "struct { float f; int : 32; double d; }",
            [true, false, false, true],
        ),
    ] {
        for (target, breaks) in targets.into_iter().zip(breaks) {
            for user in ["void f(t)", "struct o { t a[1]; }; extern struct o (*f)(void)"] {
                let [old, new] = [old, new].map(|record| format!("typedef {record} t; {user}"));
                let found = findings_with(&format!("--target={target}"), &old, &new);
                assert_eq!(found.iter().any(|line| !line.starts_with("added")), breaks, "{target}: {new}");
            }
        }
    }
    let (old, new) =
        ("union u { float f; }; void f(union u *)", "union u { float f; int i; }; void f(union u *)");
    check(&[(old, new, &["added union u"])]);
    let (old, new) =
        ("struct s { float f; }; void f(struct s)", "struct s { union { float f; }; }; void f(struct s)");
    check_with("--target=riscv64gc-unknown-linux-gnu", &[(old, new, &["unchecked struct s"])]);
}

#[test]
fn macros_that_stand_for_a_function_or_a_member() {
    let with = |rest| format!("void f1(int); void f2(long); struct s {{ int a, b; }};\n{rest}");
    for (old, new, expected) in [
        ("#define f f1", "#define f f2", &["breaking f"][..]),
        ("#define f f1", "#define f (f1)", &[]),
        ("#define f f1", "", &["breaking f"]),
        ("#define f f1", "#define f(x) f2(x)", &["unchecked f"]),
        ("#define f f1", "void f(int) __asm__(\"f1\");", &["compatible f", "added f"]),
        ("", "#define f1 f2", &["breaking f1"]),
        ("", "#define f1 f1", &[]),
        ("#define x a", "#define x b", &["breaking x"]),
        ("#define x a", "#define y a\n#define x y", &[]),
        ("#define API extern", "#define API", &[]),
    ] {
        assert_eq!(findings(&with(old), &with(new)), expected, "from `{old}` to `{new}`");
    }
}

#[test]
fn a_function_that_can_no_longer_be_linked_or_called() {
    const BREAKS: &[&str] = &["breaking f"];
    check(&[
        ("void f(int)", "inline void f(int x) {}", BREAKS),
        ("void f(int)", "__attribute__((unavailable)) void f(int)", BREAKS),
        ("void f(int)", "void f(int) __attribute__((visibility(\"hidden\")))", BREAKS),
        ("void f(int)", "__attribute__((visibility(\"default\"))) void f(int)", &[]),
        ("void f(int)", "void f(int); extern inline __attribute__((gnu_inline)) void f(int x) {}", &[]),
        ("inline void f(int x) {}", "void f(int)", &["compatible f"]),
    ]);
}

#[test]
fn lengths_of_array_parameters() {
    check(&[
        ("void f(int a[static 4])", "void f(int a[static 8])", &["breaking f"]),
        ("typedef void (*t)(char a[20])", "typedef void (*t)(char a[32])", &["breaking t"]),
        ("typedef char t[20]; void f(t)", "typedef char t[32]; void f(t)", &["breaking t"]),
        ("void f(int *a)", "void f(int a[4])", &["compatible f"]),
    ]);
}

#[test]
fn one_enum_for_another() {
    check(&[
        (
            "enum e { A }; enum g { B }; void f(enum g)",
            "enum e { A }; enum g { B }; void f(enum e)",
            &["breaking f"],
        ),
        ("typedef enum { A } t; enum { B }", "enum { A }; typedef enum { B } t", &["breaking t"]),
        ("enum e { A, B }", "enum e { A }; enum { B = 1 }", &[]),
        ("enum e { A }; void f(int)", "enum e { A }; void f(enum e)", &["compatible f"]),
    ]);
}

#[test]
fn an_include_guard_is_no_constant() {
    let guarded = |value, rest| format!("#ifndef A_H\n#define A_H {value}\n{rest}\n#endif");
    check(&[
        (&guarded(1, "void f(void);"), "#pragma once\nvoid f(void);", &[]),
        (&guarded(1, "void f(void);"), &guarded(2, "void f(void);"), &["breaking A_H"]),
        (&guarded(3, "void f(void);"), "void f(void);", &["breaking A_H"]),
        (&guarded(1, ""), "", &["breaking A_H"]),
    ]);
}

/// A function breaks where g++ 12 gives it another symbol.
#[test]
fn cpp_overloads_and_symbols() {
    const BREAKS: &[&str] = &["breaking f"];
    check_with(
        CPP,
        &[
            ("void f(int); void f(double)", "void f(int)", BREAKS),
            ("void f(int); void f(double)", "void f(int); void f(float)", &["breaking f", "added f"]),
            ("void f(int); void f(double)", "void f(double); void f(int); void f(double)", &[]),
            ("void f(int); void f(double)", "void f(int); int f(double)", BREAKS),
            ("void f(int &); void f(int &&)", "void f(int &)", BREAKS),
            ("void f(int)", "void f(double); void f(int)", &["added f"]),
            ("void f(int)", "void f(int) = delete", BREAKS),
            ("void f(long)", "void f(long long)", BREAKS),
            ("void f(char *)", "void f(const char *)", BREAKS),
            ("void f(int &)", "void f(int &&)", BREAKS),
            ("void f(void (*)())", "void f(void (*)() noexcept)", BREAKS),
            ("void f(int)", "void f(const int) noexcept", &[]),
            ("typedef long t; void f(t)", "typedef long long t; void f(t)", &["breaking f", "compatible t"]),
            ("inline namespace v1 { void f(); }", "inline namespace v2 { void f(); }", BREAKS),
            ("struct s; void f(s *)", "inline namespace v2 { struct s; } void f(s *)", BREAKS),
            ("extern \"C\" void f(long)", "extern \"C\" void f(long long)", &["compatible f"]),
            ("long f()", "long long f()", &["compatible f"]),
        ],
    );
    check_with("--target=x86_64-pc-windows-msvc -x c++", &[("long f()", "int f()", BREAKS)]);
}

#[test]
fn cpp_classes() {
    let passed = |members| format!("struct s {{ int a; {members} }}; extern \"C\" void f(s)");
    check_with(
        CPP,
        &[
            (
                "struct s { static const int N = 1; }",
                "struct s { static const int N = 2; }",
                &["breaking s::N"],
            ),
            ("namespace n { constexpr int N = 1; }", "namespace n { enum { N = 1 }; }", &[]),
            (
                "enum class a { X }; enum class b { X }",
                "enum class a { X = 1 }; enum class b { X }",
                &["breaking a::X"],
            ),
            (
                "struct a { enum { X }; }; enum { X }",
                "struct a { enum { X = 1 }; }; enum { X }",
                &["breaking a::X"],
            ),
            (&passed(""), &passed("~s();"), &["breaking struct s"]),
            (&passed(""), &passed("~s() = default;"), &[]),
            ("struct s { int a; }; void f(s *)", "struct s { int a; ~s(); }; void f(s *)", &[]),
        ],
    );
}

#[test]
fn cpp_that_is_not_read_must_stay_as_it_was() {
    check_with(
        CPP,
        &[
            ("struct s { void m(int); }", "struct s { void m(long); }", &["unchecked s"]),
            ("struct s { int m() { return 1; } }", "struct s { void n(); int m( ) { return 2; } }", &[]),
            ("struct s; bool operator<(s &, s &);", "struct s", &["unchecked ::"]),
            (
                "template <class T> struct v { T a; };",
                "template <class T> struct v { T a, b; };",
                &["unchecked ::"],
            ),
            ("void f()", "[[gnu::abi_tag(\"x\")]] void f()", &["unchecked ::"]),
            (
                "typedef long t; struct s { void m(t); }",
                "typedef long long t; struct s { void m(t); }",
                &["unchecked t"],
            ),
        ],
    );
}

#[test]
fn either_version_can_be_text() {
    let status = |arguments: [&str; 3]| {
        let command = Command::new(cargo_bin!("c-layout")).arg("diff").args(arguments);
        command.stdin("int a;").output().unwrap().status.code()
    };
    assert_eq!(status(["-", "-e", "int a, b"]), Some(0));
    assert_eq!(status(["-e", "int a, b", "-"]), Some(1));
}
