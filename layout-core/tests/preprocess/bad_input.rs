//! Runaway and mangled input gives an error, never a panic, an overflow or a hang.

use c_layout_core::MemoryHost;

use crate::{LINUX, assert_refused, run};

fn refused(source: String, limit: &str) {
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(move || {
        let twice = "#if __INCLUDE_LEVEL__ < 50\n#include \"twice.h\"\n#include \"twice.h\"\n#endif";
        let host = MemoryHost::default().with_file("/crate/loop.h", "#include \"loop.h\"");
        run(LINUX, "", &mut host.with_file("/crate/twice.h", twice), source)
    });
    assert_refused(thread.unwrap().join().unwrap(), limit);
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |open: &str, close: &str| format!("{}1{}", open.repeat(2000), close.repeat(2000));
    for (open, close) in [("(", ")"), ("-", ""), ("1 ? ", " : 0"), ("0 ? 0 : ", "")] {
        refused(format!("#if {}\n#endif", deep(&format!("{open} "), close)), "nested operators");
    }
    for open in ["F(", "__has_attribute(", "__has_include("] {
        refused(format!("#define F(x) x\n{}", deep(open, ")")), "nested macro calls");
    }
    refused(format!("#define F(x) x\n#if {}{}", "(".repeat(490), deep("F(", ")")), "nested macro calls");
    refused("#if 1\n".repeat(20_000), "nested conditionals");
    refused("#include \"loop.h\"".into(), "nested includes");
}

#[test]
fn includes_that_double_are_refused() {
    refused("#include \"twice.h\"".into(), "includes");
}

#[test]
fn macros_that_double_are_refused() {
    let chain: String = (0..60).map(|n| format!("#define A{} A{n} A{n}\n", n + 1)).collect();
    refused(format!("#define A0\n{chain}A60"), "macro expansion");
    for body in ["x x", "P(x, x)", "S(x)"] {
        let macros = format!("#define P(a, b) a ## b\n#define S(x) #x\n#define D(x) {body}\n");
        refused(format!("{macros}{}a{}", "D(".repeat(60), ")".repeat(60)), "macro expansion");
    }
}

#[test]
fn an_error_far_into_a_line_is_short() {
    let source = format!("{}/*", "int a;".repeat(100_000));
    let message = run(LINUX, "", &mut MemoryHost::default(), source).unwrap_err();
    assert_eq!(message, "this comment is never closed\n  at in.h:1:600001");
}

#[test]
fn a_line_of_open_quotes_is_read_once() {
    let line = "\"\\".repeat(500_000) + "x";
    assert_eq!(crate::tokens(LINUX, "", &line), line);
}

#[test]
#[cfg(unix)]
fn a_device_is_not_read() {
    use c_layout_core::{Host, SystemHost};
    assert!(SystemHost.read("/dev/zero".as_ref()).unwrap_err().to_string().contains("not a regular file"));
}

#[test]
fn mangled_text_never_panics() {
    let cases: Vec<&str> = include_str!("cases.txt").split("===").collect();
    let pieces = "# ## ( ) , ... \n \\ \" ' /* R\"( \0 é __VA_OPT__( _Pragma( __pragma( #if #else #line #include defined";
    let pieces: Vec<&str> = pieces.split(' ').collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let mut text = cases[rng.usize(..cases.len())].as_bytes().to_vec();
        for _ in 0..rng.usize(1..5) {
            let start = rng.usize(..=text.len());
            let end = if rng.u8(..8) == 0 { text.len() } else { text.len().min(start + rng.usize(..6)) };
            text.splice(start..end, pieces[rng.usize(..pieces.len())].bytes());
        }
        let (triple, flags) = [(LINUX, "-undef"), ("i686-pc-windows-msvc", "-undef -xc++")][rng.usize(..2)];
        if let Err(message) = run(triple, flags, &mut MemoryHost::default(), &text) {
            assert!(message.contains("\n  at "), "an error with no place: {message}");
        }
    }
}
