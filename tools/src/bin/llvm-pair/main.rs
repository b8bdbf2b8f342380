//! Runs the same random operations on `c_layout::PointerIntPair` and on LLVM's class, and compares the bits.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::ptr::without_provenance_mut;

use anyhow::{Context, Result, ensure};
use c_layout::{PointerIntPair, PointerLike, VoidPtr};
use clap::Parser;
use fastrand::Rng;

/// Compares `c_layout::PointerIntPair` with `llvm::PointerIntPair`, bit for bit.
#[derive(Parser)]
struct Args {
    /// The C++ compiler.
    #[arg(long, default_value = "g++")]
    compiler: String,
    /// The directory that holds `llvm/` and `llvm-c/`.
    #[arg(long, default_value = "/usr/lib/llvm-19/include")]
    include: PathBuf,
    /// Operations on each type.
    #[arg(long, default_value_t = 1000)]
    operations: usize,
    /// Chooses the operations.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A type that `driver.cpp` can name.
trait InCpp: PointerLike {
    fn name() -> String;
}

impl<T> InCpp for *mut T {
    fn name() -> String {
        format!("Aligned<{}> *", align_of::<T>())
    }
}

impl<T> InCpp for *const T {
    fn name() -> String {
        format!("const {}", <*mut T>::name())
    }
}

impl InCpp for VoidPtr {
    fn name() -> String {
        "void *".into()
    }
}

impl<P: InCpp, const BITS: u32> InCpp for PointerIntPair<P, BITS> {
    fn name() -> String {
        format!("Pair<{}, {BITS}>", P::name())
    }
}

/// Operations on one type, in the driver's input format, and what the driver must print for them.
struct Trace {
    cpp_type: String,
    operations: String,
    states: Vec<String>,
}

fn trace<P: InCpp, const BITS: u32>(rng: &mut Rng, count: usize) -> Trace {
    let mut pair = PointerIntPair::<P, BITS>::default();
    let mut operations = String::new();
    let mut states = vec![PointerIntPair::<P, BITS>::FREE_LOW_BITS.to_string()];
    for _ in 0..count {
        let operation = ['n', 'p', 'i', 'o'][rng.usize(..4)];
        let word = rng.usize(..) << if operation == 'o' { 0 } else { P::FREE_LOW_BITS };
        let int = rng.usize(..1 << BITS);
        let opaque = without_provenance_mut(word);
        match operation {
            'n' => pair = PointerIntPair::new(P::from_word(opaque), int),
            'p' => pair.set_pointer(P::from_word(opaque)),
            'i' => pair.set_int(int),
            _ => pair = PointerIntPair::from_opaque(opaque),
        }
        operations += &format!("{operation} {word} {int}\n");
        states.push(format!(
            "{} {} {}",
            pair.to_opaque().addr(),
            pair.pointer().into_word().addr(),
            pair.int()
        ));
    }
    Trace { cpp_type: PointerIntPair::<P, BITS>::name(), operations: operations + ".\n", states }
}

fn traces(args: &Args) -> Vec<Trace> {
    #[repr(align(64))]
    struct CacheLine;

    let mut rng = Rng::with_seed(args.seed);
    macro_rules! each {
        ($($pointer:ty: $($bits:literal)+;)+) => {
            vec![$($(trace::<$pointer, $bits>(&mut rng, args.operations),)+)+]
        };
    }
    each! {
        *mut u8: 0;
        *mut u16: 0 1;
        *mut u32: 0 1 2;
        *const u32: 1 2;
        *mut CacheLine: 1 2 3 4 5 6;
        VoidPtr: 0 1 2;
        PointerIntPair<VoidPtr, 1>: 0 1;
        PointerIntPair<*const u32, 1>: 1;
        PointerIntPair<*mut CacheLine, 2>: 1 2 3 4;
        PointerIntPair<PointerIntPair<*mut CacheLine, 1>, 2>: 1 2 3;
    }
}

/// What LLVM's class prints for the operations of `traces`.
fn run_driver(args: &Args, traces: &[Trace]) -> Result<String> {
    let dir = tempfile::tempdir()?;
    let [source, program, input] = ["driver.cpp", "driver", "input"].map(|name| dir.path().join(name));
    let calls: String = traces.iter().map(|trace| format!("  drive({}());\n", trace.cpp_type)).collect();
    fs::write(&source, format!("{}\nint main() {{\n{calls}}}\n", include_str!("driver.cpp")))?;
    fs::write(&input, traces.iter().map(|trace| trace.operations.as_str()).collect::<String>())?;

    let compiled = Command::new(&args.compiler)
        .args(["-std=c++17", "-DLLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING", "-I"])
        .args([&args.include, &source])
        .arg("-o")
        .arg(&program)
        .status()
        .with_context(|| format!("cannot run {}", args.compiler))?;
    ensure!(compiled.success(), "the driver did not compile; is llvm-19-dev installed?");

    let output = Command::new(&program).stdin(File::open(input)?).output()?;
    ensure!(output.status.success(), "the driver failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn main() -> Result<()> {
    let args = Args::parse();
    let traces = traces(&args);
    let output = run_driver(&args, &traces)?;
    let mut llvm_states = output.lines();
    for Trace { cpp_type, states, .. } in &traces {
        for (step, ours) in states.iter().enumerate() {
            let llvm = llvm_states.next().unwrap_or("nothing");
            ensure!(ours == llvm, "{cpp_type}, step {step}: LLVM has `{llvm}`, and we have `{ours}`");
        }
    }
    println!("{} operations on each of {} types agree with LLVM", args.operations, traces.len());
    Ok(())
}
