//! Sizes, alignments and the places of members, as each family of compilers works them out.
//!
//! A record is laid out once, by [`close_record`], and its layout stored. Any other type is measured on
//! demand from the stored layouts. No size passes [`MAX_SIZE`], so sums of two, in bits, cannot overflow.

mod clang;
mod enums;
mod gcc;
mod measure;
mod msvc;
mod qualifiers;
mod record;
mod scalar;
mod va_list;

pub(crate) use enums::close_enum;
pub(crate) use record::{close_record, member_align, size_in_order};
pub(crate) use va_list::va_list;

use crate::target::{Abi, BitFields, Compiler};
use crate::types::{Attributes, Layout, NoLayout, Type, TypeId, Types};
use measure::Measure;

/// The most bytes in a type, on any target.
const MAX_SIZE: u64 = 1 << 59;

/// Whose algorithm lays out records.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Gcc,
    Clang,
    /// MSVC, and clang in its place.
    Msvc,
}

impl Family {
    fn of(abi: &Abi) -> Family {
        match abi.facts.bit_fields {
            BitFields::Msvc => Family::Msvc,
            // AIX's rules are known only as IBM gave them to clang.
            BitFields::Aix => Family::Clang,
            _ if abi.compiler() == Compiler::Gcc => Family::Gcc,
            _ => Family::Clang,
        }
    }
}

/// The layout of any type.
pub(crate) fn of(abi: &Abi, types: &Types, ty: TypeId) -> Result<Layout, NoLayout> {
    let measure = Measure::of(abi, types, ty)?;
    if measure.is_flexible { Err(NoLayout::Incomplete) } else { Ok(measure.layout(abi)) }
}

/// The type that a typedef of `ty` with these attributes stands for.
pub(crate) fn aligned(abi: &Abi, types: &mut Types, ty: TypeId, attributes: &Attributes) -> TypeId {
    if let Some(reason) = attributes.unsupported {
        return types.add(Type::Unsupported(reason));
    }
    if attributes.largest_align == 0 {
        return ty;
    }
    let (align, can_lower) = match abi.compiler() {
        // When gcc completes a record, it raises the alignment of every typedef made before.
        Compiler::Gcc => (attributes.last_align, Measure::of(abi, types, ty).is_ok()),
        Compiler::Clang => (attributes.largest_align, true),
        Compiler::Msvc => (attributes.largest_align, false),
    };
    types.add(Type::Aligned { inner: ty, align, can_lower })
}

fn unsupported<T>(reason: &str) -> Result<T, NoLayout> {
    Err(NoLayout::Unsupported(reason.to_owned()))
}

/// Fails if the target cannot hold an object of this many bytes.
fn check_size(abi: &Abi, size: u64) -> Result<u64, NoLayout> {
    let limit = MAX_SIZE.min(u64::MAX >> (64 - 8 * abi.pointer_size()));
    if size > limit {
        return unsupported(&format!("the type is too large: the limit on this target is {limit} bytes"));
    }
    Ok(size)
}

/// Applies a `#pragma pack`, where 0 means none.
fn cap(align: u64, pack: u64) -> u64 {
    if pack != 0 && pack < align { pack } else { align }
}
