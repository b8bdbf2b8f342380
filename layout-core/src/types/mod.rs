//! The data model: C types and their declarations, held in one arena and named by small ids.

mod declared;
mod kind;

use std::ops::{Index, IndexMut};

pub use declared::{
    Attributes, Enum, Enumerator, Function, Layout, Member, NoLayout, Param, Record, RecordKind, Typedef,
};
pub(crate) use declared::{Copying, Inheritance, Mode};
pub use kind::Type;

use crate::target::{FloatKind, IntKind};

/// Every type of a translation unit. Index it with any of the ids.
pub struct Types {
    types: Vec<Type>,
    records: Vec<Record>,
    enums: Vec<Enum>,
    typedefs: Vec<Typedef>,
    functions: Vec<Function>,
    reasons: Vec<String>,
    /// The references that are written `&&`, in order.
    rvalue_references: Vec<u32>,
}

macro_rules! id {
    ($(#[$doc:meta])* $id:ident, $table:ident: $item:ty, $add:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $id(u32);

        impl $id {
            /// Ids are dense and count from 0, so this can index a table.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Types {
            type Output = $item;

            #[inline(always)]
            fn index(&self, id: $id) -> &$item {
                &self.$table.as_slice()[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Types {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$table.as_mut_slice()[id.0 as usize]
            }
        }

        impl Types {
            pub(crate) fn $add(&mut self, item: $item) -> $id {
                let id = $id(self.$table.len() as u32);
                self.$table.push(item);
                id
            }
        }
    };
}

id!(
    /// Names a [`Type`]. Two different ids may stand for the same C type.
    TypeId, types: Type, add
);
id!(
    /// Names a [`Record`].
    RecordId, records: Record, add_record
);
id!(
    /// Names an [`Enum`].
    EnumId, enums: Enum, add_enum
);
id!(
    /// Names a [`Typedef`].
    TypedefId, typedefs: Typedef, add_typedef
);
id!(
    /// Names a [`Function`] type.
    FunctionId, functions: Function, add_function
);
id!(
    /// Names the reason why something is not supported.
    ReasonId, reasons: String, add_reason
);

impl TypeId {
    /// `void`.
    pub const VOID: TypeId = TypeId(0);
    /// `_Bool`.
    pub const BOOL: TypeId = TypeId(1);
    const FIRST_INT: u32 = 2;
    const FIRST_FLOAT: u32 = Self::FIRST_INT + IntKind::ALL.len() as u32;

    /// The integer type of that kind, which every arena holds.
    pub const fn int(kind: IntKind) -> TypeId {
        TypeId(Self::FIRST_INT + kind as u32)
    }

    /// The floating type of that kind, which every arena holds.
    pub const fn float(kind: FloatKind) -> TypeId {
        TypeId(Self::FIRST_FLOAT + kind as u32)
    }
}

impl Types {
    /// An arena that holds only `void`, `_Bool` and the integer and floating types.
    pub(crate) fn new() -> Types {
        let mut types = vec![Type::Void, Type::Bool];
        for &kind in IntKind::ALL {
            types.push(Type::Int(kind));
        }
        for &kind in FloatKind::ALL {
            types.push(Type::Float(kind));
        }
        Types {
            types,
            records: Vec::new(),
            enums: Vec::new(),
            typedefs: Vec::new(),
            functions: Vec::new(),
            reasons: Vec::new(),
            rvalue_references: Vec::new(),
        }
    }

    /// A type that refuses to give a layout, for this reason.
    pub(crate) fn unsupported(&mut self, reason: String) -> TypeId {
        let reason = self.add_reason(reason);
        self.add(Type::Unsupported(reason))
    }

    /// A pointer to a member of `class`.
    pub(crate) fn member_pointer(&mut self, class: RecordId, pointee: TypeId) -> TypeId {
        if !self[class].has_body && self[class].inheritance == Inheritance::AsDefined {
            self[class].inheritance = Inheritance::MaybeUnknown;
        }
        self.add(Type::MemberPointer { class, pointee })
    }

    /// `T &`, or `T &&`.
    pub(crate) fn reference(&mut self, referent: TypeId, is_rvalue: bool) -> TypeId {
        let ty = self.add(Type::Reference(referent));
        if is_rvalue {
            self.rvalue_references.push(ty.0);
        }
        ty
    }

    /// Whether a type is a [`Type::Reference`] that is written `&&`.
    pub fn is_rvalue_reference(&self, ty: TypeId) -> bool {
        self.rvalue_references.binary_search(&self.resolve(ty).0).is_ok()
    }

    /// The type behind any typedefs, qualifiers and alignment attributes. `_Atomic` stays.
    pub fn resolve(&self, mut ty: TypeId) -> TypeId {
        loop {
            ty = match self[ty] {
                Type::Typedef(id) => self[id].ty,
                Type::Qualified { inner, .. } | Type::Aligned { inner, .. } => inner,
                _ => return ty,
            };
        }
    }

    /// Whether an object of this type is `const`. An array is if its elements are.
    pub fn is_const(&self, ty: TypeId) -> bool {
        self.qualifiers(ty).0
    }

    /// Whether an object of this type is `volatile`. An array is if its elements are.
    pub fn is_volatile(&self, ty: TypeId) -> bool {
        self.qualifiers(ty).1
    }

    fn qualifiers(&self, mut ty: TypeId) -> (bool, bool) {
        let mut found = (false, false);
        loop {
            ty = match self[ty] {
                Type::Qualified { inner, is_const, is_volatile } => {
                    found = (found.0 || is_const, found.1 || is_volatile);
                    inner
                }
                Type::Typedef(id) => self[id].ty,
                Type::Aligned { inner, .. } | Type::Atomic(inner) => inner,
                Type::Array { element, .. } => element,
                _ => return found,
            };
        }
    }

    /// Every struct and union, in order of first mention.
    pub fn record_ids(&self) -> impl DoubleEndedIterator<Item = RecordId> + use<> {
        (0..self.records.len() as u32).map(RecordId)
    }

    /// Every enum, in order of first mention.
    pub fn enum_ids(&self) -> impl DoubleEndedIterator<Item = EnumId> + use<> {
        (0..self.enums.len() as u32).map(EnumId)
    }

    /// Every function type, those of callbacks among them.
    pub fn function_ids(&self) -> impl DoubleEndedIterator<Item = FunctionId> + use<> {
        (0..self.functions.len() as u32).map(FunctionId)
    }

    /// Every typedef, in order of declaration.
    pub fn typedef_ids(&self) -> impl DoubleEndedIterator<Item = TypedefId> + use<> {
        (0..self.typedefs.len() as u32).map(TypedefId)
    }
}
