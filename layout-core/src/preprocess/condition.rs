//! The expression of an `#if`: integers of 64 bits, signed or not.

use super::limits;
use super::reader::Reader;
use crate::literal;
use crate::target::IntKind;
use crate::token::{Kind, Token};

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    is_unsigned: bool,
}

fn truth(holds: bool) -> Value {
    Value { bits: holds as i64, is_unsigned: false }
}

/// How tightly a binary operator binds. Zero for any other token.
fn precedence(kind: Kind) -> u8 {
    match kind {
        Kind::Comma => 1,
        Kind::Question => 2,
        Kind::PipePipe => 3,
        Kind::AmpAmp => 4,
        Kind::Pipe => 5,
        Kind::Caret => 6,
        Kind::Amp => 7,
        Kind::EqEq | Kind::BangEq => 8,
        Kind::Less | Kind::Greater | Kind::LessEq | Kind::GreaterEq => 9,
        Kind::Shl | Kind::Shr => 10,
        Kind::Plus | Kind::Minus => 11,
        Kind::Star | Kind::Slash | Kind::Percent => 12,
        _ => 0,
    }
}

const UNARY: u8 = 13;

/// `None` for a division by zero.
fn apply(operator: Kind, left: Value, right: Value) -> Option<Value> {
    let mut is_unsigned = left.is_unsigned | right.is_unsigned;
    let widen = |bits: i64, is_unsigned: bool| if is_unsigned { bits as u64 as i128 } else { bits as i128 };
    let (a, b) = (widen(left.bits, is_unsigned), widen(right.bits, is_unsigned));
    let wide = match operator {
        Kind::Comma => return Some(right),
        Kind::PipePipe => return Some(truth(a != 0 || b != 0)),
        Kind::AmpAmp => return Some(truth(a != 0 && b != 0)),
        Kind::EqEq => return Some(truth(a == b)),
        Kind::BangEq => return Some(truth(a != b)),
        Kind::Less => return Some(truth(a < b)),
        Kind::Greater => return Some(truth(a > b)),
        Kind::LessEq => return Some(truth(a <= b)),
        Kind::GreaterEq => return Some(truth(a >= b)),
        Kind::Pipe => a | b,
        Kind::Caret => a ^ b,
        Kind::Amp => a & b,
        Kind::Plus => a + b,
        Kind::Minus => a - b,
        Kind::Star => a.wrapping_mul(b),
        Kind::Slash | Kind::Percent if b == 0 => return None,
        Kind::Slash => a / b,
        Kind::Percent => a % b,
        _ => {
            // As in gcc, a negative count shifts the other way.
            is_unsigned = left.is_unsigned;
            let (a, count) = (widen(left.bits, is_unsigned), widen(right.bits, right.is_unsigned));
            let distance = count.unsigned_abs().min(64);
            if (operator == Kind::Shl) == (count >= 0) { a << distance } else { a >> distance }
        }
    };
    Some(Value { bits: wide as i64, is_unsigned })
}

struct Evaluator<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// The next token.
    token: Token,
    depth: usize,
}

impl Reader<'_> {
    /// Evaluates the rest of the line.
    pub fn condition(&mut self) -> bool {
        let token = self.next_in_condition();
        let mut evaluator = Evaluator { reader: self, token, depth: 0 };
        let value = evaluator.expression(1, true);
        evaluator.expect(Kind::End, "an operator");
        value.bits != 0
    }

    fn next_in_condition(&mut self) -> Token {
        let mut token = self.next();
        if self.pp.config.flags.is_cpp && token.kind == Kind::Identifier {
            token.kind = Kind::named(self.pp.names.bytes(token.symbol));
        }
        token
    }
}

impl Evaluator<'_, '_> {
    fn advance(&mut self) {
        self.token = self.reader.next_in_condition();
    }

    fn fail(&mut self, token: Token, message: String) -> Value {
        self.reader.fail(token.loc, message);
        self.token.kind = Kind::End;
        truth(false)
    }

    fn expected(&mut self, what: &str) -> Value {
        let found = match self.token.kind {
            Kind::End => "the end of the line".into(),
            _ => format!("`{}`", self.reader.pp.to_text(&[self.token])),
        };
        self.fail(self.token, format!("expected {what} in this condition, but found {found}"))
    }

    fn expect(&mut self, kind: Kind, what: &str) {
        if self.token.kind as u8 != kind as u8 {
            self.expected(what);
        } else if !matches!(kind, Kind::End) {
            self.advance();
        }
    }

    /// Reads operators that bind at least as tightly as `least`. An operand that is not `live` may divide by
    /// zero.
    fn expression(&mut self, least: u8, live: bool) -> Value {
        if self.depth > limits::CONDITION_DEPTH.most {
            return self.fail(self.token, limits::CONDITION_DEPTH.message());
        }
        self.depth += 1;
        let mut left = self.operand(live);
        loop {
            let (operator, level) = (self.token, precedence(self.token.kind));
            if level < least {
                self.depth -= 1;
                return left;
            }
            self.advance();
            let holds = left.bits != 0;
            let right = match operator.kind {
                Kind::Question => {
                    let yes = self.expression(1, live && holds);
                    self.expect(Kind::Colon, "`:`");
                    let no = self.expression(level, live && !holds);
                    let bits = if holds { yes.bits } else { no.bits };
                    left = Value { bits, is_unsigned: yes.is_unsigned | no.is_unsigned };
                    continue;
                }
                Kind::AmpAmp => self.expression(level + 1, live && holds),
                Kind::PipePipe => self.expression(level + 1, live && !holds),
                _ => self.expression(level + 1, live),
            };
            left = match apply(operator.kind, left, right) {
                Some(value) => value,
                None if live => self.fail(operator, "this condition divides by zero".into()),
                None => Value { bits: 0, is_unsigned: left.is_unsigned | right.is_unsigned },
            };
        }
    }

    fn operand(&mut self, live: bool) -> Value {
        let token = self.token;
        match token.kind {
            Kind::Identifier | Kind::Number | Kind::Char => self.atom(live),
            Kind::LParen => {
                self.advance();
                let value = self.expression(1, live);
                self.expect(Kind::RParen, "`)`");
                value
            }
            Kind::Bang | Kind::Minus | Kind::Plus | Kind::Tilde => {
                self.advance();
                let value = self.expression(UNARY, live);
                match token.kind {
                    Kind::Bang => truth(value.bits == 0),
                    Kind::Minus => Value { bits: value.bits.wrapping_neg(), ..value },
                    Kind::Tilde => Value { bits: !value.bits, ..value },
                    _ => value,
                }
            }
            _ => self.expected("a value"),
        }
    }

    fn atom(&mut self, live: bool) -> Value {
        let (token, pp) = (self.token, &*self.reader.pp);
        if token.symbol.0 == pp.words.defined.0 {
            return self.defined();
        }
        let text = pp.names.bytes(token.symbol);
        let value = match token.kind {
            Kind::Number => literal::integer(text).map(|number| Value {
                bits: number.value as i64,
                is_unsigned: number.is_unsigned || number.value > i64::MAX as u128,
            }),
            Kind::Char => literal::char_value(text, &pp.abi).map(|value| {
                let kind = literal::unit_type(text);
                let is_multiple = kind == IntKind::Char && !(0..256).contains(&value);
                Value { bits: value as i64, is_unsigned: !pp.abi.is_signed(kind) && !is_multiple }
            }),
            _ => {
                let is_true = text == b"true" && pp.config.has_bool_keywords();
                Ok(truth(is_true))
            }
        };
        if live {
            self.reader.refuse_if_in_doubt(token);
        }
        self.advance();
        match value {
            Ok(_) if matches!((token.kind, self.token.kind), (Kind::Identifier, Kind::LParen)) => {
                let name = self.reader.pp.names.text(token.symbol);
                self.fail(token, format!("`{name}` is used as a function-like macro, but is not defined"))
            }
            Ok(value) => value,
            Err(message) => self.fail(token, message),
        }
    }

    /// `defined X` or `defined(X)`.
    fn defined(&mut self) -> Value {
        self.token = self.reader.next_unexpanded();
        let has_parentheses = matches!(self.token.kind, Kind::LParen);
        if has_parentheses {
            self.token = self.reader.next_unexpanded();
        }
        if !matches!(self.token.kind, Kind::Identifier) {
            return self.expected("the name of a macro");
        }
        let is_defined = self.reader.is_defined(self.token);
        self.advance();
        if has_parentheses {
            self.expect(Kind::RParen, "`)`");
        }
        truth(is_defined)
    }
}
