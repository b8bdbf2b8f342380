//! All that a check needs to say about one C type, worked out once.

use std::sync::Arc;

use c_layout_core::{FloatKind, FunctionId, Type, TypeId};

use super::replacement::{exact_integer, replacement};
use super::writer::{MAX_DEPTH, Writer};
use super::{Guide, Header};

/// The constants of the facade's `Number` and `PointerTo`.
const SHARED_NUMBERS: &str = " Bool1 Float4 Double8 Char1 SignedChar1 UnsignedChar1 Short2 UnsignedShort2 Int4 \
    UnsignedInt4 Long4 UnsignedLong4 Long8 UnsignedLong8 LongLong8 UnsignedLongLong8 ";

pub struct Described {
    pub spelling: String,
    /// The Rust type to suggest.
    pub replacement: String,
    /// The one to suggest if that is in use already: `c_long` is wrong on UEFI, and for a target that is only named.
    exact_replacement: Option<String>,
    /// An expression of type `CType`.
    pub code: String,
    /// The same for two types exactly if `code` is.
    pub number: usize,
    pub guide: Guide,
    /// If the facade has a ready comparison with it: whether it is a pointer, and the constant's name.
    pub shared: Option<(bool, String)>,
    /// For an integer or enum with a name of its own, the same without the name.
    pub bare_integer: Option<Arc<Described>>,
}

impl Described {
    /// The Rust type to suggest where the source has `spelling`.
    pub fn instead_of(&self, spelling: &str) -> &str {
        match &self.exact_replacement {
            Some(exact)
                if spelling.ends_with("long")
                    && spelling.ends_with(self.replacement.trim_start_matches("core::ffi::")) =>
            {
                exact
            }
            _ => &self.replacement,
        }
    }

    /// As `anything`, but probed far enough to tell a function pointer.
    pub fn any_callback() -> Self {
        Self { guide: Guide { inner: None, parts: vec![Guide::default()] }, ..Self::anything(MAX_DEPTH) }
    }

    /// Matches whatever is probed, down to `depth` pointers or arrays.
    pub fn anything(depth: usize) -> Self {
        let (code, number) = ("__C(\"\",0,__K::Void)".to_owned(), usize::MAX - depth);
        Self {
            spelling: String::new(),
            replacement: String::new(),
            exact_replacement: None,
            code,
            number,
            guide: Guide::of_depth(depth),
            shared: None,
            bare_integer: None,
        }
    }
}

impl Header {
    pub fn describe(&mut self, ty: TypeId) -> Arc<Described> {
        if self.described.len() <= ty.index() {
            self.described.resize(ty.index() + 1, None);
        }
        if let Some(described) = &self.described[ty.index()] {
            return described.clone();
        }
        let mut described = self.described_as(ty, |writer| writer.ty(ty, true));
        described.shared = match self.resolved(ty) {
            Type::Pointer(pointee)
                if self.unit.layout(ty).is_ok_and(|it| it.size == self.unit.abi().pointer_size()) =>
            {
                let is_void = self.resolved(pointee) == Type::Void;
                if is_void { Some("Void".to_owned()) } else { self.shared_number(pointee) }
                    .map(|name| (true, name))
            }
            _ => self.shared_number(ty).map(|name| (false, name)),
        };
        described.bare_integer = match (self.resolved(ty), self.unit.layout(ty)) {
            (Type::Int(kind), Ok(_)) if ty != TypeId::int(kind) => Some(self.describe(TypeId::int(kind))),
            (Type::Enum(_), Ok(layout)) => Some(Arc::new(self.described_as(ty, |writer| {
                writer.push(&format!("__C(\"enum\",{},__K::Int(__c::Sign::Either,&[]))", layout.size));
                Guide::default()
            }))),
            _ => None,
        };
        let described = Arc::new(described);
        self.described[ty.index()] = Some(described.clone());
        described
    }

    fn shared_number(&self, ty: TypeId) -> Option<String> {
        let size = self.unit.layout(ty).ok()?.size;
        let name = match self.resolved(ty) {
            Type::Bool => format!("Bool{size}"),
            Type::Float(kind) => format!("{kind:?}{size}"),
            Type::Int(kind) => format!("{kind:?}{size}"),
            _ => return None,
        };
        SHARED_NUMBERS.contains(&format!(" {name} ")).then_some(name)
    }

    /// Part 0 of a function is its result, and the others are its parameters.
    pub fn describe_part(&mut self, function: FunctionId, part: usize) -> Arc<Described> {
        let signature = &self.unit.types()[function];
        let (ty, declared) = match part.checked_sub(1) {
            Some(index) => (signature.params[index].ty, signature.params[index].declared),
            None => (signature.result, signature.result),
        };
        let has_own_rules = (part == 0 && signature.is_noreturn)
            || matches!(self.resolved(declared), Type::Array { .. } | Type::Record(_));
        if has_own_rules {
            Arc::new(self.described_as(ty, |writer| writer.part(function, part)))
        } else {
            self.describe(ty)
        }
    }

    fn described_as(&mut self, ty: TypeId, write: impl FnOnce(&mut Writer) -> Guide) -> Described {
        let mut writer = Writer { header: self, code: String::new(), depth: 0, is_in_stand_in: false };
        let guide = write(&mut writer);
        let code = writer.code;
        if self.descriptions.get(&code).is_empty() {
            self.descriptions.add(&code, self.description_count);
            self.description_count += 1;
        }
        let number = self.descriptions.get(&code)[0];
        let (spelling, replacement) = (self.unit.spell(ty), replacement(&self.unit, ty));
        let exact_replacement = if let Type::Int(kind) = self.resolved(ty) {
            Some(exact_integer(&self.unit, kind))
        } else {
            None
        };
        Described {
            spelling,
            replacement,
            exact_replacement,
            code,
            number,
            guide,
            shared: None,
            bare_integer: None,
        }
    }

    pub fn is_f64(&self, ty: TypeId) -> bool {
        self.resolved(ty) == Type::Float(FloatKind::LongDouble)
            && self.unit.layout(ty).is_ok_and(|layout| layout.size <= 8)
    }
}
