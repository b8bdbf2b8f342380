//! Which file an `#include` finds, and when it is read again.

use c_layout_core::{MemoryHost, Target};

use crate::{LINUX, assert_refused, run, tokens};

fn disk(files: &[(&str, &str)]) -> MemoryHost {
    files.iter().fold(MemoryHost::default(), |host, (path, text)| host.with_file(path, text))
}

#[test]
fn directories_are_searched_in_gccs_order() {
    let dirs = ["/crate", "/crate/q", "/crate/my i", "/cpath", "/sys", "/cinc", "/usr/local/include"];
    let dirs = [&dirs[..], &["/usr/include/x86_64-linux-gnu", "/usr/include", "/after"]].concat();
    let mut host = MemoryHost::default().with_var("CPATH", "/cpath").with_var("C_INCLUDE_PATH", "/cinc");
    for (index, dir) in dirs.iter().enumerate() {
        let text = format!("{index}\n#if __has_include_next(<a.h>)\n#include_next <a.h>\n#endif");
        host = host.with_file(&format!("{dir}/a.h"), text);
    }
    let flags = "-idirafter /after -I/usr/include -isystem /sys -I 'my i' -iquote q -I'./my i'";
    assert_eq!(run(LINUX, flags, &mut host, "#include \"a.h\"").unwrap(), "0 1 2 3 4 5 6 7 8 9");
    assert_eq!(run(LINUX, flags, &mut host, "#include <a.h>").unwrap(), "2 3 4 5 6 7 8 9");
}

#[test]
fn includes_can_be_computed_relative_or_forced() {
    let mut host = disk(&[("/crate/d/a.h", "#include \"../e/b.h\""), ("/crate/e/b.h", "b\n#define M m")]);
    let computed = "#define Q \"d/a.h\"\n#define A(n) <e/n.h>\n#include Q\n#include A(b)";
    assert_eq!(run(LINUX, "-I.", &mut host, computed).unwrap(), "b b");
    assert_eq!(run(LINUX, "-include e/b.h", &mut host, "M").unwrap(), "b m");
    assert_eq!(run(LINUX, "-imacros e/b.h", &mut host, "M").unwrap(), "m");
}

#[test]
fn only_a_whole_guard_or_once_stops_a_second_reading() {
    for (text, expected) in [
        ("#ifndef G\n#define G\na\n#endif", "a a"),
        ("#if !defined(G)\n#define G\na\n#endif\nb", "a b b a b"),
        ("b\n#ifndef G\n#define G\na\n#endif", "b a b b a"),
        ("#ifndef G\n#define G\na\n#else\nb\n#endif", "a b a"),
        ("#if !defined(G) || 1\n#define G\na\n#endif", "a a a"),
        ("#pragma once\na", "a"),
    ] {
        let source = "#include \"g.h\"\n#include \"g.h\"\n#undef G\n#include \"d/../g.h\"";
        assert_eq!(run(LINUX, "", &mut disk(&[("/crate/g.h", text)]), source).unwrap(), expected, "{text}");
    }
}

fn machine() -> MemoryHost {
    disk(&[
        ("/usr/include/stdio.h", "host"),
        ("/usr/include/stdint.h", "host"),
        ("/usr/include/sys/stat.h", "host"),
        ("/usr/include/zlib.h", "zlib"),
        ("/usr/lib/gcc/x86_64-linux-gnu/9/include/omp.h", "old"),
        ("/usr/lib/gcc/x86_64-linux-gnu/12/include/omp.h", "new"),
        ("/usr/aarch64-linux-gnu/include/stdio.h", "cross"),
        ("/usr/include/x86_64-linux-musl/stdio.h", "musl"),
        ("/usr/x86_64-w64-mingw32/include/stdio.h", "mingw"),
        ("/root/usr/include/stdio.h", "sysroot"),
        ("/sdk/usr/include/stdio.h", "apple"),
        ("/sdk/System/Library/Frameworks/Kit.framework/Headers/Kit.h", "kit"),
        ("/vc/stdio.h", "ucrt"),
        ("/vc/gl/Windows.h", "windows"),
        ("/ndk/toolchains/llvm/prebuilt/linux-x86_64/sysroot/usr/include/stdio.h", "bionic"),
    ])
}

#[test]
fn each_target_reads_its_own_c_library() {
    let mut host = machine()
        .with_var("SDKROOT", "/sdk")
        .with_var("INCLUDE", "/none;/vc")
        .with_var("ANDROID_NDK_HOME", "/ndk");
    for (triple, flags, header, expected) in [
        (LINUX, "", "stdio.h", "host"),
        (LINUX, "", "stdint.h", "host"),
        (LINUX, "", "omp.h", "new"),
        (LINUX, "--sysroot=/root", "stdio.h", "sysroot"),
        ("aarch64-unknown-linux-gnu", "-I/usr/include", "stdio.h", "cross"),
        ("aarch64-unknown-linux-gnu", "", "zlib.h", "zlib"),
        ("x86_64-unknown-linux-musl", "", "stdio.h", "musl"),
        ("x86_64-pc-windows-gnu", "", "stdio.h", "mingw"),
        ("x86_64-pc-windows-msvc", "", "stdio.h", "ucrt"),
        ("x86_64-pc-windows-msvc", "", r"GL\windows.h", "windows"),
        ("aarch64-apple-darwin", "", "stdio.h", "apple"),
        ("aarch64-apple-darwin", "", "Kit/Kit.h", "kit"),
        ("aarch64-linux-android", "", "stdio.h", "bionic"),
    ] {
        assert_eq!(
            run(triple, flags, &mut host, format!("#include <{header}>")).unwrap(),
            expected,
            "{triple}"
        );
    }
}

#[test]
fn the_hosts_c_library_serves_no_other_target() {
    for target in Target::all()
        .into_iter()
        .filter(|target| !target.triple().starts_with(LINUX) || target.abi() == "x32")
    {
        let result = run(target.triple(), "-I/usr/include", &mut machine(), "#include <sys/stat.h>");
        assert_refused(result, "cannot find the header `sys/stat.h`");
    }
}

#[test]
fn no_other_spelling_reaches_the_hosts_c_library() {
    for name in ["\"sys/stat.h\"", "<lib/../sys/stat.h>", "</usr/include/sys/stat.h>"] {
        let mut host = machine().with_file("/usr/include/lib.h", format!("#include {name}"));
        assert_eq!(run(LINUX, "", &mut host, "#include <lib.h>").unwrap(), "host");
        assert_refused(run("aarch64-unknown-linux-gnu", "", &mut host, "#include <lib.h>"), "sys/stat.h`");
    }
}

#[test]
fn a_missing_header_lists_where_it_was_sought() {
    let message = run("wasm32-unknown-unknown", "-Iinc", &mut machine(), "#include \"stdio.h\"").unwrap_err();
    assert!(
        message.contains("looked in:\n    .\n    inc\n    the built-in headers\n  help: no C library"),
        "{message}"
    );
}

#[test]
fn a_c_library_can_ask_for_one_type() {
    let source =
        "#define __need_size_t\n#include <stddef.h>\nNULL\n#define __need_NULL\n#include <stddef.h>\nNULL";
    assert_eq!(tokens(LINUX, "", source), "typedef unsigned long size_t ; NULL ( ( void * ) 0 )");
}

#[test]
fn an_intrinsics_header_has_the_guard_that_mingw_tests() {
    let source = "#include <x86intrin.h>\n#ifdef _X86INTRIN_H_INCLUDED\nguarded\n#endif";
    assert!(tokens("x86_64-pc-windows-gnu", "", source).ends_with("guarded"));
}

#[test]
fn freestanding_headers_need_no_c_library() {
    let headers = "stddef stdint stdarg stdbool stdalign limits float stdatomic stdnoreturn iso646";
    let includes: String = headers.split(' ').map(|name| format!("#include <{name}.h>\n")).collect();
    let check = "#if not (INT64_MIN < 0 and UINT32_MAX == 0xffffffff and SIZE_MAX >= 0xffff and FLT_MANT_DIG == 24)\n#error\n#endif";
    for target in Target::all() {
        let output = tokens(target.triple(), "", format!("{includes}{check}"));
        assert!(output.contains("uint_fast16_t") && !output.contains("_TYPE__"), "{target}");
    }
}

#[test]
fn gcc_prefers_isysroot_and_clang_on_linux_does_not() {
    let mut host = disk(&[("/one/usr/include/a.h", "one"), ("/two/usr/include/a.h", "two")]);
    for flags in ["-isysroot /one --sysroot=/two", "--sysroot=/two -isysroot /one"] {
        assert_eq!(run(LINUX, flags, &mut host, "#include <a.h>").unwrap(), "one");
        assert_eq!(run("x86_64-linux-android", flags, &mut host, "#include <a.h>").unwrap(), "two");
    }
}
