//! Writes the error for a record that does not match.

use super::advice::{advise_on_fields, advise_on_layout};
use super::message::{Message, same_bytes};
use super::placement::{Duty, Field, Header, Member};
use super::spec::Text;

/// Rows that agree are left out of the table of a record with more members than this.
const MOST_ROWS: usize = 12;

/// One misplaced field moves all that follow it, and the advice must still fit after them.
const MOST_MOVED_ROWS: u64 = 20;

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

impl Message {
    const fn place(&mut self, offset: u64, size: u64) -> &mut Self {
        self.text("at ").number(offset).text(", ").count(size, "byte")
    }

    const fn field(&mut self, field: &Field, row: Text) -> &mut Self {
        self.place(field.offset, field.size()).text(", ");
        if !same_bytes(field.name, row) {
            self.bytes(field.name).text(": ");
        }
        self.rust_type(field.spelling, field.pair.rust)
    }
}
