//! Faults, and carrying on after one.
//!
//! A declaration with a fault is skipped, so that its neighbours are still read. Whatever it declared, or
//! may have meant to declare, then refuses with the reason: it never gives a layout or a signature.

use super::Parser;
use super::keywords::Keyword;
use super::scope::{Meaning, ScopeId};
use crate::error::Error;
use crate::layout;
use crate::source::{Loc, Origin};
use crate::token::{Kind, Token};
use crate::types::{NoLayout, ReasonId, Type, TypeId};

/// How many declarations may be skipped before the input is taken not to be C at all.
const MAX_PROBLEMS: usize = 20_000;
/// How many bytes the lines that they quote may take.
const MAX_PROBLEMS_SIZE: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Severity {
    /// Ends the whole parse, as a failed `_Static_assert` does.
    Fatal,
    /// A compiler would reject it. Fatal in text that was written in place.
    Invalid,
    /// A compiler may well accept it, but we cannot tell what it comes to.
    Unsupported,
    /// It needs something that already refuses. The message is that reason, place and all.
    Inherited,
}

/// Why a rule gave up.
pub(super) struct Fault(Box<(Severity, Loc, String)>);

pub(super) type Parsed<T> = Result<T, Fault>;

impl Fault {
    pub fn new(severity: Severity, loc: Loc, message: String) -> Fault {
        Fault(Box::new((severity, loc, message)))
    }

    pub fn invalid(loc: Loc, message: String) -> Fault {
        Fault::new(Severity::Invalid, loc, message)
    }

    pub fn into_fatal(mut self) -> Fault {
        self.0.0 = Severity::Fatal;
        self
    }

    pub fn severity(&self) -> Severity {
        self.0.0
    }
}

/// The state to go back to after a fault.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub at: usize,
    nesting: u32,
    scope: ScopeId,
    step_count: usize,
    defined_count: usize,
    in_angle_body: bool,
    has_cpp_linkage: bool,
    folds_variables: bool,
}

impl Parser {
    pub(super) fn invalid(&self, message: String) -> Fault {
        Fault::invalid(self.token.loc, message)
    }

    pub(super) fn unsupported(&self, what: &str) -> Fault {
        Fault::new(Severity::Unsupported, self.token.loc, format!("{what} is not supported"))
    }

    pub(super) fn inherited(&self, reason: &str) -> Fault {
        Fault::new(Severity::Inherited, self.token.loc, reason.to_owned())
    }

    pub(super) fn error_of(&self, fault: &Fault) -> Error {
        self.pp.sources.error(fault.0.1, fault.0.2.clone())
    }

    /// A reason to refuse, for something that is valid but not modelled.
    pub(super) fn reason(&mut self, loc: Loc, what: &str) -> ReasonId {
        let position = self.pp.sources.position(loc);
        self.types.add_reason(format!("{what} is not supported ({position})"))
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            at: self.at,
            nesting: self.nesting,
            scope: self.scopes.current,
            step_count: self.steps.len(),
            defined_count: self.defined.len(),
            in_angle_body: self.in_angle_body,
            has_cpp_linkage: self.has_cpp_linkage,
            folds_variables: self.folds_variables,
        }
    }

    /// Restores all but the place in the tokens.
    pub(super) fn unwind(&mut self, start: &Checkpoint) {
        self.nesting = start.nesting;
        self.scopes.current = start.scope;
        self.steps.truncate(start.step_count);
        self.in_angle_body = start.in_angle_body;
        self.has_cpp_linkage = start.has_cpp_linkage;
        self.folds_variables = start.folds_variables;
    }

    /// Notes a fault as a problem and gives the reason to refuse with, unless the fault ends the parse.
    pub(super) fn tolerate(&mut self, fault: Fault) -> Parsed<ReasonId> {
        let (severity, loc, message) = &*fault.0;
        let is_in_text = self.pp.sources.origin(*loc) == Origin::Text;
        if self.is_query || *severity == Severity::Fatal || (*severity == Severity::Invalid && is_in_text) {
            return Err(fault);
        }
        let error = self.error_of(&fault);
        self.problems_size += error.source_line.len();
        if self.skipped.len() == MAX_PROBLEMS || self.problems_size > MAX_PROBLEMS_SIZE {
            let limit = format!("the limit of {MAX_PROBLEMS}, or {} MB of text", MAX_PROBLEMS_SIZE >> 20);
            let message = format!("more declarations are not understood than {limit}; the last: {message}");
            return Err(Fault::new(Severity::Fatal, *loc, message));
        }
        let reason = match &error.position {
            Some(position) if *severity != Severity::Inherited => format!("{message} ({position})"),
            _ => message.clone(),
        };
        if *severity == Severity::Invalid {
            self.problems.push(error.clone());
        }
        self.skipped.push(error);
        Ok(self.types.add_reason(reason))
    }

    /// Skips the declaration that began at `start`, and makes all that it defined refuse.
    pub(super) fn recover(&mut self, fault: Fault, start: &Checkpoint) -> Parsed<ReasonId> {
        let reason = self.tolerate(fault)?;
        self.unwind(start);
        let end = self.end_of_declaration(start.at, self.at);
        for index in start.defined_count..self.defined.len() {
            self.refuse(self.defined[index], reason);
        }
        self.defined.truncate(start.defined_count);
        for index in start.at..end {
            self.note_mention(self.tokens[index]);
        }
        self.seek(end);
        Ok(reason)
    }

    /// Lets the last problem explain a failed search for this name.
    pub(super) fn note_mention(&mut self, token: Token) {
        if self.is_name_token(token) && self.scopes.slot(token.symbol).problem == 0 {
            self.scopes.slot(token.symbol).problem = self.skipped.len() as u32;
        }
    }

    /// Takes the layout from a record, an enum or a typedef. An earlier reason stands.
    pub(super) fn refuse(&mut self, ty: TypeId, reason: ReasonId) {
        let refusal = self.no_layout(reason);
        match self.types[ty] {
            Type::Record(id) if !matches!(self.types[id].layout, Err(NoLayout::Unsupported(_))) => {
                self.types[id].layout = Err(refusal);
            }
            Type::Enum(id) if !matches!(self.types[id].underlying, Err(NoLayout::Unsupported(_))) => {
                self.types[id].underlying = Err(refusal);
            }
            Type::Typedef(id) => self.types[id].ty = self.types.add(Type::Unsupported(reason)),
            _ => {}
        }
    }

    /// Refuses a type that a later declaration contradicts.
    pub(super) fn refuse_late(&mut self, ty: TypeId, reason: ReasonId) {
        self.has_late_refusal = true;
        self.refuse(ty, reason);
    }

    /// Makes the records refuse that were laid out with a type that has since been refused.
    pub(super) fn spread_late_refusals(&mut self) {
        for index in 0..if self.has_late_refusal { self.defined.len() } else { 0 } {
            let Type::Record(id) = self.types[self.defined[index]] else { continue };
            for index in 0..self.types[id].members.len() {
                let mut ty = self.types[id].members[index].ty;
                if let Type::Array { element, .. } = self.shape(ty) {
                    ty = element;
                }
                if let Err(refusal @ NoLayout::Unsupported(_)) = layout::of(&self.abi, &self.types, ty) {
                    self.types[id].layout = Err(refusal);
                    break;
                }
            }
        }
    }

    /// Where the next declaration begins, after the one that begins at `start` and reaches `reached`.
    pub(super) fn end_of_declaration(&self, start: usize, reached: usize) -> usize {
        let (mut at, mut depth, mut is_requirement) = (start, 0, false);
        // Whether a `{` here would begin a body that declarators or a `;` follow, unlike a function's.
        let (mut is_after_tag, mut is_after_equals, mut ends_at_brace) = (false, false, false);
        loop {
            let token = self.tokens[at];
            match token.kind {
                Kind::End => return at,
                Kind::LBrace => {
                    if depth == 0 {
                        ends_at_brace =
                            !is_after_tag && !is_after_equals && !std::mem::take(&mut is_requirement);
                    }
                    depth += 1;
                }
                Kind::RBrace if depth == 0 && at >= reached => return at.max(start + 1),
                Kind::RBrace if depth > 0 => {
                    (depth, is_after_tag) = (depth - 1, false);
                    let continues = matches!(self.tokens[at + 1].kind, Kind::Comma | Kind::LBrace);
                    if depth == 0 && ends_at_brace && !continues && at + 1 >= reached {
                        return at + 1;
                    }
                }
                _ if depth > 0 => {}
                Kind::Semicolon if at >= reached => return at + 1,
                Kind::Eq => {
                    is_after_equals = !self.is_cpp || !matches!(self.keyword_before(at), Keyword::Operator)
                }
                // After `struct S`, these begin a declarator. Straight after `struct M`, a macro's arguments.
                Kind::Star | Kind::Amp => is_after_tag = false,
                Kind::LParen => {
                    if is_after_tag && !self.keyword_before(at).takes_argument() {
                        is_after_tag = at >= 2 && is_tag_keyword(self.keyword_before(at - 1));
                    }
                    at = self.after_group(at) - 1;
                }
                _ if self.is_cpp && at > start && self.starts_requires_expression(at) => {
                    is_requirement = true
                }
                _ => is_after_tag |= is_tag_keyword(self.keyword_of(token)),
            }
            at += 1;
        }
    }

    pub(super) fn keyword_before(&self, at: usize) -> Keyword {
        if at == 0 { Keyword::None } else { self.keyword_of(self.tokens[at - 1]) }
    }

    /// Refuses each name that the skipped tokens from `start` to here may have declared.
    pub(super) fn refuse_names(&mut self, start: usize, reason: ReasonId) {
        let (mut at, mut parens, mut is_typedef) = (start, 0, false);
        // Whether a type has been named since the last `(`, or the last `,` in parentheses.
        let (mut has_type, mut in_initializer) = (false, false);
        while at < self.at {
            let token = self.tokens[at];
            let keyword = self.keyword_of(token);
            is_typedef |= matches!(keyword, Keyword::Typedef | Keyword::Using);
            match token.kind {
                Kind::LBrace | Kind::LBracket => {
                    has_type |= matches!(token.kind, Kind::LBrace);
                    at = self.after_group(at) - 1;
                }
                Kind::LParen if self.keyword_before(at).takes_argument() => at = self.after_group(at) - 1,
                Kind::LParen => (parens, has_type) = (parens + 1, false),
                Kind::RParen => (parens, has_type) = (parens - 1, true),
                Kind::Eq => in_initializer = true,
                Kind::Comma if parens > 0 => has_type = false,
                Kind::Comma => in_initializer = false,
                Kind::Identifier if !matches!(keyword, Keyword::None) => {
                    has_type |= keyword.is_type_specifier()
                }
                Kind::Identifier => {
                    let is_parameter =
                        parens > 0 && has_type && !matches!(self.tokens[at + 1].kind, Kind::LParen);
                    if is_tag_keyword(self.keyword_before(at)) {
                        self.refuse_skipped_tag(at, reason);
                    } else if !is_parameter && !in_initializer {
                        let is_alias = matches!(self.keyword_before(at), Keyword::Using);
                        self.refuse_name(token, is_typedef, has_type || is_alias, reason);
                    }
                    has_type = true;
                }
                _ => {}
            }
            at += 1;
        }
    }

    fn refuse_skipped_tag(&mut self, at: usize, reason: ReasonId) {
        let (name, scope) = (self.tokens[at].symbol, self.scopes.current);
        if matches!(self.tokens[at + 1].kind, Kind::LBrace | Kind::Colon) {
            match self.scopes.own(scope, name, true) {
                Meaning::Type(ty) => self.refuse_late(ty, reason),
                _ => self.scopes.bind_in(scope, name, true, Meaning::Refused(reason)),
            }
        }
    }

    /// `follows_type` tells a typedef that is being declared again from one that is being used.
    fn refuse_name(&mut self, token: Token, is_typedef: bool, follows_type: bool, reason: ReasonId) {
        let name = token.symbol;
        let is_known = !matches!(self.lookup(name), Meaning::None);
        match self.scopes.declared_here(name) {
            Meaning::Object(index) => {
                self.objects[index as usize].ty = self.types.add(Type::Unsupported(reason))
            }
            Meaning::Type(ty) if is_typedef && follows_type => self.refuse_late(ty, reason),
            Meaning::None if is_typedef && (follows_type || !is_known) => {
                let ty = self.types.add(Type::Unsupported(reason));
                self.bind_typedef(name, ty, token.loc);
            }
            // It would hide the outer one.
            Meaning::None if is_known && follows_type && self.scopes.current != ScopeId::FILE => {
                self.scopes.bind(name, Meaning::Refused(reason));
            }
            Meaning::None if self.names_are_global() => self.scopes.slot(name).doubt = Some(reason),
            _ => return,
        }
        self.scopes.slot(name).problem = self.skipped.len() as u32;
    }
}

pub(super) fn is_tag_keyword(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum)
}
