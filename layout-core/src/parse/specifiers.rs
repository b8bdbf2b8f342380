//! The specifiers that begin a declaration: its storage, its qualifiers and the type that it starts from.

use super::attributes::Attrs;
use super::keywords::Keyword;
use super::scope::{Meaning, Search};
use super::{Fault, Parsed, Parser};
use crate::names::Symbol;
use crate::source::Loc;
use crate::target::{FloatKind, IntKind};
use crate::token::Kind;
use crate::types::{Type, TypeId};

/// Where a declaration stands.
#[derive(Clone, Copy)]
pub(super) enum Context {
    File,
    Member,
    Parameter,
    TypeName,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    None,
    Typedef,
    Static,
    Extern,
}

#[derive(Clone, Copy)]
pub(super) struct Specifiers {
    pub ty: TypeId,
    pub attrs: Attrs,
    /// Whether any is written, even a harmless one.
    pub has_attributes: bool,
    pub storage: Storage,
    pub is_constexpr: bool,
    pub is_inline: bool,
    /// Whether the type is to be taken from the initialiser, or from after `->`.
    pub is_auto: bool,
    /// The record or enum whose body is among them.
    pub defined: Option<TypeId>,
}

/// The specifiers that make up a type, as they are met in any order.
#[derive(Clone, Copy)]
struct Words {
    /// The one that is a type on its own, such as `int`, `double` or a typedef.
    base: Option<TypeId>,
    shorts: u32,
    longs: u32,
    signs: u32,
    is_unsigned: bool,
    is_complex: bool,
    is_const: bool,
    is_volatile: bool,
    is_atomic: bool,
}

impl Words {
    const NONE: Words = Words {
        base: None,
        shorts: 0,
        longs: 0,
        signs: 0,
        is_unsigned: false,
        is_complex: false,
        is_const: false,
        is_volatile: false,
        is_atomic: false,
    };

    #[inline(always)]
    fn has_modifier(&self) -> bool {
        self.shorts | self.longs | self.signs != 0 || self.is_complex
    }

    #[inline(always)]
    fn has_type(&self) -> bool {
        match self.base {
            Some(_) => true,
            None => self.has_modifier(),
        }
    }
}

impl Parser {
    /// What an unqualified name means here. In C++ a tag is a type's name too.
    pub(super) fn lookup(&self, name: Symbol) -> Meaning {
        if self.is_cpp { self.scopes.find(name, Search::Both) } else { self.scopes.find_ordinary(name) }
    }

    pub(super) fn type_named(&mut self, name: Symbol) -> Option<TypeId> {
        match self.lookup(name) {
            Meaning::Type(ty) => Some(ty),
            Meaning::None => self.implicit_type(name),
            _ => None,
        }
    }

    pub(super) fn starts_type_name(&mut self) -> bool {
        match self.keyword {
            Keyword::None if self.is_cpp => self.starts_cpp_type(),
            Keyword::None => self.is(Kind::Identifier) && self.type_named(self.token.symbol).is_some(),
            Keyword::Const | Keyword::Volatile | Keyword::Atomic | Keyword::IdleQualifier => true,
            Keyword::Attribute | Keyword::Declspec | Keyword::Alignas | Keyword::Typename => true,
            keyword => keyword.is_type_specifier(),
        }
    }

    /// Whether a `(` is here with a type name after it.
    pub(super) fn is_type_in_parentheses(&mut self) -> bool {
        if !self.is(Kind::LParen) {
            return false;
        }
        let start = self.at;
        self.bump();
        let is_type = self.starts_type_name() && !(self.is_cpp && self.starts_functional_cast());
        self.seek(start);
        is_type
    }

    pub(super) fn specifiers(&mut self, context: Context) -> Parsed<Specifiers> {
        let (start, mut words) = (self.at, Words::NONE);
        let mut specs = Specifiers {
            ty: TypeId::VOID,
            attrs: Attrs::NONE,
            has_attributes: false,
            storage: Storage::None,
            is_constexpr: false,
            is_inline: false,
            is_auto: false,
            defined: None,
        };
        loop {
            let at = self.at;
            if let Some(base) = self.base_type(&words, &mut specs)? {
                if words.base.is_some() {
                    return Err(self.second_type(at, &specs));
                }
                words.base = Some(base);
            } else if self.at == at && !self.modifier(context, &mut words, &mut specs)? {
                break;
            }
        }
        if words.has_type() {
            specs.is_auto = false;
        } else if specs.is_auto {
            // It stands until an initialiser or a `->` gives the type.
            let reason = self.reason(self.tokens[start].loc, "this use of `auto`");
            words.base = Some(self.types.add(Type::Unsupported(reason)));
        } else {
            self.check_missing_type(context, start)?;
        }
        let mut ty = match words.base {
            Some(base) if !words.has_modifier() => base,
            _ => self.modified_type(&words, start)?,
        };
        if words.is_atomic {
            ty = self.derive(Type::Qualified { inner: ty, is_const: false, is_volatile: false }, ty)?;
            ty = self.atomic(ty)?;
        }
        specs.ty = self.qualified(ty, words.is_const, words.is_volatile)?;
        if !matches!(specs.storage, Storage::None) && !self.allows_storage(context) {
            let message = "`typedef`, `static` and `extern` are not allowed here".to_owned();
            return Err(Fault::invalid(self.tokens[start].loc, message));
        }
        Ok(specs)
    }

    fn allows_storage(&self, context: Context) -> bool {
        matches!(context, Context::File) || (self.is_cpp && matches!(context, Context::Member))
    }

    fn second_type(&self, at: usize, specs: &Specifiers) -> Fault {
        let hint = if specs.defined.is_some() { "after the body" } else { "or a name" };
        let message = format!("`{}` is a second type in one declaration", self.spelling(self.tokens[at]));
        Fault::invalid(self.tokens[at].loc, format!("{message}; is a `;` missing {hint} before it?"))
    }

    /// Old C lets a declaration at file scope leave out `int`.
    fn check_missing_type(&self, context: Context, start: usize) -> Parsed<()> {
        // Attributes alone, before a `;`, declare nothing.
        if self.at > start && self.is(Kind::Semicolon) && matches!(context, Context::File) {
            return Ok(());
        }
        if !self.is_name() {
            return Err(self.expected(match context {
                Context::File if self.at == start => "a declaration",
                Context::Member if self.at == start => "a member, such as `int x;`",
                _ => "a type",
            }));
        }
        let is_declarator = match self.peek(1).kind {
            Kind::LParen => !matches!(self.peek(2).kind, Kind::Star),
            Kind::Semicolon | Kind::Comma | Kind::Eq | Kind::LBracket => self.at > start,
            _ => false,
        };
        let is_old_c = matches!(context, Context::File) && !self.is_cpp && !self.is_c23 && !self.is_in_text();
        if is_declarator && is_old_c { Ok(()) } else { Err(self.unknown_type()) }
    }

    pub(super) fn unknown_type(&self) -> Fault {
        let (symbol, name) = (self.token.symbol, self.name(self.token.symbol));
        self.invalid(match (self.lookup(symbol), self.scopes.find_tag(symbol)) {
            (Meaning::Refused(reason), _) => return self.inherited(&self.types[reason]),
            (Meaning::None, Meaning::Type(tag)) => {
                format!("unknown type name `{name}`; in C it is written `{}`", self.spell(tag))
            }
            (Meaning::None, _) if matches!(name, "class" | "namespace" | "template" | "using" | "public") => {
                format!("`{name}` is C++; add the flag `-x c++`")
            }
            (Meaning::None, _) => {
                format!(
                    "unknown type name `{name}`; declare it, or include the header that does, before this"
                )
            }
            _ => format!("`{name}` is not a type"),
        })
    }

    /// Reads a specifier that is a type on its own, if one is here.
    fn base_type(&mut self, words: &Words, specs: &mut Specifiers) -> Parsed<Option<TypeId>> {
        let ty = match self.keyword {
            Keyword::None if words.has_type() || (specs.is_auto && self.is_cpp) => return Ok(None),
            Keyword::None | Keyword::Typename if self.is_cpp => return self.cpp_type(),
            Keyword::None if self.is(Kind::Identifier) => match self.type_named(self.token.symbol) {
                Some(ty) => ty,
                None => return Ok(None),
            },
            Keyword::Void => TypeId::VOID,
            Keyword::Bool => TypeId::BOOL,
            Keyword::Char => TypeId::int(IntKind::Char),
            Keyword::Int => TypeId::int(IntKind::Int),
            Keyword::Double => TypeId::float(FloatKind::Double),
            Keyword::IntType(kind) => TypeId::int(kind),
            Keyword::FloatType(kind) => TypeId::float(kind),
            Keyword::MsWchar => TypeId::int(IntKind::WChar),
            Keyword::Struct | Keyword::Class | Keyword::Union => {
                return Ok(Some(self.record_specifier(specs)?));
            }
            Keyword::Enum => return Ok(Some(self.enum_specifier(specs)?)),
            Keyword::Atomic if !matches!(self.peek(1).kind, Kind::LParen) => return Ok(None),
            Keyword::Typeof
            | Keyword::TypeofUnqual
            | Keyword::Decltype
            | Keyword::Atomic
            | Keyword::BitInt => {
                return Ok(Some(self.type_with_argument()?));
            }
            _ => return Ok(None),
        };
        self.bump();
        Ok(Some(ty))
    }

    /// `typeof(..)`, `decltype(..)`, `_Atomic(..)` or `_BitInt(..)`.
    fn type_with_argument(&mut self) -> Parsed<TypeId> {
        let keyword = self.keyword;
        self.bump();
        if matches!(keyword, Keyword::BitInt) {
            let loc = self.peek(1).loc;
            return match self.integer_argument("the width of a `_BitInt`")? {
                bits @ 1..=0x80_0000 => Ok(self.types.add(Type::BitInt { bits: bits as u32, signed: true })),
                bits => Err(Fault::invalid(loc, format!("a `_BitInt` cannot have {bits} bits"))),
            };
        }
        self.descend()?;
        let is_type = self.is_type_in_parentheses() || matches!(keyword, Keyword::Atomic);
        self.expect(Kind::LParen)?;
        let ty = if is_type { self.type_name()? } else { self.type_of_expression(keyword)? };
        self.expect(Kind::RParen)?;
        self.nesting -= 1;
        match (keyword, self.shape(ty)) {
            (Keyword::Atomic, _) => self.atomic(ty),
            (Keyword::TypeofUnqual, Type::Atomic(inner)) => Ok(inner),
            (Keyword::TypeofUnqual, _) if self.qualifiers_of(ty) != (false, false) => {
                Ok(self.types.resolve(ty))
            }
            _ => Ok(ty),
        }
    }

    /// Reads any other specifier. Returns whether there was one.
    fn modifier(&mut self, context: Context, words: &mut Words, specs: &mut Specifiers) -> Parsed<bool> {
        match self.keyword {
            Keyword::Inline | Keyword::IdleSpecifier | Keyword::Auto | Keyword::Noreturn
                if !self.is_cpp && matches!(context, Context::Member | Context::TypeName) =>
            {
                return Err(self.expected("a type or a name"));
            }
            Keyword::Const => words.is_const = true,
            Keyword::Volatile => words.is_volatile = true,
            Keyword::Atomic => words.is_atomic = true,
            Keyword::Short => words.shorts += 1,
            Keyword::Long => words.longs += 1,
            Keyword::Int64 => words.longs = 2,
            Keyword::Signed => words.signs += 1,
            Keyword::Unsigned => (words.signs, words.is_unsigned) = (words.signs + 1, true),
            Keyword::Complex => words.is_complex = true,
            Keyword::Typedef => self.set_storage(specs, Storage::Typedef)?,
            Keyword::Static => self.set_storage(specs, Storage::Static)?,
            Keyword::Extern => self.set_storage(specs, Storage::Extern)?,
            Keyword::ThreadLocal => (specs.attrs.matters, specs.attrs.is_thread_local) = (true, true),
            Keyword::Noreturn => (specs.attrs.matters, specs.attrs.is_noreturn) = (true, true),
            Keyword::Constexpr => specs.is_constexpr = true,
            Keyword::Auto | Keyword::AutoType => specs.is_auto = true,
            Keyword::Inline => specs.is_inline = true,
            Keyword::Extension | Keyword::IdleSpecifier | Keyword::IdleQualifier => {}
            // After a type, `[[..]]` belongs to that type, and the declarator takes it.
            Keyword::None if words.has_type() => {
                let is_alignas = self.is_name() && matches!(self.peek(1).kind, Kind::LParen);
                return if is_alignas { self.implicit_alignas(specs) } else { Ok(false) };
            }
            _ if self.starts_attribute() => {
                // gcc applies each run of attributes before those to its left.
                let mut run = Attrs::NONE;
                self.attributes(&mut run)?;
                run.merge(&specs.attrs);
                (specs.attrs, specs.has_attributes) = (run, true);
                return Ok(true);
            }
            _ => return if self.is_name() { self.implicit_alignas(specs) } else { Ok(false) },
        }
        self.bump();
        Ok(true)
    }

    fn implicit_alignas(&mut self, specs: &mut Specifiers) -> Parsed<bool> {
        let is_alignas = self.pp.names.bytes(self.token.symbol).len() == "alignas".len()
            && matches!(self.implicit_keyword(), Keyword::Alignas);
        if is_alignas {
            self.alignas(&mut specs.attrs)?;
        }
        Ok(is_alignas)
    }

    fn set_storage(&self, specs: &mut Specifiers, storage: Storage) -> Parsed<()> {
        if !matches!(specs.storage, Storage::None) && specs.storage != storage {
            return Err(
                self.invalid("a declaration can have only one of `typedef`, `static` and `extern`".into())
            );
        }
        specs.storage = storage;
        Ok(())
    }

    /// Combines `long`, `unsigned`, `_Complex` and so on with the base type, or with `int` if there is none.
    fn modified_type(&mut self, words: &Words, start: usize) -> Parsed<TypeId> {
        let is_bare_complex = words.is_complex && words.shorts | words.longs | words.signs == 0;
        let default =
            if is_bare_complex { TypeId::float(FloatKind::Double) } else { TypeId::int(IntKind::Int) };
        let base = words.base.unwrap_or(default);
        let int = |kind: IntKind| {
            TypeId::int(if words.signs == 0 { kind } else { kind.with_sign(!words.is_unsigned) })
        };
        let ty = match (self.types[base], words.shorts, words.longs, words.signs) {
            (Type::Int(IntKind::Int), 1, 0, 0 | 1) => int(IntKind::Short),
            (Type::Int(IntKind::Int), 0, 1, 0 | 1) => int(IntKind::Long),
            (Type::Int(IntKind::Int), 0, 2, 0 | 1) => int(IntKind::LongLong),
            (Type::Int(kind @ (IntKind::Char | IntKind::Int | IntKind::Int128)), 0, 0, 0 | 1) => int(kind),
            (Type::BitInt { bits, .. }, 0, 0, 1) => {
                self.types.add(Type::BitInt { bits, signed: !words.is_unsigned })
            }
            (Type::Float(FloatKind::Double), 0, 1, 0) => TypeId::float(FloatKind::LongDouble),
            (Type::Float(_), 0, 0, 0) => base,
            // `_Complex __float128`.
            (Type::Typedef(id), 0, 0, 0) if self.types[id].loc == Loc::BUILTIN => self.types[id].ty,
            _ => {
                let message = format!("`{}` is not a type", self.pp.to_text(&self.tokens[start..self.at]));
                return Err(Fault::invalid(self.tokens[start].loc, message));
            }
        };
        Ok(if words.is_complex { self.types.add(Type::Complex(ty)) } else { ty })
    }
}
