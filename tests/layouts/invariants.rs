//! What C guarantees of every layout, on random records for every target.

use std::fmt::Write;

use c_layout_core::{Compiler, RecordKind, Target};
use fastrand::Rng;

use crate::read;

const RECORDS: usize = 12;

fn random_records(rng: &mut Rng) -> String {
    let mut text = String::new();
    for record in 0..RECORDS {
        let pack = rng.choice(["", "", "", "1", "2", "8"]).unwrap();
        let keyword = rng.choice(["struct", "struct", "union"]).unwrap();
        writeln!(text, "#pragma pack({pack})\ntypedef {keyword} {{ char first;").unwrap();
        for member in 0..rng.u32(..8) {
            let (integer, bits) =
                rng.choice([("char", 8), ("short", 16), ("long", 32), ("long long", 64)]).unwrap();
            let other =
                rng.choice(["double", "long double", "void *", "_Atomic int", "float _Complex"]).unwrap();
            text += &match rng.u32(..7) {
                0 | 1 => format!("{integer} m{member} : {}", rng.u32(1..=bits)),
                2 => format!("{integer} : {};{other} m{member}", rng.u32(..3)),
                3 => format!("{integer} m{member}[{}]", rng.u32(..4)),
                4 if record > 0 => format!("R{} m{member}", rng.usize(..record)),
                5 => format!("{other} m{member} __attribute__((aligned({})))", 1 << rng.u32(..6)),
                _ => format!("{other} m{member}"),
            };
            text += if rng.u32(..10) == 0 { " __attribute__((packed));\n" } else { ";\n" };
        }
        let attribute =
            rng.choice(["", "", "__attribute__((packed))", "__attribute__((aligned(8)))"]).unwrap();
        writeln!(text, "}} {attribute} R{record};").unwrap();
    }
    text
}

#[test]
fn members_lie_in_order_inside_a_padded_record() {
    let mut rng = Rng::with_seed(3);
    for target in Target::all() {
        let is_clang = rng.bool() && target.check_compiler(Compiler::Clang).is_ok();
        let subject =
            format!("{target} {}", if is_clang { Compiler::Clang } else { target.usual_compiler() });
        let text = random_records(&mut rng);
        let unit = read(&subject, &text);
        let types = unit.types();
        let records: Vec<_> = types.record_ids().filter(|&id| unit.is_in_input(types[id].loc)).collect();
        assert_eq!(records.len(), RECORDS);
        for record in records.into_iter().map(|id| &types[id]) {
            let context = format!("{subject}, {}:\n{text}", unit.position(record.loc));
            let layout = record.layout.as_ref().expect(&context);
            assert!(layout.align.is_power_of_two() && layout.size % layout.align == 0, "{context}");
            assert_eq!(record.members[0].bit_offset, 0, "{context}");
            let mut end = 0;
            for member in &record.members {
                match record.kind {
                    RecordKind::Struct => assert!(member.bit_offset >= end, "{context}"),
                    RecordKind::Union => assert_eq!(member.bit_offset, 0, "{context}"),
                }
                end = member.bit_offset + member.bit_size;
                assert!(end <= 8 * layout.size, "{context}");
                if member.bit_width.is_none() {
                    let own = unit.layout(member.ty).unwrap();
                    let is_packed = record.pack != 0 || record.attributes.packed || member.attributes.packed;
                    assert_eq!(member.bit_size, 8 * own.size, "{context}");
                    assert_eq!(
                        member.bit_offset % (8 * if is_packed { 1 } else { own.align }),
                        0,
                        "{context}"
                    );
                }
            }
        }
    }
}
