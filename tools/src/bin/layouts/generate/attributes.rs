//! Random attributes and pragmas.

use super::{Generator, Level};

impl Generator<'_> {
    pub(super) fn alignment(&mut self) -> String {
        let align = self.pick(&[1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 64]);
        match self.rng.u32(..12) {
            0 => "sizeof(long)".to_owned(),
            1 => "__alignof__(double)".to_owned(),
            2 => format!("{} / 2", 2 * align),
            _ => align.to_string(),
        }
    }

    fn attribute(&mut self, may_align: bool) -> String {
        match self.rng.u32(..20) {
            0 => "unused".to_owned(),
            1 if may_align => "aligned".to_owned(),
            2 if may_align => format!("__aligned__({})", self.alignment()),
            3..=10 if may_align => format!("aligned({})", self.alignment()),
            11 => "__packed__".to_owned(),
            _ => "packed".to_owned(),
        }
    }

    /// Perhaps some `__attribute__`s.
    pub(super) fn gnu_attributes(&mut self, odds: f32, may_align: bool) {
        while self.wild(odds) {
            let mut list = self.attribute(may_align);
            if self.chance(0.15) {
                list = format!("{list}, {}", self.attribute(may_align));
            }
            self.line(format!("__attribute__(({list}))"));
        }
    }

    /// Perhaps an attribute in brackets, which belongs to what is before it.
    pub(super) fn standard_attribute(&mut self, odds: f32, may_align: bool) {
        if !self.avoids_msvc_corners() && self.wild(odds) {
            let attribute = self.attribute(may_align);
            self.line(format!("[[gnu::{attribute}]]"));
        }
    }

    pub(super) fn declspec(&mut self, odds: f32) {
        if self.abi.has_msvc_layout() && self.wild(odds) {
            let align = 1 << self.rng.u32(..7);
            self.line(format!("__declspec(align({align}))"));
        }
    }

    pub(super) fn alignas(&mut self, odds: f32) {
        if self.wild(odds) {
            let argument = self.pick(&["0", "8", "16", "16", "32", "64", "long long", "long double"]);
            self.line(format!("{}({argument})", if self.abi.is_cpp() { "alignas" } else { "_Alignas" }));
        }
    }

    pub(super) fn bit_field_rule(&mut self, odds: f32) {
        if !self.abi.has_msvc_layout() && self.wild(odds) {
            let rule = self.pick(&["ms_struct", "ms_struct", "gcc_struct"]);
            self.line(format!("__attribute__(({rule}))"));
        }
    }

    pub(super) fn pack_pragma(&mut self, arguments: &str) {
        let text = match self.rng.u32(..8) {
            _ if self.level == Level::Ordinary => format!("#pragma pack({arguments})"),
            0 => format!("_Pragma(\"pack({arguments})\")"),
            1 if self.abi.has_msvc_layout() => format!("__pragma(pack({arguments}))"),
            _ => format!("#pragma pack({arguments})"),
        };
        self.line(text);
    }

    /// A record, perhaps under a `#pragma pack` that is then undone.
    pub(super) fn packed_region(&mut self) {
        if !self.chance(0.3) {
            return self.top_level_record();
        }
        let [first, second] = [(); 2].map(|()| 1 << self.rng.u32(..5));
        let steps = match self.rng.u32(..if self.level == Level::Wild { 6 } else { 2 }) {
            0 => format!("{first};*;"),
            1 | 2 => format!("push, {first};*;pop"),
            3 => format!("push;{first};*;push, {second};*;pop;*;pop"),
            4 => format!("push, outer$, {first};push, {second};*;pop, outer$;*"),
            _ => format!("{first};push, inner$;{second};*;pop, inner$;*;"),
        };
        for step in steps.split(';') {
            if step == "*" { self.top_level_record() } else { self.pack_pragma(step) }
        }
    }
}
