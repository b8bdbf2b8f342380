//! What flags such as `-march=` and `-mavx2` mean on a target.

use crate::error::Error;
use crate::flags::{after_any, matches_any, unsupported};
use crate::target::{Abi, Compiler, LayoutFlags, Target};

/// One row a flag: the `__FEATURE__` macros that it defines, or with `-mno-` undefines.
const X86_FLAGS: &str = include_str!("predefined/x86.txt");

/// The flags that only say what a target already means, by the start of its triple.
const RESTATING: &str = "\
thumb*: -mthumb
thumbv6m-none* thumbv7m-none* thumbv7em-none* thumbv8m*: -mabi=aapcs
armv7-*: -march=armv7-a
thumbv6m*: -march=armv6-m -march=armv6s-m -mcpu=cortex-m0 -mcpu=cortex-m0plus -mcpu=cortex-m1
thumbv7m*: -march=armv7-m -mcpu=cortex-m3
thumbv7em*: -march=armv7e-m -mcpu=cortex-m4 -mcpu=cortex-m7
thumbv7em-none-eabihf: -mfpu=fpv4-sp-d16
thumbv8m.base*: -march=armv8-m.base -mcpu=cortex-m23
thumbv8m.main*: -march=armv8-m.main
thumbv8m.main-none-eabihf: -mfpu=fpv5-sp-d16
aarch64*: -march=armv8-a
aarch64-unknown-linux-gnu aarch64-unknown-linux-musl: -mabi=lp64
riscv64gc-unknown-linux*: -march=rv64gc -mabi=lp64d
riscv32i-* riscv32im*: -mabi=ilp32
riscv32imac*: -march=rv32imac
riscv32imc*: -march=rv32imc";

/// The flags that choose among processors of one ABI.
const SAME_ABI: &str = "-march=* -mcpu=* -mfpu=* -mthumb -marm -munaligned-access -mno-unaligned-access \
    -mstrict-align -mno-strict-align -msimd128 -mbulk-memory -matomics";

#[derive(Default)]
pub(crate) struct Processor {
    /// What the flags define and undefine.
    pub directives: String,
    /// The width of the widest vector register, if a flag changes it.
    pub vector_bytes: Option<u32>,
    /// A flag that changes no layout by itself, and whose effect on macros is not known.
    pub unknown_flag: Option<String>,
}

impl Processor {
    pub fn new(target: Target, compiler: Compiler, flags: &[String]) -> Result<Processor, Error> {
        let mut processor = Processor::default();
        // `-march=` gives the features that the others then change, wherever it stands.
        for is_arch_pass in [true, false] {
            for flag in flags {
                if flag.starts_with("-march=") == is_arch_pass {
                    processor.apply(flag, target, compiler)?;
                }
            }
        }
        Ok(processor)
    }

    fn apply(&mut self, flag: &str, target: Target, compiler: Compiler) -> Result<(), Error> {
        if let Some(agrees) = agrees_with_target(flag, target) {
            return if agrees {
                Ok(())
            } else {
                Err(Error::new(format!(
                    "the flag `{flag}` does not fit {target}: choose the target by name instead"
                )))
            };
        }
        if flag.ends_with("=native") {
            return Err(Error::new(format!(
                "`{flag}` depends on the machine that builds: name a processor instead"
            )));
        }
        if let Some(version) = after_any(flag, "-mmacosx-version-min= -mmacos-version-min=") {
            return self.set_system_version("MAC_OS_X", version).ok_or_else(|| unsupported(flag));
        }
        if let Some(version) =
            after_any(flag, "-miphoneos-version-min= -mios-version-min= -mios-simulator-version-min=")
        {
            return self.set_system_version("IPHONE_OS", version).ok_or_else(|| unsupported(flag));
        }
        if matches!(target.arch(), "x86" | "x86_64") {
            return self.apply_x86(flag, target, compiler).ok_or_else(|| unsupported(flag));
        }
        for row in RESTATING.lines() {
            let (triples, flags) = row.split_once(": ").unwrap_or((row, ""));
            if matches_any(target.triple(), triples) && matches_any(flag, flags) {
                return Ok(());
            }
        }
        // On these a newer processor brings a vector ABI, or other registers, with it.
        if !matches_any(flag, SAME_ABI) || matches_any(target.arch(), "s390x powerpc* mips* avr") {
            return Err(unsupported(flag));
        }
        self.unknown_flag = Some(flag.into());
        Ok(())
    }

    fn set_system_version(&mut self, system: &str, version: &str) -> Option<()> {
        let (mut parts, mut number) = (version.split('.'), 0u32);
        for _ in 0..3 {
            number =
                number * 100 + parts.next().unwrap_or("0").parse::<u32>().ok().filter(|&part| part < 100)?;
        }
        if system == "MAC_OS_X" && number < 10_10_00 {
            number = number / 10000 * 100 + number / 100 % 100 * 10 + (number % 100).min(9);
        }
        for system in [system, "OS"] {
            self.directives += &format!("#define __ENVIRONMENT_{system}_VERSION_MIN_REQUIRED__ {number}\n");
        }
        Some(())
    }

    fn apply_x86(&mut self, flag: &str, target: Target, compiler: Compiler) -> Option<()> {
        let flag = match after_any(flag, "/arch: -arch:") {
            Some("AVX512") => "-march=skylake-avx512".to_owned(),
            Some(feature) => format!("-m{}", feature.to_ascii_lowercase()),
            None => flag.to_owned(),
        };
        let has_sse = target.arch() == "x86_64" || compiler != Compiler::Gcc && target.cpu() == "i686";
        let mut width = self.vector_bytes.unwrap_or(if has_sse { 16 } else { 0 });
        if flag.starts_with("-march=") {
            self.set_features(x86_row("any")?, false, &mut width);
        }
        self.set_features(x86_row(&flag)?, !flag.starts_with("-mno-"), &mut width);
        self.vector_bytes = Some(width);
        // This decides what `float_t` is. On 32-bit x86, gcc keeps to the x87 even when it has SSE.
        if width < 16 || compiler != Compiler::Gcc || target.arch() == "x86_64" {
            self.directives += &format!("#define __FLT_EVAL_METHOD__ {}\n", if width < 16 { 2 } else { 0 });
        }
        Some(())
    }

    fn set_features(&mut self, features: &str, on: bool, width: &mut u32) {
        for feature in features.split(' ').skip(1) {
            self.directives +=
                &if on { format!("#define __{feature}__ 1\n") } else { format!("#undef __{feature}__\n") };
            let (with, without) = match feature {
                "MMX" => (8, if *width == 8 { 0 } else { *width }),
                "SSE" => (16, 8),
                "AVX" => (32, 16),
                "AVX512F" => (64, 32),
                _ => continue,
            };
            *width = if on { with.max(*width) } else { without.min(*width) };
        }
    }
}

/// Whether `name` is one such as `__AVX2__`.
pub(crate) fn is_x86_feature_macro(name: &str) -> bool {
    let feature = name.strip_prefix("__").and_then(|name| name.strip_suffix("__"));
    feature.is_some_and(|feature| matches_any(feature, x86_row("any").unwrap_or("")))
}

fn x86_row(flag: &str) -> Option<&'static str> {
    for row in X86_FLAGS.lines() {
        match row.split_once(':') {
            Some((name, features)) if name == flag => return Some(features),
            _ => {}
        }
    }
    None
}

/// For a flag that chooses a target: whether it chooses this one.
fn agrees_with_target(flag: &str, target: Target) -> Option<bool> {
    let is_wide = target.arch().contains("64") || target.arch() == "s390x";
    let is_big = || Abi::new(target, target.usual_compiler(), &LayoutFlags::default(), false).is_big_endian();
    Some(match flag {
        "-m64" => is_wide && !matches!(target.abi(), "x32" | "ilp32"),
        "-m32" => !is_wide,
        "-mx32" => target.abi() == "x32",
        "-mlittle-endian" => !is_big(),
        "-mbig-endian" => is_big(),
        "-mfloat-abi=hard" => target.abi() == "eabihf",
        "-mfloat-abi=soft" | "-mfloat-abi=softfp" => target.abi() == "eabi",
        _ => is_same_triple(flag.strip_prefix("--target=")?, target),
    })
}

/// Compilers leave out the vendor, add a version, or have their own names for some parts.
fn is_same_triple(triple: &str, target: Target) -> bool {
    let (cpu, rest) = triple.split_once('-').unwrap_or((triple, ""));
    let cpu = match cpu {
        "arm64" => "aarch64",
        "armv7a" if target.cpu() == "armv7" => "armv7",
        other => other,
    };
    let is_own = |part: &str| target.triple().split('-').any(|own| own == part);
    let fits = |part: &str| match part.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        "" | "unknown" | "pc" | "w" => true,
        "macos" | "macosx" => target.os() == "macos",
        "mingw" => target.os() == "windows" && target.env() == "gnu",
        unversioned => is_own(part) || is_own(unversioned),
    };
    (cpu == target.cpu() || cpu == target.arch()) && rest.split('-').all(fits)
}
