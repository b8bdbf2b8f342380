//! Builds `__builtin_va_list` as each processor's ABI defines it.

use super::close_record;
use crate::names::Names;
use crate::source::Loc;
use crate::target::{Abi, Compiler, IntKind, VaList};
use crate::types::{Member, Record, RecordKind, Type, TypeId, Typedef, Types};

/// The typedef `__builtin_va_list`, declared at `loc`.
pub(crate) fn va_list(abi: &Abi, types: &mut Types, names: &mut Names, loc: Loc) -> TypeId {
    let ty = match abi.facts.va_list {
        VaList::CharPointer => types.add(Type::Pointer(TypeId::int(IntKind::Char))),
        VaList::VoidPointer => types.add(Type::Pointer(TypeId::VOID)),
        VaList::Record => record(abi, types, names, loc),
    };
    let typedef = types.add_typedef(Typedef { name: names.intern(b"__builtin_va_list"), ty, loc });
    types.add(Type::Typedef(typedef))
}

fn record(abi: &Abi, types: &mut Types, names: &mut Names, loc: Loc) -> TypeId {
    let int = TypeId::int;
    let pointer = types.add(Type::Pointer(TypeId::VOID));
    let int_pointer = types.add(Type::Pointer(int(IntKind::Int)));
    let members: &[(&str, TypeId)] = match abi.arch() {
        "aarch64" => &[
            ("__stack", pointer),
            ("__gr_top", pointer),
            ("__vr_top", pointer),
            ("__gr_offs", int(IntKind::Int)),
            ("__vr_offs", int(IntKind::Int)),
        ],
        "arm" => &[("__ap", pointer)],
        "hexagon" => &[
            ("__current_saved_reg_area_pointer", pointer),
            ("__saved_reg_area_end_pointer", pointer),
            ("__overflow_area_pointer", pointer),
        ],
        "powerpc" => &[
            ("gpr", int(IntKind::UnsignedChar)),
            ("fpr", int(IntKind::UnsignedChar)),
            ("reserved", int(IntKind::UnsignedShort)),
            ("overflow_arg_area", pointer),
            ("reg_save_area", pointer),
        ],
        "s390x" => &[
            ("__gpr", int(IntKind::Long)),
            ("__fpr", int(IntKind::Long)),
            ("__overflow_arg_area", pointer),
            ("__reg_save_area", pointer),
        ],
        "xtensa" => &[("__va_stk", int_pointer), ("__va_reg", int_pointer), ("__va_ndx", int(IntKind::Int))],
        _ => &[
            ("gp_offset", int(IntKind::UnsignedInt)),
            ("fp_offset", int(IntKind::UnsignedInt)),
            ("overflow_arg_area", pointer),
            ("reg_save_area", pointer),
        ],
    };
    let is_arm = matches!(abi.arch(), "aarch64" | "arm");
    let tag = names.intern(if is_arm { b"__va_list" } else { b"__va_list_tag" });
    let mut record = Record::new(RecordKind::Struct, Some(tag), loc);
    for &(name, ty) in members {
        record.members.push(Member::new(Some(names.intern(name.as_bytes())), ty, loc));
    }
    record.has_body = true;
    // g++ does not take it for a class, and so not for plain old data.
    record.is_pod = abi.compiler() != Compiler::Gcc;
    let id = types.add_record(record);
    close_record(abi, types, id);
    let element = types.add(Type::Record(id));
    // Where it is an array, it is passed by address.
    if is_arm || abi.arch() == "xtensa" { element } else { types.add(Type::Array { element, len: Some(1) }) }
}
