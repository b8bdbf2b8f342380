//! Any bytes as C, then every layout and spelling, and the first line as an expression and a type name.
#![no_main]

use c_layout_core::{Input, MemoryHost, Unit};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((config, bytes)) = c_layout_fuzz::configure(data) else { return };
    let text = String::from_utf8_lossy(bytes);
    let (first, rest) = text.split_once('\n').unwrap_or(("", &text));
    for input in [Input::Text(rest.into()), Input::Bytes { name: "a.h".into(), bytes: bytes.into() }] {
        let Ok(mut unit) = Unit::parse(&config, &[input], &mut MemoryHost::default()) else { continue };
        let _ = (unit.eval(first), unit.type_named(first), unit.expand(first));
        for ty in unit.top_level_types().into_iter().chain(unit.objects().iter().map(|object| object.ty)) {
            let _ = (unit.spell(ty), unit.layout(ty));
        }
        for id in unit.types().record_ids() {
            let record = &unit.types()[id];
            unit.position(record.loc);
            if let Ok(layout) = &record.layout {
                assert!(layout.align.is_power_of_two());
                for member in record.members.iter().filter(|member| member.name.is_some()) {
                    assert!(
                        member.bit_offset + member.bit_size <= 8 * layout.size,
                        "a member is outside its record"
                    );
                }
            }
        }
    }
});
