//! Puts types and their mismatches into words.

use super::c_type::Class;
use super::compare::{Fault, Mismatch};
use super::message::{Message, same_bytes};
use super::shape::{Kind, Shape};
use super::spec::Text;
use super::table::Pair;

/// What a piece of advice is about.
#[derive(Clone, Copy)]
pub enum Subject {
    Field(Text),
    Phrase(Text),
    /// The whole of an alias, wrapper or static.
    Whole,
}

impl Message {
    const fn subject(&mut self, subject: Subject) -> &mut Self {
        match subject {
            Subject::Field(name) => self.code(name),
            Subject::Phrase(phrase) => self.bytes(phrase),
            Subject::Whole => self.text("it"),
        }
    }

    /// The type as the source spells it, and what rustc made of it where that says more.
    pub(super) const fn rust_type(&mut self, spelling: Text, shape: &Shape) -> &mut Self {
        match shape.kind {
            _ if spelling.is_empty() => self.shape(shape),
            Kind::Signed(name) | Kind::Unsigned(name) | Kind::Float(name)
                if !same_bytes(spelling, name.as_bytes()) =>
            {
                self.bytes(spelling).text(" (").text(name).text(")")
            }
            _ => self.bytes(spelling),
        }
    }

    const fn shape(&mut self, shape: &Shape) -> &mut Self {
        match (shape.kind, shape.inner) {
            (Kind::Signed(name) | Kind::Unsigned(name) | Kind::Float(name), _) => self.text(name),
            (Kind::Checked(checked), _) => self.text(checked.name),
            (Kind::Pointer, Some(inner)) => self.text("pointer to ").shape(inner),
            (Kind::Array(len), Some(inner)) => self.text("[").shape(inner).text("; ").number(len).text("]"),
            (Kind::Array(len), None) => self.text("[_; ").number(len).text("]"),
            (Kind::Pointer, None) => self.text("pointer"),
            (Kind::Bool, _) => self.text("bool"),
            (Kind::Char, _) => self.text("char"),
            (Kind::Void, _) => self.text("c_void"),
            (Kind::Unit, _) => self.text("()"),
            (Kind::Never, _) => self.text("!"),
            (Kind::TaggedPointer, _) => self.text("PointerIntPair"),
            (Kind::Function { .. }, _) => self.text("function pointer"),
            (Kind::Str, _) => self.text("str"),
            (Kind::CStr, _) => self.text("CStr"),
            (Kind::Slice, _) => self.text("slice"),
            (Kind::Unspecified, _) => self.text("Option with no fixed layout"),
            (Kind::Blob, _) => self.text("opaque storage"),
            (Kind::Unknown | Kind::UnknownUnsized | Kind::Absent, _) => self.text("unchecked type"),
        }
    }

    /// Says why `pair` disagrees, where its row does not show it, and what to write for `subject` instead.
    pub(super) const fn advise(&mut self, pair: &Pair, subject: Subject, replacement: Text) -> &mut Self {
        let Some(mismatch) = &pair.mismatch else { return self };
        let is_nested = mismatch.c.1 != pair.c.1 || !same_bytes(mismatch.c.0.as_bytes(), pair.c.0.as_bytes());
        let is_plain_to_see = matches!(mismatch.fault, Fault::Class | Fault::Size)
            && !matches!(mismatch.c.2, Class::Record(..));
        if is_nested || !is_plain_to_see {
            self.line("  note: ");
            if !matches!(subject, Subject::Whole) {
                self.text("in ").subject(subject).text(", ");
            }
            match mismatch.part {
                Some(0) => self.text("at the callback's result, "),
                Some(number) => self.text("at the callback's parameter ").number(number as u64).text(", "),
                None => self,
            };
            self.cause(mismatch);
        }
        match mismatch.fault {
            Fault::NotKnown if matches!(mismatch.c.2, Class::Function(_, _, parts) if parts.len() > 7) => {
                self.replace(subject, replacement)
                    .text("; if the callback has more parameters than can be probed, use `skip`")
            }
            Fault::NotKnown => {
                self.replace(subject, replacement).text(", or if that type is yours, check it too");
                match subject {
                    Subject::Field(_) => {
                        self.text("; `#[c_layout(opaque)]` on a field compares its place and size only")
                    }
                    _ => self,
                }
            }
            Fault::Unsupported(_) | Fault::Lacking => self.help("leave it out with `skip`"),
            Fault::Registers => self.help("bind each member of that record with its own type"),
            Fault::OtherDefinition => self.help("check both against the same C, with the same flags"),
            Fault::OtherNewtype => self.replace(subject, replacement).text(", or a newtype of it"),
            Fault::NotTransparent => self.help("make the wrapper `#[repr(transparent)]`"),
            Fault::OpaqueByValue => self.help("give that type its fields, or leave this out with `skip`"),
            Fault::Sign => self.replace(subject, replacement).text(", or `allow(signedness)`"),
            Fault::Class if is_integer_for_pointer(mismatch) => {
                self.replace(subject, replacement).text(", or `allow(int_for_pointer)`")
            }
            _ => self.replace(subject, replacement),
        }
    }

    const fn replace(&mut self, subject: Subject, replacement: Text) -> &mut Self {
        self.help("use ").code(replacement).text(" for ").subject(subject).explain_placeholder(replacement)
    }

    /// The macros write `Unnamed` for a record that C gives no name.
    pub(super) const fn explain_placeholder(&mut self, mut replacement: Text) -> &mut Self {
        const PLACEHOLDER: &[u8] = b"Unnamed";
        while let Some((start, _)) = replacement.split_at_checked(PLACEHOLDER.len()) {
            if same_bytes(start, PLACEHOLDER) {
                return self.text(", where `Unnamed` is a `#[repr(C)]` type with that record's members");
            }
            replacement = replacement.split_at(1).1;
        }
        self
    }

    const fn cause(&mut self, mismatch: &Mismatch) -> &mut Self {
        let (rust, c) = (mismatch.rust, mismatch.c);
        match (mismatch.fault, rust.kind, c.2) {
            (Fault::ParameterCount, Kind::Function { parameters, .. }, Class::Function(_, _, parts)) => {
                self.text("C has ").count(parts.len() as u64 - 1, "parameter").text(" and Rust has ");
                self.number(parameters as u64)
            }
            (Fault::Variadic, Kind::Function { is_variadic: true, .. }, _) => {
                self.text("only Rust is variadic")
            }
            (Fault::Variadic, ..) => self.text("only C is variadic"),
            (
                Fault::Convention,
                Kind::Function { convention, .. },
                Class::Function(expected, ..) | Class::Unprototyped(expected, _),
            ) => {
                self.text("the calling convention is ").text(expected.name()).text(" in C and ");
                self.text(convention.name()).text(" in Rust")
            }
            (Fault::Unsupported(reason), ..) => {
                self.code(c.0.as_bytes()).text(" cannot be checked: ").text(reason)
            }
            (Fault::OtherNewtype, ..) => self
                .text("C has ")
                .code(c.0.as_bytes())
                .text(" and Rust has a newtype that stands for another C type"),
            (Fault::Lacking, ..) => {
                self.text("no Rust type is passed the way C passes ").code(c.0.as_bytes())
            }
            (Fault::Registers, ..) => {
                self.text("`")
                    .shape(rust)
                    .text("` holds a float and also has filler, an omitted arm or an opaque field, ");
                self.text("so it may travel in other registers than ").code(c.0.as_bytes())
            }
            (fault, ..) => {
                self.text("C has ").code(c.0.as_bytes());
                if matches!((fault, c.2), (Fault::Class, Class::Record(..))) {
                    self.text(", a struct or union,");
                }
                if matches!(fault, Fault::Size) {
                    self.text(" (").count(c.1, "byte").text(")");
                }
                self.text(" and Rust has `").shape(rust).text("`");
                match fault {
                    Fault::Size => self.text(" (").count(rust.size, "byte").text(")"),
                    Fault::Sign => self.text(", of the other sign"),
                    Fault::Length => self.text(", of another length"),
                    Fault::Alignment => self.text(", of another alignment"),
                    Fault::OtherType => self.text(", which stands for another C type"),
                    Fault::OtherDefinition => {
                        self.text(", which was checked against another definition of it")
                    }
                    Fault::EnumForInteger => self.text(", an enum that cannot hold every value of it"),
                    Fault::NotKnown => self.text(", whose contents nothing has compared with C"),
                    Fault::OpaqueByValue => self.text(", which is opaque and works only behind a pointer"),
                    Fault::NotTransparent => self.text(" in a wrapper that is passed as a struct"),
                    _ => self,
                }
            }
        }
    }
}

const fn is_integer_for_pointer(mismatch: &Mismatch) -> bool {
    matches!(mismatch.rust.kind, Kind::Signed(_) | Kind::Unsigned(_))
        && matches!(mismatch.c.2, Class::Pointer(_) | Class::Function(..))
        && mismatch.rust.size == mismatch.c.1
}
