//! Declarators: the pointers, arrays and parameter lists around a name.
//!
//! C writes them inside out. They are read into steps, from the name outwards, and then the steps are
//! applied to the specifiers' type from the last to the first.

use super::attributes::Attrs;
use super::keywords::Keyword;
use super::recovery::Severity;
use super::scope::ScopeKind;
use super::specifiers::{Context, Specifiers};
use super::{Fault, Parsed, Parser};
use crate::names::Symbol;
use crate::source::Loc;
use crate::token::Kind;
use crate::types::{FunctionId, RecordId, Type, TypeId};

#[derive(Clone, Copy)]
pub(super) enum Step {
    Pointer,
    Reference {
        is_rvalue: bool,
    },
    MemberPointer(RecordId),
    Qualifiers {
        is_const: bool,
        is_volatile: bool,
        is_atomic: bool,
    },
    Array(Option<u64>),
    /// The function lacks its result, unless C++'s `->` gave it.
    Function {
        id: FunctionId,
        has_result: bool,
    },
    /// `is_standard` for `[[..]]`.
    Attributes {
        attrs: Attrs,
        is_standard: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Declarator {
    pub name: Option<Symbol>,
    pub loc: Loc,
    pub ty: TypeId,
    /// The attributes of the thing declared, rather than of a part of its type.
    pub attrs: Attrs,
    /// Whether `[[..]]` or `alignas` comes straight after the name.
    pub has_name_attributes: bool,
}

impl Declarator {
    pub fn new(name: Option<Symbol>, loc: Loc, ty: TypeId, attrs: Attrs) -> Declarator {
        Declarator { name, loc, ty, attrs, has_name_attributes: false }
    }
}

impl Parser {
    /// A type with no name in it, as in a cast.
    pub(super) fn type_name(&mut self) -> Parsed<TypeId> {
        let specs = self.specifiers(Context::TypeName)?;

        let mut declarator = self.declarator(&specs, Context::TypeName)?;
        self.finish_declarator(&mut declarator, &specs.attrs)?;
        match declarator.attrs.layout.unsupported {
            Some(reason) => Ok(self.types.add(Type::Unsupported(reason))),
            // clang ignores alignment here.
            None if self.is_gcc => self.with_alignment(declarator.ty, &declarator.attrs),
            None => Ok(declarator.ty),
        }
    }

    /// The name may be missing: the caller decides whether that is allowed.
    pub(super) fn declarator(&mut self, specs: &Specifiers, context: Context) -> Parsed<Declarator> {
        let mut declarator = Declarator::new(None, self.token.loc, specs.ty, Attrs::NONE);
        if self.is_name()
            && matches!(self.tokens[self.at + 1].kind, Kind::Semicolon | Kind::Comma | Kind::RParen)
        {
            self.declared_name(&mut declarator, context)?;
            return Ok(declarator);
        }
        let first = self.steps.len();
        let outer = self.type_attributes()?;
        self.read_steps(&mut declarator, context)?;
        self.push_step(outer);
        self.apply_steps(&mut declarator, first)?;
        Ok(declarator)
    }

    /// Reads the attributes after a declarator, adds those of the specifiers, and applies the lot.
    pub(super) fn finish_declarator(&mut self, declarator: &mut Declarator, shared: &Attrs) -> Parsed<()> {
        if self.starts_attribute() {
            self.attributes(&mut declarator.attrs)?;
        }
        declarator.attrs.merge(shared);
        if declarator.attrs.matters {
            declarator.ty = self.retype(declarator.ty, &declarator.attrs)?;
        }
        Ok(())
    }

    /// After the `,` that follows `last`: the attributes that the next declarator starts with.
    pub(super) fn attributes_after_comma(&mut self, specs: &Specifiers, last: &Declarator) -> Parsed<Attrs> {
        // g++ 12 mostly adds a name's attributes to the specifiers' list, if there is one, and so to the
        // names after it. The standard says otherwise, so the answer depends on the version.
        if last.has_name_attributes
            && last.attrs.matters
            && specs.has_attributes
            && self.is_gcc
            && self.is_cpp
        {
            let message =
                "g++ may give the attributes after this name to the next name too: declare each on its own";
            return Err(Fault::new(Severity::Unsupported, last.loc, message.into()));
        }
        let mut shared = Attrs::NONE;
        self.attributes(&mut shared)?;
        shared.merge(&specs.attrs);
        Ok(shared)
    }

    pub(super) fn is_among_parameters(&self) -> bool {
        matches!(self.scopes.kind(), ScopeKind::Prototype)
    }

    fn push_step(&mut self, step: Option<Step>) {
        if let Some(step) = step {
            self.steps.push(step);
        }
    }

    /// `[[..]]` where it belongs to the type so far.
    fn type_attributes(&mut self) -> Parsed<Option<Step>> {
        if !self.starts_standard_attribute() {
            return Ok(None);
        }
        let mut attrs = Attrs::NONE;
        self.standard_attributes(&mut attrs)?;
        Ok(Some(Step::Attributes { attrs, is_standard: true }))
    }

    fn read_steps(&mut self, declarator: &mut Declarator, context: Context) -> Parsed<()> {
        let step = match self.token.kind {
            Kind::Star | Kind::Caret => Step::Pointer,
            Kind::Amp | Kind::AmpAmp if self.is_cpp => Step::Reference { is_rvalue: self.is(Kind::AmpAmp) },
            _ if self.is_cpp && self.starts_member_pointer() => {
                Step::MemberPointer(self.member_pointer_class()?)
            }
            _ => return self.read_direct_steps(declarator, context),
        };
        self.bump();
        self.descend()?;
        let standard = self.type_attributes()?;
        let (mut is_const, mut is_volatile, mut is_atomic, mut attrs) = (false, false, false, Attrs::NONE);
        loop {
            match self.keyword {
                Keyword::Const => is_const = true,
                Keyword::Volatile => is_volatile = true,
                Keyword::Atomic => is_atomic = true,
                Keyword::IdleQualifier => {}
                Keyword::Attribute | Keyword::AttributeWord | Keyword::Declspec => {
                    self.attributes(&mut attrs)?;
                    continue;
                }
                _ => break,
            }
            self.bump();
        }
        self.read_steps(declarator, context)?;
        self.nesting -= 1;
        if attrs.matters {
            self.steps.push(Step::Attributes { attrs, is_standard: false });
        }
        if is_const || is_volatile || is_atomic {
            self.steps.push(Step::Qualifiers { is_const, is_volatile, is_atomic });
        }
        self.push_step(standard);
        self.steps.push(step);
        Ok(())
    }

    fn read_direct_steps(&mut self, declarator: &mut Declarator, context: Context) -> Parsed<()> {
        if self.is_name() {
            self.declared_name(declarator, context)?;
            declarator.has_name_attributes =
                self.starts_standard_attribute() || matches!(self.keyword, Keyword::Alignas);
            self.standard_attributes(&mut declarator.attrs)?;
        } else if self.is(Kind::LParen) && self.starts_nested_declarator(context) {
            self.bump();
            self.descend()?;
            let mut attrs = Attrs::NONE;
            self.attributes(&mut attrs)?;
            self.read_steps(declarator, context)?;
            self.expect(Kind::RParen)?;
            self.nesting -= 1;
            if attrs.matters {
                self.steps.push(Step::Attributes { attrs, is_standard: false });
            }
        }
        loop {
            let kind = self.token.kind;
            let step = match kind {
                Kind::LBracket if !self.starts_standard_attribute() => Step::Array(self.array_length()?),
                Kind::LParen if !(self.is_cpp && self.starts_arguments()) => self.function_step(context)?,
                _ => return Ok(()),
            };
            let attributes = self.type_attributes()?;
            self.push_step(attributes);
            self.steps.push(step);
        }
    }

    fn declared_name(&mut self, declarator: &mut Declarator, context: Context) -> Parsed<()> {
        if matches!(context, Context::TypeName) {
            return Ok(());
        }
        (declarator.name, declarator.loc) = (Some(self.token.symbol), self.token.loc);
        self.bump();
        if self.is_cpp && self.is(Kind::ColonColon) {
            return Err(self.unsupported("a declaration of a qualified name"));
        }
        Ok(())
    }

    /// Tells `(*name)` from the parameters of a function that has no name.
    fn starts_nested_declarator(&mut self, context: Context) -> bool {
        if matches!(context, Context::File | Context::Member) {
            return true;
        }
        let start = self.at;
        self.bump();
        while matches!(self.keyword, Keyword::Attribute | Keyword::AttributeWord) {
            let has_arguments = matches!(self.keyword, Keyword::Attribute);
            self.bump();
            if has_arguments && self.is(Kind::LParen) {
                self.seek(self.after_group(self.at));
            }
        }
        let is_nested = match self.token.kind {
            Kind::Star | Kind::Caret | Kind::Amp | Kind::AmpAmp | Kind::LParen => true,
            Kind::LBracket => !self.starts_standard_attribute(),
            _ if self.is_cpp && self.starts_member_pointer() => true,
            _ => matches!(context, Context::Parameter) && self.is_name() && !self.starts_type_name(),
        };
        self.seek(start);
        is_nested
    }

    /// `[..]`. Among parameters a length that is not constant is no length.
    fn array_length(&mut self) -> Parsed<Option<u64>> {
        self.bump();
        let may_vary = self.is_among_parameters();
        if may_vary {
            use Keyword::{Atomic, Const, IdleQualifier, Static, Volatile};
            while matches!(self.keyword, Static | Const | Volatile | Atomic | IdleQualifier) {
                self.bump();
            }
            if self.is(Kind::Star) && matches!(self.peek(1).kind, Kind::RBracket) {
                self.bump();
            }
        }
        if self.eat(Kind::RBracket) {
            return Ok(None);
        }
        let loc = self.token.loc;
        let length = self.length_constant(may_vary)?;
        self.expect(Kind::RBracket)?;
        match length {
            None => Ok(None),
            Some(length @ 0..=0x7fff_ffff_ffff_ffff) => Ok(Some(length as u64)),
            Some(length) => {
                let fault = if length < 0 { "negative" } else { "too large" };
                Err(Fault::invalid(loc, format!("this array's length is {fault}: {length}")))
            }
        }
    }

    fn apply_steps(&mut self, declarator: &mut Declarator, first: usize) -> Parsed<()> {
        let mut ty = declarator.ty;
        // A convention that has yet to meet its function.
        let mut waiting = Attrs::NONE;
        while self.steps.len() > first {
            let Some(step) = self.steps.pop() else { break };
            ty = match step {
                Step::Pointer => self.pointer_to(ty)?,
                Step::Reference { is_rvalue } => match self.shape(ty) {
                    Type::Reference(_) if is_rvalue || !self.types.is_rvalue_reference(ty) => ty,
                    shape => {
                        let referent = if let Type::Reference(inner) = shape { inner } else { ty };
                        let reference = self.types.reference(referent, is_rvalue);
                        self.measured(reference, referent)?
                    }
                },
                Step::MemberPointer(class) => match self.pragmas.odd_member_pointers {
                    Some(reason) => self.types.add(Type::Unsupported(reason)),
                    None => {
                        let pointer = self.types.member_pointer(class, ty);
                        self.measured(pointer, ty)?
                    }
                },
                Step::Qualifiers { is_const, is_volatile, is_atomic } => {
                    let inner = if is_atomic { self.atomic(ty)? } else { ty };
                    self.qualified(inner, is_const, is_volatile)?
                }
                Step::Array(len) => self.array_of(ty, len, declarator.loc)?,
                Step::Function { id, has_result } => {
                    let function = self.function_returning(id, has_result, ty, declarator.loc)?;
                    if waiting.matters && !self.is_gcc {
                        let attrs = std::mem::replace(&mut waiting, Attrs::NONE);
                        self.retype(function, &attrs)?
                    } else {
                        function
                    }
                }
                Step::Attributes { attrs, is_standard } => {
                    self.apply_inner_attributes(ty, attrs, is_standard, &mut waiting, &mut declarator.attrs)?
                }
            };
        }
        declarator.attrs.merge(&waiting);
        declarator.ty = ty;
        Ok(())
    }

    /// gcc gives an attribute inside a declarator to the type so far; clang, to the thing declared.
    fn apply_inner_attributes(
        &mut self,
        mut ty: TypeId,
        mut attrs: Attrs,
        is_standard: bool,
        waiting: &mut Attrs,
        declared: &mut Attrs,
    ) -> Parsed<TypeId> {
        if attrs.convention.is_some() || attrs.is_noreturn {
            let calling = Attrs {
                matters: true,
                convention: attrs.convention,
                is_noreturn: attrs.is_noreturn,
                ..Attrs::NONE
            };
            (attrs.convention, attrs.is_noreturn) = (None, false);
            // gcc takes `noreturn` before a function's name to be about that function.
            let is_for_next = self.is_gcc
                && calling.is_noreturn
                && matches!(self.steps.last(), Some(Step::Function { .. }));
            match if is_for_next { None } else { self.with_calling(ty, &calling)? } {
                Some(changed) => ty = changed,
                None => waiting.merge(&calling),
            }
        }
        ty = self.retype(ty, &attrs)?;
        if self.is_gcc {
            ty = self.with_alignment(ty, &attrs)?;
        } else if !is_standard {
            declared.layout.merge(&attrs.layout);
        } else if attrs.layout.packed || attrs.layout.largest_align != 0 {
            return Err(self.unsupported("under clang, `[[gnu::aligned]]` or `[[gnu::packed]]` on a type"));
        }
        declared.layout.unsupported = declared.layout.unsupported.or(attrs.layout.unsupported);
        Ok(ty)
    }

    fn array_of(&mut self, element: TypeId, len: Option<u64>, loc: Loc) -> Parsed<TypeId> {
        let may_vary = self.is_among_parameters();
        match self.shape(element) {
            Type::Array { .. } if may_vary => {}
            Type::Reference(_) => return Err(Fault::invalid(loc, "an array cannot hold references".into())),
            // C++ can declare, though not define, an array of a class that is defined later.
            Type::Record(_) if self.is_cpp => {}
            _ if self.is_incomplete(element) => return Err(self.incomplete("an array", element, loc)),
            _ => {}
        }
        self.derive(Type::Array { element, len }, element)
    }

    fn function_returning(
        &mut self,
        id: FunctionId,
        has_result: bool,
        result: TypeId,
        loc: Loc,
    ) -> Parsed<TypeId> {
        if matches!(self.shape(result), Type::Array { .. } | Type::Function(_)) {
            return Err(Fault::invalid(loc, format!("a function cannot return `{}`", self.spell(result))));
        }
        if !has_result {
            self.types[id].result = result;
        }
        self.function_type(id)
    }
}
