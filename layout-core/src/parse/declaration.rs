//! The translation unit, and the declarations at file scope.

use super::declarator::Declarator;
use super::derive::Extent;
use super::keywords::Keyword;
use super::recovery::Severity;
use super::scope::{Meaning, ScopeKind};
use super::specifiers::{Context, Specifiers, Storage};
use super::{Fault, Parsed, Parser};
use crate::layout;
use crate::names::Symbol;
use crate::source::Loc;
use crate::token::Kind;
use crate::types::{RecordKind, Type, TypeId, Typedef};

impl Parser {
    pub(super) fn translation_unit(&mut self) -> Parsed<()> {
        loop {
            self.declarations(false)?;
            if self.at + 1 == self.tokens.len() {
                self.spread_late_refusals();
                self.apply_renames();
                return Ok(());
            }
            self.seek(self.at + 1);
        }
    }

    /// Declarations up to the end of an input, or of a namespace's body.
    pub(super) fn declarations(&mut self, is_in_body: bool) -> Parsed<()> {
        while !(self.is(Kind::End) || (is_in_body && self.ends_body())) {
            let (start, namespace_path) = (self.checkpoint(), self.namespace_path);
            if let Err(fault) = self.external_declaration() {
                self.namespace_path = namespace_path;
                let reason = self.recover(fault, &start)?;
                self.refuse_names(start.at, reason);
                if self.is_cpp {
                    self.note_unread(start.at, self.at);
                }
            }
        }
        Ok(())
    }

    pub(super) fn external_declaration(&mut self) -> Parsed<()> {
        while matches!(self.keyword, Keyword::Extension) {
            self.bump();
        }
        if self.eat(Kind::Semicolon) || self.static_assertion()? || (self.is_cpp && self.cpp_declaration()?) {
            return Ok(());
        }
        match self.keyword {
            Keyword::Asm => {
                self.bump();
                self.skip_value()?;
                self.end_declaration()
            }
            Keyword::Extern if matches!(self.peek(1).kind, Kind::String) => {
                Err(self.invalid("`extern \"C\"` is C++; add the flag `-x c++`".into()))
            }
            _ => {
                let specs = self.specifiers(Context::File)?;
                if let Some(ty) = specs.defined {
                    self.top_level.push(ty);
                }
                self.init_declarators(&specs)
            }
        }
    }

    /// The `;` of a declaration. Text written in place may leave out its last.
    pub(super) fn end_declaration(&mut self) -> Parsed<()> {
        if self.eat(Kind::Semicolon) || self.is_at_end_of_text() { Ok(()) } else { Err(self.expected("`;`")) }
    }

    fn is_at_end_of_text(&self) -> bool {
        (self.is(Kind::End) || self.ends_body()) && self.is_in_text()
    }

    /// Reads a `_Static_assert`, if one is here.
    pub(super) fn static_assertion(&mut self) -> Parsed<bool> {
        let is_call = self.is_name() && matches!(self.tokens[self.at + 1].kind, Kind::LParen);
        if !matches!(if is_call { self.implicit_keyword() } else { self.keyword }, Keyword::StaticAssert) {
            return Ok(false);
        }
        let loc = self.token.loc;
        self.bump();
        self.expect(Kind::LParen)?;
        let start = self.at;
        let holds = match self.integer_constant("a static assertion") {
            Ok(value) => value != 0,
            // Whoever writes one in place wants it checked, so it is never skipped.
            Err(fault) if self.is_in_text() => return Err(fault.into_fatal()),
            Err(fault) => return Err(fault),
        };
        let condition = start..self.at;
        if self.eat(Kind::Comma) {
            self.skip_value()?;
        }
        if !holds {
            let mut message =
                format!("static assertion failed: `{}`", self.pp.to_text(&self.tokens[condition.clone()]));
            if self.at > condition.end {
                message = format!("{message}: {}", self.pp.to_text(&self.tokens[condition.end + 1..self.at]));
            }
            return Err(Fault::new(Severity::Fatal, loc, message));
        }
        self.expect(Kind::RParen)?;
        self.end_declaration()?;
        Ok(true)
    }

    /// Everything after the specifiers, through the `;` or a function's body.
    pub(super) fn init_declarators(&mut self, specs: &Specifiers) -> Parsed<()> {
        if self.eat(Kind::Semicolon) || self.is_at_end_of_text() {
            return Ok(());
        }
        let mut shared = specs.attrs;
        loop {
            let mut declarator = self.declarator(specs, Context::File)?;
            let Some(name) = declarator.name else { return Err(self.expected("a name or `;`")) };
            self.attributes(&mut declarator.attrs)?;
            let label = if matches!(self.keyword, Keyword::Asm) { Some(self.asm_label()?) } else { None };
            self.finish_declarator(&mut declarator, &shared)?;
            if matches!(specs.storage, Storage::Typedef) {
                self.declare_typedef(name, &declarator)?;
            } else if self.object_declaration(name, &mut declarator, specs, label)? {
                return Ok(());
            }
            if !self.eat(Kind::Comma) {
                return self.end_of_declarators(name);
            }
            shared = self.attributes_after_comma(specs, &declarator)?;
        }
    }

    fn end_of_declarators(&mut self, last: Symbol) -> Parsed<()> {
        if self.eat(Kind::Semicolon) || self.is_at_end_of_text() {
            return Ok(());
        }
        Err(self.expected(&format!("`;` after `{}`", self.name(last))))
    }

    /// `asm("symbol")`.
    fn asm_label(&mut self) -> Parsed<String> {
        self.bump();
        self.expect(Kind::LParen)?;
        let label = self.narrow_string()?;
        self.expect(Kind::RParen)?;
        Ok(label)
    }

    /// Fails if the current scope already declares the name.
    pub(super) fn check_new(&self, name: Symbol, loc: Loc) -> Parsed<()> {
        match self.scopes.declared_here(name) {
            Meaning::None => Ok(()),
            Meaning::Refused(reason) => Err(self.inherited(&self.types[reason])),
            _ => Err(Fault::invalid(loc, format!("`{}` is already declared", self.name(name)))),
        }
    }

    pub(super) fn declare_typedef(&mut self, name: Symbol, declarator: &Declarator) -> Parsed<()> {
        let Declarator { loc, attrs, .. } = declarator;
        if attrs.alignas != 0 {
            return Err(Fault::invalid(*loc, "`_Alignas` is not allowed on a typedef".into()));
        }
        let ty = match self.refusal_of(attrs) {
            Some(refusal) => refusal,
            None if attrs.matters => self.with_alignment(declarator.ty, attrs)?,
            None => declarator.ty,
        };
        if attrs.is_transparent {
            self.make_transparent(ty);
        }
        if let Meaning::Type(earlier) = self.scopes.declared_here(name) {
            return self.redeclare_typedef(earlier, ty, declarator);
        }
        self.check_new(name, *loc)?;
        let mut extent = Extent::LEAF;
        self.include(&mut extent, ty)?;
        let typedef = self.bind_typedef(name, ty, *loc);
        self.set_extent(typedef, extent);
        self.defined.push(typedef);
        if matches!(self.scopes.kind(), ScopeKind::Namespace) {
            self.top_level.push(typedef);
        }
        Ok(())
    }

    pub(super) fn bind_typedef(&mut self, name: Symbol, ty: TypeId, loc: Loc) -> TypeId {
        let full_name = self.qualified_name(name);
        let id = self.types.add_typedef(Typedef { name: full_name, ty, loc });
        let typedef = self.types.add(Type::Typedef(id));
        self.scopes.bind(name, Meaning::Type(typedef));
        let mut named = ty;
        while let Type::Qualified { inner, .. } | Type::Aligned { inner, .. } = self.types[named] {
            named = inner;
        }
        match self.types[named] {
            Type::Record(record) if self.types[record].typedef.is_none() => {
                self.types[record].typedef = Some(id)
            }
            Type::Enum(owner) if self.types[owner].typedef.is_none() => self.types[owner].typedef = Some(id),
            _ => {}
        }
        typedef
    }

    fn redeclare_typedef(&mut self, earlier: TypeId, ty: TypeId, declarator: &Declarator) -> Parsed<()> {
        let Type::Typedef(id) = self.types[earlier] else { return Ok(()) };
        let (old, loc) = (self.types[id], declarator.loc);
        let (before, after) =
            (layout::of(&self.abi, &self.types, old.ty), layout::of(&self.abi, &self.types, ty));
        let fault = match (self.is_compatible(old.ty, ty), before, after) {
            (Ok(true), Ok(before), Ok(after)) if before.align != after.align => {
                if !self.has_alignment(ty) {
                    return Ok(());
                }
                let message = format!("declaring `{}` again with another alignment", self.name(old.name));
                Fault::new(Severity::Unsupported, loc, format!("{message} is not supported"))
            }
            (Ok(true), before, after) if before.is_ok() == after.is_ok() => return Ok(()),
            (Ok(_), ..) => self.conflict(old.name, old.ty, old.loc, ty, loc),
            (Err(fault), ..) => fault,
        };
        let reason = self.tolerate(fault)?;
        self.refuse_late(earlier, reason);
        Ok(())
    }

    fn has_alignment(&self, mut ty: TypeId) -> bool {
        loop {
            ty = match self.types[ty] {
                Type::Typedef(id) => self.types[id].ty,
                Type::Qualified { inner, .. } | Type::Array { element: inner, .. } => inner,
                other => return matches!(other, Type::Aligned { .. }),
            };
        }
    }

    pub(super) fn conflict(&self, name: Symbol, old: TypeId, old_loc: Loc, new: TypeId, loc: Loc) -> Fault {
        let (name, old, new) = (self.name(name), self.spell(old), self.spell(new));
        let position = self.pp.sources.position(old_loc);
        Fault::invalid(loc, format!("`{name}` is declared as `{new}` here, but as `{old}` at {position}"))
    }

    /// A parameter of a transparent union is passed as the union's first member.
    pub(super) fn make_transparent(&mut self, ty: TypeId) {
        let Type::Record(id) = self.shape(ty) else { return };
        let record = &self.types[id];
        let (RecordKind::Union, Ok(whole), [first, ..]) = (record.kind, &record.layout, &record.members[..])
        else {
            return;
        };
        // Compilers ignore the attribute otherwise.
        let is_scalar = matches!(self.shape(first.ty), Type::Pointer(_) | Type::Int(_) | Type::Enum(_));
        if is_scalar && first.bit_size == whole.size * 8 && !self.is_cpp {
            self.types[id].is_transparent_union = true;
        }
    }
}
