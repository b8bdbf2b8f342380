//! Asks rustc what a type is, without failing on one that we do not know.
//!
//! Stable Rust cannot specialise, but method lookup skips an impl whose bounds fail and tries the `Deref` target
//! next. That works only on a concrete type, so the macros write one call per level of pointer or array, as deep as
//! the C type goes. The calls sit in a closure that never runs; its return type carries the answers.
//! The methods have unusual names, since a trait of the user's with a method of the same name would win the lookup.

use core::marker::PhantomData;
use core::ops::Deref;

use super::known::{Known, Layer, Nothing};
use super::shape::{Kind, Shape};

/// The scope of types that carry the attribute themselves.
pub struct Global;

/// A type that stands for a [`Shape`].
pub trait Description {
    const SHAPE: Shape;
    /// As [`Known::SHALLOW`].
    const SHALLOW: Shape = Self::SHAPE;
}

pub const fn describe<D: Description>(closure: impl FnOnce() -> D) -> &'static Shape {
    core::mem::forget(closure);
    &D::SHAPE
}

pub const fn describe_shallow<D: Description>(closure: impl FnOnce() -> D) -> &'static Shape {
    core::mem::forget(closure);
    &D::SHALLOW
}

/// The first `N` shapes of a list.
pub const fn describe_each<D: Description, const N: usize>(
    closure: impl FnOnce() -> D,
) -> [&'static Shape; N] {
    let (mut shapes, mut index) = ([describe(closure); N], 1);
    while let (true, Some(next)) = (index < N, shapes[index - 1].next) {
        shapes[index] = next;
        index += 1;
    }
    shapes
}

/// Describes a type that is written as a primitive, or as a pointer to or array of one, at a fraction of a probe's cost.
///
/// If such a name stands for a type that is not known, the check does not compile.
pub struct Plain<T>(PhantomData<T>);

impl<T: Known<Global>> Plain<T> {
    pub const VALUE: &'static Shape = &T::SHAPE;
}

impl<T: Layer<Global>> Plain<T> {
    pub const OUTER: &'static Shape = &T::SHAPE;
}

impl<T: Layer<Global, Inner: Known<Global>>> Plain<T> {
    pub const BOTH: &'static Shape = &T::SHAPE.with_inner(&<T::Inner as Known<Global>>::SHAPE);
}

/// A value to take fields from.
pub fn any<'a, T: ?Sized>() -> &'a T {
    unreachable!("probes are never run")
}

/// Declares one step of the lookup, and the step that follows it.
macro_rules! step {
    ($name:ident then $next:ident) => {
        step!($name);

        impl<T: ?Sized, S> Deref for $name<T, S> {
            type Target = $next<T, S>;

            fn deref(&self) -> &Self::Target {
                any()
            }
        }
    };
    ($name:ident) => {
        pub struct $name<T: ?Sized, S>(pub(super) PhantomData<T>, pub(super) PhantomData<S>);
    };
}

step!(Probe then Attributed);
step!(Attributed then Elsewhere);
step!(Elsewhere then Layered);
step!(Layered then Opaque);
step!(Opaque then Unsized);
step!(Unsized);

impl<T: ?Sized, S> Probe<T, S> {
    pub const NEW: Self = Self(PhantomData, PhantomData);

    pub fn at(_place: *const T) -> Self {
        Self::NEW
    }
}

impl<T, S> Probe<T, S> {
    pub fn of(_value: T) -> Self {
        Self::NEW
    }
}

impl<T: ?Sized + Known<S>, S> Probe<T, S> {
    pub fn rust_shape(&self) -> Self {
        Self::NEW
    }
}

impl<T: ?Sized + Known<S>, S> Description for Probe<T, S> {
    const SHAPE: Shape = T::SHAPE;
    const SHALLOW: Shape = T::SHALLOW;
}

impl<T: ?Sized + Known<Global>, S> Attributed<T, S> {
    pub fn rust_shape(&self) -> Probe<T, Global> {
        Probe::NEW
    }
}

/// Finds a type that another module or file check made known; inference supplies that check's scope.
pub trait KnownElsewhere<T: ?Sized, Other> {
    fn rust_shape(&self) -> Probe<T, Other> {
        Probe::NEW
    }
}

impl<T: ?Sized + Known<Other>, S, Other> KnownElsewhere<T, Other> for Elsewhere<T, S> {}

/// Names `!`, which stable Rust allows only as a result.
pub trait Returns {
    type Result;
}

impl<R> Returns for fn() -> R {
    type Result = R;
}

// As an impl of `Known`, this would conflict with every impl in other crates.
impl<S> Elsewhere<<fn() -> ! as Returns>::Result, S> {
    pub fn rust_shape(&self) -> Never {
        Never
    }
}

pub struct Never;

impl Description for Never {
    const SHAPE: Shape = Shape::without_size(Kind::Never);
}

impl<T: ?Sized + Layer<S>, S> Layered<T, S> {
    pub fn rust_shape(&self) -> Self {
        Self(PhantomData, PhantomData)
    }

    pub fn rust_inner(&self) -> Probe<T::Inner, S> {
        Probe::NEW
    }

    pub fn rust_element(&self) -> Probe<T::Element, S> {
        Probe::NEW
    }
}

impl<T: ?Sized + Layer<S>, S> Description for Layered<T, S> {
    const SHAPE: Shape = T::SHAPE;
}

impl<T, S> Opaque<T, S> {
    pub fn rust_shape(&self) -> Self {
        Self(PhantomData, PhantomData)
    }
}

impl<T, S> Description for Opaque<T, S> {
    const SHAPE: Shape = Shape::of::<T>(Kind::Unknown);
}

impl<T: ?Sized, S> Unsized<T, S> {
    pub fn rust_shape(&self) -> Self {
        Self(PhantomData, PhantomData)
    }

    pub fn rust_inner(&self) -> Probe<Nothing, S> {
        Probe::NEW
    }

    pub fn rust_element(&self) -> Probe<Nothing, S> {
        Probe::NEW
    }
}

impl<T: ?Sized, S> Description for Unsized<T, S> {
    const SHAPE: Shape = Shape::without_size(Kind::UnknownUnsized);
}

/// The end of a list.
impl Description for () {
    const SHAPE: Shape = Shape::without_size(Kind::Absent);
}

/// A type and what is below it.
pub struct Nest<Outer, Inner>(pub Outer, pub Inner);

impl<Outer: Description, Inner: Description> Description for Nest<Outer, Inner> {
    const SHAPE: Shape = Outer::SHAPE.with_inner(&Inner::SHAPE);
    const SHALLOW: Shape = Outer::SHALLOW.with_inner(&Inner::SHALLOW);
}

/// A list of types.
pub struct Then<First, Rest>(pub First, pub Rest);

impl<First: Description, Rest: Description> Description for Then<First, Rest> {
    const SHAPE: Shape = Shape { next: Some(&Rest::SHAPE), ..First::SHAPE };
    const SHALLOW: Shape = Shape { next: Some(&Rest::SHALLOW), ..First::SHALLOW };
}
