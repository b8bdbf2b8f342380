//! The answers to `__has_attribute`, `__has_builtin` and their kin.
//!
//! `queries.txt` has what gcc and clang answer for the names that headers ask about. Any other name is 0.

use crate::config::Config;
use crate::flags::matches_any;
use crate::target::{Abi, Compiler};

/// Rows of `COMPILER LANGUAGE OPERATOR VALUE: NAMES`, where `*` is either compiler or language.
const ANSWERS: &str = include_str!("queries.txt");

/// The attributes that exist only on some targets.
const WINDOWS_ATTRIBUTES: &str = "dllimport dllexport selectany";
const X86_ATTRIBUTES: &str = "stdcall fastcall thiscall cdecl regparm ms_abi sysv_abi ms_struct gcc_struct \
    force_align_arg_pointer nocf_check indirect_return ms_hook_prologue";

/// The value of `operator(subject)`.
pub(crate) fn answer(operator: &str, subject: &str, config: &Config, abi: &Abi) -> u32 {
    let (target, is_gcc) = (config.target, abi.compiler() == Compiler::Gcc);
    let (scope, name) = subject.rsplit_once("::").unwrap_or(("", subject));
    let is_bare = matches!(operator, "__has_builtin" | "__is_identifier" | "__has_constexpr_builtin");
    let name = if is_bare { name } else { without_underscores(name) };
    let recorded = |operator: &str| recorded(operator, name, is_gcc, config.flags.is_cpp);
    u32::from(match (operator, without_underscores(scope)) {
        ("__is_target_arch", _) => {
            name == target.arch() || name == target.cpu() || (name, target.arch()) == ("arm64", "aarch64")
        }
        ("__is_target_vendor", _) => target.triple().split('-').nth(1) == Some(name),
        ("__is_target_os", _) => {
            name == target.os()
                || name == "darwin" && target.is_apple()
                || (name, target.os()) == ("macosx", "macos")
        }
        ("__is_target_environment", _) => {
            target.triple().ends_with(&format!("-{}", name.replace("simulator", "sim")))
        }
        ("__is_identifier", _) => recorded("keyword") == 0,
        ("__has_warning", _) => name.starts_with("\"-W"),
        ("__has_declspec_attribute", _) => abi.has_ms_extensions() && recorded(operator) != 0,
        ("__has_feature" | "__has_extension", _) if name.ends_with("_sanitizer") => {
            config.flags.sanitizes(name.trim_end_matches("_sanitizer").trim_end_matches("_behavior"))
        }
        (_, "gnu") => return answer("__has_attribute", name, config, abi).min(1),
        (_, "clang" | "_Clang") if !is_gcc => recorded("__has_attribute") != 0,
        ("__has_attribute", "") if matches_any(name, WINDOWS_ATTRIBUTES) => {
            matches!(target.os(), "windows" | "cygwin" | "uefi")
        }
        ("__has_attribute", "") if is_gcc && !abi.is_x86() && matches_any(name, X86_ATTRIBUTES) => false,
        (_, "") => return recorded(operator),
        _ => false,
    })
}

fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

fn recorded(operator: &str, name: &str, is_gcc: bool, is_cpp: bool) -> u32 {
    let (compiler, language) = (if is_gcc { "gcc" } else { "clang" }, if is_cpp { "c++" } else { "c" });
    for row in ANSWERS.lines() {
        let Some((head, names)) = row.split_once(':') else { continue };
        let mut words = head.split(' ');
        let mut fits = |wanted: &str| words.next().is_some_and(|word| word == "*" || word == wanted);
        if fits(compiler) && fits(language) && fits(operator) && matches_any(name, names) {
            return words.next().and_then(|value| value.parse().ok()).unwrap_or(0);
        }
    }
    0
}
