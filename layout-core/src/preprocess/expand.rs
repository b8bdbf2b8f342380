//! Macro expansion.
//!
//! A replacement is pushed, reversed, on the stack of pending tokens, above a [`Kind::MacroEnd`]. The macro
//! is marked as expanding until that marker is popped, and its name is painted if it is read meanwhile.
//! Arguments and half-built replacements live in one scratch buffer, which nested calls use as a stack.

use super::limits;
use super::macros::{Body, Macros, PASTE, Replacement, STRINGIFY, VERBATIM};
use super::reader::Reader;
use crate::lex::escape;
use crate::source::Loc;
use crate::token::{Kind, Token};

/// The ranges of an argument in the scratch buffer.
#[derive(Clone, Copy)]
pub(super) struct Argument {
    written: (usize, usize),
    expanded: Option<(usize, usize)>,
    /// The white space that an empty macro leaves at the end of the expanded argument.
    space_after: u8,
}

/// The ends of a substituted range.
struct Edges {
    /// Whether an empty operand starts or ends it, so that a `##` beside `__VA_OPT__` joins nothing there.
    starts_empty: bool,
    ends_empty: bool,
    /// The white space that it leaves for whatever follows.
    space: u8,
}

impl Edges {
    const NONE: Edges = Edges { starts_empty: false, ends_empty: false, space: 0 };
}

/// A use of a macro.
struct Call {
    name: Token,
    replacement: Replacement,
    /// Where its arguments start in [`Reader::arguments`].
    first: usize,
    /// Where its replacement starts in the scratch buffer.
    result: usize,
    /// Whether `, ## __VA_ARGS__` loses its comma.
    omits_variadic: bool,
}

impl Reader<'_> {
    /// The next token, with macros left as they are.
    pub fn next_unexpanded(&mut self) -> Token {
        let mut space = 0;
        loop {
            let Some(mut token) = self.pending.pop() else {
                let mut token = self.next_in_file();
                token.flags |= space;
                return token;
            };
            if matches!(token.kind, Kind::MacroEnd) {
                self.pp.macros.by_symbol[token.symbol.0 as usize] &= !Macros::EXPANDING;
                space |= token.flags;
                continue;
            }
            if self.pp.macros.entry(token.symbol) >= Macros::EXPANDING {
                token.flags |= Token::PAINTED;
            }
            token.flags |= space;
            return token;
        }
    }

    /// The next token that is not replaced.
    pub fn next(&mut self) -> Token {
        loop {
            let token = self.next_unexpanded();
            if self.pp.macros.entry(token.symbol) == 0
                || token.flags & Token::PAINTED != 0
                || !self.replace(token)
            {
                return token;
            }
        }
    }

    /// Replaces the macro `name` and its arguments, unless it needs arguments and has none.
    pub fn replace(&mut self, name: Token) -> bool {
        let index = self.pp.macros.entry(name.symbol) as usize - 1;
        let definition = self.pp.macros.definitions[index];
        if definition.info.is_function_like && !self.take_open_paren() {
            return false;
        }
        let replacement = match definition.body {
            Body::Computed => return self.compute(name),
            Body::Read(replacement) => replacement,
            Body::Unread => match self.pp.read_body(index) {
                Ok(replacement) => replacement,
                Err((loc, message)) => {
                    self.fail(loc, message);
                    return true;
                }
            },
        };
        let mark = self.scratch.len();
        let mut call =
            Call { name, replacement, first: self.arguments.len(), result: 0, omits_variadic: false };
        if !definition.info.is_function_like || self.collect_arguments(&mut call) {
            let (start, end) = (replacement.start as usize, replacement.end as usize);
            if replacement.is_plain {
                self.push_replacement(name, start, end, true);
            } else {
                self.expand_arguments(&call);
                call.result = self.scratch.len();
                let space = self.substitute(&call, start, end).space;
                let marker = self.pending.len();
                self.push_replacement(name, call.result, self.scratch.len(), false);
                if let Some(marker) = self.pending.get_mut(marker) {
                    marker.flags |= space;
                }
            }
        }
        self.scratch.truncate(mark);
        self.arguments.truncate(call.first);
        if self.pasted_comment {
            self.drop_rest_of_line();
        }
        true
    }

    /// Makes a range of a body, or of the scratch buffer, the next tokens.
    fn push_replacement(&mut self, name: Token, start: usize, mut end: usize, from_body: bool) {
        if !self.spend(end - start + 4, name.loc) {
            return;
        }
        let space = name.flags & Token::SPACED;
        let flags = if start == end { space } else { 0 };
        self.pending.push(Token { kind: Kind::MacroEnd, flags, ..name });
        self.pp.macros.by_symbol[name.symbol.0 as usize] |= Macros::EXPANDING;
        let tokens: &[Token] = if from_body { &self.pp.macros.bodies } else { &self.scratch };
        while end > start {
            end -= 1;
            let mut token = tokens[end];
            if from_body {
                token.loc = name.loc;
            }
            if end == start {
                token.flags = token.flags & !Token::SPACED | space;
            }
            self.pending.push(token);
        }
    }

    /// Counts work against the limit, and returns whether to go on.
    pub fn spend(&mut self, steps: usize, loc: Loc) -> bool {
        self.steps += steps;
        if self.steps > limits::EXPANSION.most {
            self.fail(loc, limits::EXPANSION.message());
        } else if self.steps - self.earlier_steps > limits::ONE_EXPANSION.most {
            self.fail(loc, limits::ONE_EXPANSION.message());
        }
        !self.failed
    }

    fn take_open_paren(&mut self) -> bool {
        let mut index = self.pending.len();
        while index > 0 {
            index -= 1;
            match self.pending[index].kind {
                Kind::MacroEnd => {}
                Kind::LParen => return matches!(self.next_unexpanded().kind, Kind::LParen),
                _ => return false,
            }
        }
        self.file.lexer.peek(&self.file.text.bytes) == b'('
            && matches!(self.next_unexpanded().kind, Kind::LParen)
    }

    /// Reads to the closing parenthesis, and returns whether the arguments suit the macro.
    fn collect_arguments(&mut self, call: &mut Call) -> bool {
        let (wanted, is_variadic) = (call.replacement.parameters as usize, call.replacement.is_variadic);
        let (mark, mut start, mut depth, mut given) = (self.scratch.len(), self.scratch.len(), 0usize, 0);
        loop {
            let token = self.next_unexpanded();
            match token.kind {
                Kind::End => return self.refuse_call(call, "its arguments are never closed".into()),
                Kind::LParen => depth += 1,
                Kind::RParen if depth > 0 => depth -= 1,
                Kind::Comma if depth > 0 || is_variadic && given + 1 == wanted => {}
                Kind::Comma | Kind::RParen => {
                    self.arguments.push(Argument {
                        written: (start, self.scratch.len()),
                        expanded: None,
                        space_after: 0,
                    });
                    (start, given) = (self.scratch.len(), given + 1);
                    if matches!(token.kind, Kind::RParen) {
                        break;
                    }
                    continue;
                }
                _ => {}
            }
            self.scratch.push(token);
        }
        let is_empty = given == 1 && start == mark;
        call.omits_variadic = given < wanted || is_empty && self.pp.rules.is_gnu;
        let fits = given == wanted || is_empty && wanted == 0 || is_variadic && given + 1 == wanted;
        // Microsoft's preprocessor only warns.
        if !fits && !self.pp.rules.is_microsoft {
            let least = if is_variadic { "at least " } else { "" };
            let wanted = wanted - usize::from(is_variadic);
            return self
                .refuse_call(call, format!("it takes {least}{wanted} arguments and is given {given}"));
        }
        while given < wanted {
            self.arguments.push(Argument { written: (start, start), expanded: None, space_after: 0 });
            given += 1;
        }
        self.spend(start - mark + given, call.name.loc)
    }

    fn refuse_call(&mut self, call: &Call, reason: String) -> bool {
        let name = self.pp.names.text(call.name.symbol);
        self.fail(call.name.loc, format!("cannot expand the macro `{name}`: {reason}"));
        false
    }

    /// Expands, once each, the arguments that the body needs expanded.
    fn expand_arguments(&mut self, call: &Call) {
        let mut index = call.replacement.start as usize;
        while index < call.replacement.end as usize {
            let token = self.pp.macros.bodies[index];
            index += 1;
            let position = match token.kind {
                Kind::Parameter if token.flags & VERBATIM == 0 => token.symbol.0 as usize,
                Kind::VaOpt => call.replacement.parameters as usize - 1,
                _ => continue,
            };
            if let Argument { written: (start, end), expanded: None, .. } =
                self.arguments[call.first + position]
            {
                let (from, to, space_after) = self.expand_range(start, end);
                self.arguments[call.first + position] =
                    Argument { written: (start, end), expanded: Some((from, to)), space_after };
            }
        }
        self.spend(index - call.replacement.start as usize, call.name.loc);
    }

    /// Expands a range of the scratch buffer as if nothing followed it, and returns the range of the result
    /// and the white space after it.
    pub fn expand_range(&mut self, start: usize, end: usize) -> (usize, usize, u8) {
        let (tokens, mut index) = (&self.scratch[..], start);
        while index < end && self.pp.macros.entry(tokens[index].symbol) == 0 {
            index += 1;
        }
        if index == end || self.failed {
            return (start, end, 0);
        }
        let (loc, result) = (tokens[index].loc, tokens.len());
        self.pending.push(Token::new(Kind::End, loc));
        index = end;
        while index > start {
            index -= 1;
            self.pending.push(tokens[index]);
        }
        self.nest(loc);
        loop {
            let token = self.next();
            if matches!(token.kind, Kind::End) {
                self.depth -= 1;
                return (result, self.scratch.len(), token.flags);
            }
            self.scratch.push(token);
        }
    }

    /// Enters an expansion that is nested in another. The caller lowers `depth` again.
    pub fn nest(&mut self, loc: Loc) {
        self.depth += 1;
        if self.depth > limits::ARGUMENT_DEPTH.most {
            self.fail(loc, limits::ARGUMENT_DEPTH.message());
        }
    }

    /// Appends a range of the body to the scratch buffer, with its parameters and operators worked out.
    fn substitute(&mut self, call: &Call, first: usize, end: usize) -> Edges {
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
                    let follows_comma = is_rest
                        && index > first + 1
                        && start > call.result
                        && matches!(self.scratch[start - 1].kind, Kind::Comma);
                    if follows_comma && flags & STRINGIFY == 0 {
                        // GNU's `, ## __VA_ARGS__` pastes nothing. Microsoft drops the comma without being asked.
                        let is_gnu_form = left < start;
                        let is_microsoft_form = self.pp.rules.is_microsoft
                            && matches!(self.pp.macros.bodies[index - 2].kind, Kind::Comma);
                        if from == to && (is_gnu_form && call.omits_variadic || is_microsoft_form) {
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

    fn drop_rest_of_line(&mut self) {
        self.pasted_comment = false;
        if self.depth == 0 {
            self.drop_pending();
            self.file.lexer.skip_line(&self.file.text.bytes);
        }
    }

    /// Forgets the pending tokens, and that their macros were being expanded.
    pub fn drop_pending(&mut self) {
        while let Some(token) = self.pending.pop() {
            if matches!(token.kind, Kind::MacroEnd) {
                self.pp.macros.by_symbol[token.symbol.0 as usize] &= !Macros::EXPANDING;
            }
        }
    }
}
