//! What a C++ class may hold besides data. Methods take no room, so they are skipped unread.

use super::keywords::Keyword;
use super::record::Body;
use super::recovery::is_tag_keyword;
use super::scope::{Meaning, ScopeKind};
use super::{Parsed, Parser};
use crate::names::Symbol;
use crate::token::Kind;
use crate::types::{Function, Member, Type, TypeId};

impl Parser {
    /// Reads any `final` after a class's name. Returns whether base classes follow.
    pub(super) fn class_head(&mut self) -> bool {
        if self.is_word("final") && matches!(self.peek(1).kind, Kind::LBrace | Kind::Colon | Kind::Less) {
            self.bump();
        }
        self.is(Kind::Colon)
    }

    /// Skips a definition in which names cannot be looked up truly, and refuses the class.
    pub(super) fn skip_class(&mut self, ty: TypeId, has_bases: bool) -> Parsed<()> {
        let what = if has_bases { "has a base class, which" } else { "is defined outside its scope, which" };
        let reason = self.reason(self.token.loc, &format!("`{}` {what}", self.spell(ty)));
        self.refuse(ty, reason);
        while !self.is(Kind::LBrace) {
            match self.token.kind {
                Kind::LParen => self.skip_group()?,
                Kind::Semicolon | Kind::End => return Err(self.expected("`{` after the base classes")),
                _ => self.bump(),
            }
        }
        self.skip_group()
    }

    /// Reads a member that only C++ has, if one is here.
    pub(super) fn cpp_member(&mut self, body: &mut Body) -> Parsed<bool> {
        match self.keyword {
            Keyword::Public | Keyword::NotPublic => {
                body.is_public = matches!(self.keyword, Keyword::Public);
                self.bump();
                self.expect(Kind::Colon)?;
            }
            Keyword::Using => self.using()?,
            Keyword::Template => {
                let start = self.at;
                self.skip_template()?;
                self.note_template(body, start);
            }
            _ if self.leads_with(self.at, |keyword| matches!(keyword, Keyword::Friend)) => {
                let end = self.end_of_declaration(self.at, self.at);
                self.note_unread(self.at, end);
                self.seek(end);
            }
            _ if self.leads_with(self.at, |keyword| matches!(keyword, Keyword::Virtual)) => {
                body.refusal = body.refusal.or(Some(self.reason(self.token.loc, "a virtual function")));
                if !self.skip_method(Some(body)) {
                    self.seek(self.end_of_declaration(self.at, self.at));
                }
            }
            _ => return Ok(self.skip_method(Some(body))),
        }
        Ok(true)
    }

    /// Whether the member that begins at `start` is sure to be no data member.
    pub(super) fn takes_no_room(&self, start: usize) -> bool {
        self.leads_with(start, |keyword| {
            matches!(keyword, Keyword::Static | Keyword::Typedef | Keyword::Using | Keyword::StaticAssert)
        })
    }

    /// Whether such a keyword is among the specifiers that begin at `at`.
    fn leads_with(&self, mut at: usize, is_wanted: fn(Keyword) -> bool) -> bool {
        loop {
            let token = self.tokens[at];
            at = match token.kind {
                Kind::Identifier if is_wanted(self.keyword_of(token)) => return true,
                Kind::Identifier | Kind::ColonColon => at + 1,
                Kind::LBracket => self.after_group(at),
                Kind::LParen if self.keyword_before(at).takes_argument() => self.after_group(at),
                _ => return false,
            };
        }
    }

    /// Reads a member's default initialiser, if it has one. Returns false if the member is a method.
    pub(super) fn cpp_data_member(&mut self, body: &mut Body, member: &Member) -> Parsed<bool> {
        if matches!(self.shape(member.ty), Type::Function(_)) {
            return Ok(false);
        }
        body.is_pod &= body.is_public;
        if self.is(Kind::LBrace) {
            body.is_pod = false;
            self.skip_group()?;
        } else if self.eat(Kind::Eq) {
            body.is_pod = false;
            self.skip_value()?;
        }
        Ok(true)
    }

    /// Skips a method, if one is here, so that its parameters need not be understood. Outside a class that
    /// means an operator, or the definition of something qualified.
    pub(super) fn skip_method(&mut self, class: Option<&mut Body>) -> bool {
        let class_name = class.as_ref().and_then(|body| body.name);
        let Some((name_at, open)) = self.find_method_name(class_name) else { return false };
        let before = self.tokens[name_at.saturating_sub(1)].kind;
        let is_operator = matches!(self.keyword_of(self.tokens[name_at]), Keyword::Operator);
        if class.is_none() && !is_operator && !matches!(before, Kind::ColonColon | Kind::Tilde) {
            return false;
        }
        let Some(end) = self.end_of_method(self.after_group(open)) else { return false };
        if let Some(body) = class {
            let is_assignment = is_operator && matches!(self.tokens[name_at + 1].kind, Kind::Eq);
            let is_special = is_assignment || Some(self.tokens[name_at].symbol) == class_name;
            let is_defaulted = matches!(self.tokens[end - 3].kind, Kind::Eq);
            body.is_pod &= !is_special || is_defaulted;
            if is_special {
                self.note_special(body, name_at, open, end);
            }
        }
        self.note_unread_function(self.after_group(open), end);
        self.seek(end);
        true
    }

    /// Where the name and the parameters are, if the declaration here is of a function.
    ///
    /// A word too many makes it none: an undefined macro there may have meant `virtual`.
    fn find_method_name(&self, class_name: Option<Symbol>) -> Option<(usize, usize)> {
        let (mut at, mut has_type, mut has_named_type) = (self.at, false, false);
        loop {
            let token = self.tokens[at];
            let keyword = self.keyword_of(token);
            match token.kind {
                Kind::Identifier => match (keyword, self.tokens[at + 1].kind) {
                    (Keyword::Operator, _) => return Some((at, self.parameters_of_operator(at, has_type)?)),
                    (Keyword::Typedef, _) => return None,

                    (Keyword::None, Kind::LParen) => {
                        let is_in_class = matches!(self.scopes.kind(), ScopeKind::Class);
                        let is_constructor = if is_in_class {
                            Some(token.symbol) == class_name
                        } else {
                            !has_type && self.follows_scope(at)
                        };
                        let is_pointer =
                            matches!(self.tokens[at + 2].kind, Kind::Star | Kind::Amp | Kind::Caret);
                        return if has_type != is_constructor && !is_pointer {
                            Some((at, at + 1))
                        } else {
                            None
                        };
                    }
                    (Keyword::None, next) => {
                        if matches!(next, Kind::Less) {
                            if is_tag_keyword(self.keyword_before(at)) {
                                return None;
                            }
                            at = self.after_template_arguments(at + 1)? - 1;
                        }
                        if !matches!(self.tokens[at + 1].kind, Kind::ColonColon) {
                            if has_type {
                                return None;
                            }
                            (has_type, has_named_type) = (true, true);
                        }
                    }
                    _ if matches!(keyword, Keyword::Auto) || keyword.is_type_specifier() => {
                        if has_named_type {
                            return None;
                        }
                        has_type |= !is_tag_keyword(keyword);
                    }
                    _ => {}
                },
                Kind::Tilde if !has_type && self.is_name_token(self.tokens[at + 1]) => {
                    return matches!(self.tokens[at + 2].kind, Kind::LParen).then_some((at + 1, at + 2));
                }
                Kind::ColonColon | Kind::Star | Kind::Amp | Kind::AmpAmp => {}
                Kind::LBracket if matches!(self.tokens[at + 1].kind, Kind::LBracket) => {
                    at = self.after_group(at) - 1
                }
                Kind::LParen if self.keyword_before(at).takes_argument() => at = self.after_group(at) - 1,
                _ => return None,
            }
            at += 1;
        }
    }

    fn follows_scope(&self, at: usize) -> bool {
        at > 0 && matches!(self.tokens[at - 1].kind, Kind::ColonColon)
    }

    /// Where the parameters open, for the `operator` at `at`.
    fn parameters_of_operator(&self, at: usize, has_type: bool) -> Option<usize> {
        // A conversion has no type before it.
        if has_type && self.keyword_of(self.tokens[at + 1]).is_type_specifier() && !self.follows_scope(at) {
            return None;
        }
        let mut open = at + 1;
        // The first `(` may be the operator itself.
        while open == at + 1 || !matches!(self.tokens[open].kind, Kind::LParen) {
            if matches!(self.tokens[open].kind, Kind::Semicolon | Kind::End) {
                return None;
            }
            open += 1;
        }
        Some(open)
    }

    /// Where the next declaration begins, if what follows the parameters can end a method.
    fn end_of_method(&self, mut at: usize) -> Option<usize> {
        // After `->`, `:`, `=` or `requires`, anything may come.
        let (mut is_free, mut has_initializers) = (false, false);
        loop {
            let token = self.tokens[at];
            match token.kind {
                Kind::Semicolon => return Some(at + 1),
                Kind::LBrace => {
                    let before = self.tokens[at - 1].kind;
                    let is_initializer =
                        has_initializers && matches!(before, Kind::Identifier | Kind::Greater);
                    at = self.after_group(at);
                    if !is_initializer {
                        return Some(at);
                    }
                    continue;
                }
                Kind::End | Kind::RBrace => return None,
                Kind::LParen | Kind::LBracket if is_free || self.keyword_before(at).takes_argument() => {
                    at = self.after_group(at) - 1;
                }
                Kind::LBracket if matches!(self.tokens[at + 1].kind, Kind::LBracket) => {
                    at = self.after_group(at) - 1
                }
                Kind::Less if is_free => at = self.after_template_arguments(at)? - 1,
                Kind::Colon => (is_free, has_initializers) = (true, true),
                Kind::Arrow | Kind::Eq => is_free = true,
                Kind::Comma if !has_initializers => return None,
                Kind::Amp | Kind::AmpAmp => {}
                _ if is_free => {}
                Kind::Identifier => match self.keyword_of(token) {
                    Keyword::Const | Keyword::Volatile | Keyword::IdleQualifier => {}
                    Keyword::Noexcept | Keyword::Attribute | Keyword::Asm => {}
                    Keyword::None if self.name(token.symbol) == "requires" => is_free = true,
                    _ => return None,
                },
                _ => return None,
            }
            at += 1;
        }
    }

    /// Reads the qualifiers and `noexcept` after parameters. Returns the type after `->`, if there is one.
    pub(super) fn after_cpp_parameters(&mut self, function: &mut Function) -> Parsed<Option<TypeId>> {
        loop {
            match self.keyword {
                Keyword::Const | Keyword::Volatile | Keyword::IdleQualifier => self.bump(),
                Keyword::Noexcept => {
                    self.bump();
                    function.is_noexcept =
                        !(self.is(Kind::LParen) && matches!(self.keyword_of(self.peek(1)), Keyword::False));
                    if self.is(Kind::LParen) {
                        self.skip_group()?;
                    }
                }
                _ if self.is(Kind::Amp) || self.is(Kind::AmpAmp) => self.bump(),
                _ => return if self.eat(Kind::Arrow) { Ok(Some(self.type_name()?)) } else { Ok(None) },
            }
        }
    }

    /// Whether the `(` here holds a constructor's arguments, rather than parameters.
    pub(super) fn starts_arguments(&mut self) -> bool {
        let start = self.at;
        self.bump();
        let is_value = match self.token.kind {
            Kind::Number | Kind::Char | Kind::String | Kind::Minus | Kind::Amp => true,
            Kind::Identifier if !self.is_name() => {
                matches!(self.keyword, Keyword::True | Keyword::False | Keyword::Nullptr | Keyword::Sizeof)
            }
            Kind::Identifier => {
                matches!(self.lookup(self.token.symbol), Meaning::Object(_) | Meaning::Enumerator { .. })
            }
            _ => false,
        };
        self.seek(start);
        is_value
    }
}
