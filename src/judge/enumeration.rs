//! Checks a Rust enum's size and discriminants.

use super::message::Message;
use super::spec::Spec;

/// What the macros cast a variant to. The user's crate may have shadowed the name `i128`.
pub type Discriminant = i128;

/// `spec` holds the title, notes and C's size; a row for each of `values`; and the C values that no variant names.
#[track_caller]
pub const fn enumeration<T>(values: &[Discriminant], spec: &'static str) {
    let mut spec = Spec::new(spec);
    let (title, notes, c_size, c_align, repr) =
        (spec.text(), spec.text(), spec.number(), spec.number(), spec.text());
    let (size, align) = (size_of::<T>() as u64, align_of::<T>() as u64);
    let mut message = Message::new(title);
    let mut has_failed = size != c_size || align != c_align;
    if has_failed {
        message.sizes::<T>(c_size, c_align).help("use ").code(repr);
    }
    let mut index = 0;
    while index < values.len() {
        let (variant, is_skipped, is_paired) = (spec.text(), spec.flag(), spec.flag());
        let (enumerator, expected) = (spec.text(), spec.wide());
        if !is_skipped && !is_paired {
            has_failed = true;
            message
                .line("  > ")
                .code(variant)
                .text(" = ")
                .signed(values[index])
                .text(" is not in C")
                .bytes(enumerator);
        } else if !is_skipped && !same_value(values[index], size, expected, c_size) {
            has_failed = true;
            message.line("  > ").code(variant).text(": C has ").code(enumerator).text(" = ").signed(expected);
            message.text("; Rust has ").signed(values[index]).help("write `").bytes(variant).text(" = ");
            message.signed(expected).text("`");
        }
        index += 1;
    }
    let mut unnamed = spec.index();
    while unnamed > 0 {
        let (enumerator, expected) = (spec.text(), spec.wide());
        let mut rest = values;
        while let [value, others @ ..] = rest {
            if same_value(*value, size, expected, c_size) {
                break;
            }
            rest = others;
        }
        if rest.is_empty() {
            has_failed = true;
            message.line("  > C's ").code(enumerator).text(" = ").signed(expected).text(" has no variant");
            message.help("add `").bytes(enumerator).text(" = ").signed(expected).text("`");
        }
        unnamed -= 1;
    }
    if has_failed {
        message.fail(notes);
    }
}

/// Equal, or the same bits under the other sign at equal width.
pub const fn same_value(rust: i128, rust_size: u64, c: i128, c_size: u64) -> bool {
    rust == c || (rust_size == c_size && c_size < 16 && rust.abs_diff(c) == 1 << (8 * c_size))
}
