//! The C side of a check: a parsed translation unit, and what the checks ask of it again and again.

mod contents;
mod describe;
mod guide;
mod members;
mod replacement;
mod writer;

use std::sync::Arc;

use c_layout_core::{EnumId, FunctionId, IntKind, Loc, RecordKind, Symbol, Type, TypeId, Unit};

pub use contents::Floats;
pub use describe::Described;
pub use guide::Guide;
pub use members::Members;
pub use writer::convention;

use self::contents::Contents;
use super::names::NameIndex;
use crate::engine::collections::Index;

pub struct Header {
    pub unit: Unit,
    /// By the index of the type.
    described: Vec<Option<Arc<Described>>>,
    /// Numbers each distinct description.
    descriptions: Index,
    description_count: usize,
    /// By the index of the resolved type.
    contents: Vec<Option<Contents>>,
    indexes: [Option<NameIndex>; 3],
    /// By the index of the enum.
    enumerators: Vec<Option<Enumerators>>,
}

pub struct Enumerators {
    pub names: NameIndex,
    /// What they all start with, up to an underscore.
    pub common_prefix: String,
}

#[derive(Clone, Copy)]
pub enum Namespace {
    Types,
    Constants,
    Objects,
}

impl Header {
    pub fn new(unit: Unit) -> Self {
        let (described, descriptions, contents, enumerators) = Default::default();
        Self {
            unit,
            description_count: 0,
            described,
            descriptions,
            contents,
            enumerators,
            indexes: [None, None, None],
        }
    }

    pub fn resolved(&self, ty: TypeId) -> Type {
        let types = self.unit.types();
        types[types.resolve(ty)]
    }

    pub fn triple(&self) -> &str {
        self.unit.abi().target().triple()
    }

    /// "`name` (a.h:3) on x86_64-unknown-linux-gnu".
    pub fn cite(&self, name: &str, loc: Option<Loc>) -> String {
        match loc {
            Some(loc) => format!("`{name}` ({}) on {}", self.unit.position(loc), self.triple()),
            None => format!("`{name}` on {}", self.triple()),
        }
    }

    pub fn cite_type(&self, ty: TypeId) -> String {
        let types = self.unit.types();
        let loc = match (self.resolved(ty), types[ty]) {
            (Type::Record(id), _) => Some(types[id].loc),
            (Type::Enum(id), _) => Some(types[id].loc),
            (_, Type::Typedef(id)) => Some(types[id].loc),
            _ => None,
        };
        self.cite(&self.unit.spell(ty), loc)
    }

    /// What an object-like macro of this name stands for, without spaces.
    pub fn follow_macro(&mut self, name: &str) -> Option<String> {
        self.unit.macro_named(name).filter(|info| !info.is_function_like)?;
        let expansion = self.unit.expand(name).ok()?.replace(' ', "");
        Some(expansion).filter(|expansion| expansion != name)
    }

    /// Where a macro, enumerator or `const` object of this name is defined.
    pub fn constant(&self, name: &str) -> Option<Loc> {
        let unit = &self.unit;
        // `#define RED RED` only announces the enumerator.
        let of_enumerator = || unit.enumerator(name).map(|(_, enumerator)| enumerator.loc);
        let of_object = || unit.object(name).filter(|object| unit.types().is_const(object.ty));
        let of_macro = unit.macro_named(name).filter(|info| !info.is_function_like).map(|info| info.loc);
        of_macro.or_else(of_enumerator).or_else(|| of_object().map(|object| object.loc))
    }

    /// The Rust declaration to suggest for a C function.
    pub fn declaration(&self, name: &str, function: FunctionId) -> String {
        format!("fn {name}{}", replacement::signature(&self.unit, function, true, 0))
    }

    pub fn is_record(&self, ty: TypeId) -> bool {
        matches!(self.resolved(ty), Type::Record(_))
    }

    pub fn is_packed(&self, ty: TypeId) -> bool {
        let Type::Record(id) = self.resolved(ty) else { return false };
        let record = &self.unit.types()[id];
        record.pack != 0
            || record.attributes.packed
            || record.members.iter().any(|member| member.attributes.packed)
    }

    pub fn is_char_array(&self, ty: TypeId) -> bool {
        matches!(self.resolved(ty), Type::Array { element, .. } if self.resolved(element) == Type::Int(IntKind::Char))
    }

    /// The type without any array dimensions.
    pub fn element(&self, mut ty: TypeId) -> Type {
        while let Type::Array { element, .. } = self.resolved(ty) {
            ty = element;
        }
        self.resolved(ty)
    }

    pub fn enumerators(&mut self, id: EnumId) -> &Enumerators {
        let unit = &self.unit;
        while self.enumerators.len() <= id.index() {
            self.enumerators.push(None);
        }
        self.enumerators[id.index()].get_or_insert_with(|| {
            let (mut names, mut common) = (NameIndex::default(), None);
            for enumerator in &unit.types()[id].enumerators {
                let name = unit.name(enumerator.name);
                let mut prefix: &str = common.unwrap_or(name);
                while !(prefix.is_empty() || name.starts_with(prefix) && prefix.ends_with(['_', ':'])) {
                    prefix = &prefix[..prefix.char_indices().last().map_or(0, |(last, _)| last)];
                }
                common = Some(prefix);
                names.add(name);
            }
            Enumerators { names, common_prefix: common.unwrap_or("").to_owned() }
        })
    }

    pub fn is_union(&self, ty: TypeId) -> bool {
        matches!(self.resolved(ty), Type::Record(id) if self.unit.types()[id].kind == RecordKind::Union)
    }

    /// Built on first use, which a binding that keeps C's names never needs.
    pub fn index(&mut self, namespace: Namespace) -> &NameIndex {
        let (unit, types) = (&self.unit, self.unit.types());
        self.indexes[namespace as usize].get_or_insert_with(|| {
            let mut index = NameIndex::default();
            let mut add = |symbol: Option<Symbol>| symbol.map_or((), |symbol| index.add(unit.name(symbol)));
            match namespace {
                Namespace::Types => {
                    for id in types.typedef_ids() {
                        add(Some(types[id].name));
                    }
                    for id in types.record_ids() {
                        add(types[id].tag);
                    }
                    for id in types.enum_ids() {
                        add(types[id].tag);
                    }
                }
                Namespace::Constants => {
                    for info in &unit.macros() {
                        add((!info.is_function_like).then_some(info.name));
                    }
                    for id in types.enum_ids() {
                        for enumerator in &types[id].enumerators {
                            add(Some(enumerator.name));
                        }
                    }
                }
                Namespace::Objects => {
                    for object in unit.objects() {
                        add(Some(object.name));
                    }
                }
            }
            index
        })
    }
}
