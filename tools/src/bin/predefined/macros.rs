//! Sets of macros: ours, a compiler's, and how they differ.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use c_layout_core::{Config, Input, MemoryHost, preprocess};
use c_layout_tools::Judge;

/// Each macro's name, and what follows it in its definition.
pub type Macros = BTreeMap<String, String>;

/// Families that c-layout does not define: `printf` formats, fixed-point and decimal arithmetic, and GPU scopes.
fn is_left_out(name: &str) -> bool {
    let is_fixed_point = name.contains("FRACT_")
        || name.contains("ACCUM_")
        || name.ends_with("BIT__") && name != "__CHAR_BIT__";
    let prefixes = ["__OPENCL_", "__MEMORY_SCOPE_", "__FPCLASS_", "__DEC32", "__DEC64", "__DEC128"];
    is_fixed_point || name.contains("_FMT") || prefixes.iter().any(|prefix| name.starts_with(prefix))
}

fn split(definition: &str) -> (String, String) {
    let (name, rest) = definition.split_at(definition.find([' ', '(']).unwrap_or(definition.len()));
    (name.into(), rest.trim_end().into())
}

/// The macros that some `#define` lines make.
pub fn defined_by(directives: &str) -> Macros {
    let definitions = directives.lines().filter_map(|line| line.strip_prefix("#define "));
    definitions.map(split).filter(|(name, _)| !is_left_out(name)).collect()
}

pub fn live(judge: &Judge) -> Result<Macros> {
    Ok(defined_by(&String::from_utf8(judge.run(&["-dM", "-E"], "")?)?))
}

pub fn ours(config: &Config) -> Result<Macros> {
    let output = preprocess(config, &[Input::Text("#".into())], &mut MemoryHost::default())?;
    Ok(output.macros.iter().map(|definition| split(definition)).collect())
}

/// The same text for two spellings of one type or number, such as `0x7fff` and `32767`.
fn meaning(body: &str, macros: &Macros) -> String {
    let body = macros.get(body.trim()).map_or(body, String::as_str).trim();
    // gcc writes a `double` as a cast `long double`.
    let body = body.strip_prefix("((double)").and_then(|inner| inner.strip_suffix("L)")).unwrap_or(body);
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
