//! Compares the records, enums and typedefs of two versions, and whatever is declared with them.

use c_layout_core::{EnumId, NoLayout, TypeId, Unit};

use super::counterparts::{Counterparts, Pair, Tagged};
use super::item::{Declared, Item, Kind, Presence, Severity, changed};
use super::passing::{self, Passed};
use super::types::{Comparer, typedef_named};
use super::unread::Mentions;
use super::version::{Version, enumerator_name};
use super::{aliases, members, objects};

/// An item for each declaration in either version, whether it changed or not.
pub fn compare(old: &Version, new: &Version) -> Vec<Item> {
    let mut comparer =
        Comparer { old: &old.unit, new: &new.unit, counterparts: Counterparts::new(&old.unit, &new.unit) };
    let mut items = typedefs(&mut comparer);
    let mentions = Mentions::new(old);
    for item in items
        .iter_mut()
        .filter(|item| item.severity() == Some(Severity::Compatible) && mentions.has(&item.name))
    {
        item.note(
            Severity::Unchecked,
            "a method, an operator or a template names it, and may get another symbol",
        );
    }
    items.extend(objects::compare(&mut comparer, old, new));
    items.extend(aliases::compare(&mut comparer, old, new));
    // Last, because comparing the others finds more types that correspond.
    items.extend(tagged_types(&mut comparer, &Passed::new(old), &Passed::new(new)));
    items
}

fn tagged_types(comparer: &mut Comparer, old_passed: &Passed, new_passed: &Passed) -> Vec<Item> {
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
                passing::compare(&mut item, (old_passed, a), (new_passed, b));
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
    let owners: Vec<EnumId> = old.types()[a]
        .enumerators
        .iter()
        .filter_map(|it| Some(new.enumerator(&enumerator_name(old, a, it))?.0))
        .collect();
    if !owners.is_empty() && !owners.contains(&b) {
        item.note(Severity::Breaking, "it is another enum: none of the old enumerators belongs to it");
    }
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
