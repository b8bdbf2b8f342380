//! What the commands in `src/bin` share with the tests: running real compilers and Cargo, and reading their answers.
//!
//! Everything is compiled and nothing is run, so any target can be asked from any host.

mod ask;
mod cases;
mod claim;
mod clang_output;
mod corpus;
mod gcc_output;
mod judge;
mod published;
mod rustc;
mod shape;
mod sysroot;
mod user_crate;

pub use ask::{Answers, BitField, Bits};
pub use cases::{Case, try_cases};
pub use claim::Claim;
pub use corpus::Corpus;
pub use judge::{Judge, Rejected};
pub use published::Published;
pub use rustc::Spec;
pub use shape::{MemberKind, Probe, Shape};
pub use sysroot::{cross_rustflags, rustc_print};
pub use user_crate::{Run, UserCrate, checkout};
