//! The records that a header defines.

use c_layout_core::{Loc, NoLayout, Unit};
use c_layout_tools::Claim;

/// Whether the compiler read the same text. It has its own `<stddef.h>`, with its own private names.
pub fn is_in_a_file(unit: &Unit, loc: Loc) -> bool {
    !unit.position(loc).file.starts_with('<')
}

/// Every record that has a tag or a typedef at file scope.
pub fn claims(unit: &Unit) -> Vec<Claim> {
    let types = unit.types();
    let named = types.record_ids().filter(|&id| is_in_a_file(unit, types[id].loc)).filter_map(|id| {
        match (types[id].tag, types[id].typedef) {
            (Some(tag), _) => unit.tag(unit.name(tag)).filter(|_| types[id].has_body),
            (None, typedef) => unit.typedef(unit.name(types[typedef?].name)),
        }
    });
    named
        .map(|ty| Claim::of(unit, ty, true))
        .filter(|claim| claim.shape != Err(NoLayout::Incomplete))
        .collect()
}
