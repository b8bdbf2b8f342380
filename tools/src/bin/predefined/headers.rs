//! Compares the types and constants of our built-in headers with those of the compilers' own.

use anyhow::{Result, bail, ensure};
use c_layout_core::{Compiler, Input, MemoryHost, Target, Unit, Value};
use c_layout_tools::Judge;
use rayon::prelude::*;

use crate::{GCC_TARGETS, Sample, sample};

const HEADERS: &str = "stddef stdint stdarg stdbool stdalign limits float stdatomic";
const INTEGERS: &str = "size_t ptrdiff_t wchar_t intptr_t uintptr_t intmax_t bool int8_t uint16_t int32_t \
    uint64_t int_least16_t uint_least32_t int_fast8_t int_fast16_t uint_fast32_t int_fast64_t";
const TYPES: &str =
    "max_align_t va_list atomic_flag atomic_llong atomic_size_t atomic_int_fast16_t memory_order";
const CONSTANTS: &str = "CHAR_MIN CHAR_MAX USHRT_MAX INT_MIN UINT_MAX LONG_MIN ULONG_MAX LLONG_MAX SIZE_MAX \
    WCHAR_MIN WCHAR_MAX WINT_MAX INTPTR_MIN INT8_MIN UINT16_MAX INT32_MIN INT_FAST16_MAX UINT64_C(1) \
    INT32_C(1) FLT_DIG DBL_MANT_DIG LDBL_MAX_EXP DECIMAL_DIG memory_order_seq_cst";
const X86_VECTORS: &str = "__m64 __m128 __m128i __m128_u __m256d __m256i_u __m512 __mmask16";
const NEON_VECTORS: &str = "int8x8_t uint64x1_t float32x4_t uint16x8x3_t";

/// The source to read, and the expressions to ask about.
fn questions(sample: &Sample) -> (String, Vec<String>) {
    let (mut headers, mut types) = (HEADERS.to_owned(), format!("{INTEGERS} {TYPES}"));
    let (header, vectors) = match sample.config.target.triple() {
        "x86_64-unknown-linux-gnu" | "i686-unknown-linux-gnu" | "x86_64-apple-darwin" => {
            ("immintrin", X86_VECTORS)
        }
        "aarch64-unknown-linux-gnu" | "armv7-unknown-linux-gnueabihf" => ("arm_neon", NEON_VECTORS),
        _ => ("", ""),
    };
    headers += &format!(" {header}");
    types += &format!(" {vectors}");
    let mut source: String =
        headers.split_whitespace().map(|name| format!("#include <{name}.h>\n")).collect();
    let mut expressions = Vec::new();
    for name in types.split_whitespace() {
        source += &format!("struct with_{name} {{ char c; {name} member; }};\n");
        expressions.extend([format!("sizeof({name})"), format!("offsetof(struct with_{name}, member)")]);
    }
    expressions.extend(INTEGERS.split_whitespace().map(|name| format!("({name})-1 < 0")));
    for name in CONSTANTS.split_whitespace() {
        expressions.extend([name.to_owned(), format!("sizeof({name})"), format!("{name} * 0 - 1 < 0")]);
    }
    (source, expressions)
}

fn differences(target: Target, compiler: Compiler) -> Result<String> {
    // Each keeps its compiler from going on to a C library's headers.
    let alone = if compiler == Compiler::Gcc { "-D_LIBC_LIMITS_H_" } else { "-nostdlibinc" };
    let sample = sample(target.triple(), compiler, &format!("-ffreestanding {alone}"))?;
    let (source, expressions) = questions(&sample);
    let theirs = sample.judge.values(&source, &expressions)?;
    let input = Input::Bytes { name: "probe.h".into(), bytes: source.into_bytes() };
    let (mut unit, mut report) =
        (Unit::parse(&sample.config, &[input], &mut MemoryHost::default())?, String::new());
    for (expression, theirs) in expressions.iter().zip(theirs) {
        let Value::Int(ours) = unit.eval(expression)?.value else {
            bail!("`{expression}` is not an integer")
        };
        if ours as u64 != theirs {
            report += &format!("{}: {expression} is {theirs}, not {ours}\n", sample.judge);
        }
    }
    Ok(report)
}

pub fn compare(every: usize) -> Result<()> {
    let for_clang = Target::all().into_iter().filter(|&target| Judge::new(target, Compiler::Clang).is_ok());
    let mut pairs: Vec<(Target, Compiler)> = for_clang.map(|target| (target, Compiler::Clang)).collect();
    // MinGW's gcc reads its C library's headers even when freestanding.
    for (triple, _) in GCC_TARGETS.iter().filter(|row| !row.0.contains("windows")) {
        pairs.push((Target::from_triple(triple)?, Compiler::Gcc));
    }
    let reports: Vec<String> = (pairs.into_par_iter().step_by(every))
        .map(|(target, compiler)| {
            differences(target, compiler).unwrap_or_else(|error| format!("{target}, {compiler}: {error}\n"))
        })
        .collect();
    let wrong = reports.iter().filter(|report| !report.is_empty()).count();
    println!("{}built-in headers: {} configurations, {wrong} differ", reports.concat(), reports.len());
    ensure!(wrong == 0, "the built-in headers differ from the compilers'");
    Ok(())
}
