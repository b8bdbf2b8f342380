//! Picks the integer type that stores an enum.

use super::unsupported;
use crate::target::{Abi, Compiler, IntKind};
use crate::types::{Enum, EnumId, NoLayout, Types};

/// Stores the underlying type of an enum whose enumerators and attributes are all known, and converts
/// their values to it. `fixed` is the type after a `:`, or from a `mode` attribute.
pub(crate) fn close_enum(abi: &Abi, types: &mut Types, id: EnumId, fixed: Option<IntKind>) {
    let underlying = match (types[id].attributes.unsupported, fixed) {
        (Some(reason), _) => unsupported(&types[reason]),
        (None, Some(kind)) => Ok(kind),
        (None, None) if abi.has_msvc_layout() => Ok(IntKind::Int),
        (None, None) => smallest(abi, &types[id]),
    };
    if let Ok(kind) = underlying {
        for enumerator in &mut types[id].enumerators {
            enumerator.value = abi.wrap(kind, enumerator.value);
        }
    }
    types[id].underlying = underlying;
}

fn smallest(abi: &Abi, declared: &Enum) -> Result<IntKind, NoLayout> {
    let (mut least, mut most) = (0, 0);
    for enumerator in &declared.enumerators {
        least = enumerator.value.min(least);
        most = enumerator.value.max(most);
    }
    let ignores_packed = declared.attributes.is_aligned_first && abi.compiler() == Compiler::Gcc;
    let is_short = declared.attributes.packed && !ignores_packed || abi.has_short_enums();
    for &kind in &[IntKind::SignedChar, IntKind::Short, IntKind::Int, IntKind::Long, IntKind::LongLong] {
        let kind = kind.with_sign(least < 0);
        if (is_short || kind as u8 >= IntKind::Int as u8) && abi.holds(kind, least) && abi.holds(kind, most) {
            return Ok(kind);
        }
    }
    unsupported("no standard integer type holds all the values of an enum")
}
