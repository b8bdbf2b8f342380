//! Reads clang's answers from its IR and its dump of record layouts, which need no back end.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Context, Result};

use crate::ask::VALUES;
use crate::{Answers, BitField, Bits, Judge};

const HOLDER: &str = "struct c_layout_holder_";

pub(crate) fn ask(judge: &Judge, mut source: String, bit_fields: &[BitField]) -> Result<Answers> {
    // The dump names types its own way, so each goes in a struct whose name is known.
    let mut holders = HashMap::new();
    for field in bit_fields {
        let index = holders.len();
        if *holders.entry(&field.ty).or_insert(index) == index {
            writeln!(source, "{HOLDER}{index} {{ {} it; }};", field.ty)?;
            writeln!(source, "typedef char c_layout_force_{index}[sizeof({HOLDER}{index}) + 1];")?;
        }
    }
    let ir = tempfile::NamedTempFile::new()?;
    let ir_path = ir.path().to_string_lossy();
    let mut args = vec![
        "-w",
        "-Wno-incompatible-ms-struct",
        "-ferror-limit=0",
        "-fno-caret-diagnostics",
        "-S",
        "-emit-llvm",
        "-o",
        &ir_path,
    ];
    if !bit_fields.is_empty() {
        args.extend(["-Xclang", "-fdump-record-layouts"]);
    }
    let places = places(&String::from_utf8_lossy(&judge.run(&args, &source)?));
    let find = |field: &BitField| {
        let place = places.get(&format!("{HOLDER}{}.it.{}", holders[&field.ty], field.member));
        place.copied().with_context(|| format!("{judge} shows no bit-field {} in {}", field.member, field.ty))
    };
    Ok(Answers {
        values: values(&String::from_utf8_lossy(&std::fs::read(ir.path())?))?,
        bit_fields: bit_fields.iter().map(find).collect::<Result<_>>()?,
    })
}

/// Reads `@name = global [3 x i64] [i64 1, i64 -7, i64 1], align 8`.
fn values(ir: &str) -> Result<Vec<u64>> {
    let line = ir.lines().find(|line| line.starts_with('@') && line.contains(VALUES));
    let list = line.and_then(|line| line.split_once("i64] [")?.1.split_once(']'));
    let items = list.context("clang's IR has no constant array of values")?.0.split(", ");
    let number = |item: &str| item.trim_start_matches("i64 ").parse::<i64>().map(|value| value as u64);
    items.map(|item| number(item).with_context(|| format!("`{item}` is not a number"))).collect()
}

/// Maps the path of each bit-field in a holder to its place, from lines such as `4:1-3 |     int b`.
fn places(dump: &str) -> HashMap<String, Bits> {
    let mut places = HashMap::new();
    let mut path: Vec<&str> = Vec::new();
    for (place, text) in dump.lines().filter_map(|line| line.split_once(" | ")) {
        let depth = (text.len() - text.trim_start().len()) / 2;
        path.truncate(depth);
        // An anonymous member's line ends in a space, which gives it an empty name.
        let text = text.trim_end_matches(" (empty)");
        path.push(if depth == 0 { text } else { text.rsplit(' ').next().unwrap_or_default() });
        if path[0].starts_with(HOLDER)
            && let Some(bits) = bits(place.trim())
        {
            let names: Vec<&str> = path.iter().copied().filter(|name| !name.is_empty()).collect();
            places.insert(names.join("."), bits);
        }
    }
    places
}

fn bits(place: &str) -> Option<Bits> {
    let (byte, range) = place.split_once(':')?;
    let (first, last) = range.split_once('-')?;
    let (byte, first, last): (u64, u64, u64) = (byte.parse().ok()?, first.parse().ok()?, last.parse().ok()?);
    Some(Bits { offset: 8 * byte + first, size: last - first + 1 })
}
