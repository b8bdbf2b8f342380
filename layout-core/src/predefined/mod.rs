//! The macros that a compiler defines before it reads anything.
//!
//! Those that follow from the target's types are computed. The rest are in `table.txt`, which
//! `cargo run -p c-layout-tools --bin predefined -- --write` derives from the compilers.

mod queries;
mod types;

pub(crate) use queries::answer;
pub(crate) use types::libc_fast_type;

use crate::config::Config;
use crate::flags::{matches_any, microsoft, push_directives};

use crate::source::length_through;
use crate::target::{Abi, Compiler};

/// Sections of directives, each under a line `@key`. Later sections amend earlier ones.
const TABLE: &str = include_str!("table.txt");

/// The predefined names that do not start with an underscore, and that ISO dialects therefore lack.
const UNRESERVED: &str = "linux unix i386 WIN32 WIN64 WINNT sun sparc mips MIPSEB MIPSEL mc68000 mc68020 \
    AVR MSP430 PPC powerpc LANGUAGE_C R3000 R4000";

/// The other predefined names that do not start with `__`, or with `_` and a capital.
const OTHER_NAMES: &str = "TARGET_* _cdecl _stdcall _fastcall _thiscall _pascal _mips UNICODE";

/// The names that start with `__` and that MSVC defines too.
const SHARED_WITH_MSVC: &str = "__cpp_* __STDC_NO_* __STDCPP_THREADS__ __BOOL_DEFINED __SANITIZE_ADDRESS__ \
    __AVX__ __AVX2__ __AVX512F__ __AVX512BW__ __AVX512CD__ __AVX512DQ__ __AVX512VL__";

/// What the generator of the table must know: the keys of the sections that apply to `config`, from the
/// most general, and the directives that are computed instead.
#[doc(hidden)]
pub fn predefined_parts(config: &Config) -> (Vec<String>, String) {
    let abi = config.abi();
    (keys(config, &abi), computed(config, &abi))
}

/// Every compiler starts from what clang defines for the target, since clang knows them all.
fn keys(config: &Config, abi: &Abi) -> Vec<String> {
    let target = config.target;
    let (arch, cpu, os, env, triple) =
        (target.arch(), target.cpu(), target.os(), target.env(), target.triple());
    let system = if target.is_apple() { "apple" } else { os };
    let mut keys = format!(
        "all|arch {arch}|system {system}|os {os}|env {os} {env}|cpu {cpu}|abi {arch} {}|pair {arch} {system}|\
         chip {cpu} {system}|target {triple}",
        target.abi()
    );
    let compiler = if abi.compiler() == Compiler::Gcc { "gcc" } else { "clang" };
    if compiler == "gcc" {
        keys += &format!("|gcc|gcc {cpu} {os} {}", if arch == "powerpc64" { "" } else { target.abi() });
    }
    let language = if config.flags.is_cpp { "c++" } else { "c" };
    if config.flags.is_cpp {
        keys += &format!(
            "|{compiler} c++|{compiler} c++ os {os}|{compiler} c++ env {os} {env}|{compiler} c++ target {triple}"
        );
    }
    if config.flags.standard.is_some() && env != "msvc" {
        keys += &format!("|{compiler} {language} {}", config.standard());
    }
    let mut list = Vec::new();
    for key in keys.split('|') {
        list.push(key.trim_end().to_owned());
    }
    list
}

/// The directives that define every predefined macro.
pub(crate) fn text(config: &Config, abi: &Abi) -> String {
    let mut text = String::with_capacity(32 << 10);
    if config.flags.no_target_macros {
        push_standard(config, abi, &mut text);
        return text;
    }
    let (keys, table) = (keys(config, abi), TABLE.as_bytes());
    let (mut at, mut wanted) = (length_through(b'@', table), Vec::new());
    for key in &keys {
        wanted.push(key.as_bytes());
    }
    let wanted = &wanted[..];
    while at < table.len() {
        let (section, end) = (&table[at..], at + length_through(b'@', &table[at..]));
        let mut index = 0;
        while index < wanted.len() {
            let len = wanted[index].len();
            if len < section.len()
                && matches!(section[len], b'\n' | b'\r')
                && section.starts_with(wanted[index])
            {
                text += TABLE[at + len..end].trim_end_matches('@');
            }
            index += 1;
        }
        at = end;
    }
    let is_msvc = abi.compiler() == Compiler::Msvc;
    if is_msvc {
        text = only_microsoft(&text);
    }
    text += &computed(config, abi);
    if abi.has_msvc_layout() {
        microsoft::push_macros(config, &mut text);
    }
    let flagged = flagged(config);
    text + &if is_msvc { only_microsoft(&flagged) } else { flagged }
}

/// The directives that gcc and clang make of the flags.
fn flagged(config: &Config) -> String {
    let mut text = config.flags.implied.clone();
    for name in ["address", "hwaddress", "thread"] {
        if config.flags.sanitizes(name) {
            text += &format!("#define __SANITIZE_{}__ 1\n", name.to_ascii_uppercase());
        }
    }
    if config.compiler == Compiler::Clang {
        text = text.replace("_OPENMP 201511", "_OPENMP 202011");
    }
    if let Ok(processor) = config.processor() {
        text += &processor.directives;
    }
    text
}

/// Keeps the directives that clang has only to imitate MSVC.
fn only_microsoft(directives: &str) -> String {
    let mut kept = String::new();
    for line in directives.lines() {
        let name = line.split(' ').nth(1).unwrap_or("");
        if !name.starts_with("__") && name != "_ILP32" || matches_any(name, SHARED_WITH_MSVC) {
            kept += line;
            kept += "\n";
        }
    }
    kept
}

fn computed(config: &Config, abi: &Abi) -> String {
    let mut text = String::with_capacity(16 << 10);
    types::push_macros(abi, &mut text);
    push_standard(config, abi, &mut text);
    if config.flags.is_strict && !abi.has_msvc_layout() {
        push_directives("__STRICT_ANSI__ -__GLIBCXX_TYPE_INT_N_0 -__GLIBCXX_BITSIZE_INT_N_0", &mut text);
        for name in UNRESERVED.split(' ') {
            text += &format!("#undef {name}\n");
        }
    }
    text
}

fn push_standard(config: &Config, abi: &Abi, text: &mut String) {
    let (is_cpp, is_gcc) = (config.flags.is_cpp, abi.compiler() == Compiler::Gcc);
    let version = match (is_cpp, config.standard()) {
        (_, 1989) => "",
        (_, 1994) => "199409",
        (_, 1998) => "199711",
        (_, 1999) => "199901",
        (false, 2011) => "201112",
        (true, 2011) => "201103",
        (_, 2014) => "201402",
        (false, 2017) => "201710",
        (true, 2017) => "201703",
        (_, 2020) => "202002",
        (false, _) => {
            if is_gcc {
                "202000"
            } else {
                "202311"
            }
        }
        (true, _) => {
            if is_gcc {
                "202100"
            } else {
                "202302"
            }
        }
    };
    *text += &format!("#define __STDC_HOSTED__ {}\n", u8::from(!config.flags.is_freestanding));
    if !abi.has_msvc_layout() {
        *text += "#define __STDC__ 1\n";
    } else if is_cpp {
        *text += &format!("#define _MSVC_LANG {version}L\n");
    }
    // Unless told otherwise, MSVC owns to no standard newer than C89 and C++98.
    let is_msvc = abi.compiler() == Compiler::Msvc;
    if is_cpp {
        *text += &format!("#define __cplusplus {}L\n", if is_msvc { "199711" } else { version });
    } else if !version.is_empty() && (!is_msvc || config.flags.standard.is_some()) {
        *text += &format!("#define __STDC_VERSION__ {version}L\n");
    }
}

/// Whether the predefined macros could matter to `text`: it has a word that may be one, or includes a
/// file, or can make new words.
pub(crate) fn may_be_named_in(text: &[u8]) -> bool {
    let (mut at, len) = (0, text.len());
    while at < len {
        let start = at;
        while at < len && matches!(text[at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_') {
            at += 1;
        }
        if at == start {
            let next = if at + 1 < len { text[at + 1] } else { 0 };
            if matches!((text[at], next), (b'#', b'#') | (b'%', b':') | (b'?', b'?') | (b'\\', _)) {
                return true;
            }
            at += 1;
        } else if at - start > 2 && may_be_predefined(&text[start..at]) {
            return true;
        }
    }
    false
}

fn may_be_predefined(word: &[u8]) -> bool {
    match word {
        b"__attribute__" | b"_Bool" | b"_Alignas" | b"_Atomic" | b"_Complex" => false,
        [b'_', b'_' | b'A'..=b'Z', ..] | b"include" | b"include_next" | b"import" => true,
        [b'_' | b'A'..=b'Z', ..]
        | [b'i', b'3', ..]
        | [b'l', b'i', ..]
        | [b'm', b'c' | b'i', ..]
        | [b'p', b'o', ..]
        | [b's', b'p' | b'u', ..]
        | [b'u', b'n', b'i', b'x'] => {
            let word = std::str::from_utf8(word).unwrap_or("");
            matches_any(word, UNRESERVED) || matches_any(word, OTHER_NAMES)
        }
        _ => false,
    }
}

/// Whether `-mcpu=` and its kin can change this macro.
pub(crate) fn describes_processor(name: &str) -> bool {
    let about_abi = "__ARM_EABI__ __ARM_PCS* __ARM_SIZEOF_* __ARM_BIG_ENDIAN __ARM_64BIT_STATE __ARM_32BIT_STATE \
        __riscv_xlen __riscv_float_abi_* __riscv_abi_* __riscv_cmodel_*";
    matches_any(name, "__ARM_* __thumb* __THUMB* __riscv_* __wasm_* __loongarch_* __GCC_HAVE_SYNC_*")
        && !matches_any(name, about_abi)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_table_makes_a_text_wait_for_it() {
        let names = TABLE.lines().filter_map(|line| line.strip_prefix("#define ")?.split([' ', '(']).next());
        let missed: Vec<&str> = names.filter(|name| !may_be_named_in(name.as_bytes())).collect();
        assert_eq!(missed, [""; 0]);
        assert!(!may_be_named_in(
            b"#pragma pack(1)\nstruct S { unsigned _pad; uint8_t A; } __attribute__((packed))"
        ));
    }
}
