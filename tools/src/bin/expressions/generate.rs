//! Random constant expressions.

use c_layout_core::{Abi, Compiler, IntKind};
use fastrand::Rng;

/// What the expressions may name.
pub const DECLARATIONS: &str = "
    enum Small { S0, S1, S5 = 5, SN = -3 };
    enum Plain { P0, P9 = 9, P200 = 200 };
    enum Wide { W0, WIDE = 0x100000000 };
    enum Unsigned { U1 = 1, UMAX = 0xffffffff };
    enum __attribute__((packed)) Tiny { T0, T255 = 255 };
    typedef unsigned char byte;
    struct Inner { char c; long l; short row[3][5]; };
    struct Outer {
        byte tag; double d; struct Inner inner[4]; union { int i; long long ll; }; struct Outer *next;
        unsigned narrow : 3; int whole : 16; unsigned long long wide : 40; int (*call)(int); char tail[];
    };
    struct __attribute__((packed)) Packed { char c; int i; long long ll __attribute__((aligned(2))); };
    extern struct Outer outer; extern struct Packed packed; extern const volatile short table[7][2];
    extern long function(void);
    static struct Inner listed[] = { 1, 2, 3, [3] = { 4 }, 5 }; static char text[] = \"a\\tb\" \"cd\";
";

const INTEGER_TYPES: &str = "char;signed char;unsigned char;short;unsigned short;int;unsigned;long;unsigned long;\
    long long;unsigned long long;_Bool;byte;enum Small;enum Plain;enum Wide;enum Tiny;const int";
const OTHER_TYPES: &str = "float;double;long double;void *;struct Outer;struct Packed;struct Inner[3];int (*)[5];\
    char *[3];void (*)(void);double _Complex;_Atomic(short)";
const ENUMERATORS: &str = "S0;S1;S5;SN;P9;P200;W0;WIDE;U1;UMAX;T255";
const CHARACTERS: &str = r"'a';'\0';'\n';'\377';'\x80';'ab';L'a';L'\xff';u'\u00e9';U'\U0001f600';'\''";
const FLOATS: &str = "0.0;1.5;2.5f;0.1;0.1f;1e3;3.;.25e-1;16777217.0;1e10;4294967295.5;0x1.8p3;0x1.fffffffp0f;\
    0x.1p-2;1e-3f;123456.789;7.0L;0.5L;__builtin_inf();1e38f";
const PLACES: &str = "outer;outer.tag;outer.d;outer.inner;outer.inner[1].row;outer.inner->row[2];outer.ll;outer.next;\
    *outer.next;outer.next->inner[0].l;packed.i;packed.ll;table;table[1];**table;listed;text;\"abc\";L\"abc\";\
    u\"a\" \"\\U0001f600\";&table;table + 1;outer.call(1);function();outer.narrow + 0;-outer.whole;outer.wide + 0;\
    outer.tag++;(char[]){1, 2, 3};(0, table);&outer.inner[3] - outer.inner;1 ? table[0] : 0";
const MEMBERS: &str = "tag;d;inner;inner[2];inner[1].l;inner[3].row[2][4];i;ll;next;call;tail;tail[9]";
const BINARY: &str = "+;-;*;/;%;&;|;^;<;>;<=;>=;==;!=;&&;||;+;-;*";
const COUNTS: &str = "popcount;popcountl;parityll;ffs;ffsll;bswap16;bswap32;bswap64";

pub struct Generator<'a> {
    pub rng: Rng,
    pub abi: &'a Abi,
}

impl Generator<'_> {
    fn pick(&mut self, list: &'static str) -> &'static str {
        self.rng.choice(list.split(';').collect::<Vec<_>>()).unwrap_or(list)
    }

    pub fn any(&mut self, depth: u32) -> String {
        if self.rng.u8(..8) == 0 { self.float(depth) } else { self.integer(depth) }
    }

    fn integer_type(&mut self) -> &'static str {
        match self.rng.u8(..12) {
            0 if self.abi.has_int128() => self.pick("__int128;unsigned __int128"),
            1 if self.abi.compiler() != Compiler::Gcc && self.abi.pointer_size() > 2 => {
                self.pick("_BitInt(7);unsigned _BitInt(16);_BitInt(32);unsigned _BitInt(50)")
            }
            _ => self.pick(INTEGER_TYPES),
        }
    }

    /// Mostly small, or next to a power of two, where types change.
    fn number(&mut self) -> String {
        let value = match self.rng.u8(..4) {
            0 | 1 => self.rng.u64(..20),
            2 => (1u64 << self.rng.choice([7, 8, 15, 16, 31, 32, 63]).unwrap_or(0)) - self.rng.u64(..2),
            _ => self.rng.u64(..) >> self.rng.u32(..64),
        };
        let suffix = self.pick(";;;;u;l;UL;ll;LLU");
        match self.rng.u8(..6) {
            0 => format!("0{value:o}{suffix}"),
            1 => format!("0b{value:b}{suffix}"),
            2 | 3 if value <= i64::MAX as u64 => format!("{value}{suffix}"),
            // The space keeps a sign after a final `e` out of the number.
            _ => format!("0x{value:x}{suffix} "),
        }
    }

    fn leaf(&mut self) -> String {
        match self.rng.u8(..16) {
            0 => self.pick(ENUMERATORS).into(),
            1 if self.abi.int_size(IntKind::Int) >= 4 => self.pick(CHARACTERS).into(),
            2 => format!("{}({})", self.pick("sizeof;_Alignof;__alignof__"), self.pick(OTHER_TYPES)),
            3 => format!("{}({})", self.pick("sizeof;_Alignof;__alignof__"), self.integer_type()),
            4 => format!("{}({})", self.pick("sizeof;sizeof;__alignof__"), self.pick(PLACES)),
            5 => format!("__builtin_offsetof(struct Outer, {})", self.pick(MEMBERS)),
            6 => format!("(__SIZE_TYPE__)&((struct Outer *)0)->{}", self.pick(MEMBERS)),
            7 => format!("__builtin_types_compatible_p({}, {})", self.integer_type(), self.integer_type()),
            _ => self.number(),
        }
    }

    fn integer(&mut self, depth: u32) -> String {
        let Some(less) = depth.checked_sub(1) else { return self.leaf() };
        match self.rng.u8(..20) {
            0 => self.leaf(),
            1 | 2 => format!("{} ({})", self.pick("-;~;!;+"), self.integer(less)),
            3..=5 => format!("({})({})", self.integer_type(), self.integer(less)),
            6 => format!("(({}) {} {})", self.integer(less), self.pick("<<;>>"), self.rng.u8(..20)),
            7 => format!("({} ? {} : {})", self.any(less), self.integer(less), self.integer(less)),
            8 => format!("sizeof({})", self.any(less)),
            9 => format!("({})({})", self.integer_type(), self.float(less)),
            10 => format!("(({}) {} ({}))", self.float(less), self.pick("<;>=;==;!=;&&"), self.any(less)),
            11 => match self.rng.u8(..5) {
                0 => format!("__builtin_{}({})", self.pick(COUNTS), self.integer(less)),
                1 => format!("__builtin_{}({} | 4)", self.pick("clz;ctzl;clzll"), self.leaf()),
                2 => format!(
                    "__builtin_choose_expr({}, {}, {})",
                    self.rng.u8(..2),
                    self.integer(less),
                    self.integer(less)
                ),
                3 => format!(
                    "_Generic({}, int: 1, unsigned: 2L, long: 3u, float: 4, char: 5, default: 6)",
                    self.any(less)
                ),
                _ => format!("((short *){} + {} - (short *)8)", 2 * self.rng.u16(..999), self.rng.u8(..)),
            },
            // With no parentheses, so that precedence counts.
            12..=15 => format!("{} {} {}", self.integer(less), self.pick(BINARY), self.integer(less)),
            _ => format!("({} {} {})", self.integer(less), self.pick(BINARY), self.integer(less)),
        }
    }

    fn float(&mut self, depth: u32) -> String {
        let Some(less) = depth.checked_sub(1) else { return self.pick(FLOATS).into() };
        match self.rng.u8(..6) {
            0 => self.pick(FLOATS).into(),
            1 => format!("({})({})", self.pick("float;double"), self.any(less)),
            2 => format!("-({})", self.float(less)),
            3 => format!("({} ? {} : {})", self.integer(less), self.float(less), self.any(less)),
            _ => format!("({} {} ({}))", self.float(less), self.pick("+;-;*;/"), self.any(less)),
        }
    }
}
