//! Makes a `c_const!` value that does not fit its Rust type a type error.
//!
//! A literal out of range is only a lint, and a panic in a function's inline const may wait until code generation.

#[diagnostic::on_unimplemented(
    message = "the C value {VALUE} does not fit in `{Self}`",
    label = "give this constant an integer type that holds it"
)]
pub trait Holds<Range, const VALUE: i128> {}

pub const fn fit<T: Holds<Range, VALUE> + Copy, Range, const VALUE: i128>(literal: T) -> T {
    literal
}

/// Values that need at most this many bits, not counting a sign.
pub struct Positive<const BITS: u8>;

/// Negative values that need at most this many bits, sign included.
pub struct Negative<const BITS: u8>;

macro_rules! holds {
    ($($type:ty: $($positive:literal)*; $($negative:literal)*;)*) => {$(
        $(#[diagnostic::do_not_recommend] impl<const VALUE: i128> Holds<Positive<$positive>, VALUE> for $type {})*
        $(#[diagnostic::do_not_recommend] impl<const VALUE: i128> Holds<Negative<$negative>, VALUE> for $type {})*
    )*};
}

holds! {
    i8: 7; 8;
    u8: 7 8; ;
    i16: 7 8 15; 8 16;
    u16: 7 8 15 16; ;
    i32: 7 8 15 16 31; 8 16 32;
    u32: 7 8 15 16 31 32; ;
    i64: 7 8 15 16 31 32 63; 8 16 32 64;
    u64: 7 8 15 16 31 32 63 64; ;
    i128: 7 8 15 16 31 32 63 64 127; 8 16 32 64 128;
    u128: 7 8 15 16 31 32 63 64 127 128; ;
    isize: 7 8 15; 8 16;
    usize: 7 8 15 16; ;
}

#[cfg(not(target_pointer_width = "16"))]
holds! { isize: 16 31; 32; usize: 31 32; ; }

#[cfg(target_pointer_width = "64")]
holds! { isize: 32 63; 64; usize: 63 64; ; }
