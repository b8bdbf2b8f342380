//! The part that runs only inside rustc: tokens in and out, Cargo's environment, and caching.
//!
//! A macro cannot see which target is being built, but the facade's build script can. So every entry point first
//! expands to the facade's `with_target!`, which calls back into [`request`] with the triple added.

mod attribute;
mod c_const;
mod cache;
mod check;
mod headers;
mod output;
mod request;
mod watch;

pub use attribute::attribute;
pub use cache::clear_cache;
pub use output::code;

use proc_macro2::TokenStream;

use request::Request;

pub fn request(tokens: TokenStream, answers: TokenStream) -> TokenStream {
    match Request::parse(tokens) {
        Some(request) if request.entry == "c_const" => c_const::expand(&request),
        Some(request) => check::expand(&request, answers),
        None => code("::core::compile_error!{\"this macro is private to c-layout\"}"),
    }
}
