//! The command line.

use c_layout_core::{Flags, MemoryHost};

use crate::{LINUX, assert_refused, config, run, tokens};

#[test]
fn a_line_splits_as_a_shell_splits_it_but_windows_paths_survive() {
    let line = r#"-I"a b" '-DS="x y"' -Ic\ d -IC:\sdk\include "-I\\server\my share" -DQ=\"q\" """#;
    let words =
        ["-Ia b", r#"-DS="x y""#, "-Ic d", r"-IC:\sdk\include", r"-I\\server\my share", r#"-DQ="q""#, ""];
    assert_eq!(Flags::split(line).unwrap(), words);
    assert_eq!(Flags::split(r"-DA=\(1\) -IC:\a\(b)\{c}").unwrap(), ["-DA=(1)", r"-IC:\a\(b)\{c}"]);
    assert!(Flags::split("-I'open").is_err());
}

#[test]
fn definitions_apply_in_order() {
    let flags = r"-DA -D B=2 -DC -UC '-DF(x)=x+1' -DE= -Wp,-DW=3 /DM=4 -U__linux__ '-DS=\' -DT";
    assert_eq!(tokens(LINUX, flags, "A B C F(5) E W M __linux__ T"), "1 2 C 5 + 1 3 4 __linux__ 1");
}

#[test]
fn flags_define_what_they_define_in_gcc() {
    for (flags, probe, expected) in [
        ("-O2 -pthread", "__OPTIMIZE__ _REENTRANT __NO_INLINE__", "1 1 __NO_INLINE__"),
        ("-std=c99", "__STDC_VERSION__ __STRICT_ANSI__ linux", "199901L 1 linux"),
        ("-x c++ -std=gnu++20", "__cplusplus _GNU_SOURCE linux", "202002L 1 1"),
        ("-funsigned-char -fshort-wchar", "__CHAR_UNSIGNED__ __SIZEOF_WCHAR_T__", "1 2"),
        ("-Wp,-DA=1,-UB -Xpreprocessor -DC=1 -DA=2 -DB -DC=2", "A B C", "1 B 1"),
        ("-fsanitize=undefined,thread", "__SANITIZE_THREAD__", "1"),
        ("-fsanitize=address -fno-sanitize=all", "__SANITIZE_ADDRESS__", "__SANITIZE_ADDRESS__"),
        ("-ffast-math -fno-fast-math", "__FAST_MATH__ __FINITE_MATH_ONLY__", "__FAST_MATH__ 0"),
        ("-fcf-protection=branch -fstack-protector -fno-stack-protector", "__CET__ __SSP__", "1 __SSP__"),
        ("-mfpmath=387", "__FLT_EVAL_METHOD__", "2"),
        ("-mno-sse", "__SSE2__ __FLT_EVAL_METHOD__", "__SSE2__ 2"),
        ("-mavx2", "__AVX__ __SSE4_2__ __BIGGEST_ALIGNMENT__", "1 1 32"),
        ("-mno-avx -march=haswell", "__AVX2__ __BMI2__ __BIGGEST_ALIGNMENT__", "__AVX2__ 1 16"),
    ] {
        assert_eq!(tokens(LINUX, flags, probe), expected, "{flags}");
    }
}

#[test]
fn what_build_systems_pass_is_harmless() {
    let flags = "-g3 -Wall -Werror=format -fPIC -m64 -mtune=generic -fstack-protector-strong -fno-strict-aliasing \
        -ffile-prefix-map=/a=. -MD -MF deps.d -L/lib -lz -pipe --target=x86_64-linux-gnu -fvisibility=hidden";
    assert_eq!(tokens(LINUX, flags, "a"), "a");
    let flags = "-specs=/usr/lib/rpm/redhat/redhat-hardened-cc1 -mtls-dialect=gnu2 -Wp,-MD,a.d -no-canonical-prefixes";
    assert_eq!(tokens(LINUX, flags, "a"), "a");
    assert_eq!(tokens("riscv32gc-unknown-linux-gnu", "-march=rv32gc -mabi=ilp32d", "a"), "a");
    assert_eq!(tokens("i586-unknown-linux-gnu", "-m32 -march=pentium", "a"), "a");
    assert_eq!(tokens("aarch64-apple-ios-sim", "--target=arm64-apple-ios14.0-simulator", "a"), "a");
    assert_eq!(tokens("x86_64-pc-windows-msvc", "-nologo -MT -DA -Z7", "A"), "1");
    assert_eq!(tokens("wasm32-wasip1", "--target=wasm32-wasip1", "a"), "a");
    assert_eq!(tokens("armv7-linux-androideabi", "--target=armv7a-linux-androideabi21", "a"), "a");
}

#[test]
fn layout_flags_are_honoured() {
    let layout = config(LINUX, "-fshort-enums -fno-short-enums -fpack-struct=2 -fno-signed-char")
        .unwrap()
        .flags
        .layout;
    assert_eq!(
        (layout.short_enums, layout.pack_struct, layout.signed_char),
        (Some(false), Some(2), Some(false))
    );
}

#[test]
fn what_may_change_layout_is_never_ignored() {
    for (flags, reason) in [
        ("-m32", "does not fit"),
        ("--target=aarch64-linux-gnu", "does not fit"),
        ("--target=x86_64-w64-mingw32", "does not fit"),
        ("-march=native", "depends on the machine"),
        ("-mregparm=3", "not supported"),
        ("-mabi=ms", "not supported"),
        ("-fsanitize=fuzzer,dataflow", "not supported"),
        ("-fsanitize-address-field-padding=1", "not supported"),
        ("-specs=nano.specs", "not supported"),
        ("-funsigned-bitfields", "not supported"),
        ("-fno-signed-bitfields", "not supported"),
        ("-fplan9-extensions", "not supported"),
        ("-x objective-c", "not supported"),
        ("-fpack-struct=3", "must pack to"),
        ("-std=c42", "no known standard"),
        ("-I", "needs a value"),
        ("-D=1", "does not name a macro"),
        ("-I my dir", "quote a path"),
    ] {
        assert_refused(run(LINUX, flags, &mut MemoryHost::default(), ""), reason);
    }
}

#[test]
fn an_unknown_processor_matters_only_to_a_header_that_asks() {
    let (arm, asks) = ("thumbv7em-none-eabihf", "#ifdef __ARM_FEATURE_MVE\nmve\n#endif\n__ARM_EABI__");
    assert_eq!(tokens(arm, "-mcpu=cortex-m55", "__ARM_EABI__"), "1");
    assert_eq!(tokens(arm, "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard", asks), "1");
    assert_eq!(tokens(arm, "-mcpu=cortex-m55 -D__ARM_FEATURE_MVE=3", asks), "mve 1");
    for source in [asks, "int a[__ARM_ARCH];", "#if __ARM_FEATURE_MVE > 1\n#endif"] {
        assert_refused(
            run(arm, "-mcpu=cortex-m55", &mut MemoryHost::default(), source),
            "cannot tell what `-mcpu",
        );
    }
}

/// As `i686-linux-gnu-gcc -dM -E` gives it.
#[test]
fn the_type_of_arithmetic_on_32_bit_x86_follows_all_the_flags() {
    for (flags, expected) in [
        ("-march=i686 -msse2 -mfpmath=sse", "0"),
        ("-mfpmath=sse -march=pentium4", "0"),
        ("-msse2 -ffast-math", "0"),
        ("-msse -mfpmath=sse", "- 1"),
        ("-mfpmath=sse", "2"),
        ("-msse2", "2"),
    ] {
        assert_eq!(tokens("i686-unknown-linux-gnu", flags, "__FLT_EVAL_METHOD__"), expected, "{flags}");
    }
}

/// As clang 22 defines them.
#[test]
fn the_version_in_a_triple_defines_its_macros() {
    let minimum = "__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__";
    for (triple, named, probe, expected) in [
        ("aarch64-linux-android", "aarch64-none-linux-android24", "__ANDROID_API__", "24"),
        ("aarch64-apple-darwin", "arm64-apple-macosx12.3", minimum, "120300"),
        ("x86_64-unknown-freebsd", "x86_64-unknown-freebsd14.1", "__FreeBSD__", "14"),
    ] {
        assert_eq!(tokens(triple, &format!("--target={named}"), probe), expected);
    }
}

#[test]
fn a_processor_with_another_abi_is_refused() {
    for (triple, flags, reason) in [
        ("m68k-unknown-linux-gnu", "-mcpu=5206", "not supported"),
        ("riscv64gc-unknown-linux-gnu", "-march=rv32imac", "does not fit"),
        ("riscv32i-unknown-none-elf", "-march=rv32e", "does not fit"),
        ("riscv32imafc-unknown-none-elf", "-mabi=ilp32", "not supported"),
        ("mipsel-unknown-linux-gnu", "--target=mips-linux-gnu", "does not fit"),
        ("x86_64-pc-windows-msvc", "--target=x86_64-pc-windows-msvc19.40", "not supported"),
    ] {
        assert_refused(run(triple, flags, &mut MemoryHost::default(), ""), reason);
    }
}
