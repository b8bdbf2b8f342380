//! The macro table. A `#define` only notes where its text is: most macros are never used, so a body
//! becomes tokens at its first use.

use super::{Preprocessor, limits};
use crate::lex::Lexer;
use crate::names::Symbol;
use crate::source::Loc;
use crate::token::{Kind, Token};

/// A macro that is defined at the end of the input.
#[derive(Clone, Copy, Debug)]
pub struct MacroInfo {
    /// Its name.
    pub name: Symbol,
    /// Where it was defined.
    pub loc: Loc,
    /// Whether it takes arguments.
    pub is_function_like: bool,
}

/// On a token of a body: `#` came before it.
pub(super) const STRINGIFY: u8 = 16;
/// On a token of a body: `##` comes after it.
pub(super) const PASTE: u8 = 32;
/// On a parameter in a body: it is an operand of `#` or `##`, so its argument is not expanded first.
pub(super) const VERBATIM: u8 = 64;

#[derive(Clone, Copy)]
pub(super) enum Body {
    /// Not yet read from the text after the name.
    Unread,
    Read(Replacement),
    /// The preprocessor computes it, by its name.
    Computed,
}

#[derive(Clone, Copy)]
pub(super) struct Replacement {
    /// The range of its tokens in [`Macros::bodies`].
    pub start: u32,
    pub end: u32,
    /// How many parameters there are, counting `...`.
    pub parameters: u16,
    pub is_variadic: bool,
    /// Whether the tokens are used just as they stand.
    pub is_plain: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub info: MacroInfo,
    pub body: Body,
}

#[derive(Default)]
pub(super) struct Macros {
    /// For each symbol: zero, or its place in `definitions` plus one, with [`Macros::EXPANDING`].
    pub by_symbol: Box<[u32]>,
    pub definitions: Vec<Definition>,
    pub bodies: Vec<Token>,
    /// What `#pragma push_macro` saved.
    saved: Vec<(Symbol, u32)>,
}

impl Macros {
    /// Set while a macro's replacement is being read, when its name must be left alone.
    pub const EXPANDING: u32 = 1 << 31;

    /// The entry of `by_symbol`. Zero for any token that is not an identifier.
    #[inline(always)]
    pub fn entry(&self, symbol: Symbol) -> u32 {
        if (symbol.0 as usize) < self.by_symbol.len() { self.by_symbol[symbol.0 as usize] } else { 0 }
    }

    pub fn set_entry(&mut self, symbol: Symbol, entry: u32) {
        if symbol.0 as usize >= self.by_symbol.len() {
            let mut grown = vec![0; 2 * symbol.0 as usize + 512].into_boxed_slice();
            grown[..self.by_symbol.len()].copy_from_slice(&self.by_symbol);
            self.by_symbol = grown;
        }
        self.by_symbol[symbol.0 as usize] = entry;
    }

    pub fn define(&mut self, info: MacroInfo, body: Body) {
        self.definitions.push(Definition { info, body });
        self.set_entry(info.name, self.definitions.len() as u32);
    }

    pub fn save(&mut self, name: Symbol) {
        self.saved.push((name, self.entry(name) & !Macros::EXPANDING));
    }

    /// Returns how many saved macros it looked at.
    pub fn restore(&mut self, name: Symbol) -> usize {
        let (count, mut index) = (self.saved.len(), self.saved.len());
        while index > 0 {
            index -= 1;
            if self.saved[index].0 == name {
                let entry = self.saved.remove(index).1;
                self.set_entry(name, entry);
                break;
            }
        }
        count - index
    }
}

type Fault = (Loc, String);

impl Preprocessor {
    /// The macro of that name, if one is defined at the end of the input.
    pub fn macro_named(&self, name: &str) -> Option<MacroInfo> {
        let index = self.macros.entry(self.names.find(name)?).checked_sub(1)?;
        Some(self.macros.definitions[index as usize].info)
    }

    /// The macros that are defined at the end of the input, in order of definition.
    pub fn macros(&self) -> Vec<MacroInfo> {
        let (mut current, mut entry) = (Vec::new(), 0);
        for definition in &self.macros.definitions {
            entry += 1;
            if self.macros.entry(definition.info.name) == entry && !matches!(definition.body, Body::Computed)
            {
                current.push(definition.info);
            }
        }
        current
    }

    /// The text of a definition, from the macro's name to the end of the line.
    pub(super) fn definition_text(&self, info: MacroInfo) -> &[u8] {
        let (text, mut lexer) = self.lexer_at(info.loc);
        let start = lexer.at;
        lexer.scan_line(&text.bytes);
        &text.bytes[start..lexer.at]
    }

    /// Reads the parameters and the body of the definition at `index`, and adds the work to `steps`.
    pub(super) fn read_body(&mut self, index: usize, steps: &mut usize) -> Result<Replacement, Fault> {
        let info = self.macros.definitions[index].info;
        let (text, mut lexer) = self.lexer_at(info.loc);
        let text = text.clone();
        let text = &*text.bytes;
        lexer.next(text, &mut self.names);
        let mut parameters = Vec::new();
        let is_variadic = info.is_function_like && self.read_parameters(text, &mut lexer, &mut parameters)?;
        let (bodies, parameters) = (&mut self.macros.bodies, &parameters[..]);
        let (start, mut is_plain) = (bodies.len(), true);
        // The flags that an operator gives the token after it.
        let mut operand = 0;
        // The open `__VA_OPT__`, and how many parentheses are open in it.
        let (mut option, mut depth) = (usize::MAX, 0);
        loop {
            let mut token = lexer.next(text, &mut self.names);
            let fault = |message: &str| Err((token.loc, message.to_owned()));
            *steps += 1 + parameters.len() / 16;
            match token.kind {
                _ if *steps > limits::EXPANSION.most => return Err((info.loc, limits::EXPANSION.message())),
                Kind::End if operand != 0 => return fault("a macro's body cannot end with `#` or `##`"),
                Kind::End if option != usize::MAX => return fault("`__VA_OPT__` is not closed"),
                Kind::End => break,
                Kind::HashHash if bodies.len() == start => {
                    return fault("a macro's body cannot start with `##`");
                }
                Kind::HashHash => {
                    let last = bodies.len() - 1;
                    bodies[last].flags |= PASTE | VERBATIM;
                    (operand, is_plain) = (VERBATIM, false);
                    continue;
                }
                Kind::Hash if info.is_function_like && operand & STRINGIFY == 0 => {
                    operand = STRINGIFY | VERBATIM | token.flags & Token::SPACED;
                    continue;
                }
                Kind::Identifier if is_variadic && token.symbol.0 == self.words.va_opt.0 => {
                    if option != usize::MAX || lexer.peek(text) != b'(' {
                        return fault("`__VA_OPT__` needs parentheses, and cannot be nested");
                    }
                    (token.kind, option) = (Kind::VaOpt, bodies.len());
                }
                Kind::Identifier => {
                    let (mut position, count) = (0, parameters.len());
                    while position < count && parameters[position] != token.symbol.0 {
                        position += 1;
                    }
                    if position < count {
                        (token.kind, token.symbol) = (Kind::Parameter, Symbol(position as u32));
                    }
                }
                Kind::LParen if option != usize::MAX => depth += 1,
                Kind::RParen if option != usize::MAX => {
                    depth -= 1;
                    if depth == 0 {
                        bodies[option].symbol = Symbol(bodies.len() as u32);
                        option = usize::MAX;
                    }
                }
                _ => {}
            }
            if matches!(token.kind, Kind::Parameter | Kind::VaOpt) {
                is_plain = false;
            } else if operand & STRINGIFY != 0 {
                return Err((token.loc, "`#` must be followed by a parameter of the macro".into()));
            }
            if operand & STRINGIFY != 0 {
                token.flags = 0;
            }
            token.flags |= operand;
            operand = 0;
            bodies.push(token);
        }
        let (start, end, parameters) = (start as u32, bodies.len() as u32, parameters.len() as u16);
        let replacement = Replacement { start, end, parameters, is_variadic, is_plain };
        self.macros.definitions[index].body = Body::Read(replacement);
        Ok(replacement)
    }

    /// Reads `(a, b)`, `(a, ...)` or `(a, rest...)`, and returns whether the macro is variadic.
    fn read_parameters(
        &mut self,
        text: &[u8],
        lexer: &mut Lexer,
        into: &mut Vec<u32>,
    ) -> Result<bool, Fault> {
        lexer.next(text, &mut self.names);
        let mut previous = Kind::LParen;
        loop {
            let token = lexer.next(text, &mut self.names);
            match (previous, token.kind) {
                (Kind::LParen | Kind::Comma, Kind::Identifier) => into.push(token.symbol.0),
                (Kind::LParen | Kind::Comma, Kind::Ellipsis) => into.push(self.words.va_args.0),
                (Kind::Identifier, Kind::Comma | Kind::Ellipsis) => {}
                (Kind::LParen | Kind::Identifier, Kind::RParen) => return Ok(false),
                (Kind::Ellipsis, Kind::RParen) => return Ok(true),
                _ => return Err((token.loc, "this macro's parameter list is malformed".into())),
            }
            if into.len() > limits::PARAMETERS.most {
                return Err((token.loc, limits::PARAMETERS.message()));
            }
            previous = token.kind;
        }
    }
}
