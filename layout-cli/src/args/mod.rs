//! The arguments that several subcommands share.

mod bare_flags;
mod compilation;
mod inputs;

pub use bare_flags::mark_c_flags;
pub use compilation::{Compilation, FLAGS_VARIABLE, HOST_TRIPLE};
pub use inputs::{Inputs, input_named};

/// The form of a report.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One line for each target
    Json,
}
