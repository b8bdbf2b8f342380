//! Finds the bindings inside a function body or a constant's value, where no check can name them.

use proc_macro2::{Delimiter, Span};

use crate::engine::tokens::{Cursor, Token, flatten, plain};

#[derive(Default)]
pub struct Enclosed {
    pub has_extern_block: bool,
    /// The symbol of each exported definition.
    pub exports: Vec<(String, Span)>,
}

impl Enclosed {
    pub fn search(&mut self, mut tokens: &[Token]) {
        while let [token, rest @ ..] = tokens {
            match (token, rest) {
                (
                    Token::Word(word, _),
                    [Token::Group(Delimiter::Brace, _), ..]
                    | [Token::Literal(_), Token::Group(Delimiter::Brace, _), ..],
                ) if word == "extern" => self.has_extern_block = true,
                (Token::Punct('#', ..), [Token::Group(Delimiter::Bracket, attribute), item @ ..]) => {
                    self.exports.extend(export(&flatten(attribute.stream()), item))
                }
                (Token::Group(_, group), _) => {
                    let text = group.to_string();
                    if text.contains("extern") || text.contains("no_mangle") || text.contains("export_name") {
                        self.search(&flatten(group.stream()));
                    }
                }
                _ => {}
            }
            tokens = rest;
        }
    }
}

/// The symbol under which `attribute` exports `item`, if it does.
fn export(attribute: &[Token], item: &[Token]) -> Option<(String, Span)> {
    let (mut attribute, mut item) = (Cursor::new(attribute), Cursor::new(item));
    match attribute.word()? {
        ("unsafe", _) => export(&attribute.open(Delimiter::Parenthesis)?, item.rest),
        ("export_name", span) if attribute.eat('=') => Some((attribute.string()?, span)),
        ("no_mangle", _) => {
            while !(item.eat_word("fn") || item.eat_word("static")) {
                item.next()?;
            }
            item.eat_word("mut");
            item.word().map(|(name, span)| (plain(name), span))
        }
        _ => None,
    }
}
