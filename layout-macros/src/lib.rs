//! The procedural macros of [c-layout](https://docs.rs/c-layout). Use them through that crate.

mod engine;
mod expand;

use proc_macro::TokenStream;

/// Checks the item against a C declaration. The `c-layout` crate documents it.
#[proc_macro_attribute]
pub fn c_layout(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand::attribute(arguments.into(), item.into()).into()
}

/// Does the work of every macro, once the facade has added the target being built.
#[doc(hidden)]
#[proc_macro]
pub fn check(request: TokenStream) -> TokenStream {
    expand::request(request.into(), proc_macro2::TokenStream::new()).into()
}

/// As `check`, on an item whose attributes say which `cfg` predicates hold.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn check_configured(request: TokenStream, answers: TokenStream) -> TokenStream {
    expand::request(request.into(), answers.into()).into()
}

/// Empties the cache in the given folder. The facade calls it, so a rebuilt checker trusts nothing from an older one.
#[doc(hidden)]
#[proc_macro]
pub fn clear_cache(folder: TokenStream) -> TokenStream {
    expand::clear_cache(folder.into());
    TokenStream::new()
}

/// Declares this crate's `engine` module in the calling crate. A proc-macro crate can export nothing else.
#[doc(hidden)]
#[proc_macro]
pub fn engine_module(_: TokenStream) -> TokenStream {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join("engine").join("mod.rs");
    expand::code(&format!("#[allow(dead_code, unused_imports)] #[path = {path:?}] mod engine;")).into()
}
