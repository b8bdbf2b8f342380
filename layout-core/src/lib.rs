//! C in, layouts out.

mod error;
mod host;
mod names;
mod source;
mod token;

pub use error::{Error, Position};
pub use host::{Host, MAX_FILE_SIZE, MemoryHost, SystemHost};
pub use names::{Names, Symbol};
pub use source::{Input, Loc};
