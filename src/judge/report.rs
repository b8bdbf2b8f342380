//! Writes the table and the advice for a record that does not match.

use super::explain::Subject;
use super::message::{Message, same_bytes};
use super::placement::{Duty, Field, Member};
use super::spec::{Spec, Text};

/// Rows that agree are left out of the table of a record with more members than this.
const MOST_ROWS: usize = 12;

/// One misplaced field moves all that follow it, and the advice must still fit after them.
const MOST_MOVED_ROWS: u64 = 20;

/// What is known of the record as a whole.
pub struct Header {
    title: Text,
    notes: Text,
    /// What the macro found wrong by itself.
    pub faults: Text,
    /// The advice to give if fields are misplaced, where the macro could tell why.
    advice: Text,
    pub may_be_opaque: bool,
    pub c_size: u64,
    pub c_align: u64,
    size: u64,
    align: u64,
}

impl Header {
    pub const fn read(spec: &mut Spec, size: u64, align: u64) -> Self {
        let (title, notes, faults, advice) = (spec.text(), spec.text(), spec.text(), spec.text());
        let (may_be_opaque, c_size, c_align) = (spec.flag(), spec.number(), spec.number());
        Self { title, notes, faults, advice, may_be_opaque, c_size, c_align, size, align }
    }
}

#[track_caller]
pub const fn report(header: &Header, fields: &[Field], members: &[Member]) {
    let mut message = Message::new(header.title);
    write_table(&mut message, header, fields, members);
    message.bytes(header.faults);
    if !advise_on_fields(&mut message, fields, members) && header.faults.is_empty() {
        advise_on_layout(&mut message, header, fields, members);
    }
    message.fail(header.notes);
}

const fn is_shown(member: &Member, members: &[Member]) -> bool {
    !member.is_met || (member.field.is_some() && members.len() <= MOST_ROWS)
}

const fn write_table(message: &mut Message, header: &Header, fields: &[Field], members: &[Member]) {
    let (mut name_width, mut type_width, mut index) = ("(whole)".len(), 1, 0);
    while index < members.len() || index < fields.len() {
        if index < members.len() && is_shown(&members[index], members) {
            name_width = widen(name_width, members[index].name);
            type_width = widen(type_width, members[index].spelling);
        }
        if index < fields.len() && fields[index].is_extra() {
            name_width = widen(name_width, fields[index].name);
        }
        index += 1;
    }
    let c_column = name_width + 6;
    let (place_column, rust_column) = (c_column + type_width + 2, c_column + type_width + 22);
    message.line("    field").tab(c_column).text("C").tab(rust_column).text("Rust");
    let (mut rest, mut moved) = (members, 0);
    while let [member, others @ ..] = rest {
        rest = others;
        let has_only_moved = !member.is_met && matches!(member.pair, Some(pair) if pair.mismatch.is_none());
        moved += has_only_moved as u64;
        if !is_shown(member, members) || (has_only_moved && moved > MOST_MOVED_ROWS) {
            continue;
        }
        message.line(if member.is_met { "    " } else { "  > " }).bytes(member.name).tab(c_column);
        message.bytes(member.spelling).tab(place_column);
        match member.duty {
            Duty::Bits => {
                message.text("at bit ").number(member.bit_offset).text(", ").count(member.bit_size, "bit")
            }
            _ => message.place(member.start(), member.end() - member.start()),
        };
        message.tab(rust_column);
        match member.field {
            Some(field) => message.field(&fields[field], member.name),
            None => message.text("missing"),
        };
    }
    if moved > MOST_MOVED_ROWS {
        message.line("  > and ").count(moved - MOST_MOVED_ROWS, "more misplaced field");
    }
    let mut rest = fields;
    while let [field, others @ ..] = rest {
        if field.is_extra() && !has_row(members, fields.len() - rest.len()) {
            message
                .line("  > ")
                .bytes(field.name)
                .tab(c_column)
                .text("missing")
                .tab(rust_column)
                .field(field, field.name);
        }
        rest = others;
    }
    message.line(if header.size == header.c_size && header.align == header.c_align {
        "    "
    } else {
        "  > "
    });
    message
        .text("(whole)")
        .tab(place_column)
        .count(header.c_size, "byte")
        .text(", align ")
        .number(header.c_align);
    message.tab(rust_column).count(header.size, "byte").text(", align ").number(header.align);
}

const fn has_row(mut members: &[Member], field: usize) -> bool {
    while let [member, rest @ ..] = members {
        if matches!(member.field, Some(own) if own == field) {
            return true;
        }
        members = rest;
    }
    false
}

/// One long spelling should not push every row's numbers off the screen.
const fn widen(width: usize, text: Text) -> usize {
    if text.len() > width && text.len() <= 32 { text.len() } else { width }
}

/// Advises on wrong types and on what only one side has. Says whether there was any of those.
const fn advise_on_fields(message: &mut Message, fields: &[Field], members: &[Member]) -> bool {
    let (mut has_advised, mut rest) = (false, members);
    while let [member, others @ ..] = rest {
        rest = others;
        match (member.duty, member.field, member.pair) {
            _ if member.is_met => continue,
            (_, Some(field), Some(pair)) if pair.mismatch.is_some() => {
                message.advise(pair, Subject::Field(fields[field].name), member.replacement)
            }
            (_, Some(field), _)
                if !matches!(member.duty, Duty::Covered | Duty::Bits)
                    && fields[field].size() != member.end() - member.start() =>
            {
                message
                    .help("make ")
                    .code(fields[field].name)
                    .text(" ")
                    .count(member.end() - member.start(), "byte")
            }
            (Duty::Covered, Some(field), _) => {
                message.help("make ").code(fields[field].name).text(" span ").span(member)
            }
            (Duty::Bits, ..) => {
                message
                    .help("bit-fields share storage: give ")
                    .code(member.name)
                    .text(" and its neighbours one integer ");
                message.text("field that spans ").span(member)
            }
            (_, Some(_), _) => continue,
            (Duty::Spanned, ..) => message
                .help("bind the largest arm of ")
                .code(member.name)
                .text(", or add filler up to byte ")
                .number(member.end()),
            (Duty::Reserved, ..) => {
                message
                    .help("cover ")
                    .span(member)
                    .text(" with fields whose names start with `_`, as in `_reserved: [u8; ");
                message.number(member.end() - member.start()).text("]`")
            }
            _ => match extra_at(fields, member.start()) {
                Some(field) => {
                    message.help("if ").code(field.name).text(" is C's ").code(member.name);
                    message
                        .text(", rename it or mark it `#[c_layout(name = \"")
                        .bytes(member.name)
                        .text("\")]`")
                }
                None => {
                    message.help("add `").bytes(member.name).text(": ").bytes(member.replacement).text("`")
                }
            },
        };
        has_advised = true;
    }
    advise_on_extras(message, fields, members) || has_advised
}

const fn advise_on_extras(message: &mut Message, mut fields: &[Field], members: &[Member]) -> bool {
    let mut has_advised = false;
    while let [field, rest @ ..] = fields {
        if field.is_extra() && !is_missing_at(members, field.offset) {
            if has_advised { message.text(", ") } else { message.help("remove ") }.code(field.name);
            has_advised = true;
        }
        fields = rest;
    }
    if has_advised {
        message.text("; a field that is only padding needs a name that starts with `_`");
    }
    has_advised
}

const fn extra_at(fields: &[Field], offset: u64) -> Option<&Field> {
    let mut rest = fields;
    while let [field, others @ ..] = rest {
        if field.is_extra() && field.offset == offset {
            return Some(field);
        }
        rest = others;
    }
    None
}

const fn is_missing_at(mut members: &[Member], offset: u64) -> bool {
    while let [member, rest @ ..] = members {
        if !member.is_met
            && matches!(member.duty, Duty::Missing | Duty::ByPlace | Duty::ReservedOrByPlace)
            && member.start() == offset
        {
            return true;
        }
        members = rest;
    }
    false
}

/// Every field has the right type, so the fault is in order, packing, alignment or padding.
const fn advise_on_layout(message: &mut Message, header: &Header, fields: &[Field], mut members: &[Member]) {
    if !header.advice.is_empty() {
        message.help("").bytes(header.advice);
        return;
    }
    if header.align > header.c_align {
        match header.c_align {
            1 => message.help("C packs this type: use `#[repr(C, packed)]`"),
            align => message
                .help("C aligns this type to ")
                .number(align)
                .text(": drop what raises its alignment, or use `#[repr(C, packed(")
                .number(align)
                .text("))]`"),
        };
        return;
    }
    if header.align < header.c_align {
        message.help("C aligns this type to ").number(header.c_align).text(": use `#[repr(C, align(");
        message.number(header.c_align).text("))]`");
    }
    while let [member, rest @ ..] = members {
        if let (false, Some(field)) = (member.is_met, member.field) {
            let field = &fields[field];
            match member.start().checked_sub(field.offset) {
                Some(gap) => message.help("add `_pad: [u8; ").number(gap).text("]` before ").code(field.name),
                None => message
                    .help("remove the filler before ")
                    .code(field.name)
                    .text(", or wrap its type in a `#[repr(C, packed)]` struct"),
            };
            return;
        }
        members = rest;
    }
    let padded = header.size.next_multiple_of(header.c_align);
    if padded < header.c_size {
        message.help("add `_pad: [u8; ").number(header.c_size - header.size).text("]` at the end");
    } else if header.size > header.c_size {
        message.help("remove ").count(header.size - header.c_size, "byte").text(" of filler");
    }
}

impl Message {
    const fn place(&mut self, offset: u64, size: u64) -> &mut Self {
        self.text("at ").number(offset).text(", ").count(size, "byte")
    }

    const fn span(&mut self, member: &Member) -> &mut Self {
        self.text("bytes ").number(member.start()).text("..").number(member.end())
    }

    const fn field(&mut self, field: &Field, row: Text) -> &mut Self {
        self.place(field.offset, field.size()).text(", ");
        if !same_bytes(field.name, row) {
            self.bytes(field.name).text(": ");
        }
        self.rust_type(field.spelling, field.pair.rust)
    }
}
