//! Macros, conditionals and the spelling of files.

use c_layout_core::MemoryHost;

use crate::{LINUX, assert_refused, run, tokens};

const MSVC: &str = "x86_64-pc-windows-msvc";

#[test]
fn every_case_gives_what_gcc_gives() {
    let cases = include_str!("cases.txt").replace("\r\n", "\n");
    for case in cases.split("\n=== ").skip(1) {
        let (name, rest) = case.split_once('\n').unwrap();
        let (source, expected) = rest.split_once("---\n").unwrap();
        assert_eq!(tokens(LINUX, "", source), tokens(LINUX, "", expected), "{name}");
    }
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let plain = "#define N \\\n 4\n// note\n#if N\nchar a[N]; __LINE__\n#endif\n";
    let latin1 = [b"/* \xe9 */ ", plain.as_bytes(), b"// \xff\xfe"].concat();
    let variants = [
        plain.into(),
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', " \t\n"),
        plain.replace("#if", "\x0c#\x0bif"),
        plain.replace(" a", "\u{a0}a").replace(" N", "\u{2009}N"),
        plain.trim_end().into(),
        format!("{plain}\x1a"),
        format!("{plain}\\"),
    ];
    for variant in variants.map(String::into_bytes).into_iter().chain([latin1]) {
        assert_eq!(tokens(LINUX, "", &variant), "char a [ 4 ] ; 5", "{variant:?}");
    }
    assert_refused(run(LINUX, "", &mut MemoryHost::default(), b"\xff\xfei\0n\0t\0"), "UTF-16");
}

#[test]
fn a_name_is_the_same_in_utf8_and_escaped() {
    assert_eq!(tokens(LINUX, "", "#define caf\\u00e9 1\ncafé größe"), "1 größe");
}

#[test]
fn the_dialect_decides_what_is_a_token() {
    assert_eq!(tokens(LINUX, "-std=c99", "??=define X ??( ??)\nX"), "[ ]");
    assert_eq!(tokens(LINUX, "", "a ??( b"), "a ? ? ( b");
    assert_eq!(tokens(LINUX, "-std=c2x", "#define M 1'000 /*\n*/\n#if M == 1000\nM\n#endif"), "1'000");
    assert_eq!(tokens(LINUX, "-xc++", "R\"x(a\"\n#b)x\" c"), r#""a\"\n#b" c"#);
    assert_eq!(tokens(LINUX, "-xc++", "#if true and not 0\na or b<::c>\n#endif"), "a || b < :: c >");
}

#[test]
fn microsoft_headers_get_microsoft_habits() {
    assert_eq!(tokens(MSVC, "", "#define GONE /##/\nint a;\nGONE int b;\nint c;"), "int a ; int c ;");
    assert_eq!(
        tokens(MSVC, "", "#define F(a, b) a b\n#define G(...) g(0, __VA_ARGS__)\nF(1) G()"),
        "1 g ( 0 )"
    );
    assert_eq!(tokens(MSVC, "", "#define N 2\n__pragma(pack(push, N))"), "#pragma pack ( push , 2 ) \n");
}

#[test]
fn an_error_shows_its_line_and_the_includes_that_led_there() {
    let mut host =
        MemoryHost::default().with_file("/crate/inc/a.h", "\n#define A \\\n 1\n  #error too old\n");
    let message = run(LINUX, "", &mut host, "int x;\n#include \"inc/a.h\"").unwrap_err();
    assert_eq!(
        message,
        "#error too old\n  at inc/a.h:4:3\n      #error too old\n      ^\n  included from in.h:2"
    );
}

#[test]
fn mistakes_are_named() {
    for (source, reason) in [
        ("#if 1", "no `#endif`"),
        ("#if 0\n#else\n#else\n#endif", "no `#if`"),
        ("#endif", "no `#if`"),
        ("#if 1 +\n#endif", "expected a value"),
        ("#if 1 2\n#endif", "expected an operator"),
        ("#if 1 / 0\n#endif", "divides by zero"),
        ("#if 1.5\n#endif", "`1.5` is not an integer"),
        ("#if CHECK(2)\n#endif", "`CHECK` is used as a function-like macro"),
        ("#defin X", "unknown preprocessing directive"),
        ("#define 1", "name of a macro"),
        ("#define F(a,) a\nF(1)", "parameter list"),
        ("#define F(a) #b\nF(1)", "`#` must be followed"),
        ("#define F(a) a ##\nF(1)", "cannot end with"),
        ("#define F(a) a\nF(1, 2)", "takes 1 arguments and is given 2"),
        ("#define F(a) a\nF(1", "never closed"),
        ("#define F(a) a ## +\nF(x)", "cannot join `x` and `+`"),
        ("#include stdio.h", "needs \"file\" or <file>"),
        ("int a; /* open", "comment is never closed"),
        ("#pragma GCC optimize(\"short-enums\")", "changes the ABI"),
    ] {
        assert_refused(run(LINUX, "", &mut MemoryHost::default(), source), reason);
    }
}

#[test]
fn each_target_has_its_compilers_macros() {
    let probe = "__SIZEOF_LONG__ __WCHAR_TYPE__ __linux__ _WIN32 __APPLE__ __GNUC__";
    for (triple, expected) in [
        (LINUX, "8 int 1 _WIN32 __APPLE__ 12"),
        ("armv7-unknown-linux-musleabihf", "4 unsigned int 1 _WIN32 __APPLE__ 12"),
        ("x86_64-pc-windows-gnu", "4 unsigned short __linux__ 1 __APPLE__ 12"),
        (MSVC, "__SIZEOF_LONG__ unsigned short __linux__ 1 __APPLE__ __GNUC__"),
        ("aarch64-apple-darwin", "8 int __linux__ _WIN32 1 4"),
    ] {
        assert_eq!(tokens(triple, "", probe), expected, "{triple}");
    }
    assert_eq!(tokens(MSVC, "", "__STDC_VERSION__ _M_X64"), "__STDC_VERSION__ 100");
    assert_eq!(tokens("armeb-unknown-linux-gnueabi", "", "__FLOAT_WORD_ORDER__"), "4321");
    assert_eq!(tokens("i686-linux-android", "", "__FLT_EVAL_METHOD__"), "0");
    assert_eq!(tokens(MSVC, "/std:c11", "__STDC_VERSION__"), "201112L");
}

#[test]
fn pragmas_that_change_what_is_read_are_never_ignored() {
    let read = |triple, flags, source: &str| run(triple, flags, &mut MemoryHost::default(), source);
    let (target, asks) =
        ("#pragma GCC push_options\n#pragma GCC target(\"avx2\")\n", "#ifdef __AVX2__\navx\n#endif\n");
    // gcc 12 defines the macro here, and g++ 12 does not.
    assert_refused(read(LINUX, "", &format!("{target}{asks}")), "`#pragma GCC target` does to `__AVX2__`");
    assert_eq!(tokens(LINUX, "-x c++", format!("{target}{asks}")), "");
    assert_eq!(
        tokens(LINUX, "", format!("{target}#ifndef __A_H__\n#endif\n#pragma GCC pop_options\n{asks}")),
        ""
    );
    assert_refused(read(LINUX, "", "#pragma GCC target(\"general-regs-only\")"), "changes the ABI");
    assert_refused(read(LINUX, "", "#pragma GCC optimize(\"-freg-struct-return\")"), "changes the ABI");
    let own = "/usr/lib/gcc/x86_64-linux-gnu/12/include/x86gprintrin.h";
    let mut host = MemoryHost::default().with_file(own, "#pragma GCC target(\"general-regs-only\")\na");
    assert_eq!(run(LINUX, "", &mut host, format!("#include \"{own}\"")).unwrap(), "a");

    let alias = "#pragma include_alias(\"a.h\", \"b.h\")";
    assert_refused(read("x86_64-pc-windows-msvc", "", alias), "include_alias");
    assert_eq!(tokens(LINUX, "", alias), "");
}
