//! The answers to every question about built-in types, for one target, compiler and set of flags.

use super::facts::{BitFields, Facts, Scalar};
use super::{Compiler, Convention, FloatKind, IntKind, LayoutFlags, Target};

/// A target as one compiler sees it under some flags. Sizes and alignments are in bytes.
///
/// ```
/// use c_layout_core::{Abi, Compiler, IntKind, LayoutFlags, Target};
///
/// let target = Target::from_triple("x86_64-pc-windows-msvc")?;
/// let abi = Abi::new(target, Compiler::Msvc, &LayoutFlags::default(), false);
/// assert_eq!(abi.int_size(IntKind::Long), 4);
/// assert_eq!(abi.size_type(), IntKind::UnsignedLongLong);
/// # Ok::<(), c_layout_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Abi {
    target: Target,
    compiler: Compiler,
    flags: LayoutFlags,
    is_cpp: bool,
    arch: &'static str,
    /// The table's facts, changed as the flags say.
    pub(crate) facts: Facts,
}

impl Abi {
    /// A compiler that fails [`Target::check_compiler`] is replaced by the target's usual one.
    pub fn new(target: Target, compiler: Compiler, flags: &LayoutFlags, is_cpp: bool) -> Abi {
        let compiler =
            if target.facts_name(compiler).is_empty() { target.usual_compiler() } else { compiler };
        let facts = Facts::named(target.facts_name(compiler));
        let mut abi = Abi { target, compiler, flags: *flags, is_cpp, arch: target.arch(), facts };
        abi.apply_flags();
        abi
    }

    fn apply_flags(&mut self) {
        let (is_x86, is_gcc) = (self.is_x86(), self.compiler == Compiler::Gcc);
        let (flags, facts) = (&self.flags, &mut self.facts);
        facts.has_short_enums = flags.short_enums.unwrap_or(facts.has_short_enums);
        facts.is_char_signed = flags.signed_char.unwrap_or(facts.is_char_signed);
        match flags.short_wchar {
            Some(true) => facts.wchar_type = IntKind::UnsignedShort,
            Some(false) if !is_gcc && facts.wchar_type == IntKind::UnsignedShort => {
                facts.wchar_type = IntKind::Int;
            }
            _ => {}
        }
        match flags.long_double_bits {
            Some(64) => {
                facts.long_double = if is_gcc { facts.double } else { Scalar::new(8, facts.double.align) };
                facts.long_double_digits = 53;
            }
            Some(80) if is_x86 => {
                let is_narrow = self.arch == "x86" && facts.bit_fields != BitFields::Msvc;
                facts.long_double = if is_narrow { Scalar::new(12, 4) } else { Scalar::new(16, 16) };
                facts.long_double_digits = 64;
            }
            Some(128) if facts.long_double_digits < 106 => {
                facts.long_double = Scalar::new(16, 16);
                facts.long_double_digits = if self.arch.starts_with("powerpc") { 106 } else { 113 };
            }
            _ => {}
        }
        let double_align = match flags.align_double {
            Some(true) if is_x86 || !is_gcc => Some(8),
            Some(false) if is_gcc && self.arch == "x86" => Some(4),
            _ => None,
        };
        if let Some(align) = double_align {
            facts.double = Scalar { align, preferred_align: 8, ..facts.double };
            facts.ints[3] = Scalar { align, preferred_align: 8, ..facts.ints[3] };
            if !is_gcc {
                facts.bit_int_align = facts.bit_int_align.max(8);
                if flags.long_double_bits.is_none() {
                    facts.long_double = Scalar::new(facts.long_double.size, 8);
                }
            } else if facts.long_double.size == 8 {
                facts.long_double = facts.double;
            }
        }
        match flags.vector_bytes {
            Some(bytes) if is_x86 && is_gcc => facts.biggest_align = u64::from(bytes.max(16)),
            Some(bytes) if is_x86 && self.target.is_apple() => facts.vector_align = u64::from(bytes.max(16)),
            _ => {}
        }
    }

    /// The target.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The compiler whose rules hold.
    pub fn compiler(&self) -> Compiler {
        self.compiler
    }

    /// The flags that it was made with.
    pub fn flags(&self) -> &LayoutFlags {
        &self.flags
    }

    /// Whether the language is C++.
    pub fn is_cpp(&self) -> bool {
        self.is_cpp
    }

    pub(crate) fn arch(&self) -> &'static str {
        self.arch
    }

    pub(crate) fn is_x86(&self) -> bool {
        matches!(self.arch, "x86" | "x86_64")
    }

    /// Whether the most significant byte comes first. Bit-fields are then allocated from the high bit.
    pub fn is_big_endian(&self) -> bool {
        self.facts.is_big_endian
    }

    /// Whether records and enums follow Microsoft's rules, under MSVC or under clang in its place.
    pub fn has_msvc_layout(&self) -> bool {
        self.facts.bit_fields == BitFields::Msvc
    }

    /// Whether Microsoft's extensions are on, so that a tagged struct with no declarator is a member.
    pub fn has_ms_extensions(&self) -> bool {
        let is_mingw_gcc = self.compiler == Compiler::Gcc && self.facts.bit_fields == BitFields::MinGw;
        self.flags.ms_extensions.unwrap_or(self.has_msvc_layout() || is_mingw_gcc)
    }

    /// Whether an enum takes the smallest type that holds its values.
    pub fn has_short_enums(&self) -> bool {
        self.facts.has_short_enums
    }

    /// The size of a data pointer.
    pub fn pointer_size(&self) -> u64 {
        self.facts.pointer.size
    }

    /// The size of a register, as `mode(word)` gives it.
    pub fn word_size(&self) -> u64 {
        self.facts.word_size
    }

    /// `__BIGGEST_ALIGNMENT__`.
    pub fn biggest_align(&self) -> u64 {
        self.facts.biggest_align
    }

    /// What `aligned` means with no argument.
    pub fn default_align(&self) -> u64 {
        self.facts.default_align
    }

    /// The standard type that stores one of C++'s character types. Any other type is itself.
    pub fn underlying(&self, kind: IntKind) -> IntKind {
        match kind {
            IntKind::WChar => self.facts.wchar_type,
            IntKind::Char8 => IntKind::UnsignedChar,
            IntKind::Char16 => self.facts.int16_type.with_sign(false),
            IntKind::Char32 if self.facts.ints[1].size == 4 => IntKind::UnsignedInt,
            IntKind::Char32 => IntKind::UnsignedLong,
            _ => kind,
        }
    }

    pub(crate) fn int(&self, kind: IntKind) -> Scalar {
        match kind as usize {
            0..=2 => Scalar::new(1, 1),
            index @ 3..=12 => self.facts.ints[(index - 3) / 2],
            _ => self.int(self.underlying(kind)),
        }
    }

    /// `sizeof` an integer type. It is 16 for `__int128` even where the target lacks that.
    pub fn int_size(&self, kind: IntKind) -> u64 {
        match self.int(kind).size {
            0 => 16,
            size => size,
        }
    }

    /// Whether an integer type has a sign.
    pub fn is_signed(&self, kind: IntKind) -> bool {
        match kind as usize {
            0 => self.facts.is_char_signed,
            index @ 1..=12 => index % 2 == 1,
            _ => self.is_signed(self.underlying(kind)),
        }
    }

    /// Converts a value to an integer type, as a cast does. An `unsigned __int128` keeps its bits.
    pub fn wrap(&self, kind: IntKind, value: i128) -> i128 {
        let spare_bits = 128 - 8 * self.int_size(kind);
        let shifted = value << spare_bits;
        if self.is_signed(kind) { shifted >> spare_bits } else { (shifted as u128 >> spare_bits) as i128 }
    }

    /// Whether an integer type can hold this value.
    pub fn holds(&self, kind: IntKind, value: i128) -> bool {
        self.wrap(kind, value) == value && (value >= 0 || self.is_signed(kind))
    }

    /// Whether `__int128` exists.
    pub fn has_int128(&self) -> bool {
        self.facts.ints[4].size != 0
    }

    /// The type of `intN_t` or `uintN_t` of this size.
    pub fn int_of_size(&self, size: u64, signed: bool) -> Option<IntKind> {
        let kind = match size {
            1 => IntKind::SignedChar,
            2 => self.facts.int16_type,
            4 => self.facts.int32_type,
            8 => self.facts.int64_type,
            16 if self.has_int128() => IntKind::Int128,
            _ => return None,
        };
        Some(kind.with_sign(signed))
    }

    /// `size_t`.
    pub fn size_type(&self) -> IntKind {
        self.facts.size_type
    }

    /// `ptrdiff_t`.
    pub fn ptrdiff_type(&self) -> IntKind {
        self.facts.ptrdiff_type
    }

    /// `intptr_t`.
    pub fn intptr_type(&self) -> IntKind {
        self.facts.intptr_type
    }

    /// `intmax_t`.
    pub fn intmax_type(&self) -> IntKind {
        self.facts.intmax_type
    }

    /// `wchar_t`, as C has it.
    pub fn wchar_type(&self) -> IntKind {
        self.facts.wchar_type
    }

    /// `wint_t`.
    pub fn wint_type(&self) -> IntKind {
        self.facts.wint_type
    }

    pub(crate) fn float(&self, kind: FloatKind) -> Scalar {
        let facts = &self.facts;
        let natural = |size: u64| Scalar::new(size, size.min(facts.biggest_align));
        match kind {
            FloatKind::Float | FloatKind::Float32 => facts.float,
            FloatKind::Double => facts.double,
            FloatKind::LongDouble => facts.long_double,
            FloatKind::Float16 | FloatKind::Fp16 | FloatKind::BFloat16 => natural(2),
            FloatKind::Float64 | FloatKind::Float32x if facts.double.size == 8 => facts.double,
            FloatKind::Float64 | FloatKind::Float32x | FloatKind::Decimal64 => natural(8),
            FloatKind::Float128 => facts.float128,
            FloatKind::Float64x if facts.long_double_digits == 64 => facts.long_double,
            FloatKind::Float64x => facts.float128,
            FloatKind::Float80 if self.arch == "x86" => Scalar::new(12, 4),
            FloatKind::Float80 if self.arch == "x86_64" => Scalar::new(16, 16),
            FloatKind::Ibm128 if self.arch.starts_with("powerpc") => Scalar::new(16, 16),
            FloatKind::Float80 | FloatKind::Ibm128 => Scalar::new(0, 0),
            FloatKind::Decimal32 => natural(4),
            FloatKind::Decimal128 => natural(16),
        }
    }

    /// `sizeof` a floating type, or 0 where the target lacks it.
    pub fn float_size(&self, kind: FloatKind) -> u64 {
        self.float(kind).size
    }

    /// `LDBL_MANT_DIG`: 24, 53, 64 for x87's format, 106 for a pair of doubles, or 113.
    pub fn long_double_digits(&self) -> u64 {
        self.facts.long_double_digits
    }

    /// What asking for a convention comes to here: `C` if it is the default or is ignored.
    pub fn convention(&self, asked: Convention) -> Convention {
        let is_windows = matches!(self.target.os(), "windows" | "uefi" | "cygwin");
        let applies = match asked {
            Convention::Stdcall | Convention::Fastcall | Convention::Thiscall => self.arch == "x86",
            Convention::Vectorcall => self.is_x86() && self.compiler != Compiler::Gcc,
            Convention::Win64 => self.arch == "x86_64" && !is_windows,
            Convention::SysV64 => self.arch == "x86_64" && is_windows,
            Convention::Aapcs => self.arch == "arm" && (self.target.abi() == "eabihf" || is_windows),
            Convention::C | Convention::Other => true,
        };
        if applies { asked } else { Convention::C }
    }
}
