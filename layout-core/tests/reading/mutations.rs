//! Seeded damage to the fixtures never panics, and whatever still has a layout has a possible one.

use c_layout_core::{RecordKind, Unit};
use fastrand::Rng;

use crate::{text, try_file};

const CHECK: &str = include_str!("../fixtures/check.h");
const FIXTURES: [&str; 9] = [
    include_str!("../fixtures/attributes.c"),
    include_str!("../fixtures/c23.c"),
    include_str!("../fixtures/classes.cpp"),
    include_str!("../fixtures/constants.c"),
    include_str!("../fixtures/declarators.c"),
    include_str!("../fixtures/initializers.c"),
    include_str!("../fixtures/microsoft.c"),
    include_str!("../fixtures/namespaces.cpp"),
    include_str!("../fixtures/pragmas.c"),
];

/// Splits into words and single other characters.
fn pieces(source: &str) -> Vec<&str> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let chunks = source.as_bytes().chunk_by(|&a, &b| is_word(a) && is_word(b) || a == b':' && b == b':');
    chunks.map(|chunk| std::str::from_utf8(chunk).unwrap()).collect()
}

fn damaged(rng: &mut Rng, original: &[&str]) -> String {
    let mut pieces = original.to_vec();
    for _ in 0..rng.usize(1..12) {
        let (at, other) = (rng.usize(..pieces.len()), rng.usize(..pieces.len()));
        // A broken directive would end the parse before it began.
        if pieces[..=at].iter().rev().take_while(|piece| **piece != "\n").any(|piece| *piece == "#") {
            continue;
        }
        match rng.u8(..20) {
            0 => pieces.truncate(at + 1),
            1..6 => pieces[at] = " ",
            6..10 => pieces[at] = pieces[other],
            10..15 => pieces.insert(at, pieces[other]),
            _ => pieces.insert(
                at,
                rng.choice(["<", ">", "{", "}", "(", ")", "[", ";", ",", "*", ":", "=", "-", "0"]).unwrap(),
            ),
        }
    }
    pieces.concat()
}

fn check_layouts(unit: &Unit) {
    let types = unit.types();
    for record in types.record_ids().map(|id| &types[id]) {
        let Ok(layout) = &record.layout else { continue };
        assert!(layout.align.is_power_of_two());
        let mut end = 0;
        for member in record.members.iter().filter(|member| member.bit_size != 0) {
            assert!(member.bit_offset >= end && member.bit_offset + member.bit_size <= 8 * layout.size);
            if record.kind == RecordKind::Struct {
                end = member.bit_offset + member.bit_size;
            }
        }
    }
    for object in unit.objects() {
        assert!(!unit.spell(object.ty).is_empty());
    }
}

#[test]
fn damaged_headers_never_panic() {
    let rounds = std::env::var("C_LAYOUT_MUTATIONS").map_or(60, |count| count.parse().unwrap());
    // The assertions become constants, so that a false one does not end the parse.
    let check = format!(
        "{CHECK}\n#undef IS\n#define IS(condition) enum {{ NAME(__COUNTER__) = (condition) }}\n#define NAME(n) GLUE(n)\n#define GLUE(n) is##n\n"
    );
    for (index, fixture) in FIXTURES.into_iter().enumerate() {
        let mut rng = Rng::with_seed(index as u64);
        let judges: Vec<&str> = fixture.lines().filter_map(|line| line.strip_prefix("// judge: ")).collect();
        let source = fixture.replace("#include \"check.h\"", "");
        let (original, mut parsed) = (pieces(&source), 0);
        for round in 0..rounds {
            let setup = format!("{} -ffreestanding", judges[round % judges.len()]);
            let source = check.clone() + &damaged(&mut rng, &original);
            let outcome = std::panic::catch_unwind(|| {
                let units = [try_file(&setup, source.as_bytes()), text(&setup, &source)];
                units.iter().flatten().inspect(|unit| check_layouts(unit)).count()
            });
            parsed += outcome.unwrap_or_else(|_| panic!("on {setup}:\n{source}"));
        }
        assert!(parsed > rounds / 4, "the damage stopped the preprocessor, and the parser went untried");
    }
}
