//! Makes checked types and wrappers known to the checks of other items.

use super::Subject;
use super::probes::{Probes, closure, description, field_probe, list, shallow_description};
use super::view::View;
use crate::engine::c::Guide;
use crate::engine::collections::Gather;
use crate::engine::rust::{Item, Kind, Record, Visibility, spelling};

/// How many array dimensions are looked through where an alias may hide them.
const HIDDEN_DIMENSIONS: usize = 2;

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

/// The facade's `Held`. A record comes with the number of array dimensions around it.
#[derive(Clone)]
pub enum Held {
    Padding,
    Struct(usize),
    Union(usize, String),
    Other,
}

/// What the checks of one item found out that matters where it is used.
#[derive(Default)]
pub struct Knowledge {
    pub form: Option<Form>,
    pub identities: Vec<String>,
    pub is_inexact: bool,
    /// Fields whose floats and filler count as the record's own.
    pub held: Vec<(usize, Held)>,
    /// It stands for a C record, though nothing compared the two.
    pub is_no_wrapper: bool,
    /// How deep its uses look into it, if it is a wrapper.
    pub guide: Guide,
}

pub fn declare_all(view: &View, knowledge: &[Knowledge], probes: &mut [Probes]) {
    let mutable = mutable_inside(view);
    for (item, knowledge) in view.items.iter().zip(knowledge) {
        let is_declared_elsewhere = view.outline.modules[item.module].has_own_check;
        if matches!(view.subject, Subject::Type)
            || is_declared_elsewhere
            || !view.reaches(item, item.visibility)
        {
            continue;
        }
        let probes = &mut probes[view.outline.host_of(item)];
        let shape = match (knowledge.form, &item.kind) {
            (Some(form), _) => checked(view, item, form, knowledge, &mutable),
            (None, Kind::Record(record)) if record.repr.fixes_layout() && !knowledge.is_no_wrapper => {
                match wrapper(view, item, record, knowledge, probes) {
                    Some(shape) => shape,
                    None => continue,
                }
            }
            _ => continue,
        };
        let ty = view.type_with(item, "'_");
        // A helper may wrap something unsized. With `for`, a false bound is no error.
        let bound = if knowledge.form.is_none() { " where for<'a>Self: __c::Sized" } else { "" };
        probes.declare(
            &["impl __c::Known<__CScope>for ", &ty, bound, "{const SHAPE:__c::Shape=", &shape, ";}"].concat(),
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
    let mut held = knowledge.held.clone();
    for (index, field) in record.fields.iter().enumerate() {
        if !mutable.is_empty() && may_be_mutable(view, item, &field.spelling, mutable) {
            held.push((index, Held::Other));
        }
    }
    held.retain(|&(index, _)| view.reaches(item, record.fields[index].visibility));
    // A list much longer than this would pass rustc's recursion limit.
    for chunk in held.chunks(16) {
        let (mut probes, mut members) = (Vec::new(), String::new());
        for (index, held) in chunk {
            let field = &record.fields[*index];
            let (dimensions, member) = match held {
                Held::Padding => (HIDDEN_DIMENSIONS, "Padding".to_owned()),
                Held::Struct(dimensions) => (*dimensions, "Struct".to_owned()),
                Held::Union(dimensions, identity) => (*dimensions, format!("Union({identity})")),
                Held::Other => (HIDDEN_DIMENSIONS, "Other".to_owned()),
            };
            members = members + "__c::Held::" + &member + ",";
            let dimensions = spelling::dimensions(&field.spelling).max(dimensions);
            probes.push(shallow_description(&field_probe(&view.ty(item), &field.name), dimensions));
        }
        shape += &format!(".holding(__c::describe_shallow({}),&[{members}])", closure(&list(&probes)));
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

/// The shape of a one-field wrapper, then its shallow one if that may differ. A generic one is declared whole instead.
fn wrapper(
    view: &View,
    item: &Item,
    record: &Record,
    knowledge: &Knowledge,
    probes: &mut Probes,
) -> Option<String> {
    let wrapping = if record.repr.transparent { "Transparent" } else { "Struct" };
    let field = record.wrapped_field();
    if item.generics.has_types {
        let parameter = item.generics.passed.trim_end_matches(',');
        let (inner, wrapping) = match item.name.as_str() {
            "__IncompleteArrayField" => (format!("[{parameter};0]"), wrapping),
            "__BindgenUnionField" => (parameter.to_owned(), "UnionArm"),
            name if name.starts_with("__BindgenOpaqueArray") => ("u8".to_owned(), "Blob"),
            _ => (field?.spelling.clone(), wrapping),
        };
        declare_generic(view, item, &inner, wrapping, probes);
        return None;
    }
    let field = field?;
    let probe = if field.spelling.ends_with("PublicFlags>::Internal") {
        // bitflags 2 keeps the integer in a transparent struct that nothing outside can name.
        format!("__P::of(__c::any::<{}>().bits())", view.ty(item))
    } else if field.visibility == Visibility::Public || view.is_inside(item) {
        field_probe(&view.ty(item), &field.name)
    } else {
        let spelling = view.unaliased(item, &field.spelling).unwrap_or(&field.spelling);
        if item.generics.lifetimes > 0
            || spelling.contains("Self")
            || names_a_private_type(view, item, spelling)
        {
            return None;
        }
        probes.copy(item.module, spelling);
        format!("__P::<{spelling}>::NEW")
    };
    let mut guide = Guide::of_depth(if field.spelling.contains(&item.name) { 0 } else { 2 });
    // Its shape would hold itself, and rustc would report a cycle.
    if view.wraps_itself(item) {
        guide = Guide::default();
    } else {
        guide.merge(&knowledge.guide);
    }
    let (deep, wrapped) =
        (closure(&description(&probe, &guide)), format!(".wrapped::<Self>(__c::Wrapping::{wrapping})"));
    let identities = knowledge.identities.join(",");
    let mut shapes = format!("__c::describe({deep}){wrapped}.meant_for(&[{identities}])");
    if !spelling::is_primitive(view.unaliased(item, &field.spelling).unwrap_or("")) {
        let dimensions = spelling::dimensions(&field.spelling).max(HIDDEN_DIMENSIONS);
        let shallow = closure(&shallow_description(&probe, dimensions));
        shapes += &format!(";const SHALLOW:__c::Shape=__c::describe_shallow({shallow}){wrapped}");
    }
    Some(shapes)
}

fn names_a_private_type(view: &View, item: &Item, spelling: &str) -> bool {
    view.mentions(item.module, spelling)
        .into_iter()
        .any(|index| view.items[index].visibility != Visibility::Public)
}

fn declare_generic(view: &View, item: &Item, inner: &str, wrapping: &str, probes: &mut Probes) {
    let generics = &item.generics;
    // The impl would put a private type into a public interface.
    let would_leak = item.visibility == Visibility::Public && names_a_private_type(view, item, inner);
    if would_leak || inner.contains('$') || view.outline.host_of(item) != item.module {
        return;
    }
    // Only the crate that owns the type may declare it for every scope.
    let (parameter, scope) =
        if let Subject::File { .. } = view.subject { ("", "__CScope") } else { ("__S", "__S") };
    probes.copy(item.module, inner);
    let bounds = generics.where_clause.trim_start_matches("where");
    let (declared, path, passed) = (&generics.declared, view.path(item), &generics.passed);
    probes.declare(&format!(
        "__c::wrapper!([{declared}{parameter}]{scope},{path}<{passed}>,{inner},{wrapping},{bounds});"
    ));
}
