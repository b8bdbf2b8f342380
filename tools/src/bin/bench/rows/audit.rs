//! `c-layout check` on published crates, from clean, beside ctest.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Row, ZLIB_HEADER, ctest_program};
use crate::measure::{Contender, Pace};
use crate::scratch::{Scratch, command, output_of, remove_dir};

struct Published {
    name: &'static str,
    version: &'static str,
    root: &'static str,
    header: &'static str,
    include: &'static [&'static str],
    ctest_build_script: &'static str,
    pace: Pace,
}

const CRATES: [Published; 2] = [
    Published {
        name: "libz-sys",
        version: "1.1.33",
        root: "src/lib.rs",
        header: ZLIB_HEADER,
        include: &[],
        ctest_build_script: include_str!("../fixtures/ctest_libz_sys.rs"),
        pace: Pace::Seconds,
    },
    Published {
        name: "libgit2-sys",
        version: "0.19.0",
        root: "lib.rs",
        header: include_str!("../fixtures/libgit2.h"),
        include: &["-Ilibgit2/include"],
        ctest_build_script: include_str!("../fixtures/ctest_libgit2_sys.rs"),
        pace: Pace::Minute,
    },
];

pub fn rows() -> Vec<Row> {
    let row = |published: &'static Published| {
        Row::new(format!("check/{}", published.name), "2 or more", published.pace, |scratch| {
            audit(scratch, published)
        })
    };
    CRATES.iter().map(row).collect()
}

fn audit(scratch: &Scratch, published: &Published) -> Result<Vec<Contender>> {
    let Published { name, root, header, include, ctest_build_script, .. } = *published;
    let dir = scratch.dir.join(name);
    remove_dir(&dir)?;
    copy_dir(&download(scratch, published)?, &dir)?;
    fs::write(dir.join("wrapper.h"), header)?;
    output_of(&mut command("cargo", &dir, &["fetch"]))?;

    let dependencies = format!("libc = \"0.2\"\n{name} = {{ path = \"../{name}\" }}\n");
    let imports = format!("use {}::*;\nuse libc::{{mode_t, off_t, size_t}};", name.replace('-', "_"));
    let ctest =
        ctest_program(scratch, &format!("{name}-ctest"), &dependencies, ctest_build_script, &imports)?;
    fs::write(ctest.dir.join("bindings.rs"), without_dependencies(&fs::read_to_string(dir.join(root))?))?;

    let mut check =
        scratch.program(&[&["check", "--header", "wrapper.h", "--format", "json"], include].concat())?;
    check.current_dir(&dir).env("CARGO_NET_OFFLINE", "true");
    // Either may find a fault: the time is to a verdict.
    Ok(vec![
        Contender::new("c-layout check", check)
            .printing("\"checked\":")
            .after(move |_| remove_dir(&dir.join("target"))),
        ctest.clean_build("ctest", "run"),
    ])
}

/// ctest expands a crate with rustc alone, so it cannot read one that names another.
fn without_dependencies(source: &str) -> String {
    let libc = "mod libc { pub use std::ffi::*; pub use {usize as size_t, i64 as off_t, u32 as mode_t}; }";
    source.replace("extern crate libz_sys as libz;", "") + libc
}

/// The directory in which Cargo keeps the crate's source.
fn download(scratch: &Scratch, Published { name, version, .. }: &Published) -> Result<PathBuf> {
    let dependency = format!("[dependencies]\n{name} = \"={version}\"\n");
    let user = scratch.package(&format!("{name}-download"), &dependency, &[("src/lib.rs", "")])?;
    let metadata = output_of(&mut command("cargo", &user.dir, &["metadata", "--format-version=1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let package =
        metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == *name);
    let manifest =
        package.and_then(|package| package["manifest_path"].as_str()).context("Cargo did not fetch it")?;
    Ok(Path::new(manifest).with_file_name(""))
}

fn copy_dir(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_dir(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
