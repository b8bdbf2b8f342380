//! Targets, their compilers, and what those decide about C's types.
//!
//! Every fact comes from the tables `targets.txt` and `facts.txt`, which `cargo run -p c-layout-tools --bin targets`
//! derives from rustc and the compilers.

mod abi;
mod facts;
mod flags;
mod scalar;
mod table;

use std::fmt;
use std::str::FromStr;

pub use abi::Abi;
pub(crate) use facts::{BitFields, Scalar, VaList};
pub use flags::LayoutFlags;
pub use scalar::{Convention, FloatKind, IntKind};

use crate::error::Error;
use table::Column;

/// A family of C compilers. They differ in a few corners of layout, and in their predefined macros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compiler {
    /// GNU's, MinGW included.
    Gcc,
    /// LLVM's, which imitates MSVC on that compiler's targets.
    Clang,
    /// Microsoft's.
    Msvc,
}

impl FromStr for Compiler {
    type Err = Error;

    fn from_str(name: &str) -> Result<Compiler, Error> {
        match name {
            "gcc" => Ok(Compiler::Gcc),
            "clang" => Ok(Compiler::Clang),
            "msvc" => Ok(Compiler::Msvc),
            _ => Err(Error::new(format!("unknown compiler `{name}`: use `gcc`, `clang` or `msvc`"))),
        }
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["gcc", "clang", "msvc"][*self as usize])
    }
}

/// One of the targets of `rustc --print target-list`.
///
/// ```
/// use c_layout_core::{Compiler, Target};
///
/// let target = Target::resolve("armv7", None)?;
/// assert_eq!(target.triple(), "armv7-unknown-linux-gnueabihf");
/// assert_eq!(target.usual_compiler(), Compiler::Gcc);
/// # Ok::<(), c_layout_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    row: &'static str,
}

impl Target {
    /// Every known target, in alphabetical order.
    pub fn all() -> Vec<Target> {
        let mut targets = Vec::new();
        let mut rows = table::rows(table::TARGETS);
        while let Some(row) = table::next_row(&mut rows) {
            targets.push(Target { row });
        }
        targets
    }

    /// The target that rustc knows by this full name.
    pub fn from_triple(triple: &str) -> Result<Target, Error> {
        match table::find(table::TARGETS, triple) {
            Some(row) => Ok(Target { row }),
            None => Err(unknown(triple)),
        }
    }

    /// The target of a triple or of a bare architecture, such as `x86_64` or `armv7`.
    ///
    /// A bare architecture means the target being built, `build`, when that has the same architecture.
    /// Otherwise it means Linux, or bare metal where there is no Linux.
    pub fn resolve(name: &str, build: Option<&str>) -> Result<Target, Error> {
        if name.contains('-') {
            return Target::from_triple(name);
        }
        let name = match name {
            "amd64" | "x64" => "x86_64",
            "arm64" => "aarch64",
            _ => name,
        };
        if let Some(Ok(build)) = build.map(Target::from_triple) {
            if build.has_arch(name) {
                return Ok(build);
            }
        }
        let name = match name {
            "x86" | "i386" => "i686",
            "riscv32" => "riscv32gc",
            "riscv64" => "riscv64gc",
            _ => name,
        };
        let mut best = None;
        let mut best_rank = 0;
        for target in Target::all() {
            if target.has_arch(name) && target.rank_for(name) > best_rank {
                best_rank = target.rank_for(name);
                best = Some(target);
            }
        }
        best.ok_or_else(|| unknown(name))
    }

    /// A triple to suggest for an unknown name: the one that has most of its parts, and fewest of its own.
    pub fn nearest_triple(name: &str) -> &'static str {
        let mut example = "x86_64-unknown-linux-gnu";
        let mut best = 0;
        for target in Target::all() {
            let mut score = 0;
            for part in name.split('-') {
                if target.triple().contains(part) {
                    score += 8 * part.len() + if part == target.cpu() { 128 } else { 0 };
                }
            }
            score = score.saturating_sub(target.triple().len().abs_diff(name.len()));
            if score > best {
                (best, example) = (score, target.triple());
            }
        }
        example
    }

    /// Whether a bare architecture covers this target. `arm` covers `armv7`, but never the other byte order.
    pub(crate) fn has_arch(self, name: &str) -> bool {
        let is_other_order = matches!(self.cpu(), "aarch64_be" | "armeb" | "armebv7r" | "powerpc64le")
            || self.cpu().starts_with("mips") && self.cpu().ends_with("el");
        self.cpu() == name
            || self.arch() == name && !is_other_order
            || name == "armv7" && (self.cpu().starts_with(name) || self.cpu() == "thumbv7neon")
    }

    /// How well this target stands for a bare architecture.
    fn rank_for(self, name: &str) -> u32 {
        let system = match (self.os(), self.env()) {
            ("linux", "gnu") => 4,
            ("unknown", "") => 3,
            ("linux", _) => 2,
            ("none", _) => 1,
            _ => 0,
        };
        let is_usual_abi = self.os() == "linux" && self.abi() == "eabihf";
        1 + 16 * u32::from(self.cpu() == name) + 2 * system + u32::from(is_usual_abi)
    }

    /// rustc's name for it.
    pub fn triple(self) -> &'static str {
        table::cell(self.row, Column::Triple as usize)
    }

    /// The first part of the triple, such as `thumbv7em`.
    pub fn cpu(self) -> &'static str {
        let triple = self.triple();
        &triple[..triple.find('-').unwrap_or(0)]
    }

    /// As `cfg(target_arch)` has it.
    pub fn arch(self) -> &'static str {
        table::cell(self.row, Column::Arch as usize)
    }

    /// As `cfg(target_os)` has it.
    pub fn os(self) -> &'static str {
        table::cell(self.row, Column::Os as usize)
    }

    /// As `cfg(target_env)` has it: often empty.
    pub fn env(self) -> &'static str {
        table::cell(self.row, Column::Env as usize)
    }

    /// As `cfg(target_abi)` has it: often empty.
    pub fn abi(self) -> &'static str {
        table::cell(self.row, Column::Abi as usize)
    }

    /// Whether it is one of Apple's systems.
    pub fn is_apple(self) -> bool {
        self.triple().contains("-apple-")
    }

    /// The compiler that builds C for it unless someone chooses another.
    pub fn usual_compiler(self) -> Compiler {
        table::cell(self.row, Column::Usual as usize).parse().unwrap_or(Compiler::Clang)
    }

    /// Fails if that compiler cannot build for this target, as MSVC cannot for Linux.
    pub fn check_compiler(self, compiler: Compiler) -> Result<(), Error> {
        if self.facts_name(compiler).is_empty() {
            let usual = self.usual_compiler();
            let message = format!("{compiler} does not build for {self}, whose usual compiler is {usual}");
            return Err(Error::new(message));
        }
        Ok(())
    }

    fn facts_name(self, compiler: Compiler) -> &'static str {
        table::cell(self.row, Column::FirstCompiler as usize + compiler as usize)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.triple())
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.triple())
    }
}

fn unknown(name: &str) -> Error {
    let example = Target::nearest_triple(name);
    Error::new(format!(
        "unknown target `{name}`: name a Rust triple with the same C ABI, as in `target = \"{example}\"`, \
         or a bare architecture; `c-layout targets` lists them"
    ))
}
