//! A crate that guards its bindings, built from clean and after an edit, beside the peers.

use std::fs;

use anyhow::Result;

use super::{ATTRIBUTE, Row, VULKAN_HEADER, ZLIB_HEADER, ZLIB_ITEMS, ctest_program, module, user};
use crate::measure::{Contender, Pace};
use crate::scratch::{Package, Scratch, output_of};

const HEADER_EDIT: &str = "#define EDIT {n}";
const CODE_EDIT: &str = "pub fn edited() -> u32 { {n} }";

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("clean-build/zlib", "2 or more", Pace::Seconds, clean_zlib),
        Row::new("clean-build/example", "0.67 or more", Pace::Seconds, clean_example),
        Row::new("clean-build/example-published", "0.67 or more", Pace::Seconds, clean_example_published),
        Row::new("header-edit/zlib", "2 or more", Pace::Rebuild, edit_zlib),
        Row::new("header-edit/vulkan", "2 or more", Pace::Rebuild, edit_vulkan),
        Row::new("code-edit/vulkan-one-struct", "near 1", Pace::Rebuild, |scratch| {
            edit_code(scratch, "one", include_str!("../fixtures/vulkan.rs"))
        }),
        Row::new("code-edit/vulkan-all", "near 1", Pace::Rebuild, |scratch| {
            edit_code(scratch, "all", &vulkan_types(scratch)?)
        }),
    ]
}

fn clean_zlib(scratch: &Scratch) -> Result<Vec<Contender>> {
    let [ours, bindgen, ctest] = zlib_guards(scratch)?;
    Ok(vec![
        ours.clean_build("c-layout", "check"),
        bindgen.clean_build("bindgen", "check"),
        ctest.clean_build("ctest", "run"),
    ])
}

fn clean_example(scratch: &Scratch) -> Result<Vec<Contender>> {
    let example = user(scratch, "example", "", include_str!("../../../../../examples/zlib.rs"))?;
    Ok(vec![
        example.clean_build("examples/zlib.rs", "check"),
        floor(scratch)?.clean_build("an empty syn attribute", "check"),
    ])
}

/// Cargo compiles a path dependency incrementally, which costs more from clean, and one from a registry or git not.
fn clean_example_published(scratch: &Scratch) -> Result<Vec<Contender>> {
    Ok(clean_example(scratch)?
        .into_iter()
        .map(|contender| contender.with_variable("CARGO_INCREMENTAL", "0"))
        .collect())
}

fn edit_zlib(scratch: &Scratch) -> Result<Vec<Contender>> {
    let [ours, bindgen, ctest] = zlib_guards(scratch)?;
    Ok(vec![
        ours.rebuild("c-layout", "check", "wrapper.h", HEADER_EDIT)?,
        bindgen.rebuild("bindgen", "check", "wrapper.h", HEADER_EDIT)?,
        ctest.rebuild("ctest", "run", "wrapper.h", HEADER_EDIT)?,
    ])
}

fn edit_vulkan(scratch: &Scratch) -> Result<Vec<Contender>> {
    let ours = user(scratch, "vulkan-ours", VULKAN_HEADER, &module(ATTRIBUTE, &vulkan_types(scratch)?))?;
    Ok(vec![
        ours.rebuild("c-layout", "check", "wrapper.h", HEADER_EDIT)?,
        vulkan_bindgen(scratch)?.rebuild("bindgen", "check", "wrapper.h", HEADER_EDIT)?,
    ])
}

/// An edit that touches no binding, with the check and without.
fn edit_code(scratch: &Scratch, name: &str, items: &str) -> Result<Vec<Contender>> {
    let checked = user(scratch, &format!("code-edit-{name}"), VULKAN_HEADER, &module(ATTRIBUTE, items))?;
    let unchecked = user(scratch, &format!("code-edit-{name}-unchecked"), VULKAN_HEADER, &module("", items))?;
    Ok(vec![
        checked.rebuild("c-layout", "check", "src/lib.rs", CODE_EDIT)?,
        unchecked.rebuild("no check", "check", "src/lib.rs", CODE_EDIT)?,
    ])
}

/// `z_stream` and `gz_header`, guarded by c-layout, by bindgen and by ctest.
fn zlib_guards(scratch: &Scratch) -> Result<[Package; 3]> {
    let comparison = "const _: () = assert!(size_of::<sys::z_stream>() == size_of::<z_stream>());\n\
                      const _: () = assert!(size_of::<sys::gz_header>() == size_of::<gz_header>());\n";
    scratch.write("zlib-ctest/wrapper.h", ZLIB_HEADER)?;
    scratch.write("zlib-ctest/src/sys.rs", ZLIB_ITEMS)?;
    Ok([
        user(scratch, "zlib-ours", ZLIB_HEADER, &module(ATTRIBUTE, ZLIB_ITEMS))?,
        bindgen_user(
            scratch,
            "zlib-bindgen",
            ZLIB_HEADER,
            "z_stream|gz_header",
            &(module("", ZLIB_ITEMS) + comparison),
        )?,
        ctest_program(
            scratch,
            "zlib-ctest",
            "",
            include_str!("../fixtures/ctest_zlib.rs"),
            "mod sys;\nuse sys::*;",
        )?,
    ])
}

fn bindgen_user(
    scratch: &Scratch,
    name: &str,
    header: &str,
    allowlist: &str,
    source: &str,
) -> Result<Package> {
    // `runtime` loads libclang. Without it, the build needs llvm-config to link to it.
    let dependency = "[build-dependencies]\nbindgen = { version = \"0.73\", default-features = false, features = [\"runtime\"] }\n";
    let build_script = include_str!("../fixtures/bindgen_build.rs").replace("ALLOWLIST", allowlist);
    let source =
        format!("#![allow(warnings)]\ninclude!(concat!(env!(\"OUT_DIR\"), \"/bindings.rs\"));\n{source}");
    scratch.package(
        name,
        dependency,
        &[("wrapper.h", header), ("build.rs", &build_script), ("src/lib.rs", &source)],
    )
}

fn vulkan_bindgen(scratch: &Scratch) -> Result<Package> {
    bindgen_user(scratch, "vulkan-bindgen", VULKAN_HEADER, "Vk.*", "")
}

/// All of Vulkan's records and the aliases that they need, as bindgen writes them.
fn vulkan_types(scratch: &Scratch) -> Result<String> {
    let path = scratch.dir.join("vulkan_types.rs");
    if !path.exists() {
        output_of(vulkan_bindgen(scratch)?.cargo("check").env("ALSO_WRITE_BARE_TYPES_TO", &path))?;
    }
    let text = fs::read_to_string(path)?;
    let is_enumerator = |item: &str| item.trim_start().starts_with("pub const ");
    Ok(text.split_inclusive(';').filter(|item| !is_enumerator(item)).collect())
}

/// The least that any attribute built on syn can cost.
fn floor(scratch: &Scratch) -> Result<Package> {
    let manifest = "[package]\nname = \"empty\"\nedition = \"2021\"\n[lib]\nproc-macro = true\n\
                    [dependencies]\nquote = \"1\"\nsyn = { version = \"3\", features = [\"full\"] }\n";
    let attribute = "use proc_macro::TokenStream;\n#[proc_macro_attribute]\n\
                     pub fn empty(_: TokenStream, item: TokenStream) -> TokenStream {\n\
                         let item = syn::parse_macro_input!(item as syn::Item);\n\
                         quote::quote!(#item).into()\n}\n";
    let source = format!("#![allow(warnings)]\n{}", module("#[empty::empty]", ZLIB_ITEMS));
    let files = [("empty/Cargo.toml", manifest), ("empty/src/lib.rs", attribute), ("src/lib.rs", &source)];
    scratch.package("floor", "[dependencies]\nempty = { path = \"empty\" }\n", &files)
}
