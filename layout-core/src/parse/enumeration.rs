//! Enums, and the types of their constants.

use super::attribute_names::bare;
use super::attributes::Attrs;
use super::keywords::Keyword;
use super::record::take_declspec_align;
use super::scope::{Meaning, ScopeId, ScopeKind};
use super::specifiers::{Context, Specifiers};
use super::{Fault, Parsed, Parser};
use crate::layout;
use crate::names::Symbol;
use crate::source::Loc;
use crate::target::IntKind;
use crate::token::Kind;
use crate::types::{EnumId, Enumerator, NoLayout, ReasonId, Type, TypeId};

/// An enum whose body is being read.
struct Body {
    id: EnumId,
    ty: TypeId,
    /// The type after the `:`.
    fixed: Option<TypeId>,
    /// The scope that gets its constants, besides in C++ its own.
    scope: ScopeId,
    /// The value and type of the last constant, or why it has none.
    last: Result<(i128, TypeId), ReasonId>,
    refusal: Option<ReasonId>,
}

const INT: TypeId = TypeId::int(IntKind::Int);

impl Parser {
    pub(super) fn enum_specifier(&mut self, specs: &mut Specifiers) -> Parsed<TypeId> {
        let (keyword_at, loc) = (self.at, self.token.loc);
        self.bump();
        let is_scoped = self.is_cpp && matches!(self.keyword, Keyword::Class | Keyword::Struct);
        if is_scoped {
            self.bump();
        }
        let mut attrs = Attrs::NONE;
        self.attributes(&mut attrs)?;
        let tag = self.tag(None, loc)?;
        let fixed = self.fixed_type()?.or(if is_scoped { Some(INT) } else { None });
        let has_body = self.starts_body();
        let ty = self.tagged_type(&tag, has_body || self.is_tag_alone(keyword_at))?;
        let id = match self.types[ty] {
            Type::Enum(id) if has_body || tag.name.is_some() || tag.found.is_some() => id,
            Type::Unsupported(reason) if has_body => return Err(self.inherited(&self.types[reason])),
            Type::Unsupported(_) => return Ok(ty),
            _ => return Err(self.expected("an enum's name or `{`")),
        };
        let is_defined = !self.types[id].enumerators.is_empty();
        if has_body && is_defined {
            self.redefinition(ty, self.types[id].loc, tag.loc)?;
            self.skip_group()?;
            return Ok(ty);
        }
        if let Some(fixed) = fixed {
            self.fix_type(ty, id, fixed)?;
        } else if self.abi.has_msvc_layout() && self.is_incomplete(ty) {
            // Microsoft's enums are `int` from their first mention.
            self.types[id].underlying = Ok(IntKind::Int);
        }
        if !has_body {
            if !self.is_gcc && !is_defined && !self.is_query {
                self.types[id].attributes.merge(&attrs.layout);
            }
            return Ok(ty);
        }
        take_declspec_align(&mut specs.attrs, &mut attrs);
        self.types[id].loc = tag.loc;
        self.defined.push(ty);
        let outer = self.scopes.current;
        if self.is_cpp {
            self.scopes.open(ScopeKind::Class, self.types[id].tag);
            self.scopes.set_body(ty);
        }
        let scope = if is_scoped { self.scopes.current } else { outer };
        let mut body = Body { id, ty, fixed, scope, last: Ok((-1, INT)), refusal: None };
        self.enumerators(&mut body)?;
        let leading = attrs.layout;
        self.gnu_attributes(&mut attrs)?;
        if self.is_gcc && self.is_cpp && fixed.is_some() {
            // g++ has completed such an enum already, and ignores what follows it.
            attrs.layout = leading;
        }
        self.close_enum(&body, &attrs)?;
        self.scopes.current = outer;
        specs.defined = Some(ty);
        Ok(ty)
    }

    /// `: type`, unless the `:` begins a bit-field's width.
    fn fixed_type(&mut self) -> Parsed<Option<TypeId>> {
        let start = self.at;
        if !(self.eat(Kind::Colon) && self.starts_type_name()) {
            self.seek(start);
            return Ok(None);
        }
        self.descend()?;
        let ty = self.specifiers(Context::TypeName)?.ty;
        self.nesting -= 1;
        Ok(Some(self.types.resolve(ty)))
    }

    fn fix_type(&mut self, ty: TypeId, id: EnumId, fixed: TypeId) -> Parsed<()> {
        let kind = match self.types[fixed] {
            Type::Int(kind) => kind,
            Type::Bool => IntKind::UnsignedChar,
            Type::Unsupported(reason) => return Err(self.inherited(&self.types[reason])),
            _ => return Err(self.invalid(format!("an enum cannot be stored as `{}`", self.spell(fixed)))),
        };
        match self.types[id].underlying {
            Err(NoLayout::Incomplete) => self.types[id].underlying = Ok(kind),
            Ok(earlier) if earlier != kind => {
                let fault = self.invalid(format!("`{}` was declared with another type", self.spell(ty)));
                let reason = self.tolerate(fault)?;
                self.refuse_late(ty, reason);
            }
            _ => {}
        }
        Ok(())
    }

    fn enumerators(&mut self, body: &mut Body) -> Parsed<()> {
        let outer = self.open_body()?;
        if self.ends_body() && !self.is_cpp {
            return Err(self.expected("a constant's name, since an enum cannot be empty"));
        }
        while !self.ends_body() {
            let (start, token) = (self.checkpoint(), self.token);
            let name = self.expect_name("a constant's name")?;
            if let Err(fault) = self.enumerator(body, name, token.loc) {
                let reason = self.tolerate(fault)?;
                self.unwind(&start);
                self.note_mention(token);
                (body.last, body.refusal) = (Err(reason), body.refusal.or(Some(reason)));
                self.bind_enumerator(body, name, Meaning::Refused(reason));
                self.seek(start.at);
                self.skip_enumerator()?;
            }
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.close_body(outer)
    }

    fn skip_enumerator(&mut self) -> Parsed<()> {
        while !self.is(Kind::Comma) && !self.is(Kind::End) && !self.is(Kind::Semicolon) {
            match self.token.kind {
                Kind::LParen | Kind::LBracket | Kind::LBrace => self.skip_group()?,
                _ if self.ends_body() && !self.continues_expression() => break,
                _ => self.bump(),
            }
        }
        Ok(())
    }

    /// From after a constant's name up to the `,`.
    fn enumerator(&mut self, body: &mut Body, name: Symbol, loc: Loc) -> Parsed<()> {
        if self.starts_attribute() {
            // No attribute changes a constant's value.
            let mut ignored = Attrs::NONE;
            self.attributes(&mut ignored)?;
        }
        let (mut value, mut ty) = match body.last {
            _ if self.eat(Kind::Eq) => self.typed_integer_constant("an enum's constant")?,
            Ok((last, ty)) => (last.saturating_add(1), ty),
            Err(reason) => return Err(self.inherited(&self.types[reason])),
        };
        if !self.is(Kind::Comma) && !self.ends_body() {
            return Err(self.expected(&format!("`,` after `{}`", self.name(name))));
        }
        if !(i128::from(i64::MIN)..=i128::from(u64::MAX)).contains(&value) {
            return Err(self.unsupported("an enum's constant of more than 64 bits"));
        }
        if let Some(fixed) = body.fixed {
            ty = fixed;
            let wrapped = self.wrapped(value, fixed)?;
            if wrapped != value && !self.abi.has_msvc_layout() {
                let (name, fixed) = (self.name(name), self.spell(fixed));
                return Err(Fault::invalid(
                    loc,
                    format!("`{name}` is {value}, which does not fit `{fixed}`"),
                ));
            }
            value = wrapped;
        } else if self.abi.has_msvc_layout() {
            (value, ty) = (self.wrapped(value, INT)?, INT);
        } else if !self.is_cpp && self.abi.holds(IntKind::Int, value) {
            ty = INT;
        } else if self.wrapped(value, ty)? != value {
            // One more than the last has outgrown the last's type.
            let is_signed = self.wrapped(-1, ty)? == -1 && self.abi.holds(IntKind::LongLong, value);
            let long = IntKind::Long.with_sign(is_signed);
            ty = TypeId::int(if self.abi.holds(long, value) {
                long
            } else {
                IntKind::LongLong.with_sign(is_signed)
            });
        }
        if !matches!(self.scopes.own(body.scope, name, false), Meaning::None) {
            return Err(Fault::invalid(loc, format!("`{}` is already declared", self.name(name))));
        }
        let enumerators = &mut self.types[body.id].enumerators;
        let meaning = Meaning::Enumerator { owner: body.id, index: enumerators.len() as u32, ty };
        enumerators.push(Enumerator { name, value, loc });
        self.bind_enumerator(body, name, meaning);
        body.last = Ok((value, ty));
        Ok(())
    }

    fn bind_enumerator(&mut self, body: &Body, name: Symbol, meaning: Meaning) {
        self.scopes.bind_in(body.scope, name, false, meaning);
        if self.is_cpp {
            self.scopes.bind(name, meaning);
        }
    }

    /// Picks the enum's type, and gives its constants the types that they have from here on.
    fn close_enum(&mut self, body: &Body, attrs: &Attrs) -> Parsed<()> {
        let id = body.id;
        self.types[id].attributes.merge(&attrs.layout);
        let (mut least, mut most) = (0, 0);
        for enumerator in &self.types[id].enumerators {
            (least, most) = (enumerator.value.min(least), enumerator.value.max(most));
        }
        if let Some(reason) =
            body.refusal.or(self.types[id].attributes.unsupported).or(self.in_force().odd_attribute)
        {
            self.refuse(body.ty, reason);
        } else if !matches!(self.types[id].underlying, Err(NoLayout::Unsupported(_))) {
            let fixed = match attrs.mode {
                Some(mode) => Some(self.enum_mode(mode, least, most)?),
                None => body.fixed.and(self.types[id].underlying.clone().ok()),
            };
            layout::close_enum(&self.abi, &mut self.types, id, fixed);
        }
        let all_fit_int = self.abi.holds(IntKind::Int, least) && self.abi.holds(IntKind::Int, most);
        if all_fit_int && !self.is_cpp && body.fixed.is_none() {
            return Ok(());
        }
        for index in 0..self.types[id].enumerators.len() {
            let Enumerator { name, value, .. } = self.types[id].enumerators[index];
            // Before version 13, gcc left as `int` those that fit.
            let stays_int =
                self.is_gcc && !self.is_cpp && body.fixed.is_none() && self.abi.holds(IntKind::Int, value);
            if !stays_int && matches!(self.scopes.own(body.scope, name, false), Meaning::Enumerator { .. }) {
                self.bind_enumerator(
                    body,
                    name,
                    Meaning::Enumerator { owner: id, index: index as u32, ty: body.ty },
                );
            }
        }
        if self.is_cpp && body.fixed.is_none() && all_fit_int {
            self.int_like_enums.resize(self.int_like_enums.len().max(id.index() + 1), false);
            self.int_like_enums[id.index()] = true;
        }
        Ok(())
    }

    fn enum_mode(&self, mode: Symbol, least: i128, most: i128) -> Parsed<IntKind> {
        let name = bare(self.name(mode));
        // clang's is signed whatever the values.
        let is_signed = least < 0 || !self.is_gcc;
        match self.integer_mode_size(name).and_then(|size| self.abi.int_of_size(size, is_signed)) {
            Some(kind) if self.abi.holds(kind, least) && self.abi.holds(kind, most) => Ok(kind),
            _ => Err(self.unsupported(&format!("`mode({name})` on an enum with these values"))),
        }
    }
}
