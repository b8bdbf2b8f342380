//! `PointerIntPair`. The `llvm-pair` tool compares the same bits with LLVM's own class.

use std::collections::HashSet;
use std::ptr::without_provenance_mut as at;

use c_layout::{PackError, PointerIntPair, PointerLike, VoidPtr};

#[repr(align(4))]
struct Align4(u8);

#[repr(align(8))]
struct Align8;

#[test]
fn the_integer_takes_the_highest_free_bits() {
    assert_eq!(PointerIntPair::<*mut Align4, 1>::new(at(0x100), 1).to_opaque().addr(), 0x102);
    assert_eq!(PointerIntPair::<*mut Align4, 2>::new(at(0x100), 1).to_opaque().addr(), 0x101);
    assert_eq!(PointerIntPair::<*const Align8, 2>::new(at(0x100), 3).to_opaque().addr(), 0x106);
    assert_eq!(PointerIntPair::<VoidPtr, 1>::new(VoidPtr(at(0x100)), 1).to_opaque().addr(), 0x102);
}

#[test]
fn a_pair_of_no_bits_holds_any_byte_pointer() {
    let pair = PointerIntPair::<*mut u8, 0>::new(at(usize::MAX), 0);
    assert_eq!((pair.pointer().addr(), pair.int()), (usize::MAX, 0));
}

#[test]
fn nested_pairs_keep_their_integers_apart() {
    type Inner = PointerIntPair<*mut Align8, 1>;
    type Outer = PointerIntPair<Inner, 2>;
    assert_eq!((Inner::FREE_LOW_BITS, Outer::FREE_LOW_BITS), (2, 0));

    let mut outer = Outer::new(Inner::new(at(0x100), 1), 2);
    assert_eq!(outer.to_opaque().addr(), 0x106);
    outer.set_pointer(Inner::new(at(0x208), 0));
    assert_eq!(outer.to_opaque().addr(), 0x20a);
    outer.set_int(1);
    assert_eq!((outer.pointer().pointer().addr(), outer.pointer().int(), outer.int()), (0x208, 0, 1));
}

#[test]
fn setters_keep_the_bits_of_an_outer_pair() {
    let mut pair = PointerIntPair::<*mut Align8, 1>::from_opaque(at(0x103));
    assert_eq!((pair.pointer().addr(), pair.int()), (0x100, 0));
    pair.set_int(1);
    pair.set_pointer(at(0x200));
    assert_eq!(pair.to_opaque().addr(), 0x207);
}

#[test]
fn what_does_not_fit_is_an_error_and_changes_nothing() {
    type Pair = PointerIntPair<*mut Align8, 1>;
    // The bit is below the integer's, but an outer pair may use it.
    assert_eq!(Pair::try_new(at(0x101), 0), Err(PackError::Misaligned { address: 0x101, align: 8 }));
    assert_eq!(Pair::try_new(at(0x100), 2), Err(PackError::IntTooLarge { int: 2, bits: 1 }));

    let mut pair = Pair::new(at(0x100), 1);
    assert!(pair.try_set_pointer(at(0x204)).is_err());
    assert!(pair.try_set_int(usize::MAX).is_err());
    assert_eq!(pair.to_opaque().addr(), 0x104);
}

#[test]
#[should_panic = "the pointer 0x102 is not aligned to 4 bytes"]
fn new_panics_on_a_misaligned_pointer() {
    PointerIntPair::<VoidPtr, 1>::new(VoidPtr(at(0x102)), 0);
}

#[test]
#[should_panic = "the integer 4 does not fit in 2 bits"]
fn set_int_panics_on_a_large_integer() {
    PointerIntPair::<VoidPtr, 2>::default().set_int(4);
}

#[test]
fn a_pair_is_one_word_that_compares_by_both_halves() {
    type Pair = PointerIntPair<*mut Align4, 1>;
    assert_eq!((size_of::<Pair>(), align_of::<Pair>()), (size_of::<*mut u8>(), align_of::<*mut u8>()));

    let pairs = [Pair::new(at(4), 0), Pair::new(at(4), 1), Pair::new(at(8), 0)];
    assert!(pairs.is_sorted());
    assert_eq!(pairs.iter().chain(&pairs).collect::<HashSet<_>>().len(), 3);
    assert_eq!(format!("{:?}", pairs[1]), "PointerIntPair { pointer: 0x4, int: 1 }");
}

#[test]
#[expect(unsafe_code)]
fn the_pointer_can_still_be_written_through() {
    let (mut first, mut second) = (Align4(1), Align4(2));
    let mut pair = PointerIntPair::<*mut Align4, 2>::new(&raw mut first, 3);
    pair.set_pointer(&raw mut second);
    pair.set_int(1);
    let pointer = PointerIntPair::<*mut Align4, 2>::from_opaque(pair.to_opaque()).pointer();
    // SAFETY: `pointer` is `&raw mut second`, and nothing else borrows `second`.
    unsafe { (*pointer).0 = 9 };
    assert_eq!((first.0, second.0), (1, 9));
}
