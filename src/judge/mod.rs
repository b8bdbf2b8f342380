//! What the macros' output calls. Not a public interface.
//!
//! The macros know the C side and only rustc knows the Rust side, so the two meet here, in const evaluation.
//! Each check is a `const fn` that returns quietly or panics with the message.

mod advice;
mod c_type;
mod callback;
mod compare;
mod constant;
mod convention;
mod enumeration;
mod explain;
mod fit;
mod known;
mod linkage;
mod message;
mod placement;
mod probe;
mod record;
mod report;
mod shape;
mod shared;
mod spec;
mod table;
mod typed;

pub use c_type::{CType, Class, Floats, Identity, Sign};
pub use callback::Fallback;
pub use compare::{Rules, Use};
pub use constant::{Expected, constant};
pub use convention::Convention;
pub use enumeration::{Discriminant, enumeration};
pub use fit::{Negative, Positive, fit};
pub use known::{Known, Layer, Wrapper};
pub use linkage::Linkage;
pub use message::fail;
pub use probe::{
    Global, KnownElsewhere, Nest, Plain, Probe, Then, any, describe, describe_each, describe_shallow,
};
pub use record::record;
pub use shape::{Form, Held, Kind, Shape, Wrapping};
pub use shared::{Number, PointerTo};
pub use table::{Pair, Question, Types, table};
pub use typed::{opaque, sized, typed};

pub use crate::__c_layout_wrapper as wrapper;
pub use core::marker::Sized;
pub use core::mem::offset_of;
pub use core::option::Option::{None, Some};
pub use core::{include_bytes, include_str, option_env};
