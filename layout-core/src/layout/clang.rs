//! Records as clang lays them out everywhere but on MSVC's targets.
//!
//! Offsets and alignments here are in bits, unless they come from or go to another module.

use super::cap;
use super::measure::{Explicit, Measure};
use super::record::{Field, Placer, Rules, is_ms_struct_by_default};
use crate::target::{Abi, BitFields};
use crate::types::Type;

/// In an `ms_struct`, a built-in number is aligned to its size, whatever a typedef or the target says.
fn ms_struct_align(abi: &Abi, ty: &Measure) -> u64 {
    let size = match ty.element {
        Type::Int(kind) => abi.int(kind).size,
        Type::Float(kind) => abi.float(kind).size,
        Type::NullPtr => abi.pointer_size(),
        _ => 1,
    };
    if size.is_power_of_two() && !ty.is_flexible { ty.align.max(size) } else { ty.align }
}

pub(super) fn plain_align(abi: &Abi, ty: &Measure) -> u64 {
    if is_ms_struct_by_default(abi) { ms_struct_align(abi, ty) } else { ty.align }
}

pub(super) struct Clang<'a> {
    rules: &'a Rules<'a>,
    /// The next free bit of a struct, or the size of a union.
    end: u64,
    align: u64,
    /// What the size is rounded to. It is more than `align` only on AIX.
    preferred_align: u64,
    is_first: bool,
    /// The size of the open unit of Microsoft bit-fields, or 0, and the bits left in it.
    unit: u64,
    spare: u64,
    /// Where the last such unit ends. A zero-width bit-field can leave `end` short of it.
    unit_end: u64,
}

impl<'a> Clang<'a> {
    pub fn new(rules: &'a Rules<'a>) -> Clang<'a> {
        let align = 8 * rules.align.max(1);
        Clang { rules, end: 0, align, preferred_align: align, is_first: true, unit: 0, spare: 0, unit_end: 0 }
    }

    fn is_aix(&self) -> bool {
        self.rules.abi.facts.bit_fields == BitFields::Aix
    }

    fn close_unit(&mut self) {
        self.end += self.spare;
        (self.unit, self.spare) = (0, 0);
    }

    /// Takes `size` bits at the next multiple of `align`.
    fn take(&mut self, size: u64, align: u64) -> u64 {
        let offset = if self.rules.is_union { 0 } else { self.end.next_multiple_of(align) };
        self.end = self.end.max(offset + size);
        offset
    }

    fn place_whole(&mut self, field: &Field) -> u64 {
        let (rules, ty) = (self.rules, &field.ty);
        self.close_unit();
        let natural = if rules.is_ms_struct { ms_struct_align(rules.abi, ty) } else { ty.align };
        // On AIX, a `double` has its full alignment only at the start of a record.
        let is_floating = matches!(ty.element, Type::Float(_) | Type::Complex(_) | Type::Record(_));
        let leads = self.is_aix() && (self.is_first || rules.is_union) && is_floating;
        let preferred = if leads { natural.max(ty.preferred_align) } else { natural };
        let settle =
            |align: u64| 8 * cap(field.align.max(if field.is_packed { 1 } else { align }), rules.pack);
        self.align = self.align.max(settle(natural));
        self.preferred_align = self.preferred_align.max(settle(preferred));
        self.take(8 * ty.size, settle(preferred))
    }

    /// The size and alignment of the unit that holds a bit-field.
    fn unit_of(&self, size: u64, align: u64) -> (u64, u64) {
        if self.is_aix() { (size.max(32), align.max(size).max(32)) } else { (size, align) }
    }

    /// Applies the member's own alignment and `#pragma pack` to the alignment of a bit-field's unit.
    fn settle_unit(&self, field: &Field, width: u64, natural: u64) -> u64 {
        let rules = self.rules;
        // A `#pragma pack` overrides `packed`, even to align more.
        let is_packed = field.is_packed && width > 0 && rules.pack == 0 && !rules.is_ms_struct;
        let align = (8 * field.align).max(if is_packed { 1 } else { natural });
        if width > 0 { cap(align, 8 * rules.pack) } else { align }
    }

    fn align_record(&mut self, field: &Field, width: u64, mut align: u64) {
        if self.is_aix() && width == 0 {
            align = if field.is_packed { 1 } else { cap(align, 8 * self.rules.pack) };
        }
        self.align = self.align.max(align);
    }

    fn place_bit_field(&mut self, field: &Field, width: u64) -> u64 {
        let (rules, facts) = (self.rules, &self.rules.abi.facts);
        let (unit, mut natural) = self.unit_of(8 * field.ty.size, 8 * field.ty.align);
        if facts.bit_fields == BitFields::Dense {
            natural = if width == 0 { natural.max(8 * facts.zero_width_align) } else { 1 };
        }
        let align = self.settle_unit(field, width, natural);
        if field.is_named || !matches!(facts.bit_fields, BitFields::SysV | BitFields::MinGw) {
            self.align_record(field, width, align);
        }
        let step = if width == 0 || rules.pack == 0 && self.end % align + width > unit {
            align
        } else if cap(field.align, rules.pack) == field.align {
            (8 * field.align).max(1)
        } else {
            1
        };
        self.take(width, step)
    }

    fn place_ms_bit_field(&mut self, field: &Field, width: u64) -> u64 {
        let size = 8 * field.ty.size;
        // A zero-width bit-field does nothing unless it ends a run.
        let (unit, natural) = self.unit_of(size, if width == 0 && self.unit == 0 { 1 } else { size });
        if self.rules.is_union {
            return self.take(if width == 0 { 8 } else { unit }, 1);
        }
        let align = self.settle_unit(field, width, natural);
        self.align_record(field, width, align);
        if self.unit != size || self.spare < width {
            self.close_unit();
        }
        if width == 0 {
            // Within a run of its own size, it aligns from the last bit used and not from the unit's end.
            (self.unit, self.spare) = (0, 0);
            return self.take(0, align);
        }
        if self.unit == 0 {
            self.unit_end = self.unit_end.max(self.take(0, align.max(8)) + unit);
            (self.unit, self.spare) = (unit, unit);
        }
        self.spare -= width;
        self.take(width, 1)
    }
}

impl Placer for Clang<'_> {
    fn place(&mut self, field: &Field) -> u64 {
        let offset = match field.width {
            None => self.place_whole(field),
            Some(width) if self.rules.is_ms_struct => self.place_ms_bit_field(field, width),
            Some(width) => self.place_bit_field(field, width),
        };
        self.is_first = false;
        offset
    }

    fn finish(&mut self, record: &mut Measure) {
        self.close_unit();
        record.set_align(self.align / 8, Explicit::No);
        record.preferred_align = self.preferred_align.max(self.align) / 8;
        record.size = self.end.max(self.unit_end).div_ceil(8).next_multiple_of(record.preferred_align);
    }
}
