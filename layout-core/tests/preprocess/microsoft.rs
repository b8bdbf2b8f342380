//! MSVC's options, macros and variables. The expected values are those of Microsoft's documentation.

use c_layout_core::{Config, Input, MemoryHost, preprocess};

use crate::{assert_refused, config, run, tokens};

const X86: &str = "i686-pc-windows-msvc";

#[test]
fn options_define_what_is_documented() {
    for (flags, probe, expected) in [
        (
            "",
            "_M_IX86_FP _M_FP_PRECISE _M_FP_CONTRACT __STDC_NO_THREADS__",
            "2 1 _M_FP_CONTRACT __STDC_NO_THREADS__",
        ),
        ("/arch:IA32", "_M_IX86_FP", "0"),
        ("-arch:SSE", "_M_IX86_FP", "1"),
        ("/arch:AVX2", "_M_IX86_FP __AVX__ __AVX2__ __SSE2__", "2 1 1 __SSE2__"),
        ("/std:c11", "__STDC_NO_ATOMICS__ __STDC_NO_COMPLEX__ __STDC_NO_VLA__", "1 1 1"),
        ("-MD -O2", "_MT _DLL _DEBUG __OPTIMIZE__", "1 1 _DEBUG __OPTIMIZE__"),
        ("-MTd", "_MT _DLL _DEBUG", "1 _DLL 1"),
        ("/fp:fast", "_M_FP_FAST _M_FP_PRECISE", "1 _M_FP_PRECISE"),
        ("/Zc:__cplusplus /EHsc", "__cplusplus", "__cplusplus"),
        ("-TP /Zc:__cplusplus /EHsc /GR-", "__cplusplus _CPPUNWIND _CPPRTTI", "201402L 1 _CPPRTTI"),
        ("/fsanitize=address /RTC1", "__SANITIZE_ADDRESS__ __MSVC_RUNTIME_CHECKS", "1 1"),
        ("/DA#2", "A", "2"),
    ] {
        assert_eq!(tokens(X86, flags, probe), expected, "{flags}");
    }
}

#[test]
fn a_dash_is_as_good_as_a_slash() {
    let mut host = MemoryHost::default().with_file("/crate/a.h", "forced");
    for sign in ["/", "-"] {
        let harmless =
            "nologo W4 wd4996 Od Ob0 Oy- Z7 MP4 bigobj permissive- utf-8 Zc:inline Zc:wchar_t Gd FIa.h";
        let flags: String = harmless.split(' ').map(|name| format!(" {sign}{name}")).collect();
        assert_eq!(run(X86, &flags, &mut host, "").unwrap(), "forced");
        for name in ["Gz", "Gr", "Gv", "vmg", "Za", "Zc:wchar_t-", "Zc:enumTypes", "winsysroot"] {
            assert_refused(run(X86, &format!("{sign}{name}"), &mut host, ""), "not supported");
        }
    }
}

#[test]
fn gccs_variables_are_not_searched() {
    let host = MemoryHost::default().with_file("/gnu/a.h", "gnu").with_file("/sdk/a.h", "sdk");
    let mut host =
        host.with_var("CPATH", "/gnu").with_var("C_INCLUDE_PATH", "/gnu").with_var("INCLUDE", "/sdk");
    assert_eq!(run(X86, "", &mut host, "#include <a.h>").unwrap(), "sdk");
}

#[test]
fn options_in_variables_are_never_ignored() {
    let read = |name: &str, value: &str, flags: &str| {
        let config = Config { host_os: "windows", ..config(X86, flags).unwrap() };
        let mut host = MemoryHost::default().with_var(name, value);
        let output = preprocess(&config, &[Input::Text("a".into())], &mut host);
        output.map(|output| output.tokens.join(" ")).map_err(|error| error.to_string())
    };
    for name in ["CL", "_CL_"] {
        assert_refused(read(name, "/Ox /Zp2", ""), &format!("`{name}` gives MSVC `/Zp2`"));
        assert_eq!(read(name, "/Ox /Zp2", "/Zp2").unwrap(), "a");
        assert_eq!(read(name, "/MP /link /DEBUG", "").unwrap(), "a");
    }
}
