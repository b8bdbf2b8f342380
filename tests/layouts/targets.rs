//! Naming targets and compilers.

use c_layout_core::{Abi, Compiler, IntKind, LayoutFlags, Target};

fn resolve(name: &str, build: Option<&str>) -> &'static str {
    Target::resolve(name, build).unwrap().triple()
}

#[test]
fn a_bare_architecture_means_linux_or_else_bare_metal() {
    for (name, triple) in [
        ("x86_64", "x86_64-unknown-linux-gnu"),
        ("x86", "i686-unknown-linux-gnu"),
        ("arm64", "aarch64-unknown-linux-gnu"),
        ("arm", "arm-unknown-linux-gnueabihf"),
        ("armv7", "armv7-unknown-linux-gnueabihf"),
        ("riscv64", "riscv64gc-unknown-linux-gnu"),
        ("powerpc64", "powerpc64-unknown-linux-gnu"),
        ("mips64", "mips64-unknown-linux-gnuabi64"),
        ("wasm32", "wasm32-unknown-unknown"),
        ("thumbv7em", "thumbv7em-none-eabi"),
        ("xtensa", "xtensa-esp32-none-elf"),
        ("avr", "avr-none"),
    ] {
        assert_eq!(resolve(name, None), triple);
        assert_eq!(resolve(name, Some("s390x-unknown-linux-musl")), triple);
    }
}

#[test]
fn a_bare_architecture_follows_a_build_for_the_same_one() {
    for (name, build) in [
        ("x86_64", "x86_64-pc-windows-msvc"),
        ("x86", "i586-unknown-linux-musl"),
        ("i686", "i686-linux-android"),
        ("aarch64", "arm64e-apple-ios"),
        ("arm", "thumbv7em-none-eabihf"),
        ("armv7", "armv7a-none-eabi"),
        ("wasm32", "wasm32-wasip1"),
    ] {
        assert_eq!(resolve(name, Some(build)), build);
    }
    assert_eq!(resolve("aarch64", Some("aarch64_be-unknown-linux-gnu")), "aarch64-unknown-linux-gnu");
    assert_eq!(resolve("x86_64-apple-darwin", Some("x86_64-pc-windows-gnu")), "x86_64-apple-darwin");
}

#[test]
fn an_unknown_target_suggests_a_known_one() {
    let message = |name| Target::resolve(name, None).unwrap_err().message;
    assert!(message("aarch64-linux-gnu").contains("target = \"aarch64-unknown-linux-gnu\""));
    assert!(message("x86_64-windows-msvc").contains("target = \"x86_64-pc-windows-msvc\""));
    for name in ["", "-", "pdp11", "triple", "my-board.json", "x86_64-unknown-linux-gnu x86_64", "é"] {
        assert!(message(name).contains("`c-layout targets`"), "{name}");
    }
}

#[test]
fn a_compiler_must_exist_for_the_target() {
    let check = |name, compiler| Target::resolve(name, None).unwrap().check_compiler(compiler);
    assert!(check("x86_64-pc-windows-gnu", Compiler::Msvc).is_ok());
    assert!(check("x86_64", Compiler::Msvc).unwrap_err().message.contains("usual compiler is gcc"));
    assert!(check("wasm32", Compiler::Gcc).is_err());
}

#[test]
fn every_target_meets_the_minimums_of_the_c_standard() {
    let targets = Target::all();
    assert_eq!(targets.len(), 320);
    for target in targets {
        assert_eq!(Target::from_triple(target.triple()).unwrap(), target);
        target.check_compiler(target.usual_compiler()).unwrap();
        for compiler in [Compiler::Gcc, Compiler::Clang, Compiler::Msvc] {
            let abi = Abi::new(target, compiler, &LayoutFlags::default(), false);
            assert!(abi.holds(IntKind::Int, 32767) && abi.holds(IntKind::Long, -2147483647), "{target}");
            assert_eq!(abi.int_size(abi.intptr_type()), abi.pointer_size(), "{target}");
            assert!(!abi.is_signed(abi.size_type()) && abi.is_signed(abi.ptrdiff_type()), "{target}");
            for size in [1, 2, 4, 8] {
                assert_eq!(abi.int_size(abi.int_of_size(size, true).unwrap()), size, "{target}");
            }
        }
    }
}
