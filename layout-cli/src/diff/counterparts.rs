//! Which record or enum of the new header is which of the old.

use std::collections::HashSet;

use c_layout_core::{EnumId, Loc, RecordId, Type, TypeId, Unit};

use super::item::Kind;

/// A type that C names by a tag.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tagged {
    Record(RecordId),
    Enum(EnumId),
}

impl Tagged {
    pub fn all(unit: &Unit) -> impl Iterator<Item = Tagged> {
        let types = unit.types();
        types.record_ids().map(Tagged::Record).chain(types.enum_ids().map(Tagged::Enum))
    }

    pub fn of(unit: &Unit, ty: TypeId) -> Option<Tagged> {
        match unit.types()[unit.types().resolve(ty)] {
            Type::Record(id) => Some(Tagged::Record(id)),
            Type::Enum(id) => Some(Tagged::Enum(id)),
            _ => None,
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Tagged::Record(_) => Kind::Record,
            Tagged::Enum(_) => Kind::Enum,
        }
    }

    pub fn loc(self, unit: &Unit) -> Loc {
        match self {
            Tagged::Record(id) => unit.types()[id].loc,
            Tagged::Enum(id) => unit.types()[id].loc,
        }
    }

    pub fn tag(self, unit: &Unit) -> Option<&str> {
        let tag = match self {
            Tagged::Record(id) => unit.types()[id].tag,
            Tagged::Enum(id) => unit.types()[id].tag,
        };
        tag.map(|tag| unit.name(tag))
    }

    /// `struct A`, or else its first typedef's name.
    pub fn name(self, unit: &Unit) -> Option<String> {
        match self {
            Tagged::Record(id) => unit.record_name(id),
            Tagged::Enum(id) => {
                let typedef = unit.types()[id].typedef.map(|typedef| unit.name(unit.types()[typedef].name));
                self.tag(unit).map(|tag| format!("enum {tag}")).or(typedef.map(str::to_owned))
            }
        }
    }
}

/// An old type and the new one that it became.
#[derive(Clone)]
pub struct Pair {
    pub old: Tagged,
    pub new: Tagged,
    pub name: String,
}

pub struct Counterparts<'a> {
    old: &'a Unit,
    new: &'a Unit,
    /// It grows as comparing meets types that have no name.
    pub pairs: Vec<Pair>,
    known: HashSet<(Tagged, Tagged)>,
    pub paired_old: HashSet<Tagged>,
    pub paired_new: HashSet<Tagged>,
}

impl<'a> Counterparts<'a> {
    /// Pairs types by tag, and what is left by a typedef that both versions have.
    pub fn new(old: &'a Unit, new: &'a Unit) -> Counterparts<'a> {
        let (known, paired_old, paired_new) = Default::default();
        let mut this = Counterparts { old, new, pairs: Vec::new(), known, paired_old, paired_new };
        let tags =
            Tagged::all(old).filter_map(|tagged| tagged.tag(old)).map(|tag| (old.tag(tag), new.tag(tag)));
        let typedefs = old.types().typedef_ids().map(|id| old.name(old.types()[id].name));
        for (a, b) in tags.chain(typedefs.map(|name| (old.typedef(name), new.typedef(name)))) {
            if let (Some(a), Some(b)) =
                (a.and_then(|a| Tagged::of(old, a)), b.and_then(|b| Tagged::of(new, b)))
                && this.are_free(a, b)
            {
                this.add(a, b, "");
            }
        }
        this
    }

    /// Whether `b` is what `a` became, given that they stand in the same place. A type with no name is known
    /// only by that, and takes the name of the `place`.
    pub fn correspond(&mut self, a: Tagged, b: Tagged, place: &str) -> bool {
        if !self.known.contains(&(a, b)) {
            let is_nameless = a.name(self.old).is_none() || b.name(self.new).is_none();
            if is_nameless || (self.are_free(a, b) && a.tag(self.old) == b.tag(self.new)) {
                self.add(a, b, place);
            }
        }
        self.known.contains(&(a, b))
    }

    fn are_free(&self, a: Tagged, b: Tagged) -> bool {
        !self.paired_old.contains(&a) && !self.paired_new.contains(&b)
    }

    fn add(&mut self, old: Tagged, new: Tagged, place: &str) {
        if old.kind() == new.kind() {
            self.pairs.push(Pair { old, new, name: new.name(self.new).unwrap_or_else(|| place.into()) });
            self.known.insert((old, new));
            self.paired_old.insert(old);
            self.paired_new.insert(new);
        }
    }
}
