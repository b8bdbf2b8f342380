//! Pointers that carry a small integer in the low bits that alignment leaves free.

mod error;
mod known;
mod pair;
mod pointer;

pub use error::PackError;
pub use pair::PointerIntPair;
pub use pointer::{PointerLike, VoidPtr};
