//! `c-layout check` on published crates, from clean, beside ctest.

use std::fs;

use anyhow::Result;
use c_layout_tools::Published;

use super::{Row, ZLIB_HEADER, ctest_program};
use crate::measure::{Contender, Pace};
use crate::scratch::{Scratch, command, output_of, remove_dir};

struct Audited {
    name: &'static str,
    version: &'static str,
    root: &'static str,
    header: &'static str,
    include: &'static [&'static str],
    ctest_build_script: &'static str,
    pace: Pace,
}

const CRATES: [Audited; 2] = [
    Audited {
        name: "libz-sys",
        version: "1.1.33",
        root: "src/lib.rs",
        header: ZLIB_HEADER,
        include: &[],
        ctest_build_script: include_str!("../fixtures/ctest_libz_sys.rs"),
        pace: Pace::Seconds,
    },
    Audited {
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
    let row = |published: &'static Audited| {
        Row::new(format!("check/{}", published.name), "2 or more", published.pace, |scratch| {
            audit(scratch, published)
        })
    };
    CRATES.iter().map(row).collect()
}

fn audit(scratch: &Scratch, published: &Audited) -> Result<Vec<Contender>> {
    let Audited { name, version, root, header, include, ctest_build_script, .. } = *published;
    let dir = scratch.dir.join(name);
    remove_dir(&dir)?;
    Published { name, version }.copy_to(&dir)?;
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
