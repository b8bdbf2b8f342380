//! Compares the predefined macros and built-in headers with the real compilers', or writes the macros' tables
//! afresh.

mod headers;
mod macros;
mod queries;
mod table;
mod x86;

use std::path::Path;

use anyhow::{Result, ensure};
use c_layout_core::{Compiler, Config, Flags, Target};
use c_layout_tools::Judge;
use clap::Parser;
use rayon::prelude::*;

/// Compares c-layout's predefined macros with `cc -dM -E`.
#[derive(Parser)]
struct Args {
    /// Rewrite the tables in layout-core/src/predefined instead.
    #[arg(long)]
    write: bool,
    /// Compare only every Nth configuration.
    #[arg(long, value_name = "N", default_value_t = 1)]
    every: usize,
}

/// The targets for which one of Debian's gccs has the same defaults, and the flags that it then needs.
const GCC_TARGETS: &[(&str, &str)] = &[
    ("x86_64-unknown-linux-gnu", ""),
    ("i686-unknown-linux-gnu", ""),
    ("x86_64-unknown-linux-gnux32", ""),
    ("i586-unknown-linux-gnu", "-march=pentium"),
    ("aarch64-unknown-linux-gnu", ""),
    ("aarch64-unknown-linux-gnu_ilp32", ""),
    ("armv7-unknown-linux-gnueabihf", ""),
    ("riscv64gc-unknown-linux-gnu", ""),
    ("s390x-unknown-linux-gnu", ""),
    ("powerpc64le-unknown-linux-gnu", ""),
    ("powerpc-unknown-linux-gnu", ""),
    ("powerpc64-unknown-linux-gnu", "-mcpu=power4"),
    ("mips-unknown-linux-gnu", ""),
    ("mipsel-unknown-linux-gnu", ""),
    ("mips64-unknown-linux-gnuabi64", ""),
    ("mips64el-unknown-linux-gnuabi64", ""),
    ("sparc64-unknown-linux-gnu", ""),
    ("m68k-unknown-linux-gnu", ""),
    ("x86_64-pc-windows-gnu", ""),
    ("i686-pc-windows-gnu", ""),
    ("thumbv7em-none-eabi", "-mcpu=cortex-m4 -mthumb"),
];

const HOST: &str = "x86_64-unknown-linux-gnu";
const STANDARDS: &str = "gnu89 gnu99 gnu11 gnu2x gnu++98 gnu++11 gnu++14 gnu++20 gnu++2b";

/// Flags that the tables are not made from, and that must come out right all the same.
const OTHER_FLAGS: &str = "-O2,-Os,-O2 -O0,-pthread,-fPIC,-fpic,-fno-pie,-funsigned-char,-fshort-wchar,\
    -fshort-enums,-ffreestanding,-std=c89,-std=c11,-std=c++17,-fgnu89-inline";
const GCC_X86_FLAGS: &str =
    "-mavx2,-mavx512f -mno-avx2,-msse4.2 -mpclmul,-mlong-double-64,-fstack-protector-strong";

/// One configuration, and the compiler that speaks for it.
struct Sample {
    config: Config,
    judge: Judge,
}

fn sample(triple: &str, compiler: Compiler, flags: &str) -> Result<Sample> {
    let mut config = Config::new(Target::from_triple(triple)?);
    let words = Flags::split(flags)?;
    (config.compiler, config.flags) = (compiler, Flags::parse(&words)?);
    let needed =
        GCC_TARGETS.iter().find(|row| row.0 == triple && compiler == Compiler::Gcc).map_or("", |row| row.1);
    let language = if config.flags.is_cpp { "-xc++" } else { "-xc" };
    let judge = Judge::new(config.target, compiler)?.with_flags(needed.split_whitespace());
    Ok(Sample { config, judge: judge.with_flags([language]).with_flags(words) })
}

fn table_samples() -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for target in Target::all() {
        if Judge::new(target, Compiler::Clang).is_ok() {
            samples.push(sample(target.triple(), Compiler::Clang, "")?);
            samples.push(sample(target.triple(), Compiler::Clang, "-xc++")?);
        }
    }
    for (triple, _) in GCC_TARGETS {
        samples.push(sample(triple, Compiler::Gcc, "")?);
    }
    for triple in [HOST, "thumbv7em-none-eabi"] {
        samples.push(sample(triple, Compiler::Gcc, "-xc++")?);
    }
    for standard in STANDARDS.split(' ') {
        for compiler in [Compiler::Gcc, Compiler::Clang] {
            samples.push(sample(HOST, compiler, &format!("-std={standard}"))?);
        }
    }
    Ok(samples)
}

fn compare(every: usize) -> Result<()> {
    let mut samples = table_samples()?;
    for flags in OTHER_FLAGS.split(',') {
        samples.push(sample(HOST, Compiler::Gcc, flags)?);
        samples.push(sample(HOST, Compiler::Clang, flags)?);
    }
    for flags in GCC_X86_FLAGS.split(',') {
        samples.push(sample(HOST, Compiler::Gcc, flags)?);
    }
    let reports: Vec<String> = (samples.par_iter().step_by(every))
        .map(|sample| {
            let differences =
                macros::differences(&macros::ours(&sample.config)?, &macros::live(&sample.judge)?);
            Ok(differences.iter().map(|line| format!("{}: {line}\n", sample.judge)).collect())
        })
        .collect::<Result<_>>()?;
    let wrong = reports.iter().filter(|report| !report.is_empty()).count();
    println!("{}{} configurations, {wrong} differ", reports.concat(), reports.len());
    ensure!(wrong == 0, "the predefined macros differ from the compilers'");
    queries::compare()?;
    headers::compare(every)
}

fn main() -> Result<()> {
    let args = Args::parse();
    if !args.write {
        return compare(args.every);
    }
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("../layout-core/src/predefined");
    std::fs::write(dir.join("table.txt"), table::derive(&table_samples()?)?)?;
    std::fs::write(dir.join("x86.txt"), x86::derive()?)?;
    std::fs::write(dir.join("queries.txt"), queries::derive()?)?;
    Ok(())
}
