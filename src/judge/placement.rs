//! Holds a record's Rust fields against its C members, and finishes the pairing that needs offsets.

use super::shape::{Form, Kind};
use super::spec::{Spec, Text};
use super::table::{Pair, Types};

/// What is known of the record as a whole.
pub struct Header {
    pub title: Text,
    pub notes: Text,
    /// What the macro found wrong by itself.
    pub faults: Text,
    /// The advice to give if fields are misplaced, where the macro could tell why.
    pub advice: Text,
    pub may_be_opaque: bool,
    pub c_size: u64,
    pub c_align: u64,
    pub size: u64,
    pub align: u64,
}

impl Header {
    pub const fn read(spec: &mut Spec, size: u64, align: u64) -> Self {
        let (title, notes, faults, advice) = (spec.text(), spec.text(), spec.text(), spec.text());
        let (may_be_opaque, c_size, c_align) = (spec.flag(), spec.number(), spec.number());
        Self { title, notes, faults, advice, may_be_opaque, c_size, c_align, size, align }
    }
}

#[derive(Clone, Copy)]
pub enum FieldRole {
    /// It stands for a member, by name or by place.
    Paired,
    /// It holds bit-fields.
    Storage,
    Leftover,
    Filler,
    /// The user skipped it, and so whatever lies under it.
    Skipped,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: Text,
    pub spelling: Text,
    pub role: FieldRole,
    pub pair: &'static Pair,
    pub offset: u64,
}

/// What Rust owes a member. The macros write these as numbers, in this order.
#[derive(Clone, Copy)]
pub enum Duty {
    /// Its field has its offset, size and type.
    Typed,
    /// Its field has its offset and size.
    Opaque,
    /// Its field spans it.
    Covered,
    /// The leftover field at its offset is its field.
    ByPlace,
    /// Leftover fields span it; its own field does, if it has one.
    Bits,
    /// Leftover fields may span it.
    UnnamedBits,
    /// Filler spans it.
    Reserved,
    /// `Reserved` or `ByPlace`: an anonymous member whose own members are all reserved.
    ReservedOrByPlace,
    /// Fields of any kind span it: a union of which some arm is paired.
    Spanned,
    /// No field is named like it.
    Missing,
}

const DUTIES: [Duty; 10] = {
    use Duty::*;
    [Typed, Opaque, Covered, ByPlace, Bits, UnnamedBits, Reserved, ReservedOrByPlace, Spanned, Missing]
};

#[derive(Clone, Copy)]
pub struct Member {
    pub name: Text,
    pub spelling: Text,
    /// The Rust type to suggest for it.
    pub replacement: Text,
    pub duty: Duty,
    /// An arm of a union, which Rust may omit.
    pub is_optional: bool,
    pub bit_offset: u64,
    pub bit_size: u64,
    pub field: Option<usize>,
    /// Its field's type, compared with its own.
    pub pair: Option<&'static Pair>,
    pub is_met: bool,
}

impl Member {
    pub const fn start(&self) -> u64 {
        self.bit_offset / 8
    }

    pub const fn end(&self) -> u64 {
        (self.bit_offset + self.bit_size).div_ceil(8)
    }
}

impl Field {
    pub const fn size(&self) -> u64 {
        self.pair.rust.size
    }

    pub const fn end(&self) -> u64 {
        self.offset + self.size()
    }

    pub const fn is_extra(&self) -> bool {
        matches!(self.role, FieldRole::Leftover) && self.size() > 0
    }

    const fn is_free(&self) -> bool {
        matches!(self.role, FieldRole::Leftover | FieldRole::Filler)
    }

    /// Any pattern of bits may end up in it.
    const fn can_hold_bits(&self) -> bool {
        let element = self.pair.rust.innermost_element();
        match element.kind {
            Kind::Signed(_) | Kind::Unsigned(_) => !element.is_never_zero,
            Kind::Checked(checked) => matches!(checked.form, Form::Record | Form::Transparent),
            Kind::Array(_) | Kind::Unknown => true,
            _ => false,
        }
    }
}

pub const fn read_fields<const N: usize>(spec: &mut Spec, types: Types, offsets: &[usize; N]) -> [Field; N] {
    const ROLES: [FieldRole; 4] =
        [FieldRole::Paired, FieldRole::Leftover, FieldRole::Filler, FieldRole::Skipped];
    let mut fields =
        [Field { name: b"", spelling: b"", role: FieldRole::Paired, pair: &Pair::UNUSED, offset: 0 }; N];
    let mut index = 0;
    while index < N {
        let (name, spelling, role, pair) =
            (spec.text(), spec.text(), ROLES[spec.index()], types.pair(spec.index()));
        fields[index] = Field { name, spelling, role, pair, offset: offsets[index] as u64 };
        index += 1;
    }
    fields
}

pub const fn read_members<const M: usize>(spec: &mut Spec, fields: &[Field]) -> [Member; M] {
    let mut members = [Member {
        name: b"",
        spelling: b"",
        replacement: b"",
        duty: Duty::Missing,
        is_optional: false,
        bit_offset: 0,
        bit_size: 0,
        field: None,
        pair: None,
        is_met: false,
    }; M];
    let mut index = 0;
    while index < M {
        let member = &mut members[index];
        (member.name, member.spelling, member.replacement) = (spec.text(), spec.text(), spec.text());
        (member.duty, member.is_optional) = (DUTIES[spec.index()], spec.flag());
        (member.bit_offset, member.bit_size, member.field) =
            (spec.number(), spec.number(), spec.optional_index());
        if let (Duty::Typed, Some(field)) = (member.duty, member.field) {
            member.pair = Some(fields[field].pair);
        }
        index += 1;
    }
    members
}

/// Pairs each member that has no usable name with a leftover field at its offset, one of the right type if there is one.
///
/// `spec` lists the possible pairs: a member, a field, and the slot that compares them.
pub const fn pair_by_place(spec: &mut Spec, types: Types, fields: &mut [Field], members: &mut [Member]) {
    let count = spec.index();
    let mut pass = 0;
    while pass < 2 {
        let (mut candidates, mut index) = (spec.fork(), 0);
        while index < count {
            let (member, field_index) = (&mut members[candidates.index()], candidates.index());
            let (field, pair) = (&mut fields[field_index], types.pair(candidates.index()));
            let is_here = field.offset == member.start() && (field.size() > 0 || member.bit_size == 0);
            // Filler may lie over a union's arm or a reserved member without meaning to be it.
            let may_be_covered = member.is_optional || matches!(member.duty, Duty::ReservedOrByPlace);
            let is_meant = pass == 1 && !(may_be_covered && matches!(field.role, FieldRole::Filler));
            if member.field.is_none() && field.is_free() && is_here && (pair.mismatch.is_none() || is_meant) {
                (member.field, member.pair, field.role) = (Some(field_index), Some(pair), FieldRole::Paired);
            }
            index += 1;
        }
        pass += 1;
    }
}

/// Sets `is_met` on each member, and says whether the record as a whole is right.
pub const fn settle(fields: &mut [Field], members: &mut [Member]) -> bool {
    let mut index = 0;
    while index < members.len() {
        if matches!(members[index].duty, Duty::Bits | Duty::UnnamedBits) {
            claim_storage(fields, &members[index]);
        }
        index += 1;
    }
    let mut is_right = true;
    while index > 0 {
        index -= 1;
        members[index].is_met = is_met(fields, &members[index]);
        is_right &= members[index].is_met;
    }
    while index < fields.len() {
        is_right &= !fields[index].is_extra();
        index += 1;
    }
    is_right
}

const fn claim_storage(mut fields: &mut [Field], bits: &Member) {
    while let [field, rest @ ..] = fields {
        if field.is_free() && field.offset < bits.end() && bits.start() < field.end() && field.can_hold_bits()
        {
            field.role = FieldRole::Storage;
        }
        fields = rest;
    }
}

const fn is_met(fields: &[Field], member: &Member) -> bool {
    let Some(field) = member.field else {
        return member.is_optional || matches!(member.duty, Duty::UnnamedBits) || is_spanned(fields, member);
    };
    let field = &fields[field];
    let is_in_place = field.offset == member.start();
    match (member.duty, member.pair) {
        (Duty::Covered, _) => field.offset <= member.start() && member.end() <= field.end(),
        (Duty::Bits, _) => {
            matches!(field.role, FieldRole::Storage)
                && field.offset <= member.start()
                && member.end() <= field.end()
        }
        (_, Some(pair)) if pair.mismatch.is_some() => false,
        _ => is_in_place && field.end() == member.end(),
    }
}

/// `repr(C)` keeps fields in order of offset, so one pass finds a gap.
const fn is_spanned(mut fields: &[Field], member: &Member) -> bool {
    let mut reached = member.start();
    while let [field, rest @ ..] = fields {
        let counts = matches!(
            (member.duty, field.role),
            (Duty::Spanned, _)
                | (_, FieldRole::Skipped)
                | (Duty::Bits | Duty::Reserved | Duty::ReservedOrByPlace, FieldRole::Storage)
                | (Duty::Reserved | Duty::ReservedOrByPlace, FieldRole::Filler)
        );
        if counts && field.offset <= reached && reached < field.end() {
            reached = field.end();
        }
        fields = rest;
    }
    reached >= member.end()
}
