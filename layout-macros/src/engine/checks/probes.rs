//! Collects the pairs of types that one module's checks compare, and writes the code that asks rustc about them.

use std::collections::HashMap;
use std::fmt::Write;

use super::Subject;
use super::view::View;
use crate::engine::c::Guide;
use crate::engine::names::words;
use crate::engine::rust::Function;

/// The facade's `TABLE_LEN`.
const TABLE_LEN: usize = 16;

/// The facade's `Use`, and `Candidate` for a comparison that is allowed to fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Stored,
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
    by_spelling: HashMap<String, Vec<(usize, Against, usize)>>,
    /// Each slot's probe, and its `Question`.
    slots: Vec<(String, String)>,
    signatures: Vec<(String, usize, bool)>,
    declarations: String,
    /// Types that the code spells out as the source does, with the module that it does so in.
    copied: Vec<(usize, String)>,
}

impl Probes {
    pub fn find(&self, module: usize, spelling: &str, against: Against) -> Option<usize> {
        for (known_module, known, slot) in self.by_spelling.get(spelling)? {
            if *known_module == module && *known == against {
                return Some(*slot);
            }
        }
        None
    }

    /// `probe` is an expression of the facade's type `Probe`.
    pub fn add(&mut self, probe: &str, guide: &Guide, question: String) -> usize {
        self.slots.push((description(probe, guide), question));
        self.slots.len() - 1
    }

    pub fn remember(&mut self, module: usize, spelling: &str, against: Against, slot: usize) {
        self.by_spelling.entry(spelling.to_owned()).or_default().push((module, against, slot));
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

    pub fn finish(self, view: &View) -> String {
        let mut code =
            String::from("use __c::{CType as __C,Class as __K,Fallback as _,KnownElsewhere as _};");
        code += if view.is_many() { "pub struct __CScope;" } else { "use __c::Global as __CScope;" };
        code += "type __P<T>=__c::Probe<T,__CScope>;";
        code += &self.imports(view);
        code += &self.declarations;
        let mut tables = String::new();
        for (number, slots) in self.slots.chunks(TABLE_LEN).enumerate() {
            let probes = list(&mut slots.iter().map(|(probe, _)| probe.as_str()));
            let _ = write!(code, "const __C_TABLE{number}:__c::Table=__c::table({},&[", closure(&probes));
            for (_, question) in slots {
                code += question;
            }
            code += "]);";
            let _ = write!(tables, "&__C_TABLE{number},");
        }
        code + "const __C_TYPES:__c::Types=__c::Types::new(&[" + &tables + "]);"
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
                let is_standard = matches!(words(import).first(), Some(&("core" | "std")));
                let is_needed =
                    import.contains('*') || words(import).iter().skip(1).any(|word| needed.contains(word));
                let is_same_crate = import.starts_with("crate::") && *is_own_crate;
                if is_needed && (is_standard || is_same_crate) && !imports.contains(import) {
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

pub fn list(descriptions: &mut dyn Iterator<Item = &str>) -> String {
    let (mut code, mut len) = (String::new(), 0);
    for description in descriptions {
        code += "__c::Then(";
        code += description;
        code += ",";
        len += 1;
    }
    code + "()" + &")".repeat(len)
}

/// An expression whose type describes the probed type, as deep as `guide` goes.
pub fn description(probe: &str, guide: &Guide) -> String {
    if guide.inner.is_none() && guide.parts.is_empty() {
        return [probe, ".shape()"].concat();
    }
    let data = match &guide.inner {
        Some(inner) => format!("__c::Nest(__c_p.shape(),{})", description("__c_p.inner()", inner)),
        None => "__c_p.shape()".to_owned(),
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
    format!("{code}__c_f.or({data},{})}}", list(&mut parts.iter().map(String::as_str)))
}
