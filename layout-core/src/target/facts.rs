//! One set of facts from the target table: what a compiler does by default on a target.

use super::scalar::IntKind;
use super::table;

/// The size and alignments of a built-in type, in bytes. All are 0 if the target lacks it.
#[derive(Clone, Copy)]
pub(crate) struct Scalar {
    pub size: u64,
    /// As a member.
    pub align: u64,
    /// `__alignof__`.
    pub preferred_align: u64,
}

impl Scalar {
    pub const fn new(size: u64, align: u64) -> Scalar {
        Scalar { size, align, preferred_align: align }
    }
}

/// The families of rules for placing bit-fields, and so for laying out records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BitFields {
    /// A bit-field stays within one aligned unit of its type, and aligns the record if it has a name.
    SysV,
    /// As System V, but an unnamed bit-field aligns the record too.
    Aapcs,
    /// As AAPCS, with units no smaller than `int`. A leading `double` also pads the record.
    Aix,
    /// A bit-field takes the next free bits, whatever its type.
    Dense,
    /// gcc's or clang's imitation of Microsoft's bit-fields, in otherwise System V records.
    MinGw,
    /// Microsoft's own rules.
    Msvc,
}

/// The shapes of `va_list`.
#[derive(Clone, Copy)]
pub(crate) enum VaList {
    CharPointer,
    VoidPointer,
    /// The struct, or array of one struct, that the architecture's ABI defines.
    Record,
}

/// The fields are the table's columns, in order. Sizes and alignments are in bytes.
#[derive(Clone)]
pub(crate) struct Facts {
    pub is_big_endian: bool,
    pub is_char_signed: bool,
    pub has_short_enums: bool,
    pub bit_fields: BitFields,
    pub va_list: VaList,
    pub pointer: Scalar,
    /// `short`, `int`, `long`, `long long` and `__int128`.
    pub ints: [Scalar; 5],
    pub float: Scalar,
    pub double: Scalar,
    pub long_double: Scalar,
    pub float128: Scalar,
    pub long_double_digits: u64,
    pub size_type: IntKind,
    pub ptrdiff_type: IntKind,
    pub intptr_type: IntKind,
    pub wchar_type: IntKind,
    pub wint_type: IntKind,
    pub int16_type: IntKind,
    pub int32_type: IntKind,
    pub int64_type: IntKind,
    pub intmax_type: IntKind,
    /// `mode(word)`.
    pub word_size: u64,
    /// `__BIGGEST_ALIGNMENT__`.
    pub biggest_align: u64,
    /// What `aligned` means with no argument.
    pub default_align: u64,
    /// The most that a vector is aligned, or 0 for no limit.
    pub vector_align: u64,
    /// The most that `_Atomic` raises an alignment to.
    pub atomic_align: u64,
    /// The most that a `_BitInt` is aligned.
    pub bit_int_align: u64,
    /// Under [`BitFields::Dense`], the least that a zero-width bit-field aligns to.
    pub zero_width_align: u64,
}

impl Facts {
    pub(super) fn named(name: &str) -> Facts {
        let row = table::find(table::FACTS, name).expect("the table defines every set that it names");
        let mut row = Cells(row);
        let _name = row.text();
        Facts {
            is_big_endian: row.text() == "big",
            is_char_signed: row.text() == "signed",
            has_short_enums: row.text() == "short",
            bit_fields: match row.text() {
                "aapcs" => BitFields::Aapcs,
                "aix" => BitFields::Aix,
                "dense" => BitFields::Dense,
                "mingw" => BitFields::MinGw,
                "msvc" => BitFields::Msvc,
                _ => BitFields::SysV,
            },
            va_list: match row.text() {
                "char*" => VaList::CharPointer,
                "void*" => VaList::VoidPointer,
                _ => VaList::Record,
            },
            pointer: row.scalar(),
            ints: [row.scalar(), row.scalar(), row.scalar(), row.scalar(), row.scalar()],
            float: row.scalar(),
            double: row.scalar(),
            long_double: row.scalar(),
            float128: row.scalar(),
            long_double_digits: row.number(),
            size_type: row.kind(),
            ptrdiff_type: row.kind(),
            intptr_type: row.kind(),
            wchar_type: row.kind(),
            wint_type: row.kind(),
            int16_type: row.kind(),
            int32_type: row.kind(),
            int64_type: row.kind(),
            intmax_type: row.kind(),
            word_size: row.number(),
            biggest_align: row.number(),
            default_align: row.number(),
            vector_align: row.number(),
            atomic_align: row.number(),
            bit_int_align: row.number(),
            zero_width_align: row.number(),
        }
    }
}

struct Cells(&'static str);

impl Cells {
    fn text(&mut self) -> &'static str {
        table::next_cell(&mut self.0)
    }

    fn number(&mut self) -> u64 {
        self.scalar().size
    }

    /// Reads `size/align/preferred`, where a missing number repeats the one before it.
    fn scalar(&mut self) -> Scalar {
        let mut numbers = [0; 3];
        let mut last = 0;
        for &byte in self.text().as_bytes() {
            match byte {
                b'/' => last += 1,
                digit => numbers[last] = numbers[last] * 10 + u64::from(digit - b'0'),
            }
        }
        Scalar { size: numbers[0], align: numbers[last.min(1)], preferred_align: numbers[last] }
    }

    fn kind(&mut self) -> IntKind {
        let name = self.text();
        let kind = match name.strip_prefix("u").unwrap_or(name) {
            "short" => IntKind::Short,
            "int" => IntKind::Int,
            "long" => IntKind::Long,
            _ => IntKind::LongLong,
        };
        kind.with_sign(!name.starts_with("u"))
    }
}
