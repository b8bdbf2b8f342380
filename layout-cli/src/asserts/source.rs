//! Writes assertions as C11, or as C++11 for a unit read with `-x c++`.

use std::collections::BTreeSet;

use c_layout_core::{Layout, Unit};

use crate::output::printable;
use crate::records::is_built_in;

pub struct Source<'a> {
    unit: &'a Unit,
    body: String,
    /// Names in the assertions that are also macros, as glibc's `sa_handler` is.
    shadowed: BTreeSet<String>,
    /// How many structs have been declared to find where a member of some type goes.
    probes: usize,
}

impl<'a> Source<'a> {
    pub fn new(unit: &'a Unit) -> Source<'a> {
        Source { unit, body: String::new(), shadowed: BTreeSet::new(), probes: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.body.is_empty()
    }

    pub fn paragraph(&mut self) {
        if !self.is_empty() && !self.body.ends_with("\n\n") {
            self.body.push('\n');
        }
    }

    pub fn comment(&mut self, text: &str) {
        self.body += &comment(text);
    }

    pub fn size(&mut self, ty: &str, size: u64) {
        self.assert(&format!("sizeof({ty})"), size.into(), "size of", ty);
    }

    pub fn alignment(&mut self, ty: &str, layout: &Layout) {
        let keyword = if self.unit.abi().is_cpp() { "alignof" } else { "_Alignof" };
        self.assert(&format!("{keyword}({ty})"), layout.standard_align.into(), "alignment of", ty);
        if layout.align != layout.standard_align {
            self.probes += 1;
            let probe = format!("struct c_layout_probe_{}", self.probes);
            self.body += &format!("{probe} {{ char c_layout_first; {ty} c_layout_second; }};\n");
            self.assert(
                &format!("offsetof({probe}, c_layout_second)"),
                layout.align.into(),
                "member alignment of",
                ty,
            );
        }
    }

    pub fn offset(&mut self, ty: &str, path: &str, offset: u64) {
        self.assert(&format!("offsetof({ty}, {path})"), offset.into(), "offset of", &format!("{ty}.{path}"));
    }

    pub fn member_size(&mut self, ty: &str, path: &str, size: u64) {
        self.assert(&format!("sizeof((({ty} *)0)->{path})"), size.into(), "size of", &format!("{ty}.{path}"));
    }

    pub fn value(&mut self, enumerator: &str, value: i128) {
        // A scoped enum does not convert by itself.
        let cast = match (self.unit.abi().is_cpp(), value < 0) {
            (false, _) => "",
            (true, true) => "(long long)",
            (true, false) => "(unsigned long long)",
        };
        self.assert(&format!("{cast}{enumerator}"), value, "value of", enumerator);
    }

    /// `subject` holds every name in `expression` that comes from the input.
    fn assert(&mut self, expression: &str, value: i128, property: &str, subject: &str) {
        let is_macro = |name: &&str| self.unit.macro_named(name).is_some_and(|info| !info.is_function_like);
        self.shadowed.extend(subject.split([' ', '.', ':']).filter(is_macro).map(str::to_owned));
        let keyword = if self.unit.abi().is_cpp() { "static_assert" } else { "_Static_assert" };
        let message = printable(subject).replace('\\', "\\\\").replace('"', "\\\"");
        self.body += &format!("{keyword}({expression} == {}, \"{property} {message}\");\n", literal(value));
    }

    /// The whole file. `preamble` declares the types.
    pub fn finish(self, flags: &[String], preamble: &[u8]) -> Vec<u8> {
        let abi = self.unit.abi();
        let mut head =
            comment(&format!("What c-layout expects of {} on {}.", abi.compiler(), abi.target().triple()));
        if !flags.is_empty() {
            head += &comment(&format!("Compile with: {}", flags.join(" ")));
        }
        let undefines: String = self.shadowed.iter().map(|name| format!("#undef {name}\n")).collect();
        let tail = format!("{}\n{undefines}\n{}\n", offsetof_source(self.unit), self.body.trim_end());
        [head.as_bytes(), b"\n", preamble, tail.as_bytes()].concat()
    }
}

/// Preprocessed text has the types of `<stddef.h>` and none of its macros, so including it again would clash.
fn offsetof_source(unit: &Unit) -> &'static str {
    let types = unit.types();
    let declares_its_types = types.typedef_ids().map(|id| types[id]).any(|typedef| {
        let is_its = matches!(unit.name(typedef.name), "max_align_t" | "size_t" | "ptrdiff_t" | "wchar_t");
        // A system header may take some of its types and leave the rest.
        let is_whole = unit.name(typedef.name) == "max_align_t" || !unit.position(typedef.loc).is_system;
        is_its && is_whole && !is_built_in(unit, typedef.loc)
    });
    match (declares_its_types, unit.macro_named("offsetof")) {
        (true, None) => {
            "#ifndef offsetof\n#define offsetof(type, member) __builtin_offsetof(type, member)\n#endif"
        }
        _ => "#include <stddef.h>",
    }
}

fn comment(text: &str) -> String {
    format!("/* {} */\n", printable(text).replace("*/", "* /").replace("/*", "/ *"))
}

/// C has no negative literals, and no signed one for the largest values.
fn literal(value: i128) -> String {
    if value == i64::MIN.into() {
        format!("({} - 1)", value + 1)
    } else if value > i64::MAX.into() {
        format!("{value}u")
    } else {
        value.to_string()
    }
}
