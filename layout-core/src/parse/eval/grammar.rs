//! The grammar of expressions, from the loosest binding to the tightest.

use super::{Operand, Val, Why};
use crate::names::Symbol;
use crate::parse::keywords::Keyword;
use crate::parse::recovery::is_tag_keyword;
use crate::parse::scope::{Meaning, Search};
use crate::parse::specifiers::Context;
use crate::parse::{Fault, Parsed, Parser};
use crate::token::Kind;
use crate::types::{Type, TypeId};

/// How tightly a binary operator binds, or 0 if the token is none.
fn precedence(kind: Kind) -> u8 {
    match kind {
        Kind::Star | Kind::Slash | Kind::Percent => 10,
        Kind::Plus | Kind::Minus => 9,
        Kind::Shl | Kind::Shr => 8,
        Kind::Less | Kind::Greater | Kind::LessEq | Kind::GreaterEq => 7,
        Kind::EqEq | Kind::BangEq => 6,
        Kind::Amp => 5,
        Kind::Caret => 4,
        Kind::Pipe => 3,
        Kind::AmpAmp => 2,
        Kind::PipePipe => 1,
        _ => 0,
    }
}

impl Parser {
    /// `a, b`.
    pub(super) fn expression(&mut self) -> Parsed<Operand> {
        let mut operand = self.assignment()?;
        while self.eat(Kind::Comma) {
            let (left, right) = (self.value_of(operand)?, self.assignment()?);
            operand = if self.is_cpp { right } else { self.value_of(right)? };
            operand.align = 0;
            if left.known().is_none() {
                operand.val = left.val;
            }
        }
        Ok(operand)
    }

    /// `a = b`, `a += b` and so on.
    pub(in crate::parse) fn assignment(&mut self) -> Parsed<Operand> {
        use Kind::{AmpEq, CaretEq, Eq, MinusEq, PercentEq, PipeEq, PlusEq, ShlEq, ShrEq, SlashEq, StarEq};
        let mut operand = self.conditional()?;
        while matches!(
            self.token.kind,
            Eq | PlusEq | MinusEq | StarEq | SlashEq | PercentEq | AmpEq | PipeEq | CaretEq | ShlEq | ShrEq
        ) {
            self.bump();
            let result = Operand::new(operand.ty, self.unknown(Why::NotConstant));
            operand = Operand { bit_width: operand.bit_width, ..result };
            self.conditional()?;
        }
        Ok(operand)
    }

    /// `a ? b : c`, and GNU's `a ?: c`.
    pub(super) fn conditional(&mut self) -> Parsed<Operand> {
        // A lone number is by far the most common expression.
        if self.is(Kind::Number) && matches!(self.tokens[self.at + 1].kind, Kind::Comma | Kind::RBracket) {
            return self.number();
        }
        let condition = self.binary(1)?;
        if self.is(Kind::Question) { self.branches(condition) } else { Ok(condition) }
    }

    fn branches(&mut self, condition: Operand) -> Parsed<Operand> {
        let at = self.at;
        self.bump();
        self.descend()?;
        let yes = if self.is(Kind::Colon) { condition } else { self.expression()? };
        self.expect(Kind::Colon)?;
        let no = self.conditional()?;
        self.nesting -= 1;
        self.choose(at, condition, yes, no)
    }

    /// The binary operators that bind at least this tightly.
    fn binary(&mut self, least: u8) -> Parsed<Operand> {
        let mut left = self.unary()?;
        loop {
            let (at, kind) = (self.at, self.token.kind);
            let binding = precedence(kind);
            if binding < least || (self.in_angle_body && self.ends_body() && !self.continues_expression()) {
                return Ok(left);
            }
            self.bump();
            self.descend()?;
            let right = self.binary(binding + 1)?;
            self.nesting -= 1;
            left = self.operate(at, kind, left, right)?;
        }
    }

    /// Whether an operand follows the `>` or `>>` here, which is then an operator and ends no body.
    pub(in crate::parse) fn continues_expression(&self) -> bool {
        let mut ahead = 1;
        while matches!(self.peek(ahead).kind, Kind::LParen) {
            ahead += 1;
        }
        let next = self.peek(ahead);
        match (next.kind, self.keyword_of(next)) {
            _ if !self.in_angle_body => false,
            (Kind::Number | Kind::Char | Kind::Minus | Kind::Plus | Kind::Tilde | Kind::Bang, _) => true,
            (Kind::Identifier, Keyword::None) => match self.lookup(next.symbol) {
                Meaning::None => ahead > 1 || matches!(self.name(next.symbol), "offsetof" | "alignof"),
                Meaning::Type(_) => ahead > 1,
                _ => true,
            },
            (_, Keyword::Sizeof | Keyword::Alignof | Keyword::PreferredAlignof | Keyword::Offsetof) => true,
            (Kind::Identifier, keyword) => {
                ahead > 1 && !matches!(keyword, Keyword::Attribute | Keyword::AttributeWord)
            }
            _ => false,
        }
    }

    /// A cast, a prefix operator, or anything tighter.
    pub(super) fn unary(&mut self) -> Parsed<Operand> {
        self.descend()?;
        let operand = match self.token.kind {
            Kind::LParen => self.parenthesized(),
            Kind::Plus | Kind::Minus | Kind::Tilde | Kind::Bang | Kind::Star | Kind::Amp => self.prefixed(),
            Kind::PlusPlus | Kind::MinusMinus => self.prefixed(),
            _ => self.keyword_or_primary(),
        };
        self.nesting -= 1;
        operand
    }

    fn prefixed(&mut self) -> Parsed<Operand> {
        let (at, kind) = (self.at, self.token.kind);
        self.bump();
        let operand = self.unary()?;
        self.operate_on(at, kind, operand)
    }

    fn parenthesized(&mut self) -> Parsed<Operand> {
        if self.is_type_in_parentheses() {
            return self.cast();
        }
        self.bump();
        if self.is(Kind::LBrace) {
            return Err(self.unsupported("a statement expression"));
        }
        let inner = self.expression()?;
        self.expect(Kind::RParen)?;
        self.postfix(inner)
    }

    /// `(type) operand`, or the compound literal `(type){..}`.
    fn cast(&mut self) -> Parsed<Operand> {
        let at = self.at;
        let ty = self.type_in_parentheses()?;
        if self.is(Kind::LBrace) {
            return self.compound_literal(ty);
        }
        let operand = self.unary()?;
        self.cast_to(at, operand, ty)
    }

    pub(super) fn type_in_parentheses(&mut self) -> Parsed<TypeId> {
        self.bump();
        let ty = self.type_name()?;
        // What a template or a derived class holds is taken for a type, but may be a value.
        if let (true, Type::Unsupported(reason)) = (self.is_cpp, self.shape(ty)) {
            return Err(self.inherited(&self.types[reason]));
        }
        self.expect(Kind::RParen)?;
        Ok(ty)
    }

    pub(super) fn compound_literal(&mut self, mut ty: TypeId) -> Parsed<Operand> {
        let start = self.at;
        self.descend()?;
        self.array_initializer(&mut ty)?;
        self.nesting -= 1;
        self.seek(start);
        self.skip_group()?;
        self.postfix(Operand::place(ty, Val::Unknown(start as u32, Why::NotFolded)))
    }

    fn keyword_or_primary(&mut self) -> Parsed<Operand> {
        let keyword = if self.is_name() { self.implicit_keyword() } else { self.keyword };
        let operand = match keyword {
            Keyword::Sizeof | Keyword::Alignof | Keyword::PreferredAlignof => return self.measure(keyword),
            Keyword::Extension => {
                self.bump();
                return self.unary();
            }
            Keyword::Offsetof => self.offsetof(),
            Keyword::Generic => self.generic_selection(),
            Keyword::Cast => self.named_cast(),
            Keyword::True | Keyword::False | Keyword::Nullptr | Keyword::Null => {
                self.keyword_constant(keyword)
            }
            _ => self.primary(),
        }?;
        self.postfix(operand)
    }

    fn primary(&mut self) -> Parsed<Operand> {
        let kind = self.token.kind;
        match kind {
            Kind::Number => self.number(),
            Kind::Char => self.character(),
            Kind::String => self.string(),
            _ if self.is_cpp && self.starts_type_name() => self.functional_cast(),
            Kind::ColonColon if self.is_cpp => self.named(),
            _ if self.is_name() => self.named(),
            _ => Err(self.expected("a value")),
        }
    }

    fn named(&mut self) -> Parsed<Operand> {
        let start = self.at;
        let token = self.peek(usize::from(self.is(Kind::ColonColon)));
        let meaning = if self.is_cpp {
            self.cpp_name(Search::Both)?
        } else {
            self.bump();
            self.lookup(token.symbol)
        };
        let fault = match meaning {
            Meaning::Enumerator { owner, index, ty } => {
                return Ok(Operand::new(ty, Val::Int(self.types[owner].enumerators[index as usize].value)));
            }
            Meaning::Variable(ty) => return Ok(Operand::place(ty, self.unknown(Why::NotConstant))),
            Meaning::Object(index) => return self.object_operand(index as usize),
            Meaning::None if self.is(Kind::LParen) && self.name(token.symbol).starts_with("__builtin_") => {
                return self.builtin(token);
            }
            Meaning::None if self.is_compiler_operator(token.symbol) => {
                return Err(self.unsupported(&format!("`{}`", self.name(token.symbol))));
            }
            Meaning::Refused(reason) => return Err(self.inherited(&self.types[reason])),
            Meaning::Template => return Err(self.unsupported("a template")),
            Meaning::Type(_) => "is a type, where a value is needed",
            _ => match self.scopes.slot(token.symbol).doubt {
                Some(reason) => return Err(self.inherited(&self.types[reason])),
                None => "is not declared",
            },
        };
        Err(Fault::invalid(token.loc, format!("`{}` {fault}", self.pp.to_text(&self.tokens[start..self.at]))))
    }

    /// Whether it is `__real__`, a type trait or the like.
    fn is_compiler_operator(&self, name: Symbol) -> bool {
        let name = self.name(name);
        name.starts_with("__real")
            || name.starts_with("__imag")
            || name.starts_with("__is_")
            || name.starts_with("__has_")
    }

    fn object_operand(&self, index: usize) -> Parsed<Operand> {
        let object = &self.objects[index];
        if let Type::Unsupported(reason) = self.shape(object.ty) {
            return Err(self.inherited(&self.types[reason]));
        }
        let is_foldable = self.folds_variables || object.is_constexpr;
        let val = match object.value {
            Some(value) if is_foldable => value,
            None if is_foldable && object.has_initializer && self.types.is_const(object.ty) => {
                self.unknown(Why::NotFolded)
            }
            _ => self.unknown(Why::NotConstant),
        };
        Ok(Operand { align: object.align, ..Operand::place(object.ty, val) })
    }

    fn postfix(&mut self, mut operand: Operand) -> Parsed<Operand> {
        loop {
            let at = self.at;
            operand = match self.token.kind {
                Kind::LBracket => self.subscript(operand),
                Kind::LParen => self.call(operand),
                Kind::Dot | Kind::Arrow => self.member_access(operand),
                Kind::PlusPlus | Kind::MinusMinus => {
                    self.bump();
                    // For clang, the old value is no longer that of a bit-field.
                    operand.bit_width *= u32::from(self.is_gcc);
                    self.operate_on(at, Kind::PlusPlus, operand)
                }
                _ => return Ok(operand),
            }?;
        }
    }

    /// A call has its function's result type, and no value.
    fn call(&mut self, callee: Operand) -> Parsed<Operand> {
        let pointer = self.value_of(callee)?.ty;
        let function = if let Type::Pointer(pointee) = self.shape(pointer) { pointee } else { pointer };
        let Type::Function(id) = self.shape(function) else {
            return Err(self.invalid(format!("a value of type `{}` cannot be called", self.spell(callee.ty))));
        };
        if self.is_cpp {
            return Err(self.unsupported("in C++, where it may be overloaded or `constexpr`, a call"));
        }
        let val = self.unknown(Why::NotConstant);
        self.skip_group()?;
        Ok(Operand::new(self.types[id].result, val))
    }

    /// Whether C++'s `T(value)` or `T{value}` is here, rather than a type such as `T(int)` or `T(*)[2]`.
    pub(in crate::parse) fn starts_functional_cast(&mut self) -> bool {
        let start = self.at;
        let is_type = if self.keyword.is_type_specifier() && !self.keyword.takes_argument() {
            self.bump();
            true
        } else {
            matches!(self.cpp_type(), Ok(Some(_)))
        };
        let is_cast = is_type
            && (self.is(Kind::LBrace) && !is_tag_keyword(self.keyword_before(self.at))
                || self.eat(Kind::LParen)
                    && !matches!(
                        self.token.kind,
                        Kind::Star | Kind::Amp | Kind::AmpAmp | Kind::Caret | Kind::RParen
                    )
                    && !self.starts_member_pointer()
                    && !self.starts_attribute()
                    && !self.starts_type_name());
        self.seek(start);
        is_cast
    }

    fn functional_cast(&mut self) -> Parsed<Operand> {
        let at = self.at;
        let ty = self.specifiers(Context::TypeName)?.ty;
        let closer = match (self.shape(ty), self.token.kind) {
            (Type::Unsupported(reason), _) => return Err(self.inherited(&self.types[reason])),
            (Type::Record(_), Kind::LBrace | Kind::LParen) => {
                return Err(self.unsupported("making an object of a class"));
            }
            (_, Kind::LBrace) => Kind::RBrace,
            (_, Kind::LParen) => Kind::RParen,
            _ => return Err(self.expected("`(` after a type, where a value is needed")),
        };
        self.bump();
        let operand = if self.is(closer) { self.zero() } else { self.assignment()? };
        self.expect(closer)?;
        self.cast_to(at, operand, ty)
    }

    /// `static_cast<T>(value)` and its kin.
    fn named_cast(&mut self) -> Parsed<Operand> {
        let at = self.at;
        self.bump();
        self.expect(Kind::Less)?;
        let ty = self.type_name()?;
        self.expect(Kind::Greater)?;
        self.expect(Kind::LParen)?;
        let operand = self.expression()?;
        self.expect(Kind::RParen)?;
        self.cast_to(at, operand, ty)
    }
}
