//! Makes it a compile error for a Rust FFI binding to disagree with its C declaration.
//!
//! The C is parsed at compile time and laid out for the target being built. No C compiler or libclang is needed,
//! nothing runs, and nothing is added to the binary.
//!
//! ```
//! use c_layout::c_layout;
//! use core::ffi::{c_char, c_int, c_short};
//!
//! #[c_layout("struct A { char a; int b; short c; }")]
//! #[repr(C)]
//! struct A {
//!     a: c_char,
//!     b: c_int,
//!     c: c_short,
//! }
//! ```
//!
//! | To check | Use |
//! |---|---|
//! | A struct, union, enum or alias, or every item of a module | [`macro@c_layout`] |
//! | A file that is left untouched, such as bindgen's output | [`check_file!`] |
//! | Someone else's type | [`check_type!`] |
//!
//! [`c_const!`] brings C's own numbers into Rust, and [`PointerIntPair`] mirrors a tagged pointer.
#![doc = ""]
#![doc = include_str!("../docs/checks.md")]
#![no_std]

#[doc(hidden)]
mod judge;
mod macros;
#[cfg(feature = "judge-source")]
mod source;
mod tagged;

/// Checks a struct, union, enum or type alias, or every item of an inline module, against C.
///
/// ```
/// #[c_layout::c_layout(header = "examples/upgrade/v1/queue.h")]
/// mod sys {
///     pub const QUEUE_MAX_DEPTH: u32 = 64;
///     pub enum Queue {}
///
///     unsafe extern "C" {
///         pub fn queue_open(depth: u32) -> *mut Queue;
///     }
/// }
/// ```
///
/// The [crate's documentation](crate#options) lists the options and what is compared.
pub use c_layout_macros::c_layout;
pub use tagged::{PackError, PointerIntPair, PointerLike, VoidPtr};

/// What the macros' output refers to. Not a public interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::judge::*;
    #[cfg(feature = "judge-source")]
    pub use crate::source::SOURCE;
    pub use c_layout_macros::{check, check_configured};

    include!(concat!(env!("OUT_DIR"), "/with_target.rs"));
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/constants.md")]
#[doc = include_str!("../docs/tagged-pointers.md")]
#[doc = include_str!("../docs/upgrades.md")]
struct Manual;
