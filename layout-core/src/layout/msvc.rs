//! Records as MSVC lays them out, and as clang does in its place. Numbers here are in bytes.

use super::cap;
use super::measure::{Explicit, Measure};
use super::record::{Field, Placer, Rules};
use crate::target::Compiler;

/// The alignment that no packing takes from a type.
fn required_align(ty: &Measure) -> u64 {
    if ty.explicit == Explicit::No { ty.required_align } else { ty.required_align.max(ty.align) }
}

pub(super) fn plain_align(ty: &Measure) -> u64 {
    ty.bare_align.max(required_align(ty))
}

pub(super) struct Msvc<'a> {
    rules: &'a Rules<'a>,
    pack: u64,
    size: u64,
    align: u64,
    required_align: u64,
    /// The size of the open unit of bit-fields, or 0.
    unit: u64,
    spare_bits: u64,
}

impl<'a> Msvc<'a> {
    pub fn new(rules: &'a Rules<'a>) -> Msvc<'a> {
        // A `#pragma pack` wider than a pointer is ignored. In MSVC, though not in clang, it still undoes `/Zp`.
        let undoes_default = rules.default_pack != 0 && rules.abi.compiler() == Compiler::Msvc;
        let is_ignored = rules.pack > rules.abi.pointer_size() && !undoes_default;
        let pack = if is_ignored { rules.default_pack } else { rules.pack };
        let pack = if rules.is_packed { 1 } else { pack };
        Msvc { rules, pack, size: 0, align: 1, required_align: rules.align, unit: 0, spare_bits: 0 }
    }
}

impl Placer for Msvc<'_> {
    fn place(&mut self, field: &Field) -> u64 {
        let (ty, is_union) = (&field.ty, self.rules.is_union);
        let required = field.align.max(required_align(ty));
        let align = required.max(if field.is_packed { 1 } else { cap(ty.bare_align, self.pack) });
        match field.width {
            None => self.required_align = self.required_align.max(required),
            // A zero-width bit-field does nothing unless it ends a run.
            Some(0) if self.unit == 0 => return if is_union { 0 } else { 8 * self.size },
            Some(width @ 1..) if !is_union && self.unit == ty.size && width <= self.spare_bits => {
                self.spare_bits -= width;
                return 8 * self.size - self.spare_bits - width;
            }
            Some(_) => {}
        }
        let width = field.width.unwrap_or(0);
        self.unit = if width == 0 { 0 } else { ty.size };
        self.spare_bits = 8 * self.unit - width;
        // A bit-field adds to a union's size and not to its alignment.
        if !is_union || field.width.is_none() {
            self.align = self.align.max(align);
        }
        if is_union {
            self.size = self.size.max(ty.size);
            return 0;
        }
        let offset = self.size.next_multiple_of(align);
        self.size = if field.width == Some(0) { offset } else { offset + ty.size };
        8 * offset
    }

    fn finish(&mut self, record: &mut Measure) {
        let abi = self.rules.abi;
        let align = self.align.max(self.required_align);
        // Only an over-aligned bit-field can align a record past both its packing and what it requires.
        // clang's C pads the record to match. MSVC does not.
        let pads_fully = abi.compiler() == Compiler::Clang && !abi.is_cpp();
        let padding = if pads_fully { align } else { cap(align, self.pack).max(self.required_align) };
        let least = if abi.is_cpp() { 1 } else { 4 };
        let required = self.required_align.max(u64::from(abi.pointer_size() == 8));
        record.size = match self.size {
            0 if required >= least => align,
            0 => least,
            size => size.next_multiple_of(padding),
        };
        record.set_align(align, Explicit::No);
        record.required_align = self.required_align;
    }
}
