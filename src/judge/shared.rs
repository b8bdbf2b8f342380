//! Comparisons of everyday field types, as generic constants, which rustc evaluates once for a whole crate.
//!
//! Separate attributes cannot share a table, and the tables would be half of their cost.
#![allow(non_upper_case_globals, reason = "each is named by its C type and size")]

use core::marker::PhantomData;

use super::c_type::{CType, Class, Sign};
use super::compare::{Rules, Use};
use super::known::{Known, Layer};
use super::probe::{Global, Plain};
use super::shape::Shape;
use super::table::Pair;

/// A field of type `T`, where C has the number that each constant names.
pub struct Number<T>(PhantomData<T>);

/// A field of type `T`, where C has this target's pointer to what each constant names.
pub struct PointerTo<T>(PhantomData<T>);

const fn pair(rust: &'static Shape, c: &'static CType) -> Pair {
    Pair::new(rust, c, Rules(false, false).compare(rust, c, Use::Stored), true)
}

const fn pointer(pointee: &'static CType) -> CType {
    CType("a pointer", size_of::<*const u8>() as u64, Class::Pointer(pointee))
}

impl<T: Layer<Global>> PointerTo<T> {
    pub const Void: Pair = pair(Plain::<T>::OUTER, &pointer(&CType("void", 0, Class::Void)));
}

macro_rules! numbers {
    ($($name:ident $spelling:literal $size:literal $class:expr,)*) => {
        $(const $name: &CType = &CType($spelling, $size, $class);)*

        impl<T: Known<Global>> Number<T> {
            $(pub const $name: Pair = pair(Plain::<T>::VALUE, $name);)*
        }

        impl<T: Layer<Global, Inner: Known<Global>>> PointerTo<T> {
            $(pub const $name: Pair = pair(Plain::<T>::BOTH, &pointer($name));)*
        }
    };
}

const SIGNED: Class = Class::Int(Sign::Signed, &[]);
const UNSIGNED: Class = Class::Int(Sign::Unsigned, &[]);

numbers! {
    Bool1 "_Bool" 1 Class::Bool,
    Float4 "float" 4 Class::Float,
    Double8 "double" 8 Class::Float,
    Char1 "char" 1 Class::Int(Sign::Either, &[]),
    SignedChar1 "signed char" 1 SIGNED,
    UnsignedChar1 "unsigned char" 1 UNSIGNED,
    Short2 "short" 2 SIGNED,
    UnsignedShort2 "unsigned short" 2 UNSIGNED,
    Int4 "int" 4 SIGNED,
    UnsignedInt4 "unsigned int" 4 UNSIGNED,
    Long4 "long" 4 SIGNED,
    UnsignedLong4 "unsigned long" 4 UNSIGNED,
    Long8 "long" 8 SIGNED,
    UnsignedLong8 "unsigned long" 8 UNSIGNED,
    LongLong8 "long long" 8 SIGNED,
    UnsignedLongLong8 "unsigned long long" 8 UNSIGNED,
}
