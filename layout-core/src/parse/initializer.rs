//! Initialisers. They are skipped, unless they give an array its length or a constant its value.

use super::eval::Val;
use super::recovery::Severity;
use super::specifiers::Specifiers;
use super::{Parsed, Parser};
use crate::token::Kind;
use crate::types::{RecordKind, Type, TypeId};

impl Parser {
    /// Reads an initialiser, and completes `ty` from it. Returns the value of a constant.
    pub(super) fn initializer(&mut self, ty: &mut TypeId, specs: &Specifiers) -> Parsed<Option<Val>> {
        let start = self.checkpoint();
        self.skip_value()?;
        let end = self.at;
        let is_const = self.qualifiers_of(*ty) == (true, false);
        let needs_type = specs.is_auto || matches!(self.shape(*ty), Type::Array { len: None, .. });
        if !needs_type && (!is_const || matches!(self.shape(*ty), Type::Record(_))) {
            return Ok(None);
        }
        self.seek(start.at);
        self.folds_variables = true;
        let outcome = self.initial_value(ty, specs, end);
        self.unwind(&start);
        self.seek(end);
        match outcome {
            Ok(value) => Ok(value.filter(|_| is_const)),
            // C++ has many expressions that we cannot tell from bad ones.
            Err(fault) if needs_type || (fault.severity() == Severity::Invalid && !self.is_cpp) => {
                let reason = self.tolerate(fault)?;
                if needs_type {
                    *ty = self.types.add(Type::Unsupported(reason));
                }
                Ok(None)
            }
            Err(_) => Ok(None),
        }
    }

    fn initial_value(&mut self, ty: &mut TypeId, specs: &Specifiers, end: usize) -> Parsed<Option<Val>> {
        if matches!(self.shape(*ty), Type::Array { .. }) && !specs.is_auto {
            return self.array_initializer(ty);
        }
        let has_braces = self.eat(Kind::LBrace);
        let operand = if has_braces && self.is(Kind::RBrace) { self.zero() } else { self.assignment()? };
        let operand = self.value_of(operand)?;
        if specs.is_auto {
            let mut declared = *ty;
            while let Type::Qualified { inner, .. } = self.types[declared] {
                declared = inner;
            }
            if declared != self.types.resolve(specs.ty) {
                return Err(self.unsupported("`auto` with a pointer, a reference or an array"));
            }
            *ty = self.qualified(operand.ty, self.types.is_const(*ty), false)?;
        }
        if has_braces {
            self.eat(Kind::Comma);
            self.eat(Kind::RBrace);
        }
        if self.at != end {
            return Err(self.unsupported("this initialiser"));
        }
        Ok(self.converted(operand, *ty)?.known())
    }

    /// Gives an array its length, if it has none. Returns the text, if it is initialised with a string.
    pub(super) fn array_initializer(&mut self, ty: &mut TypeId) -> Parsed<Option<Val>> {
        let Type::Array { element, len: declared } = self.shape(*ty) else { return Ok(None) };
        let is_string = matches!(self.shape(element), Type::Int(_)) && self.starts_string_initializer();
        let (len, value) = if is_string {
            self.eat(Kind::LBrace);
            let string = self.assignment()?;
            let Type::Array { len, .. } = self.shape(string.ty) else {
                return Err(self.expected("a string"));
            };
            (len, string.known())
        } else if declared.is_none() {
            (Some(self.count_elements(element)?), None)
        } else {
            return Ok(None);
        };
        if declared.is_none() {
            let (is_const, is_volatile) = self.qualifiers_of(*ty);
            let array = self.derive(Type::Array { element, len }, element)?;
            let is_qualified = self.qualifiers_of(array) == (is_const, is_volatile);
            *ty = if is_qualified { array } else { self.qualified(array, is_const, is_volatile)? };
        }
        // An array of another length holds more, or less, than the string.
        Ok(if declared.is_none() || declared == len { value } else { None })
    }

    /// Whether a string is here, alone in any braces and parentheses.
    fn starts_string_initializer(&self) -> bool {
        let mut at = self.at + usize::from(self.is(Kind::LBrace));
        while matches!(self.tokens[at].kind, Kind::LParen) {
            at += 1;
        }
        let first = at;
        while matches!(self.tokens[at].kind, Kind::String) {
            at += 1;
        }
        at > first && !matches!(self.tokens[at].kind, Kind::LBracket | Kind::Plus)
    }

    /// How many elements a list in braces initialises.
    fn count_elements(&mut self, element: TypeId) -> Parsed<u64> {
        self.expect(Kind::LBrace)?;
        let (mut next, mut count) = (0, 0);
        while !self.is(Kind::RBrace) {
            let mut is_partial = false;
            if self.eat(Kind::LBracket) {
                next = self.integer_constant("an index")?;
                if self.eat(Kind::Ellipsis) {
                    next = self.integer_constant("an index")?;
                }
                if !(0..i128::from(i64::MAX)).contains(&next) {
                    return Err(self.invalid(format!("{next} cannot be an array's index")));
                }
                self.expect(Kind::RBracket)?;
                is_partial = self.is(Kind::LBracket) || self.is(Kind::Dot);
                self.eat(Kind::Eq);
            } else if self.is(Kind::Dot) {
                return Err(self.expected("an element of the array"));
            }
            if is_partial {
                self.skip_item()?;
                if !self.ends_run() {
                    return Err(self.unsupported("a list that continues after a nested designator"));
                }
            } else {
                self.skip_items_for(element)?;
            }
            next += 1;
            count = count.max(next);
        }
        Ok(count as u64)
    }

    fn skip_item(&mut self) -> Parsed<()> {
        self.skip_value()?;
        if self.is(Kind::RBrace) { Ok(()) } else { self.expect(Kind::Comma) }
    }

    /// Whether the list ends here, or a designator starts it afresh.
    fn ends_run(&self) -> bool {
        matches!(self.token.kind, Kind::RBrace | Kind::LBracket | Kind::Dot)
    }

    /// Skips the items that one value of this type takes. An aggregate may leave out its braces.
    fn skip_items_for(&mut self, ty: TypeId) -> Parsed<()> {
        let start = self.at;
        self.descend()?;
        match self.shape(ty) {
            _ if self.is(Kind::LBrace) => self.skip_item()?,
            Type::Unsupported(reason) => return Err(self.inherited(&self.types[reason])),
            Type::Array { element, .. }
                if matches!(self.shape(element), Type::Int(_)) && self.starts_string_initializer() =>
            {
                self.skip_item()?;
            }
            Type::Array { element, len: Some(mut len) } => {
                while len > 0 && !self.ends_run() {
                    self.skip_items_for(element)?;
                    len -= 1;
                }
            }
            Type::Record(id) if !self.is_value_of(ty)? => {
                self.layout_for("an initialiser", ty, self.token.loc)?;
                if !self.types[id].is_pod {
                    return Err(self.unsupported("initialising a class without braces"));
                }
                for index in 0..self.types[id].members.len() {
                    let member = self.types[id].members[index];
                    if member.name.is_some() || member.bit_width.is_none() {
                        self.skip_items_for(member.ty)?;
                        if self.ends_run() || self.types[id].kind == RecordKind::Union {
                            break;
                        }
                    }
                }
            }
            Type::Vector { .. } => return Err(self.unsupported("initialising a vector without braces")),
            _ => self.skip_item()?,
        }
        self.nesting -= 1;
        if self.at == start {
            Err(self.unsupported("initialising an empty aggregate without braces"))
        } else {
            Ok(())
        }
    }

    /// Whether the expression here is a whole value of this record type.
    fn is_value_of(&mut self, record: TypeId) -> Parsed<bool> {
        let start = self.at;
        // Each enclosing record asks in turn, and the expression may hold lists of its own: so read it once.
        if self.last_item.0 != start {
            self.last_item = (start, self.assignment()?.ty);
            self.seek(start);
        }
        Ok(self.types.resolve(self.last_item.1) == self.types.resolve(record))
    }
}
