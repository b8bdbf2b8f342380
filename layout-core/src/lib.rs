//! C in, layouts out.

mod error;
mod host;
mod layout;
mod names;
mod source;
mod target;
mod token;
mod types;

pub use error::{Error, Position};
pub use host::{Host, MAX_FILE_SIZE, MemoryHost, SystemHost};
pub use names::{Names, Symbol};
pub use source::{Input, Loc};
pub use target::{Abi, Compiler, Convention, FloatKind, IntKind, LayoutFlags, Target};
pub use types::{
    Attributes, Enum, EnumId, Enumerator, Function, FunctionId, Layout, Member, NoLayout, Param, ReasonId,
    Record, RecordId, RecordKind, Type, TypeId, Typedef, TypedefId, Types,
};
