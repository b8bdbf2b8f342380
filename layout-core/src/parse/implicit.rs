//! The names that need no declaration: the compiler's own, and in text written in place, `<stdint.h>`'s
//! and their kin. Each is consulted only when nothing declares it, so the text may declare its own.

use super::Parser;
use super::keywords::Keyword;
use super::scope::{Meaning, ScopeId};
use crate::layout;
use crate::names::Symbol;
use crate::source::Loc;
use crate::target::{FloatKind, IntKind};
use crate::types::{Type, TypeId, Typedef};

impl Parser {
    /// The keyword of C23 or the macro of `<stddef.h>` that the undeclared current token stands for.
    pub(super) fn implicit_keyword(&self) -> Keyword {
        let keyword = match self.name(self.token.symbol) {
            "alignas" => Keyword::Alignas,
            "alignof" => Keyword::Alignof,
            "static_assert" => Keyword::StaticAssert,
            "true" => Keyword::True,
            "false" => Keyword::False,
            "offsetof" => Keyword::Offsetof,
            "NULL" => Keyword::Null,
            _ => return Keyword::None,
        };
        // MSVC has `static_assert` in C too.
        let is_built_in = matches!(keyword, Keyword::StaticAssert) && self.abi.has_msvc_layout();
        let is_free = matches!(self.lookup(self.token.symbol), Meaning::None);
        if is_free && (is_built_in || self.is_in_text()) { keyword } else { Keyword::None }
    }

    /// The type that an undeclared name stands for.
    pub(super) fn implicit_type(&mut self, name: Symbol) -> Option<TypeId> {
        let ty = match self.name(name) {
            "__builtin_va_list" => {
                let ty = layout::va_list(&self.abi, &mut self.types, &mut self.pp.names, Loc::BUILTIN);
                self.scopes.make_room(self.pp.names.count());
                self.scopes.bind_in(ScopeId::FILE, name, false, Meaning::Type(ty));
                return Some(ty);
            }
            "__builtin_ms_va_list" => self.types.add(Type::Pointer(TypeId::int(IntKind::Char))),
            "__int128_t" => TypeId::int(IntKind::Int128),
            "__uint128_t" => TypeId::int(IntKind::UnsignedInt128),
            "__float128" | "__ieee128" => TypeId::float(FloatKind::Float128),
            "__float80" => TypeId::float(FloatKind::Float80),
            "__ibm128" => TypeId::float(FloatKind::Ibm128),
            "__fp16" => TypeId::float(FloatKind::Fp16),
            "__bf16" => TypeId::float(FloatKind::BFloat16),
            "size_t" if self.is_cpp && self.abi.has_msvc_layout() => TypeId::int(self.abi.size_type()),
            _ if self.is_in_text() => return self.library_type(name),
            _ => return None,
        };
        let ty = self.implicit_typedef(name, ty);
        self.scopes.bind_in(ScopeId::FILE, name, false, Meaning::Type(ty));
        Some(ty)
    }

    fn implicit_typedef(&mut self, name: Symbol, ty: TypeId) -> TypeId {
        let id = self.types.add_typedef(Typedef { name, ty, loc: Loc::BUILTIN });
        self.types.add(Type::Typedef(id))
    }

    fn library_type(&mut self, name: Symbol) -> Option<TypeId> {
        let (abi, text) = (&self.abi, self.pp.names.text(name));
        let kind = match text {
            "bool" => return Some(TypeId::BOOL),
            "size_t" => abi.size_type(),
            "ssize_t" => abi.size_type().with_sign(true),
            "ptrdiff_t" => abi.ptrdiff_type(),
            "wchar_t" => abi.wchar_type(),
            "wint_t" => abi.wint_type(),
            "char8_t" => abi.underlying(IntKind::Char8),
            "char16_t" => abi.underlying(IntKind::Char16),
            "char32_t" => abi.underlying(IntKind::Char32),
            "va_list" => {
                let builtin = self.intern("__builtin_va_list");
                let ty = self.type_named(builtin)?;
                return Some(self.implicit_typedef(name, ty));
            }
            "nullptr_t" => return Some(self.types.add(Type::NullPtr)),
            // The `int_fastN_t` types are left out: each C library chooses its own.
            _ => {
                let (signed, is_signed) = (text.strip_prefix('u').unwrap_or(text), !text.starts_with('u'));
                let kind = match signed {
                    "int8_t" | "int_least8_t" => abi.int_of_size(1, true)?,
                    "int16_t" | "int_least16_t" => abi.int_of_size(2, true)?,
                    "int32_t" | "int_least32_t" => abi.int_of_size(4, true)?,
                    "int64_t" | "int_least64_t" => abi.int_of_size(8, true)?,
                    "intptr_t" => abi.intptr_type(),
                    "intmax_t" => abi.intmax_type(),
                    _ => return None,
                };
                kind.with_sign(is_signed)
            }
        };
        Some(self.implicit_typedef(name, TypeId::int(kind)))
    }
}
