//! Finds the types that a case defines.

use c_layout_core::{NoLayout, Type, Unit};
use c_layout_tools::Claim;

/// A claim for each tag and typedef that the input defines.
pub fn claims(unit: &Unit) -> Vec<Claim> {
    let types = unit.types();
    let mut claims = Vec::new();
    let records = types.record_ids().map(|id| (types[id].tag, types[id].loc, true));
    let enums = types.enum_ids().map(|id| (types[id].tag, types[id].loc, false));
    for (tag, loc, is_record) in records.chain(enums) {
        if let Some(ty) = tag.and_then(|tag| unit.tag(unit.name(tag)))
            && unit.is_in_input(loc)
        {
            claims.push(Claim::of(unit, ty, is_record));
        }
    }
    for id in types.typedef_ids().filter(|&id| unit.is_in_input(types[id].loc)) {
        let Some(ty) = unit.typedef(unit.name(types[id].name)) else { continue };
        let is_only_name = matches!(types[types.resolve(ty)], Type::Record(record)
            if types[record].tag.is_none() && types[record].typedef == Some(id));
        if unit.tag(unit.name(types[id].name)).is_none() {
            claims.push(Claim::of(unit, ty, is_only_name));
        }
    }
    claims.retain(|claim| claim.shape != Err(NoLayout::Incomplete));
    claims
}
