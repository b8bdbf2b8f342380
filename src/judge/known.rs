//! The Rust types that we can name, and the wrappers that we see through.
//!
//! `Scope` is a type that each module or file check declares for itself. It lets a check implement these traits
//! for another crate's types, and lets two checks cover one type.

use core::cell::{Cell, UnsafeCell};
use core::ffi::{CStr, c_void};
use core::mem::{ManuallyDrop, MaybeUninit};
use core::num::{self, NonZero, Saturating};
use core::pin::Pin;
use core::ptr::NonNull;
#[allow(unused_imports, reason = "some targets have no atomics")]
use core::sync::atomic;

use super::shape::{Kind, Shape, Wrapping};

/// A type that is described whole.
pub trait Known<Scope> {
    const SHAPE: Shape;
    /// Without what it points to. A record's shape rests on this of its fields, which may point back to the record.
    const SHALLOW: Shape = Self::SHAPE;
}

/// A pointer or array, whose inner type may or may not be known.
pub trait Layer<Scope> {
    type Inner: ?Sized;
    /// The inner type of an array, and `Nothing` for a pointer.
    type Element: ?Sized;
    const SHAPE: Shape;
}

/// What lies below a type that has no inner type.
pub struct Nothing;

impl<S> Known<S> for Nothing {
    const SHAPE: Shape = Shape::without_size(Kind::Absent);
}

/// A wrapper, whatever it holds.
pub trait Wrapper<Scope> {
    type Inner;
    const WRAPPING: Wrapping;
}

/// Implements the three traits for a generic wrapper. `for<'always>` lets a bound be false without an error.
#[doc(hidden)]
#[macro_export]
macro_rules! __c_layout_wrapper {
    ([$($generics:tt)*] $scope:ty, $wrapper:ty, $inner:ty, $wrapping:ident $(, $($bounds:tt)*)?) => {
        const _: () = {
            use $crate::__private::{Known as __Known, Layer as __Layer, Shape as __Shape, Sized as __Sized};
            use $crate::__private::{Wrapper as __Wrapper, Wrapping as __Wrapping};

            impl<$($generics)*> __Wrapper<$scope> for $wrapper
            where
                for<'always> $inner: __Sized,
                $($($bounds)*)?
            {
                type Inner = $inner;
                const WRAPPING: __Wrapping = __Wrapping::$wrapping;
            }

            impl<$($generics)*> __Known<$scope> for $wrapper
            where
                for<'always> $inner: __Known<$scope>,
                for<'always> Self: __Sized,
                $($($bounds)*)?
            {
                const SHAPE: __Shape = <$inner as __Known<$scope>>::SHAPE.wrapped::<Self>(__Wrapping::$wrapping);
                const SHALLOW: __Shape = <$inner as __Known<$scope>>::SHALLOW.wrapped::<Self>(__Wrapping::$wrapping);
            }

            impl<$($generics)*> __Layer<$scope> for $wrapper
            where
                for<'always> $inner: __Layer<$scope>,
                for<'always> Self: __Sized,
                $($($bounds)*)?
            {
                type Inner = <$inner as __Layer<$scope>>::Inner;
                type Element = <$inner as __Layer<$scope>>::Element;
                const SHAPE: __Shape = <$inner as __Layer<$scope>>::SHAPE.wrapped::<Self>(__Wrapping::$wrapping);
            }
        };
    };
}

__c_layout_wrapper!([S, T] S, Option<T>, T, Option);
__c_layout_wrapper!([S, T] S, MaybeUninit<T>, T, MaybeUninit);
__c_layout_wrapper!([S, T] S, ManuallyDrop<T>, T, Transparent);
__c_layout_wrapper!([S, T] S, Pin<T>, T, Transparent);
__c_layout_wrapper!([S, T] S, num::Wrapping<T>, T, Transparent);
__c_layout_wrapper!([S, T] S, Saturating<T>, T, Transparent);
__c_layout_wrapper!([S, T] S, Cell<T>, T, Cell);
__c_layout_wrapper!([S, T] S, UnsafeCell<T>, T, Cell);

macro_rules! known {
    ($($type:ty => $shape:expr,)*) => {
        $(impl<S> Known<S> for $type {
            const SHAPE: Shape = $shape;
        })*
    };
}

macro_rules! integers {
    ($kind:ident: $($type:ident $atomic:ident $width:literal)*) => {$(
        known! {
            $type => Shape::of::<Self>(Kind::$kind(stringify!($type))),
            NonZero<$type> => <$type as Known<S>>::SHAPE.never_zero(),
        }
        #[cfg(target_has_atomic = $width)]
        known! { atomic::$atomic => atomic_of::<Self>(<$type as Known<S>>::SHAPE), }
    )*};
}

integers!(Signed: i8 AtomicI8 "8" i16 AtomicI16 "16" i32 AtomicI32 "32" i64 AtomicI64 "64" isize AtomicIsize "ptr");
integers!(Unsigned: u8 AtomicU8 "8" u16 AtomicU16 "16" u32 AtomicU32 "32" u64 AtomicU64 "64" usize AtomicUsize "ptr");

known! {
    i128 => Shape::of::<Self>(Kind::Signed("i128")),
    u128 => Shape::of::<Self>(Kind::Unsigned("u128")),
    NonZero<i128> => <i128 as Known<S>>::SHAPE.never_zero(),
    NonZero<u128> => <u128 as Known<S>>::SHAPE.never_zero(),
    f32 => Shape::of::<Self>(Kind::Float("f32")),
    f64 => Shape::of::<Self>(Kind::Float("f64")),
    bool => Shape::of::<Self>(Kind::Bool),
    char => Shape::of::<Self>(Kind::Char),
    c_void => Shape::of::<Self>(Kind::Void),
    () => Shape::without_size(Kind::Unit),
    str => Shape::without_size(Kind::Str),
    CStr => Shape::without_size(Kind::CStr),
}

#[cfg(target_has_atomic = "8")]
known! { atomic::AtomicBool => atomic_of::<Self>(<bool as Known<S>>::SHAPE), }

#[allow(dead_code, reason = "some targets have no atomics")]
const fn atomic_of<A>(value: Shape) -> Shape {
    value.wrapped::<A>(Wrapping::Cell).wrapped::<A>(Wrapping::Struct)
}

macro_rules! layers {
    ($([$($generics:tt)*] $type:ty, $element:ty => $shape:expr,)*) => {
        $(impl<S, $($generics)*> Layer<S> for $type {
            type Inner = T;
            type Element = $element;
            const SHAPE: Shape = $shape;
        })*
    };
}

layers! {
    [T: ?Sized] *const T, Nothing => Shape::of::<Self>(Kind::Pointer),
    [T: ?Sized] *mut T, Nothing => Shape::of::<Self>(Kind::Pointer),
    [T: ?Sized] &T, Nothing => Shape::of::<Self>(Kind::Pointer).never_zero(),
    [T: ?Sized] &mut T, Nothing => Shape::of::<Self>(Kind::Pointer).never_zero(),
    [T: ?Sized] NonNull<T>, Nothing => Shape::of::<Self>(Kind::Pointer).never_zero(),
    [T, const N: usize] [T; N], T => Shape::of::<Self>(Kind::Array(N as u64)),
    [T] [T], T => Shape::without_size(Kind::Slice),
}

#[cfg(target_has_atomic = "ptr")]
layers! { [T] atomic::AtomicPtr<T>, Nothing => atomic_of::<Self>(Shape::of::<*mut T>(Kind::Pointer)), }
