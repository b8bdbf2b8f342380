//! C in, layouts out: a preprocessor, a declaration parser, a constant evaluator and a layout engine for
//! every target that Rust has. It needs no C compiler, and has no dependencies.
//!
//! A [`Config`] names the target, the compiler to agree with and its flags. [`Unit::parse`] reads some
//! [`Input`]s under it, through a [`Host`], and the [`Unit`] answers questions.
//!
//! # Layouts
//!
//! ```
//! use c_layout_core::{Config, Input, SystemHost, Target, Type, Unit};
//!
//! let config = Config::new(Target::from_triple("i686-unknown-linux-gnu")?);
//! let text = Input::Text("struct Sample { char tag; double value; unsigned flags : 3; }".into());
//! let mut unit = Unit::parse(&config, &[text], &mut SystemHost)?;
//!
//! let sample = unit.type_named("struct Sample")?;
//! let layout = unit.layout(sample)?;
//! assert_eq!((layout.size, layout.align), (16, 4));
//!
//! let Type::Record(id) = unit.types()[sample] else { unreachable!() };
//! let value = &unit.types()[id].members[1];
//! assert_eq!((unit.spell(value.ty).as_str(), value.bit_offset), ("double", 32));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Headers, constants and functions
//!
//! [`SystemHost`] reads the disk. [`MemoryHost`] holds files itself.
//!
//! ```
//! use c_layout_core::{Config, Flags, Input, MemoryHost, Target, Unit, Value};
//!
//! let header = "
//!     struct Name { char text[LENGTH + 1]; };
//!     #define NAMES_SIZE (4 * sizeof(struct Name))
//!     int greet(const struct Name *name, ...);";
//! let mut host = MemoryHost::default().with_file("include/names.h", header);
//!
//! let mut config = Config::new(Target::from_triple("aarch64-apple-darwin")?);
//! config.flags = Flags::parse(&Flags::split("-Iinclude -DLENGTH=15")?)?;
//! let mut unit = Unit::parse(&config, &[Input::Header("names.h".into())], &mut host)?;
//!
//! assert_eq!(unit.eval("NAMES_SIZE")?.value, Value::Int(64));
//! let greet = unit.object("greet").unwrap();
//! assert_eq!(unit.spell(greet.ty), "int (const struct Name *, ...)");
//! # Ok::<(), c_layout_core::Error>(())
//! ```
//!
//! # Never a guess
//!
//! What is not understood refuses, with the reason, and so does all that depends on it. Its neighbours are
//! still read.
//!
//! ```
//! use c_layout_core::{Config, Input, SystemHost, Target, Unit};
//!
//! let text = "
//!     struct Odd { int a; } __attribute__((novel));
//!     struct Holder { struct Odd odd; };
//!     struct Plain { struct Odd *odd; };";
//! let config = Config::new(Target::from_triple("x86_64-unknown-linux-gnu")?);
//! let unit = Unit::parse(&config, &[Input::Text(text.into())], &mut SystemHost)?;
//!
//! let refusal = unit.layout(unit.tag("Holder").unwrap()).unwrap_err();
//! assert_eq!(refusal.to_string(), "the attribute `novel` is not supported (C text:2)");
//! assert_eq!(unit.layout(unit.tag("Plain").unwrap())?.size, 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
mod target_flags;
mod token;
mod types;
mod unit;

pub use config::Config;
pub use error::{Error, Position};
pub use flags::Flags;
pub use host::{Host, MAX_FILE_SIZE, MemoryHost, SystemHost};
pub use names::{Names, Symbol};
pub use parse::{Constant, Object, Unread, Value};
pub use predefined::predefined_parts;
pub use preprocess::{MacroInfo, Preprocessed, preprocess};
pub use source::{Input, Loc};
pub use target::{Abi, Compiler, Convention, FloatKind, IntKind, LayoutFlags, Target};
pub use types::{
    Attributes, Enum, EnumId, Enumerator, Function, FunctionId, Layout, Member, NoLayout, Param, ReasonId,
    Record, RecordId, RecordKind, Type, TypeId, Typedef, TypedefId, Types,
};
pub use unit::Unit;
