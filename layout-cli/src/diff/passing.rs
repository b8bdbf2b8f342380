//! How a record travels when it is passed or returned by value, which its layout alone does not decide.

use std::collections::{BTreeSet, HashSet};

use c_layout_core::{Compiler, Convention, RecordId, RecordKind, Type, TypeId, Unit};

use super::item::{Item, Severity, changed};
use super::unread::Mentions;
use super::version::Version;
use crate::records::named_layout;

/// No ABI has registers for a larger record: eight 16-byte floats on POWER.
const LARGEST_IN_REGISTERS: u64 = 128;

/// The records that one version's functions and callbacks take or return by value.
pub struct Passed<'a> {
    unit: &'a Unit,
    parameters: HashSet<RecordId>,
    results: HashSet<RecordId>,
    mentions: Mentions<'a>,
    has_sysv_function: bool,
}

impl<'a> Passed<'a> {
    pub fn new(version: &'a Version) -> Self {
        let types = version.unit.types();
        let functions = || types.function_ids().map(|id| &types[id]);
        let record = |ty| if let Type::Record(id) = types[types.resolve(ty)] { Some(id) } else { None };
        Self {
            unit: &version.unit,
            parameters: functions()
                .flat_map(|function| &function.params)
                .filter_map(|param| record(param.ty))
                .collect(),
            results: functions().filter_map(|function| record(function.result)).collect(),
            mentions: Mentions::new(version),
            has_sysv_function: functions().any(|function| function.convention == Convention::SysV64),
        }
    }

    /// Whether a record is a parameter, and whether it is a result. A method that names it may make it either.
    fn uses(&self, id: RecordId) -> [bool; 2] {
        let is_mentioned = self.unit.record_name(id).is_some_and(|name| self.mentions.has(&name));
        [&self.parameters, &self.results].map(|records| is_mentioned || records.contains(&id))
    }

    /// Where the target's C ABI puts it, as far as that depends on more than its size. `None` if not known.
    fn registers(&self, id: RecordId, size: u64, scalars: &BTreeSet<Scalar>) -> Option<String> {
        let target = self.unit.abi().target();
        let by_size = Some("as its size decides".to_owned());
        match (target.arch(), target.os()) {
            ("x86_64", "windows" | "uefi") if !self.has_sysv_function => by_size,
            ("x86", "linux" | "android") => by_size,
            ("arm", _) if target.abi() == "eabi" => by_size,
            _ if scalars.iter().any(|scalar| scalar.class == Class::Other) => None,
            ("x86_64", _) if size > 16 || scalars.iter().any(|scalar| scalar.is_misaligned) => {
                Some("in memory".into())
            }
            ("x86_64", _) => {
                let is_integer = |word: u64| {
                    let mut inside =
                        scalars.iter().filter(|it| it.start < 64 * (word + 1) && it.end > 64 * word);
                    inside.any(|scalar| scalar.class == Class::Integer)
                };
                let words =
                    (0..size.div_ceil(8)).map(|word| if is_integer(word) { "an integer" } else { "an SSE" });
                Some(format!("in {} register", words.collect::<Vec<_>>().join(" and ")))
            }
            ("aarch64" | "arm", _) => {
                let width = scalars.first().map_or(0, |scalar| scalar.end - scalar.start);
                let are_alike =
                    scalars.iter().all(|it| it.class == Class::Float && it.end - it.start == width);
                let count = scalars.iter().map(|scalar| scalar.start).collect::<HashSet<_>>().len() as u64;
                let is_homogeneous = are_alike && (1..=4).contains(&count) && count * width == 8 * size;
                Some(if is_homogeneous { "in floating-point registers" } else { "as plain bytes" }.into())
            }
            // WebAssembly unwraps a record that has one member.
            ("wasm32" | "wasm64", _) if size <= 16 && !self.unit.types()[id].members.is_empty() => None,
            _ if scalars.iter().all(|scalar| scalar.class == Class::Integer) => by_size,
            _ => None,
        }
    }
}

/// Notes how calls change for a record whose size and offsets are as they were.
pub fn compare(item: &mut Item, (old, a): (&Passed, RecordId), (new, b): (&Passed, RecordId)) {
    let (x, y) = (&old.unit.types()[a], &new.unit.types()[b]);
    let (Ok(layout), Ok(_), true) = (named_layout(old.unit, a), &y.layout, item.moves.is_empty()) else {
        return;
    };
    item.keeps_layout = true;
    let [is_parameter, is_result] = [0, 1].map(|index| old.uses(a)[index] && new.uses(b)[index]);
    let how = |by_address| if by_address { "through a hidden pointer" } else { "as a C struct" };
    if is_parameter {
        item.moves.extend(changed("passed", how(x.is_passed_by_address), how(y.is_passed_by_address)));
    }
    if is_result {
        item.moves.extend(changed("returned", how(x.is_returned_by_address), how(y.is_returned_by_address)));
    }
    let is_copied = (is_parameter && !y.is_passed_by_address) || (is_result && !y.is_returned_by_address);
    if !is_copied || !item.moves.is_empty() || layout.size > LARGEST_IN_REGISTERS {
        return;
    }
    let (before, after) = (scalars(old.unit, a), scalars(new.unit, b));
    match (old.registers(a, layout.size, &before), new.registers(b, layout.size, &after)) {
        (Some(was), Some(now)) => item.moves.extend(changed("by value it goes", was, now)),
        _ if before == after => {}
        _ => item.note(
            Severity::Unchecked,
            "it is passed by value, and its members may now choose other registers",
        ),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Integer,
    Float,
    /// A vector, or a float that has rules of its own.
    Other,
}

/// A number or pointer somewhere in a record, with its place in bits.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Scalar {
    start: u64,
    end: u64,
    class: Class,
    is_misaligned: bool,
    /// How many arms the unions around it have. Some ABIs do not look into a union, or only into one of one arm.
    arms: usize,
}

fn scalars(unit: &Unit, record: RecordId) -> BTreeSet<Scalar> {
    let types = unit.types();
    let (mut found, mut seen) = (BTreeSet::new(), HashSet::new());
    let mut records = vec![(record, 0, 0)];
    while let Some((id, start, arms)) = records.pop() {
        let members = &types[id].members;
        let arms = if types[id].kind == RecordKind::Union { members.len().max(arms) } else { arms };
        for member in members.iter().filter(|member| member.bit_size > 0) {
            let (start, end) = (start + member.bit_offset, start + member.bit_offset + member.bit_size);
            if member.bit_width.is_some() {
                // On x86-64, clang takes an unnamed one for padding.
                let is_padding = member.name.is_none()
                    && unit.abi().compiler() != Compiler::Gcc
                    && unit.abi().target().arch() == "x86_64";
                found.extend((!is_padding).then_some(Scalar {
                    start,
                    end,
                    class: Class::Integer,
                    is_misaligned: false,
                    arms,
                }));
                continue;
            }
            let ty = element(unit, member.ty);
            let Ok(layout) = unit.layout(ty) else { continue };
            let bits = 8 * layout.size.max(1);
            for start in (start..end).step_by(bits as usize) {
                let class = match types[ty] {
                    Type::Record(inner) => {
                        records.extend(Some((inner, start, arms)).filter(|&place| seen.insert(place)));
                        continue;
                    }
                    Type::Float(_) if layout.size <= 8 => Class::Float,
                    Type::Float(_) | Type::Vector { .. } | Type::Atomic(_) => Class::Other,
                    _ => Class::Integer,
                };
                let is_misaligned = start % (8 * layout.align) != 0;
                found.insert(Scalar { start, end: start + bits, class, is_misaligned, arms });
            }
        }
    }
    found
}

/// What a type is a row of.
fn element(unit: &Unit, mut ty: TypeId) -> TypeId {
    let types = unit.types();
    while let Type::Array { element, .. } | Type::Complex(element) = types[types.resolve(ty)] {
        ty = element;
    }
    types.resolve(ty)
}
