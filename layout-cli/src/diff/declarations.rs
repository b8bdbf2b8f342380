//! Compares the records, enums, typedefs, functions and variables of two versions.

use c_layout_core::{EnumId, Function, NoLayout, Object, Type, TypeId, Unit};

use super::counterparts::{Counterparts, Pair, Tagged};
use super::item::{Declared, Item, Kind, Presence, Severity, changed};
use super::members;
use super::types::{Comparer, call_changes, typedef_named};
use super::version::Version;

/// An item for each declaration in either version, whether it changed or not.
pub fn compare(old: &Version, new: &Version) -> Vec<Item> {
    let mut comparer =
        Comparer { old: &old.unit, new: &new.unit, counterparts: Counterparts::new(&old.unit, &new.unit) };
    let mut items = typedefs(&mut comparer);
    items.extend(objects(&mut comparer, old, new));
    // Last, because comparing the others finds more types that correspond.
    items.extend(tagged_types(&mut comparer));
    items
}

fn tagged_types(comparer: &mut Comparer) -> Vec<Item> {
    let (old, new) = (comparer.old, comparer.new);
    let mut items = Vec::new();
    while let Some(Pair { old: a, new: b, name }) = comparer.counterparts.pairs.get(items.len()).cloned() {
        let mut item = Item::new(b.kind(), &name, Presence::Both(b.loc(new)));
        if let Some(tag) = a.tag(old).filter(|&tag| Some(tag) != b.tag(new)) {
            item.note(Severity::Compatible, format!("its tag was `{tag}`"));
        }
        match (a, b) {
            (Tagged::Record(a), Tagged::Record(b)) => {
                item.declares = Some(Declared::Record(b));
                members::compare(comparer, &mut item, a, b);
            }
            (Tagged::Enum(a), Tagged::Enum(b)) => {
                item.declares = Some(Declared::Enum(b));
                compare_enums(comparer, &mut item, a, b);
            }
            _ => unreachable!("counterparts are of one kind"),
        }
        items.push(item);
    }

    // One with no tag comes and goes with its typedef.
    let Counterparts { paired_old, paired_new, .. } = &comparer.counterparts;
    for (unit, paired, presence) in
        [(old, paired_old, Presence::Old as fn(_) -> _), (new, paired_new, Presence::New)]
    {
        for lone in Tagged::all(unit).filter(|tagged| !paired.contains(tagged) && tagged.tag(unit).is_some())
        {
            items.extend(lone.name(unit).map(|name| Item::new(lone.kind(), &name, presence(lone.loc(unit)))));
        }
    }
    items
}

fn compare_enums(Comparer { old, new, .. }: &Comparer, item: &mut Item, a: EnumId, b: EnumId) {
    match (&old.types()[a].underlying, &new.types()[b].underlying) {
        (&Ok(a), &Ok(b)) => {
            let size = changed("size", old.abi().int_size(a), new.abi().int_size(b));
            item.changes.extend(size.map(|change| (Severity::Breaking, change)));
            let storage = changed("stored as", a.spelling(), b.spelling());
            item.changes.extend(storage.map(|change| (Severity::Compatible, change)));
        }
        (Err(NoLayout::Unsupported(reason)), _) | (_, Err(NoLayout::Unsupported(reason))) => {
            item.note(Severity::Unchecked, reason);
        }
        (Ok(_), Err(_)) => item.note(Severity::Breaking, "no longer defined, only declared"),
        (Err(_), _) => {}
    }
}

fn typedefs(comparer: &mut Comparer) -> Vec<Item> {
    let (old, new) = (comparer.old, comparer.new);
    let mut items = Vec::new();
    for a in old.types().typedef_ids().map(|id| old.types()[id]) {
        if typedef_named(new, old.name(a.name)).is_none() {
            items.push(Item::new(Kind::Typedef, old.name(a.name), Presence::Old(a.loc)));
        }
    }
    for id in new.types().typedef_ids() {
        let b = new.types()[id];
        let name = new.name(b.name);
        let Some(a) = typedef_named(old, name).map(|id| old.types()[id]) else {
            items.push(Item::new(Kind::Typedef, name, Presence::New(b.loc)));
            continue;
        };
        let mut item = Item::new(Kind::Typedef, name, Presence::Both(b.loc));
        item.declares = Some(Declared::Typedef(id));
        comparer.compare_part(&mut item, "type", None, a.ty, b.ty);
        if let (Some((x, x_is_own)), Some((y, y_is_own))) = (alignment(old, a.ty), alignment(new, b.ty))
            && (x_is_own || y_is_own)
        {
            item.changes.extend(changed("alignment", x, y).map(|change| (Severity::Breaking, change)));
        }
        items.push(item);
    }
    items
}

/// A type's alignment, and whether an attribute made it other than its underlying type's.
fn alignment(unit: &Unit, ty: TypeId) -> Option<(u64, bool)> {
    let align = unit.layout(ty).ok()?.align;
    Some((align, align != unit.layout(unit.types().resolve(ty)).ok()?.align))
}

fn function_type(unit: &Unit, ty: TypeId) -> Option<&Function> {
    match unit.types()[unit.types().resolve(ty)] {
        Type::Function(id) => Some(&unit.types()[id]),
        _ => None,
    }
}

fn objects(comparer: &mut Comparer, old_version: &Version, new_version: &Version) -> Vec<Item> {
    let (old, new) = (comparer.old, comparer.new);
    let item = |unit: &Unit, object: &Object, presence: fn(_) -> _| {
        let kind = if function_type(unit, object.ty).is_some() { Kind::Function } else { Kind::Variable };
        Item::new(kind, unit.name(object.name), presence(object.loc))
    };
    let is_constant = |version: &Version, object: &Object| {
        object.is_static && version.constants.contains_key(version.unit.name(object.name))
    };

    let mut items = Vec::new();
    for a in old.objects().iter().filter(|a| !is_constant(old_version, a)) {
        match new.object(old.name(a.name)) {
            None => items.push(item(old, a, Presence::Old)),
            Some(b) => {
                let mut both = item(new, b, Presence::Both);
                compare_objects(comparer, &mut both, a, b);
                items.push(both);
            }
        }
    }
    let added = new
        .objects()
        .iter()
        .filter(|b| old.object(new.name(b.name)).is_none() && !is_constant(new_version, b));
    items.extend(added.map(|b| item(new, b, Presence::New)));
    items
}

fn compare_objects(comparer: &mut Comparer, item: &mut Item, a: &Object, b: &Object) {
    let (old, new) = (comparer.old, comparer.new);
    if let (Some(x), Some(y)) = (function_type(old, a.ty), function_type(new, b.ty)) {
        item.changes.extend(call_changes(x, y));
        comparer.compare_part(item, "result", Some("result"), x.result, y.result);
        if x.params.len() == y.params.len() {
            for (index, (x, y)) in x.params.iter().zip(&y.params).enumerate() {
                let name = y.name.map(|name| format!(" `{}`", new.name(name))).unwrap_or_default();
                comparer.compare_part(item, &format!("parameter {}{name}", index + 1), None, x.ty, y.ty);
            }
        } else {
            item.note(Severity::Compatible, format!("type: {} -> {}", old.spell(a.ty), new.spell(b.ty)));
        }
    } else {
        comparer.compare_part(item, "type", None, a.ty, b.ty);
        if !old.types().is_const(a.ty) && new.types().is_const(b.ty) {
            item.note(Severity::Breaking, "now `const`");
        }
    }

    let (x, y) = (symbol(old, a), symbol(new, b));
    let severity = if a.is_static { Severity::Compatible } else { Severity::Breaking };
    item.changes.extend(changed("symbol", x, y).map(|change| (severity, change)));
}

/// What the linker is asked for.
fn symbol(unit: &Unit, object: &Object) -> String {
    if object.is_static {
        return "none, as it is `static`".into();
    }
    let name = object.asm_label.as_deref().unwrap_or(unit.name(object.name));
    let mangling = if object.has_cpp_linkage { " with C++ linkage" } else { "" };
    format!("`{name}`{mangling}{}", if object.is_thread_local { ", thread-local" } else { "" })
}
