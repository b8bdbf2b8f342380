//! Sets of macros: ours, a compiler's, and how they differ.

use std::collections::{BTreeMap, BTreeSet};

use std::sync::LazyLock;

use anyhow::Result;
use c_layout_core::{Config, Input, MemoryHost, preprocess};
use c_layout_tools::Judge;
use regex::Regex;

/// Each macro's name, and what follows it in its definition.
pub type Macros = BTreeMap<String, String>;

/// Families that no declaration depends on, and that c-layout therefore does not define.
static LEFT_OUT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^\#define\ (?:
          \w+_FMT\w+                                          # printf formats
        | \w+(?:FRACT|ACCUM)_\w+ | \w+_[FI]BIT__ | __DEC\d\w+ # fixed-point and decimal arithmetic
        | __(?:OPENCL|MEMORY_SCOPE|FPCLASS)_\w+               # operands of builtins
        | \w+\ __builtin_(?:ppc|altivec|[a-z_0-9]+$)          # other names for builtins
        | __FLT\d+X?_(?:D|E|H|I|MI|MAX_[1E])\w+ | __FLT64X\w+ | \w+_NORM_MAX__
        | (?:_Bool|bool|vector|pixel)\ .*                     # AltiVec keywords, which only look like macros
        | \w+_CHARSET_NAME | \w+_encoding__ | __GCC_HAVE_DWARF2_CFI_ASM
    )";
    Regex::new(pattern).expect("the pattern is valid")
});

fn split(definition: &str) -> (String, String) {
    let (name, rest) = definition.split_at(definition.find([' ', '(']).unwrap_or(definition.len()));
    (name.into(), rest.trim_end().into())
}

/// The macros that some `#define` lines make.
pub fn defined_by(directives: &str) -> Macros {
    let kept = directives.lines().filter(|line| !LEFT_OUT.is_match(line));
    kept.filter_map(|line| line.strip_prefix("#define ")).map(split).collect()
}

pub fn live(judge: &Judge) -> Result<Macros> {
    // clang works this one out when asked, and does not list it.
    let ask = |value| format!("#if __FLT_EVAL_METHOD__ == {value}\n#define EVAL_METHOD {value}\n#endif\n");
    let listed = judge.run(&["-dM", "-E", "-nostdinc"], &[-1, 0, 1, 2].map(ask).concat())?;
    let mut macros = defined_by(&String::from_utf8(listed)?);
    if let Some(method) = macros.remove("EVAL_METHOD") {
        macros.insert("__FLT_EVAL_METHOD__".into(), method);
    }
    Ok(macros)
}

pub fn ours(config: &Config) -> Result<Macros> {
    let output = preprocess(
        config,
        &[Input::Bytes { name: "empty".into(), bytes: Vec::new() }],
        &mut MemoryHost::default(),
    )?;
    Ok(output.macros.iter().map(|definition| split(definition)).collect())
}

/// The same text for two spellings of one type or number, such as `0x7fff` and `32767`.
fn meaning(body: &str, macros: &Macros) -> String {
    if let Some(named) = macros.get(body.trim()).filter(|named| named.trim() != body.trim()) {
        return meaning(named, macros);
    }
    let body = body.trim();
    // gcc writes a `double` as a cast `long double`.
    let cast = body.strip_prefix("((double)").or(body.strip_prefix("double("));
    let body = cast.and_then(|inner| inner.strip_suffix("L)")).unwrap_or(body);
    let (digits, suffix) = body.split_at(body.trim_end_matches(['U', 'L', 'F']).len());
    if let Some(Ok(value)) = digits.strip_prefix("0x").map(|hex| u64::from_str_radix(hex, 16)) {
        return format!("{value}{suffix}");
    }
    // Compilers print a limit to different lengths, all enough to tell it from its neighbours.
    if let Some((Ok(mantissa), exponent)) = digits.split_once('e').map(|(m, e)| (m.parse::<f64>(), e)) {
        let precision = if matches!(exponent, "+38" | "-38" | "-7" | "-45") { 6 } else { 13 };
        return format!("{mantissa:.precision$}e{exponent}{suffix}");
    }
    let mut words: Vec<&str> = body.split(' ').filter(|word| *word != "int").collect();
    if body.ends_with("int") || body.contains("signed") {
        words.sort_unstable();
    }
    words.concat()
}

pub fn agree(ours: Option<&String>, theirs: Option<&String>, macros: &Macros) -> bool {
    ours == theirs || ours.map(|body| meaning(body, macros)) == theirs.map(|body| meaning(body, macros))
}

pub fn differences(ours: &Macros, theirs: &Macros) -> Vec<String> {
    let names: BTreeSet<&String> = ours.keys().chain(theirs.keys()).collect();
    let differing = names.into_iter().filter(|&name| !agree(ours.get(name), theirs.get(name), theirs));
    differing.map(|name| format!("{name} is {:?}, not {:?}", theirs.get(name), ours.get(name))).collect()
}
