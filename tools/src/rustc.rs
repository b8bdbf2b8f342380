//! What rustc says of its targets.

use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

/// The parts of a target's specification that bear on C.
pub struct Spec {
    /// rustc's name for the target.
    pub triple: String,
    /// LLVM's name for it.
    pub llvm_triple: String,
    /// LLVM's name for its ABI, or empty.
    pub llvm_abi: String,
    /// `cfg(target_arch)`.
    pub arch: String,
    /// `cfg(target_os)`.
    pub os: String,
    /// `cfg(target_env)`.
    pub env: String,
    /// `cfg(target_abi)`.
    pub abi: String,
    /// `cfg(target_endian = "big")`.
    pub is_big_endian: bool,
    /// The bits in a pointer.
    pub pointer_bits: u64,
    /// The bits in `c_int`.
    pub int_bits: u64,
    /// Whether a `repr(C)` enum may be a single byte.
    pub has_short_enums: bool,
}

impl Spec {
    /// Every target of the installed rustc, in alphabetical order.
    pub fn all() -> Result<&'static [Spec]> {
        static SPECS: OnceLock<Vec<Spec>> = OnceLock::new();
        if let Some(specs) = SPECS.get() {
            return Ok(specs);
        }
        let output = Command::new("rustc")
            .env("RUSTC_BOOTSTRAP", "1")
            .args(["-Zunstable-options", "--print", "all-target-specs-json"])
            .output()
            .context("cannot run rustc")?;
        ensure!(output.status.success(), "rustc failed: {}", String::from_utf8_lossy(&output.stderr));
        let json: Map<String, Value> = serde_json::from_slice(&output.stdout)?;
        let mut specs: Vec<Spec> = json.iter().map(|(triple, json)| Spec::read(triple, json)).collect();
        specs.sort_by(|a, b| a.triple.cmp(&b.triple));
        Ok(SPECS.get_or_init(|| specs))
    }

    /// The target with this triple.
    pub fn of(triple: &str) -> Result<&'static Spec> {
        let spec = Spec::all()?.iter().find(|spec| spec.triple == triple);
        spec.with_context(|| format!("the installed rustc does not know {triple}"))
    }

    fn read(triple: &str, json: &Value) -> Spec {
        let text = |key: &str| json[key].as_str().unwrap_or_default().to_owned();
        // Older rustcs write numbers as strings.
        let number = |key: &str| json[key].as_u64().or_else(|| text(key).parse().ok());
        Spec {
            triple: triple.to_owned(),
            llvm_triple: text("llvm-target"),
            llvm_abi: text("llvm-abiname"),
            arch: text("arch"),
            os: json["os"].as_str().unwrap_or("none").to_owned(),
            env: text("env"),
            abi: text("abi"),
            is_big_endian: text("target-endian") == "big",
            pointer_bits: number("target-pointer-width").unwrap_or_default(),
            int_bits: number("target-c-int-width").unwrap_or(32),
            has_short_enums: number("c-enum-min-bits") == Some(8),
        }
    }
}
