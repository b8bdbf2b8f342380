//! What each of Rust's ABI strings means on the target being built.

use super::message::same_bytes;

/// A calling convention, where `C` is every name for the target's default one.
#[derive(Clone, Copy)]
pub enum Convention {
    C,
    Stdcall,
    Fastcall,
    Thiscall,
    Win64,
    SysV64,
    Aapcs,
    Rust,
    Other,
}

const IS_X86: bool = cfg!(target_arch = "x86");
const IS_X86_64: bool = cfg!(target_arch = "x86_64");
#[allow(unexpected_cfgs, reason = "Rust 1.85 does not know Cygwin")]
const IS_LIKE_WINDOWS: bool = cfg!(any(windows, target_os = "uefi", target_os = "cygwin"));
const IS_HARD_FLOAT_ARM: bool = cfg!(all(target_arch = "arm", target_abi = "eabihf"));

const fn only_if(applies: bool, convention: Convention) -> Convention {
    if applies { convention } else { Convention::C }
}

/// Function pointers carry an index into this.
pub const ABIS: [(&str, Convention); 11] = [
    ("C", Convention::C),
    ("system", only_if(IS_X86 && IS_LIKE_WINDOWS, Convention::Stdcall)),
    ("Rust", Convention::Rust),
    ("stdcall", only_if(IS_X86, Convention::Stdcall)),
    ("fastcall", only_if(IS_X86, Convention::Fastcall)),
    ("thiscall", only_if(IS_X86, Convention::Thiscall)),
    ("win64", only_if(!IS_LIKE_WINDOWS, Convention::Win64)),
    ("sysv64", only_if(IS_LIKE_WINDOWS, Convention::SysV64)),
    ("aapcs", only_if(IS_HARD_FLOAT_ARM, Convention::Aapcs)),
    (
        "efiapi",
        if IS_X86_64 {
            only_if(!IS_LIKE_WINDOWS, Convention::Win64)
        } else {
            only_if(IS_HARD_FLOAT_ARM, Convention::Aapcs)
        },
    ),
    ("cdecl", Convention::C),
];

impl Convention {
    pub(super) const fn of_abi(abi: &str) -> Self {
        let abi = match abi.as_bytes() {
            [abi @ .., b'-', b'u', b'n', b'w', b'i', b'n', b'd'] | abi => abi,
        };
        let mut rest = ABIS.as_slice();
        while let [(name, convention), others @ ..] = rest {
            if same_bytes(name.as_bytes(), abi) {
                return *convention;
            }
            rest = others;
        }
        Self::Other
    }

    /// Two conventions that we cannot name are not thereby the same.
    pub(super) const fn is(self, other: Self) -> bool {
        self as u8 == other as u8 && !matches!(self, Self::Other)
    }

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::C => "\"C\"",
            Self::Stdcall => "\"stdcall\"",
            Self::Fastcall => "\"fastcall\"",
            Self::Thiscall => "\"thiscall\"",
            Self::Win64 => "\"win64\"",
            Self::SysV64 => "\"sysv64\"",
            Self::Aapcs => "\"aapcs\"",
            Self::Rust => "\"Rust\"",
            Self::Other => "one that stable Rust lacks",
        }
    }
}
