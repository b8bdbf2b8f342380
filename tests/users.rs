//! The ways that people set up their crates, each tried outside the workspace.

use std::fs;

use anyhow::Result;
use c_layout_tools::{UserCrate, checkout};

const HEADER: &str =
    "struct A { int async; void (*f)(int); }; typedef unsigned id; int f(struct A *, id);\n#define N 1\n";
const BINDINGS: &str = "
    use core::ffi::c_int;
    #[repr(C)] pub struct A { pub r#async: c_int, pub f: Option<extern \"C\" fn(c_int)> }
    #[repr(transparent)] pub struct Id(u32);
    pub const N: i32 = 1;
    unsafe extern \"C\" { pub fn f(a: *mut A, id: Id) -> c_int; }";

/// `path` must pass with the right bindings in place of `BINDINGS` in `text`, and fail once for each wrong item.
fn try_both(user: &UserCrate, command: &str, path: &str, text: &str) -> Result<()> {
    user.write(path, text.replace("BINDINGS", BINDINGS))?;
    assert_eq!(user.cargo(command)?.ok()?.warnings, Vec::<String>::new());
    user.write(path, text.replace("BINDINGS", &BINDINGS.replace("ffi::c_int", "ffi::c_uint as c_int")))?;
    let said = user.cargo(command)?.said();
    assert!(said.contains("`A` does not match") && said.contains("`f` does not match"), "{said}");
    Ok(())
}

#[test]
fn the_zlib_example_runs() -> Result<()> {
    let user = UserCrate::with_dependencies("zlib_user", "")?;
    user.write("src/main.rs", fs::read_to_string(checkout().join("examples/zlib.rs"))?)?;
    assert!(user.cargo("run")?.ok()?.log.contains("match C"));
    Ok(())
}

#[test]
fn each_edition_works() -> Result<()> {
    for edition in [2018, 2021, 2024] {
        let manifest = format!("edition = \"{edition}\"\n[dependencies]\nc-layout.path = {{c-layout}}");
        let user = UserCrate::new(&format!("edition{edition}"), &manifest)?;
        user.write("a.h", HEADER)?;
        try_both(
            &user,
            "check",
            "src/lib.rs",
            "#![no_std] #[c_layout::c_layout(header = \"a.h\")] pub mod ffi { BINDINGS }",
        )?;
    }
    Ok(())
}

#[test]
fn a_renamed_dependency_works() -> Result<()> {
    let user = UserCrate::new(
        "renamed",
        "edition = \"2021\"\n[dependencies]\nguard = { package = \"c-layout\", path = {c-layout} }",
    )?;
    user.write("a.h", HEADER)?;
    let text = "#[guard::c_layout(header = \"a.h\", crate = guard)] pub mod ffi { #[cfg(all())] BINDINGS }
        guard::check_type!(u32, header = \"a.h\", name = \"id\");
        pub const N: u8 = guard::c_const!(\"N\", header = \"a.h\");";
    try_both(&user, "check", "src/lib.rs", text)
}

#[test]
fn a_workspace_member_finds_its_own_header() -> Result<()> {
    let user = UserCrate::new("root", "edition = \"2021\"\n[dependencies]\nmember.path = \"crates/member\"")?;
    user.write("src/lib.rs", "")?;
    user.write("a.h", "#error this is the workspace's, not the member's")?;
    user.write(
        "crates/member/Cargo.toml",
        "[package]\nname = \"member\"\nedition = \"2021\"\n[dependencies]\nc-layout.path = {c-layout}",
    )?;
    user.write("crates/member/a.h", HEADER)?;
    user.write(
        "crates/member/src/lib.rs",
        "pub mod ffi; c_layout::check_file!(\"src/ffi.rs\", module = ffi, header = \"a.h\");",
    )?;
    try_both(&user, "check", "crates/member/src/ffi.rs", "BINDINGS")
}

#[test]
fn a_dev_dependency_is_enough() -> Result<()> {
    let user = UserCrate::new("a-sys", "edition = \"2021\"\n[dev-dependencies]\nc-layout.path = {c-layout}")?;
    user.write("a.h", HEADER)?;
    user.write(
        "tests/layout.rs",
        "c_layout::check_file!(\"src/lib.rs\", module = a_sys, header = \"a.h\");",
    )?;
    try_both(&user, "check --tests", "src/lib.rs", "BINDINGS")?;
    assert_eq!(user.cargo("check")?.ok()?.built.into_keys().collect::<Vec<_>>(), ["a_sys"]);
    Ok(())
}

#[test]
fn generated_bindings_are_checked() -> Result<()> {
    let user = UserCrate::with_dependencies("generated", "")?;
    user.write("a.h", HEADER)?;
    user.write(
        "build.rs",
        r#"fn main() { std::fs::copy("made.rs", std::env::var("OUT_DIR").unwrap() + "/ffi.rs").unwrap(); }"#,
    )?;
    let path = "concat!(env!(\"OUT_DIR\"), \"/ffi.rs\")";
    for library in [
        format!("#[c_layout::c_layout(header = \"a.h\")] pub mod ffi {{ include!({path}); }}"),
        format!(
            "pub mod ffi {{ include!({path}); }} c_layout::check_file!({path}, module = crate::ffi, header = \"a.h\");"
        ),
    ] {
        user.write("src/lib.rs", library)?;
        try_both(&user, "check", "made.rs", "pub mod inner { BINDINGS }")?;
    }
    Ok(())
}

#[test]
fn a_file_check_follows_includes_and_owns_up_to_private_fields() -> Result<()> {
    let user = UserCrate::with_dependencies("private", "")?;
    user.write("a.h", "struct A { char tag; int hidden; }; struct B { int x; };")?;
    user.write("src/ffi.rs", "include!(\"parts/a.rs\"); #[repr(C)] pub struct B { _opaque: [u8; 0] }")?;
    user.write(
        "src/parts/a.rs",
        "\u{feff}#[repr(C)]\r\npub struct A { pub tag: u8, _pad: [u8; 3], hidden: i32 }",
    )?;
    let library = |more| {
        format!(
            "pub mod ffi; c_layout::check_file!(\"src/ffi.rs\", module = crate::ffi, header = \"a.h\"{more});"
        )
    };
    user.write("src/lib.rs", library(""))?;
    let said = user.cargo("check")?.said();
    assert!(
        said.contains("cannot reach the private `hidden`") && said.contains("skip = [\"A.hidden\"]"),
        "{said}"
    );
    user.write("src/lib.rs", library(", skip = [\"A.hidden\"]"))?;
    user.cargo("check")?.ok()?;

    user.write("src/lib.rs", "pub mod ffi;")?;
    user.write("src/ffi.rs", "#[repr(C)] struct A { tag: u8, hidden: f32 } c_layout::check_file!(\"src/ffi.rs\", module = self, header = \"a.h\");")?;
    assert!(user.cargo("check")?.said().contains("use `core::ffi::c_int` for `hidden`"));
    Ok(())
}

#[test]
fn odd_names_stay_text() -> Result<()> {
    let user = UserCrate::with_dependencies("odd_names", "")?;
    user.write("{0} größe'.h", "#line 7 \"a\\\\b \\\"{}\\\".h\"\nstruct A { int größe; int a$b; };")?;
    user.write("src/lib.rs", "#[c_layout::c_layout(header = \"{0} größe'.h\")] #[repr(C)] pub struct A { pub größe: f32, pub b: i32 }")?;
    let said = user.cargo("check")?.said();
    assert!(
        said.contains("(a\\b \"{}\".h:7)") && said.contains("for `größe`") && said.contains("C's `a$b`"),
        "{said}"
    );
    Ok(())
}

#[test]
fn nothing_is_added_to_the_binary() -> Result<()> {
    let user = UserCrate::with_dependencies("weighed", "")?;
    user.write("a.h", HEADER)?;
    let mut listings = Vec::new();
    for attribute in ["", "#[c_layout::c_layout(header = \"a.h\")]"] {
        user.write(
            "src/lib.rs",
            format!("{attribute} pub mod ffi {{ {BINDINGS} }} #[no_mangle] pub fn kept() {{}}"),
        )?;
        let emit = format!("--emit=llvm-ir={}", user.path("listing.ll").display());
        assert!(user.command().args(["rustc", "-q", "--", "-Ccodegen-units=1", &emit]).status()?.success());
        let listing = fs::read_to_string(user.path("listing.ll"))?;
        listings.push(
            listing.lines().filter(|line| line.starts_with("define") || line.contains(" constant ")).count(),
        );
    }
    assert!(listings[0] > 0 && listings[0] == listings[1], "{listings:?}");
    Ok(())
}

/// The recipe in docs/testing.md.
#[test]
fn users_write_their_own_compile_fail_tests() -> Result<()> {
    let mut user = UserCrate::with_dependencies("with_trybuild", "[dev-dependencies]\ntrybuild = \"1\"")?;
    user.write("src/lib.rs", "")?;
    user.write("include/point.h", "struct point { int x, y; };")?;
    user.write(
        "tests/ui.rs",
        "#[test] fn ui() { trybuild::TestCases::new().compile_fail(\"tests/ui/*.rs\"); }",
    )?;
    user.write("tests/ui/swapped.rs", "#[c_layout::c_layout(header = \"include/point.h\")] #[repr(C)] struct Point { y: i32, x: i32 } fn main() {}")?;
    user.variables.insert("TRYBUILD".into(), "overwrite".into());
    user.cargo("test --test ui")?.ok()?;
    let snapshot = fs::read_to_string(user.path("tests/ui/swapped.stderr"))?;
    assert!(
        snapshot.contains("`struct point` (include/point.h:1)") && !snapshot.contains("$DIR"),
        "{snapshot}"
    );
    Ok(())
}
