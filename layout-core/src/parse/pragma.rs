//! The pragmas that bear on layout and on symbols.
//!
//! They are taken out of the tokens before parsing, leaving a timeline of what is in force where. So one
//! holds even in a function's body or a declaration that is skipped.

use super::Parser;
use super::attribute_names::{bare, is_harmless};
use crate::flags::abi_option;
use crate::literal;
use crate::names::Symbol;
use crate::source::Loc;
use crate::token::{Kind, Token};
use crate::types::ReasonId;

#[derive(Clone, Copy, Default)]
pub(super) struct InForce {
    /// In bytes, or 0.
    pub pack: u32,
    pub ms_struct: bool,
    /// Why records refuse: a way of aligning that is not modelled.
    pub odd_alignment: Option<ReasonId>,
    /// Why records refuse: `scalar_storage_order`.
    pub odd_byte_order: Option<ReasonId>,
    /// Why every declaration refuses: `clang attribute`.
    pub odd_attribute: Option<ReasonId>,
}

/// What a `push` saved.
#[derive(Clone, Copy)]
struct Saved {
    label: Option<Symbol>,
    state: InForce,
}

#[derive(Default)]
pub(super) struct Pragmas {
    now: InForce,
    /// Each state, with the index of the first token for which it holds.
    timeline: Vec<(usize, InForce)>,
    packs: Vec<Saved>,
    attributes: Vec<Saved>,
    /// `redefine_extname`: each old name, then the new.
    pub renames: Vec<Symbol>,
    /// Why pointers to members refuse.
    pub odd_member_pointers: Option<ReasonId>,
}

/// How far down the stack a `pop` looks for its label.
const MAX_LABEL_DEPTH: usize = 1024;

impl Parser {
    /// What is in force at the current token.
    pub(super) fn in_force(&self) -> InForce {
        let (timeline, at) = (self.pragmas.timeline.as_slice(), self.at);
        if timeline.is_empty() {
            return InForce::default();
        }
        match timeline.partition_point(|change| change.0 <= at) {
            0 => InForce::default(),
            count => timeline[count - 1].1,
        }
    }

    pub(super) fn take_out_pragmas(&mut self, mut tokens: Vec<Token>) -> Vec<Token> {
        self.pragmas.timeline.clear();
        if self.is_query {
            self.pragmas.timeline.push((0, self.pragmas.now));
        }
        let (all, mut at, mut kept) = (tokens.as_mut_slice(), 0, 0);
        let count = all.len();
        while at < count {
            let start = at;
            while at < count && !matches!(all[at].kind, Kind::PragmaStart) {
                at += 1;
            }
            if kept < start {
                all.copy_within(start..at, kept);
            }
            kept += at - start;
            if at < count {
                let start = at + 1;
                while !matches!(all[at].kind, Kind::PragmaEnd) {
                    at += 1;
                }
                self.pragma(&all[start..at]);
                self.pragmas.timeline.push((kept, self.pragmas.now));
                at += 1;
            }
        }
        tokens.truncate(kept);
        tokens
    }

    fn pragma(&mut self, tokens: &[Token]) {
        let [first, rest @ ..] = tokens else { return };
        let text = self.pp.to_text(tokens);
        let last = self.spelling(tokens[tokens.len() - 1]);
        let is_clang_or_apple = !self.is_gcc || self.abi.target().is_apple();
        let refusal = |parser: &mut Parser| Some(parser.reason(first.loc, &format!("`#pragma {text}`")));
        match self.spelling(*first).as_str() {
            "pack" => self.pragma_pack(rest),
            "ms_struct" if is_clang_or_apple => match last.as_str() {
                "on" => self.pragmas.now.ms_struct = true,
                "off" | "reset" => self.pragmas.now.ms_struct = false,
                _ => {}
            },
            "options" | "align" if is_clang_or_apple && text.contains("align") => {
                if last == "reset" {
                    return self.pop_pack(None);
                }
                self.pragmas.packs.push(Saved { label: None, state: self.pragmas.now });
                let is_plain = matches!(last.as_str(), "natural" | "native" | "power" | "packed");
                let is_modelled = is_plain && self.abi.target().os() != "aix";
                self.pragmas.now.pack = u32::from(last == "packed");
                self.pragmas.now.odd_alignment = if is_modelled { None } else { refusal(self) };
            }
            "scalar_storage_order" if self.is_gcc => {
                let native = if self.abi.is_big_endian() { "big" } else { "little" };
                let is_native = last == "default" || text.contains(native);
                self.pragmas.now.odd_byte_order = if is_native { None } else { refusal(self) };
            }
            "pointers_to_members" if !text.contains("best_case") => {
                self.pragmas.odd_member_pointers = refusal(self)
            }
            "redefine_extname" => match rest {
                [old, new, ..] if self.is_name_token(*old) && self.is_name_token(*new) => {
                    self.pragmas.renames.push(old.symbol);
                    self.pragmas.renames.push(new.symbol);
                }
                _ => {}
            },
            "clang" if !self.is_gcc && self.pragma_attribute_is_odd(rest) => {
                self.pragmas.now.odd_attribute = refusal(self);
            }
            _ => {}
        }
    }

    /// `pack()`, `pack(n)`, `pack(push[, label][, n])` or `pack(pop[, label][, n])`. Like the compilers,
    /// ignores one that is malformed.
    fn pragma_pack(&mut self, tokens: &[Token]) {
        let Some(close) = tokens.iter().position(|token| token.kind == Kind::RParen) else { return };
        if tokens[0].kind != Kind::LParen || (close + 1 < tokens.len() && !self.is_gcc) {
            return;
        }
        let (mut action, mut label, mut value) = (String::new(), None, None);
        for (index, &token) in tokens[1..close].iter().enumerate() {
            match token.kind {
                Kind::Comma if index % 2 == 1 && index + 2 < close && !action.is_empty() => {}
                _ if index % 2 == 1 => return,
                Kind::Identifier if index == 0 => action = self.spelling(token),
                Kind::Identifier if label.is_none() && (value.is_none() || self.is_gcc) => {
                    label = Some(token.symbol)
                }
                Kind::Number if value.is_none() => {
                    match literal::integer(self.pp.names.bytes(token.symbol)) {
                        Ok(number) if matches!(number.value, 0 | 1 | 2 | 4 | 8 | 16) => {
                            value = Some(number.value as u32)
                        }
                        _ => return,
                    }
                }
                _ => return,
            }
        }
        let is_aix = !self.is_gcc && self.abi.target().os() == "aix";
        match action.as_str() {
            // On AIX, `pack(n)` pushes and `pack()` pops.
            "" if is_aix && value.is_none() => self.pop_pack(None),
            "" if is_aix => self.pragmas.packs.push(Saved { label, state: self.pragmas.now }),
            "" => value = value.or(Some(0)),
            "push" => self.pragmas.packs.push(Saved { label, state: self.pragmas.now }),
            "pop" if value.is_none() || !self.is_gcc => self.pop_pack(label),
            _ => return,
        }
        if let Some(value) = value {
            (self.pragmas.now.pack, self.pragmas.now.odd_alignment) = (value, None);
        }
    }

    fn pop_pack(&mut self, label: Option<Symbol>) {
        let packs = &mut self.pragmas.packs;
        if label.is_some() {
            let lowest = packs.len().saturating_sub(MAX_LABEL_DEPTH);
            match packs[lowest..].iter().rposition(|saved| saved.label == label) {
                Some(index) => packs.truncate(lowest + index + 1),
                None if lowest > 0 => {
                    let what =
                        format!("`#pragma pack` pushed more deeply than the limit of {MAX_LABEL_DEPTH}");
                    self.pragmas.now.odd_attribute = Some(self.reason(Loc::BUILTIN, &what));
                    return;
                }
                // With no such label gcc pops one entry, and the others none.
                None if self.is_gcc => {}
                None => return,
            }
        }
        if let Some(Saved { state, .. }) = packs.pop() {
            (self.pragmas.now.pack, self.pragmas.now.odd_alignment) = (state.pack, state.odd_alignment);
        }
    }

    /// Follows `attribute [space.]push(..)`, `attribute(..)` or `attribute [space.]pop`. Returns whether it
    /// adds an attribute that may matter.
    fn pragma_attribute_is_odd(&mut self, tokens: &[Token]) -> bool {
        let (mut depth, mut is_odd, mut has_options) = (0, false, false);
        for (index, &token) in tokens.iter().enumerate() {
            let is_space = matches!(tokens.get(index + 1), Some(Token { kind: Kind::ColonColon, .. }));
            match token.kind {
                Kind::LParen | Kind::LBracket => depth += 1,
                Kind::RParen | Kind::RBracket => depth -= 1,
                Kind::String => is_odd |= has_options && abi_option(self.name(token.symbol)).is_some(),
                Kind::Identifier => match (depth, self.name(token.symbol)) {
                    (0, "push") => {
                        self.pragmas.attributes.push(Saved { label: None, state: self.pragmas.now })
                    }
                    (0, "pop") => {
                        if let Some(saved) = self.pragmas.attributes.pop() {
                            self.pragmas.now.odd_attribute = saved.state.odd_attribute;
                        }
                    }
                    (_, "apply_to") => break,
                    (2 | 3, name) if !is_space => {
                        is_odd |= !is_harmless(name);
                        has_options = bare(name) == "target";
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        is_odd
    }
}
