//! C in, layouts out.

mod config;
mod error;
mod flags;
mod headers;
mod host;
mod layout;
mod lex;
mod literal;
mod names;
mod parse;
mod predefined;
mod preprocess;
mod processor;
mod search;
mod source;
mod spell;
mod target;
mod token;
mod types;
mod unit;

pub use config::Config;
pub use error::{Error, Position};
pub use flags::Flags;
pub use host::{Host, MAX_FILE_SIZE, MemoryHost, SystemHost};
pub use names::{Names, Symbol};
pub use parse::{Constant, Object, Value};
pub use predefined::predefined_parts;
pub use preprocess::{MacroInfo, Preprocessed, preprocess};
pub use source::{Input, Loc};
pub use target::{Abi, Compiler, Convention, FloatKind, IntKind, LayoutFlags, Target};
pub use types::{
    Attributes, Enum, EnumId, Enumerator, Function, FunctionId, Layout, Member, NoLayout, Param, ReasonId,
    Record, RecordId, RecordKind, Type, TypeId, Typedef, TypedefId, Types,
};
pub use unit::Unit;
