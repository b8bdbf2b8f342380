//! The macros that a compiler defines before it reads anything.
//!
//! Those that follow from the target's types are computed. The rest are in `table.txt`, which
//! `cargo run -p c-layout-tools --bin predefined -- --write` derives from the compilers.

mod queries;
mod types;

pub(crate) use queries::answer;
pub(crate) use types::libc_fast_type;

use crate::config::Config;
use crate::flags::{matches_any, push_directives};
use crate::lex::is_word_byte;
use crate::source::length_through;
use crate::target::{Abi, Compiler};

/// Sections of directives, each under a line `@key`. Later sections amend earlier ones.
const TABLE: &str = include_str!("table.txt");

/// The predefined names that do not start with an underscore, and that ISO dialects therefore lack.
const UNRESERVED: &str = "linux unix i386 WIN32 WIN64 WINNT sun sparc mips MIPSEB MIPSEL mc68000 mc68020 AVR MSP430 \
    TARGET_OS_* TARGET_IPHONE_SIMULATOR IBSOutlet* PPC powerpc vector pixel";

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
        keys += &format!("|gcc|gcc {cpu} {os}");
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
    if abi.compiler() == Compiler::Msvc {
        text = only_microsoft(&text);
    }
    text += &computed(config, abi);
    text += &config.flags.implied;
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
        if !name.starts_with("__") && name != "_ILP32"
            || matches_any(name, "__cpp_* __STDC_NO_* __BOOL_DEFINED")
        {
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
        push_directives("__STRICT_ANSI__", &mut text);
        for name in UNRESERVED.split(' ') {
            if !name.starts_with("TARGET_") {
                text += &format!("#undef {name}\n");
            }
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
    if is_cpp {
        *text += &format!("#define __cplusplus {version}L\n");
    } else if !version.is_empty() {
        *text += &format!("#define __STDC_VERSION__ {version}L\n");
    }
}

/// Whether the predefined macros could matter to `text`: it has a directive, or a word that may be one.
pub(crate) fn may_be_named_in(text: &[u8]) -> bool {
    let (mut at, len) = (0, text.len());
    while at < len {
        let start = at;
        while at < len && is_word_byte(text[at]) {
            at += 1;
        }
        let is_suspect = match text[start..at] {
            [] => matches!(text[at..], [b'#' | b'\\', ..] | [b'%', b':', ..] | [b'?', b'?', ..]),
            // Keywords everywhere, whereas `__declspec` and `_stdcall` are macros on some targets.
            [b'_', ..] => !matches!(
                &text[start..at],
                b"__attribute__" | b"_Bool" | b"_Alignas" | b"_Atomic" | b"_Complex"
            ),
            [b'i', b'n', b't', ..] | [b'u', b'i', ..] | [b's', b't', ..] => false,
            [_, _, _, ..] => matches_any(std::str::from_utf8(&text[start..at]).unwrap_or(""), UNRESERVED),
            _ => false,
        };
        if is_suspect {
            return true;
        }
        at += usize::from(at == start);
    }
    false
}

/// Whether `-mcpu=` and its kin can change this macro.
pub(crate) fn describes_processor(name: &str) -> bool {
    let about_abi = "__ARM_EABI__ __ARM_PCS* __ARM_SIZEOF_* __ARM_BIG_ENDIAN __ARM_64BIT_STATE __ARM_32BIT_STATE \
        __riscv_xlen __riscv_float_abi_* __riscv_abi_* __riscv_cmodel_*";
    matches_any(name, "__ARM_* __thumb* __THUMB* __riscv_* __wasm_* __loongarch_* __GCC_HAVE_SYNC_*")
        && !matches_any(name, about_abi)
}
