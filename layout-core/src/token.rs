//! The tokens that the lexer makes and the parser reads.

use crate::names::Symbol;
use crate::source::Loc;

/// Defines [`Kind`] with a variant for each punctuator, and its spelling.
macro_rules! kinds {
    ($($name:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub(crate) enum Kind {
            /// Keywords too.
            Identifier,
            /// A preprocessing number, not yet known to be valid.
            Number,
            /// A character constant, with its prefix and quotes.
            Char,
            /// A string literal, with its prefix and quotes. Raw strings are respelt as ordinary ones.
            String,
            /// A stray byte, or a quote that is never closed with the rest of its line.
            Other,
            End,
            /// Starts a pragma that the parser must see. The pragma's name is the next token.
            PragmaStart,
            PragmaEnd,
            /// In a macro's body: the parameter whose index is in `symbol`.
            Parameter,
            /// In a macro's body: `__VA_OPT__`, with the index of its closing parenthesis in `symbol`.
            VaOpt,
            /// Among pending tokens: the end of the replacement of the macro in `symbol`.
            MacroEnd,
            $($name,)*
        }

        impl Kind {
            /// How a punctuator is written. Empty for the kinds whose text is in `symbol`.
            pub fn spelling(self) -> &'static str {
                match self {
                    Kind::PragmaStart => "#pragma",
                    Kind::PragmaEnd => "\n",
                    $(Kind::$name => $text,)*
                    _ => "",
                }
            }
        }
    };
}

kinds! {
    LParen "(" RParen ")" LBracket "[" RBracket "]" LBrace "{" RBrace "}"
    Comma "," Semicolon ";" Colon ":" ColonColon "::" Question "?" Dot "." Ellipsis "..." Arrow "->"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Amp "&" Pipe "|" Caret "^" Tilde "~" Bang "!"
    Less "<" Greater ">" LessEq "<=" GreaterEq ">=" EqEq "==" BangEq "!=" AmpAmp "&&" PipePipe "||"
    Shl "<<" Shr ">>" PlusPlus "++" MinusMinus "--" Eq "="
    PlusEq "+=" MinusEq "-=" StarEq "*=" SlashEq "/=" PercentEq "%=" AmpEq "&=" PipeEq "|=" CaretEq "^="
    ShlEq "<<=" ShrEq ">>=" Hash "#" HashHash "##"
}

impl Kind {
    /// How a punctuator that has a digraph is written with it.
    pub fn digraph(self) -> &'static str {
        match self {
            Kind::LBracket => "<:",
            Kind::RBracket => ":>",
            Kind::LBrace => "<%",
            Kind::RBrace => "%>",
            Kind::Hash => "%:",
            _ => "%:%:",
        }
    }

    /// What a word is in C++, where some name operators.
    pub fn named(word: &[u8]) -> Kind {
        match word {
            b"and" => Kind::AmpAmp,
            b"or" => Kind::PipePipe,
            b"not" => Kind::Bang,
            b"not_eq" => Kind::BangEq,
            b"bitand" => Kind::Amp,
            b"bitor" => Kind::Pipe,
            b"xor" => Kind::Caret,
            b"compl" => Kind::Tilde,
            _ => Kind::Identifier,
        }
    }
}

/// Unoptimised, `==` on a [`Kind`] is a call: hot paths use `match` or `matches!`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub flags: u8,
    /// The spelling of an identifier, number, character, string or stray byte. Else [`Token::NO_SYMBOL`].
    pub symbol: Symbol,
    pub loc: Loc,
}

impl Token {
    /// Equal to no name, so a keyword can be tested without looking at the kind.
    pub const NO_SYMBOL: Symbol = Symbol(u32::MAX);
    /// White space comes before it.
    pub const SPACED: u8 = 1;
    /// It is the first on its line.
    pub const LINE_START: u8 = 2;
    /// It names a macro that was being expanded when it was read, and so is never replaced.
    pub const PAINTED: u8 = 4;
    /// It was written as a digraph, such as `<:`.
    pub const DIGRAPH: u8 = 8;

    pub const fn new(kind: Kind, loc: Loc) -> Token {
        Token { kind, flags: 0, symbol: Token::NO_SYMBOL, loc }
    }
}
