//! Turns the engine's source text into tokens, and puts them in place.
//!
//! Text is the fast way to make tokens here: rustc's own lexer is optimised, and our code is not.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

/// Lints that look into the output of macros.
const ALLOW: &str = "#[allow(deprecated, long_running_const_eval, unused, unused_qualifications, unreachable_pub, unnameable_types)]";

/// `proc_macro2` would lex the text a second time, unoptimised.
pub fn lex(text: &str) -> Result<TokenStream, String> {
    text.parse::<proc_macro::TokenStream>().map(TokenStream::from).map_err(|error| error.to_string())
}

pub fn code(text: &str) -> TokenStream {
    lex(text).unwrap_or_else(|error| syn::Error::new(Span::call_site(), error).into_compile_error())
}

pub fn group(delimiter: Delimiter, inner: TokenStream) -> TokenTree {
    Group::new(delimiter, inner).into()
}

/// A block that adds no name to the user's module. `checks` are constants, one for each of `spans`.
pub fn block(
    facade: &TokenStream,
    imports: TokenStream,
    prelude: &str,
    checks: &str,
    spans: &[Span],
) -> TokenStream {
    let mut body = code("use");
    body.extend([facade.clone(), code("::__private as __c;"), imports, code(prelude)]);
    let mut spans = spans.iter();
    let mut span = spans.next();
    let placed = code(checks).into_iter().map(|mut tree| {
        let is_end = matches!(&tree, TokenTree::Punct(punct) if punct.as_char() == ';');
        tree = point_at(tree, span.copied().unwrap_or_else(Span::call_site));
        if is_end {
            span = spans.next();
        }
        tree
    });
    body.extend(placed);
    let mut block = code(&[ALLOW, "const _:()="].concat());
    block.extend([group(Delimiter::Brace, body).into(), code(";")]);
    block
}

/// rustc reports a failed check at its call. The arguments keep the macro's span, which keeps lints off them.
fn point_at(mut tree: TokenTree, span: Span) -> TokenTree {
    if let TokenTree::Group(calls) = &tree {
        if calls.delimiter() == Delimiter::Brace {
            tree = group(
                Delimiter::Brace,
                calls.stream().into_iter().map(|tree| point_at(tree, span)).collect(),
            );
        }
    }
    tree.set_span(span);
    tree
}

/// Appends to each inline module what `block_for` gives for its path, starting with the module that `item` is.
pub fn into_modules(
    item: TokenStream,
    path: Option<&[String]>,
    block_for: &mut dyn FnMut(&[String]) -> TokenStream,
    has_nested: bool,
) -> TokenStream {
    let mut trees: Vec<TokenTree> = item.into_iter().collect();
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
                let mut inner = if has_nested {
                    into_modules(old.stream(), Some(&path), block_for, true)
                } else {
                    old.stream()
                };
                inner.extend([block_for(&path)]);
                (inner, old)
            }
            _ => continue,
        };
        let mut new = Group::new(old.delimiter(), inner);
        new.set_span(old.span());
        trees[at] = new.into();
    }
    trees.into_iter().collect()
}
