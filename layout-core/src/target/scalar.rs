//! The built-in arithmetic types and calling conventions, whose meaning each target decides.

/// Declares an enum with a list of its variants and the C spelling of each.
macro_rules! spelled {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident $spelling:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind {
            $(#[doc = concat!("`", $spelling, "`.")] $variant,)*
        }

        impl $kind {
            /// Every kind, in order of declaration.
            pub const ALL: &[$kind] = &[$($kind::$variant),*];

            /// As C writes it.
            pub fn spelling(self) -> &'static str {
                [$($spelling),*][self as usize]
            }
        }
    };
}

spelled! {
    /// A built-in integer type. The last four are types of their own only in C++.
    IntKind {
        Char "char",
        SignedChar "signed char",
        UnsignedChar "unsigned char",
        Short "short",
        UnsignedShort "unsigned short",
        Int "int",
        UnsignedInt "unsigned int",
        Long "long",
        UnsignedLong "unsigned long",
        LongLong "long long",
        UnsignedLongLong "unsigned long long",
        Int128 "__int128",
        UnsignedInt128 "unsigned __int128",
        WChar "wchar_t",
        Char8 "char8_t",
        Char16 "char16_t",
        Char32 "char32_t",
    }
}

impl IntKind {
    /// The signed or unsigned type of the same rank. C++'s character types have none, and stay as they are.
    pub fn with_sign(self, signed: bool) -> IntKind {
        match self as usize {
            0 => IntKind::SignedChar.with_sign(signed),
            // The standard types come in pairs, signed first.
            index @ 1..=12 => IntKind::ALL[((index - 1) | 1) + usize::from(!signed)],
            _ => self,
        }
    }
}

spelled! {
    /// A real floating type. Not every target has each.
    FloatKind {
        Float "float",
        Double "double",
        LongDouble "long double",
        Float16 "_Float16",
        Fp16 "__fp16",
        BFloat16 "__bf16",
        Float32 "_Float32",
        Float64 "_Float64",
        Float128 "_Float128",
        Float32x "_Float32x",
        Float64x "_Float64x",
        Float80 "__float80",
        Ibm128 "__ibm128",
        Decimal32 "_Decimal32",
        Decimal64 "_Decimal64",
        Decimal128 "_Decimal128",
    }
}

/// A calling convention. Whatever equals the target's default, or is ignored there, is `C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The target's default.
    C,
    /// `stdcall`, on 32-bit x86.
    Stdcall,
    /// `fastcall`, on 32-bit x86.
    Fastcall,
    /// `thiscall`, on 32-bit x86.
    Thiscall,
    /// `vectorcall`, on x86.
    Vectorcall,
    /// `ms_abi`, on x86-64 outside Windows.
    Win64,
    /// `sysv_abi`, on x86-64 Windows.
    SysV64,
    /// `pcs("aapcs")`, on hard-float Arm.
    Aapcs,
    /// One that Rust cannot name, such as `regparm`.
    Other,
}
