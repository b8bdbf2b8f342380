//! The attribute's first step: give the item back, and pass a copy on to be checked.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::output::{code, group, is_punct, join, regrouped, stream, trees};
use crate::engine::Settings;
use crate::engine::collections::Gather;
use crate::engine::tokens::{Cursor, Token, flatten, spell};

pub fn attribute(arguments: TokenStream, item: TokenStream) -> TokenStream {
    // A file check reads this from the source; here there is nothing to do.
    if arguments.to_string() == "skip" {
        return item;
    }
    let facade = path_option(arguments.clone(), "crate").unwrap_or_else(|| code("::c_layout"));
    let mut request = vec![
        code("attribute"),
        group(Delimiter::Parenthesis, facade.clone()),
        group(Delimiter::Parenthesis, arguments),
    ];

    // All of an item's checks go together, so that it is made known once and keeps its field attributes for each.
    let (mut trees, mut at) = (trees(item), 0);
    while let [TokenTree::Punct(_), TokenTree::Group(attribute), ..] = &trees[at..] {
        match c_layout_arguments(&flatten(attribute.stream())) {
            Some(arguments) => {
                request.push(group(Delimiter::Parenthesis, arguments.stream()));
                trees = [&trees[..at], &trees[at + 2..]].concat();
            }
            None => at += 2,
        }
    }
    let item = stream(trees);
    request.push(group(Delimiter::Brace, item.clone()));

    // A module is given back later, with its checks inside, where they can reach private fields.
    let is_module = module_body(&flatten(item.clone())).is_some();
    let given_back =
        if is_module { TokenStream::new() } else { without_settings(item.clone(), &item.to_string()) };
    join(&[given_back, facade, code("::__private::with_target!"), group(Delimiter::Brace, join(&request))])
}

/// The contents of the inline module that `item` is.
pub fn module_body(item: &[Token]) -> Option<&Group> {
    match item {
        [.., Token::Word(keyword, _), Token::Word(..), Token::Group(Delimiter::Brace, body)]
            if keyword == "mod" =>
        {
            Some(body)
        }
        _ => None,
    }
}

/// The tokens of the path in `key = path`.
pub fn path_option(arguments: TokenStream, wanted: &str) -> Option<TokenStream> {
    comma_separated(&trees(arguments)).into_iter().find_map(|entry| match entry {
        [TokenTree::Ident(key), equals, path @ ..] if key == wanted && is_punct(equals, '=') => {
            (!matches!(path, [] | [TokenTree::Literal(_)])).then(|| stream(path.to_vec()))
        }
        _ => None,
    })
}

fn comma_separated(trees: &[TokenTree]) -> Vec<&[TokenTree]> {
    trees.split(|tree| is_punct(tree, ',')).filter(|entry| !entry.is_empty()).gather()
}

fn c_layout_arguments(attribute: &[Token]) -> Option<Group> {
    let mut cursor = Cursor::new(attribute);
    cursor.path().filter(|(name, _)| *name == "c_layout")?;
    cursor.group(Delimiter::Parenthesis).cloned()
}

/// Drops the `#[c_layout(..)]` settings on fields and inner items, which rustc would not accept.
///
/// `text` is the tokens as text, which is much faster to search.
pub fn without_settings(tokens: TokenStream, text: &str) -> TokenStream {
    if !text.contains("c_layout") {
        return tokens;
    }
    let (mut kept, mut is_in_own_check) = (Vec::<TokenTree>::new(), false);
    for tree in tokens {
        let follows_hash = kept.last().is_some_and(|last| is_punct(last, '#'));
        let TokenTree::Group(old) = &tree else {
            is_in_own_check &= !is_punct(&tree, ';');
            kept.push(tree);
            continue;
        };
        let inner = if follows_hash {
            let Some(attribute) = attribute_without_settings(old.stream(), &mut is_in_own_check) else {
                kept.pop();
                continue;
            };
            attribute
        } else if is_in_own_check {
            // That check will drop the settings on its own fields.
            is_in_own_check = old.delimiter() != Delimiter::Brace;
            old.stream()
        } else {
            without_settings(old.stream(), &old.to_string())
        };
        kept.push(regrouped(old, inner));
    }
    stream(kept)
}

/// `None` if nothing is left of the attribute.
fn attribute_without_settings(attribute: TokenStream, is_own_check: &mut bool) -> Option<TokenStream> {
    let tokens = flatten(attribute.clone());
    if let Some(arguments) = c_layout_arguments(&tokens) {
        let is_whole_check = Settings::is_whole_check(&flatten(arguments.stream()));
        *is_own_check |= is_whole_check;
        // `c-layout check` reads the settings from the expansion, and rustc ignores what it does not know in `diagnostic`.
        if !is_whole_check && std::env::var_os("C_LAYOUT_KEEP_SETTINGS").is_some() {
            return Some(join(&[
                code("diagnostic::c_layout"),
                group(Delimiter::Parenthesis, arguments.stream()),
            ]));
        }
        return is_whole_check.then_some(attribute);
    }
    let [name, Token::Group(Delimiter::Parenthesis, list)] = &tokens[..] else { return Some(attribute) };
    if spell(std::slice::from_ref(name)) != "cfg_attr" || !list.to_string().contains("c_layout") {
        return Some(attribute);
    }
    let mut kept = Vec::new();
    for entry in comma_separated(&trees(list.stream())) {
        if let Some(entry) = attribute_without_settings(stream(entry.to_vec()), is_own_check) {
            kept.push(join(&[entry, code(",")]));
        }
    }
    // The first entry is the predicate.
    (kept.len() > 1).then(|| join(&[code("cfg_attr"), group(Delimiter::Parenthesis, join(&kept))]))
}
