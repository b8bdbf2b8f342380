//! Keeps the C++ that is passed over, so that two versions of it can at least be told apart.

use super::Parser;
use crate::names::Symbol;
use crate::source::Loc;
use crate::token::{Kind, Token};

/// C++ that is not understood: a method, an operator, a friend, a template, an `abi_tag`,
/// or a declaration that was skipped.
pub struct Unread {
    /// The class or namespace that it is in.
    pub scope: Option<Symbol>,
    /// The namespaces around it, with the inline and anonymous ones that `scope` leaves out.
    pub namespace: Option<Symbol>,
    /// Where it begins.
    pub loc: Loc,
    /// Its tokens, less the body of a method or operator.
    pub tokens: Vec<String>,
}

impl Parser {
    /// Notes the tokens from `start` up to `end`.
    pub(super) fn note_unread(&mut self, start: usize, end: usize) {
        if start < end && !self.is_query {
            self.unread.push((self.scopes.name(), self.namespace_path, self.tokens[start..end].to_vec()));
        }
    }

    /// Likewise for a function, up to the body or the initialisers after its parameters.
    pub(super) fn note_unread_function(&mut self, after_parameters: usize, end: usize) {
        let mut at = after_parameters;
        while at < end && !matches!(self.tokens[at].kind, Kind::LBrace | Kind::Colon) {
            at += 1;
        }
        self.note_unread(self.at, at);
    }

    pub fn spell_unread(&self) -> Vec<Unread> {
        let spell = |(scope, namespace, tokens): &(Option<Symbol>, Option<Symbol>, Vec<Token>)| Unread {
            scope: *scope,
            namespace: *namespace,
            loc: tokens[0].loc,
            tokens: tokens.iter().map(|&token| self.spelling(token)).collect(),
        };
        self.unread.iter().map(spell).collect()
    }
}
