//! What can be the pointer half of a pair.

use core::ffi::c_void;

/// A word whose lowest bits are always zero, so that a [`PointerIntPair`](crate::PointerIntPair) can
/// use them. LLVM calls this `PointerLikeTypeTraits`.
///
/// Implement it to state more or fewer free bits than a pointee's alignment gives:
///
/// ```
/// use c_layout::{PointerIntPair, PointerLike};
/// use core::ffi::c_void;
///
/// struct Page(*mut u8);
///
/// impl PointerLike for Page {
///     const FREE_LOW_BITS: u32 = 12;
///
///     fn into_word(self) -> *mut c_void {
///         self.0.cast()
///     }
///
///     fn from_word(word: *mut c_void) -> Self {
///         Page(word.cast())
///     }
/// }
///
/// let entry = PointerIntPair::<Page, 12>::new(Page(core::ptr::without_provenance_mut(0x7000)), 0xabc);
/// assert_eq!(entry.to_opaque().addr(), 0x7abc);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the pointer of a `PointerIntPair`",
    note = "use a thin raw pointer, `VoidPtr` or another pair, or implement `PointerLike`"
)]
pub trait PointerLike {
    /// How many of the word's lowest bits are zero. Less than `usize::BITS`.
    const FREE_LOW_BITS: u32;

    /// The word that stands for this value.
    fn into_word(self) -> *mut c_void;

    /// The value that `word` stands for. The word's free bits are zero.
    fn from_word(word: *mut c_void) -> Self;
}

impl<T> PointerLike for *mut T {
    const FREE_LOW_BITS: u32 = align_of::<T>().trailing_zeros();

    fn into_word(self) -> *mut c_void {
        self.cast()
    }

    fn from_word(word: *mut c_void) -> Self {
        word.cast()
    }
}

impl<T> PointerLike for *const T {
    const FREE_LOW_BITS: u32 = <*mut T>::FREE_LOW_BITS;

    fn into_word(self) -> *mut c_void {
        self.cast_mut().cast()
    }

    fn from_word(word: *mut c_void) -> Self {
        word.cast_const().cast()
    }
}

/// A `void *` with the 2 free bits that LLVM assumes of one.
///
/// `*mut c_void` has none, because `c_void` is aligned to 1 byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct VoidPtr(pub *mut c_void);

impl PointerLike for VoidPtr {
    const FREE_LOW_BITS: u32 = 2;

    fn into_word(self) -> *mut c_void {
        self.0
    }

    fn from_word(word: *mut c_void) -> Self {
        Self(word)
    }
}

impl<T> From<*mut T> for VoidPtr {
    fn from(pointer: *mut T) -> Self {
        Self(pointer.cast())
    }
}

impl From<VoidPtr> for *mut c_void {
    fn from(pointer: VoidPtr) -> Self {
        pointer.0
    }
}
