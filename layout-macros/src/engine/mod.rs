//! Reads Rust items, pairs them with C and writes the checks as Rust source.
//!
//! The macros and the `c-layout check` program both compile this module, so it uses `proc_macro2` only, and
//! reaches the disk only through a `Host`.

mod c;
pub mod checks;
pub mod collections;
mod names;
pub mod options;
pub mod rust;
pub mod tokens;

pub use c::Header;
pub use checks::{Source, Subject, plan};
pub use options::{Options, Settings};
