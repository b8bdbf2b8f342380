//! Measures the types that hold no other object: numbers, pointers and vectors.

use super::measure::{Explicit, Measure};
use super::{Family, cap, check_size, gcc, unsupported};
use crate::target::{Abi, FloatKind, Scalar};
use crate::types::{EnumId, Inheritance, Mode, NoLayout, RecordId, Type, TypeId, Types};

pub(super) fn measure(abi: &Abi, types: &Types, ty: Type) -> Result<Measure, NoLayout> {
    let (scalar, mode) = match ty {
        Type::Bool => (Scalar::new(1, 1), Mode::Integer),
        Type::Int(kind) => (present(abi.int(kind), kind.spelling())?, Mode::Integer),
        Type::Float(kind) => {
            let scalar = present(abi.float(kind), kind.spelling())?;
            let is_double = scalar.size == 8 && kind != FloatKind::Decimal64;
            (scalar, if is_double { Mode::Integer } else { Mode::Other })
        }
        Type::Pointer(_) | Type::Reference(_) | Type::NullPtr => (abi.facts.pointer, Mode::Integer),
        Type::BitInt { bits, .. } => (bit_int(abi, bits)?, Mode::Integer),
        Type::MemberPointer { class, pointee } => {
            (member_pointer(abi, types, class, pointee)?, Mode::Integer)
        }
        Type::Complex(element) => {
            let part = number(abi, types, element)?;
            return Ok(Measure { size: 2 * part.size, element: ty, ..part });
        }
        Type::Vector { element, len } => vector(abi, types, element, len)?,
        Type::Enum(id) => return enumeration(abi, types, id),
        Type::Unsupported(reason) => return unsupported(&types[reason]),
        _ => return Err(NoLayout::Incomplete),
    };
    Ok(Measure::new(abi, ty, scalar, mode))
}

fn present(scalar: Scalar, name: &str) -> Result<Scalar, NoLayout> {
    if scalar.size == 0 { unsupported(&format!("this target has no `{name}`")) } else { Ok(scalar) }
}

/// Measures the element of a vector or a complex number.
fn number(abi: &Abi, types: &Types, element: TypeId) -> Result<Measure, NoLayout> {
    match types[types.resolve(element)] {
        ty @ (Type::Bool
        | Type::Int(_)
        | Type::Float(_)
        | Type::BitInt { .. }
        | Type::Enum(_)
        | Type::Unsupported(_)) => measure(abi, types, ty),
        _ => unsupported("the elements of a vector or `_Complex` must be real numbers"),
    }
}

fn bit_int(abi: &Abi, bits: u32) -> Result<Scalar, NoLayout> {
    let bytes = u64::from(bits).div_ceil(8);
    match bytes.next_power_of_two().min(abi.facts.bit_int_align) {
        0 => unsupported("this target has no `_BitInt`"),
        align => Ok(Scalar::new(bytes.next_multiple_of(align), align)),
    }
}

fn vector(abi: &Abi, types: &Types, element: TypeId, len: u64) -> Result<(Scalar, Mode), NoLayout> {
    let lane = number(abi, types, element)?;
    let bytes = if let Type::Bool = lane.element { len.div_ceil(8) } else { lane.size.saturating_mul(len) };
    if Family::of(abi) == Family::Gcc && !bytes.is_power_of_two() {
        return unsupported("the size of a vector must be a power of two under gcc");
    }
    let size = check_size(abi, check_size(abi, bytes)?.next_power_of_two())?;
    // Without registers for it, gcc treats a small vector of integers as one integer.
    let mode = match lane.element {
        _ if size >= 8 && size <= u64::from(abi.flags().vector_bytes.unwrap_or(0)) => Mode::Other,
        Type::Float(_) => Mode::Block,
        _ => gcc::mode_of_size(abi, size),
    };
    Ok((Scalar::new(size, cap(size, abi.facts.vector_align)), mode))
}

fn enumeration(abi: &Abi, types: &Types, id: EnumId) -> Result<Measure, NoLayout> {
    let declared = &types[id];
    let stored = measure(abi, types, Type::Int(declared.underlying.clone()?))?;
    let mut measure = Measure { element: Type::Enum(id), ..stored };
    let attributes = &declared.attributes;
    let align = match Family::of(abi) {
        Family::Gcc if abi.is_cpp() && attributes.is_aligned_first => {
            stored.align.max(u64::from(attributes.last_align))
        }
        // gcc's C front end accepts the attribute and then forgets it.
        Family::Gcc => 0,
        _ => u64::from(attributes.largest_align),
    };
    if align != 0 {
        measure.set_align(align, Explicit::Definition);
        measure.bare_align = align;
    }
    Ok(measure)
}

fn member_pointer(abi: &Abi, types: &Types, class: RecordId, pointee: TypeId) -> Result<Scalar, NoLayout> {
    let pointer = abi.facts.pointer;
    let is_method = matches!(types[types.resolve(pointee)], Type::Function(_));
    if !abi.has_msvc_layout() {
        return Ok(Scalar::new(if is_method { 2 * pointer.size } else { pointer.size }, pointer.align));
    }
    let class = &types[class];
    if !class.has_body || class.inheritance == Inheritance::Unknown {
        // There is room for every adjustment that bases, virtual or not, could need.
        return Ok(match (is_method, pointer.size) {
            (false, 4) => Scalar::new(12, 8),
            (false, _) => Scalar::new(12, 4),
            (true, 4) => Scalar::new(16, 8),
            (true, _) => Scalar::new(24, 8),
        });
    }
    if class.inheritance == Inheritance::MaybeUnknown {
        return unsupported(
            "a pointer to a member was declared before its class was defined, so its size under MSVC \
             depends on where it was first used",
        );
    }
    if let Err(NoLayout::Unsupported(reason)) = &class.layout {
        return unsupported(&format!("the size of a pointer to a member depends on its class, and {reason}"));
    }
    Ok(if is_method { pointer } else { Scalar::new(4, 4) })
}
