//! The standard sets of targets, compilers and flags to compare on.

use c_layout_core::{Compiler, Target};
use c_layout_tools::Judge;

const GCC_TARGETS: [&str; 10] = [
    "x86_64-unknown-linux-gnu",
    "i686-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "armv7-unknown-linux-gnueabihf",
    "riscv64gc-unknown-linux-gnu",
    "s390x-unknown-linux-gnu",
    "powerpc64le-unknown-linux-gnu",
    "thumbv7em-none-eabihf",
    "x86_64-pc-windows-gnu",
    "i686-pc-windows-gnu",
];

const MSVC_TARGETS: [&str; 3] = ["x86_64-pc-windows-msvc", "i686-pc-windows-msvc", "aarch64-pc-windows-msvc"];

const CLANG_TARGETS: [&str; 10] = [
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "armv7s-apple-ios",
    "arm64_32-apple-watchos",
    "aarch64-linux-android",
    "armv7-linux-androideabi",
    "i686-linux-android",
    "x86_64-linux-android",
    "wasm32-unknown-unknown",
    "powerpc64-ibm-aix",
];

/// Each is tried under gcc and under clang.
const FLAGS: [&str; 21] = [
    "x86_64 -fshort-enums",
    "x86_64 -fpack-struct",
    "x86_64 -fpack-struct=2",
    "x86_64 -mms-bitfields",
    "x86_64 -fms-extensions",
    "x86_64 -mlong-double-64",
    "x86_64 -mlong-double-128",
    "x86_64 -mavx",
    "x86_64 -mavx512f",
    "i686 -malign-double",
    "i686 -mms-bitfields",
    "i686 -mlong-double-64",
    "i686 -msse2",
    "i686 -fpack-struct=8",
    "armv7 -fpack-struct",
    "armv7 -fpack-struct=4",
    "thumbv7em-none-eabi -fno-short-enums",
    "i686 -mlong-double-128",
    "x86_64-pc-windows-gnu -mno-ms-bitfields",
    "x86_64-pc-windows-gnu -fpack-struct=2",
    "x86_64-pc-windows-gnu -fpack-struct",
];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Suite {
    /// Ten gcc targets, MSVC, Apple, Android, WebAssembly and AIX, each under its usual compiler.
    Main,
    /// The gcc and MSVC targets under clang.
    Clang,
    /// The flags that change layout.
    Flags,
    /// C++ plain data.
    Cpp,
    /// Every target that clang can judge.
    EveryClang,
    /// Every target that one of Debian's gccs can judge.
    EveryGcc,
}

impl Suite {
    /// Each as `Subject::parse` takes it.
    pub fn subjects(self) -> Vec<String> {
        let with = |targets: &[&[&str]], rest: &str| -> Vec<String> {
            targets.concat().iter().map(|target| format!("{target} {rest}")).collect()
        };
        let every = |compiler| {
            let targets = Target::all().into_iter().filter(|&target| Judge::new(target, compiler).is_ok());
            targets.map(|target| format!("{target} {compiler}")).collect()
        };
        match self {
            Suite::Main => with(&[&GCC_TARGETS, &MSVC_TARGETS, &CLANG_TARGETS], ""),
            Suite::Clang => with(&[&GCC_TARGETS, &MSVC_TARGETS], "clang"),
            Suite::Flags => {
                let under = |compiler| FLAGS.map(|text| text.replacen(' ', compiler, 1));
                // MSVC mixes this flag with `#pragma pack` in another way than its judge does.
                let msvc =
                    ["clang -fpack-struct=2", "-fshort-enums"].map(|flag| with(&[&MSVC_TARGETS[..2]], flag));
                [&under(" gcc ")[..], &under(" clang "), &msvc.concat()].concat()
            }
            Suite::Cpp => [
                with(
                    &[&GCC_TARGETS[..4], &GCC_TARGETS[8..], &MSVC_TARGETS, &CLANG_TARGETS[..1]],
                    "clang -x c++",
                ),
                with(&[&MSVC_TARGETS], "msvc -x c++"),
                with(&[&["x86_64", "thumbv7em-none-eabihf"]], "gcc -x c++"),
                with(&[&["x86_64"]], "gcc -x c++ -fpack-struct"),
            ]
            .concat(),
            Suite::EveryClang => every(Compiler::Clang),
            Suite::EveryGcc => every(Compiler::Gcc),
        }
    }
}
