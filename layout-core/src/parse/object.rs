//! Functions and variables, and the merging of their redeclarations.

use super::declarator::Declarator;
use super::eval::Val;
use super::scope::{Meaning, ScopeId, ScopeKind};
use super::specifiers::{Specifiers, Storage};
use super::{Fault, Parsed, Parser};
use crate::names::Symbol;
use crate::source::Loc;
use crate::target::Convention;
use crate::token::Kind;
use crate::types::{Type, TypeId};

/// A function or a variable, with all its declarations merged.
#[derive(Clone)]
pub struct Object {
    /// Its name, qualified if it has C++ linkage.
    pub name: Symbol,
    /// Its type: [`Type::Unsupported`] if any of its declarations was not understood.
    pub ty: TypeId,
    /// Where it is first declared.
    pub loc: Loc,
    /// The symbol that an asm label or `#pragma redefine_extname` gives it, as written.
    pub asm_label: Option<String>,
    /// Whether it is `static`, and so has no symbol to link to.
    pub is_static: bool,
    /// Whether it is `inline` in such a way that the header promises no symbol.
    pub is_inline: bool,
    /// Whether its visibility keeps its symbol out of a shared library's exports.
    pub is_hidden: bool,
    /// Whether using it is an error: it is deleted, or has the attribute `unavailable` or `error`.
    pub is_unavailable: bool,
    /// The C++ namespaces around it, with the inline and anonymous ones that `name` leaves out.
    pub namespace: Option<Symbol>,
    /// Whether each thread has its own.
    pub is_thread_local: bool,
    /// Whether its symbol is mangled.
    pub has_cpp_linkage: bool,
    /// The value of a constant, if it could be worked out.
    pub(super) value: Option<Val>,
    pub(super) has_initializer: bool,
    pub(super) is_constexpr: bool,
    /// The alignment that an attribute gives it, or 0.
    pub(super) align: u32,
}

impl Parser {
    /// Declares a function or variable, and reads its initialiser or body. Returns whether it had a body.
    pub(super) fn object_declaration(
        &mut self,
        name: Symbol,
        declarator: &mut Declarator,
        specs: &Specifiers,
        asm_label: Option<String>,
    ) -> Parsed<bool> {
        let function = if let Type::Function(id) = self.shape(declarator.ty) { Some(id) } else { None };
        let (mut value, mut has_body, mut has_initializer) = (None, false, false);
        let is_deleted = function.is_some() && self.is(Kind::Eq);
        if let Some(id) = function {
            has_body = self.function_body(self.types[id].has_prototype)?;
        } else {
            declarator.ty = self.qualified(declarator.ty, specs.is_constexpr, false)?;
            if self.eat(Kind::Eq) || (self.is_cpp && (self.is(Kind::LBrace) || self.is(Kind::LParen))) {
                (value, has_initializer) = (self.initializer(&mut declarator.ty, specs)?, true);
            } else if specs.is_auto {
                return Err(self.expected("an initialiser for `auto`"));
            }
        }
        let in_class = matches!(self.scopes.kind(), ScopeKind::Class);
        let has_cpp_linkage = self.has_cpp_linkage || in_class;
        let is_mangled_variable = self.scopes.current != ScopeId::FILE || self.abi.has_msvc_layout();
        let doubt = if self.names_are_global() { self.scopes.slot(name).doubt } else { None };
        let ty = match doubt {
            Some(reason) => self.types.add(Type::Unsupported(reason)),
            None => self.refusal_of(&declarator.attrs).unwrap_or(declarator.ty),
        };
        let object = Object {
            name: if has_cpp_linkage { self.qualified_name(name) } else { name },
            ty,
            loc: declarator.loc,
            asm_label,
            is_static: matches!(specs.storage, Storage::Static) && !in_class,
            is_inline: (specs.is_inline || (specs.is_constexpr && function.is_some()))
                && !matches!(specs.storage, Storage::Extern),
            is_hidden: declarator.attrs.is_hidden,
            is_unavailable: declarator.attrs.is_unavailable || is_deleted,
            namespace: self.namespace_path,
            is_thread_local: declarator.attrs.is_thread_local,
            has_cpp_linkage: has_cpp_linkage && (function.is_some() || is_mangled_variable),
            value,
            has_initializer,
            is_constexpr: specs.is_constexpr,
            align: declarator.attrs.layout.largest_align,
        };
        self.declare_object(name, object, declarator.attrs.convention.is_some())?;
        Ok(has_body)
    }

    /// Whether a function declared here may be the same as one declared at file scope.
    pub(super) fn names_are_global(&self) -> bool {
        self.scopes.current == ScopeId::FILE
            || !(self.has_cpp_linkage || matches!(self.scopes.kind(), ScopeKind::Class))
    }

    /// Skips a body, if one is here, with any old-style parameter declarations before it.
    fn function_body(&mut self, has_prototype: bool) -> Parsed<bool> {
        if self.is_cpp && self.eat(Kind::Eq) {
            // `= delete`.
            self.bump();
            return Ok(false);
        }
        let has_names = !has_prototype && self.at >= 2 && self.is_name_token(self.tokens[self.at - 2]);
        if has_names && self.starts_old_style_parameter() {
            let names_end = self.at;
            let mut names_start = names_end - 2;
            while names_start > 0 && !matches!(self.tokens[names_start].kind, Kind::LParen) {
                names_start -= 1;
            }
            // Each declaration covers at least one name, which keeps a stray macro call from taking more.
            let (start, outer) = (self.at, self.scopes.open(ScopeKind::Prototype, None));
            let mut declarations_left = (names_end - names_start) / 2;
            while !self.is(Kind::LBrace) {
                if declarations_left == 0 || !self.old_style_parameters(names_start, names_end) {
                    self.seek(start);
                    return Err(self.expected("`;` or a function's body"));
                }
                declarations_left -= 1;
            }
            self.scopes.current = outer;
        }
        let has_body = self.is(Kind::LBrace);
        if has_body {
            self.skip_group()?;
        }
        Ok(has_body)
    }

    /// Skips to after the next `;`. Returns whether that passed one of the names in the given tokens.
    fn old_style_parameters(&mut self, names_start: usize, names_end: usize) -> bool {
        let mut has_name = false;
        while !matches!(self.token.kind, Kind::Semicolon | Kind::LBrace | Kind::End) {
            let symbol = self.token.symbol;
            has_name = has_name
                || (self.is_name()
                    && self.tokens[names_start..names_end].iter().any(|name| name.symbol == symbol));
            self.bump();
        }
        self.eat(Kind::Semicolon) && has_name
    }

    fn declare_object(&mut self, name: Symbol, object: Object, names_convention: bool) -> Parsed<()> {
        // `extern "C"` names one thing, whatever namespace declares it.
        let is_global = self.is_cpp && !self.has_cpp_linkage && !object.has_cpp_linkage && !object.is_static;
        let earlier = match self.scopes.declared_here(name) {
            Meaning::None if is_global => self.scopes.own(ScopeId::FILE, name, false),
            Meaning::Template => Meaning::None,
            Meaning::Object(index) => Meaning::Object(index),
            _ => {
                self.check_new(name, object.loc)?;
                Meaning::None
            }
        };
        if let Meaning::Object(index) = earlier {
            if self.is_cpp {
                self.scopes.bind(name, earlier);
            }
            return self.redeclare_object(index as usize, object, names_convention);
        }
        let meaning = Meaning::Object(self.objects.len() as u32);
        self.objects.push(object);
        self.scopes.bind(name, meaning);
        if is_global && matches!(earlier, Meaning::None) {
            self.scopes.bind_in(ScopeId::FILE, name, false, meaning);
        }
        Ok(())
    }

    fn redeclare_object(&mut self, index: usize, mut new: Object, names_convention: bool) -> Parsed<()> {
        let old = self.objects[index].clone();
        let mut says_more = matches!(self.shape(old.ty), Type::Array { len: None, .. });
        if let (Type::Function(old_id), Type::Function(new_id)) = (self.shape(old.ty), self.shape(new.ty)) {
            let (before, mut merged) = (&self.types[old_id], self.types[new_id].clone());
            says_more =
                !before.has_prototype || (merged.is_noreturn && !before.is_noreturn && merged.has_prototype);
            merged.is_noreturn |= before.is_noreturn;
            if !names_convention && !self.is_gcc && merged.convention == Convention::C {
                merged.convention = before.convention;
            }
            let id = self.types.add_function(merged);
            new.ty = self.function_type(id)?;
            let is_overload = old.has_cpp_linkage || new.has_cpp_linkage;
            if is_overload && !matches!(self.is_compatible(old.ty, new.ty), Ok(true)) {
                // Of a set of overloads, Rust can only call the `extern "C"` one.
                if !new.has_cpp_linkage {
                    std::mem::swap(&mut self.objects[index], &mut new);
                }
                self.overloads.push(new);
                return Ok(());
            }
        }
        let has_two_labels =
            old.asm_label.is_some() && new.asm_label.is_some() && old.asm_label != new.asm_label;
        let fault = match self.is_compatible(old.ty, new.ty) {
            Ok(true) if has_two_labels => Fault::invalid(
                new.loc,
                format!("`{}` is given two different asm labels", self.name(old.name)),
            ),
            Ok(true) if old.has_initializer && new.has_initializer => {
                Fault::invalid(new.loc, format!("`{}` is defined twice", self.name(old.name)))
            }
            Ok(true) => {
                self.objects[index] = Object {
                    ty: if says_more { new.ty } else { old.ty },
                    asm_label: old.asm_label.or(new.asm_label),
                    is_static: old.is_static || new.is_static,
                    // In C, one declaration without `inline` makes the definition external.
                    is_inline: if self.is_cpp {
                        old.is_inline || new.is_inline
                    } else {
                        old.is_inline && new.is_inline
                    },
                    is_hidden: old.is_hidden || new.is_hidden,
                    is_unavailable: old.is_unavailable || new.is_unavailable,
                    is_thread_local: old.is_thread_local || new.is_thread_local,
                    value: old.value.or(new.value),
                    has_initializer: old.has_initializer || new.has_initializer,
                    align: old.align.max(new.align),
                    ..old
                };
                return Ok(());
            }
            Ok(false) => self.conflict(old.name, old.ty, old.loc, new.ty, new.loc),
            Err(fault) => fault,
        };
        let reason = self.tolerate(fault)?;
        self.objects[index].ty = self.types.add(Type::Unsupported(reason));
        Ok(())
    }

    /// `#pragma redefine_extname` holds for declarations before it and after. An asm label wins.
    pub(super) fn apply_renames(&mut self) {
        for pair in 0..self.pragmas.renames.len() / 2 {
            let (old, new) = (self.pragmas.renames[2 * pair], self.pragmas.renames[2 * pair + 1]);
            if let Meaning::Object(index) = self.scopes.own(ScopeId::FILE, old, false) {
                let object = &mut self.objects[index as usize];
                if object.asm_label.is_none() && !object.has_cpp_linkage {
                    object.asm_label = Some(self.pp.names.text(new).to_owned());
                }
            }
        }
    }
}
