//! No stale pass: whatever a check read, changing it runs the check again. These use real Cargo runs.

use std::fs::{self, File};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use c_layout_tools::{UserCrate, checkout};

const BINDING: &str = "#[c_layout::c_layout(header = \"top.h\")] #[repr(C)] pub struct A { pub n: i32 }";

/// Long enough for the macro to trust a file's timestamps and keep its result.
const SETTLING_TIME: Duration = Duration::from_millis(2100);

#[track_caller]
fn assert_caught(user: &UserCrate, wanted: &str) {
    let run = user.cargo("check").unwrap();
    assert!(!run.passed && run.said().contains(wanted), "{}\n{}", run.said(), run.log);
}

/// Replaces a file as a package manager does: by renaming one with an old timestamp over it.
fn install_backdated(user: &UserCrate, path: &str, text: &str) -> Result<()> {
    let draft = format!("{path}.new");
    user.write(&draft, text)?;
    File::options()
        .write(true)
        .open(user.path(&draft))?
        .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30))?;
    Ok(fs::rename(user.path(&draft), user.path(path))?)
}

#[test]
fn upgrading_the_example_library_breaks_the_build() -> Result<()> {
    let example = |name: &str| fs::read_to_string(checkout().join("examples/upgrade").join(name));
    let user = UserCrate::with_dependencies("upgraded", "")?;
    user.write(
        "src/lib.rs",
        "pub mod ffi; c_layout::check_file!(\"src/ffi.rs\", module = crate::ffi, header = \"queue.h\");",
    )?;
    user.write("src/ffi.rs", example("bindings.rs")?)?;
    user.write("queue.h", example("v1/queue.h")?)?;
    user.cargo("check")?.ok()?;
    user.write("queue.h", example("v2/queue.h")?)?;
    assert_caught(&user, "add `flags: u16`");
    assert_caught(&user, "`queue_open` does not match");
    Ok(())
}

#[test]
fn a_kept_result_is_dropped_when_anything_that_it_read_changes() -> Result<()> {
    let mut user = UserCrate::with_dependencies("deep_edit", "")?;
    user.write("src/lib.rs", BINDING)?;
    user.write(
        "top.h",
        "#include \"sub dir/middle.h\"\n#ifdef WIDE\n#define T long long\n#endif\nstruct A { T n; };",
    )?;
    user.write(
        "sub dir/middle.h",
        "#include \"deep.h\"\n#if __has_include(\"extra.h\")\n#include \"extra.h\"\n#endif",
    )?;
    let settle = |user: &UserCrate| -> Result<()> {
        user.write("sub dir/deep.h", "typedef int   T;")?;
        sleep(SETTLING_TIME);
        user.cargo("check")?.ok().map(drop)
    };

    settle(&user)?;
    user.write("sub dir/deep.h", "typedef float T;")?;
    assert_caught(&user, "use `f32`");

    settle(&user)?;
    user.variables.insert("C_LAYOUT_FLAGS".into(), "-DWIDE".into());
    assert_caught(&user, "c_longlong");
    user.variables.clear();

    user.cargo("check")?.ok()?;
    user.write("src/lib.rs", BINDING.replace("i32", "u32"))?;
    assert_caught(&user, "other sign");

    // Cargo cannot watch for a file to appear, but the next compilation must see it.
    user.write("src/lib.rs", BINDING)?;
    user.cargo("check")?.ok()?;
    user.write("sub dir/extra.h", "#define T short")?;
    user.write("src/lib.rs", BINDING)?;
    assert_caught(&user, "c_short");
    Ok(())
}

#[test]
fn a_header_is_watched_whatever_its_bytes() -> Result<()> {
    let user = UserCrate::with_dependencies("encodings", "")?;
    user.write(
        "src/lib.rs",
        format!("#![no_implicit_prelude] #![forbid(warnings)] {}", BINDING.replace("#[c_", "#[::c_")),
    )?;
    for comment in ["\u{feff}// \u{202e}".as_bytes(), b"// caf\xe9"] {
        fs::write(user.path("top.h"), [comment, b"\r\nstruct A { int n; };"].concat())?;
        user.cargo("check")?.ok()?;
        fs::write(user.path("top.h"), [comment, b"\r\nstruct A { float n; };"].concat())?;
        assert_caught(&user, "use `f32`");
    }
    Ok(())
}

#[test]
fn a_backdated_header_on_the_include_path_is_noticed() -> Result<()> {
    notices_a_backdated_header("C_INCLUDE_PATH", BINDING)?;
    notices_a_backdated_header("CPLUS_INCLUDE_PATH", &BINDING.replace("header", "flags = \"-x c++\", header"))
}

fn notices_a_backdated_header(variable: &str, binding: &str) -> Result<()> {
    let mut user = UserCrate::with_dependencies("backdated", "")?;
    user.variables.insert(variable.into(), user.path("system").display().to_string());
    // The variable rebuilds the facade, which would disturb the other tests in a shared folder.
    user.variables
        .insert("CARGO_TARGET_DIR".into(), checkout().join("target/users-backdated").display().to_string());
    user.write("src/lib.rs", binding)?;
    install_backdated(&user, "system/top.h", "struct A { int   n; };")?;
    sleep(SETTLING_TIME);
    user.cargo("check")?.ok()?;
    assert_eq!(user.cargo("check")?.built.get("backdated"), Some(&true), "the watch alone rebuilds nothing");
    install_backdated(&user, "system/top.h", "struct A { float n; };")?;
    assert_caught(&user, "use `f32`");
    Ok(())
}

#[test]
fn a_build_script_watches_any_other_folder() -> Result<()> {
    let user = UserCrate::with_dependencies("watched", "")?;
    let script = r#"fn main() { println!("cargo::rerun-if-changed=sdk"); println!("cargo::rustc-env=C_LAYOUT_FLAGS=-Isdk"); }"#;
    user.write("build.rs", script)?;
    user.write("src/lib.rs", BINDING)?;
    install_backdated(&user, "sdk/top.h", "struct A { int   n; };")?;
    sleep(SETTLING_TIME);
    user.cargo("check")?.ok()?;
    install_backdated(&user, "sdk/top.h", "struct A { float n; };")?;
    assert_caught(&user, "use `f32`");
    Ok(())
}

#[test]
fn a_constant_follows_its_header() -> Result<()> {
    let user = UserCrate::with_dependencies("constant_edit", "")?;
    user.write("src/lib.rs", "pub const N: u8 = c_layout::c_const!(\"N\", header = \"n.h\");")?;
    user.write("n.h", "#define N 255")?;
    sleep(SETTLING_TIME);
    user.cargo("check")?.ok()?;
    user.write("n.h", "#define N 256")?;
    assert_caught(&user, "256 does not fit");
    Ok(())
}
