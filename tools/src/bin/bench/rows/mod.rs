//! What is timed.

mod audit;
mod builds;
mod macros;
mod program;
mod scaling;

use anyhow::Result;

use crate::measure::{Contender, Pace};
use crate::scratch::{Package, Scratch, c_layout_dependency};

/// Generates what a row needs, and returns its contenders. The first is the one that the others are compared to.
type SetUp = dyn Fn(&Scratch) -> Result<Vec<Contender>>;

pub struct Row {
    pub name: String,
    /// What the ratios should be.
    pub goal: &'static str,
    pub pace: Pace,
    pub contenders: Box<SetUp>,
}

impl Row {
    fn new(
        name: impl Into<String>,
        goal: &'static str,
        pace: Pace,
        contenders: impl Fn(&Scratch) -> Result<Vec<Contender>> + 'static,
    ) -> Row {
        Row { name: name.into(), goal, pace, contenders: Box::new(contenders) }
    }
}

pub fn all(clang: &str) -> Vec<Row> {
    [builds::rows(), macros::rows(), program::rows(clang), audit::rows(), scaling::rows()]
        .into_iter()
        .flatten()
        .collect()
}

/// A library that depends on c-layout, with `header` as its `wrapper.h`.
fn user(scratch: &Scratch, name: &str, header: &str, source: &str) -> Result<Package> {
    let source = format!("#![allow(warnings)]\n{source}");
    scratch.package(name, &c_layout_dependency(), &[("wrapper.h", header), ("src/lib.rs", &source)])
}

/// The attribute that checks against `wrapper.h`.
const ATTRIBUTE: &str = "#[c_layout::c_layout(header = \"wrapper.h\")]";

fn module(attribute: &str, items: &str) -> String {
    format!("{attribute}\npub mod sys {{\n{items}\n}}\n")
}

const ZLIB_HEADER: &str = "#include <zlib.h>\n";
const ZLIB_ITEMS: &str = include_str!("../fixtures/zlib.rs");
const VULKAN_HEADER: &str = "#include <vulkan/vulkan_core.h>\n";

/// A program that runs the tests that ctest generates in `build_script`.
fn ctest_program(
    scratch: &Scratch,
    name: &str,
    dependencies: &str,
    build_script: &str,
    imports: &str,
) -> Result<Package> {
    let dependencies = format!("[build-dependencies]\nctest = \"0.5\"\n[dependencies]\n{dependencies}");
    let main = format!(
        "#![allow(warnings)]\n{imports}\nuse std::ffi::*;\ninclude!(concat!(env!(\"OUT_DIR\"), \"/all.rs\"));\n"
    );
    scratch.package(name, &dependencies, &[("build.rs", build_script), ("src/main.rs", &main)])
}
