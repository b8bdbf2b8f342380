//! Lets the checks see what these types are.

use core::ffi::c_void;

use super::{PointerIntPair, PointerLike, VoidPtr};
use crate::judge::{Kind, Known, Shape};

impl<S> Known<S> for VoidPtr {
    const SHAPE: Shape = Shape::of::<Self>(Kind::Pointer).with_inner(&<c_void as Known<S>>::SHAPE);
}

impl<S, P: PointerLike, const BITS: u32> Known<S> for PointerIntPair<P, BITS> {
    const SHAPE: Shape = {
        // Evaluating this fails the check if the pair asks for more bits than are free.
        let _ = <Self as PointerLike>::FREE_LOW_BITS;
        Shape::of::<Self>(Kind::TaggedPointer)
    };
}
