//! Derives `x86.txt`: the feature macros that gcc defines under each flag.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use c_layout_core::Compiler;

use crate::{macros, sample};

const FEATURES: &str = "mmx sse sse2 sse3 ssse3 sse4 sse4.1 sse4.2 sse4a avx avx2 avx512f avx512bw avx512cd \
    avx512dq avx512vl avx512vbmi avx512vbmi2 avx512vnni avx512ifma avx512bitalg avx512vpopcntdq avx512bf16 \
    avx512fp16 avxvnni fma f16c aes vaes pclmul vpclmulqdq gfni sha popcnt lzcnt bmi bmi2 adx rdrnd rdseed \
    movbe xsave fxsr crc32 rtm";

const PROCESSORS: &str = "i486 i586 i686 pentium4 x86-64 x86-64-v2 x86-64-v3 x86-64-v4 nocona core2 nehalem \
    westmere corei7 sandybridge ivybridge haswell core-avx2 broadwell skylake skylake-avx512 cascadelake \
    icelake-client icelake-server tigerlake alderlake sapphirerapids silvermont goldmont k8 btver2 znver1 \
    znver2 znver3";

fn features(flags: &str) -> Result<BTreeSet<String>> {
    let judge = sample("i686-unknown-linux-gnu", Compiler::Gcc, "")?.judge.with_flags(flags.split(' '));
    let macros = macros::live(&judge)?;
    let switches = macros.iter().filter(|(name, body)| *body == " 1" && !name.contains(char::is_lowercase));
    Ok(switches
        .filter_map(|(name, _)| Some(name.strip_prefix("__")?.strip_suffix("__")?.to_owned()))
        .collect())
}

pub fn derive() -> Result<String> {
    let all_flags: String = FEATURES.split(' ').map(|feature| format!(" -m{feature}")).collect();
    let (none, all) = (features("-march=i386")?, features(&format!("-march=i386{all_flags}"))?);
    let mut rows = vec![("any".to_owned(), &all - &none)];
    for feature in FEATURES.split(' ') {
        rows.push((format!("-m{feature}"), &features(&format!("-march=i386 -m{feature}"))? - &none));
        rows.push((
            format!("-mno-{feature}"),
            &all - &features(&format!("-march=i386{all_flags} -mno-{feature}"))?,
        ));
    }
    for processor in PROCESSORS.split(' ') {
        rows.push((format!("-march={processor}"), &features(&format!("-march={processor}"))? - &none));
    }
    let mut text = String::new();
    for (flag, features) in rows {
        writeln!(
            text,
            "{flag}:{}",
            features.iter().map(|feature| format!(" {feature}")).collect::<String>()
        )?;
    }
    Ok(text)
}
