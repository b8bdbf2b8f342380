//! The keywords of C, C++ and their dialects.

use crate::config::Config;
use crate::target::{Abi, Compiler, FloatKind, IntKind};

/// What a reserved word means. Words that mean the same share a variant.
#[derive(Clone, Copy)]
pub(super) enum Keyword {
    None,

    Typedef,
    Static,
    Extern,
    ThreadLocal,
    Constexpr,
    Noreturn,
    Inline,
    Auto,
    Extension,
    /// A specifier that bears on nothing that we report, such as `register`.
    IdleSpecifier,

    Const,
    Volatile,
    Atomic,
    /// A qualifier that bears on nothing that we report, such as `restrict`.
    IdleQualifier,

    Void,
    Bool,
    Char,
    Short,
    Int,
    Long,
    Int64,
    Signed,
    Unsigned,
    Complex,
    Double,
    IntType(IntKind),
    FloatType(FloatKind),
    MsWchar,
    BitInt,
    AutoType,
    Typeof,
    TypeofUnqual,
    Decltype,
    Struct,
    Class,
    Union,
    Enum,

    Attribute,
    Declspec,
    Alignas,
    /// An attribute that is written as one word, such as `__stdcall`.
    AttributeWord,

    Asm,
    StaticAssert,
    Sizeof,
    Alignof,
    PreferredAlignof,
    Generic,
    Default,
    True,
    False,
    Nullptr,
    /// `NULL` with no header.
    Null,
    Offsetof,
    /// A word that can only be in a function's body.
    Statement,

    Namespace,
    Using,
    Template,
    Typename,
    Friend,
    Virtual,
    Operator,
    Public,
    NotPublic,
    Noexcept,
    Cast,
}

impl Keyword {
    /// Whether it names a type, or helps to.
    pub fn is_type_specifier(self) -> bool {
        use Keyword::*;
        matches!(self, Void | Bool | Char | Short | Int | Long | Int64 | Signed | Unsigned | Complex | Double)
            || matches!(self, IntType(_) | FloatType(_) | MsWchar | BitInt | AutoType)
            || matches!(self, Typeof | TypeofUnqual | Decltype | Struct | Class | Union | Enum)
    }

    /// Whether parentheses after it hold its argument, and so are no part of a declarator.
    pub fn takes_argument(self) -> bool {
        use Keyword::*;
        matches!(self, Attribute | Declspec | Alignas | Asm | Noexcept)
            || matches!(self, Typeof | TypeofUnqual | Decltype | BitInt | Atomic)
    }
}

const ALWAYS: u16 = 1;
const C: u16 = 2;
const C99: u16 = 4;
const C23: u16 = 8;
const CPP: u16 = 16;
const CPP20: u16 = 32;
/// `-std=gnu..`.
const GNU: u16 = 64;
const MICROSOFT: u16 = 128;
const NOT_GCC: u16 = 256;
/// glibc declares `_Float32` and its kin as typedefs for any other compiler.
const GCC_C: u16 = 512;

macro_rules! keywords {
    ($($dialects:expr => { $($($spelling:literal)+ => $keyword:expr,)* })*) => {
        /// The words that take the first symbols.
        pub(super) const SPELLINGS: &[&str] = &[$($($($spelling,)+)*)*];
        /// For each run of `SPELLINGS`: its length, its meaning, and the dialects that reserve it.
        const MEANINGS: &[(usize, Keyword, u16)] = {
            use Keyword::*;
            &[$($(([$($spelling),+].len(), $keyword, $dialects),)*)*]
        };
    };
}

keywords! {
    ALWAYS => {
        "typedef" => Typedef,
        "static" => Static,
        "extern" => Extern,
        "_Thread_local" "__thread" => ThreadLocal,
        "_Noreturn" => Noreturn,
        "__inline" "__inline__" => Inline,
        "auto" => Auto,
        "__extension__" => Extension,
        "register" => IdleSpecifier,
        "const" "__const" "__const__" => Const,
        "volatile" "__volatile" "__volatile__" => Volatile,
        "_Atomic" => Atomic,
        "__restrict" "__restrict__" "_Nonnull" "_Nullable" "_Nullable_result" "_Null_unspecified" => IdleQualifier,
        "void" => Void,
        "char" => Char,
        "short" => Short,
        "int" => Int,
        "long" => Long,
        "signed" "__signed" "__signed__" => Signed,
        "unsigned" => Unsigned,
        "_Complex" "__complex" "__complex__" => Complex,
        "double" => Double,
        "float" => FloatType(FloatKind::Float),
        "__int128" => IntType(IntKind::Int128),
        "_Float16" => FloatType(FloatKind::Float16),
        "_BitInt" => BitInt,
        "__auto_type" => AutoType,
        "__typeof" "__typeof__" => Typeof,
        "__typeof_unqual" "__typeof_unqual__" => TypeofUnqual,
        "struct" => Struct,
        "union" => Union,
        "enum" => Enum,
        "__attribute" "__attribute__" => Attribute,
        "_Alignas" => Alignas,
        "__asm" "__asm__" => Asm,
        "_Static_assert" => StaticAssert,
        "sizeof" => Sizeof,
        "_Alignof" => Alignof,
        "__alignof" "__alignof__" => PreferredAlignof,
        "_Generic" => Generic,
        "default" => Default,
        "__builtin_offsetof" => Offsetof,
        "break" "case" "continue" "do" "else" "for" "goto" "if" "return" "switch" "while" => Statement,
    }
    C => { "_Bool" => Bool, }
    C99 => { "restrict" => IdleQualifier, }
    C99 | GNU | CPP => { "inline" => Inline, }
    GNU | C23 => { "typeof" => Typeof, }
    GNU | CPP => { "asm" => Asm, }
    C23 => { "typeof_unqual" => TypeofUnqual, }
    C23 | CPP => {
        "bool" => Bool,
        "true" => True,
        "false" => False,
        "nullptr" => Nullptr,
        "alignas" => Alignas,
        "alignof" => Alignof,
        "static_assert" => StaticAssert,
        "thread_local" => ThreadLocal,
        "constexpr" => Constexpr,
    }
    GCC_C => {
        "_Float32" => FloatType(FloatKind::Float32),
        "_Float64" => FloatType(FloatKind::Float64),
        "_Float128" => FloatType(FloatKind::Float128),
        "_Float32x" => FloatType(FloatKind::Float32x),
        "_Float64x" => FloatType(FloatKind::Float64x),
        "_Decimal32" => FloatType(FloatKind::Decimal32),
        "_Decimal64" => FloatType(FloatKind::Decimal64),
        "_Decimal128" => FloatType(FloatKind::Decimal128),
    }
    NOT_GCC => {
        "__private_extern__" => Extern,
        "_ExtInt" => BitInt,
        "__declspec" => Declspec,
        "__cdecl" "__stdcall" "__fastcall" "__thiscall" "__vectorcall" "__regcall" "__pascal" => AttributeWord,
    }
    MICROSOFT => {
        "__int8" "_int8" => Char,
        "__int16" "_int16" => Short,
        "__int32" "_int32" => Int,
        "__int64" "_int64" => Int64,
        "__wchar_t" => MsWchar,
        "__forceinline" "_inline" => Inline,
        "__w64" "__sptr" "__uptr" "__unaligned" => IdleQualifier,
        "_declspec" => Declspec,
        "_cdecl" "_stdcall" "_fastcall" "_thiscall" "_vectorcall" "__ptr32" "__ptr64" => AttributeWord,
        "_alignof" "__builtin_alignof" => PreferredAlignof,
        "_asm" => Asm,
    }
    CPP => {
        "class" => Class,
        "wchar_t" => IntType(IntKind::WChar),
        "char16_t" => IntType(IntKind::Char16),
        "char32_t" => IntType(IntKind::Char32),
        "decltype" "__decltype" => Decltype,
        "mutable" "explicit" => IdleSpecifier,
        "namespace" => Namespace,
        "using" => Using,
        "template" => Template,
        "typename" => Typename,
        "friend" => Friend,
        "virtual" => Virtual,
        "operator" => Operator,
        "public" => Public,
        "private" "protected" => NotPublic,
        "noexcept" "throw" => Noexcept,
        "static_cast" "reinterpret_cast" "const_cast" => Cast,
        "__null" => Null,
    }
    CPP20 => {
        "char8_t" => IntType(IntKind::Char8),
        "consteval" "constinit" => IdleSpecifier,
        "concept" => Template,
    }
}

/// What each of [`SPELLINGS`] means under this configuration.
pub(super) fn of_dialect(config: &Config, abi: &Abi) -> Box<[Keyword]> {
    let (is_cpp, is_gcc, year) = (abi.is_cpp(), abi.compiler() == Compiler::Gcc, config.standard());
    let when = |condition: bool, dialect: u16| if condition { dialect } else { 0 };
    let enabled = ALWAYS
        | when(!config.flags.is_strict, GNU)
        | when(is_cpp, CPP | when(year >= 2020, CPP20))
        | when(!is_cpp, C | when(year >= 1999, C99) | when(year >= 2023, C23) | when(is_gcc, GCC_C))
        | when(!is_gcc, NOT_GCC | when(abi.has_ms_extensions(), MICROSOFT));
    let mut keywords = Vec::with_capacity(SPELLINGS.len());
    for &(count, keyword, dialects) in MEANINGS {
        for _ in 0..count {
            keywords.push(if dialects & enabled == 0 { Keyword::None } else { keyword });
        }
    }
    keywords.into_boxed_slice()
}
