//! What the facade's `with_target!` sends: `"triple" "cache folder" entry (facade) (arguments).. {input}`.

use proc_macro2::{Delimiter, TokenStream};

use crate::engine::tokens::{Cursor, flatten};

pub struct Request {
    /// The whole request, to send again.
    pub tokens: TokenStream,
    pub triple: String,
    pub cache_folder: String,
    /// `attribute`, or the name of the macro.
    pub entry: String,
    /// The path to the facade.
    pub facade: TokenStream,
    /// One list for each attribute on the item.
    pub arguments: Vec<TokenStream>,
    /// The item, or the type for `check_type!`.
    pub input: TokenStream,
}

impl Request {
    pub fn parse(tokens: TokenStream) -> Option<Self> {
        let parts = flatten(tokens.clone());
        let mut cursor = Cursor::new(&parts);
        let (triple, cache_folder, entry) = (cursor.string()?, cursor.string()?, cursor.word()?.0.to_owned());
        let facade = cursor.group(Delimiter::Parenthesis)?.stream();
        let mut arguments = Vec::new();
        while let Some(group) = cursor.group(Delimiter::Parenthesis) {
            arguments.push(group.stream());
        }
        let input = cursor.group(Delimiter::Brace)?.stream();
        Some(Self { tokens, triple, cache_folder, entry, facade, arguments, input })
    }
}
