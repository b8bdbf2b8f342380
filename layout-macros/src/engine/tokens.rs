//! A cursor over one level of Rust tokens. Groups are opened only on demand, so function bodies cost nothing.

use proc_macro2::{Delimiter, Group, Literal, Spacing, Span, TokenStream, TokenTree};
use syn::{Error, Lit, Result};

pub enum Token {
    /// An identifier or keyword, with any `r#`.
    Word(String, Span),
    /// The flag says that the next punctuation follows it without a space.
    Punct(char, bool, Span),
    Literal(Literal),
    Group(Delimiter, Group),
}

impl Token {
    pub fn span(&self) -> Span {
        match self {
            Token::Word(_, span) | Token::Punct(_, _, span) => *span,
            Token::Literal(literal) => literal.span(),
            Token::Group(_, group) => group.span(),
        }
    }
}

/// The tokens of `stream`, with the invisible groups of `macro_rules!` fragments dissolved.
pub fn flatten(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    for tree in stream {
        match tree {
            TokenTree::Ident(ident) => tokens.push(Token::Word(ident.to_string(), ident.span())),
            TokenTree::Punct(punct) => {
                tokens.push(Token::Punct(punct.as_char(), punct.spacing() == Spacing::Joint, punct.span()))
            }
            TokenTree::Literal(literal) => tokens.push(Token::Literal(literal)),
            TokenTree::Group(group) => match group.delimiter() {
                Delimiter::None => tokens.append(&mut flatten(group.stream())),
                delimiter => tokens.push(Token::Group(delimiter, group)),
            },
        }
    }
    tokens
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [Token],
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [Token]) -> Self {
        Self { rest }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn next(&mut self) -> Option<&'a Token> {
        let [first, rest @ ..] = self.rest else { return None };
        self.rest = rest;
        Some(first)
    }

    pub fn span(&self) -> Span {
        self.rest.first().map_or_else(Span::call_site, Token::span)
    }

    pub fn error<T>(&self, message: &str) -> Result<T> {
        Err(Error::new(self.span(), message))
    }

    pub fn word(&mut self) -> Option<(&'a str, Span)> {
        let [Token::Word(word, span), rest @ ..] = self.rest else { return None };
        self.rest = rest;
        Some((word, *span))
    }

    pub fn eat_word(&mut self, wanted: &str) -> bool {
        match self.rest {
            [Token::Word(word, _), rest @ ..] if word.as_str() == wanted => self.rest = rest,
            _ => return false,
        }
        true
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        match self.rest {
            [Token::Punct(punct, ..), rest @ ..] if *punct == wanted => self.rest = rest,
            _ => return false,
        }
        true
    }

    pub fn group(&mut self, wanted: Delimiter) -> Option<&'a Group> {
        match self.rest {
            [Token::Group(delimiter, group), rest @ ..] if *delimiter as u8 == wanted as u8 => {
                self.rest = rest;
                Some(group)
            }
            _ => None,
        }
    }

    /// The tokens inside the next group.
    pub fn open(&mut self, wanted: Delimiter) -> Option<Vec<Token>> {
        Some(flatten(self.group(wanted)?.stream()))
    }

    pub fn string(&mut self) -> Option<String> {
        let [Token::Literal(literal), rest @ ..] = self.rest else { return None };
        let Lit::Str(text) = Lit::new(literal.clone()) else { return None };
        self.rest = rest;
        Some(text.value())
    }

    /// Takes a path, and gives its last segment.
    pub fn path(&mut self) -> Option<(&'a str, Span)> {
        let mut last = None;
        loop {
            if let [Token::Punct(':', ..), Token::Punct(':', ..), rest @ ..] = self.rest {
                self.rest = rest;
            } else if last.is_some() {
                return last;
            }
            last = Some(self.word()?);
        }
    }

    /// Takes the tokens before the first of `ends` that is outside `< >`. `{` stands for a braced group.
    pub fn type_until(&mut self, ends: &[char]) -> &'a [Token] {
        let (all, mut len, mut depth, mut after_dash) = (self.rest, 0, 0, false);
        while len < all.len() {
            let punct = match &all[len] {
                Token::Punct('>', ..) if after_dash => ' ',
                Token::Punct(punct, ..) => *punct,
                Token::Group(Delimiter::Brace, _) => '{',
                _ => ' ',
            };
            match punct {
                ' ' => {}
                _ if depth == 0 && ends.contains(&punct) => break,
                '<' => depth += 1,
                '>' if depth > 0 => depth -= 1,
                _ => {}
            }
            (len, after_dash) = (len + 1, punct == '-');
        }
        self.rest = &all[len..];
        &all[..len]
    }

    /// Takes the tokens before `end`, and `end` itself. In an expression `<` opens a list only after `::`.
    pub fn expression_until(&mut self, end: char) -> &'a [Token] {
        let all = self.rest;
        loop {
            let len = all.len() - self.rest.len();
            if let [Token::Punct(':', ..), Token::Punct('<', ..), rest @ ..] = self.rest {
                self.rest = rest;
                self.type_until(&['>']);
            } else if self.eat(end) || self.next().is_none() {
                return &all[..len];
            }
        }
    }
}

/// The tokens as a person would write them. For types, paths and attribute values this is valid source.
pub fn spell(tokens: &[Token]) -> String {
    if let [Token::Word(word, _)] = tokens {
        return word.clone();
    }
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_spaced = match (index.checked_sub(1).map(|before| &tokens[before]), token) {
            (None, _) => false,
            (Some(Token::Word(..) | Token::Literal(_)), Token::Word(..) | Token::Literal(_)) => true,
            (
                Some(Token::Word(word, _)),
                Token::Punct('*' | '&' | ':' | '$', ..) | Token::Group(Delimiter::Bracket, _),
            ) => matches!(word.as_str(), "mut" | "const" | "as"),
            (Some(Token::Punct(',' | ';', ..)), _) | (Some(Token::Group(..)), Token::Punct('-', ..)) => true,
            (Some(Token::Punct('>', ..)), _) => text.ends_with("->") || matches!(token, Token::Word(..)),
            (Some(Token::Punct(':', is_joint, _)), Token::Punct(':', ..)) => !is_joint,
            (Some(Token::Punct(':', ..)), _) => !text.ends_with("::"),
            _ => false,
        };
        if is_spaced {
            text.push(' ');
        }
        match token {
            Token::Word(word, _) => text.push_str(word),
            Token::Punct(punct, ..) => text.push(*punct),
            Token::Literal(literal) => text.push_str(&literal.to_string()),
            Token::Group(delimiter, group) => {
                let (open, close) = match delimiter {
                    Delimiter::Parenthesis => ('(', ')'),
                    Delimiter::Bracket => ('[', ']'),
                    _ => ('{', '}'),
                };
                text.push(open);
                text.push_str(&spell(&flatten(group.stream())));
                text.push(close);
            }
        }
    }
    text
}

/// An identifier without its `r#`.
pub fn plain(word: &str) -> String {
    match word.as_bytes() {
        [b'r', b'#', ..] => word[2..].to_owned(),
        _ => word.to_owned(),
    }
}
