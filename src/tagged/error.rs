//! Why a pointer and an integer cannot share a word.

use core::fmt;

/// A pointer or an integer that does not fit a [`PointerIntPair`](crate::PointerIntPair).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// The pointer uses a low bit that its type says is free.
    Misaligned {
        /// The pointer's address.
        address: usize,
        /// The alignment, in bytes, that the address must have.
        align: usize,
    },
    /// The integer needs more bits than the pair gives it.
    IntTooLarge {
        /// The integer.
        int: usize,
        /// The number of bits that the pair gives it.
        bits: u32,
    },
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Misaligned { address, align } => {
                write!(f, "the pointer {address:#x} is not aligned to {align} bytes")
            }
            Self::IntTooLarge { int, bits: 1 } => write!(f, "the integer {int} does not fit in 1 bit"),
            Self::IntTooLarge { int, bits } => write!(f, "the integer {int} does not fit in {bits} bits"),
        }
    }
}

impl core::error::Error for PackError {}
