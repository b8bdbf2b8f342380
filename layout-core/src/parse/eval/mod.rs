//! Constant expressions, with C's types and conversions on the target.
//!
//! Every expression gets a type, and a value if it has one. One that has none, such as a variable or
//! `1 / 0`, is no fault until its value is needed: so `sizeof`, `typeof`, `&&` and `?:` need no second mode.

mod builtins;
mod convert;
mod float;
mod grammar;
mod literals;
mod operators;
mod places;

use super::keywords::Keyword;
use super::recovery::Severity;
use super::{Fault, Parsed, Parser};
use crate::target::IntKind;
use crate::token::Kind;
use crate::types::{Type, TypeId};

/// The result of a constant expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    /// Its value.
    pub value: Value,
    /// Its C type.
    pub ty: TypeId,
}

/// The value of a constant expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An integer, or a pointer as its unsigned address. An `unsigned __int128` above `i128::MAX` keeps its
    /// bits.
    Int(i128),
    /// A floating value. One of a type wider than `f64` is rounded to the nearest.
    Float(f64),
    /// A string.
    Text {
        /// Its code units, without the final NUL.
        units: Vec<u32>,
        /// The bytes in each unit.
        unit_size: u8,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Val {
    /// Within the range of its type.
    Int(i128),
    Float(f64),
    /// The nearest `f64` to a value of a wider type. It can be reported, but not computed with.
    Rounded(f64),
    /// A string literal, or a pointer to one: an index into `Parser::texts`.
    Text(u32),
    /// The object at this address, whose contents are unknown.
    At(i128),
    /// No constant, because of the token at this index.
    Unknown(u32, Why),
}

/// Why an expression has no value.
#[derive(Clone, Copy)]
pub(super) enum Why {
    NotConstant,
    DivisionByZero,
    ShiftOutOfRange,
    FloatOutOfRange,
    /// It may be constant to a compiler.
    NotFolded,
    /// It needs floating arithmetic in a format that we lack.
    Precision,
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub ty: TypeId,
    val: Val,
    /// Whether it names an object, and so has an address.
    is_place: bool,
    /// The width of a bit-field, or 0.
    bit_width: u32,
    /// The alignment of the variable or member that it names, or 0 for its type's.
    align: u32,
}

impl Operand {
    fn new(ty: TypeId, val: Val) -> Operand {
        Operand { ty, val, is_place: false, bit_width: 0, align: 0 }
    }

    fn place(ty: TypeId, val: Val) -> Operand {
        Operand { ty, val, is_place: true, bit_width: 0, align: 0 }
    }

    pub fn known(&self) -> Option<Val> {
        if matches!(self.val, Val::At(_) | Val::Unknown(..)) { None } else { Some(self.val) }
    }
}

const INT: TypeId = TypeId::int(IntKind::Int);

impl Parser {
    pub(super) fn zero(&self) -> Operand {
        Operand::new(INT, Val::Int(0))
    }

    fn size(&self, bytes: i128) -> Operand {
        Operand::new(TypeId::int(self.abi.size_type()), Val::Int(bytes))
    }

    /// The value of a comparison, or of `!`.
    fn truth_type(&self) -> TypeId {
        if self.is_cpp { TypeId::BOOL } else { INT }
    }

    /// No value, because of the token just read.
    fn unknown(&self, why: Why) -> Val {
        Val::Unknown(self.at.saturating_sub(1) as u32, why)
    }

    /// Why `what` cannot have this value.
    fn not_constant(&self, what: &str, val: Val) -> Fault {
        let (at, why) =
            if let Val::Unknown(at, why) = val { (at as usize, why) } else { (self.at, Why::NotFolded) };
        let (token, text) = (self.tokens[at], self.spelling(self.tokens[at]));
        let (severity, because) = match why {
            Why::NotConstant => (Severity::Invalid, format!("`{text}` is not")),
            Why::DivisionByZero => (Severity::Invalid, "it divides by zero".into()),
            Why::ShiftOutOfRange => {
                (Severity::Invalid, "it shifts by a negative count, or by the type's width or more".into())
            }
            Why::FloatOutOfRange => {
                (Severity::Invalid, "a floating value is outside the integer type's range".into())
            }
            Why::NotFolded => (Severity::Unsupported, format!("its value at `{text}` cannot be worked out")),
            Why::Precision => {
                (Severity::Unsupported, "floating arithmetic of this precision is not supported".into())
            }
        };
        Fault::new(severity, token.loc, format!("{what} must be constant, and {because}"))
    }

    pub(super) fn integer_constant(&mut self, what: &str) -> Parsed<i128> {
        Ok(self.typed_integer_constant(what)?.0)
    }

    /// The value and its type. One above `i128::MAX` is cut to that.
    pub(super) fn typed_integer_constant(&mut self, what: &str) -> Parsed<(i128, TypeId)> {
        match self.integer_expression(what)? {
            Operand { val: Val::Int(value), ty, .. } => Ok((value, ty)),
            operand => Err(self.not_constant(what, operand.val)),
        }
    }

    fn integer_expression(&mut self, what: &str) -> Parsed<Operand> {
        let loc = self.token.loc;
        self.descend()?;
        let operand = self.conditional()?;
        self.nesting -= 1;
        let mut operand = self.value_of(operand)?;
        let Some(integer) = self.integer_type(operand.ty)? else {
            return Err(Fault::invalid(
                loc,
                format!("{what} must be an integer, not `{}`", self.spell(operand.ty)),
            ));
        };
        if !integer.is_signed && matches!(operand.val, Val::Int(..0)) {
            operand.val = Val::Int(i128::MAX);
        }
        Ok(operand)
    }

    /// An array's length, or `None` if it varies and may.
    pub(super) fn length_constant(&mut self, may_vary: bool) -> Parsed<Option<i128>> {
        match self.integer_expression("an array's length")?.val {
            Val::Int(length) => Ok(Some(length)),
            Val::Unknown(_, Why::NotConstant) if may_vary => Ok(None),
            val @ Val::Unknown(_, Why::NotConstant) => {
                Err(self.not_constant("a variable-length array has no layout: an array's length", val))
            }
            val => Err(self.not_constant("an array's length", val)),
        }
    }

    /// The type that `typeof` or `decltype` gives the expression here.
    pub(super) fn type_of_expression(&mut self, keyword: Keyword) -> Parsed<TypeId> {
        let is_plain_name = self.is_name() && !matches!(self.peek(1).kind, Kind::LBracket);
        let operand = self.expression()?;
        self.check_has_declared_type(&operand)?;
        let names_entity = self.is_name_token(self.tokens[self.at - 1]) && is_plain_name;
        match self.shape(operand.ty) {
            Type::Reference(_) if matches!(keyword, Keyword::Decltype) && names_entity => Ok(operand.ty),
            _ if matches!(keyword, Keyword::Decltype) && operand.is_place && !names_entity => {
                Err(self.unsupported("`decltype` of an lvalue that is not a plain name"))
            }
            Type::Reference(referent) => Ok(referent),
            _ => Ok(operand.ty),
        }
    }

    /// All the tokens, as one constant.
    pub(super) fn whole_constant(&mut self) -> Parsed<Constant> {
        // A macro such as `1, 2` is a list, and has no one value.
        let operand = self.assignment()?;
        if !self.is(Kind::End) {
            return Err(self.expected("the end of the expression"));
        }
        let Operand { ty, val, .. } =
            if matches!(operand.val, Val::Text(_)) { operand } else { self.value_of(operand)? };
        let value = match val {
            Val::Int(value) => Value::Int(value),
            Val::Float(value) | Val::Rounded(value) => Value::Float(value),
            Val::Text(index) => {
                let (unit_size, units) = self.texts[index as usize].clone();
                Value::Text { units, unit_size }
            }
            _ => return Err(self.not_constant("the expression", val)),
        };
        Ok(Constant { value, ty })
    }
}
