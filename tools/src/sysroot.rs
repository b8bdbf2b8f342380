//! Lets `cargo check --target` work for any target, with no standard library installed for it.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::user_crate::checkout;

/// Stands in for the crate that every `no_std` crate links to; nothing is linked here.
const BUILTINS: &str = "#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]";

/// What `rustc --print` says.
pub fn rustc_print(what: &str) -> Result<String> {
    let output = Command::new("rustc").args(["--print", what]).output().context("cannot run rustc")?;
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// The `CARGO_ENCODED_RUSTFLAGS` for checking a `no_std` crate for `target`. Type-checks `core` for it the first time.
///
/// That takes the source of the standard library: rustup's `rust-src`, or the `library` folder that `RUST_SRC_PATH` names.
pub fn cross_rustflags(target: &str) -> Result<String> {
    if target == rustc_print("host-tuple")? {
        return Ok(String::new());
    }
    let version = String::from_utf8(Command::new("rustc").arg("-V").output()?.stdout)?;
    let root = checkout().join("target").join(format!("sysroot-{}", version.split(' ').nth(1).unwrap_or("")));
    let libraries = root.join("lib").join("rustlib").join(target).join("lib");
    if !libraries.join("libcompiler_builtins.rmeta").is_file() {
        let of_rustup = PathBuf::from(rustc_print("sysroot")?).join("lib/rustlib/src/rust/library");
        let core = env::var_os("RUST_SRC_PATH").map_or(of_rustup, PathBuf::from).join("core/src/lib.rs");
        ensure!(
            core.is_file(),
            "{} is missing: run `rustup component add rust-src`, or set RUST_SRC_PATH",
            core.display()
        );
        fs::create_dir_all(&libraries)?;
        fs::write(libraries.join("builtins.rs"), BUILTINS)?;
        for (name, source) in [("core", core), ("compiler_builtins", libraries.join("builtins.rs"))] {
            let mut rustc = Command::new("rustc");
            rustc.env("RUSTC_BOOTSTRAP", "1").args([
                "--edition=2024",
                "--crate-type=lib",
                "--emit=metadata",
                "--cap-lints=allow",
            ]);
            rustc
                .args(["-Zforce-unstable-if-unmarked", "--crate-name", name, "--target", target, "--sysroot"])
                .arg(&root);
            ensure!(
                rustc.arg("--out-dir").arg(&libraries).arg(source).status()?.success(),
                "cannot check `{name}` for {target}"
            );
        }
    }
    Ok(format!("--sysroot={}", root.display()))
}
