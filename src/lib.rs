//! Checks Rust FFI bindings against their C declarations at compile time.

#![no_std]

#[doc(hidden)]
mod judge;
mod macros;
#[cfg(feature = "judge-source")]
mod source;
mod tagged;

pub use c_layout_macros::c_layout;
pub use tagged::{PackError, PointerIntPair, PointerLike, VoidPtr};

/// What the macros' output refers to. Not a public interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::judge::*;
    pub use c_layout_macros::{check, check_configured};

    #[cfg(feature = "judge-source")]
    pub use crate::source::SOURCE;

    include!(concat!(env!("OUT_DIR"), "/with_target.rs"));
}
