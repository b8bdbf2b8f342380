//! The outline of Rust items: names, fields and attributes. Types stay as text, since only rustc may judge them.

mod attributes;
mod file;
mod read;

use proc_macro2::Span;

pub use attributes::Cfg;
pub use file::evaluate_path;
pub use read::Reader;

use super::options::Settings;

#[derive(Default)]
pub struct Items {
    pub items: Vec<Item>,
    /// The first is the root. The others are the inline modules, in order of their opening braces.
    pub modules: Vec<Module>,
}

impl Items {
    /// The module that the item's check is written into.
    pub fn host_of(&self, item: &Item) -> usize {
        let mut module = item.module;
        while self.modules[module].is_included {
            module = self.modules[module].parent;
        }
        module
    }
}

#[derive(Default)]
pub struct Module {
    /// The names that lead to it from the root.
    pub path: Vec<String>,
    pub parent: usize,
    /// It was read from a file, so checks cannot be written into it.
    pub is_included: bool,
    /// It is, or is inside, a module that has the attribute.
    pub has_own_check: bool,
    /// What follows each `use`.
    pub imports: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Private,
    /// `pub(crate)` and the like.
    Restricted,
    Public,
}

pub struct Item {
    pub name: String,
    pub span: Span,
    pub module: usize,
    pub visibility: Visibility,
    pub settings: Settings,
    pub generics: Generics,
    pub kind: Kind,
}

impl Item {
    /// With its type, for an associated constant.
    pub fn full_name(&self) -> String {
        match &self.kind {
            Kind::Const { owner: Some(owner), .. } => format!("{owner}::{}", self.name),
            _ => self.name.clone(),
        }
    }
}

#[derive(Default)]
pub struct Generics {
    pub lifetimes: usize,
    /// It has type or const parameters.
    pub has_types: bool,
    /// The parameters as an impl declares them, and as a type passes them, each followed by a comma.
    pub declared: String,
    pub passed: String,
    pub where_clause: String,
}

pub enum Kind {
    Record(Record),
    Enum(Enum),
    Alias(String),
    /// `owner` is the type of the impl block that it is in.
    Const {
        spelling: String,
        owner: Option<String>,
    },
    Function(Function),
    Static {
        spelling: String,
        is_mutable: bool,
        linkage: Linkage,
    },
    /// A macro call or an out-of-line module, whose items cannot be seen.
    Hidden,
}

#[derive(Clone, Copy, Default)]
pub struct Repr {
    pub c: bool,
    pub transparent: bool,
    pub integer: bool,
    pub packed: bool,
}

pub struct Record {
    pub is_union: bool,
    pub is_tuple: bool,
    pub repr: Repr,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    pub spelling: String,
    pub visibility: Visibility,
    pub settings: Settings,
}

impl Field {
    /// A hint only: whatever rests on it is confirmed by size.
    pub fn looks_empty(&self) -> bool {
        let head = self.spelling.split('<').next().unwrap_or("");
        head.ends_with("PhantomData")
            || head.ends_with("PhantomPinned")
            || head == "()"
            || self.spelling.ends_with("; 0]")
    }
}

pub struct Enum {
    pub repr: Repr,
    pub has_data: bool,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: String,
    pub settings: Settings,
}

pub struct Function {
    pub abi: String,
    /// Each one's name and type.
    pub parameters: Vec<(String, String)>,
    pub result: String,
    pub is_variadic: bool,
    pub linkage: Linkage,
}

pub struct Linkage {
    /// Rust defines and exports it, and does not just declare it.
    pub is_definition: bool,
    /// The source of the `link_name` or `export_name` value, which may be a macro call.
    pub symbol_source: Option<String>,
    /// That value, if it is a literal.
    pub symbol: Option<String>,
}
