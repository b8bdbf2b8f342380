//! What flags such as `-march=` and `-mavx2` mean on a target.

use crate::error::Error;
use crate::flags::{after_any, matches_any, unsupported};
use crate::target::{Compiler, Target};
use crate::target_flags::{agrees_with_target, apple_directives, triple_directives};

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
arm-unknown-linux-* armv5te-unknown-linux-* armv7-unknown-linux-* thumbv7neon-unknown-linux-*: -mabi=aapcs-linux
powerpc64le-unknown-linux-gnu: -mcpu=power8 -mabi=elfv2
powerpc64-ibm-aix: -maix64
riscv64gc-unknown-linux*: -march=rv64gc
riscv64gc-* riscv64a23-* riscv64-*: -mabi=lp64d
riscv64im*: -mabi=lp64
riscv32gc-* riscv32-*: -mabi=ilp32d
riscv32imafc-*: -mabi=ilp32f
riscv32e*: -mabi=ilp32e
riscv32i-* riscv32im-* riscv32ima-* riscv32imac-* riscv32imc-*: -mabi=ilp32
riscv32imac*: -march=rv32imac
riscv32imc*: -march=rv32imc";

/// The flags that choose among processors of one ABI.
const SAME_ABI: &str = "-march=* -mcpu=* -mfpu=* -mthumb -marm -munaligned-access -mno-unaligned-access \
    -mstrict-align -mno-strict-align -msimd128 -mbulk-memory -matomics -mmutable-globals";

#[derive(Default)]
pub(crate) struct Processor {
    /// What the flags define and undefine.
    pub directives: String,
    /// The width of the widest vector register, if a flag changes it.
    pub vector_bytes: Option<u32>,
    /// A flag that changes no layout by itself, and whose effect on macros is not known.
    pub unknown_flag: Option<String>,
    /// `-mfpmath=`.
    uses_sse_math: Option<bool>,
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
        if compiler != Compiler::Msvc
            && (processor.vector_bytes.is_some() || processor.uses_sse_math.is_some())
        {
            processor.set_x86_arithmetic(target, compiler);
        }
        Ok(processor)
    }

    fn apply(&mut self, flag: &str, target: Target, compiler: Compiler) -> Result<(), Error> {
        if let Some(agrees) = agrees_with_target(flag, target) {
            return if agrees {
                self.define(triple_directives(flag.strip_prefix("--target=").unwrap_or(""), target), flag)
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
            return self.define(apple_directives("MAC_OS_X", version), flag);
        }
        if let Some(version) =
            after_any(flag, "-miphoneos-version-min= -mios-version-min= -mios-simulator-version-min=")
        {
            return self.define(apple_directives("IPHONE_OS", version), flag);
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
        // Elsewhere another processor may bring another ABI, as ColdFire's `long double` does on m68k.
        if !matches_any(flag, SAME_ABI) || !matches_any(target.arch(), "arm* aarch64 riscv* wasm* loongarch*")
        {
            return Err(unsupported(flag));
        }
        self.unknown_flag = Some(flag.into());
        Ok(())
    }

    fn define(&mut self, directives: Option<String>, flag: &str) -> Result<(), Error> {
        self.directives += &directives.ok_or_else(|| unsupported(flag))?;
        Ok(())
    }

    fn apply_x86(&mut self, flag: &str, target: Target, compiler: Compiler) -> Option<()> {
        if let Some(unit) = flag.strip_prefix("-mfpmath=") {
            self.uses_sse_math = Some(unit == "sse");
            return matches!(unit, "sse" | "387").then_some(());
        }
        let level = after_any(flag, "/arch: -arch:");
        let flag = match level {
            Some("AVX512") => "-march=skylake-avx512".to_owned(),
            Some("IA32") => "-march=i686".to_owned(),
            Some(feature) => format!("-m{}", feature.to_ascii_lowercase()),
            None if flag == "-march=pentium" => "-march=i586".to_owned(),
            None => flag.to_owned(),
        };
        if let (Some(level), "x86", "msvc") = (level, target.arch(), target.env()) {
            let number = ["IA32", "SSE"].iter().position(|&low| low == level).unwrap_or(2);
            self.directives += &format!("#define _M_IX86_FP {number}\n");
        }
        let has_sse = target.arch() == "x86_64" || compiler != Compiler::Gcc && target.cpu() == "i686";
        let mut width = self.vector_bytes.unwrap_or(if has_sse { 16 } else { 0 });
        if flag.starts_with("-march=") {
            self.set_features(x86_row("any")?, false, &mut width);
        }
        self.set_features(x86_row(&flag)?, !flag.starts_with("-mno-"), &mut width);
        self.vector_bytes = Some(width);
        Some(())
    }

    /// Defines `FLT_EVAL_METHOD`, which decides what `float_t` is, once the features are all known.
    fn set_x86_arithmetic(&mut self, target: Target, compiler: Compiler) {
        let is_gcc = compiler == Compiler::Gcc;
        let uses_sse = match self.uses_sse_math {
            Some(false) => "0",
            // On 32-bit x86, gcc keeps to the x87 even when it has SSE, unless speed comes first.
            None if is_gcc && target.arch() == "x86" => "defined __FAST_MATH__ && defined __SSE2__",
            _ => "defined __SSE__",
        };
        let method = |value| {
            let second = if is_gcc {
                format!("#define __FLT_EVAL_METHOD_TS_18661_3__ {value}\n")
            } else {
                String::new()
            };
            format!("#define __FLT_EVAL_METHOD__ {value}\n{second}")
        };
        let (x87, both, floats_only) = (method(2), method(0), method(if is_gcc { -1 } else { 0 }));
        self.directives += &format!(
            "#undef __SSE_MATH__\n#undef __SSE2_MATH__\n#if !({uses_sse})\n{x87}\
             #elif defined __SSE2__\n{both}#define __SSE_MATH__ 1\n#define __SSE2_MATH__ 1\n\
             #else\n{floats_only}#define __SSE_MATH__ 1\n#endif\n"
        );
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
