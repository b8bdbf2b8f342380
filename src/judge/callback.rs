//! Probes function pointers.
//!
//! A pointer with borrowed parameters, `for<'a> fn(&'a T)`, matches no trait impl for `fn(A)`. It is a subtype of
//! one, though, and method lookup allows subtyping on an inherent impl of a covariant type. Hence the impls below.

use core::marker::PhantomData;

use super::convention::ABIS;
use super::known::{Nothing, Wrapper};
use super::probe::{Description, Probe};
use super::shape::{Kind, Shape, Wrapping};

/// What is left of a type once the wrappers listed in `Around` are off.
pub struct Bare<T: ?Sized, S, Around>(PhantomData<T>, PhantomData<(S, Around)>);

impl<T: ?Sized, S> Probe<T, S> {
    pub fn bare(&self) -> Bare<T, S, ()> {
        Bare(PhantomData, PhantomData)
    }
}

impl<T: Wrapper<S>, S, Around> Bare<T, S, Around> {
    pub fn unwrap(self) -> Bare<T::Inner, S, (T, Around)> {
        Bare(PhantomData, PhantomData)
    }
}

pub trait Fallback<S>: Sized {
    fn unwrap(self) -> Self {
        self
    }

    fn signature(self) -> (NoFunction, Types<(), S>) {
        (NoFunction, Types(PhantomData))
    }
}

impl<T: ?Sized, S, Around> Fallback<S> for Bare<T, S, Around> {}

/// A function's result and parameters. Past the last one it yields [`Nothing`], so C may have more than Rust.
pub struct Types<List, S>(PhantomData<(List, S)>);

pub trait List {
    type First;
    type Rest;
    const LEN: usize;
}

impl List for () {
    type First = Nothing;
    type Rest = ();
    const LEN: usize = 0;
}

impl<First, Rest: List> List for (First, Rest) {
    type First = First;
    type Rest = Rest;
    const LEN: usize = 1 + Rest::LEN;
}

impl<L: List, S> Types<L, S> {
    pub fn split(self) -> (Probe<L::First, S>, Types<L::Rest, S>) {
        (Probe::NEW, Types(PhantomData))
    }
}

pub struct NoFunction;

impl NoFunction {
    pub fn or<Other, Parts>(self, other: Other, _parts: Parts) -> Other {
        other
    }
}

/// A function pointer with the types `L`, inside the wrappers `Around`. `Parts` describes the types that C has too.
pub struct Function<S, Around, L, Parts, const ABI: usize, const VARIADIC: bool>(
    PhantomData<(S, Around, L, Parts)>,
);

impl<S, Around, L, const ABI: usize, const VARIADIC: bool> Function<S, Around, L, (), ABI, VARIADIC> {
    pub fn or<Other, Parts>(self, _: Other, _: Parts) -> Function<S, Around, L, Parts, ABI, VARIADIC> {
        Function(PhantomData)
    }
}

impl<S, Around: Wrappers<S>, L: List, Parts: Description, const ABI: usize, const VARIADIC: bool> Description
    for Function<S, Around, L, Parts, ABI, VARIADIC>
{
    const SHAPE: Shape = {
        let (convention, parameters) = (ABIS[ABI].1, L::LEN - 1);
        let function = Shape::of::<fn()>(Kind::Function { convention, parameters, is_variadic: VARIADIC });
        Around::STACK.wrap(function.never_zero().with_inner(&Parts::SHAPE))
    };
}

/// Wrappers as data, innermost first.
pub struct Stack(Option<(Wrapping, Shape, &'static Stack)>);

impl Stack {
    const fn wrap(&self, shape: Shape) -> Shape {
        match &self.0 {
            Some((wrapping, wrapper, outer)) => outer.wrap(shape.wrapped_in(wrapper, *wrapping)),
            None => shape,
        }
    }
}

pub trait Wrappers<S> {
    const STACK: Stack;
}

impl<S> Wrappers<S> for () {
    const STACK: Stack = Stack(None);
}

impl<S, W: Wrapper<S>, Outer: Wrappers<S>> Wrappers<S> for (W, Outer) {
    const STACK: Stack = Stack(Some((W::WRAPPING, Shape::of::<W>(Kind::Unknown), &Outer::STACK)));
}

macro_rules! list {
    () => { () };
    ($first:ident $($rest:ident)*) => { ($first, list!($($rest)*)) };
}

macro_rules! signature {
    ($index:literal $variadic:literal [$($name:ident)*] $type:ty) => {
        impl<S, Around, R, $($name),*> Bare<$type, S, Around> {
            pub fn signature(
                self,
            ) -> (Function<S, Around, list!(R $($name)*), (), $index, $variadic>, Types<list!(R $($name)*), S>) {
                (Function(PhantomData), Types(PhantomData))
            }
        }
    };
}

/// Safe and unsafe pointers with each number of parameters up to the length of the list.
macro_rules! signatures {
    ($abi:literal $index:literal [$($name:ident)*]) => {
        signature!($index false [$($name)*] unsafe extern $abi fn($($name),*) -> R);
        signature!($index false [$($name)*] extern $abi fn($($name),*) -> R);
        signatures!(@shorter $abi $index [$($name)*]);
    };
    (@shorter $abi:literal $index:literal []) => {};
    (@shorter $abi:literal $index:literal [$first:ident $($rest:ident)*]) => {
        signatures!($abi $index [$($rest)*]);
    };
}

macro_rules! variadic_signatures {
    ([]) => {};
    ([$first:ident $($rest:ident)*]) => {
        signature!(0 true [$first $($rest)*] unsafe extern "C" fn($first, $($rest,)* ...) -> R);
        signature!(0 true [$first $($rest)*] extern "C" fn($first, $($rest,)* ...) -> R);
        signature!(0 true [$first $($rest)*] unsafe extern "C-unwind" fn($first, $($rest,)* ...) -> R);
        variadic_signatures!([$($rest)*]);
    };
}

signatures!("C" 0 [A B C D E F G H I J K L M N O P Q T U V W X Y Z]);
signatures!("system" 1 [A B C D E F G H I J K L M N O P Q T U V]);
signatures!("C-unwind" 0 [A B C D E F G H I J K L M N O P]);
signatures!("system-unwind" 1 [A B C D E F]);
signatures!("Rust" 2 [A B C D]);
variadic_signatures!([A B C D E F G H]);

#[cfg(target_arch = "x86")]
const _: () = {
    signatures!("cdecl" 10 [A B C D E F G H I J]);
    signatures!("stdcall" 3 [A B C D E F G H I J K L M N O P]);
    signatures!("fastcall" 4 [A B C D E F G H I J]);
    signatures!("thiscall" 5 [A B C D E F G H I J]);
};
#[cfg(target_arch = "x86_64")]
const _: () = {
    signatures!("win64" 6 [A B C D E F G H]);
    signatures!("sysv64" 7 [A B C D E F G H]);
};
#[cfg(target_arch = "arm")]
signatures!("aapcs" 8 [A B C D E F G H]);
#[cfg(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "arm",
    target_arch = "aarch64",
    target_arch = "riscv64"
))]
signatures!("efiapi" 9 [A B C D E F G H I J]);
