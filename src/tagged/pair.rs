//! The pair itself.

use core::cmp::Ordering;
use core::ffi::c_void;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::{fmt, ptr};

use super::{PackError, PointerLike};

/// A pointer and a `BITS`-bit integer in one word, bit for bit as `llvm::PointerIntPair` stores them.
///
/// The integer takes the highest of the pointer's free bits, which leaves the lower ones to an outer
/// pair. The pointer keeps its provenance.
///
/// ```
/// use c_layout::PointerIntPair;
///
/// type Marked = PointerIntPair<*const u32, 1>;
///
/// let value = 7u32;
/// let marked = Marked::new(&value, 1);
/// assert_eq!(marked.to_opaque().addr() & 0b11, 0b10);
///
/// let twice = PointerIntPair::<Marked, 1>::new(marked, 1);
/// assert_eq!(twice.to_opaque().addr() & 0b11, 0b11);
/// assert_eq!(twice.pointer().pointer(), &raw const value);
/// ```
///
/// # Too many bits
///
/// Code that makes or reads a pair with more bits than are free does not build:
///
/// ```compile_fail,E0080
/// c_layout::PointerIntPair::<*const u16, 2>::new(&0, 0);
/// ```
///
/// ```compile_fail,E0080
/// use c_layout::{PointerIntPair, VoidPtr};
///
/// PointerIntPair::<PointerIntPair<VoidPtr, 2>, 1>::default();
/// ```
///
/// rustc finds this as it generates code. To have `cargo check` find it, or to cover a type that is only
/// ever named, read its free bits in a constant:
///
/// ```compile_fail,E0080
/// use c_layout::{PointerIntPair, PointerLike};
///
/// const _: u32 = PointerIntPair::<*const u16, 2>::FREE_LOW_BITS;
/// ```
#[repr(transparent)]
pub struct PointerIntPair<P: PointerLike, const BITS: u32> {
    word: *mut c_void,
    pointer: PhantomData<P>,
}

impl<P: PointerLike, const BITS: u32> PointerIntPair<P, BITS> {
    /// The integer's lowest bit. Every operation depends on it, so none compiles when `BITS` is too large.
    const INT_SHIFT: u32 = {
        assert!(P::FREE_LOW_BITS < usize::BITS, "a pointer cannot have all of its bits free");
        assert!(
            BITS <= P::FREE_LOW_BITS,
            "this `PointerIntPair` asks for more bits than its pointer has free"
        );
        P::FREE_LOW_BITS - BITS
    };
    const INT_MAX: usize = (1 << (P::FREE_LOW_BITS - Self::INT_SHIFT)) - 1;
    /// The bits that are not the pointer's: the integer's, and those left to an outer pair.
    const LOW_MASK: usize = (1 << (Self::INT_SHIFT + BITS)) - 1;

    /// Packs `pointer` and `int`.
    ///
    /// # Panics
    ///
    /// If `pointer` is misaligned or `int` needs more than `BITS` bits, in release builds too.
    #[track_caller]
    pub fn new(pointer: P, int: usize) -> Self {
        or_panic(Self::try_new(pointer, int))
    }

    /// Packs `pointer` and `int`, unless `pointer` is misaligned or `int` needs more than `BITS` bits.
    pub fn try_new(pointer: P, int: usize) -> Result<Self, PackError> {
        let mut pair = Self::default();
        pair.try_set_pointer(pointer)?;
        pair.try_set_int(int)?;
        Ok(pair)
    }

    /// The pointer.
    pub fn pointer(self) -> P {
        P::from_word(self.word.map_addr(|word| word & !Self::LOW_MASK))
    }

    /// The integer.
    pub fn int(self) -> usize {
        (self.word.addr() >> Self::INT_SHIFT) & Self::INT_MAX
    }

    /// Replaces the pointer, and keeps every other bit.
    ///
    /// # Panics
    ///
    /// If `pointer` is misaligned.
    #[track_caller]
    pub fn set_pointer(&mut self, pointer: P) {
        or_panic(self.try_set_pointer(pointer));
    }

    /// Replaces the pointer, unless it is misaligned.
    pub fn try_set_pointer(&mut self, pointer: P) -> Result<(), PackError> {
        let word = pointer.into_word();
        if word.addr() & Self::LOW_MASK != 0 {
            return Err(PackError::Misaligned { address: word.addr(), align: Self::LOW_MASK + 1 });
        }
        self.word = word.map_addr(|address| address | (self.word.addr() & Self::LOW_MASK));
        Ok(())
    }

    /// Replaces the integer, and keeps every other bit.
    ///
    /// # Panics
    ///
    /// If `int` needs more than `BITS` bits.
    #[track_caller]
    pub fn set_int(&mut self, int: usize) {
        or_panic(self.try_set_int(int));
    }

    /// Replaces the integer, unless it needs more than `BITS` bits.
    pub fn try_set_int(&mut self, int: usize) -> Result<(), PackError> {
        if int > Self::INT_MAX {
            return Err(PackError::IntTooLarge { int, bits: BITS });
        }
        let others = !(Self::INT_MAX << Self::INT_SHIFT);
        self.word = self.word.map_addr(|word| (word & others) | (int << Self::INT_SHIFT));
        Ok(())
    }

    /// The whole word, as LLVM's `getOpaqueValue` gives it.
    pub const fn to_opaque(self) -> *mut c_void {
        let _ = Self::INT_SHIFT;
        self.word
    }

    /// The pair that `word` holds, as LLVM's `getFromOpaqueValue` reads it. Any word is a valid pair.
    pub const fn from_opaque(word: *mut c_void) -> Self {
        let _ = Self::INT_SHIFT;
        Self { word, pointer: PhantomData }
    }
}

#[track_caller]
fn or_panic<T>(result: Result<T, PackError>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl<P: PointerLike, const BITS: u32> PointerLike for PointerIntPair<P, BITS> {
    const FREE_LOW_BITS: u32 = Self::INT_SHIFT;

    fn into_word(self) -> *mut c_void {
        self.to_opaque()
    }

    fn from_word(word: *mut c_void) -> Self {
        Self::from_opaque(word)
    }
}

/// A null pointer and 0.
impl<P: PointerLike, const BITS: u32> Default for PointerIntPair<P, BITS> {
    fn default() -> Self {
        Self::from_opaque(ptr::null_mut())
    }
}

impl<P: PointerLike + fmt::Debug, const BITS: u32> fmt::Debug for PointerIntPair<P, BITS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PointerIntPair").field("pointer", &self.pointer()).field("int", &self.int()).finish()
    }
}

// Deriving these would ask each trait of `P`, although only the word is stored.

impl<P: PointerLike, const BITS: u32> Copy for PointerIntPair<P, BITS> {}

impl<P: PointerLike, const BITS: u32> Clone for PointerIntPair<P, BITS> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: PointerLike, const BITS: u32> Eq for PointerIntPair<P, BITS> {}

impl<P: PointerLike, const BITS: u32> PartialEq for PointerIntPair<P, BITS> {
    fn eq(&self, other: &Self) -> bool {
        self.to_opaque() == other.to_opaque()
    }
}

impl<P: PointerLike, const BITS: u32> Ord for PointerIntPair<P, BITS> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_opaque().cmp(&other.to_opaque())
    }
}

impl<P: PointerLike, const BITS: u32> PartialOrd for PointerIntPair<P, BITS> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<P: PointerLike, const BITS: u32> Hash for PointerIntPair<P, BITS> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_opaque().hash(state);
    }
}
