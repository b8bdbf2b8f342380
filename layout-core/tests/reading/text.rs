//! C that is written in place: its liberties, and its errors.

use crate::{CPP, LINUX, file, int, text};

#[test]
fn angle_brackets_stand_for_braces() {
    for (source, size) in [
        ("struct A < char a; int b; short c; >", 12),
        ("struct A { char a; int b; short c; };", 12),
        ("struct A <char a[1 << 2]; char b[3 > 2 ? 4 : 8]; char c[16 >> 2];>", 12),
        ("struct A < union < int a; char b[5]; > u; struct < char c; >; >", 12),
        ("struct A < struct < short a; >>", 2),
        ("struct A < struct { struct < int a; > b; } c; int d : 3 >", 8),
        ("enum E < X = 1 << 2, Y = X > 1, Z = 8 >> Y >; struct A < char a[X + Y + Z]; >", 9),
        ("typedef enum < X = 2 > (1), Y = 3 > E; struct A < char a[X + Y]; E e; >", 8),
        ("struct A < enum < X = 1 > e; enum < Y = 2 > *p; enum < Z = 3 > (*f)(void); >", 24),
        ("struct __attribute__((packed)) A < char a; int b; > __attribute__((aligned(2)))", 6),
        ("struct A <>", 0),
        ("#pragma pack(1)\nstruct A < char a; long b; >", 9),
    ] {
        let mut unit = text(LINUX, source).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(int(&mut unit, "sizeof(struct A)"), size, "{source}");
    }
    let mut unit =
        text(CPP, "namespace n < class A < public: int f(); enum class E : char < X = 1 > e; >; >").unwrap();
    assert_eq!(int(&mut unit, "sizeof(n::A)"), 1);
}

#[test]
fn a_file_takes_no_liberties() {
    for source in ["struct A < int a; >;", "struct A { uint32_t a; };", "struct A { int a; }"] {
        let unit = file(LINUX, source);
        assert!(!unit.problems().is_empty(), "{source}");
        assert!(unit.tag("A").is_none_or(|ty| unit.layout(ty).is_err()), "{source}");
    }
}

#[test]
fn standard_names_need_no_header() {
    let source = "struct A { bool a; alignas(4) uint8_t b; size_t c; int64_t d; wchar_t e; uintptr_t f; };
        static_assert(offsetof(struct A, b) == alignof(uint32_t) && true, \"\")";
    assert_eq!(int(&mut text(LINUX, source).unwrap(), "sizeof(struct A)"), 40);
    assert_eq!(int(&mut text("i686", source).unwrap(), "sizeof(struct A)"), 28);
    assert_eq!(int(&mut text(CPP, "struct A { std::uint16_t a; }").unwrap(), "sizeof(A)"), 2);
}

#[test]
fn the_text_may_declare_them_itself() {
    let source =
        "typedef enum { false = 4, true } bool; typedef short size_t; struct A { bool a; size_t b[true]; }";
    assert_eq!(int(&mut text(LINUX, source).unwrap(), "sizeof(struct A)"), 16);
}

#[test]
fn an_error_shows_its_place() {
    let error = text(LINUX, "struct A {\n  int a\n  char b;\n}").err().unwrap();
    let expected =
        "expected `;` after `a`, but found the keyword `char`\n  at C text:3:3\n      char b;\n      ^";
    assert_eq!(error.to_string(), expected);
}

/// gcc or clang rejects each of these.
#[test]
fn bad_c_is_an_error_that_says_why() {
    for (source, message) in [
        ("struct A { u32 a; }", "unknown type name `u32`"),
        ("struct B { int b; }; struct A { B b; }", "in C it is written `struct B`"),
        ("class A { int a; }", "add the flag `-x c++`"),
        ("extern \"C\" int f(void)", "add the flag `-x c++`"),
        ("struct A { int a;", "expected `}`"),
        ("struct A < int a; }", "expected `>`"),
        ("struct A { int a; } struct B { int b; }", "is a `;` missing after the body"),
        ("struct A { int a; union { char a; }; }", "the member `a` is declared twice"),
        ("struct A { int a; }; struct A { int a; }", "`struct A` is defined twice"),
        ("struct A { int a; }; union A *p", "already declared as `struct A`"),
        ("struct A { struct A a; }", "`struct A`, which is incomplete"),
        ("struct A { void a; }", "`void`, which is incomplete"),
        ("struct A { int f(void); }", "a pointer to one is written"),
        ("struct A { int a[]; int b; }", "only the last member"),
        ("struct A { int a[]; }", "must follow another member"),
        ("union A { int a; int b[]; }", "must follow another member of a struct"),
        ("struct A { register int a; }", "found the keyword `register`"),
        ("struct A { int a[2][]; }", "its length is not known"),
        ("struct A { int a[-1]; }", "length is negative: -1"),
        ("struct A { int a[1.5]; }", "must be an integer, not `double`"),
        ("struct A { int a[N]; }", "`N` is not declared"),
        ("struct A { int a[1 / 0]; }", "divides by zero"),
        ("int n; struct A { int a[n]; }", "variable-length array"),
        ("static const int n = 2; struct A { int a[n]; }", "variable-length array"),
        ("struct A { char a : 9; }", "is 9 bits wide, but `char` has only 8"),
        ("struct A { _Bool a : 2; }", "has only 1"),
        ("struct A { int a : 0; }", "only an unnamed bit-field"),
        ("struct A { int a : -1; }", "negative width"),
        ("struct A { float a : 1; }", "no integer type"),
        ("struct A { _Alignas(1) int a; }", "less than its type's 4"),
        ("struct A { int a __attribute__((aligned(3))); }", "power of two"),
        ("struct A { static int a; }", "not allowed here"),
        ("struct A { unsigned float a; }", "`unsigned float` is not a type"),
        ("struct A { long long long a; }", "is not a type"),
        ("struct A { int if; }", "found the keyword `if`"),
        ("struct A { int a = 1; }", "expected `;` after `a`"),
        ("typedef int T; typedef long T", "`T` is declared as `long` here, but as `int`"),
        ("int f(int); int f(long)", "declared as `int (long)` here"),
        ("int f(int a, int a)", "`a` is already declared"),
        ("int f(void, int)", "cannot have the type `void`"),
        ("int f(void)[2]", "cannot return `int[2]`"),
        ("enum E { A }; enum F { A }", "`A` is already declared"),
        ("enum E { }", "cannot be empty"),
        ("enum E : char { A = 300 }", "does not fit `char`"),
        (
            "_Static_assert(sizeof(int) == 2, \"small\")",
            "static assertion failed: `sizeof(int) == 2`: \"small\"",
        ),
        ("int a = 1 struct B { int b; }", "expected `;` after `a`"),
        ("int a[3] = {1, 2", "never closed"),
    ] {
        let error = text(LINUX, source).err().unwrap_or_else(|| panic!("accepted: {source}"));
        assert!(error.message.contains(message), "{source}: {error}");
        assert!(error.position.is_some() && error.source_line == source, "{source}: {error}");
    }
}

#[test]
fn an_assertion_that_cannot_be_checked_is_an_error() {
    let source = "struct A { int a; } __attribute__((odd)); _Static_assert(sizeof(struct A) == 4, \"\");";
    assert!(text(LINUX, source).err().unwrap().message.contains("`odd`"));
}
