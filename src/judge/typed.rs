//! Checks an item that is a list of types: a function, static, alias or wrapper.

use super::explain::Subject;
use super::linkage::Linkage;
use super::message::Message;
use super::spec::Spec;
use super::table::Types;

/// `spec` holds the title, the notes, the faults that the macro found, and then one row for each type.
#[track_caller]
pub const fn typed(types: Types, has_no_faults: bool, linkage: Linkage, spec: &'static str) {
    let mut has_failed = !has_no_faults || !linkage.agrees(types);
    if types.all_agree && !has_failed {
        return;
    }
    let mut spec = Spec::new(spec);
    let (title, notes, faults) = (spec.text(), spec.text(), spec.text());
    let mut message = Message::new(title);
    let mut rows = spec.index();
    while rows > 0 {
        let pair = types.pair(spec.index());
        let (subject, c_spelling, spelling, replacement) =
            (spec.text(), spec.text(), spec.text(), spec.text());
        if pair.mismatch.is_some() {
            has_failed = true;
            message
                .line("  > ")
                .bytes(subject)
                .text(if subject.is_empty() { "C has " } else { ": C has " })
                .code(c_spelling)
                .size(pair.c.1);
            message.text("; Rust has `").rust_type(spelling, pair.rust).text("`").size(pair.rust.size);
            message.advise(
                pair,
                if subject.is_empty() { Subject::Whole } else { Subject::Phrase(subject) },
                replacement,
            );
        }
        rows -= 1;
    }
    if has_failed {
        linkage.explain(types, message.bytes(faults));
        message.fail(notes);
    }
}

/// Checks size and alignment alone.
#[track_caller]
pub const fn sized<T>(c_size: u64, c_align: u64, title: &str, notes: &str) {
    if size_of::<T>() as u64 != c_size || align_of::<T>() as u64 != c_align {
        let mut message = Message::new(title.as_bytes());
        message.sizes::<T>(c_size, c_align).help("make it ").count(c_size, "byte");
        message
            .text(" with `#[repr(C, align(")
            .number(c_align)
            .text("))]`, or `packed` to lower its alignment");
        message.fail(notes.as_bytes());
    }
}

/// Checks that a type has no data.
#[track_caller]
pub const fn opaque<T>(most_bytes: usize, text: &str) {
    assert!(size_of::<T>() <= most_bytes, "{}", text);
}

impl Message {
    const fn size(&mut self, size: u64) -> &mut Self {
        if size == 0 { self } else { self.text(", ").count(size, "byte") }
    }

    pub(super) const fn sizes<T>(&mut self, c_size: u64, c_align: u64) -> &mut Self {
        self.line("  > C has ").count(c_size, "byte").text(", align ").number(c_align);
        self.text("; Rust has ")
            .count(size_of::<T>() as u64, "byte")
            .text(", align ")
            .number(align_of::<T>() as u64)
    }
}
