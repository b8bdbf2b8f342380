//! C++ outside classes: namespaces, linkage, `using`, qualified names, and templates, which are skipped.

use super::attributes::Attrs;
use super::declarator::Declarator;
use super::keywords::Keyword;
use super::recovery::is_tag_keyword;
use super::scope::{Meaning, ScopeId, ScopeKind, Search};
use super::{Fault, Parsed, Parser};
use crate::layout;
use crate::names::Symbol;
use crate::token::Kind;
use crate::types::{NoLayout, RecordId, Type, TypeId};

/// How long a qualified name may be, in bytes.
const MAX_QUALIFIED_NAME: usize = 1024;

impl Parser {
    /// `ns::name`, for something declared here. Past the limit, only the last part is kept.
    pub(super) fn qualified_name(&mut self, name: Symbol) -> Symbol {
        match if self.is_cpp { self.scopes.name() } else { None } {
            Some(scope) if self.name(scope).len() < MAX_QUALIFIED_NAME => {
                self.intern(&format!("{}::{}", self.name(scope), self.name(name)))
            }
            _ => name,
        }
    }

    /// Reads a declaration that only C++ has, if one is here.
    pub(super) fn cpp_declaration(&mut self) -> Parsed<bool> {
        let next = self.peek(1);
        match (self.keyword, self.keyword_of(next)) {
            (Keyword::Extern, _) if matches!(next.kind, Kind::String) => self.linkage()?,
            (Keyword::Namespace, _) | (Keyword::Inline, Keyword::Namespace) => self.namespace()?,
            (Keyword::Using, _) => self.using()?,
            (Keyword::Template, _) | (Keyword::Extern, Keyword::Template) => self.skip_template()?,
            _ => return Ok(self.skip_method(None)),
        }
        Ok(true)
    }

    /// `extern "C" ..`.
    fn linkage(&mut self) -> Parsed<()> {
        self.bump();
        let outer = self.has_cpp_linkage;
        self.has_cpp_linkage = self.narrow_string()? != "C";
        if self.starts_body() {
            self.declarations_in_body()?;
        } else {
            self.descend()?;
            self.external_declaration()?;
            self.nesting -= 1;
        }
        self.has_cpp_linkage = outer;
        Ok(())
    }

    fn declarations_in_body(&mut self) -> Parsed<()> {
        let outer = self.open_body()?;
        self.declarations(true)?;
        self.close_body(outer)
    }

    fn namespace(&mut self) -> Parsed<()> {
        let (outer, nesting, mut ignored) = (self.scopes.current, self.nesting, Attrs::NONE);
        let (mut is_inline, outer_path) = (matches!(self.keyword, Keyword::Inline), self.namespace_path);
        self.seek(self.at + 1 + usize::from(is_inline));
        self.attributes(&mut ignored)?;
        if self.is_name() && matches!(self.peek(1).kind, Kind::Eq) {
            let alias = self.token.symbol;
            self.seek(self.at + 2);
            let namespace = self.namespace_name()?;
            self.scopes.bind(alias, Meaning::Namespace(namespace));
            return self.end_declaration();
        }
        loop {
            let is_named = self.is_name();
            let name = if is_named { self.expect_name("a name")? } else { self.intern("(anonymous)") };
            self.namespace_path = Some(match self.namespace_path {
                Some(path) if self.name(path).len() < MAX_QUALIFIED_NAME => {
                    self.intern(&format!("{}::{}", self.name(path), self.name(name)))
                }
                _ => name,
            });
            if let Meaning::Namespace(scope) = self.scopes.declared_here(name) {
                self.scopes.current = scope;
            } else {
                self.check_new(name, self.token.loc)?;
                let is_transparent = is_inline || !is_named;
                let full_name =
                    if is_transparent { self.scopes.name() } else { Some(self.qualified_name(name)) };
                let parent = self.scopes.open(ScopeKind::Namespace, full_name);
                let scope = std::mem::replace(&mut self.scopes.current, parent);
                self.scopes.bind(name, Meaning::Namespace(scope));
                if is_transparent {
                    self.scopes.import(scope, true);
                }
                self.scopes.current = scope;
            }
            if !self.eat(Kind::ColonColon) {
                break;
            }
            self.descend()?;
            is_inline = matches!(self.keyword, Keyword::Inline);
            self.seek(self.at + usize::from(is_inline));
        }
        self.attributes(&mut ignored)?;
        if !self.starts_body() {
            return Err(self.expected("`{`"));
        }
        self.declarations_in_body()?;
        (self.scopes.current, self.nesting, self.namespace_path) = (outer, nesting, outer_path);
        Ok(())
    }

    fn namespace_name(&mut self) -> Parsed<ScopeId> {
        let loc = self.token.loc;
        match self.cpp_name(Search::Both)? {
            Meaning::Namespace(scope) => Ok(scope),
            _ => Err(Fault::invalid(loc, "this is not a namespace that has been declared".into())),
        }
    }

    /// `using T = type;`, `using ns::name;` or `using namespace ns;`.
    pub(super) fn using(&mut self) -> Parsed<()> {
        self.bump();
        if matches!(self.keyword, Keyword::Namespace) {
            self.bump();
            let namespace = self.namespace_name()?;
            self.scopes.import(namespace, false);
        } else if matches!(self.keyword, Keyword::Enum) {
            self.bump();
            let meaning = self.cpp_name(Search::Both)?;
            let Some(scope) = self.scopes.scope_of(&self.types, meaning) else {
                return Err(self.expected("an enum"));
            };
            self.scopes.import(scope, true);
        } else if self.is_name() && !matches!(self.peek(1).kind, Kind::ColonColon | Kind::Less) {
            let (name, loc, mut attrs) = (self.token.symbol, self.token.loc, Attrs::NONE);
            self.bump();
            self.attributes(&mut attrs)?;
            self.expect(Kind::Eq)?;
            let ty = self.type_name()?;
            let ty = self.retype(ty, &attrs)?;
            self.declare_typedef(name, &Declarator::new(Some(name), loc, ty, attrs))?;
        } else {
            self.using_declaration()?;
        }
        self.end_declaration()
    }

    fn using_declaration(&mut self) -> Parsed<()> {
        let start = self.at;
        for search in [Search::Tags, Search::Ordinary] {
            self.seek(start);
            let meaning = self.cpp_name(search)?;
            let last = self.tokens[self.at - 1];
            if !matches!(meaning, Meaning::None) && self.is_name_token(last) {
                self.scopes.bind_in(
                    self.scopes.current,
                    last.symbol,
                    matches!(search, Search::Tags),
                    meaning,
                );
            }
        }
        let mut ignored = Attrs::NONE;
        self.attributes(&mut ignored)
    }

    /// Skips a template, and notes its name so that its uses can be refused by name.
    pub(super) fn skip_template(&mut self) -> Parsed<()> {
        let (first, mut is_primary) = (self.at, false);
        while matches!(self.keyword, Keyword::Extern | Keyword::Template) {
            self.bump();
            if self.is(Kind::Less) {
                is_primary = !matches!(self.peek(1).kind, Kind::Greater);
                self.skip_template_arguments()?;
            }
        }
        let (start, end) = (self.at, self.end_of_declaration(self.at, self.at));
        let (mut at, mut is_type) = (start, false);
        while is_primary && at < end {
            let (token, next) = (self.tokens[at], self.tokens[at + 1].kind);
            let keyword = self.keyword_of(token);
            is_type |= is_tag_keyword(keyword) || matches!(keyword, Keyword::Using);
            let ends_name =
                matches!(next, Kind::LParen | Kind::Eq | Kind::Semicolon | Kind::LBrace | Kind::Colon);
            if matches!(keyword, Keyword::Friend | Keyword::Operator) {
                break;
            } else if self.is_name_token(token) && (is_type || ends_name) {
                let is_qualified = at > start && matches!(self.tokens[at - 1].kind, Kind::ColonColon);
                let is_constructor = matches!(self.lookup(token.symbol), Meaning::Type(_)) && !is_type;
                let is_free = matches!(self.scopes.declared_here(token.symbol), Meaning::None);
                if is_free && !is_qualified && !is_constructor && !matches!(next, Kind::ColonColon) {
                    self.scopes.bind(token.symbol, Meaning::Template);
                }
                break;
            }
            at = if matches!(token.kind, Kind::LParen | Kind::LBracket) {
                self.after_group(at)
            } else {
                at + 1
            };
        }
        self.note_unread(first, end);
        self.seek(end);
        Ok(())
    }

    /// Whether the token at `at` is the second word of `requires requires {..}`, or as good as.
    pub(super) fn starts_requires_expression(&self, at: usize) -> bool {
        let (before, token) = (self.tokens[at - 1], self.tokens[at]);
        let is_operand =
            before.symbol == token.symbol || matches!(before.kind, Kind::AmpAmp | Kind::PipePipe);
        is_operand && self.is_name_token(token) && self.name(token.symbol) == "requires"
    }

    /// Whether the `<` here begins template arguments.
    pub(super) fn follows_template_name(&self) -> bool {
        let before = self.tokens[self.at.saturating_sub(1)];
        matches!(self.keyword_of(before), Keyword::Cast)
            || (self.is_name_token(before) && matches!(self.lookup(before.symbol), Meaning::Template))
    }

    /// The index after the `>` that matches the `<` at `at`.
    pub(super) fn after_template_arguments(&self, mut at: usize) -> Option<usize> {
        let mut depth = 0;
        loop {
            match self.tokens[at].kind {
                Kind::Less => depth += 1,
                Kind::Greater => depth -= 1,
                Kind::Shr => depth -= 2,
                Kind::LParen | Kind::LBracket | Kind::LBrace => at = self.after_group(at) - 1,
                Kind::Semicolon | Kind::RBrace | Kind::RParen | Kind::End => return None,
                _ => {}
            }
            at += 1;
            if depth <= 0 {
                return Some(at);
            }
        }
    }

    pub(super) fn skip_template_arguments(&mut self) -> Parsed<()> {
        let Some(end) = self.after_template_arguments(self.at) else {
            return Err(self.unsupported("this list of template arguments"));
        };
        self.seek(end);
        Ok(())
    }

    pub(super) fn starts_qualified_name(&self) -> bool {
        let is_template = || matches!(self.lookup(self.token.symbol), Meaning::Template);
        match self.peek(1).kind {
            Kind::ColonColon if self.is_name() => true,
            Kind::Less if self.is_name() => is_template(),
            _ => self.is(Kind::ColonColon),
        }
    }

    pub(super) fn ambiguous(&self, name: Symbol) -> Fault {
        self.unsupported(&format!(
            "`{}` has several meanings through `using namespace`, which",
            self.name(name)
        ))
    }

    /// Reads a name that may be qualified. `search` applies to its last part. Whatever comes of a template
    /// is a type that refuses.
    pub(super) fn cpp_name(&mut self, search: Search) -> Parsed<Meaning> {
        let mut scope = if self.eat(Kind::ColonColon) { Some(ScopeId::FILE) } else { None };
        loop {
            let loc = self.token.loc;
            if matches!(self.keyword, Keyword::Operator) {
                return Err(self.unsupported("naming an operator"));
            }
            let name = self.expect_name("a name")?;
            let continues = self.continues_name();
            let search = if continues || self.is(Kind::Less) { Search::Both } else { search };
            let mut meaning = match scope {
                Some(scope) => self.scopes.find_in(scope, name, search),
                None => self.scopes.find(name, search),
            };
            let is_std = scope.is_none() && continues && self.name(name) == "std";
            match meaning {
                Meaning::Ambiguous => return Err(self.ambiguous(name)),
                Meaning::Template if self.is(Kind::Less) => {
                    let reason = self.reason(loc, &format!("the template `{}`", self.name(name)));
                    self.skip_template_arguments()?;
                    meaning = Meaning::Type(self.types.add(Type::Unsupported(reason)));
                }
                // `std::uint32_t` needs no header in text written in place, just as `uint32_t` needs none.
                Meaning::None if is_std && self.is_in_text() => meaning = Meaning::Namespace(ScopeId::FILE),
                Meaning::None
                    if matches!(scope, None | Some(ScopeId::FILE)) && !matches!(search, Search::Tags) =>
                {
                    meaning = self.implicit_type(name).map_or(Meaning::None, Meaning::Type);
                }
                _ => {}
            }
            if !self.continues_name() {
                return Ok(meaning);
            }
            scope = self.scopes.scope_of(&self.types, meaning);
            if scope.is_none() {
                return self.member_of_refused(meaning, name);
            }
            self.bump();
        }
    }

    fn continues_name(&self) -> bool {
        self.is(Kind::ColonColon) && matches!(self.peek(1).kind, Kind::Identifier)
    }

    /// The rest of a name whose qualifier leads to no scope that we have read.
    fn member_of_refused(&mut self, qualifier: Meaning, name: Symbol) -> Parsed<Meaning> {
        let ty = match qualifier {
            Meaning::Type(ty) if !self.is_incomplete(ty) => ty,
            Meaning::Refused(reason) => return Err(self.inherited(&self.types[reason])),
            _ => {
                return Err(
                    self.invalid(format!("`{}` is not a namespace or a defined class", self.name(name)))
                );
            }
        };
        let Err(NoLayout::Unsupported(reason)) = layout::of(&self.abi, &self.types, ty) else {
            return Err(self.invalid(format!("`{}` has no members", self.name(name))));
        };
        while self.continues_name() {
            self.bump();
            self.seek(self.at + usize::from(matches!(self.keyword, Keyword::Template)));
            self.bump();
            if self.is(Kind::Less) && self.after_template_arguments(self.at).is_some() {
                self.skip_template_arguments()?;
            }
        }
        Ok(Meaning::Type(self.types.unsupported(reason)))
    }

    /// Reads a type's name, if one is here.
    pub(super) fn cpp_type(&mut self) -> Parsed<Option<TypeId>> {
        if matches!(self.keyword, Keyword::Typename) {
            self.bump();
        }
        if !self.is_name() && !self.is(Kind::ColonColon) {
            return Ok(None);
        }
        let (start, is_qualified) = (self.at, self.starts_qualified_name());
        match self.cpp_name(Search::Both)? {
            Meaning::Type(ty) => Ok(Some(ty)),
            Meaning::Refused(reason) => Err(self.inherited(&self.types[reason])),
            Meaning::Template => Err(self.unsupported("a template with no arguments")),
            _ if is_qualified => {
                let name = self.pp.to_text(&self.tokens[start..self.at]);
                Err(Fault::invalid(self.tokens[start].loc, format!("unknown type name `{name}`")))
            }
            _ => {
                self.seek(start);
                Ok(None)
            }
        }
    }

    pub(super) fn starts_cpp_type(&mut self) -> bool {
        let start = self.at;
        let is_type = matches!(self.cpp_type(), Ok(Some(_)));
        self.seek(start);
        is_type
    }

    /// Whether `Class::*` is here.
    pub(super) fn starts_member_pointer(&self) -> bool {
        let mut at = self.at + usize::from(self.is(Kind::ColonColon));
        while self.is_name_token(self.tokens[at]) && matches!(self.tokens[at + 1].kind, Kind::ColonColon) {
            at += 2;
            if matches!(self.tokens[at].kind, Kind::Star) {
                return true;
            }
        }
        false
    }

    /// Reads `Class::`, up to the `*`.
    pub(super) fn member_pointer_class(&mut self) -> Parsed<RecordId> {
        let loc = self.token.loc;
        let class = self.cpp_type()?.map(|ty| self.shape(ty));
        match class {
            Some(Type::Record(id)) if self.eat(Kind::ColonColon) => Ok(id),
            Some(Type::Unsupported(reason)) => Err(self.inherited(&self.types[reason])),
            _ => Err(Fault::invalid(loc, "a pointer to a member needs a class before `::*`".into())),
        }
    }
}
