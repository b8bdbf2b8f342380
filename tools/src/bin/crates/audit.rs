//! `c-layout check` on crates as they are published, with gcc confirming the C side.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use c_layout_core::{Compiler, Target};
use c_layout_tools::{Judge, Published, checkout, cross_rustflags};
use serde_json::Value;

pub struct Audit {
    pub package: Published,
    pub targets: &'static [&'static str],
    headers: &'static str,
    /// `{crate}` is the crate's folder.
    c_flags: &'static str,
    options: &'static str,
    /// A fault that the audit must find.
    known_fault: Option<&'static str>,
}

const HOST: &[&str] = &["x86_64-unknown-linux-gnu"];

const fn plain(
    name: &'static str,
    version: &'static str,
    headers: &'static str,
    c_flags: &'static str,
) -> Audit {
    Audit {
        package: Published { name, version },
        targets: HOST,
        headers,
        c_flags,
        options: "",
        known_fault: None,
    }
}

pub const AUDITS: &[Audit] = &[
    plain("libz-sys", "1.1.33", "zlib.h", ""),
    plain("bzip2-sys", "0.1.13", "bzlib.h", ""),
    plain("curl-sys", "0.4.91", "curl/curl.h", "-I{crate}/curl/include"),
    Audit {
        known_fault: Some("sqlite3_vfs"),
        ..plain(
            "libsqlite3-sys",
            "0.41.0",
            "sqlite3.h",
            "-DSQLITE_ENABLE_SESSION -DSQLITE_ENABLE_PREUPDATE_HOOK -DSQLITE_ENABLE_NORMALIZE",
        )
    },
    Audit {
        known_fault: Some("git_credential_sign_cb"),
        ..plain("libgit2-sys", "0.19.0", include_str!("libgit2.txt"), "-I{crate}/libgit2/include")
    },
    Audit {
        targets: &crate::libc_types::TARGETS,
        options: "--no-default-features --allow int_for_pointer",
        ..plain("libc", "0.2.192", include_str!("libc.txt"), "-D_GNU_SOURCE")
    },
    Audit {
        options: "--no-default-features --prefix Vk --allow int_for_pointer",
        ..plain("ash", "0.38.0", "vulkan/vulkan.h", "-DVK_ENABLE_BETA_EXTENSIONS")
    },
];

fn program(subcommand: &str, target: &str, c_flags: &[String]) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(checkout()).args([
        "run",
        "--quiet",
        "--package",
        "c-layout-cli",
        "--",
        subcommand,
        "--target",
        target,
    ]);
    cargo.args(c_flags);
    cargo
}

impl Audit {
    /// Returns the counts.
    pub fn run(&self, target: &str, is_verbose: bool) -> Result<String> {
        let folder = self.package.download()?;
        let c_flags: Vec<String> = self
            .c_flags
            .split_whitespace()
            .map(|flag| flag.replace("{crate}", &folder.to_string_lossy()))
            .collect();
        let asserts = program("asserts", target, &c_flags)
            .arg("--all")
            .args(self.headers.split_whitespace())
            .output()?;
        ensure!(asserts.status.success(), "{}", String::from_utf8_lossy(&asserts.stderr));
        let gcc = Judge::new(Target::from_triple(target)?, Compiler::Gcc)?.with_flags(&c_flags);
        gcc.run(&["-fsyntax-only"], &String::from_utf8(asserts.stdout)?)
            .context("gcc disagrees with our numbers")?;

        let mut check = program("check", target, &c_flags);
        check
            .arg("--manifest-path")
            .arg(folder)
            .arg("--target-dir")
            .arg(checkout().join("target").join("audits"));
        // Unlike RUSTFLAGS, this leaves the program's own build alone.
        let variable = format!("CARGO_TARGET_{}_RUSTFLAGS", target.replace('-', "_").to_uppercase());
        check.env(variable, cross_rustflags(target)?).args(self.options.split_whitespace());
        let output =
            check.args(["--format=json", "--header"]).args(self.headers.split_whitespace()).output()?;
        let report: Value = serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        let list = |key: &str| report[key].as_array().map_or(&[][..], Vec::as_slice);
        for finding in list("mismatches").iter().chain(list("unchecked")).filter(|_| is_verbose) {
            println!("{}", finding["message"].as_str().or(finding["reason"].as_str()).unwrap_or(""));
        }
        if let Some(fault) = self.known_fault {
            ensure!(
                list("mismatches").iter().any(|mismatch| mismatch["item"] == fault),
                "the fault in `{fault}` was missed"
            );
        }
        Ok(format!(
            "{} checked, {} mismatched, {} unchecked",
            report["checked"],
            list("mismatches").len(),
            list("unchecked").len()
        ))
    }
}
