//! Packages the workspace, and uses the result from outside as a user would; then the same from a git URL.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use c_layout_tools::{UserCrate, checkout};
use tempfile::TempDir;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARIES: [&str; 3] = ["c-layout", "c-layout-core", "c-layout-macros"];
const BINDING: &str = "#[repr(C)] pub struct A { pub n: i32 }";

fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn main() -> Result<()> {
    let (scratch, build) = (TempDir::new()?, checkout().join("target").join("users"));
    run(Command::new("cargo")
        .current_dir(checkout())
        .args(["package", "--workspace", "--no-verify", "--target-dir"])
        .arg(scratch.path()))?;
    let unpacked = |name: &str| scratch.path().join(format!("{name}-{VERSION}"));
    let mut patches = String::from("[patch.crates-io]\n");
    for name in LIBRARIES.into_iter().chain(["c-layout-cli"]) {
        run(Command::new("tar")
            .current_dir(scratch.path())
            .arg("xf")
            .arg(format!("package/{name}-{VERSION}.crate")))?;
        for file in ["LICENSE-MIT", "LICENSE-APACHE", "README.md"] {
            ensure!(unpacked(name).join(file).is_file(), "{name} lacks {file}");
        }
    }
    for name in LIBRARIES {
        patches += &format!("{name} = {{ path = {:?} }}\n", unpacked(name));
    }
    fs::write(scratch.path().join("patches.toml"), &patches)?;

    let install = |root: &str| {
        let mut cargo = Command::new("cargo");
        cargo
            .current_dir(scratch.path())
            .args(["install", "--debug", "--root", root, "--target-dir"])
            .arg(&build);
        cargo
    };
    run(install("from-packages").args(["--config", "patches.toml", "--path"]).arg(unpacked("c-layout-cli")))?;
    try_macro(&format!("c-layout = \"{VERSION}\"\n{patches}"))?;
    // The program must not need the sources that it was built from.
    for name in LIBRARIES {
        fs::remove_dir_all(unpacked(name))?;
    }
    try_program(&scratch.path().join("from-packages"))?;
    println!("from the packages: the macro, show and check work");

    let url = format!("file://{}", checkout().display());
    let commit = run(Command::new("git").current_dir(checkout()).args(["rev-parse", "HEAD"]))?;
    run(install("from-git").args(["--locked", "--git", &url, "--rev", commit.trim(), "c-layout-cli"]))?;
    try_macro(&format!("c-layout = {{ git = {url:?}, rev = {:?} }}", commit.trim()))?;
    try_program(&scratch.path().join("from-git"))?;
    println!("from a git URL: the macro, show and check work");
    Ok(())
}

fn try_macro(dependency: &str) -> Result<()> {
    let user = UserCrate::new("packaged", &format!("edition = \"2021\"\n[dependencies]\n{dependency}"))?;
    user.write("src/lib.rs", format!("#[c_layout::c_layout(header = \"a.h\")] {BINDING}"))?;
    user.write("a.h", "#include <stdint.h>\nstruct A { int32_t n; };")?;
    user.cargo("check")?.ok()?;
    user.write("a.h", "struct A { float n; };")?;
    ensure!(user.cargo("check")?.said().contains("does not match"), "the macro passed a wrong binding");
    Ok(())
}

fn try_program(root: &Path) -> Result<()> {
    let user = UserCrate::new("audited", "edition = \"2021\"")?;
    user.write("src/lib.rs", BINDING)?;
    user.write("a.h", "struct A { int n; };")?;
    let program = |arguments: &[&str]| {
        run(Command::new(root.join("bin").join("c-layout")).current_dir(user.path("")).args(arguments))
    };
    ensure!(program(&["show", "a.h"])?.contains("4 bytes"), "`show` printed no size");
    ensure!(
        program(&["check", "--header", "a.h"])?.contains("1 checked, 0 mismatched"),
        "`check` checked nothing"
    );
    Ok(())
}
