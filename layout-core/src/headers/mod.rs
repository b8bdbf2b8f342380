//! The headers that come with a compiler rather than with a C library.

use crate::config::Config;
use crate::flags::matches_any;
use crate::predefined::libc_fast_type;
use crate::target::{Abi, Compiler};

const X86_INTRINSICS: &str = "mmintrin.h xmmintrin.h emmintrin.h pmmintrin.h tmmintrin.h smmintrin.h nmmintrin.h \
    wmmintrin.h ammintrin.h immintrin.h x86intrin.h x86gprintrin.h mm3dnow.h popcntintrin.h";

/// The text of our header of that name, if the target's compiler would have one.
pub(crate) fn find(name: &str, config: &Config, abi: &Abi) -> Option<String> {
    let (arch, is_cpp) = (config.target.arch(), config.flags.is_cpp);
    let text = match name {
        "stddef.h" => include_str!("stddef.h"),
        "stdarg.h" => include_str!("stdarg.h"),
        "stdint.h" => return Some(stdint(config, abi)),
        "limits.h" => include_str!("limits.h"),
        "float.h" => include_str!("float.h"),
        "stdbool.h" => include_str!("stdbool.h"),
        "stdalign.h" => include_str!("stdalign.h"),
        "stdatomic.h" => include_str!("stdatomic.h"),
        "stdnoreturn.h" => "#ifndef __cplusplus\n#define noreturn _Noreturn\n#endif\n",
        "iso646.h" => include_str!("iso646.h"),
        "cstddef" if is_cpp => include_str!("cstddef"),
        "cstdint" if is_cpp => include_str!("cstdint"),
        "cstdarg" if is_cpp => "#include <stdarg.h>\nnamespace std { using ::va_list; }\n",
        "climits" | "cfloat" if is_cpp => return Some(format!("#include <{}.h>\n", &name[1..])),
        _ if abi.is_x86() && matches_any(name, X86_INTRINSICS) => return Some(x86_intrinsics(name, abi)),
        "mm_malloc.h" if abi.is_x86() => "#if __has_include(<stdlib.h>)\n#include <stdlib.h>\n#endif\n",
        "cpuid.h" | "cet.h" if abi.is_x86() => "",
        "intrin.h" if abi.has_msvc_layout() && abi.is_x86() => "#include <immintrin.h>\n",
        "intrin.h" | "intrin0.h" | "arm64intr.h" | "armintr.h" if abi.has_msvc_layout() => "",
        "arm_neon.h" if matches!(arch, "arm" | "aarch64" | "arm64ec") => include_str!("arm_neon.h"),
        "arm_acle.h" | "arm_fp16.h" | "arm_bf16.h" if matches!(arch, "arm" | "aarch64") => {
            "#include <stdint.h>\n"
        }
        "wasm_simd128.h" if arch.starts_with("wasm") => {
            "typedef int v128_t __attribute__((__vector_size__(16)));\n"
        }
        // Their types are left undeclared, so whatever uses one refuses.
        "altivec.h" if arch.starts_with("powerpc") => "",
        "arm_sve.h" if arch == "aarch64" => "#include <stdint.h>\n",
        "riscv_vector.h" if arch.starts_with("riscv") => "#include <stdint.h>\n",
        "vecintrin.h" if arch == "s390x" => "",
        _ => return None,
    };
    Some(text.into())
}

/// Each has the include guard of the compiler's own, which MinGW's headers test.
fn x86_intrinsics(name: &str, abi: &Abi) -> String {
    let stem = name[..name.len() - 2].to_ascii_uppercase();
    let guard =
        if abi.compiler() == Compiler::Gcc { format!("_{stem}_H_INCLUDED") } else { format!("__{stem}_H") };
    format!("#ifndef {guard}\n#define {guard}\n{}#endif\n", include_str!("x86intrin.h"))
}

/// The fast types are the C library's choice, so they follow it even when its headers are not at hand.
fn stdint(config: &Config, abi: &Abi) -> String {
    let mut text = include_str!("stdint.h").to_owned();
    for size in [1, 2, 4] {
        if let (Some(kind), false) = (libc_fast_type(abi, size), config.flags.is_freestanding) {
            for sign in ["", "U"] {
                let least = format!("__{sign}INT_LEAST{}_", 8 * abi.int_size(kind));
                text = text.replace(&*format!("__{sign}INT_FAST{}_", 8 * size), &least);
            }
        }
    }
    text
}
