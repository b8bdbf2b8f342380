//! Explains the places where a field-for-field `repr(C)` copy is not what C does.

use c_layout_core::{EnumId, FloatKind, IntKind, Type, TypeId};

use crate::engine::c::Header;

/// Lines to end an error with, or nothing.
pub fn of_record(header: &Header, ty: TypeId) -> String {
    let (abi, Type::Record(id)) = (header.unit.abi(), header.resolved(ty)) else { return String::new() };
    let (target, record) = (abi.target(), &header.unit.types()[id]);
    let has =
        |wanted: &[Type]| record.members.iter().any(|member| wanted.contains(&header.resolved(member.ty)));
    let double = [Type::Float(FloatKind::Double)];
    let is_msvc = abi.has_msvc_layout();
    let note = if is_msvc && record.members.iter().all(|member| member.bit_size == 0) {
        "MSVC gives a record with no data a size all the same, and Rust's `repr(C)` does not"
    } else if is_msvc
        && record.pack != 0
        && record.layout.as_ref().is_ok_and(|layout| layout.align > record.pack.into())
    {
        "MSVC's packing does not lower a member's explicit alignment, and Rust's `packed` does: use `repr(C, align(..))` and filler"
    } else if target.os() == "aix" && has(&double) {
        "AIX aligns a `double` to 4, but rounds a struct that starts with one up to 8 bytes; Rust's `repr(C)` does not"
    } else if target.arch() == "avr" && has(&double) {
        "on AVR a C `double` has 4 bytes, whatever `c_double` is: use `f32`"
    } else if target.os() == "uefi"
        && abi.pointer_size() == 8
        && has(&[Type::Int(IntKind::Long), Type::Int(IntKind::UnsignedLong)])
    {
        "on 64-bit UEFI a C `long` has 4 bytes, and Rust's `c_long` has 8"
    } else {
        return String::new();
    };
    format!("\n  note: {note}")
}

pub fn of_enum(header: &Header, id: EnumId) -> &'static str {
    let (abi, kind) = (header.unit.abi(), &header.unit.types()[id].underlying);
    if abi.has_msvc_layout() && *kind == Ok(IntKind::Int) {
        "\n  note: MSVC keeps an enum an `int` and cuts larger values down to it, where Rust's `repr(C)` grows"
    } else if abi.has_short_enums() {
        "\n  note: here a C enum is only as wide as its values need"
    } else {
        ""
    }
}
