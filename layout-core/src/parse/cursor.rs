//! Moving through the tokens.

use super::keywords::Keyword;
use super::{Fault, Parsed, Parser};
use crate::names::Symbol;
use crate::source::Origin;
use crate::token::{Kind, Token};

/// How deep expressions, declarators, records, initialisers and namespaces may nest, all counted together.
const MAX_NESTING: u32 = 256;

impl Parser {
    pub(super) fn load(&mut self, tokens: Vec<Token>) {
        self.scopes.make_room(self.pp.names.count());
        self.tokens = self.take_out_pragmas(tokens).into_boxed_slice();
        self.seek(0);
    }

    #[inline(always)]
    pub(super) fn keyword_of(&self, token: Token) -> Keyword {
        let index = token.symbol.index();
        if index < self.keywords.len() { self.keywords[index] } else { Keyword::None }
    }

    pub(super) fn seek(&mut self, at: usize) {
        self.at = at;
        self.token = self.tokens[at];
        self.keyword = self.keyword_of(self.token);
    }

    /// Moves to the next token, but never past the end of an input.
    pub(super) fn bump(&mut self) {
        if !matches!(self.token.kind, Kind::End) {
            self.at += 1;
            self.token = self.tokens[self.at];
            self.keyword = self.keyword_of(self.token);
        }
    }

    pub(super) fn peek(&self, ahead: usize) -> Token {
        let at = self.at + ahead;
        self.tokens[if at < self.tokens.len() { at } else { self.tokens.len() - 1 }]
    }

    #[inline(always)]
    pub(super) fn is(&self, kind: Kind) -> bool {
        self.token.kind as u8 == kind as u8
    }

    /// Whether the token is an identifier and no keyword.
    #[inline(always)]
    pub(super) fn is_name(&self) -> bool {
        matches!(self.token.kind, Kind::Identifier) && matches!(self.keyword, Keyword::None)
    }

    pub(super) fn is_name_token(&self, token: Token) -> bool {
        matches!(token.kind, Kind::Identifier) && matches!(self.keyword_of(token), Keyword::None)
    }

    /// Whether the token is a word that is special only in some places, such as `final`.
    pub(super) fn is_word(&self, word: &str) -> bool {
        self.is_name() && self.name(self.token.symbol) == word
    }

    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.is(kind);
        if is_there {
            self.bump();
        }
        is_there
    }

    pub(super) fn expect(&mut self, kind: Kind) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(&format!("`{}`", kind.spelling()))) }
    }

    pub(super) fn expect_name(&mut self, what: &str) -> Parsed<Symbol> {
        if !self.is_name() {
            return Err(self.expected(what));
        }
        let name = self.token.symbol;
        self.bump();
        Ok(name)
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        let found = match self.token.kind {
            Kind::End => "the end of the text".to_owned(),
            _ if matches!(self.keyword, Keyword::None) => format!("`{}`", self.spelling(self.token)),
            _ => format!("the keyword `{}`", self.spelling(self.token)),
        };
        self.invalid(format!("expected {what}, but found {found}"))
    }

    pub(super) fn spelling(&self, token: Token) -> String {
        self.pp.to_text(&[token])
    }

    /// Whether the token was written in place rather than in a file, and so may take liberties.
    pub(super) fn is_in_text(&self) -> bool {
        self.is_query || self.pp.sources.origin(self.token.loc) == Origin::Text
    }

    /// Counts one level of recursion. After a fault, recovery restores the count.
    pub(super) fn descend(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(self.invalid(format!("this is nested more deeply than the limit of {MAX_NESTING}")));
        }
        Ok(())
    }

    /// Whether a body begins here, with `{` or with the `<` that stands for it.
    pub(super) fn starts_body(&self) -> bool {
        self.is(Kind::LBrace) || (self.is(Kind::Less) && !self.is_query && self.is_in_text())
    }

    /// Enters a body. Returns what [`Parser::close_body`] needs.
    pub(super) fn open_body(&mut self) -> Parsed<bool> {
        self.descend()?;
        let outer = self.in_angle_body;
        self.in_angle_body = self.is(Kind::Less);
        self.bump();
        Ok(outer)
    }

    pub(super) fn ends_body(&self) -> bool {
        match self.token.kind {
            Kind::RBrace => !self.in_angle_body,
            Kind::Greater | Kind::Shr => self.in_angle_body,
            _ => false,
        }
    }

    pub(super) fn close_body(&mut self, outer: bool) -> Parsed<()> {
        if !self.ends_body() {
            let closer = if self.in_angle_body { "`>` to match the `<`" } else { "`}` to match the `{`" };
            return Err(self.expected(closer));
        }
        if self.is(Kind::Shr) {
            self.token.kind = Kind::Greater;
        } else {
            self.bump();
        }
        self.in_angle_body = outer;
        self.nesting -= 1;
        Ok(())
    }

    /// The index after the bracket that matches the one at `at`. If none does, that of the token at which
    /// the search ends, as an error.
    fn group_end(&self, mut at: usize) -> Result<usize, usize> {
        // Only braces may hold a `;`. Stopping there keeps a lost `)` from swallowing the neighbours.
        let (tokens, mut others, mut braces) = (&*self.tokens, 0, 0);
        loop {
            match tokens[at].kind {
                Kind::LBrace => braces += 1,
                Kind::RBrace if braces > 0 => braces -= 1,
                Kind::End => return Err(at),
                _ if braces > 0 => {}
                Kind::LParen | Kind::LBracket => others += 1,
                Kind::RParen | Kind::RBracket => others -= 1,
                Kind::Semicolon | Kind::RBrace => return Err(at),
                _ => {}
            }
            at += 1;
            if others | braces == 0 {
                return Ok(at);
            }
        }
    }

    /// The index after the group that opens at `at`, closed or not.
    pub(super) fn after_group(&self, at: usize) -> usize {
        let (Ok(end) | Err(end)) = self.group_end(at);
        end
    }

    /// Skips from an opening bracket through its match.
    pub(super) fn skip_group(&mut self) -> Parsed<()> {
        let Ok(end) = self.group_end(self.at) else {
            return Err(self.invalid(format!("this `{}` is never closed", self.token.kind.spelling())));
        };
        self.seek(end);
        Ok(())
    }

    /// Skips an expression or initialiser, up to the `,`, `;` or closing bracket after it.
    pub(super) fn skip_value(&mut self) -> Parsed<()> {
        let start = self.at;
        loop {
            match self.token.kind {
                Kind::LParen | Kind::LBracket | Kind::LBrace => self.skip_group()?,
                Kind::Comma | Kind::Semicolon | Kind::RParen | Kind::RBracket | Kind::RBrace | Kind::End => {
                    break;
                }
                Kind::Less if self.is_cpp && self.follows_template_name() => {
                    self.skip_template_arguments()?
                }
                // The `;` is missing, and this begins the next declaration.
                _ if !self.is_cpp && self.starts_tag_or_storage() => break,
                _ => self.bump(),
            }
        }
        if self.at == start { Err(self.expected("a value")) } else { Ok(()) }
    }

    fn starts_tag_or_storage(&self) -> bool {
        use Keyword::*;
        matches!(self.keyword, Struct | Union | Enum | Typedef | Static | Extern)
    }
}
