//! Works out what the record algorithms need to know of a member's type.

use super::{Family, check_size, clang, gcc, msvc, qualifiers, scalar, unsupported};
use crate::target::{Abi, Compiler, Scalar};
use crate::types::{Layout, Mode, NoLayout, Record, RecordId, Type, TypeId, Types};

/// Which attribute, if any, set a type's alignment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Explicit {
    No,
    Typedef,
    /// One on the record or enum itself. For gcc, one on any member counts too.
    Definition,
}

/// A type as its compiler sees it, before the rules for members apply. All numbers are bytes.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub size: u64,
    /// The type's own alignment: gcc's `__alignof__`, the others' `_Alignof`.
    pub align: u64,
    /// `__alignof__`.
    pub preferred_align: u64,
    /// `align` without the outermost typedefs.
    pub bare_align: u64,
    /// What MSVC will not pack below: the attributes within a record, or on a typedef that could not lower.
    pub required_align: u64,
    pub explicit: Explicit,
    /// What is left without arrays, typedefs and qualifiers.
    pub element: Type,
    pub mode: Mode,
    pub element_mode: Mode,
    /// Whether it is `T[]`, which counts as size 0.
    pub is_flexible: bool,
}

impl Measure {
    pub fn new(abi: &Abi, element: Type, scalar: Scalar, mode: Mode) -> Measure {
        let Scalar { size, align, preferred_align } = scalar;
        let align = if Family::of(abi) == Family::Gcc { preferred_align } else { align };
        Measure {
            size,
            align,
            preferred_align,
            bare_align: align,
            required_align: 0,
            explicit: Explicit::No,
            element,
            mode,
            element_mode: mode,
            is_flexible: false,
        }
    }

    /// Recurses only as deep as the parser lets a type nest.
    pub fn of(abi: &Abi, types: &Types, ty: TypeId) -> Result<Measure, NoLayout> {
        match types[ty] {
            Type::Typedef(id) => Measure::of(abi, types, types[id].ty),
            Type::Qualified { inner, .. } if is_gcc_c(abi) => {
                let measure =
                    Measure::of(abi, types, qualifiers::requalified_array(types, ty).unwrap_or(inner))?;
                Ok(if qualifiers::requalifies_atomic(types, ty, inner) {
                    measure.atomic(abi, inner)
                } else {
                    measure
                })
            }
            Type::Qualified { inner, .. } => Measure::of(abi, types, inner),
            Type::Array { element, len } => Measure::of_array(abi, types, element, len),
            Type::Aligned { inner, align, can_lower } => {
                Measure::of(abi, types, inner)?.realigned(abi, types, u64::from(align), can_lower)
            }
            Type::Atomic(inner) if Family::of(abi) != Family::Gcc => {
                Ok(Measure::of(abi, types, qualifiers::stripped(types, inner))?.atomic(abi, inner))
            }
            Type::Atomic(inner) => Ok(Measure::of(abi, types, inner)?.atomic(abi, inner)),
            Type::Record(id) => Measure::of_record(abi, id, &types[id]),
            other => scalar::measure(abi, types, other),
        }
    }

    fn of_record(abi: &Abi, id: RecordId, record: &Record) -> Result<Measure, NoLayout> {
        let layout = record.layout.clone()?;
        let Layout { size, standard_align: align, preferred_align, required_align, .. } = layout;
        let is_explicit = match Family::of(abi) {
            Family::Gcc => required_align != 0,
            _ => record.attributes.largest_align != 0,
        };
        Ok(Measure {
            required_align,
            explicit: if is_explicit { Explicit::Definition } else { Explicit::No },
            ..Measure::new(abi, Type::Record(id), Scalar { size, align, preferred_align }, layout.mode)
        })
    }

    pub fn set_align(&mut self, align: u64, explicit: Explicit) {
        (self.align, self.preferred_align, self.explicit) = (align, align, explicit);
    }

    fn realigned(
        mut self,
        abi: &Abi,
        types: &Types,
        align: u64,
        can_lower: bool,
    ) -> Result<Measure, NoLayout> {
        if let (Type::Record(id), false, Family::Gcc) = (self.element, can_lower, Family::of(abi)) {
            // g++ passes the record's alignments on to the typedef in stages, and the largest may stick.
            if abi.is_cpp() && u64::from(types[id].attributes.largest_align) > align.max(self.align) {
                return unsupported("a typedef was aligned before its class, which is itself aligned twice");
            }
        }
        if can_lower || align >= self.bare_align {
            self.set_align(align, Explicit::Typedef);
        } else if Family::of(abi) == Family::Msvc {
            self.set_align(self.bare_align, Explicit::No);
            self.required_align = self.required_align.max(align);
        } else {
            self.set_align(self.bare_align, Explicit::Typedef);
        }
        Ok(self)
    }

    fn of_array(abi: &Abi, types: &Types, element: TypeId, len: Option<u64>) -> Result<Measure, NoLayout> {
        let base = if is_gcc_c(abi) { qualifiers::array_base(types, element) } else { element };
        let mut array = Measure::of(abi, types, base)?;
        if array.is_flexible {
            return Err(NoLayout::Incomplete);
        }
        // clang looks only at the innermost elements, and MSVC at none.
        let is_checked = match abi.compiler() {
            Compiler::Gcc => true,
            Compiler::Clang => !matches!(types[types.resolve(element)], Type::Array { .. }),
            Compiler::Msvc => false,
        };
        if is_checked && array.size % array.align != 0 {
            let (size, align, compiler) = (array.size, array.align, abi.compiler());
            return unsupported(&format!(
                "{compiler} allows no array whose elements have a size of {size} and an alignment of {align}"
            ));
        }
        if let atomic @ Type::Atomic(_) = types[types.resolve(element)] {
            array.element = atomic;
        }
        array.size = check_size(abi, array.size.saturating_mul(len.unwrap_or(0)))?;
        if !abi.has_msvc_layout() || abi.pointer_size() == 8 {
            array.size = array.size.next_multiple_of(array.align);
        }
        if len != Some(1) && array.mode != Mode::Block {
            array.mode = gcc::mode_of_size(abi, array.size);
        }
        array.bare_align = array.align;
        array.is_flexible = len.is_none();
        Ok(array)
    }

    fn atomic(mut self, abi: &Abi, inner: TypeId) -> Measure {
        self.element = Type::Atomic(inner);
        if Family::of(abi) == Family::Gcc {
            // gcc never pads, so only the sizes of its integers gain anything.
            if self.size.is_power_of_two() && self.size <= 16 {
                self.set_align(self.align.max(self.size.min(abi.biggest_align())), self.explicit);
            }
            return self;
        }
        if self.size == 0 {
            self.size = 1;
        } else if self.size <= abi.facts.atomic_align {
            self.size = self.size.next_power_of_two();
            self.align = self.size;
        }
        self.set_align(self.align, Explicit::No);
        self.bare_align = self.align;
        self.required_align = 0;
        self
    }

    /// What the operators say of the type, and where a plain struct would place it.
    pub fn layout(&self, abi: &Abi) -> Layout {
        let (align, standard_align) = match Family::of(abi) {
            Family::Gcc => (gcc::plain_align(abi, self), gcc::standard_align(abi, self)),
            Family::Clang => (clang::plain_align(abi, self), self.align),
            Family::Msvc => (msvc::plain_align(self), self.align),
        };
        let Measure { size, preferred_align, required_align, mode, .. } = *self;
        Layout { size, align, standard_align, preferred_align, required_align, mode }
    }
}

fn is_gcc_c(abi: &Abi) -> bool {
    Family::of(abi) == Family::Gcc && !abi.is_cpp()
}
