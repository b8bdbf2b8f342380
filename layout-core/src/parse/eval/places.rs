//! Objects in memory: their addresses, elements and members, and `sizeof`, `_Alignof` and `offsetof`.

use super::{Operand, Val, Why};
use crate::layout;
use crate::names::Symbol;
use crate::parse::keywords::Keyword;
use crate::parse::record::index_members;
use crate::parse::{Fault, Parsed, Parser};
use crate::token::Kind;
use crate::types::{Member, RecordId, Type, TypeId};

impl Parser {
    pub(super) fn address_of(&mut self, at: usize, operand: Operand) -> Parsed<Operand> {
        let operand = self.referent(operand);
        if !operand.is_place || operand.bit_width != 0 {
            let what = if operand.is_place { "a bit-field" } else { "this value" };
            return Err(Fault::invalid(self.tokens[at].loc, format!("{what} has no address")));
        }
        if self.is_cpp && matches!(self.tokens[self.at.saturating_sub(2)].kind, Kind::ColonColon) {
            return Err(self.unsupported("the address of a qualified name"));
        }
        self.traceable_pointers += usize::from(operand.align != 0);
        let val = match operand.val {
            Val::At(address) => Val::Int(address),
            _ => Val::Unknown(at as u32, Why::NotFolded),
        };
        Ok(Operand::new(self.pointer_to(operand.ty)?, val))
    }

    pub(super) fn dereference(&mut self, at: usize, operand: Operand) -> Parsed<Operand> {
        self.element(at, operand, self.zero())
    }

    /// `[index]`.
    pub(super) fn subscript(&mut self, array: Operand) -> Parsed<Operand> {
        let at = self.at;
        self.bump();
        let index = self.expression()?;
        self.expect(Kind::RBracket)?;
        match self.shape(array.ty) {
            Type::Vector { element, .. } => Ok(Operand::place(element, self.unknown(Why::NotFolded))),
            Type::Int(_) | Type::Enum(_) => self.element(at, index, array),
            _ => self.element(at, array, index),
        }
    }

    fn element(&mut self, at: usize, pointer: Operand, index: Operand) -> Parsed<Operand> {
        let (pointer, index) = (self.value_of(pointer)?, self.value_of(index)?);
        let ty = match self.shape(pointer.ty) {
            Type::Pointer(ty) if self.integer_type(index.ty)?.is_some() => ty,
            Type::Pointer(_) => {
                return Err(Fault::invalid(self.tokens[at].loc, "an index must be an integer".into()));
            }
            Type::Unsupported(reason) => return Err(self.inherited(&self.types[reason])),
            _ => {
                let message = format!("`{}` is not a pointer or an array", self.spell(pointer.ty));
                return Err(Fault::invalid(self.tokens[at].loc, message));
            }
        };
        let val = match (pointer.val, index.val) {
            (Val::Text(text), Val::Int(index)) => self.unit_of_text(text, index, ty)?,
            (Val::Int(address), Val::Int(0)) => Val::At(address),
            (Val::Int(_), Val::Int(_)) => match self.operate_on_pointers(at, Kind::Plus, pointer, index)?.val
            {
                Val::Int(address) => Val::At(address),
                unknown => unknown,
            },
            (unknown @ Val::Unknown(..), _) | (_, unknown) => unknown,
        };
        Ok(Operand::place(ty, val))
    }

    fn unit_of_text(&self, text: u32, index: i128, ty: TypeId) -> Parsed<Val> {
        let (unit_size, units) = &self.texts[text as usize];
        Ok(match self.integer_type(ty)? {
            Some(range)
                if range.bits == 8 * u32::from(*unit_size) && (0..=units.len() as i128).contains(&index) =>
            {
                Val::Int(range.wrap(units.get(index as usize).map_or(0, |&unit| i128::from(unit))))
            }
            _ => self.unknown(Why::NotFolded),
        })
    }

    /// `.name` or `->name`.
    pub(super) fn member_access(&mut self, operand: Operand) -> Parsed<Operand> {
        let record =
            if self.is(Kind::Arrow) { self.dereference(self.at, operand)? } else { self.referent(operand) };
        self.bump();
        self.member_of(record)
    }

    /// The member whose name is here.
    fn member_of(&mut self, record: Operand) -> Parsed<Operand> {
        let loc = self.token.loc;
        let name = self.expect_name("a member's name")?;
        self.layout_for(&format!("the member `{}`", self.name(name)), record.ty, loc)?;
        let found =
            if let Type::Record(id) = self.shape(record.ty) { self.find_member(id, name) } else { None };
        let Some((owner, member, bit_offset)) = found else {
            let message = format!("`{}` has no member `{}`", self.spell(record.ty), self.name(name));
            return Err(Fault::invalid(loc, message));
        };
        let val = match record.val {
            Val::At(address) => Val::At(self.address_range().wrap(address + i128::from(bit_offset / 8))),
            Val::Unknown(..) => record.val,
            _ => self.unknown(Why::NotFolded),
        };
        let (is_const, is_volatile) = self.qualifiers_of(record.ty);
        let align = layout::member_align(&self.abi, &self.types, owner, &member).unwrap_or(0) as u32;
        let ty = self.qualified(member.ty, is_const, is_volatile)?;
        Ok(Operand { bit_width: member.bit_width.unwrap_or(0), align, ..Operand::place(ty, val) })
    }

    /// The record that declares a member, the member, and its offset in bits from the start of `id`.
    fn find_member(&mut self, id: RecordId, name: Symbol) -> Option<(RecordId, Member, u64)> {
        let stamp = id.index() as u32 + 1;
        if self.scopes.slot(name).member_of != stamp {
            index_members(&self.types, &mut self.scopes, id, &self.types[id].members, None);
        }
        let slot = *self.scopes.slot(name);
        if slot.member_of != stamp {
            return None;
        }
        let member = self.types[id].members[slot.member_index as usize];
        let (None, Type::Record(inner)) = (member.name, self.shape(member.ty)) else {
            return Some((id, member, member.bit_offset));
        };
        let (owner, found, bit_offset) = self.find_member(inner, name)?;
        Some((owner, found, member.bit_offset + bit_offset))
    }

    /// `offsetof(type, a.b[2])`.
    pub(super) fn offsetof(&mut self) -> Parsed<Operand> {
        self.bump();
        self.expect(Kind::LParen)?;
        let ty = self.type_name()?;
        self.expect(Kind::Comma)?;
        let mut place = self.member_of(Operand::place(ty, Val::At(0)))?;
        while self.is(Kind::Dot) || self.is(Kind::LBracket) {
            place = if self.is(Kind::Dot) { self.member_access(place)? } else { self.subscript(place)? };
        }
        if place.bit_width != 0 {
            return Err(Fault::invalid(
                self.tokens[self.at - 1].loc,
                "a bit-field has no offset in bytes".into(),
            ));
        }
        self.expect(Kind::RParen)?;
        Ok(match place.val {
            Val::At(offset) => self.size(offset),
            val => Operand { val, ..self.size(0) },
        })
    }

    /// `sizeof`, `_Alignof` or `__alignof__`, of a type or of an expression.
    pub(super) fn measure(&mut self, keyword: Keyword) -> Parsed<Operand> {
        let (at, traceable_pointers) = (self.at, self.traceable_pointers);
        self.bump();
        let (mut operand, mut is_type) = (self.zero(), self.is_type_in_parentheses());
        if is_type {
            operand.ty = self.type_in_parentheses()?;
            if self.is(Kind::LBrace) {
                (operand, is_type) = (self.compound_literal(operand.ty)?, false);
            }
        } else {
            operand = self.unary()?;
        }
        let (Operand { ty, bit_width, align, .. }, token) = (self.referent(operand), self.tokens[at]);
        if bit_width != 0 && operand.is_place {
            return Err(Fault::invalid(
                token.loc,
                format!("`{}` cannot be used on a bit-field", self.spelling(token)),
            ));
        }
        self.check_has_declared_type(&operand)?;
        if matches!(keyword, Keyword::Sizeof) {
            return Ok(match self.shape(ty) {
                // Among parameters, such an array may be one whose length varies.
                Type::Array { len: None, .. } if self.is_among_parameters() => {
                    Operand { val: self.unknown(Why::NotConstant), ..self.size(0) }
                }
                _ => self.size(self.size_of(ty, at)?),
            });
        }
        let ty = match self.shape(ty) {
            _ if align != 0 => return Ok(self.size(i128::from(align))),
            // gcc looks through `&` and casts to what the pointer came from, as far as it folds them.
            _ if self.is_gcc
                && !self.is_cpp
                && operand.is_place
                && self.traceable_pointers != traceable_pointers =>
            {
                return Err(
                    self.unsupported("under gcc, the alignment of what an `&` or a pointer cast points to")
                );
            }
            Type::Void => return Ok(self.size(1)),
            Type::Function(_) => return Err(self.unsupported("the alignment of a function")),
            Type::Array { element, len: None } => element,
            _ => ty,
        };
        let layout = self.layout_for("`_Alignof`", ty, token.loc)?;
        let is_standard = is_type && matches!(keyword, Keyword::Alignof);
        Ok(self.size(i128::from(if is_standard { layout.standard_align } else { layout.preferred_align })))
    }

    /// gcc gives the value of a bit-field a type of just that width, which C cannot name.
    pub(super) fn check_has_declared_type(&self, operand: &Operand) -> Parsed<()> {
        if operand.bit_width != 0 && !operand.is_place && self.is_gcc {
            return Err(self.unsupported("under gcc, the type of a bit-field's value"));
        }
        Ok(())
    }

    /// For the operator at `at`. As GNU C has it, `void` and functions take one byte.
    pub(super) fn size_of(&self, ty: TypeId, at: usize) -> Parsed<i128> {
        if matches!(self.shape(ty), Type::Void | Type::Function(_)) {
            return Ok(1);
        }
        let token = self.tokens[at];
        Ok(i128::from(self.layout_for(&format!("`{}`", self.spelling(token)), ty, token.loc)?.size))
    }
}
