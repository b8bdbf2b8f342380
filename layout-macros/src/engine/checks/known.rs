//! Makes checked types and wrappers known to the checks of other items.

use super::Subject;
use super::probes::{Probes, closure, description, field_probe, list};
use super::view::View;
use crate::engine::c::Guide;
use crate::engine::collections::Gather;
use crate::engine::rust::{Field, Item, Kind, Record, Visibility};

/// The facade's `Form`.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    Record,
    Transparent,
    OpaqueIfEmpty,
    Opaque,
    Enum,
    Integer,
}

/// What the checks of one item found out that matters where it is used.
#[derive(Default)]
pub struct Knowledge {
    pub form: Option<Form>,
    pub identities: Vec<String>,
    pub is_inexact: bool,
    /// Fields that are filler if they have any size.
    pub filler: Vec<usize>,
    /// Fields whose floats and filler count as the record's own.
    pub nested: Vec<usize>,
    /// It stands for a C record, though nothing compared the two.
    pub is_no_wrapper: bool,
    /// How deep its uses look into it, if it is a wrapper.
    pub guide: Guide,
}

/// The one field that seems to hold data, if the struct is laid out as that field.
pub fn wrapped_field(record: &Record) -> Option<&Field> {
    let mut with_data = record.fields.iter().filter(|field| !field.looks_empty());
    with_data.next().filter(|_| with_data.next().is_none() && !record.is_union)
}

pub fn declare_all(view: &View, knowledge: &[Knowledge], probes: &mut [Probes]) {
    let mutable = mutable_inside(view);
    for (item, knowledge) in view.items.iter().zip(knowledge) {
        if matches!(view.subject, Subject::Type) || !view.reaches(item, item.visibility) {
            continue;
        }
        let probes = &mut probes[view.outline.host_of(item)];
        let shape = match (knowledge.form, &item.kind) {
            (Some(form), _) => checked(view, item, form, knowledge, &mutable),
            (None, Kind::Record(record))
                if (record.repr.c || record.repr.transparent) && !knowledge.is_no_wrapper =>
            {
                match wrapper(view, item, record, knowledge, probes) {
                    Some(shape) => shape,
                    None => continue,
                }
            }
            _ => continue,
        };
        let ty = view.type_with(item, "'_");
        probes.declare(
            &["impl __c::Known<__CScope>for ", &ty, "{const SHAPE:__c::Shape=", &shape, ";}"].concat(),
        );
    }
}

fn checked(view: &View, item: &Item, form: Form, knowledge: &Knowledge, mutable: &[bool]) -> String {
    let identities = knowledge.identities.join(",");
    let mut shape =
        format!("__c::Shape::checked::<Self>({:?},__c::Form::{form:?},&[{identities}])", item.name);
    if knowledge.is_inexact {
        shape += ".inexact()";
    }
    let Kind::Record(record) = &item.kind else { return shape };
    let mut nested = knowledge.nested.clone();
    if !mutable.is_empty() {
        nested.append(
            &mut (0..record.fields.len())
                .filter(|&index| may_be_mutable(view, item, &record.fields[index].spelling, mutable))
                .gather(),
        );
    }
    for (fields, are_filler) in [(&knowledge.filler, true), (&nested, false)] {
        // A list much longer than this would pass rustc's recursion limit.
        for chunk in fields.chunks(16) {
            let mut probes = Vec::new();
            for field in chunk
                .iter()
                .map(|&index| &record.fields[index])
                .filter(|field| view.reaches(item, field.visibility))
            {
                // Following a pointer here could lead back to this record, and rustc would report a cycle.
                let dimensions = field.spelling.len() - field.spelling.trim_start_matches('[').len();
                probes.push(description(
                    &field_probe(&view.ty(item), &field.name),
                    &Guide::of_depth(dimensions),
                ));
            }
            let probes = closure(&list(&probes));
            shape += &format!(".holding(__c::describe({probes}),{are_filler})");
        }
    }
    shape
}

/// Which items may have interior mutability, and so are worth asking rustc about. Empty if none may.
fn mutable_inside(view: &View) -> Vec<bool> {
    let mut mutable = Vec::new();
    loop {
        let newly = |&index: &usize| {
            let item = &view.items[index];
            mutable.get(index) != Some(&true)
                && match &item.kind {
                    Kind::Record(record) => record
                        .fields
                        .iter()
                        .any(|field| may_be_mutable(view, item, &field.spelling, &mutable)),
                    Kind::Alias(spelling) => may_be_mutable(view, item, spelling, &mutable),
                    _ => false,
                }
        };
        let found: Vec<usize> = (0..view.items.len()).filter(newly).gather();
        if found.is_empty() {
            return mutable;
        }
        mutable.resize(view.items.len(), false);
        for index in found {
            mutable[index] = true;
        }
    }
}

fn may_be_mutable(view: &View, item: &Item, spelling: &str, mutable: &[bool]) -> bool {
    let is_pointer = matches!(spelling.as_bytes(), [b'*' | b'&', ..]);
    let names_a_cell = spelling.len() > 6 && (spelling.contains("Cell") || spelling.contains("Atomic"));
    !is_pointer
        && (names_a_cell
            || (!mutable.is_empty()
                && view.mentions(item.module, spelling).iter().any(|&index| mutable[index])))
}

/// The shape of a one-field wrapper. A generic one is declared whole instead.
fn wrapper(
    view: &View,
    item: &Item,
    record: &Record,
    knowledge: &Knowledge,
    probes: &mut Probes,
) -> Option<String> {
    let wrapping = if record.repr.transparent { "Transparent" } else { "Struct" };
    let field = wrapped_field(record);
    if item.generics.has_types {
        let parameter = item.generics.passed.trim_end_matches(',');
        let (inner, wrapping) = match item.name.as_str() {
            "__IncompleteArrayField" => (format!("[{parameter};0]"), wrapping),
            "__BindgenUnionField" => (parameter.to_owned(), "UnionArm"),
            _ => (field?.spelling.clone(), wrapping),
        };
        declare_generic(view, item, &inner, wrapping, probes);
        return None;
    }
    let field = field?;
    let probe = if field.visibility == Visibility::Public || view.is_inside(item) {
        field_probe(&view.ty(item), &field.name)
    } else if item.generics.lifetimes == 0 && !field.spelling.contains("Self") {
        probes.copy(item.module, &field.spelling);
        format!("__P::<{}>::NEW", field.spelling)
    } else {
        return None;
    };
    let mut guide = Guide::of_depth(if field.spelling.contains(&item.name) { 0 } else { 2 });
    guide.merge(&knowledge.guide);
    let probe = closure(&description(&probe, &guide));
    Some(format!("__c::describe({probe}).wrapped::<Self>(__c::Wrapping::{wrapping})"))
}

fn declare_generic(view: &View, item: &Item, inner: &str, wrapping: &str, probes: &mut Probes) {
    let generics = &item.generics;
    let is_declared_elsewhere = view.outline.modules[item.module].has_own_check;
    let is_nameable = !inner.contains('$') && view.outline.host_of(item) == item.module;
    if !generics.where_clause.is_empty()
        || generics.declared.contains('?')
        || is_declared_elsewhere
        || !is_nameable
    {
        return;
    }
    // Only the crate that owns the type may declare it for every scope.
    let (parameter, scope) =
        if let Subject::File { .. } = view.subject { ("", "__CScope") } else { ("__S", "__S") };
    probes.copy(item.module, inner);
    let (declared, path, passed) = (&generics.declared, view.path(item), &generics.passed);
    probes.declare(&format!(
        "__c::wrapper!([{declared}{parameter}]{scope},{path}<{passed}>,{inner},{wrapping});"
    ));
}
