//! Random built-in types, enums and typedefs.

use c_layout_core::{FloatKind, IntKind};

use super::{Generator, Named};

impl Generator<'_> {
    pub(super) fn integer(&mut self) -> Named {
        if !self.is_gcc() && self.wild(0.05) {
            let bits = self.pick(&[2, 7, 8, 9, 17, 24, 32, 33, 64, 65, 100, 128]);
            let sign = self.pick(&["", "unsigned "]);
            return Named { bits, ..Named::plain(format!("{sign}_BitInt({bits})")) };
        }
        if self.chance(0.06) {
            return Named { bits: 1, ..Named::plain(if self.abi.is_cpp() { "bool" } else { "_Bool" }) };
        }
        let kind = if self.abi.has_int128() && self.wild(0.06) {
            self.pick(&[IntKind::Int128, IntKind::UnsignedInt128])
        } else if self.abi.is_cpp() && self.chance(0.15) {
            self.pick(&[IntKind::WChar, IntKind::Char16, IntKind::Char32])
        } else {
            self.pick(&IntKind::ALL[..=IntKind::UnsignedLongLong as usize])
        };
        Named { bits: 8 * self.abi.int_size(kind), ..Named::plain(kind.spelling()) }
    }

    fn floating(&mut self) -> Named {
        let mut name = self.pick(&["float", "double", "double", "long double"]);
        if self.wild(0.15) && !self.abi.is_cpp() {
            let has_128 = self.abi.float_size(FloatKind::Float128) != 0;
            let names: &[&str] = match (self.is_gcc(), has_128) {
                (true, true) => &["_Float16", "_Float32", "_Float64", "_Float32x", "_Float64x", "_Float128"],
                (true, false) => &["_Float32", "_Float64", "_Float32x"],
                (false, true) => &["_Float16", "__bf16", "__fp16", "__float128"],
                (false, false) => &["_Float16", "__bf16", "__fp16"],
            };
            name = self.pick(names);
        } else if self.is_gcc() && self.abi.target().arch().starts_with("x86") && self.wild(0.05) {
            name = self.pick(&["__float80", "__float128", "_Decimal32", "_Decimal64", "_Decimal128"]);
        }
        if self.wild(0.2) {
            name = self.pick(&[name, name, name, "char", "int", "long long"]);
            return Named::plain(format!("{name} _Complex"));
        }
        Named::plain(name)
    }

    /// A type that a declaration can begin with.
    pub(super) fn specifier(&mut self) -> Named {
        let mut ty = match self.rng.u32(..100) {
            0..40 if !self.declared.is_empty() => self.pick(&self.declared.clone()),
            0..78 => self.integer(),
            78..97 => self.floating(),
            _ if self.abi.is_cpp() && self.chance(0.5) => Named::plain("decltype(nullptr)"),
            _ => Named { is_array: true, ..Named::plain("__builtin_va_list") },
        };
        if self.wild(0.04) {
            ty.name = format!("__typeof__({})", ty.name);
        }
        if !ty.is_array && !self.abi.is_cpp() && self.wild(0.08) {
            ty.name = if self.chance(0.7) {
                format!("_Atomic({})", ty.name)
            } else {
                format!("_Atomic {}", ty.name)
            };
            ty.bits = 0;
        }
        if self.chance(0.15) {
            ty.name += if self.abi.is_cpp() { " volatile" } else { self.pick(&[" const", " volatile"]) };
        }
        ty
    }

    pub(super) fn dimensions(&mut self) -> String {
        let len = if self.wild(0.1) { 0 } else { self.pick(&[1, 1, 2, 2, 3, 4, 5, 8, 13]) };
        if self.chance(0.15) { format!("[{len}][{}]", self.rng.u32(1..4)) } else { format!("[{len}]") }
    }

    pub(super) fn typedef(&mut self) {
        let name = self.name("T$_");
        let mut ty = if self.wild(0.2) {
            self.vector(&name)
        } else if self.wild(0.08) {
            self.with_mode(&name)
        } else {
            self.alias(&name)
        };
        ty.name = name;
        self.line(";");
        self.declared.push(ty);
    }

    fn alias(&mut self, name: &str) -> Named {
        let mut ty = self.specifier();
        let mut dimensions = String::new();
        if !ty.is_aligned && self.chance(0.2) {
            dimensions = self.dimensions();
            ty = Named { is_array: true, ..Named::plain(ty.name) };
        }
        if self.abi.is_cpp() && self.chance(0.3) {
            self.line(format!("using {name} = {}{dimensions}", ty.name));
            return ty;
        }
        self.line("typedef");
        let mut start = self.text.len();
        if !self.avoids_msvc_corners() {
            self.declspec(0.15);
            self.gnu_attributes(0.1, true);
        }
        ty.is_aligned |= self.text.len() > start;
        self.line(format!("{} {name}{dimensions}", ty.name));
        start = self.text.len();
        if !self.avoids_msvc_corners() {
            self.gnu_attributes(0.35, true);
        } else if self.wild(0.2) {
            // Nothing else is aligned further, so this never lowers.
            self.line("__attribute__((aligned(128)))");
        }
        ty.is_aligned |= self.text.len() > start;
        ty
    }

    fn vector(&mut self, name: &str) -> Named {
        let element = self.pick(&["char", "short", "int", "unsigned long", "long long", "float", "double"]);
        let attribute = if !self.is_gcc() && self.chance(0.4) {
            format!("ext_vector_type({})", self.pick(&[1, 2, 3, 3, 4, 5, 8]))
        } else {
            format!("vector_size({} * sizeof({element}))", self.pick(&[1, 2, 2, 4, 4, 8, 16]))
        };
        self.line(format!("typedef {element} {name} __attribute__(({attribute}))"));
        if !self.avoids_msvc_corners() {
            self.gnu_attributes(0.15, true);
        }
        Named::plain(name)
    }

    fn with_mode(&mut self, name: &str) -> Named {
        let modes =
            [("QI", 8), ("HI", 16), ("__SI__", 32), ("DI", 64), ("word", 8), ("pointer", 16), ("byte", 8)];
        let (mut mode, mut bits) = self.pick(&modes);
        let mut base = self.pick(&["int", "unsigned", "char", "long long"]);
        if self.chance(0.2) {
            (base, mode, bits) = self.pick(&[("double", "SF", 0), ("float", "DF", 0)]);
        } else if self.abi.has_int128() && self.chance(0.1) {
            (mode, bits) = ("TI", 128);
        }
        self.line(format!("typedef {base} {name} __attribute__((mode({mode})))"));
        Named { bits, ..Named::plain(name) }
    }

    pub(super) fn enumeration(&mut self) {
        let tag = self.name("E$_");
        let is_scoped = self.abi.is_cpp() && self.chance(0.3);
        self.line(if is_scoped { "enum class" } else { "enum" });
        // Debian's gcc for AVR is version 5, which still aligned enums.
        let is_old_gcc = self.is_gcc() && self.abi.target().arch() == "avr";
        let may_align = !self.avoids_msvc_corners() && !is_old_gcc && self.chance(0.4);
        let start = self.text.len();
        self.gnu_attributes(0.15, may_align);
        let mut values = vec!["0", "1", "-1", "127", "128", "255", "256", "-128", "-129", "32767", "-32768"];
        if self.wild(0.5) {
            values.extend(["32768", "65535", "65536", "-32769", "0x7fffffff", "0x80000000", "0xffffffff"]);
            values.extend(["0x100000000", "-0x80000001LL", "0x7fffffffffffffff"]);
        }
        if (self.abi.is_cpp() || !self.is_gcc()) && self.wild(0.2) {
            let fixed = self.pick(&IntKind::ALL[..=IntKind::UnsignedLongLong as usize]).spelling();
            self.line(format!("{tag} : {fixed} {{"));
            values = vec!["0", "1", "100"];
        } else {
            self.line(format!("{tag} {{"));
        }
        for _ in 0..self.rng.u32(1..4) {
            let (name, value) = (self.name("K$_"), self.pick(&values));
            self.line(format!("{name} = {value},"));
        }
        self.line("}");
        self.gnu_attributes(0.25, may_align);
        let is_aligned = self.text[start..].contains("aligned");
        self.line(";");
        // C++ would allow a bit-field wider than the enum, which is not modelled.
        let bits = if self.abi.is_cpp() { 8 } else { self.pick(&[8, 8, 8, 16]) };
        self.declared.push(Named { bits, is_aligned, ..Named::plain(format!("enum {tag}")) });
    }
}
