//! A macro's body with its arguments put in: parameters, `#`, `##` and `__VA_OPT__`.

use super::expand::Call;
use super::macros::{PASTE, STRINGIFY, VERBATIM};
use super::reader::Reader;
use crate::lex::escape;
use crate::source::Loc;
use crate::token::{Kind, Token};

/// The ends of a substituted range.
pub(super) struct Edges {
    /// Whether an empty operand starts or ends it, so that a `##` beside `__VA_OPT__` joins nothing there.
    starts_empty: bool,
    ends_empty: bool,
    /// The white space that it leaves for whatever follows.
    pub space: u8,
}

impl Edges {
    const NONE: Edges = Edges { starts_empty: false, ends_empty: false, space: 0 };
}

impl Reader<'_> {
    /// Appends a range of the body to the scratch buffer, with its parameters and operators worked out.
    pub fn substitute(&mut self, call: &Call, first: usize, end: usize) -> Edges {
        let (mut index, mut edges) = (first, Edges::NONE);
        // Where the left operand of a pending `##` starts.
        let mut left = usize::MAX;
        let mut is_first_operand = true;
        while index < end && !self.failed {
            let mut token = self.pp.macros.bodies[index];
            let (mut flags, mut start, mut own) = (token.flags, self.scratch.len(), Edges::NONE);
            index += 1;
            match token.kind {
                Kind::Parameter => {
                    let argument = self.arguments[call.first + token.symbol.0 as usize];
                    let (from, to) = match argument.expanded {
                        Some(range) if flags & VERBATIM == 0 => {
                            own.space = argument.space_after;
                            range
                        }
                        _ => argument.written,
                    };
                    let is_rest = call.replacement.is_variadic
                        && token.symbol.0 + 1 == call.replacement.parameters as u32;
                    if is_rest && flags & STRINGIFY == 0 && index > first + 1 && self.ends_with_comma(call) {
                        // GNU's `, ## __VA_ARGS__` pastes nothing. Microsoft drops a comma without being
                        // asked.
                        let is_gnu_form = left < start;
                        if from == to
                            && (is_gnu_form && call.omits_variadic || self.is_microsoft_comma(index - 2))
                        {
                            self.scratch.pop();
                            start -= 1;
                        } else if is_gnu_form && from < to {
                            (left, edges.space) = (start, self.scratch[from].flags & Token::SPACED);
                        }
                    }
                    if self.spend(to - from, call.name.loc) {
                        self.scratch.extend_from_within(from..to);
                    }
                }
                Kind::VaOpt => {
                    let (close, rest) =
                        (token.symbol.0 as usize, call.first + call.replacement.parameters as usize - 1);
                    if matches!(self.arguments[rest].expanded, Some((from, to)) if from < to) {
                        own = self.substitute(call, index + 1, close);
                    }
                    flags |= self.pp.macros.bodies[close].flags & PASTE;
                    index = close + 1;
                }
                _ => {
                    token.loc = call.name.loc;
                    self.scratch.push(token);
                }
            }
            if flags & STRINGIFY != 0 {
                self.stringify(start, call.name.loc);
                own = Edges::NONE;
            }
            if left == usize::MAX {
                (left, edges.space) = (start, edges.space | flags & Token::SPACED);
            }
            if start < self.scratch.len() {
                if left < start && !own.starts_empty {
                    self.paste(start, call.name.loc);
                } else {
                    let token = &mut self.scratch[start];
                    (token.flags, edges.space) = (token.flags & !Token::SPACED | edges.space, 0);
                }
                if own.ends_empty {
                    left = self.scratch.len();
                }
            }
            edges.space |= own.space;
            if flags & PASTE == 0 {
                edges.ends_empty = left >= self.scratch.len();
                edges.starts_empty |= is_first_operand && edges.ends_empty;
                (left, is_first_operand) = (usize::MAX, false);
            }
        }
        edges
    }

    fn ends_with_comma(&self, call: &Call) -> bool {
        matches!(self.scratch[call.result..], [.., Token { kind: Kind::Comma, .. }])
    }

    fn is_microsoft_comma(&self, index: usize) -> bool {
        self.pp.rules.is_microsoft && matches!(self.pp.macros.bodies[index].kind, Kind::Comma)
    }

    /// Replaces the scratch buffer from `start` on with its spelling as a string literal.
    fn stringify(&mut self, start: usize, loc: Loc) {
        let (mut text, mut index) = (vec![b'"'], start);
        while index < self.scratch.len() {
            let token = self.scratch[index];
            if index > start && token.flags & Token::SPACED != 0 {
                text.push(b' ');
            }
            let spelling = self.pp.spelling(token);
            match token.kind {
                Kind::String | Kind::Char => escape(spelling, &mut text),
                _ => text.extend_from_slice(spelling),
            }
            if !self.spend(1 + spelling.len() / 4, loc) {
                break;
            }
            index += 1;
        }
        text.push(b'"');
        self.scratch.truncate(start);
        self.scratch.push(Token { kind: Kind::String, flags: 0, symbol: self.pp.names.intern(&text), loc });
    }

    /// Joins the token at `right` in the scratch buffer to the one before it.
    fn paste(&mut self, right: usize, loc: Loc) {
        let (first, second) = (self.scratch[right - 1], self.scratch[right]);
        let mut text = self.pp.spelling(first).to_vec();
        let joint = text.len();
        text.extend_from_slice(self.pp.spelling(second));
        let len = text.len();
        self.spend(8 + len / 4, loc);
        let mut lexer = self.pp.lexer_for(&mut text);
        let token = lexer.next(&text, &mut self.pp.names);
        if lexer.at == len && !matches!(token.kind, Kind::End) {
            let flags = first.flags & Token::SPACED | token.flags & Token::DIGRAPH;
            self.scratch[right - 1] = Token { flags, loc, ..token };
            self.scratch.remove(right);
        } else if self.pp.rules.is_microsoft {
            // It leaves tokens that do not join side by side, and its headers make comments with `/##/`.
            self.pasted_comment |= text.starts_with(b"//");
        } else {
            let (left, right) =
                (String::from_utf8_lossy(&text[..joint]), String::from_utf8_lossy(&text[joint..len]));
            self.fail(loc, format!("`##` cannot join `{left}` and `{right}` into one token"));
        }
    }
}
