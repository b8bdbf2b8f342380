//! Compares the values and types of seeded random constant expressions with a compiler's.

mod generate;

use anyhow::{Result, ensure};
use c_layout_core::{Compiler, Config, Constant, Input, MemoryHost, Target, Unit, Value};
use c_layout_tools::Judge;
use clap::Parser;
use fastrand::Rng;

use generate::{DECLARATIONS, Generator};

/// Compares c-layout's constant evaluator with gcc and clang, on 16-, 32- and 64-bit targets.
#[derive(Parser)]
struct Args {
    /// How many expressions to try on each target.
    #[arg(long, default_value_t = 2000)]
    count: usize,
    /// The seed of the generator.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

const JUDGES: [(&str, Compiler); 7] = [
    ("x86_64-unknown-linux-gnu", Compiler::Gcc),
    ("i686-unknown-linux-gnu", Compiler::Gcc),
    ("armv7-unknown-linux-gnueabihf", Compiler::Gcc),
    ("x86_64-unknown-linux-gnu", Compiler::Clang),
    ("x86_64-pc-windows-msvc", Compiler::Clang),
    ("msp430-none-elf", Compiler::Clang),
    ("avr-none", Compiler::Clang),
];

/// Parts of our messages for expressions that C leaves undefined, which the generator does not avoid.
const UNDEFINED: [&str; 3] = ["divides by zero", "shifts by", "outside the integer type's range"];
/// Part of our message for `long double` arithmetic that is not exact as `double`.
const TOO_PRECISE: &str = "of this precision";

/// A C condition that holds if the compiler gives the expression our value and type.
fn agreement(unit: &Unit, expression: &str, constant: &Constant) -> String {
    let value = match constant.value {
        Value::Int(value) if unit.layout(constant.ty).is_ok_and(|layout| layout.size == 16) => {
            format!(
                "({expression}) == ((unsigned __int128){}ULL << 64 | {}ULL)",
                (value >> 64) as u64,
                value as u64
            )
        }
        Value::Int(value) => format!("(unsigned long long)({expression}) == {}ULL", value as u64),
        Value::Float(value) if value.is_nan() => format!("__builtin_isnan({expression})"),
        Value::Float(value) if value.is_infinite() => {
            format!("({expression}) == {} * __builtin_inf()", value.signum())
        }
        Value::Float(value) => format!("(double)({expression}) == {value:e}"),
        Value::Text { .. } => unreachable!("the generator makes no strings"),
    };
    format!("{value} && __builtin_types_compatible_p(__typeof__({expression}), {})", unit.spell(constant.ty))
}

/// The compiler's verdict on each condition, or `None` where it will not fold one, as clang will not
/// `0.0 / 0`.
fn verdicts(judge: &Judge, conditions: &[String]) -> Result<Vec<Option<bool>>> {
    let guarded: Vec<String> =
        conditions.iter().map(|it| format!("__builtin_constant_p({it}) ? {it} : 2")).collect();
    let values = judge.values(DECLARATIONS, &guarded)?;
    Ok(values.into_iter().map(|value| (value != 2).then_some(value == 1)).collect())
}

/// Returns how many expressions are wrong or refused.
fn compare(target: Target, compiler: Compiler, args: &Args) -> Result<usize> {
    let (config, judge) = (
        Config { compiler, ..Config::new(target) },
        Judge::new(target, compiler)?.with_flags(["-Wno-parentheses"]),
    );
    let mut unit = Unit::parse(&config, &[Input::Text(DECLARATIONS.into())], &mut MemoryHost::default())?;
    let mut generator = Generator { rng: Rng::with_seed(args.seed), abi: &config.abi() };
    let (mut cases, mut conditions) = (Vec::new(), Vec::new());
    let (mut undefined, mut too_precise, mut faults) = (0, 0, 0);
    for index in 0..args.count {
        let expression = generator.any(index as u32 % 5);
        match unit.eval(&expression) {
            Ok(constant) => {
                conditions.push(agreement(&unit, &expression, &constant));
                cases.push(format!(
                    "{expression}\n    ours: {:?} of `{}`",
                    constant.value,
                    unit.spell(constant.ty)
                ));
            }
            Err(error) if UNDEFINED.iter().any(|part| error.message.contains(part)) => undefined += 1,
            Err(error) if error.message.contains(TOO_PRECISE) => too_precise += 1,
            Err(error) => {
                println!("refused: {expression}\n    {}", error.message);
                faults += 1;
            }
        }
    }
    let (mut agreed, mut unfolded) = (0, 0);
    for (cases, conditions) in cases.chunks(500).zip(conditions.chunks(500)) {
        for (case, verdict) in cases.iter().zip(verdicts(&judge, conditions)?) {
            match verdict {
                Some(true) => agreed += 1,
                None => unfolded += 1,
                Some(false) => {
                    println!("wrong: {case}");
                    faults += 1;
                }
            }
        }
    }
    println!(
        "{target} {compiler}: {agreed} agree, {faults} wrong or refused; left out: {undefined} undefined, {unfolded} not folded by it, {too_precise} beyond `double`"
    );
    ensure!(agreed * 4 >= args.count * 3, "too few expressions were compared");
    Ok(faults)
}

fn main() -> Result<()> {
    let (args, mut faults) = (Args::parse(), 0);
    for (triple, compiler) in JUDGES {
        faults += compare(Target::from_triple(triple)?, compiler, &args)?;
    }
    ensure!(faults == 0, "{faults} expressions differ");
    Ok(())
}
