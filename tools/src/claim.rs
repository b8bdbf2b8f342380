//! Puts our own answers in the form in which a compiler's come.

use c_layout_core::{NoLayout, RecordId, Type, TypeId, Unit};

use crate::{Bits, MemberKind, Probe, Shape};

/// What we say of one named type.
pub struct Claim {
    /// How to ask a compiler about it.
    pub probe: Probe,
    /// Our answer.
    pub shape: Result<Shape, NoLayout>,
    /// Whether it names a record that no other claim names.
    pub is_record: bool,
}

impl Claim {
    /// The members are listed only if `is_record`.
    pub fn of(unit: &Unit, ty: TypeId, is_record: bool) -> Claim {
        let mut members = Vec::new();
        let layout = unit.layout(ty);
        if let Type::Record(id) = unit.types()[unit.types().resolve(ty)]
            && is_record
            && layout.is_ok()
        {
            list_members(unit, id, 0, &mut members);
        }
        let (kinds, places) =
            members.into_iter().map(|(name, kind, bits)| ((name.clone(), kind), (name, bits))).unzip();
        let shape = layout.map(|layout| Shape {
            size: layout.size,
            align: layout.align,
            standard_align: layout.standard_align,
            preferred_align: layout.preferred_align,
            members: places,
        });
        Claim { probe: Probe { ty: unit.spell(ty), members: kinds }, shape, is_record }
    }
}

fn list_members(unit: &Unit, id: RecordId, start: u64, list: &mut Vec<(String, MemberKind, Bits)>) {
    let types = unit.types();
    for member in &types[id].members {
        let bits = Bits { offset: start + member.bit_offset, size: member.bit_size };
        let kind = match (member.name, types[types.resolve(member.ty)]) {
            (None, Type::Record(inner)) => {
                list_members(unit, inner, bits.offset, list);
                continue;
            }
            // `sizeof` would give the size of what is referred to. The members after it show its own.
            (_, Type::Reference(_)) => continue,
            (_, Type::Array { len: None, .. }) => MemberKind::Flexible,
            _ if member.bit_width.is_some() => MemberKind::BitField,
            _ => MemberKind::Plain,
        };
        list.extend(member.name.map(|name| (unit.name(name).to_owned(), kind, bits)));
    }
}
