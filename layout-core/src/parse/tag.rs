//! What `struct`, `union` and `enum` have in common: finding or declaring the tag.

use super::keywords::Keyword;
use super::scope::{Meaning, Search};
use super::{Fault, Parsed, Parser};
use crate::names::Symbol;
use crate::source::Loc;
use crate::token::Kind;
use crate::types::{Enum, NoLayout, ReasonId, Record, RecordKind, Type, TypeId};

/// A tag as it is written.
#[derive(Clone, Copy)]
pub(super) struct Tag {
    /// `None` for an enum.
    pub kind: Option<RecordKind>,
    pub name: Option<Symbol>,
    pub loc: Loc,
    /// What a qualified name, or a template's, stands for.
    pub found: Option<TypeId>,
}

impl Parser {
    /// Reads the name after the keyword and its attributes, if there is one.
    pub(super) fn tag(&mut self, kind: Option<RecordKind>, keyword_loc: Loc) -> Parsed<Tag> {
        let mut tag = Tag { kind, name: None, loc: keyword_loc, found: None };
        if self.is_cpp && self.starts_qualified_name() {
            tag.loc = self.token.loc;
            match self.cpp_name(Search::Tags)? {
                Meaning::Type(ty) => tag.found = Some(ty),
                _ => return Err(Fault::invalid(tag.loc, "this does not name a class or an enum".into())),
            }
        } else if self.is_name() {
            (tag.name, tag.loc) = (Some(self.token.symbol), self.token.loc);
            self.bump();
        } else if !self.starts_body() && !self.is(Kind::Colon) {
            return Err(self.expected("a name or `{`"));
        }
        Ok(tag)
    }

    /// The type that a tag stands for, which is declared if it is new. A definition, and `struct S;` alone,
    /// declare it in the current scope whatever the outer ones hold.
    pub(super) fn tagged_type(&mut self, tag: &Tag, is_declaration: bool) -> Parsed<TypeId> {
        let Some(name) = tag.name else { return Ok(tag.found.unwrap_or_else(|| self.new_tagged_type(tag))) };
        let mut scope = self.scopes.current;
        let meaning =
            if is_declaration { self.scopes.own(scope, name, true) } else { self.scopes.find_tag(name) };
        match meaning {
            Meaning::Type(ty) => {
                let kind =
                    if let Type::Record(id) = self.types[ty] { Some(self.types[id].kind) } else { None };
                if kind != tag.kind {
                    let message =
                        format!("`{}` is already declared as `{}`", self.name(name), self.spell(ty));
                    return Err(Fault::invalid(tag.loc, message));
                }
                Ok(ty)
            }
            Meaning::Refused(reason) => Ok(self.types.add(Type::Unsupported(reason))),
            Meaning::None => {
                if self.is_cpp && !is_declaration {
                    scope = self.scopes.enclosing_namespace();
                }
                let inner = std::mem::replace(&mut self.scopes.current, scope);
                let ty = self.new_tagged_type(tag);
                self.scopes.current = inner;
                self.scopes.bind_in(scope, name, true, Meaning::Type(ty));
                Ok(ty)
            }
            _ => Err(self.ambiguous(name)),
        }
    }

    pub(super) fn new_tagged_type(&mut self, tag: &Tag) -> TypeId {
        let name = tag.name.map(|name| self.qualified_name(name));
        let shape = match tag.kind {
            Some(kind) => Type::Record(self.types.add_record(Record::new(kind, name, tag.loc))),
            None => Type::Enum(self.types.add_enum(Enum::new(name, tag.loc))),
        };
        let ty = self.types.add(shape);
        match shape {
            Type::Enum(id) => {
                (self.types[id].ty, self.types[id].namespace) = (ty, self.namespace_path);
                self.types[id].scope = if self.is_cpp { self.scopes.name() } else { None };
            }
            Type::Record(id) if self.is_cpp => {
                self.types[id].namespace = self.namespace_path;
                // Until a definition that is understood says otherwise.
                (self.types[id].is_passed_by_address, self.types[id].is_returned_by_address) = (true, true)
            }
            _ => {}
        }
        ty
    }

    /// Whether the tag that was just read is all that its declaration holds.
    pub(super) fn is_tag_alone(&self, keyword_at: usize) -> bool {
        self.is(Kind::Semicolon)
            && !matches!(self.keyword_before(keyword_at), Keyword::Typedef | Keyword::Friend)
    }

    /// Refuses a type that is defined a second time.
    pub(super) fn redefinition(&mut self, ty: TypeId, first: Loc, second: Loc) -> Parsed<()> {
        let position = self.pp.sources.position(first);
        let message = format!("`{}` is defined twice; the first is at {position}", self.spell(ty));
        let reason = self.tolerate(Fault::invalid(second, message))?;
        self.refuse_late(ty, reason);
        Ok(())
    }

    pub(super) fn no_layout(&self, reason: ReasonId) -> NoLayout {
        NoLayout::Unsupported(self.types[reason].clone())
    }
}
