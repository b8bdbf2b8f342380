//! The values that `eval` gives. `fixtures/constants.c` has the rules of arithmetic.

use c_layout_core::Value;

use crate::{LINUX, file, int};

const SOURCE: &str = r#"
    #define VERSION "1." MINOR
    #define MINOR "2"
    #define FAILED ((void *)-1)
    #define LIST 1, 2
    static const unsigned char CUT = 300, NEXT = CUT + 1;
    static const char NAME[] = "na" "me", *const POINTER = "p";
    static const float THIRD = 1.0 / 3;
    struct TAG { int p; char c; int arr[3]; int bits : 2; } myTag[3];
    struct Opaque; int variable;
"#;

#[test]
fn values_of_every_kind() {
    let narrow = |text: &str| Value::Text { units: text.bytes().map(u32::from).collect(), unit_size: 1 };
    let mut unit = file(LINUX, SOURCE);
    for (expression, value) in [
        ("VERSION", narrow("1.2")),
        ("NAME", narrow("name")),
        ("POINTER", narrow("p")),
        (r#"(const char *)("\x41\0é")"#, narrow("A\0é")),
        (r#"u"a" "\U0001f600""#, Value::Text { units: vec![0x61, 0xd83d, 0xde00], unit_size: 2 }),
        ("VERSION[2]", Value::Int(0x32)),
        ("NEXT", Value::Int(45)),
        ("FAILED", Value::Int(u64::MAX.into())),
        ("~(unsigned __int128)0", Value::Int(-1)),
        ("THIRD", Value::Float(f64::from(1f32 / 3.0))),
        ("-0x1.8p-1", Value::Float(-0.75)),
        ("3.141592653589793238462643383279502884L", Value::Float(std::f64::consts::PI)),
        ("-__builtin_inff()", Value::Float(f64::NEG_INFINITY)),
    ] {
        assert_eq!(unit.eval(expression).unwrap().value, value, "{expression}");
    }
}

#[test]
fn the_target_and_the_flags_decide() {
    let tag = "struct TAG { int p; char c; int arr[3]; }; struct TAG myTag[3];";
    assert_eq!(int(&mut file(LINUX, tag), "sizeof(myTag)"), 60);
    assert_eq!(int(&mut file("x86_64 -fpack-struct", tag), "sizeof(myTag)"), 51);
    assert_eq!(int(&mut file("i686", SOURCE), "FAILED"), u32::MAX.into());
    assert_eq!(int(&mut file("aarch64", ""), "'\\377'"), 255);
    assert_eq!(int(&mut file("msp430", ""), "0xffff + 1"), 0);
}

#[test]
fn what_has_no_value_is_an_error_that_says_why() {
    let mut unit = file(LINUX, SOURCE);
    for (expression, message) in [
        ("variable + 1", "`variable` is not"),
        ("absent", "`absent` is not declared"),
        ("LIST", "expected the end"),
        ("1 +", "expected a value"),
        ("1 % 0", "divides by zero"),
        ("1 << 32", "shifts by"),
        ("(int)1e10", "outside the integer type's range"),
        ("(long)9007199254740993.0L", "precision"),
        ("1e400L", "precision"),
        ("1.5 % 2", "`%` cannot be used on `double` and `int`"),
        ("&variable", "cannot be worked out"),
        ("sizeof(struct Opaque)", "incomplete"),
        ("sizeof(int[variable])", "variable-length array"),
        ("sizeof myTag->bits", "bit-field"),
        ("offsetof(struct TAG, bits)", "bit-field"),
        ("offsetof(struct TAG, absent)", "has no member `absent`"),
        ("__builtin_frame_address(0)", "not supported"),
        ("99999999999999999999", "too large"),
        ("1.5x", "not a valid number"),
    ] {
        let error = unit.eval(expression).err().unwrap_or_else(|| panic!("{expression} has a value"));
        assert!(error.message.contains(message), "{expression}: {error}");
    }
    assert_eq!(int(&mut unit, "offsetof(struct TAG, arr[1])"), 12);
}

/// The numbers are those of gcc 12 and clang 22.
#[test]
fn what_gcc_derives_from_a_bit_field_or_an_address_is_right_or_refused() {
    let source = "struct { int a : 3; long m : 3; } b; int al __attribute__((aligned(64))); long *lp;
        struct __attribute__((packed)) { char c; int i; } p;";
    let (mut gcc, mut clang) = (file(LINUX, source), file("x86_64 clang", source));
    for (expression, of_clang) in [
        ("sizeof(b.a = 1)", 4),
        ("sizeof(b.m += 1)", 8),
        ("sizeof(b.a++)", 4),
        ("sizeof(--b.a)", 4),
        ("sizeof(0, b.a)", 4),
        ("sizeof(__typeof__(b.a = 1))", 4),
        ("__alignof__(*&al)", 4),
        ("__alignof__((&al)[0])", 4),
        ("__alignof__(*&p.i)", 4),
        ("__alignof__(*(char *)lp)", 1),
    ] {
        assert_eq!(int(&mut clang, expression), of_clang, "{expression}");
        assert!(gcc.eval(expression).unwrap_err().message.contains("under gcc"), "{expression}");
    }
    for (expression, values) in
        [("sizeof((b.m = 1) + 0)", (4, 4)), ("sizeof(b.m++ + 0)", (4, 8)), ("__alignof__((&p)->i)", (1, 1))]
    {
        assert_eq!((int(&mut gcc, expression), int(&mut clang, expression)), values, "{expression}");
    }
    assert_eq!(int(&mut file("x86_64 -x c++", source), "__alignof__((0, al))"), 4);
}
