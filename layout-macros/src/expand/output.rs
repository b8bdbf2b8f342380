//! Turns the engine's source text into tokens, and puts them in place.
//!
//! Text is the fast way to make tokens here: rustc's own lexer is optimised, and our code is not.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

use crate::engine::collections::Gather;

/// `proc_macro2` would lex the text a second time, unoptimised.
pub fn lex(text: &str) -> Result<TokenStream, String> {
    text.parse::<proc_macro::TokenStream>().map(TokenStream::from).map_err(|error| error.to_string())
}

pub fn code(text: &str) -> TokenStream {
    lex(text).unwrap_or_else(|error| syn::Error::new(Span::call_site(), error).into_compile_error())
}

pub fn stream(trees: Vec<TokenTree>) -> TokenStream {
    trees.into_iter().collect()
}

pub fn trees(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().gather()
}

pub fn join(parts: &[TokenStream]) -> TokenStream {
    parts.iter().cloned().collect()
}

pub fn group(delimiter: Delimiter, inner: TokenStream) -> TokenStream {
    TokenTree::from(Group::new(delimiter, inner)).into()
}

/// `old` with other contents.
pub fn regrouped(old: &Group, inner: TokenStream) -> TokenTree {
    let mut new = Group::new(old.delimiter(), inner);
    new.set_span(old.span());
    new.into()
}

/// A block that adds no name to the user's module. `checks` are constants, one for each of `spans`.
pub fn block(
    facade: &TokenStream,
    imports: TokenStream,
    prelude: &str,
    checks: &str,
    spans: &[Span],
    may_be_deprecated: bool,
) -> TokenStream {
    let (mut checks, mut done) = (trees(code(checks)), 0);
    for tree in &mut checks {
        point_at(tree, spans.get(done).copied().unwrap_or_else(Span::call_site));
        done += usize::from(is_punct(tree, ';'));
    }
    let body = join(&[
        code("use"),
        facade.clone(),
        code("::__private as __c;"),
        imports,
        code(prelude),
        stream(checks),
    ]);
    // Each `allow` would be an error under the user's `forbid`, so there are as few as will do.
    let lints =
        if may_be_deprecated { "long_running_const_eval,deprecated" } else { "long_running_const_eval" };
    join(&[code(&format!("#[allow({lints})]const _:()=")), group(Delimiter::Brace, body), code(";")])
}

pub fn is_punct(tree: &TokenTree, wanted: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

/// rustc reports a failed check at its call. The arguments keep the macro's span, which keeps lints off them.
fn point_at(tree: &mut TokenTree, span: Span) {
    match tree {
        TokenTree::Group(block) if block.delimiter() == Delimiter::Brace => {
            let mut calls = trees(block.stream());
            for tree in &mut calls {
                point_at(tree, span);
            }
            *tree = regrouped(block, stream(calls));
        }
        _ => tree.set_span(span),
    }
}

/// Appends to each inline module what `block_for` gives for its path, starting with the module that `item` is.
pub fn into_modules(
    item: TokenStream,
    path: Option<&[String]>,
    block_for: &mut dyn FnMut(&[String]) -> TokenStream,
    has_nested: bool,
) -> TokenStream {
    let mut trees = trees(item);
    for at in 0..trees.len() {
        let (inner, old) = match &trees[..=at] {
            [.., TokenTree::Group(old)] if old.delimiter() == Delimiter::None => {
                (into_modules(old.stream(), path, block_for, has_nested), old)
            }
            [.., TokenTree::Ident(keyword), name, TokenTree::Group(old)]
                if old.delimiter() == Delimiter::Brace && keyword == "mod" =>
            {
                let name = crate::engine::tokens::plain(&name.to_string());
                let path = path.map_or_else(Vec::new, |path| [path, &[name]].concat());
                let inner = if has_nested {
                    into_modules(old.stream(), Some(&path), block_for, true)
                } else {
                    old.stream()
                };
                (join(&[inner, block_for(&path)]), old)
            }
            _ => continue,
        };
        trees[at] = regrouped(old, inner);
    }
    stream(trees)
}
