//! The forms that a C type can take.

use super::{EnumId, FunctionId, ReasonId, RecordId, TypeId, TypedefId};
use crate::target::{FloatKind, IntKind};

/// One step of a C type. Its parts are found through [`Types`](super::Types).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `void`.
    Void,
    /// `_Bool`, or `bool`.
    Bool,
    /// A built-in integer type.
    Int(IntKind),
    /// `_BitInt(bits)`.
    BitInt {
        /// The width, with the sign bit.
        bits: u32,
        /// False for `unsigned _BitInt`.
        signed: bool,
    },
    /// A real floating type.
    Float(FloatKind),
    /// `_Complex`, of a floating or integer type.
    Complex(TypeId),
    /// A `vector_size` or `ext_vector_type` vector.
    Vector {
        /// The type of each lane.
        element: TypeId,
        /// The number of lanes as declared. Storage rounds it up to a power of two.
        len: u64,
    },
    /// A pointer to data, to a function or to a block.
    Pointer(TypeId),
    /// A C++ reference, which is a pointer as a member.
    Reference(TypeId),
    /// A C++ pointer to a member.
    MemberPointer {
        /// The class that has the member.
        class: RecordId,
        /// The member's type.
        pointee: TypeId,
    },
    /// `nullptr_t`.
    NullPtr,
    /// An array.
    Array {
        /// The type of each element.
        element: TypeId,
        /// `None` for `T[]`.
        len: Option<u64>,
    },
    /// A function.
    Function(FunctionId),
    /// A struct, class or union.
    Record(RecordId),
    /// An enum.
    Enum(EnumId),
    /// A typedef's name.
    Typedef(TypedefId),
    /// A type with qualifiers.
    Qualified {
        /// The type without them.
        inner: TypeId,
        /// `const`.
        is_const: bool,
        /// `volatile`.
        is_volatile: bool,
    },
    /// `_Atomic`, which may change size and alignment. The qualifier, unlike `_Atomic(T)`, always holds a
    /// [`Type::Qualified`]: gcc aligns arrays of the two differently.
    Atomic(TypeId),
    /// A type whose alignment an attribute sets, as on a typedef.
    Aligned {
        /// The type without the attribute.
        inner: TypeId,
        /// The alignment asked for, in bytes.
        align: u32,
        /// Whether it may be less than `inner`'s own.
        can_lower: bool,
    },
    /// A type that is not modelled. Whatever holds it has no layout.
    Unsupported(ReasonId),
}
