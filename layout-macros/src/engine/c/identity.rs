//! Hashes that tell C types apart across checks, which may each have read their own C.

use c_layout_core::{Symbol, Type, TypeId};

use super::Header;

impl Header {
    /// An expression of the facade's type `Identity`, for a record or enum.
    pub fn identity(&mut self, ty: TypeId) -> String {
        let types = self.unit.types();
        let (tag, typedef) = match self.resolved(ty) {
            Type::Record(id) => (types[id].tag, types[id].typedef),
            Type::Enum(id) => (types[id].tag, types[id].typedef),
            _ => (None, None),
        };
        let (tag, alias) = (self.hash(tag), self.hash(typedef.map(|id| types[id].name)));
        let members = if self.unit.layout(ty).is_ok() { self.structure(ty) } else { 0 };
        format!("__c::Identity({tag},{alias},{members})")
    }

    /// A hash of all that a type holds by value: names, places and classes. Never 0.
    fn structure(&mut self, ty: TypeId) -> u64 {
        // Records can nest more deeply than the stack would allow.
        let mut pending = vec![ty];
        while let Some(&ty) = pending.last() {
            let count = pending.len();
            if self.known_structure(ty) == 0 {
                let hash = self.structure_from_parts(ty, &mut pending);
                let index = self.unit.types().resolve(ty).index();
                if pending.len() > count {
                    continue;
                }
                self.structures.resize(self.structures.len().max(index + 1), 0);
                self.structures[index] = hash;
            }
            pending.pop();
        }
        self.known_structure(ty)
    }

    fn known_structure(&self, ty: TypeId) -> u64 {
        let index = self.unit.types().resolve(ty).index();
        if index < self.structures.len() { self.structures[index] } else { 0 }
    }

    /// The result holds only if this adds nothing to `unknown`.
    fn structure_from_parts(&self, ty: TypeId, unknown: &mut Vec<TypeId>) -> u64 {
        let types = self.unit.types();
        let mut part = |ty| {
            let known = self.known_structure(ty);
            if known == 0 {
                unknown.push(ty);
            }
            known
        };
        let mut sum = self.unit.layout(types.resolve(ty)).map_or(0, |layout| layout.size);
        match self.resolved(ty) {
            Type::Atomic(inner) => return part(inner),
            Type::Record(id) => {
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
            Type::Float(_) => sum = mix(sum, 64),
            Type::Bool => sum = mix(sum, 128),
            _ => {}
        }
        mix(sum, 1 << 40) | 1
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
