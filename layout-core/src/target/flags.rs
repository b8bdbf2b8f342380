//! The compiler flags that change layout.

/// What a command line says about layout. `None` leaves the choice to the target and compiler.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct LayoutFlags {
    /// `-fshort-enums`, `-fno-short-enums`.
    pub short_enums: Option<bool>,
    /// `-fpack-struct` with no number.
    pub pack_all: bool,
    /// `-fpack-struct=N`, `/ZpN`: the `#pragma pack` that holds when none is given.
    pub pack_struct: Option<u32>,
    /// `-fsigned-char`, `-funsigned-char`.
    pub signed_char: Option<bool>,
    /// `-fshort-wchar`, `-fno-short-wchar`.
    pub short_wchar: Option<bool>,
    /// `-mms-bitfields`, `-mno-ms-bitfields`.
    pub ms_bitfields: Option<bool>,
    /// `-fms-extensions`, `-fno-ms-extensions`.
    pub ms_extensions: Option<bool>,
    /// `-malign-double`, `-mno-align-double`.
    pub align_double: Option<bool>,
    /// `-mlong-double-64`, `-80` or `-128`.
    pub long_double_bits: Option<u32>,
    /// The bytes in x86's widest vector register: 0 for none, 8 with MMX, 16 with SSE, 32 with AVX, 64
    /// with AVX-512.
    pub vector_bytes: Option<u32>,
}
