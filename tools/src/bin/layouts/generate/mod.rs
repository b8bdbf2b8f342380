//! Writes random declarations that mix everything known to bear on layout.
//!
//! Each member and attribute has a line of its own, so that a case shrinks by losing lines. Every
//! file-scope name holds a `$`, which becomes the case's number in a batch. Some cases are not valid on
//! their target: the compiler says which, and those are dropped.

mod attributes;
mod records;
mod types;

use c_layout_core::{Abi, Compiler};
use fastrand::Rng;

/// How much of the language a case may use.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    /// Standard types, arrays, enums, bit-fields, nested and anonymous records, and `#pragma pack`.
    Ordinary,
    /// Every extension too.
    Wild,
}

/// A type that later declarations can use.
#[derive(Clone)]
struct Named {
    name: String,
    /// The widest bit-field of this type, or 0 if there can be none.
    bits: u64,
    /// Whether it is an array, which cannot be `_Atomic`.
    is_array: bool,
    /// Whether an attribute aligns it, so that an array of it may be invalid.
    is_aligned: bool,
}

impl Named {
    fn plain(name: impl Into<String>) -> Named {
        Named { name: name.into(), bits: 0, is_array: false, is_aligned: false }
    }
}

struct Generator<'a> {
    abi: &'a Abi,
    level: Level,
    rng: Rng,
    text: String,
    declared: Vec<Named>,
    /// The tags of the records defined so far.
    classes: Vec<String>,
    names: u32,
    /// Scales the odds of every extension, so that some cases are calm and some dense.
    heat: f32,
    /// The share of members that are bit-fields.
    bit_field_share: f32,
}

/// The text of one case, which depends only on the arguments.
pub fn case(abi: &Abi, level: Level, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let heat = if level == Level::Wild { [0.3, 1.0, 1.0, 2.0][rng.usize(..4)] } else { 0.0 };
    let bit_field_share = [0.0, 0.2, 0.5, 0.9][rng.usize(..4)];
    let (text, declared, classes) = Default::default();
    let mut generator =
        Generator { abi, level, rng, text, declared, classes, names: 0, heat, bit_field_share };
    for _ in 0..generator.rng.u32(1..=4) {
        for _ in 0..generator.rng.u32(0..=2) {
            if generator.chance(0.3) { generator.enumeration() } else { generator.typedef() }
        }
        generator.packed_region();
    }
    generator.text
}

impl Generator<'_> {
    fn chance(&mut self, odds: f32) -> bool {
        self.rng.f32() < odds
    }

    /// As `chance`, for something that ordinary C does not use.
    fn wild(&mut self, odds: f32) -> bool {
        self.chance(odds * self.heat)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn line(&mut self, text: impl AsRef<str>) {
        self.text += text.as_ref();
        self.text.push('\n');
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn is_gcc(&self) -> bool {
        self.abi.compiler() == Compiler::Gcc
    }

    fn is_gcc_cpp(&self) -> bool {
        self.is_gcc() && self.abi.is_cpp()
    }

    /// Real MSVC differs from clang, its judge, on typedefs that lower an alignment, over-aligned
    /// bit-fields and `[[gnu::..]]`. Those are generated only when the compiler under test is clang itself.
    fn avoids_msvc_corners(&self) -> bool {
        self.abi.compiler() == Compiler::Msvc
    }
}
