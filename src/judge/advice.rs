//! Says how to fix a record that does not match.

use super::explain::Subject;
use super::message::{Message, same_bytes};
use super::placement::{Duty, Field, Header, Member};
use super::spec::Text;

/// Advises on wrong types and on what only one side has. Says whether there was any of those.
pub const fn advise_on_fields(message: &mut Message, fields: &[Field], members: &[Member]) -> bool {
    let (mut has_advised, mut rest, mut advised_up_to) = (false, members, 0);
    let mut run = (0, 0);
    while let [member, others @ ..] = rest {
        rest = others;
        if matches!(member.duty, Duty::Bits) && (member.start() < run.0 || member.start() >= run.1) {
            run = (member.start(), end_of_run(member, others));
        }
        match (member.duty, member.field, member.pair) {
            _ if member.is_met || member.start() < advised_up_to => continue,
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
                advised_up_to = run.1;
                message
                    .help("bit-fields share storage: give ")
                    .code(member.name)
                    .text(" and its neighbours one integer ");
                message.text("field that spans bytes ").number(run.0).text("..").number(run.1)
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
                Some(field) if field.end() > member.end() && ends_at(others, field.end()) => {
                    advised_up_to = field.end();
                    message.advise_covers(field, member, others)
                }
                Some(field) => message.advise_rename(field, member),
                None => message
                    .help("add `")
                    .bytes(member.name)
                    .text(": ")
                    .bytes(member.replacement)
                    .text("`")
                    .explain_placeholder(member.replacement),
            },
        };
        has_advised = true;
    }
    advise_on_extras(message, fields, members) || has_advised
}

/// The byte after the last of the bit-fields that follow `first` with no gap.
const fn end_of_run(first: &Member, mut later: &[Member]) -> u64 {
    let mut end = first.end();
    while let [member @ Member { duty: Duty::Bits | Duty::UnnamedBits, .. }, rest @ ..] = later {
        if member.start() > end || member.end() < end {
            break;
        }
        (end, later) = (member.end(), rest);
    }
    end
}

/// Whether members that have no field follow one another up to the byte `end`, padding aside.
const fn ends_at(later: &[Member], end: u64) -> bool {
    match later {
        [member @ Member { duty: Duty::Missing, .. }, rest @ ..] if member.end() <= end => match rest {
            [next, ..] if next.start() < end => ends_at(rest, end),
            _ => true,
        },
        _ => false,
    }
}

/// The omitted arm of a union that `field` is most likely meant as.
const fn likely_arm<'m>(field: &Field, mut members: &'m [Member]) -> Option<&'m Member> {
    let mut found = None;
    while let [member, rest @ ..] = members {
        let is_here = member.start() == field.offset && member.end() == field.end();
        if member.is_optional && member.field.is_none() && is_here {
            if ends_with(member.name, field.name) || ends_with(member.spelling, field.spelling) {
                return Some(member);
            }
            if found.is_none() {
                found = Some(member);
            }
        }
        members = rest;
    }
    found
}

const fn ends_with(text: Text, end: Text) -> bool {
    text.len() >= end.len() && same_bytes(text.split_at(text.len() - end.len()).1, end)
}

const fn advise_on_extras(message: &mut Message, mut fields: &[Field], members: &[Member]) -> bool {
    let (mut has_advised, mut has_arms, mut rest) = (false, false, fields);
    while let [field, others @ ..] = rest {
        if needs_advice(field, members) {
            if let Some(arm) = likely_arm(field, members) {
                message.advise_rename(field, arm);
                has_arms = true;
            }
        }
        rest = others;
    }
    while let [field, rest @ ..] = fields {
        if needs_advice(field, members) && likely_arm(field, members).is_none() {
            if has_advised { message.text(", ") } else { message.help("remove ") }.code(field.name);
            has_advised = true;
        }
        fields = rest;
    }
    if has_advised {
        message.text("; a field that is only padding needs a name that starts with `_`");
    }
    has_advised || has_arms
}

/// Whether the field is left over, and the advice on C's members says nothing of it.
const fn needs_advice(field: &Field, mut members: &[Member]) -> bool {
    while let [member, rest @ ..] = members {
        let is_unpaired = matches!(member.duty, Duty::Missing | Duty::ByPlace | Duty::ReservedOrByPlace);
        let is_named_bits = matches!(member.duty, Duty::Bits) && same_bytes(member.name, field.name);
        if !member.is_met && (is_named_bits || (is_unpaired && member.start() == field.offset)) {
            return false;
        }
        members = rest;
    }
    field.is_extra()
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

/// Two fields that lie the other way round from their members.
const fn swapped<'f>(fields: &'f [Field], mut members: &[Member]) -> Option<(&'f Field, &'f Field)> {
    let mut last: Option<(&Member, &Field)> = None;
    while let [member, rest @ ..] = members {
        if let Some(field) = member.field {
            match last {
                Some((earlier, own))
                    if earlier.start() < member.start() && own.offset > fields[field].offset =>
                {
                    return Some((own, &fields[field]));
                }
                _ => last = Some((member, &fields[field])),
            }
        }
        members = rest;
    }
    None
}

/// Every field has the right type, so the fault is in order, packing, alignment or padding.
pub const fn advise_on_layout(
    message: &mut Message,
    header: &Header,
    fields: &[Field],
    mut members: &[Member],
) {
    if !header.advice.is_empty() {
        message.help("").bytes(header.advice);
        return;
    }
    if let Some((first, second)) = swapped(fields, members) {
        message
            .help("put the fields in C's order: ")
            .code(first.name)
            .text(" comes before ")
            .code(second.name);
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
    const fn span(&mut self, member: &Member) -> &mut Self {
        self.text("bytes ").number(member.start()).text("..").number(member.end())
    }

    const fn advise_rename(&mut self, field: &Field, member: &Member) -> &mut Self {
        self.help("if ").code(field.name).text(" is C's ").code(member.name);
        self.text(", rename it or mark it `#[c_layout(name = \"").bytes(member.name).text("\")]`")
    }

    const fn advise_covers(&mut self, field: &Field, first: &Member, mut later: &[Member]) -> &mut Self {
        self.help("if ")
            .code(field.name)
            .text(" stands for several members, mark it `#[c_layout(covers = [\"");
        self.bytes(first.name);
        while let [member, rest @ ..] = later {
            if member.start() < field.end() {
                self.text("\", \"").bytes(member.name);
            }
            later = rest;
        }
        self.text("\"])]`")
    }
}
