//! Measures a record's members and hands them to the algorithm of the compiler's family.

use super::measure::{Explicit, Measure};
use super::{Family, cap, check_size, clang, gcc, msvc, unsupported};
use crate::source::Loc;
use crate::target::{Abi, BitFields, Compiler, Scalar};
use crate::types::{Inheritance, Layout, Member, Mode, NoLayout, Record, RecordId, RecordKind, Type, Types};

/// What holds for a whole record. Alignments are in bytes, and 0 means none.
pub(super) struct Rules<'a> {
    pub abi: &'a Abi,
    pub is_union: bool,
    pub is_packed: bool,
    /// Whether gcc or clang is to imitate Microsoft's bit-fields.
    pub is_ms_struct: bool,
    /// `#pragma pack`, or else `-fpack-struct=N`.
    pub pack: u64,
    /// `-fpack-struct=N` alone.
    pub default_pack: u64,
    /// The record's own `aligned`.
    pub align: u64,
}

/// A member, ready to be placed.
pub(super) struct Field {
    pub ty: Measure,
    pub width: Option<u64>,
    pub is_named: bool,
    /// By its own attribute or by the record's.
    pub is_packed: bool,
    /// Its own `aligned`, in bytes, or 0.
    pub align: u64,
}

/// One family's algorithm, part of the way through a record.
pub(super) trait Placer {
    /// Places the next member and returns its offset in bits.
    fn place(&mut self, field: &Field) -> u64;

    /// Pads the record and completes `record`, which comes with no size and an alignment of 1.
    fn finish(&mut self, record: &mut Measure);
}

/// Lays out a record whose members and attributes are all known, and stores the result in it.
/// The parser has checked that each bit-field fits its type.
pub(crate) fn close_record(abi: &Abi, types: &mut Types, id: RecordId) {
    let mut members = std::mem::take(&mut types[id].members);
    types[id].layout = lay_out(abi, types, id, &mut members);
    if abi.is_cpp() {
        for member in &members {
            if let Ok(ty) = Measure::of(abi, types, member.ty) {
                note_cpp_member(abi, types, id, member, ty.element);
            }
        }
    }
    types[id].members = members;
}

/// The size that a record would have with its members in this order.
pub(crate) fn size_in_order(abi: &Abi, types: &Types, id: RecordId, order: &[usize]) -> Option<u64> {
    types[id].layout.as_ref().ok()?;
    let mut members = Vec::new();
    for &index in order {
        members.push(*types[id].members.get(index)?);
    }
    Some(lay_out(abi, types, id, &mut members).ok()?.size)
}

fn lay_out(abi: &Abi, types: &Types, id: RecordId, members: &mut [Member]) -> Result<Layout, NoLayout> {
    if let Some(reason) = types[id].attributes.unsupported {
        return unsupported(&types[reason]);
    }
    let rules = Rules::of(abi, &types[id]);
    let placer: &mut dyn Placer = match Family::of(abi) {
        Family::Gcc => &mut gcc::Gcc::new(&rules),
        Family::Clang => &mut clang::Clang::new(&rules),
        Family::Msvc => &mut msvc::Msvc::new(&rules),
    };
    let mut is_empty = true;
    let mut remaining = members.len();
    for member in members {
        remaining -= 1;
        let field = rules.field(types, member)?;
        if field.ty.is_flexible && remaining > 0 && !rules.is_union {
            return unsupported("a flexible array is not the last member");
        }
        member.bit_offset = placer.place(&field);
        member.bit_size = field.width.unwrap_or(8 * field.ty.size);
        check_size(abi, (member.bit_offset + member.bit_size) / 8)?;
        is_empty &= field.width == Some(0);
    }
    let mut record = Measure::new(abi, Type::Record(id), Scalar::new(0, 1), Mode::Block);
    placer.finish(&mut record);
    if record.size == 0 && is_empty && abi.is_cpp() {
        record.size = record.preferred_align;
    }
    check_size(abi, record.size)?;
    record.bare_align = record.align;
    record.element_mode = record.mode;
    Ok(record.layout(abi))
}

fn note_cpp_member(abi: &Abi, types: &mut Types, id: RecordId, member: &Member, element: Type) {
    types[id].resists_packing |= !can_pack(abi, types, member, element);
    types[id].is_pod &= is_pod(types, element);
    if let Type::MemberPointer { class, .. } = element {
        if !types[class].has_body {
            types[class].inheritance = Inheritance::Unknown;
        }
    }
}

fn is_pod(types: &Types, element: Type) -> bool {
    match element {
        Type::Reference(_) => false,
        Type::Record(id) => types[id].is_pod,
        _ => true,
    }
}

/// `__alignof__` of an expression that names this member.
pub(crate) fn member_align(abi: &Abi, types: &Types, id: RecordId, member: &Member) -> Result<u64, NoLayout> {
    let record = types[id].layout.clone()?;
    let rules = Rules::of(abi, &types[id]);
    let field = rules.field(types, member)?;
    if Family::of(abi) == Family::Gcc {
        return Ok(gcc::member_align(&rules, &field));
    }
    let is_packed = rules.is_packed || member.attributes.packed;
    let align = if is_packed { 1 } else { field.ty.preferred_align }.max(field.align);
    // clang promises no more than the member's place guarantees.
    let offset = member.bit_offset / 8;
    Ok(cap(align.min(record.standard_align), offset & offset.wrapping_neg()))
}

impl<'a> Rules<'a> {
    fn of(abi: &'a Abi, record: &Record) -> Rules<'a> {
        let (flags, attributes) = (abi.flags(), &record.attributes);
        let is_gcc = abi.compiler() == Compiler::Gcc;
        // To gcc, a bare `-fpack-struct` is `packed` on all but its own records. To clang it is `-fpack-struct=1`.
        let packs_all = flags.pack_all && is_gcc && record.loc != Loc::BUILTIN;
        let default_pack = flags.pack_struct.unwrap_or(u32::from(flags.pack_all && !is_gcc));
        let knows_ms_struct = !is_gcc || abi.is_x86() || abi.arch().starts_with("powerpc");
        Rules {
            abi,
            is_union: record.kind == RecordKind::Union,
            is_packed: attributes.packed || packs_all,
            is_ms_struct: knows_ms_struct && attributes.ms_struct.unwrap_or(is_ms_struct_by_default(abi)),
            pack: u64::from(if record.pack == 0 || packs_all { default_pack } else { record.pack }),
            default_pack: u64::from(default_pack),
            align: u64::from(if is_gcc { attributes.last_align } else { attributes.largest_align }),
        }
    }

    fn field(&self, types: &Types, member: &Member) -> Result<Field, NoLayout> {
        if let Some(reason) = member.attributes.unsupported {
            return unsupported(&types[reason]);
        }
        let ty = match Measure::of(self.abi, types, member.ty) {
            Err(NoLayout::Incomplete) => return unsupported("a member has an incomplete type"),
            other => other?,
        };
        Ok(Field {
            ty,
            width: member.bit_width.map(u64::from),
            is_named: member.name.is_some(),
            is_packed: member.attributes.packed
                || self.is_packed && can_pack(self.abi, types, member, ty.element),
            align: u64::from(member.attributes.largest_align),
        })
    }
}

/// Whether `packed` on a record reaches this member. In C++ it spares what is not plain old data.
fn can_pack(abi: &Abi, types: &Types, member: &Member, element: Type) -> bool {
    if !abi.is_cpp() || is_pod(types, element) {
        return true;
    }
    let (is_packed, resists_packing) = match element {
        Type::Record(id) => (Rules::of(abi, &types[id]).is_packed, types[id].resists_packing),
        _ => (false, false),
    };
    match Family::of(abi) {
        Family::Gcc => is_packed && !resists_packing,
        Family::Msvc => true,
        Family::Clang => {
            is_packed
                || !matches!(types[types.resolve(member.ty)], Type::Record(_))
                || abi.target().is_apple()
                || abi.facts.bit_fields == BitFields::Aix
        }
    }
}

pub(super) fn is_ms_struct_by_default(abi: &Abi) -> bool {
    abi.flags().ms_bitfields.unwrap_or(abi.facts.bit_fields == BitFields::MinGw)
}

impl Field {
    /// Whether an attribute set the alignment of the member's type.
    pub fn has_aligned_type(&self) -> bool {
        self.ty.explicit != Explicit::No
    }
}
