//! Deep or long input is read, or refused by a named limit, on the stack that rustc's threads have.

use std::fmt::Write;

use crate::{CPP, LINUX, file, int, text, try_file};

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

/// Templates in which the second and fourth parts repeat.
const NESTED: &[(&str, [&str; 5])] = &[
    (LINUX, ["enum { A = ", "(", "1", ")", " };"]),
    (LINUX, ["enum { A = ", "- ", "1", "", " };"]),
    (LINUX, ["enum { A = ", "(int)", "1", "", " };"]),
    (LINUX, ["enum { A = ", "sizeof ", "1", "", " };"]),
    (LINUX, ["enum { A = ", "0 ? 0 : ", "1", "", " };"]),
    (LINUX, ["enum { A = ", "1 | (", "1", ")", " };"]),
    (LINUX, ["enum { A = ", "\"a\"[0 * ", "0", "]", " };"]),
    (LINUX, ["enum { A = ", "_Generic(1, int: ", "1", ")", " };"]),
    (LINUX, ["enum { A = ", "__builtin_bswap32(", "1", ")", " };"]),
    (LINUX, ["enum { A = ", "sizeof(char[", "1", "])", " };"]),
    (LINUX, ["enum { A = ", "sizeof(struct { int a : ", "1", "; })", " };"]),
    (LINUX, ["enum { A = ", "sizeof(int __attribute__((aligned(", "4", "))))", " };"]),
    (
        LINUX,
        [
            "struct A { struct { int i; } b; }; int a = 1, b[] = { [sizeof ",
            "(struct A[]){ sizeof ",
            "a",
            " }",
            "] = 1 };",
        ],
    ),
    (LINUX, ["int ", "*", "a", "", ";"]),
    (LINUX, ["int ", "(", "a", ")", ";"]),
    (LINUX, ["int a", "[1]", "", "", ";"]),
    (LINUX, ["void f(", "void (*)(", "int", ")", ");"]),
    (LINUX, ["", "__typeof__(", "int", ")", " a;"]),
    (LINUX, ["", "struct { ", "int a;", " } a;", ""]),
    (LINUX, ["struct A { ", "union < ", "int a;", " >;", " };"]),
    (LINUX, ["struct A { ", "_Alignas(struct { ", "int a;", " }) int a;", " };"]),
    (CPP, ["", "namespace n { ", "int a;", " }", ""]),
    (CPP, ["namespace a", "::a", "", "", " {}"]),
    (CPP, ["", "extern \"C\" ", "int a;", "", ""]),
    (CPP, ["enum { A = ", "int(", "1", ")", " };"]),
    (CPP, ["enum { A = ", "static_cast<int>(", "1", ")", " };"]),
    (CPP, ["auto f() -> ", "auto (*)() -> ", "int", "", ";"]),
];

fn nested([start, open, middle, close, end]: [&str; 5], depth: usize) -> String {
    format!("{start}{}{middle}{}{end}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_of_every_kind_has_a_limit() {
    on_small_stack(|| {
        for &(setup, parts) in NESTED {
            if let Err(error) = text(setup, &nested(parts, 50)) {
                panic!("{parts:?}: {}", error.message);
            }
            let source = nested(parts, 3000);
            let error = text(setup, &source).err().unwrap_or_else(|| panic!("{parts:?} has no limit"));
            assert!(error.message.contains("limit of 256"), "{parts:?}: {}", error.message);
            let in_file = try_file(setup, source.as_bytes());
            assert!(!in_file.is_ok_and(|unit| unit.problems().is_empty()), "{parts:?}");
        }
    });
}

fn chain(first: &str, link: impl Fn(usize, usize) -> String, count: usize) -> String {
    (0..count).fold(first.to_owned(), |source, index| source + &link(index, index + 1) + "\n")
}

#[test]
fn chains_of_types_have_a_limit() {
    on_small_stack(|| {
        for (setup, source) in [
            (LINUX, chain("typedef int T0;", |a, b| format!("typedef T{a} T{b};"), 2000)),
            (LINUX, chain("typedef int T0;", |a, b| format!("typedef T{a} *T{b}[1];"), 2000)),
            (LINUX, chain("typedef int T0;", |a, b| format!("typedef void (*T{b})(T{a}, T{a});"), 100)),
            (LINUX, chain("int v0;", |a, b| format!("__typeof__(&v{a}) v{b};"), 2000)),
            (
                "x86_64 -fms-extensions",
                chain("struct S0 {};", |a, b| format!("struct S{b} {{ struct S{a}; struct S{a}; }};"), 100),
            ),
        ] {
            let error = text(setup, &source).err().unwrap();
            assert!(error.message.contains("more complex than the limit"), "{error}");
            assert!(!file(setup, &source).problems().is_empty());
        }
    });
}

#[test]
fn what_is_only_long_has_no_limit() {
    on_small_stack(|| {
        let records = chain(
            "struct S0 { char c; };",
            |a, b| format!("struct S{b} {{ struct S{a} s; char c; }};"),
            5000,
        );
        assert_eq!(int(&mut file(LINUX, &records), "sizeof(struct S5000)"), 5001);
        let mut source = format!("enum {{ SUM = 0{} }}; struct Wide {{", " + 1".repeat(20_000));
        (0..20_000).for_each(|index| write!(source, "short m{index};").unwrap());
        write!(
            source,
            "}}; void f(void) {}{} int a = {}1{};",
            "{".repeat(9999),
            "}".repeat(9999),
            "(".repeat(9999),
            ")".repeat(9999)
        )
        .unwrap();
        assert_eq!(int(&mut text(LINUX, &source).unwrap(), "SUM + sizeof(struct Wide)"), 60_000);
    });
}

#[test]
fn sizes_never_overflow() {
    for source in [
        "struct A { char a[0x7fffffffffffffff]; char b[0x7fffffffffffffff]; };",
        "struct A { long a[0x4000000000000000][4]; };",
        "struct A { char a[-1ULL]; };",
        "struct A { char a[~(unsigned __int128)0]; };",
    ] {
        assert!(file(LINUX, source).eval("sizeof(struct A)").is_err(), "{source}");
    }
}

#[test]
fn a_file_that_is_not_c_is_refused_whole() {
    let error = try_file(LINUX, "not c;\n".repeat(30_000).as_bytes()).err().unwrap();
    assert!(error.message.contains("limit of 20000"), "{error}");
}
