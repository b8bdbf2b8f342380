//! Parameter lists, old-style ones among them.

use super::declarator::{Declarator, Step};
use super::keywords::Keyword;
use super::scope::{Meaning, ScopeKind};
use super::specifiers::Context;
use super::{Fault, Parsed, Parser};
use crate::target::Convention;
use crate::token::Kind;
use crate::types::{Function, Param, Type, TypeId};

/// How many names an old-style definition may list.
const MAX_OLD_STYLE_PARAMETERS: usize = 256;

impl Parser {
    /// `(parameters)`, and what C++ allows after them.
    pub(super) fn function_step(&mut self, context: Context) -> Parsed<Step> {
        self.descend()?;
        let mut function = Function {
            result: TypeId::VOID,
            params: Vec::new(),
            is_variadic: false,
            has_prototype: true,
            is_noreturn: false,
            is_noexcept: false,
            convention: Convention::C,
        };
        let outer = self.scopes.open(ScopeKind::Prototype, None);
        self.bump();
        if self.is(Kind::RParen) {
            function.has_prototype = self.is_cpp || self.is_c23;
        } else if matches!(context, Context::File) && !self.is_cpp && self.skip_old_style_names() {
            function.has_prototype = false;
        } else {
            self.parameters(&mut function)?;
        }
        if !self.eat(Kind::RParen) {
            return Err(self.expected("`,` or `)` after the parameter"));
        }
        let result = if self.is_cpp { self.after_cpp_parameters(&mut function)? } else { None };
        self.scopes.current = outer;
        self.nesting -= 1;
        function.result = result.unwrap_or(TypeId::VOID);
        Ok(Step::Function { id: self.types.add_function(function), has_result: result.is_some() })
    }

    /// Skips the `a, b` of `int f(a, b) int a, b; {..}`. With no definition they are unknown types.
    fn skip_old_style_names(&mut self) -> bool {
        if !self.is_name() || !matches!(self.tokens[self.at + 1].kind, Kind::Comma | Kind::RParen) {
            return false;
        }
        let start = self.at;
        while self.is_name() && !self.starts_type_name() && self.at - start < 2 * MAX_OLD_STYLE_PARAMETERS {
            self.bump();
            if self.eat(Kind::RParen) {
                let close = self.at - 1;
                let is_definition = self.is(Kind::LBrace) || self.starts_old_style_parameter();
                self.seek(if is_definition { close } else { start });
                return is_definition;
            }
            self.eat(Kind::Comma);
        }
        self.seek(start);
        false
    }

    pub(super) fn starts_old_style_parameter(&mut self) -> bool {
        matches!(self.keyword, Keyword::IdleSpecifier)
            || (!self.starts_attribute() && self.starts_type_name())
    }

    fn parameters(&mut self, function: &mut Function) -> Parsed<()> {
        loop {
            if self.eat(Kind::Ellipsis) {
                function.is_variadic = true;
                return Ok(());
            }
            let specs = self.specifiers(Context::Parameter)?;
            let mut declarator = self.declarator(&specs, Context::Parameter)?;
            self.finish_declarator(&mut declarator, &specs.attrs)?;
            let Declarator { name, loc, ty: mut declared, .. } = declarator;

            if let Some(reason) = declarator.attrs.layout.unsupported {
                declared = self.types.add(Type::Unsupported(reason));
            }
            let ty = match self.shape(declared) {
                Type::Void if name.is_none() && function.params.is_empty() && self.is(Kind::RParen) => {
                    return Ok(());
                }
                Type::Void => {
                    return Err(Fault::invalid(loc, "a parameter cannot have the type `void`".into()));
                }
                Type::Array { .. } | Type::Function(_) => self.decayed(declared)?,
                _ => declared,
            };
            if let Some(name) = name {
                self.check_new(name, loc)?;
                self.scopes.bind(name, Meaning::Variable(ty));
            }
            function.params.push(Param { name, ty, declared });
            if self.is_cpp && self.eat(Kind::Eq) {
                self.skip_value()?;
            }
            if !(self.eat(Kind::Comma) || (self.is_cpp && self.is(Kind::Ellipsis))) {
                return Ok(());
            }
        }
    }
}
