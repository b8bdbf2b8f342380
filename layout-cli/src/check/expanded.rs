//! Cuts rustc's expansion of a crate down to what compiles again.
//!
//! Printed expansions lose hygiene and keep attributes that belonged to derives. Checks need neither function
//! bodies nor most attributes, so those go.

use proc_macro2::Delimiter;

use crate::engine::tokens::{Token, flatten, plain};

const KEPT_ATTRIBUTES: [&str; 11] = [
    "repr",
    "feature",
    "prelude_import",
    "no_std",
    "no_core",
    "recursion_limit",
    "macro_use",
    "macro_export",
    "thread_local",
    "target_feature",
    "fundamental",
];

/// A stretch of source, and the path of the module whose end it stops at.
pub struct Stretch {
    pub source: String,
    pub module: Vec<String>,
}

pub fn outline(tokens: &[Token]) -> Vec<Stretch> {
    let mut outline = Outline::default();
    outline.module(tokens, &[]);
    // Under `no_std` rustc declares `core` again, and in edition 2015 the two names would clash.
    let start = &mut outline.stretches[0].source;
    if start.contains("[ no_std ]") {
        *start = start.replacen(" extern  crate  core ;", " extern crate core as _;", 1);
    }
    outline.stretches
}

#[derive(Default)]
struct Outline {
    stretches: Vec<Stretch>,
    source: String,
}

impl Outline {
    fn module(&mut self, tokens: &[Token], path: &[String]) {
        self.items(tokens, Some(path));
        self.stretches.push(Stretch { source: std::mem::take(&mut self.source), module: path.to_vec() });
    }

    /// `path` is `None` inside anything but a module.
    fn items(&mut self, mut tokens: &[Token], path: Option<&[String]>) {
        // The words since the current item began.
        let mut words: Vec<&str> = Vec::new();
        let mut previous = None;
        // How much source and how many words came before a function's result.
        let mut result_start: Option<(usize, usize)> = None;
        while let [token, rest @ ..] = tokens {
            if let Some(rest) = after_dropped(tokens) {
                tokens = rest;
                continue;
            }
            // Of the arrows before the first `impl`, the last one starts the result.
            if matches!(token, Token::Punct('-', true, _))
                && result_start.is_none_or(|(_, count)| !words[count..].contains(&"impl"))
            {
                result_start = Some((self.source.len(), words.len()));
            }
            let is_generic_argument = matches!(rest, [Token::Punct('>' | ',', ..), ..]);
            let ends_item = matches!(token, Token::Punct(';', ..) | Token::Group(Delimiter::Brace, _))
                && !is_generic_argument;
            let ends_function = ends_item && is_plain_function(&words);
            // A result that is `impl Trait` cannot do without its body, so it goes too.
            if let Some((len, _)) =
                result_start.filter(|&(_, count)| ends_function && words[count..].contains(&"impl"))
            {
                self.source.truncate(len);
            }
            match (token, path, &words[..]) {
                (Token::Group(Delimiter::Brace, body), Some(path), [.., "mod", name]) => {
                    self.source.push('{');
                    self.module(&flatten(body.stream()), &[path, &[plain(name)]].concat());
                    self.source.push('}');
                }
                (Token::Group(Delimiter::Brace, _), ..) if ends_function => self.source.push_str("{loop{}}"),
                (Token::Group(_, group), _, ["macro_rules", ..]) => self.source.push_str(&group.to_string()),
                (Token::Group(delimiter, group), ..) => {
                    let (open, close) = match delimiter {
                        Delimiter::Brace => ("{", "}\n"),
                        Delimiter::Bracket => ("[", "]"),
                        _ => ("(", ")"),
                    };
                    self.source.push_str(open);
                    self.items(&flatten(group.stream()), None);
                    self.source.push_str(close);
                }
                (Token::Word(word, _), ..) => {
                    self.source.extend([if matches!(previous, Some('\'')) { "" } else { " " }, word, " "]);
                    words.push(word);
                }
                (Token::Literal(literal), ..) => self.source.extend([" ", &literal.to_string(), " "]),
                (Token::Punct(punct, is_joint, _), ..) => {
                    self.source.extend([Some(*punct), Some(' ').filter(|_| !is_joint)].into_iter().flatten())
                }
            }
            previous = if let Token::Punct(punct, ..) = token { Some(*punct) } else { None };
            if ends_item {
                words.clear();
                result_start = None;
            }
            tokens = rest;
        }
    }
}

/// What follows the attribute or item that `tokens` start with, if that is to be left out.
fn after_dropped(tokens: &[Token]) -> Option<&[Token]> {
    match tokens {
        [Token::Punct('#', ..), Token::Punct('!', ..), Token::Group(_, attribute), rest @ ..]
        | [Token::Punct('#', ..), Token::Group(Delimiter::Bracket, attribute), rest @ ..] => {
            let name = attribute.stream().into_iter().next()?.to_string();
            Some(rest).filter(|_| !KEPT_ATTRIBUTES.contains(&name.as_str()))
        }
        [Token::Word(name, _), Token::Punct('!', ..), Token::Group(..), Token::Punct(';', ..), rest @ ..]
            if name == "global_asm" =>
        {
            Some(rest)
        }
        // Assertions of the crate's own, which may fail for the same faults that we report.
        [Token::Word(keyword, _), Token::Word(name, _), ..] if keyword == "const" && name == "_" => {
            let rest = &tokens[tokens.iter().position(|token| matches!(token, Token::Punct(';', ..)))? + 1..];
            let body = tokens[..tokens.len() - rest.len()].iter().rev().nth(1);
            let holds_an_impl = matches!(body, Some(Token::Group(_, body)) if { let body = body.to_string(); body.contains("impl") && !body.contains("__private as __c") });
            Some(rest).filter(|_| !holds_an_impl)
        }
        _ => None,
    }
}

/// Whether these words begin a function that no constant can depend on.
fn is_plain_function(words: &[&str]) -> bool {
    let mut before = words.iter().take_while(|word| **word != "fn");
    words.contains(&"fn")
        && before.all(|word| matches!(*word, "pub" | "unsafe" | "safe" | "extern" | "async" | "default"))
}
