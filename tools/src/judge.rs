//! Which real compiler speaks for a target, and how to run it.

use std::fmt;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use c_layout_core::{Compiler, Target};

use crate::Spec;

const CLANG: &str = "clang-22";

/// A real compiler, set up for one target. clang stands in for MSVC.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Judge {
    program: String,
    args: Vec<String>,
}

/// The error when a compiler ran and refused its input. It holds the diagnostics.
#[derive(Debug)]
pub struct Rejected(pub String);

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

impl Judge {
    /// Fails if Debian has no such compiler for the target. It does not check that one is installed.
    pub fn new(target: Target, compiler: Compiler) -> Result<Judge> {
        let judge = Judge::for_spec(Spec::of(target.triple())?, compiler);
        judge.with_context(|| format!("no {compiler} can judge {target}"))
    }

    /// As [`Judge::new`], without the core's table of targets.
    pub fn for_spec(spec: &Spec, compiler: Compiler) -> Option<Judge> {
        let command = match compiler {
            Compiler::Gcc => gcc_command(spec)?,
            Compiler::Clang | Compiler::Msvc => clang_command(spec)?,
        };
        let mut words = command.split_whitespace().map(str::to_owned);
        Some(Judge { program: words.next()?, args: words.collect() })
    }

    /// Adds flags to every run. `-x c++` changes the language.
    #[must_use]
    pub fn with_flags(mut self, flags: impl IntoIterator<Item = impl Into<String>>) -> Judge {
        self.args.extend(flags.into_iter().map(Into::into));
        self
    }

    /// The name of the program.
    pub fn program(&self) -> &str {
        &self.program
    }

    /// Whether it is clang and not gcc.
    pub fn is_clang(&self) -> bool {
        self.program == CLANG
    }

    /// The compiler with its target, language and flags, and no input yet.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env("LC_ALL", "C").args(["-x", "c"]).args(&self.args);
        command
    }

    /// Gives it `source` on standard input, and returns its standard output or else [`Rejected`].
    pub fn run(&self, args: &[&str], source: &str) -> Result<Vec<u8>> {
        let mut child = (self.command().args(args).arg("-"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}: is it installed?", self.program))?;
        let mut stdin = child.stdin.take().context("the compiler has no standard input")?;
        let output = std::thread::scope(|scope| {
            // A compiler that stops reading early has failed, and says why itself.
            scope.spawn(move || stdin.write_all(source.as_bytes()));
            child.wait_with_output()
        })?;
        if !output.status.success() {
            bail!(Rejected(format!("{self}:\n{}", String::from_utf8_lossy(&output.stderr))));
        }
        Ok(output.stdout)
    }
}

impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.program)?;
        self.args.iter().try_for_each(|arg| write!(f, " {arg}"))
    }
}

fn clang_command(spec: &Spec) -> Option<String> {
    let llvm = spec.llvm_triple.as_str();
    let target = match (spec.arch.as_str(), spec.abi.as_str()) {
        // clang accepts these triples and then uses 64-bit pointers.
        ("aarch64", "ilp32") => return None,
        ("csky", _) => llvm.replace("abiv2", ""),
        ("powerpc", "spe") => llvm.replace("spe", " -mspe"),
        ("amdgpu" | "nvptx64", _) => format!("{llvm} -nogpulib"),
        // rustc gives LLVM the triple of WASI, whose `long` is narrower than this target's `c_long`.
        ("wasm32", _) if spec.os == "linux" => "wasm32-linux-muslwali".to_owned(),
        _ if !spec.llvm_abi.is_empty() => format!("{llvm} -mabi={}", spec.llvm_abi),
        _ => llvm.to_owned(),
    };
    Some(format!("{CLANG} --target={target}"))
}

/// One of Debian's gccs, if one has the target's C ABI.
fn gcc_command(spec: &Spec) -> Option<String> {
    let arch = spec.arch.as_str();
    let is_64_bit = spec.pointer_bits == 64;
    let is_linux = spec.os == "linux" && spec.env != "ohos";
    let is_bare = matches!(spec.os.as_str(), "none" | "nuttx" | "espidf" | "rtems" | "vexos" | "horizon");
    let is_mingw = spec.os == "windows" && spec.env == "gnu";
    let order = if spec.is_big_endian { "-mbig-endian" } else { "" };
    let long_double = if spec.env == "musl" { "-mlong-double-64" } else { "" };
    let riscv = match spec.llvm_abi.as_str() {
        "ilp32e" => "-march=rv32e -mabi=ilp32e".to_owned(),
        abi => format!("-march=rv{}gc -mabi={abi}", spec.pointer_bits),
    };
    Some(match arch {
        "x86_64" if is_mingw => "x86_64-w64-mingw32-gcc".to_owned(),
        "x86" if is_mingw => "i686-w64-mingw32-gcc".to_owned(),
        "arm" if is_bare => format!("arm-none-eabi-gcc {order}"),
        "riscv32" | "riscv64" if is_bare => format!("riscv64-unknown-elf-gcc {riscv}"),
        "avr" => "avr-gcc -mmcu=atmega328p".to_owned(),
        "xtensa" => "xtensa-lx106-elf-gcc".to_owned(),
        "x86_64" if is_linux || is_bare => {
            format!("x86_64-linux-gnu-gcc {}", if is_64_bit { "" } else { "-mx32" })
        }
        "aarch64" if is_linux || is_bare => {
            format!("aarch64-linux-gnu-gcc {order} {}", if is_64_bit { "" } else { "-mabi=ilp32" })
        }
        "m68k" => "m68k-linux-gnu-gcc".to_owned(),
        "s390x" => "s390x-linux-gnu-gcc".to_owned(),
        _ if !is_linux => return None,
        "x86" => "i686-linux-gnu-gcc".to_owned(),
        "arm" => format!("arm-linux-gnueabihf-gcc {order}"),
        "riscv32" | "riscv64" => format!("riscv64-linux-gnu-gcc {riscv}"),
        "powerpc" => format!("powerpc-linux-gnu-gcc {long_double}"),
        "powerpc64" => format!("powerpc64le-linux-gnu-gcc {order} -mabi={} {long_double}", spec.llvm_abi),
        "sparc" | "sparc64" => format!("sparc64-linux-gnu-gcc -m{}", spec.pointer_bits),
        "mips" | "mips32r6" | "mips64" | "mips64r6" => format!(
            "mips-linux-gnu-gcc {} {}",
            if spec.is_big_endian { "-EB" } else { "-EL" },
            if is_64_bit { "-march=mips64r2 -mabi=64" } else { "" }
        ),
        _ => return None,
    })
}
