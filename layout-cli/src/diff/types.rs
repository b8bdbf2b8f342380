//! Compares a type of the old header with one of the new.

use std::collections::HashSet;

use c_layout_core::{Function, Param, Type, TypeId, TypedefId, Unit};

use super::counterparts::{Counterparts, Tagged};
use super::item::{Declared, Item, Severity, changed};

/// The two versions, and which of their types correspond.
pub struct Comparer<'a> {
    pub old: &'a Unit,
    pub new: &'a Unit,
    pub counterparts: Counterparts<'a>,
}

/// One comparison in progress. It keeps a list and does not recurse, as typedefs can nest without limit.
#[derive(Default)]
struct Walk {
    /// Pairs still to compare, and whether each is held by value.
    pending: Vec<(TypeId, TypeId, bool)>,
    seen: HashSet<(TypeId, TypeId)>,
    worst: Option<Severity>,
    holds: Vec<Declared>,
}

impl Walk {
    fn flag(&mut self, severity: Severity, applies: bool) {
        self.worst = self.worst.max(applies.then_some(severity));
    }

    fn visit(&mut self, a: TypeId, b: TypeId, by_value: bool) {
        if self.seen.insert((a, b)) {
            self.pending.push((a, b, by_value));
        }
    }
}

impl Comparer<'_> {
    /// Notes in `item` how the type of its `part` changed, and what that part holds. `member` extends the item's
    /// name for a type that has none.
    pub fn compare_part(&mut self, item: &mut Item, part: &str, member: Option<&str>, a: TypeId, b: TypeId) {
        let place = member.map_or_else(|| item.name.clone(), |member| format!("{}.{member}", item.name));
        let mut walk = Walk { pending: vec![(a, b, true)], ..Walk::default() };
        while let Some((a, b, by_value)) = walk.pending.pop() {
            let declared = self.step(&mut walk, a, b, by_value, &place);
            walk.holds.extend(declared.filter(|_| by_value));
        }
        item.holds.extend(walk.holds.into_iter().map(|declared| (declared, part.to_owned())));
        if let Some(severity) = walk.worst {
            let (a, b) = (self.old.spell(a), self.new.spell(b));
            match severity {
                Severity::Unchecked => {
                    item.note(severity, format!("{part}: `{b}` has a type that is not supported"))
                }
                _ => item.note(severity, format!("{part}: {a} -> {b}")),
            }
        }
    }

    /// Compares the outermost layer. Returns the declaration that answers for the rest, if one does.
    fn step(
        &mut self,
        walk: &mut Walk,
        a: TypeId,
        b: TypeId,
        by_value: bool,
        place: &str,
    ) -> Option<Declared> {
        let (old, new) = (self.old.types(), self.new.types());
        match (old[a], new[b]) {
            (Type::Qualified { inner, .. } | Type::Aligned { inner, .. }, _) => {
                walk.visit(inner, b, by_value)
            }
            (_, Type::Qualified { inner, .. } | Type::Aligned { inner, .. }) => {
                walk.visit(a, inner, by_value)
            }
            (Type::Typedef(x), Type::Typedef(y)) if self.are_namesakes(x, y) => {
                return Some(Declared::Typedef(y));
            }
            (Type::Typedef(x), _) => walk.visit(old[x].ty, b, by_value),
            (_, Type::Typedef(y)) => walk.visit(a, new[y].ty, by_value),
            (Type::Unsupported(_), _) | (_, Type::Unsupported(_)) => walk.flag(Severity::Unchecked, true),

            (Type::Record(x), Type::Record(y))
                if self.counterparts.correspond(Tagged::Record(x), Tagged::Record(y), place) =>
            {
                return Some(Declared::Record(y));
            }
            (Type::Enum(x), Type::Enum(y))
                if self.counterparts.correspond(Tagged::Enum(x), Tagged::Enum(y), place) =>
            {
                return Some(Declared::Enum(y));
            }
            (Type::Enum(_), Type::Enum(_)) => walk.flag(Severity::Breaking, true),
            (Type::Int(x), Type::Int(y)) => {
                walk.flag(Severity::Compatible, x != y);
                let signs_differ = self.old.abi().is_signed(x) != self.new.abi().is_signed(y);
                walk.flag(Severity::Breaking, signs_differ || self.sizes_differ(a, b));
            }
            (Type::Int(_) | Type::Enum(_), Type::Int(_) | Type::Enum(_)) => {
                walk.flag(Severity::Compatible, true);
                walk.flag(Severity::Breaking, self.sizes_differ(a, b));
            }
            (Type::Float(x), Type::Float(y)) => {
                walk.flag(Severity::Breaking, x != y || self.sizes_differ(a, b))
            }

            (Type::Pointer(x), Type::Pointer(y)) | (Type::Reference(x), Type::Reference(y)) => {
                walk.flag(Severity::Compatible, old.is_const(x) != new.is_const(y));
                match (old[old.resolve(x)], new[new.resolve(y)]) {
                    (Type::Void, Type::Void) => {}
                    (Type::Function(_), _) | (_, Type::Function(_)) => walk.visit(x, y, false),
                    (Type::Void, _) | (_, Type::Void) => walk.flag(Severity::Compatible, true),
                    _ => walk.visit(x, y, false),
                }
            }
            (Type::MemberPointer { class: m, pointee: x }, Type::MemberPointer { class: n, pointee: y })
                if self.counterparts.correspond(Tagged::Record(m), Tagged::Record(n), place) =>
            {
                walk.visit(x, y, false);
            }
            (Type::Array { element: x, len: m }, Type::Array { element: y, len: n }) => {
                walk.flag(
                    if m.is_some() && n.is_some() { Severity::Breaking } else { Severity::Compatible },
                    m != n,
                );
                walk.visit(x, y, by_value);
            }
            (Type::Vector { element: x, len: m }, Type::Vector { element: y, len: n }) if m == n => {
                walk.visit(x, y, by_value);
            }
            (Type::Complex(x), Type::Complex(y)) | (Type::Atomic(x), Type::Atomic(y)) => {
                walk.visit(x, y, by_value)
            }
            (Type::Function(x), Type::Function(y)) => {
                let (x, y) = (&old[x], &new[y]);
                call_changes(x, y).into_iter().for_each(|(severity, _)| walk.flag(severity, true));
                walk.visit(x.result, y.result, false);
                for (x, y) in x.params.iter().zip(&y.params) {
                    walk.visit(x.ty, y.ty, false);
                    walk.worst = walk.worst.max(self.length_change(x, y));
                }
            }
            (x @ (Type::Void | Type::Bool | Type::NullPtr | Type::BitInt { .. }), y) if x == y => {}
            _ => walk.flag(Severity::Breaking, true),
        }
        None
    }

    /// What it means that a parameter written as an array has another length, if it does.
    pub fn length_change(&self, a: &Param, b: &Param) -> Option<Severity> {
        let (old, new) = (self.old.types(), self.new.types());
        if let (Type::Typedef(x), Type::Typedef(y)) = (old[a.declared], new[b.declared])
            && self.are_namesakes(x, y)
        {
            return None;
        }
        let length = |shape| if let Type::Array { len, .. } = shape { len } else { None };
        match (length(old[old.resolve(a.declared)]), length(new[new.resolve(b.declared)])) {
            (m, n) if m == n => None,
            (Some(_), Some(_)) => Some(Severity::Breaking),
            _ => Some(Severity::Compatible),
        }
    }

    /// Whether two typedefs are compared with each other as declarations.
    fn are_namesakes(&self, a: TypedefId, b: TypedefId) -> bool {
        let name = self.new.name(self.new.types()[b].name);
        typedef_named(self.old, name) == Some(a)
    }

    fn sizes_differ(&self, a: TypeId, b: TypeId) -> bool {
        self.old.layout(a).map(|layout| layout.size) != self.new.layout(b).map(|layout| layout.size)
    }
}

/// The typedef that `name` stands for at the end of the unit.
pub fn typedef_named(unit: &Unit, name: &str) -> Option<TypedefId> {
    match unit.types()[unit.typedef(name)?] {
        Type::Typedef(id) => Some(id),
        _ => None,
    }
}

pub fn function_type(unit: &Unit, ty: TypeId) -> Option<&Function> {
    match unit.types()[unit.types().resolve(ty)] {
        Type::Function(id) => Some(&unit.types()[id]),
        _ => None,
    }
}

/// What differs in how two functions are called, apart from the types of their results and parameters.
pub fn call_changes(old: &Function, new: &Function) -> Vec<(Severity, String)> {
    let yes_no = |is: bool| if is { "yes" } else { "no" };
    let property = |what, of: fn(&Function) -> bool| changed(what, yes_no(of(old)), yes_no(of(new)));
    let convention = |function: &Function| format!("{:?}", function.convention);
    // With no prototype, a declaration says nothing of the parameters.
    let parameters =
        if old.has_prototype && new.has_prototype { Severity::Breaking } else { Severity::Compatible };
    let noreturn = if old.is_noreturn { Severity::Breaking } else { Severity::Compatible };
    [
        (parameters, changed("parameters", old.params.len(), new.params.len())),
        (Severity::Breaking, property("variadic", |function| function.is_variadic)),
        (Severity::Compatible, property("has a prototype", |function| function.has_prototype)),
        (noreturn, property("noreturn", |function| function.is_noreturn)),
        (Severity::Breaking, changed("calling convention", convention(old), convention(new))),
    ]
    .into_iter()
    .filter_map(|(severity, change)| Some((severity, change?)))
    .collect()
}
