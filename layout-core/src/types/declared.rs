//! What declarations say about records, enums, typedefs and functions, and the layouts stored with them.

use std::fmt;

use super::{ReasonId, TypeId, TypedefId};
use crate::names::Symbol;
use crate::source::Loc;
use crate::target::{Convention, IntKind};

/// The attributes that bear on layout, as written on one record, member, enum or typedef.
#[derive(Clone, Copy, Default)]
pub struct Attributes {
    /// `packed`.
    pub packed: bool,
    /// `Some(true)` for `ms_struct`, `Some(false)` for `gcc_struct`.
    pub ms_struct: Option<bool>,
    /// The largest alignment asked for, in bytes, or 0.
    pub largest_align: u32,
    /// The last alignment asked for, in bytes, or 0. On a type, gcc heeds this one.
    pub last_align: u32,
    /// Whether an alignment came before any `packed`. On an enum, gcc heeds only the first of the two.
    pub is_aligned_first: bool,
    /// An attribute or pragma that may change layout and is not modelled.
    pub unsupported: Option<ReasonId>,
}

impl Attributes {
    /// Notes one `aligned`, `_Alignas` or `__declspec(align)`, of a power of two. 0 has no effect.
    pub(crate) fn align_to(&mut self, bytes: u32) {
        if bytes != 0 {
            self.is_aligned_first |= !self.packed;
            self.largest_align = self.largest_align.max(bytes);
            self.last_align = bytes;
        }
    }

    /// Adds attributes that the compiler applies after these.
    pub(crate) fn merge(&mut self, later: &Attributes) {
        self.is_aligned_first |= !self.packed && later.is_aligned_first;
        self.packed |= later.packed;
        self.ms_struct = self.ms_struct.or(later.ms_struct);
        self.align_to(later.largest_align);
        self.align_to(later.last_align);
        self.unsupported = self.unsupported.or(later.unsupported);
    }
}

/// The size and alignment of a type, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// `sizeof`.
    pub size: u64,
    /// The alignment that the type gets as a member of a plain struct.
    pub align: u64,
    /// `_Alignof`. gcc's is less than `align` for vectors wider than the machine's.
    pub standard_align: u64,
    /// `__alignof__`. It is more than `align` for `double` on i686 and AIX.
    pub preferred_align: u64,
    /// The part of the alignment that an attribute asked for, or 0. MSVC never packs below it.
    pub(crate) required_align: u64,
    pub(crate) mode: Mode,
}

/// The class of machine mode in which gcc holds a value. On i686 it decides a member's alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// An integer, a `double`, or a complex number of either.
    Integer,
    /// Any other value that fits a register.
    Other,
    /// Only in memory.
    Block,
}

/// What MSVC assumes of a class's bases when it sizes a pointer to a member. The first need fixes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inheritance {
    /// No such pointer came before the class's definition.
    AsDefined,
    /// One was named before the definition, and its size may have been needed.
    MaybeUnknown,
    /// One was a member of a record before the definition.
    Unknown,
}

/// What a C++ class offers to the implicit constructors of one that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Copying {
    pub can_copy: bool,
    pub can_move: bool,
    /// Whether it has a constructor template.
    pub has_template: bool,
}

impl Copying {
    pub const PLAIN: Copying = Copying { can_copy: true, can_move: true, has_template: false };
}

/// Why a type has no layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoLayout {
    /// It is declared but not defined, or is `void`, a function or an array of unknown length.
    Incomplete,
    /// It uses something that is not modelled, or that the target's compiler rejects.
    Unsupported(String),
}

impl fmt::Display for NoLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            NoLayout::Incomplete => "the type is incomplete",
            NoLayout::Unsupported(reason) => reason,
        })
    }
}

impl std::error::Error for NoLayout {}

/// Whether members follow or overlay each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    /// `struct`, or C++'s `class`.
    Struct,
    /// `union`.
    Union,
}

/// A struct or union.
pub struct Record {
    /// Struct or union.
    pub kind: RecordKind,
    /// The name after the keyword.
    pub tag: Option<Symbol>,
    /// The C++ namespaces around it, with the inline and anonymous ones that `tag` leaves out.
    pub namespace: Option<Symbol>,
    /// The first typedef that names it directly.
    pub typedef: Option<TypedefId>,
    /// Where it is defined, or else first mentioned.
    pub loc: Loc,
    /// In order, with unnamed bit-fields. Their places are set only if `layout` is `Ok`.
    pub members: Vec<Member>,
    /// Computed once, as the definition closes.
    pub layout: Result<Layout, NoLayout>,
    /// The attributes of the record itself.
    pub attributes: Attributes,
    /// The `#pragma pack` in force for it, in bytes, or 0.
    pub pack: u32,
    /// Whether the `{` of its definition has been seen.
    pub has_body: bool,
    /// False for a C++ class that C++03 would not call plain old data: it has a constructor, a destructor,
    /// a copy assignment, a default initialiser, or a member that is not public or not itself such data.
    pub is_pod: bool,
    /// Whether a parameter of this type is passed through a hidden pointer, unlike a C struct with the same
    /// members. That is so for a C++ class that is not trivial for the purposes of calls: it has a
    /// user-provided destructor, copy constructor or move constructor, or all its copy and move constructors
    /// are deleted, or it holds such a class. It is also true where that cannot be told, and never in C.
    pub is_passed_by_address: bool,
    /// Likewise for a result. It is true whenever [`is_passed_by_address`](Record::is_passed_by_address) is,
    /// and on MSVC targets also for a class that is not [plain old data](Record::is_pod) or cannot be assigned.
    pub is_returned_by_address: bool,
    /// Whether it is a union that, as a parameter, is passed as its first member.
    pub is_transparent_union: bool,
    /// Whether it has a C++ member that `packed` on the record would not reach.
    pub(crate) resists_packing: bool,
    pub(crate) inheritance: Inheritance,
    pub(crate) copying: Copying,
}

impl Record {
    /// A record that is declared and not yet defined.
    pub(crate) fn new(kind: RecordKind, tag: Option<Symbol>, loc: Loc) -> Record {
        Record {
            kind,
            tag,
            namespace: None,
            typedef: None,
            loc,
            members: Vec::new(),
            layout: Err(NoLayout::Incomplete),
            attributes: Attributes::default(),
            pack: 0,
            has_body: false,
            is_pod: true,
            is_passed_by_address: false,
            is_returned_by_address: false,
            copying: Copying::PLAIN,
            is_transparent_union: false,
            resists_packing: false,
            inheritance: Inheritance::AsDefined,
        }
    }
}

/// A member of a record. An anonymous struct or union has neither a name nor a width.
#[derive(Clone, Copy)]
pub struct Member {
    /// Its name.
    pub name: Option<Symbol>,
    /// Its declared type.
    pub ty: TypeId,
    /// The width of a bit-field.
    pub bit_width: Option<u32>,
    /// Where it is declared.
    pub loc: Loc,
    /// Bits from the start of its own record, in allocation order.
    pub bit_offset: u64,
    /// The bits it takes: 0 for a flexible array.
    pub bit_size: u64,
    /// The attributes of the member itself.
    pub attributes: Attributes,
}

impl Member {
    /// A member that has no attributes, is no bit-field and is not yet placed.
    pub(crate) fn new(name: Option<Symbol>, ty: TypeId, loc: Loc) -> Member {
        let attributes = Attributes::default();
        Member { name, ty, bit_width: None, loc, bit_offset: 0, bit_size: 0, attributes }
    }
}

/// An enum.
pub struct Enum {
    /// The enum as a type.
    pub ty: TypeId,
    /// The C++ class or namespace that declares it.
    pub scope: Option<Symbol>,
    /// The name after the keyword.
    pub tag: Option<Symbol>,
    /// The C++ namespaces around it, with the inline and anonymous ones that `tag` leaves out.
    pub namespace: Option<Symbol>,
    /// The first typedef that names it directly.
    pub typedef: Option<TypedefId>,
    /// Where it is defined, or else first mentioned.
    pub loc: Loc,
    /// The integer type that stores it.
    pub underlying: Result<IntKind, NoLayout>,
    /// Its constants, in order.
    pub enumerators: Vec<Enumerator>,
    /// The attributes of the enum itself.
    pub attributes: Attributes,
}

impl Enum {
    /// An enum that is declared and not yet defined.
    pub(crate) fn new(tag: Option<Symbol>, loc: Loc) -> Enum {
        Enum {
            ty: TypeId::VOID,
            scope: None,
            tag,
            namespace: None,
            typedef: None,
            loc,
            underlying: Err(NoLayout::Incomplete),
            enumerators: Vec::new(),
            attributes: Attributes::default(),
        }
    }
}

/// One constant of an enum.
#[derive(Clone, Copy)]
pub struct Enumerator {
    /// Its name.
    pub name: Symbol,
    /// Its value.
    pub value: i128,
    /// Where it is declared.
    pub loc: Loc,
}

/// A name for a type.
#[derive(Clone, Copy)]
pub struct Typedef {
    /// The name.
    pub name: Symbol,
    /// The type it stands for, with any alignment that the typedef gives it.
    pub ty: TypeId,
    /// Where it is first declared.
    pub loc: Loc,
}

/// A function's type.
#[derive(Clone)]
pub struct Function {
    /// What it returns.
    pub result: TypeId,
    /// Its fixed parameters.
    pub params: Vec<Param>,
    /// Whether the list ends in `...`.
    pub is_variadic: bool,
    /// False for `f()` before C23, which says nothing of the parameters.
    pub has_prototype: bool,
    /// Whether it is declared never to return.
    pub is_noreturn: bool,
    /// Whether it has C++'s `noexcept` or `throw`, other than `noexcept(false)`.
    pub is_noexcept: bool,
    /// How it is called.
    pub convention: Convention,
}

/// A function's parameter.
#[derive(Clone, Copy)]
pub struct Param {
    /// Its name.
    pub name: Option<Symbol>,
    /// The type that is passed: an array or a function has become a pointer.
    pub ty: TypeId,
    /// The type as written. A variable-length array has no length.
    pub declared: TypeId,
}
