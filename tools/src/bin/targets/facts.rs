//! Measures one row of facts from a compiler.

use anyhow::{Result, ensure};
use c_layout_tools::{Judge, Spec};

/// Declarations that the questions use. A type that the compiler lacks is `struct none`.
const SOURCE: &str = r"
struct none { char c[99]; };
#ifdef __SIZEOF_INT128__
typedef __int128 int128;
#else
typedef struct none int128;
#endif
#if !defined __clang__ && defined __FLT128_MANT_DIG__
typedef _Float128 float128;
#elif defined __SIZEOF_FLOAT128__ || defined __FLOAT128__
typedef __float128 float128;
#elif __LDBL_MANT_DIG__ == 113
typedef long double float128;
#else
typedef struct none float128;
#endif
#if defined __BITINT_MAXWIDTH__ && !(__bpf__ || __m68k__ || __MSP430__ || __AVR__ || __XTENSA__)
#define BIT_INT_ALIGN _Alignof(_BitInt(__BITINT_MAXWIDTH__ < 512 ? __BITINT_MAXWIDTH__ : 512))
#else
#define BIT_INT_ALIGN 0
#endif
#define PLACE(T) __builtin_offsetof(struct { char c; T it; }, it)
#define KIND(T) _Generic((T)0, short: 0, unsigned short: 1, int: 2, unsigned: 3, long: 4, unsigned long: 5, \
    long long: 6, unsigned long long: 7)
#define ATOMIC(N) (_Alignof(_Atomic struct { char c[N]; }))
#define MAX(A, B) ((A) > (B) ? (A) : (B))
typedef int word __attribute__((mode(word)));
typedef char vector __attribute__((vector_size(128)));
enum small { SMALL };
struct empty {};
struct mixed { char a : 1; short b : 1; };
struct straddle { char a : 7; char b : 7; char c : 2; char it; };
struct unnamed { char c; long : 1; };
struct zero { char c; char : 0; char it; };
struct leading { double d; char c; };
";

const KINDS: &[&str] = &["short", "ushort", "int", "uint", "long", "ulong", "llong", "ullong"];

/// How to ask for one cell.
enum Question {
    /// An expression that picks one of these words.
    Choice(&'static str, &'static [&'static str]),
    /// The size and alignments of a type.
    Scalar(&'static str),
    /// Which integer type a macro names.
    Kind(&'static str),
    Number(&'static str),
}
use Question::{Choice, Kind, Number, Scalar};

const BIT_FIELDS: &str = "sizeof(struct empty) ? 0 : sizeof(struct mixed) > 2 && _Alignof(struct mixed) == 2 ? 1 \
    : sizeof(struct leading) > sizeof(double) + _Alignof(double) ? 2 \
    : __builtin_offsetof(struct straddle, it) == 2 ? 3 \
    : _Alignof(struct unnamed) > 1 ? 4 : 5";
const VA_LIST: &str = "__builtin_types_compatible_p(__builtin_va_list, char *) ? 0 \
    : __builtin_types_compatible_p(__builtin_va_list, void *) ? 1 : 2";

/// In the order in which the core reads them.
const COLUMNS: &[(&str, Question)] = &[
    ("order", Choice("__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__", &["little", "big"])),
    ("char", Choice("(char)-1 < 0", &["unsigned", "signed"])),
    ("enums", Choice("sizeof(enum small) == 1", &["int", "short"])),
    ("bits", Choice(BIT_FIELDS, &["msvc", "mingw", "aix", "dense", "aapcs", "sysv"])),
    ("va_list", Choice(VA_LIST, &["char*", "void*", "record"])),
    ("ptr", Scalar("void *")),
    ("short", Scalar("short")),
    ("int", Scalar("int")),
    ("long", Scalar("long")),
    ("llong", Scalar("long long")),
    ("i128", Scalar("int128")),
    ("float", Scalar("float")),
    ("double", Scalar("double")),
    ("ldouble", Scalar("long double")),
    ("f128", Scalar("float128")),
    ("digits", Number("__LDBL_MANT_DIG__")),
    ("size", Kind("__SIZE_TYPE__")),
    ("ptrdiff", Kind("__PTRDIFF_TYPE__")),
    ("intptr", Kind("__INTPTR_TYPE__")),
    ("wchar", Kind("__WCHAR_TYPE__")),
    ("wint", Kind("__WINT_TYPE__")),
    ("int16", Kind("__INT16_TYPE__")),
    ("int32", Kind("__INT32_TYPE__")),
    ("int64", Kind("__INT64_TYPE__")),
    ("intmax", Kind("__INTMAX_TYPE__")),
    ("word", Number("sizeof(word)")),
    ("biggest", Number("__BIGGEST_ALIGNMENT__")),
    ("aligned", Number("__alignof__(struct { char c __attribute__((aligned)); })")),
    ("vector", Number("PLACE(vector) % sizeof(vector)")),
    ("atomic", Number("MAX(MAX(MAX(ATOMIC(16), ATOMIC(8)), ATOMIC(4)), ATOMIC(2))")),
    ("bitint", Number("BIT_INT_ALIGN")),
    ("zero", Number("__builtin_offsetof(struct zero, it)")),
];

impl Question {
    fn expressions(&self) -> Vec<String> {
        match self {
            Choice(expression, _) | Number(expression) => vec![(*expression).to_owned()],
            Scalar(ty) => {
                ["sizeof", "_Alignof", "__alignof__"].map(|operator| format!("{operator}({ty})")).into()
            }
            Kind(ty) => vec![format!("KIND({ty})")],
        }
    }

    fn cell(&self, values: &[u64]) -> String {
        match (self, values) {
            (Choice(_, words), _) => words[values[0] as usize].to_owned(),
            (Kind(_), _) => KINDS[values[0] as usize].to_owned(),
            (Scalar(_), [99, ..]) => "0".to_owned(),
            (_, [size, align, preferred]) if preferred != align => format!("{size}/{align}/{preferred}"),
            (_, [size, align, _]) if align != size => format!("{size}/{align}"),
            _ => values[0].to_string(),
        }
    }
}

/// One cell for each column.
#[derive(Clone, PartialEq)]
pub struct Facts(Vec<String>);

impl Facts {
    pub fn measure(judge: &Judge) -> Result<Facts> {
        let expressions: Vec<String> =
            COLUMNS.iter().flat_map(|(_, question)| question.expressions()).collect();
        let mut values = judge.values(SOURCE, &expressions)?.into_iter();
        let cell = |(_, question): &(&str, Question)| {
            question.cell(&values.by_ref().take(question.expressions().len()).collect::<Vec<_>>())
        };
        Ok(Facts(COLUMNS.iter().map(cell).collect()))
    }

    /// gcc 12 has no `_BitInt`. Later ones follow the same processor ABIs as clang.
    pub fn with_bit_ints_of(mut self, clang: Option<&Facts>) -> Facts {
        if let Some(clang) = clang {
            self.0[column("bitint")].clone_from(&clang.0[column("bitint")]);
        }
        self
    }

    pub fn with_short_enums(mut self, is_short: bool) -> Facts {
        self.0[column("enums")] = if is_short { "short" } else { "int" }.to_owned();
        self
    }

    /// Fails if the compiler was set up for some other machine than rustc means.
    pub fn check_against(&self, spec: &Spec) -> Result<()> {
        let size = |name| self.0[column(name)].split('/').next().and_then(|size| size.parse::<u64>().ok());
        ensure!(size("ptr") == Some(spec.pointer_bits / 8), "rustc has another size of pointer");
        ensure!(size("int") == Some(spec.int_bits / 8), "rustc has another size of int");
        ensure!((self.0[column("order")] == "big") == spec.is_big_endian, "rustc has the other byte order");
        Ok(())
    }
}

fn column(name: &str) -> usize {
    COLUMNS.iter().position(|column| column.0 == name).expect("a column's name")
}

/// Writes named sets under a heading, in aligned columns.
pub fn tabulate(sets: &[(String, Facts)]) -> String {
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for (name, facts) in sets {
        rows.push(std::iter::once(name).chain(&facts.0).map(String::as_str).collect());
    }
    rows.sort();
    rows.insert(0, std::iter::once("facts").chain(COLUMNS.iter().map(|column| column.0)).collect());
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..=COLUMNS.len()).map(width).collect();
    let line = |row: &Vec<&str>| {
        let cells: String = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$} ")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
