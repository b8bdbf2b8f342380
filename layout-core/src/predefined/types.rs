//! The macros that describe the target's types, such as `__SIZE_TYPE__` and `__DBL_MAX__`.

use crate::target::{Abi, Compiler, FloatKind, IntKind};

/// The limits of the floating formats. The first row names the columns, and each other row starts with
/// the bits of precision.
const FLOAT_FORMATS: &str = "\
MANT_DIG DIG DECIMAL_DIG MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP MAX MIN EPSILON DENORM_MIN
24 6 9 (-125) 128 (-37) 38 3.40282346638528859811704183484516925e+38 1.17549435082228750796873653722224568e-38 \
1.19209289550781250000000000000000000e-7 1.40129846432481707092372958328991613e-45
53 15 17 (-1021) 1024 (-307) 308 1.79769313486231570814527423731704357e+308 \
2.22507385850720138309023271733240406e-308 2.22044604925031308084726333618164062e-16 \
4.94065645841246544176568792868221372e-324
64 18 21 (-16381) 16384 (-4931) 4932 1.18973149535723176502126385303097021e+4932 \
3.36210314311209350626267781732175260e-4932 1.08420217248550443400745280086994171e-19 \
3.64519953188247460252840593361941982e-4951
106 31 33 (-968) 1024 (-291) 308 1.79769313486231580793728971405301199e+308 \
2.00416836000897277799610805135016205e-292 4.94065645841246544176568792868221372e-324 \
4.94065645841246544176568792868221372e-324
113 33 36 (-16381) 16384 (-4931) 4932 1.18973149535723176508575932662800702e+4932 \
3.36210314311209350626267781732175260e-4932 1.92592994438723585305597794258492732e-34 \
6.47517511943802511092443895822764655e-4966";

struct Writer<'a> {
    abi: &'a Abi,
    text: &'a mut String,
}

pub(super) fn push_macros(abi: &Abi, text: &mut String) {
    let mut writer = Writer { abi, text };
    writer.integers();
    writer.floats();
    // MSVC has none of these macros. The ones above are kept for our own headers.
    if abi.compiler() != Compiler::Msvc {
        writer.machine();
    } else if !abi.is_signed(IntKind::Char) {
        *text += "#define _CHAR_UNSIGNED 1\n";
    }
}

/// The type of `int_fastN_t` in the target's C library, where that is not the type of `intN_t`.
pub(crate) fn libc_fast_type(abi: &Abi, size: u64) -> Option<IntKind> {
    let target = abi.target();
    let word = if abi.pointer_size() == 8 { IntKind::Long } else { IntKind::Int };
    match (target.os(), target.env(), size) {
        (_, _, 8) => None,
        ("linux" | "hurd", "gnu" | "uclibc", 2..) | ("android", _, 2..) => Some(word),
        ("linux" | "emscripten" | "solaris" | "illumos", _, 2..) | (_, "msvc", 2..) => Some(IntKind::Int),
        ("freebsd" | "netbsd" | "openbsd" | "dragonfly", ..) => Some(IntKind::Int),
        ("none" | "rtems" | "nuttx" | "vexos", ..) | (_, "newlib", _)
            if abi.compiler() == Compiler::Gcc && abi.int_size(IntKind::Int) == 4 =>
        {
            Some(IntKind::Int)
        }
        _ => None,
    }
}

impl Writer<'_> {
    /// Writes `#define __{name}{suffix} {value}`.
    fn define(&mut self, name: &str, suffix: &str, value: &str) {
        let parts = ["#define __", name, suffix, " ", value, "\n"];
        let mut index = 0;
        while index < parts.len() {
            self.text.push_str(parts[index]);
            index += 1;
        }
    }

    fn number(&mut self, name: &str, suffix: &str, value: u64) {
        self.define(name, suffix, &value.to_string());
    }

    /// The suffix that gives a literal the promoted type of `kind`.
    fn suffix(&self, kind: IntKind) -> &'static str {
        match kind {
            IntKind::UnsignedShort if self.abi.int_size(kind) == self.abi.int_size(IntKind::Int) => "U",
            IntKind::UnsignedInt => "U",
            IntKind::Long => "L",
            IntKind::UnsignedLong => "UL",
            IntKind::LongLong => "LL",
            IntKind::UnsignedLongLong => "ULL",
            _ => "",
        }
    }

    fn max(&mut self, name: &str, kind: IntKind) {
        let max = u64::MAX >> (64 - 8 * self.abi.int_size(kind) + u64::from(self.abi.is_signed(kind)));
        self.define(name, "_MAX__", &format!("{max}{}", self.suffix(kind)));
    }

    fn width(&mut self, name: &str, kind: IntKind) {
        self.number(name, "_WIDTH__", 8 * self.abi.int_size(kind));
    }

    fn typedef(&mut self, name: &str, kind: IntKind) {
        self.define(name, "_TYPE__", kind.spelling());
        self.max(name, kind);
    }

    /// A signed type and its unsigned twin, with the macros that make their constants if `has_constants`.
    fn pair(&mut self, name: &str, kind: IntKind, has_constants: bool) {
        for (name, kind) in [(name, kind), (&format!("U{name}"), kind.with_sign(false))] {
            self.typedef(name, kind);
            let suffix = self.suffix(kind);
            if has_constants {
                self.define(
                    name,
                    "_C(c)",
                    &if suffix.is_empty() { "c".into() } else { format!("c ## {suffix}") },
                );
                if self.abi.compiler() == Compiler::Clang {
                    self.define(name, "_C_SUFFIX__", suffix);
                }
            }
        }
    }

    fn integers(&mut self) {
        let (abi, is_gcc) = (self.abi, self.abi.compiler() == Compiler::Gcc);
        for (name, kind) in [
            ("SCHAR", IntKind::SignedChar),
            ("SHRT", IntKind::Short),
            ("INT", IntKind::Int),
            ("LONG", IntKind::Long),
            ("LONG_LONG", IntKind::LongLong),
        ] {
            self.max(name, kind);
            if is_gcc || !matches!(name, "SCHAR" | "LONG_LONG") {
                self.width(name, kind);
            }
        }
        for (name, kind) in [
            ("SIZE", abi.size_type()),
            ("PTRDIFF", abi.ptrdiff_type()),
            ("WCHAR", abi.wchar_type()),
            ("WINT", abi.wint_type()),
        ] {
            self.typedef(name, kind);
            self.width(name, kind);
            if abi.compiler() != Compiler::Msvc {
                self.number("SIZEOF_", &format!("{name}_T__"), abi.int_size(kind));
            }
            match (name.starts_with('W'), is_gcc, abi.is_signed(kind)) {
                (true, true, true) => self.define(name, "_MIN__", &format!("(-__{name}_MAX__ - 1)")),
                (true, true, false) => self.define(name, "_MIN__", &format!("0{}", self.suffix(kind))),
                (true, false, false) => self.define(name, "_UNSIGNED__", "1"),
                _ => {}
            }
        }
        self.pair("INTMAX", abi.intmax_type(), true);
        self.width("INTMAX", abi.intmax_type());
        self.pair("INTPTR", abi.intptr_type(), false);
        self.width("INTPTR", abi.intptr_type());
        for size in [1, 2, 4, 8] {
            let Some(kind) = abi.int_of_size(size, true) else { continue };
            let is_long = size == 8
                && abi.int_size(IntKind::Long) == 8
                && !abi.target().is_apple()
                && !abi.target().arch().starts_with("wasm");
            let least = if is_long { IntKind::Long } else { kind };
            let fast = if is_gcc { libc_fast_type(abi, size).unwrap_or(least) } else { least };
            self.pair(&format!("INT{}", 8 * size), kind, true);
            for (name, kind) in [("INT_LEAST", least), ("INT_FAST", fast)] {
                let name = format!("{name}{}", 8 * size);
                self.pair(&name, kind, false);
                self.width(&name, kind);
            }
        }
    }

    fn floats(&mut self) {
        let double = if self.abi.float_size(FloatKind::Double) == 8 { 53 } else { 24 };
        let names = FLOAT_FORMATS.lines().next().unwrap_or("");
        for (name, digits, suffix) in
            [("FLT_", 24, "F"), ("DBL_", double, ""), ("LDBL_", self.abi.long_double_digits(), "L")]
        {
            let start = format!("{digits} ");
            let row = FLOAT_FORMATS.lines().find(|row| row.starts_with(&start)).unwrap_or("");
            let mut columns = names.split(' ');
            for value in row.split(' ') {
                let (column, suffix) =
                    (columns.next().unwrap_or(""), if value.len() > 10 { suffix } else { "" });
                *self.text += &format!("#define __{name}{column}__ {value}{suffix}\n");
            }
        }
        if self.abi.target().arch() == "m68k"
            && self.abi.long_double_digits() == 64
            && self.abi.compiler() == Compiler::Gcc
        {
            // Its extended format reaches one power of two lower than x87's.
            self.define("LDBL_MIN_EXP", "__", "(-16382)");
            self.define("LDBL_MIN", "__", "1.68105157155604675313e-4932L");
            self.define("LDBL_DENORM_MIN", "__", "1.82259976594123730126e-4951L");
        }
        self.define("DECIMAL_DIG", "__", "__LDBL_DECIMAL_DIG__");
    }

    fn machine(&mut self) {
        let abi = self.abi;
        for (name, size) in [
            ("SHORT__", abi.int_size(IntKind::Short)),
            ("INT__", abi.int_size(IntKind::Int)),
            ("LONG__", abi.int_size(IntKind::Long)),
            ("LONG_LONG__", abi.int_size(IntKind::LongLong)),
            ("INT128__", if abi.has_int128() { 16 } else { 0 }),
            ("POINTER__", abi.pointer_size()),
            ("FLOAT__", abi.float_size(FloatKind::Float)),
            ("DOUBLE__", abi.float_size(FloatKind::Double)),
            ("LONG_DOUBLE__", abi.float_size(FloatKind::LongDouble)),
        ] {
            if size != 0 {
                self.number("SIZEOF_", name, size);
            }
        }
        if abi.compiler() == Compiler::Gcc {
            self.define("FLOAT_WORD_ORDER", "__", "__BYTE_ORDER__");
        }
        self.number("BIGGEST_ALIGNMENT", "__", abi.biggest_align());
        if !abi.is_signed(IntKind::Char) {
            self.define("CHAR_UNSIGNED", "__", "1");
        }
        if matches!(abi.target().arch(), "arm" | "aarch64") {
            self.number("ARM_SIZEOF_", "WCHAR_T", if abi.flags().short_wchar == Some(true) { 2 } else { 4 });
            self.number("ARM_SIZEOF_", "MINIMAL_ENUM", if abi.has_short_enums() { 1 } else { 4 });
        }
        if abi.target().abi() == "ilp32" && abi.target().arch() == "aarch64" {
            *self.text += "#undef __LP64__\n#undef _LP64\n#define __ILP32__ 1\n#define _ILP32 1\n";
        }
        if let Some(bits @ (64 | 128)) = abi.flags().long_double_bits {
            self.number("LONG_DOUBLE_", &format!("{bits}__"), 1);
        }
        if abi.flags().long_double_bits == Some(64) {
            *self.text +=
                "#undef __LONG_DOUBLE_128__\n#undef __LONGDOUBLE128\n#undef __LONG_DOUBLE_IBM128__\n";
        }
    }
}
