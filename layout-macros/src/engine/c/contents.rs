//! Sums up what a C type holds by value: its floats, and a hash that tells it from other types across checks.

use c_layout_core::{Symbol, Type, TypeId};

use super::Header;
use super::replacement::rust_has;

/// The facade's `Floats`. Ordered, so that a record has the greatest of its members'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Floats {
    Absent,
    Present,
    Lacking,
}

#[derive(Clone, Copy)]
pub struct Contents {
    /// Of names, places and classes. Never 0.
    hash: u64,
    floats: Floats,
}

impl Header {
    /// An expression of the facade's type `Identity`, for a record, an enum or an integer typedef.
    pub fn identity(&mut self, ty: TypeId) -> String {
        let types = self.unit.types();
        let (tag, typedef) = match self.resolved(ty) {
            Type::Record(id) => (types[id].tag, types[id].typedef),
            Type::Enum(id) => (types[id].tag, types[id].typedef),
            Type::Int(_) => {
                return format!("__c::Identity(0,{},0)", self.typedef_names(ty).first().unwrap_or(&0));
            }
            _ => (None, None),
        };
        let (tag, alias) = (self.hash(tag), self.hash(typedef.map(|id| types[id].name)));
        let members = if self.unit.layout(ty).is_ok() { self.contents(ty).hash } else { 0 };
        format!("__c::Identity({tag},{alias},{members})")
    }

    /// Hashes of the typedef names that lead from `ty` to what it is, outermost first.
    pub fn typedef_names(&self, mut ty: TypeId) -> Vec<u64> {
        let (types, mut names) = (self.unit.types(), Vec::new());
        loop {
            ty = match types[ty] {
                Type::Qualified { inner, .. } | Type::Aligned { inner, .. } => inner,
                Type::Typedef(id) => {
                    names.push(self.hash(Some(types[id].name)));
                    types[id].ty
                }
                _ => return names,
            };
        }
    }

    pub fn floats(&mut self, ty: TypeId) -> Floats {
        self.contents(ty).floats
    }

    fn contents(&mut self, ty: TypeId) -> Contents {
        // Records can nest more deeply than the stack would allow.
        let mut pending = vec![ty];
        loop {
            let (ty, count) = (self.unit.types().resolve(pending[pending.len() - 1]), pending.len());
            let contents =
                self.known_contents(ty).unwrap_or_else(|| self.contents_from_parts(ty, &mut pending));
            if pending.len() == count {
                self.contents.resize(self.contents.len().max(ty.index() + 1), None);
                self.contents[ty.index()] = Some(contents);
                pending.pop();
            }
            if pending.is_empty() {
                return contents;
            }
        }
    }

    fn known_contents(&self, ty: TypeId) -> Option<Contents> {
        *self.contents.get(self.unit.types().resolve(ty).index())?
    }

    /// The result holds only if this adds nothing to `unknown`.
    fn contents_from_parts(&self, ty: TypeId, unknown: &mut Vec<TypeId>) -> Contents {
        let (types, layout, mut floats) = (self.unit.types(), self.unit.layout(ty), Floats::Absent);
        let mut part = |ty| match self.known_contents(ty) {
            Some(known) => {
                floats = floats.max(known.floats);
                known.hash
            }
            None => {
                unknown.push(ty);
                0
            }
        };
        let mut sum = layout.as_ref().map_or(0, |layout| layout.size);
        match types[ty] {
            Type::Atomic(inner) => return Contents { hash: part(inner), floats },
            Type::Record(id) if layout.is_ok() => {
                for member in &types[id].members {
                    sum = mix(mix(mix(sum, self.hash(member.name)), member.bit_offset), member.bit_size);
                    sum = mix(sum, part(member.ty));
                }
            }
            Type::Enum(id) => {
                for enumerator in &types[id].enumerators {
                    sum = mix(mix(sum, self.hash(Some(enumerator.name))), enumerator.value as u64);
                }
            }
            Type::Array { element, .. } => sum = mix(sum, part(element)),
            Type::Int(kind) => sum = mix(sum, 16 << u8::from(self.unit.abi().is_signed(kind))),
            Type::Float(kind) if rust_has(kind) || self.is_f64(ty) => {
                (sum, floats) = (mix(sum, 64), Floats::Present)
            }
            Type::Float(_) | Type::Complex(_) | Type::Vector { .. } => {
                (sum, floats) = (mix(sum, 64), Floats::Lacking)
            }
            Type::Bool => sum = mix(sum, 128),
            _ => {}
        }
        Contents { hash: mix(sum, 1 << 40) | 1, floats }
    }

    /// FNV-1a, which at opt-level 0 is several times faster than the standard hasher. 0 for no name.
    fn hash(&self, name: Option<Symbol>) -> u64 {
        let Some(name) = name else { return 0 };
        let (mut bytes, mut sum) = (self.unit.name(name).as_bytes(), 0xcbf2_9ce4_8422_2325_u64);
        while let [byte, rest @ ..] = bytes {
            (sum, bytes) = (((sum ^ *byte as u64) as u128 * 0x100_0000_01b3) as u64, rest);
        }
        sum
    }
}

fn mix(sum: u64, value: u64) -> u64 {
    let product = sum.rotate_left(23).wrapping_add(value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}
