//! The outline of Rust items: names, fields and attributes. Types stay as text, since only rustc may judge them.

mod attributes;
mod definitions;
mod enclosed;
mod file;
mod read;
pub mod spelling;

use proc_macro2::Span;

pub use attributes::Cfg;
pub use file::evaluate_path;
pub use read::Reader;

use super::collections::Index;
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

    /// Marks the fields whose type is a local name for something with no data.
    fn follow_markers(&mut self) {
        let mut markers = Index::default();
        for item in &self.items {
            let is_marker = match &item.kind {
                Kind::Alias(spelling) => spelling::is_marker(spelling),
                Kind::Record(record) => record.has_no_data(),
                _ => false,
            };
            if is_marker {
                markers.add(&item.name, item.module);
            }
        }
        for item in if markers.is_empty() { &mut [] } else { &mut self.items[..] } {
            let Kind::Record(record) = &mut item.kind else { continue };
            for field in &mut record.fields {
                field.looks_empty |= markers.get(&field.spelling).contains(&item.module);
            }
        }
    }
}

#[derive(Default)]
pub struct Module {
    /// The names that lead to it from the root.
    pub path: Vec<String>,
    pub parent: usize,
    pub is_private: bool,
    /// It was read from a file, so checks cannot be written into it.
    pub is_included: bool,
    /// It is, or is inside, a module that has the attribute.
    pub has_own_check: bool,
    /// What follows each `use`.
    pub imports: Vec<String>,
}

impl Module {
    pub fn is_named(&self, name: &str) -> bool {
        self.path.last().is_some_and(|own| own == name)
    }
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
    /// The type of the impl block that it is in.
    pub owner: Option<String>,
    pub kind: Kind,
}

impl Item {
    pub fn repr(&self) -> Repr {
        match &self.kind {
            Kind::Record(record) => record.repr,
            Kind::Enum(enumeration) => enumeration.repr,
            _ => Repr::default(),
        }
    }

    /// The type that an alias or a one-field struct stands for.
    pub fn inner_spelling(&self) -> Option<&str> {
        match &self.kind {
            Kind::Alias(spelling) => Some(spelling),
            Kind::Record(record) => Some(&record.wrapped_field()?.spelling),
            _ => None,
        }
    }

    /// With its type, for an associated constant.
    pub fn full_name(&self) -> String {
        match &self.owner {
            Some(owner) => format!("{owner}::{}", self.name),
            None => self.name.clone(),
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
    Const(String),
    Function(Function),
    Static {
        spelling: String,
        is_mutable: bool,
        linkage: Linkage,
    },
    /// A macro call or an out-of-line module, whose items cannot be seen.
    Hidden,
    /// A function or constant with an extern block inside, where nothing else can name its items.
    Enclosing,
    /// An exported definition in such a place, named by its symbol.
    EnclosedExport,
}

#[derive(Clone, Copy, Default)]
pub struct Repr {
    pub c: bool,
    pub transparent: bool,
    pub integer: bool,
    pub packed: bool,
}

impl Repr {
    /// Whether it says that the type is for C.
    pub fn is_for_c(self) -> bool {
        self.c || self.integer
    }

    pub fn fixes_layout(self) -> bool {
        self.is_for_c() || self.transparent
    }
}

pub struct Record {
    pub is_union: bool,
    pub is_tuple: bool,
    pub repr: Repr,
    pub fields: Vec<Field>,
}

impl Record {
    pub fn has_no_data(&self) -> bool {
        self.fields.iter().all(|field| field.looks_empty)
    }

    /// It has data, and is not laid out as just one field.
    pub fn has_parts(&self) -> bool {
        !self.has_no_data() && self.wrapped_field().is_none()
    }

    pub fn wraps_void(&self) -> bool {
        self.wrapped_field().is_some_and(|field| spelling::is_void(&field.spelling))
    }

    /// Its one byte is only there to give it an address: a `c_void`, or bindgen's `_address`.
    pub fn is_placeholder(&self) -> bool {
        self.wraps_void()
            || matches!(&self.fields[..], [field] if field.name == "_address" && field.spelling == "u8")
    }

    /// The one field that seems to hold data, if the struct is laid out as that field.
    pub fn wrapped_field(&self) -> Option<&Field> {
        let mut with_data = self.fields.iter().filter(|field| !field.looks_empty);
        with_data.next().filter(|_| with_data.next().is_none() && !self.is_union)
    }
}

pub struct Field {
    pub name: String,
    pub spelling: String,
    /// A hint only: whatever rests on it is confirmed by size.
    pub looks_empty: bool,
    pub visibility: Visibility,
    pub settings: Settings,
}

impl Field {
    pub fn is_slice(&self) -> bool {
        self.spelling.starts_with('[') && !self.spelling.contains(';')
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
