//! Collects the pairs of types that one module's checks compare, and writes the code that asks rustc about them.

use std::fmt::Write;

use super::Subject;
use super::view::View;
use crate::engine::c::Guide;
use crate::engine::collections::Index;
use crate::engine::names::words;
use crate::engine::rust::Function;
use crate::engine::rust::spelling::is_primitive;

/// The facade's `TABLE_LEN`.
const TABLE_LEN: usize = 64;
/// rustc's time grows faster than linearly with the size of one closure.
const PROBES_IN_A_CLOSURE: usize = 16;

/// What code that needs each definition has in it. rustc pays for one that is not used, too.
const SHORT_NAMES: [(&str, &str); 2] = [
    ("__C(", "use __c::{CType as __C,Class as __K};"),
    ("__P", "use __c::{Fallback as _,KnownElsewhere as _};type __P<T>=__c::Probe<T,__CScope>;"),
];

/// The facade's `Use`, and `Candidate` for a comparison that is allowed to fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Stored,
    Defined,
    Whole,
    Named,
    Passed,
    Given,
    Any,
    Candidate,
}

/// What a Rust type is compared with: which source's which description, and how.
pub type Against = (usize, usize, Use);

#[derive(Default)]
pub struct Probes {
    /// The same spelling in the same module is the same type, so it is probed once.
    by_spelling: Index,
    /// What `by_spelling` points into: a module, the C side, and their slot.
    remembered: Vec<(usize, Against, usize)>,
    /// Each table's entries, and whether they are shared pairs and not `Question`s.
    tables: Vec<(Vec<String>, bool)>,
    /// Expressions whose types describe the Rust types.
    descriptions: Vec<String>,
    signatures: Vec<(String, usize, bool)>,
    declarations: String,
    /// Types that the code spells out as the source does, with the module that it does so in.
    copied: Vec<(usize, String)>,
}

impl Probes {
    pub fn find(&self, module: usize, spelling: &str, against: Against) -> Option<usize> {
        for &index in self.by_spelling.get(spelling) {
            let (known_module, known, slot) = &self.remembered[index];
            if *known_module == module && *known == against {
                return Some(*slot);
            }
        }
        None
    }

    /// An expression for the shape of the type that `probe`, an expression of the facade's type `Probe`, is about.
    pub fn shape(&mut self, probe: &str, guide: &Guide) -> String {
        let number = self.descriptions.len();
        self.descriptions.push(description(probe, guide));
        format!("__C_SHAPES{}[{}]", number / PROBES_IN_A_CLOSURE, number % PROBES_IN_A_CLOSURE)
    }

    /// Gives the entry a slot.
    pub fn ask(&mut self, entry: String, is_shared: bool) -> usize {
        let has_room = |(entries, are_shared): &(Vec<String>, bool)| {
            *are_shared == is_shared && entries.len() < TABLE_LEN
        };
        let number = self.tables.iter().rposition(has_room).unwrap_or(self.tables.len());
        if number == self.tables.len() {
            self.tables.push((Vec::new(), is_shared));
        }
        self.tables[number].0.push(entry);
        number * TABLE_LEN + self.tables[number].0.len() - 1
    }

    pub fn remember(&mut self, module: usize, spelling: &str, against: Against, slot: usize) {
        self.by_spelling.add(spelling, self.remembered.len());
        self.remembered.push((module, against, slot));
    }

    /// The name of a function that takes `function` and returns a probe for its result and each parameter.
    pub fn signature(&mut self, function: &Function) -> String {
        let key = (function.abi.clone(), function.parameters.len(), function.is_variadic);
        let number = self.signatures.iter().position(|known| *known == key).unwrap_or(self.signatures.len());
        if number == self.signatures.len() {
            let (mut parameters, mut probes) = (String::new(), String::new());
            for index in 0..key.1 {
                parameters += &format!("A{index},");
                probes += &format!("__P<A{index}>,");
            }
            self.declarations += &format!(
                "fn __c_signature{number}<R,{parameters}>(_:unsafe extern {:?} fn({parameters}{})->R)->(__P<R>,{probes}){{({})}}",
                key.0,
                if key.2 { "..." } else { "" },
                "__P::NEW,".repeat(key.1 + 1),
            );
            self.signatures.push(key);
        }
        format!("__c_signature{number}")
    }

    pub fn declare(&mut self, code: &str) {
        self.declarations += code;
    }

    /// Notes that `spelling` is copied into the code, so that the names in it get imported.
    pub fn copy(&mut self, module: usize, spelling: &str) {
        self.copied.push((module, spelling.to_owned()));
    }

    /// The definitions that the checks need. An `only_call` gets its tables in place, which saves rustc a constant.
    pub fn finish(self, view: &View, only_call: Option<&mut String>) -> String {
        let mut code = self.imports(view) + &self.declarations;
        for (number, descriptions) in self.descriptions.chunks(PROBES_IN_A_CLOSURE).enumerate() {
            let (len, probes) = (descriptions.len(), closure(&list(descriptions)));
            let _ =
                write!(code, "const __C_SHAPES{number}:[&__c::Shape;{len}]=__c::describe_each({probes});");
        }
        let mut tables = String::new();
        for (number, (entries, are_shared)) in self.tables.iter().enumerate() {
            let (opening, closing) = if *are_shared { ("&[", "],") } else { ("&__c::table(&[", "]),") };
            let table = [opening, &entries.concat(), closing].concat();
            if self.tables.len() <= 2 {
                tables += &table;
            } else {
                let _ = write!(code, "const __C_TABLE{number}:&[__c::Pair]={};", table.trim_end_matches(','));
                let _ = write!(tables, "__C_TABLE{number},");
            }
        }
        let types = ["__c::Types::new(&[", &tables, "])"].concat();
        match only_call {
            Some(call) => *call = call.replacen("(__C_TYPES,", &["(", &types, ","].concat(), 1),
            None => code = code + "const __C_TYPES:__c::Types=" + &types + ";",
        }
        code += if view.is_many() { "pub struct __CScope;" } else { "use __c::Global as __CScope;" };
        for (usage, definition) in SHORT_NAMES {
            if code.contains(usage) || types.contains(usage) {
                code += definition;
            }
        }
        code
    }

    /// A file check sits outside the file's module, where the file's own imports do not reach.
    fn imports(&self, view: &View) -> String {
        let (Subject::File { module: root, is_own_crate, .. }, false) =
            (view.subject, self.copied.is_empty())
        else {
            return String::new();
        };
        let mut imports = vec![format!("{root}::*")];
        for (module, spelling) in &self.copied {
            let needed = words(spelling);
            for import in &view.outline.modules[*module].imports {
                let root = words(import).first().copied().unwrap_or("");
                let is_other_crate = !matches!(root, "crate" | "self" | "super")
                    && !view.outline.modules.iter().any(|module| module.is_named(root))
                    && view.mentions(*module, root).is_empty();
                let is_needed =
                    import.contains('*') || words(import).iter().skip(1).any(|word| needed.contains(word));
                let is_same_crate = import.starts_with("crate::") && *is_own_crate;
                if is_needed && (is_other_crate || is_same_crate) && !imports.contains(import) {
                    imports.push(import.clone());
                }
            }
        }
        format!("use {};", imports.join(";use "))
    }
}

pub fn field_probe(owner: &str, field: &str) -> String {
    format!("__P::at(&raw const __c::any::<{owner}>().{})", crate::engine::names::raw(field))
}

/// Naming a union's field or a foreign static can take `unsafe`. The closure never runs.
pub fn closure(body: &str) -> String {
    ["||unsafe{", body, "}"].concat()
}

pub fn list(descriptions: &[String]) -> String {
    let mut code = String::new();
    for description in descriptions {
        code = code + "__c::Then(" + description + ",";
    }
    code + "()" + &")".repeat(descriptions.len())
}

/// The constant of the facade's `Plain` that describes a type which is simple enough to need no probe.
pub fn plain_constant(spelling: &str, guide: &Guide) -> Option<&'static str> {
    let pointee = spelling.strip_prefix("*const ").or_else(|| spelling.strip_prefix("*mut "));
    let element = || {
        spelling
            .strip_prefix('[')?
            .split_once("; ")
            .filter(|(_, len)| len.starts_with(|first: char| first.is_ascii_digit()) && words(len).len() == 1)
    };
    Some(match pointee.or_else(|| element().map(|(element, _)| element)) {
        Some(inner) if is_primitive(inner) => "BOTH",
        Some(inner)
            if inner.ends_with("c_void")
                && !inner.contains(['$', '*', '&', ' '])
                && guide.inner.is_none() =>
        {
            "OUTER"
        }
        None if is_primitive(spelling) => "VALUE",
        _ => return None,
    })
}

/// As `description`, through this many array dimensions and no pointer.
pub fn shallow_description(probe: &str, dimensions: usize) -> String {
    let Some(inner) = dimensions.checked_sub(1) else { return [probe, ".rust_shape()"].concat() };
    let element = shallow_description("__c_p.rust_element()", inner);
    format!("{{let __c_p={probe};__c::Nest(__c_p.rust_shape(),{element})}}")
}

/// An expression whose type describes the probed type, as deep as `guide` goes.
pub fn description(probe: &str, guide: &Guide) -> String {
    if guide.inner.is_none() && guide.parts.is_empty() {
        return [probe, ".rust_shape()"].concat();
    }
    let data = match &guide.inner {
        Some(inner) => format!("__c::Nest(__c_p.rust_shape(),{})", description("__c_p.rust_inner()", inner)),
        None => "__c_p.rust_shape()".to_owned(),
    };
    if guide.parts.is_empty() {
        return format!("{{let __c_p={probe};{data}}}");
    }
    let mut code =
        format!("{{let __c_p={probe};let(__c_f,__c_t)=__c_p.bare().unwrap().unwrap().unwrap().signature();");
    let mut parts = Vec::new();
    for (index, part) in guide.parts.iter().enumerate() {
        let _ = write!(code, "let(__c_p{index},__c_t)=__c_t.split();");
        parts.push(description(&format!("__c_p{index}"), part));
    }
    format!("{code}__c_f.or({data},{})}}", list(&parts))
}
