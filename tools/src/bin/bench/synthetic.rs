//! Headers of any size, and the Rust that matches them.

/// A field's type in C and in Rust, and its size, which is also its alignment on 64-bit targets.
const TYPES: [(&str, &str, usize); 7] = [
    ("int", "::core::ffi::c_int", 4),
    ("unsigned char", "u8", 1),
    ("double", "f64", 8),
    ("unsigned short", "u16", 2),
    ("const char *", "*const ::core::ffi::c_char", 8),
    ("float", "f32", 4),
    ("long long", "i64", 8),
];

/// So many structs, `S0` and on, of so many fields each.
#[derive(Clone, Copy)]
pub struct Structs {
    pub count: usize,
    pub fields: usize,
}

impl Structs {
    fn each(self, text: impl Fn(usize) -> String) -> String {
        (0..self.count).map(text).collect()
    }

    fn field_types(self, index: usize) -> impl Iterator<Item = (usize, (&'static str, &'static str, usize))> {
        (0..self.fields).map(move |field| (field, TYPES[(index + field) % TYPES.len()]))
    }

    pub fn c(self) -> String {
        self.each(|index| {
            let fields: String =
                self.field_types(index).map(|(field, (ty, ..))| format!("    {ty} f{field};\n")).collect();
            format!("struct S{index} {{\n{fields}}};\n")
        })
    }

    /// The structs, with `attribute` on each.
    pub fn rust(self, attribute: &str) -> String {
        self.each(|index| {
            let fields: String = self
                .field_types(index)
                .map(|(field, (_, ty, _))| format!("    pub f{field}: {ty},\n"))
                .collect();
            format!("{attribute}\n#[repr(C)]\npub struct S{index} {{\n{fields}}}\n")
        })
    }

    /// Assertions of size, alignment and offsets, in the form that bindgen gives them.
    pub fn assertions(self) -> String {
        self.each(|index| {
            let (mut end, mut align, mut offsets) = (0usize, 1, String::new());
            for (field, (.., size)) in self.field_types(index) {
                let offset = end.next_multiple_of(size);
                offsets += &format!(
                    "    [\"Offset of field: S{index}::f{field}\"][::core::mem::offset_of!(S{index}, f{field}) - {offset}usize];\n"
                );
                (end, align) = (offset + size, align.max(size));
            }
            let size = end.next_multiple_of(align);
            format!(
                "const _: () = {{\n    [\"Size of S{index}\"][::core::mem::size_of::<S{index}>() - {size}usize];\n    \
                 [\"Alignment of S{index}\"][::core::mem::align_of::<S{index}>() - {align}usize];\n{offsets}}};\n"
            )
        })
    }
}

/// So many function-like macros, each used once.
pub fn macros(count: usize) -> String {
    (0..count).map(|n| format!("#define ADD{n}(x) ((x) + {n})\nextern char array{n}[ADD{n}(1)];\n")).collect()
}

/// The `n`th of many guarded headers. Each includes the first again, as real ones do.
pub fn guarded_header(n: usize) -> String {
    format!("#ifndef H{n}\n#define H{n}\n#include \"h0.h\"\nstruct H{n}_s {{ int a; char *b; }};\n#endif\n")
}
