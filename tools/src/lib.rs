//! What the commands in `src/bin` share: running real compilers and reading their answers.
//!
//! Everything is compiled and nothing is run, so any target can be asked from any host.

mod ask;
mod claim;
mod clang_output;
mod corpus;
mod gcc_output;
mod judge;
mod rustc;
mod shape;

pub use ask::{Answers, BitField, Bits};
pub use claim::Claim;
pub use corpus::Corpus;
pub use judge::{Judge, Rejected};
pub use rustc::Spec;
pub use shape::{MemberKind, Probe, Shape};
