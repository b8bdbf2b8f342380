//! Looks for an order of members that makes a struct smaller. The layout engine judges each candidate.

use std::cmp::Reverse;
use std::ops::Range;

use c_layout_core::{Member, RecordId, RecordKind, Type, TypeId, Types, Unit};
use serde::Serialize;

/// How far into a last member an array is sought. One that nests deeper is left in place.
const TAIL_DEPTH: usize = 16;

#[derive(Serialize)]
pub struct SmallerOrder {
    pub size: u64,
    pub members: Vec<String>,
}

/// Members that move together: one, or a run of bit-fields.
#[derive(Clone)]
struct Group {
    members: Range<usize>,
    size: u64,
    align: u64,
}

pub fn smaller_order(unit: &Unit, id: RecordId) -> Option<SmallerOrder> {
    let record = &unit.types()[id];
    let (last, before) = record.members.split_last().filter(|_| record.kind == RecordKind::Struct)?;
    let movable = if must_be_last(unit.types(), last.ty) { before } else { &record.members };

    let mut by_alignment = groups(unit, movable)?;
    by_alignment.sort_by_key(|group| (Reverse(group.align), group.size % group.align != 0));
    let candidates = [by_alignment.clone(), fill_holes(&by_alignment)].into_iter().filter_map(|groups| {
        let moved = groups.into_iter().flat_map(|group| group.members);
        let order: Vec<usize> = moved.chain(movable.len()..record.members.len()).collect();
        Some((unit.size_in_order(id, &order)?, order))
    });
    let (size, order) = candidates.min_by_key(|(size, _)| *size)?;

    let name = |member: &Member| match (member.name, member.bit_width) {
        (Some(name), _) => unit.name(name).to_owned(),
        (None, Some(width)) => format!(":{width}"),
        (None, None) => unit.spell(member.ty),
    };
    (size < record.layout.as_ref().ok()?.size).then(|| SmallerOrder {
        size,
        members: order.iter().map(|&index| name(&record.members[index])).collect(),
    })
}

/// Whether this is, or ends in, an array that runs past the struct's end: `T[]`, or the older `T[0]` and `T[1]`.
fn must_be_last(types: &Types, mut ty: TypeId) -> bool {
    for _ in 0..TAIL_DEPTH {
        ty = match types[types.resolve(ty)] {
            Type::Array { len, .. } => return len.is_none_or(|len| len <= 1),
            Type::Record(id) => match types[id].members.last() {
                Some(last) => last.ty,
                None => return false,
            },
            _ => return false,
        };
    }
    true
}

fn groups(unit: &Unit, members: &[Member]) -> Option<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for run in members.chunk_by(|a, b| a.bit_width.is_some() && b.bit_width.is_some()) {
        let start = groups.last().map_or(0, |group| group.members.end);
        let mut align = 1;
        for member in run {
            let natural = if member.attributes.packed { 1 } else { unit.layout(member.ty).ok()?.align };
            align = natural.max(member.attributes.largest_align.into()).max(align);
        }
        let size = run.iter().map(|member| member.bit_size).sum::<u64>().div_ceil(8);
        groups.push(Group { members: start..start + run.len(), size, align });
    }
    Some(groups)
}

/// Takes, at each offset, the most aligned group that needs the least padding there. This fills the room
/// after a group that is smaller than its alignment, such as an `_Alignas(16) char`.
fn fill_holes(by_alignment: &[Group]) -> Vec<Group> {
    let mut classes: Vec<&[Group]> = by_alignment.chunk_by(|a, b| a.align == b.align).collect();
    let (mut order, mut offset) = (Vec::new(), 0u64);
    while let Some(class) = classes
        .iter_mut()
        .filter(|class| !class.is_empty())
        .min_by_key(|class| offset.next_multiple_of(class[0].align))
    {
        offset = offset.next_multiple_of(class[0].align) + class[0].size;
        order.push(class[0].clone());
        *class = &class[1..];
    }
    order
}
