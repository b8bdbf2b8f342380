//! Checks Rust FFI bindings against their C declarations at compile time.

#![no_std]

mod tagged;

pub use tagged::{PackError, PointerIntPair, PointerLike, VoidPtr};
