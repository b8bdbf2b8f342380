//! Records as gcc lays them out, with its imitation of Microsoft's bit-fields for MinGW.
//!
//! Offsets and alignments here are in bits, unless they come from or go to another module.

use super::cap;
use super::measure::{Explicit, Measure};
use super::record::{Field, Placer, Rules, is_ms_struct_by_default};
use crate::target::{Abi, BitFields};
use crate::types::{Mode, Type};

/// A type's alignment as a member, in bytes. On i686, integers and doubles get no more than 4, and nor
/// does a record that gcc holds as one.
fn field_align(abi: &Abi, ty: &Measure) -> u64 {
    let double = abi.facts.double;
    let is_cut = double.align < double.preferred_align
        && ty.element_mode == Mode::Integer
        && ty.explicit == Explicit::No
        && !matches!(ty.element, Type::Atomic(_));
    if is_cut { ty.align.min(double.align) } else { ty.align }
}

pub(super) fn plain_align(abi: &Abi, ty: &Measure) -> u64 {
    if abi.is_x86() && is_ms_struct_by_default(abi) { ty.align } else { field_align(abi, ty) }
}

pub(super) fn standard_align(abi: &Abi, ty: &Measure) -> u64 {
    if ty.explicit == Explicit::No { field_align(abi, ty).min(abi.biggest_align()) } else { ty.align }
}

/// The alignment of a member that is no bit-field, in bytes.
pub(super) fn member_align(rules: &Rules, field: &Field) -> u64 {
    let align = if field.is_packed {
        field.align.max(1)
    } else if field.align >= field.ty.align {
        field.align
    } else {
        field_align(rules.abi, &field.ty)
    };
    cap(align, rules.pack)
}

/// The mode of an aggregate that takes none from a member.
pub(super) fn mode_of_size(abi: &Abi, size: u64) -> Mode {
    if size.is_power_of_two() && size <= (2 * abi.word_size()).max(8) { Mode::Integer } else { Mode::Block }
}

/// A run of Microsoft bit-fields whose types have one size.
#[derive(Clone, Copy)]
struct Run {
    unit: u64,
    /// Whether it is just a zero-width bit-field.
    is_empty: bool,
}

pub(super) struct Gcc<'a> {
    rules: &'a Rules<'a>,
    /// The next free bit of a struct, or the size of a union.
    end: u64,
    /// gcc keeps `end` as a multiple of `chunk` plus a rest, and sometimes aligns only the rest.
    chunk: u64,
    chunk_start: u64,
    align: u64,
    is_explicit: bool,
    run: Option<Run>,
    /// The bits left in the unit of `run`.
    spare: u64,
    is_block: bool,
    /// The size and mode of the largest member.
    largest: (u64, Mode),
}

/// How a member is to be aligned.
struct Wish {
    align: u64,
    /// False for a bit-field that gcc turns into an ordinary integer, since it fills one and lies as one.
    is_bit_field: bool,
}

impl<'a> Gcc<'a> {
    pub fn new(rules: &'a Rules<'a>) -> Gcc<'a> {
        Gcc {
            rules,
            end: 0,
            chunk: 8 * rules.align.max(rules.abi.biggest_align()),
            chunk_start: 0,
            align: 8 * rules.align.max(1),
            is_explicit: rules.align != 0,
            run: None,
            spare: 0,
            is_block: false,
            largest: (0, Mode::Block),
        }
    }

    fn wish(&mut self, field: &Field) -> Wish {
        let (rules, abi) = (self.rules, self.rules.abi);
        let Some(width) = field.width else {
            let is_own = field.align != 0 && (field.is_packed || field.align >= field.ty.align);
            self.is_explicit |= is_own || field.has_aligned_type();
            return Wish { align: 8 * member_align(rules, field), is_bit_field: false };
        };
        if width == 0 && !rules.is_ms_struct {
            // No packing touches it but the command line's.
            let (floor, member_floor) = match abi.facts.bit_fields {
                BitFields::Dense => (abi.facts.zero_width_align, abi.facts.zero_width_align),
                _ => (field.ty.align, field_align(abi, &field.ty)),
            };
            let is_own = field.align >= floor;
            self.is_explicit |=
                is_own || field.has_aligned_type() && abi.facts.bit_fields != BitFields::Dense;
            let align = cap(if is_own { field.align } else { member_floor }, rules.default_pack);
            return Wish { align: 8 * align, is_bit_field: true };
        }
        self.is_explicit |= field.align != 0;
        let mut wish = Wish { align: (8 * field.align).max(1), is_bit_field: true };
        let integer_align = width.min(8 * abi.biggest_align());
        let offset = if rules.is_union { 0 } else { self.end };
        let is_whole = width >= 8 && width.is_power_of_two() && offset % integer_align == 0;
        if is_whole && (integer_align == 8 || !field.is_packed) {
            let most =
                if field.align == 0 && width == 64 { 8 * abi.facts.ints[3].align } else { integer_align };
            wish = Wish { align: wish.align.max(most), is_bit_field: false };
        }
        wish.align = cap(wish.align, 8 * rules.pack);
        wish
    }

    /// What a member makes the record's alignment at least.
    fn record_align(&mut self, field: &Field, wish: &Wish) -> u64 {
        let (rules, abi) = (self.rules, self.rules.abi);
        if rules.is_ms_struct {
            return match field.width {
                None if field.is_packed => wish.align,
                Some(0) if !matches!(self.run, Some(Run { is_empty: false, .. })) => 0,
                Some(1..) if field.is_packed => 0,
                _ => cap(wish.align.max(8 * field.ty.align), 8 * rules.pack),
            };
        }
        if field.width.is_none() || abi.facts.bit_fields == BitFields::Dense {
            return wish.align;
        }
        if !field.is_named && abi.facts.bit_fields != BitFields::Aapcs {
            return 0;
        }
        self.is_explicit |= field.has_aligned_type();
        let pack = match field.width {
            Some(0) => rules.default_pack,
            _ if rules.pack == 0 && field.is_packed => 1,
            _ => rules.pack,
        };
        wish.align.max(8 * cap(field_align(abi, &field.ty), pack))
    }

    fn align_to(&mut self, align: u64) {
        self.end = self.end.next_multiple_of(align);
        if align >= self.chunk {
            self.chunk_start = self.end;
        }
    }

    fn align_rest_to(&mut self, align: u64) {
        self.end = self.chunk_start + (self.end - self.chunk_start).next_multiple_of(align);
    }

    fn start_chunk(&mut self) {
        self.chunk_start = self.end - self.end % self.chunk;
    }

    fn advance_sysv(&mut self, field: &Field, wish: &Wish) {
        let (rules, abi) = (self.rules, self.rules.abi);
        self.align_to(wish.align);
        let Some(width @ 1..) = field.width else { return };
        if wish.is_bit_field
            && !field.is_packed
            && rules.pack == 0
            && abi.facts.bit_fields != BitFields::Dense
        {
            // It may touch no more units of its type's alignment than the type itself does.
            let unit = 8 * field_align(abi, &field.ty);
            if (self.end % unit + width).div_ceil(unit) > 8 * field.ty.size / unit {
                self.align_rest_to(unit);
            }
            self.is_explicit |= field.has_aligned_type();
        }
    }

    fn advance_ms(&mut self, field: &Field, wish: &Wish) {
        let unit = 8 * field.ty.size;
        let width = field.width.unwrap_or(0);
        // Judged before the run is closed, which may then leave the member off its alignment.
        let is_misaligned = self.end % wish.align != 0;
        let open_unit = match self.run {
            Some(Run { unit, is_empty: false }) => Some(unit),
            _ => None,
        };
        let continues = width > 0 && open_unit == Some(unit);
        if continues && width <= self.spare {
            self.spare -= width;
            return;
        }
        if open_unit.is_some() {
            self.end += self.spare;
        }
        if is_misaligned {
            self.align_to(wish.align);
        }
        self.spare = unit - width;
        let needs_unit = match field.width {
            None => true,
            Some(_) if open_unit.is_some() => open_unit != Some(unit),
            Some(width) => width > 0,
        };
        if needs_unit {
            if self.run.is_some() {
                self.start_chunk();
            }
            self.align_rest_to(8 * cap(if field.is_packed { 1 } else { field.ty.align }, self.rules.pack));
        }
        self.run = field.width.map(|width| Run { unit, is_empty: width == 0 });
    }
}

impl Placer for Gcc<'_> {
    fn place(&mut self, field: &Field) -> u64 {
        let size = field.width.unwrap_or(8 * field.ty.size);
        self.is_block |= field.ty.is_flexible || field.ty.mode == Mode::Block && size != 0;
        if size > self.largest.0 {
            self.largest = (size, field.ty.mode);
        }
        let wish = self.wish(field);
        self.align = self.record_align(field, &wish).max(self.align);
        if self.rules.is_union {
            self.end = self.end.max(size);
            return 0;
        }
        if self.rules.is_ms_struct {
            self.advance_ms(field, &wish);
        } else {
            self.advance_sysv(field, &wish);
        }
        self.end += size;
        self.start_chunk();
        self.end - size
    }

    fn finish(&mut self, record: &mut Measure) {
        let abi = self.rules.abi;
        if let Some(Run { is_empty: false, .. }) = self.run {
            self.end += self.spare;
        }
        record.size = self.end.next_multiple_of(self.align) / 8;
        record.mode = match self.largest {
            _ if self.is_block => Mode::Block,
            (size, mode) if size == 8 * record.size && !self.rules.is_union => mode,
            _ => mode_of_size(abi, record.size),
        };
        let align = self.align / 8;
        // Where loads must be aligned, gcc forgets an attribute that asks no more than the mode does.
        let is_strict = !abi.is_x86() && !matches!(abi.arch(), "aarch64" | "powerpc" | "powerpc64" | "s390x");
        let is_implied =
            is_strict && record.mode != Mode::Block && align == record.size.min(abi.biggest_align());
        let is_explicit = self.is_explicit && !is_implied;
        record.set_align(align, if is_explicit { Explicit::Definition } else { Explicit::No });
        record.required_align = if is_explicit { align } else { 0 };
    }
}
