//! A C++ class's constructors, destructor and assignments, which decide whether a call may copy its bytes.

use super::Parser;
use super::keywords::Keyword;
use super::record::Body;
use super::recovery::is_tag_keyword;
use crate::token::Kind;
use crate::types::{Copying, RecordId, Type, TypeId};

/// What a class declares of its copy constructors, or of its move constructors.
#[derive(Clone, Copy, Default)]
struct Constructors {
    has_defaulted: bool,
    /// Deleted or not public, and so of no use to a class that holds this one.
    has_unusable: bool,
    is_declared: bool,
}

/// What the members read so far say.
#[derive(Clone, Copy, Default)]
pub(super) struct Specials {
    copies: Constructors,
    moves: Constructors,
    /// Whether copying, moving or destroying runs the user's code, or may.
    is_nontrivial: bool,
    has_destructor: bool,
    has_copy_assignment: bool,
    has_move_assignment: bool,
    has_deleted_assignment: bool,
    has_constructor_template: bool,
}

/// How a method takes its own class, as its only necessary argument.
enum Takes {
    Nothing,
    Lvalue,
    Rvalue,
}

impl Parser {
    /// Notes the constructor, destructor or `operator=` whose parameters open at `open`.
    pub(super) fn note_special(&mut self, body: &mut Body, name_at: usize, open: usize, end: usize) {
        let is_settled = matches!(self.tokens[end - 3].kind, Kind::Eq);
        let is_defaulted = is_settled && matches!(self.keyword_of(self.tokens[end - 2]), Keyword::Default);
        let takes = self.takes_own_class(body, open);
        let specials = &mut body.specials;
        if matches!(self.keyword_of(self.tokens[name_at]), Keyword::Operator) {
            specials.has_copy_assignment |= matches!(takes, Takes::Lvalue);
            specials.has_move_assignment |= matches!(takes, Takes::Rvalue);
            specials.has_deleted_assignment |= is_settled && !is_defaulted;
        } else if matches!(self.tokens[name_at - 1].kind, Kind::Tilde) {
            specials.has_destructor = true;
            specials.is_nontrivial |= !is_defaulted || !body.is_public;
        } else {
            let constructors = match takes {
                Takes::Nothing => return,
                Takes::Lvalue => &mut specials.copies,
                Takes::Rvalue => &mut specials.moves,
            };
            constructors.is_declared = true;
            constructors.has_defaulted |= is_defaulted;
            constructors.has_unusable |= !is_defaulted || !body.is_public;
            specials.is_nontrivial |= !is_settled;
        }
    }

    /// Notes whether the member template that began at `start`, and ends here, may be a constructor.
    pub(super) fn note_template(&self, body: &mut Body, start: usize) {
        let mut at = start;
        while at < self.at && !matches!(self.tokens[at].kind, Kind::LBrace) {
            let is_own = Some(self.tokens[at].symbol) == body.name;
            body.specials.has_constructor_template |=
                is_own && matches!(self.tokens[at + 1].kind, Kind::LParen);
            at += 1;
        }
    }

    /// A parameter whose type is not understood is taken for the class if it mentions it.
    fn takes_own_class(&mut self, body: &Body, open: usize) -> Takes {
        let (close, mut at) = ((self.after_group(open) - 1).max(open + 1), open + 1);
        let (mut mentions_class, mut is_rvalue) = (false, false);
        while at < close && !matches!(self.tokens[at].kind, Kind::Comma | Kind::Eq) {
            let next = match self.tokens[at].kind {
                Kind::Star => return Takes::Nothing,
                Kind::LParen | Kind::LBracket => self.after_group(at),
                Kind::Less => self.after_template_arguments(at).unwrap_or(close),
                _ => at + 1,
            };
            // Brackets that do not balance can end past the list.
            let next = next.min(close);
            is_rvalue |= matches!(self.tokens[at].kind, Kind::AmpAmp);
            mentions_class |= self.tokens[at..next].iter().any(|token| Some(token.symbol) == body.name);
            at = next;
        }
        let rest = &self.tokens[at..close];
        if matches!(self.tokens[at].kind, Kind::Comma)
            && !matches!(self.tokens[at + 1].kind, Kind::Ellipsis)
            && !rest.iter().any(|token| matches!(token.kind, Kind::Eq))
        {
            return Takes::Nothing;
        }
        let named = self.first_parameter_type(open);
        is_rvalue |= named.is_some_and(|ty| self.types.is_rvalue_reference(ty));
        let is_own = match named.map(|ty| self.shape(ty)) {
            Some(Type::Reference(ty)) => self.shape(ty) == Type::Record(body.id),
            Some(Type::Unsupported(_)) | None => mentions_class,
            Some(ty) => ty == Type::Record(body.id),
        };
        match (is_own, is_rvalue) {
            (false, _) => Takes::Nothing,
            (true, false) => Takes::Lvalue,
            (true, true) => Takes::Rvalue,
        }
    }

    /// The type that the first parameter names, without its declarator.
    fn first_parameter_type(&mut self, open: usize) -> Option<TypeId> {
        let start = self.at;
        self.seek(open + 1);
        loop {
            match self.keyword {
                Keyword::Const | Keyword::Volatile => self.bump(),
                keyword if is_tag_keyword(keyword) => self.bump(),
                Keyword::Attribute => self.seek(self.after_group(self.at + 1)),
                _ if self.is(Kind::LBracket) => self.seek(self.after_group(self.at)),
                _ => break,
            }
        }
        let ty = self.cpp_type().ok().flatten();
        self.seek(start);
        ty
    }

    /// Decides how a class that has been laid out is passed and returned.
    pub(super) fn settle_passing(&mut self, id: RecordId, specials: &Specials) {
        let (mut held, mut holds_by_address, mut holds_returned) = (Copying::PLAIN, false, false);
        for member in &self.types[id].members {
            // It cannot be assigned to, which MSVC holds against it.
            holds_returned |= self.types.is_const(member.ty);
            match self.held_by(member) {
                Type::Record(inner) => {
                    let inner = &self.types[inner];
                    // No implicit constructor takes a volatile class, and a template may be chosen instead.
                    holds_by_address |= inner.is_passed_by_address
                        || inner.copying.has_template
                        || self.types.is_volatile(member.ty);
                    holds_returned |= inner.is_returned_by_address;
                    held.can_copy &= inner.copying.can_copy;
                    held.can_move &= inner.copying.can_move;
                }
                Type::Reference(_) => held.can_copy &= !self.types.is_rvalue_reference(member.ty),
                _ => {}
            }
        }
        let Specials { copies, moves, .. } = *specials;
        let declares_move = moves.is_declared || specials.has_move_assignment;
        let has_implicit_move =
            !(declares_move || copies.is_declared || specials.has_copy_assignment || specials.has_destructor);
        let has_copy =
            held.can_copy && if copies.is_declared { copies.has_defaulted } else { !declares_move };
        let has_move = held.can_move && (moves.has_defaulted || has_implicit_move);
        let is_msvc = self.abi.has_msvc_layout();

        let record = &mut self.types[id];
        let can_copy = has_copy && !copies.has_unusable;
        let can_move = (has_move || can_copy) && !moves.has_unusable;
        record.copying = Copying { can_copy, can_move, has_template: specials.has_constructor_template };
        // MSVC needs the copy constructor itself.
        record.is_passed_by_address =
            specials.is_nontrivial || holds_by_address || !(has_copy || (has_move && !is_msvc));
        let is_plain = record.is_pod
            && !(holds_returned || declares_move)
            && !(specials.has_deleted_assignment || specials.has_constructor_template);
        record.is_returned_by_address = record.is_passed_by_address || (is_msvc && !is_plain);
    }
}
