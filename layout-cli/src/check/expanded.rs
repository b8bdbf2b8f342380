//! Cuts rustc's expansion of a crate down to what compiles again.
//!
//! Printed expansions lose hygiene and keep attributes that belonged to derives. Checks need neither function
//! bodies nor most attributes, so those go.

use proc_macro2::Delimiter;

use crate::engine::tokens::{Token, flatten, plain};

const KEPT_ATTRIBUTES: [&str; 10] = [
    "repr",
    "feature",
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
        while let [token, rest @ ..] = tokens {
            if let Some(rest) = after_dropped(tokens) {
                tokens = rest;
                continue;
            }
            match (token, path, &words[..]) {
                (Token::Group(Delimiter::Brace, body), Some(path), [.., "mod", name]) => {
                    self.source.push('{');
                    self.module(&flatten(body.stream()), &[path, &[plain(name)]].concat());
                    self.source.push('}');
                }
                (Token::Group(Delimiter::Brace, _), ..) if has_needless_body(&words, rest) => {
                    self.source.push_str("{loop{}}")
                }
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
            if previous == Some(';') || matches!(token, Token::Group(Delimiter::Brace, _)) {
                words.clear();
            }
            tokens = rest;
        }
    }
}

/// What follows the attribute or item that `tokens` start with, if that is to be left out.
fn after_dropped(tokens: &[Token]) -> Option<&[Token]> {
    let after_item = || {
        tokens.iter().position(|token| matches!(token, Token::Punct(';', ..))).map(|end| &tokens[end + 1..])
    };
    match tokens {
        [Token::Punct('#', ..), Token::Punct('!', ..), Token::Group(_, attribute), rest @ ..]
        | [Token::Punct('#', ..), Token::Group(Delimiter::Bracket, attribute), rest @ ..] => {
            match attribute.stream().into_iter().next()?.to_string().as_str() {
                // rustc adds these two again.
                "prelude_import" => after_item(),
                "macro_use" if is_injected_crate(rest) => after_item(),
                name if KEPT_ATTRIBUTES.contains(&name) => None,
                _ => Some(rest),
            }
        }
        _ if is_injected_crate(tokens) && matches!(tokens.get(4), Some(Token::Punct('#', ..))) => {
            after_item()
        }
        // Assertions of the crate's own, which may fail for the same faults that we report.
        [Token::Word(keyword, _), Token::Word(name, _), ..] if keyword == "const" && name == "_" => {
            let rest = after_item()?;
            let body = tokens[..tokens.len() - rest.len()].iter().rev().nth(1);
            let holds_an_impl = matches!(body, Some(Token::Group(_, body)) if { let body = body.to_string(); body.contains("impl") && !body.contains("__private as __c") });
            Some(rest).filter(|_| !holds_an_impl)
        }
        _ => None,
    }
}

fn is_injected_crate(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Word(first, _), Token::Word(second, _), Token::Word(name, _), Token::Punct(';', ..), ..]
        if first == "extern" && second == "crate" && (name == "std" || name == "core"))
}

/// Whether a brace after these words is the body of a function that no type or constant depends on.
fn has_needless_body(words: &[&str], rest: &[Token]) -> bool {
    let mut before = words.iter().take_while(|word| **word != "fn");
    let is_function = words.contains(&"fn")
        && before.all(|word| matches!(*word, "pub" | "unsafe" | "safe" | "extern" | "async" | "default"));
    let is_generic_argument = matches!(rest, [Token::Punct('>' | ',', ..), ..]);
    is_function && !is_generic_argument && !words.contains(&"impl")
}
