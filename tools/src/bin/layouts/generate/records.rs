//! Random structs, unions and classes.

use c_layout_core::Compiler;

use super::{Generator, Named};

/// Where a member is, which limits what it may be.
#[derive(Clone, Copy)]
struct Place<'a> {
    depth: u32,
    /// The tag of a C++ struct that may have constructors, references and the like.
    class: Option<&'a str>,
}

impl Generator<'_> {
    pub(super) fn top_level_record(&mut self) {
        let keyword = self.keyword();
        let tag = self.name("S$_");
        let mut ty = Named::plain(format!("{keyword} {tag}"));
        if self.wild(0.05) {
            self.forward_declaration(keyword, &tag);
        }
        if self.chance(0.15) {
            ty.name = self.name("T$_");
            self.line("typedef");
            self.declspec(0.15);
            let tag = if self.chance(0.5) { "" } else { &tag };
            self.definition(keyword, tag, Place { depth: 0, class: None });
            self.line(&ty.name);
            if !self.avoids_msvc_corners() {
                self.gnu_attributes(0.2, true);
            }
        } else {
            let is_class = self.abi.is_cpp() && keyword == "struct" && self.chance(0.5);
            self.declspec(0.05);
            self.gnu_attributes(0.02, true);
            self.classes.push(tag.clone());
            self.definition(keyword, &tag, Place { depth: 0, class: is_class.then_some(&tag) });
        }
        self.line(";");
        self.declared.push(ty);
    }

    fn keyword(&mut self) -> &'static str {
        if self.chance(0.22) { "union" } else { "struct" }
    }

    fn forward_declaration(&mut self, keyword: &str, tag: &str) {
        self.line(keyword);
        self.gnu_attributes(0.3, true);
        self.line(format!("{tag};"));
        if !self.avoids_msvc_corners() && !self.is_gcc_cpp() && self.chance(0.5) {
            let (name, align) = (self.name("T$_"), self.alignment());
            self.line(format!("typedef {keyword} {tag} {name} __attribute__((aligned({align})));"));
        }
    }

    fn definition(&mut self, keyword: &str, tag: &str, place: Place) {
        self.line(keyword);
        self.standard_attribute(0.04, true);
        if self.abi.is_cpp() {
            self.alignas(0.05);
        }
        self.gnu_attributes(0.1, true);
        self.declspec(0.1);
        self.bit_field_rule(0.04);
        self.line(format!("{tag} {{"));
        let count = if self.wild(0.04) { 0 } else { self.pick(&[1, 1, 2, 2, 3, 3, 4, 5, 6, 9]) };
        for _ in 0..count {
            self.member(place);
        }
        if keyword == "struct" && place.depth == 0 && count > 0 && !self.abi.is_cpp() && self.chance(0.05) {
            let (ty, name) = (self.specifier(), self.name("m"));
            self.line(format!("{} {name}[];", ty.name));
        }
        self.line("}");
        self.gnu_attributes(0.18, true);
        self.bit_field_rule(0.04);
    }

    fn member(&mut self, place: Place) {
        if self.wild(0.01) {
            let keyword = if self.abi.is_cpp() { "static_assert" } else { "_Static_assert" };
            self.line(format!("{keyword}(sizeof(long long) == 8, \"\");"));
        }
        if self.wild(0.005) {
            let pack = 1 << self.rng.u32(..4);
            self.line(format!("#pragma pack({pack})"));
        }
        if let Some(tag) = place.class
            && self.chance(0.3)
        {
            self.class_member(tag);
        } else if self.chance(self.bit_field_share) {
            self.bit_field();
        } else if place.depth < 2 && self.chance(0.15) {
            self.nested_record(place);
        } else if !self.abi.is_cpp() && !self.declared.is_empty() && self.wild(0.01) {
            // With Microsoft's extensions, a record with no declarator is a member.
            let ty = self.pick(&self.declared.clone());
            self.line(format!("{};", ty.name));
        } else {
            self.data_member();
        }
    }

    fn bit_field(&mut self) {
        let avoids_alignment = self.avoids_msvc_corners();
        let is_usable = |ty: &&Named| ty.bits > 0 && !(avoids_alignment && ty.is_aligned);
        let declared: Vec<Named> = self.declared.iter().filter(is_usable).cloned().collect();
        let ty =
            if !declared.is_empty() && self.chance(0.35) { self.pick(&declared) } else { self.integer() };
        let width = match self.rng.u32(..10) {
            0 => 0,
            1 => ty.bits,
            2 => self.pick(&[8, 16, 32, 64]).min(ty.bits),
            3..=5 => self.rng.u64(1..=ty.bits.min(7)),
            _ => self.rng.u64(1..=ty.bits),
        };
        // g++ cannot be asked where a bit-field of a class lies, so only its neighbours show that.
        let is_unnamed = width == 0 || self.is_gcc_cpp() || self.chance(0.15);
        let name = if is_unnamed { String::new() } else { self.name("m") };
        self.gnu_attributes(0.03, !avoids_alignment);
        self.line(format!("{} {name} : {width}", ty.name));
        self.gnu_attributes(0.1, !avoids_alignment);
        self.line(";");
    }

    fn nested_record(&mut self, place: Place) {
        let keyword = self.keyword();
        let is_anonymous = self.chance(0.6);
        let is_tagged = !self.abi.is_cpp() && if is_anonymous { self.wild(0.1) } else { self.chance(0.5) };
        let tag = if is_tagged { self.name("S$_") } else { String::new() };
        self.gnu_attributes(0.05, true);
        self.alignas(0.02);
        self.declspec(0.05);
        self.definition(keyword, &tag, Place { depth: place.depth + 1, class: None });
        if !is_anonymous {
            self.declarator(false);
        }
        self.line(";");
    }

    fn data_member(&mut self) {
        let ty = self.specifier();
        let start = self.text.len();
        self.standard_attribute(0.02, true);
        self.alignas(0.04);
        self.gnu_attributes(0.04, true);
        self.declspec(0.06);
        self.line(&ty.name);
        self.gnu_attributes(0.02, true);
        let name_start = self.text.len();
        self.declarator(ty.is_aligned);
        // g++ may pass these attributes on to a second name, so c-layout refuses one.
        let may_leak = self.abi.is_cpp()
            && self.abi.compiler() == Compiler::Gcc
            && self.text[start..name_start].trim() != ty.name
            && self.text[name_start..].contains("[[");
        if self.chance(0.08) && !may_leak {
            self.line(",");
            self.declarator(ty.is_aligned);
        }
        self.line(";");
    }

    fn declarator(&mut self, avoids_arrays: bool) {
        let name = self.name("m");
        let dimensions = if self.chance(if avoids_arrays { 0.03 } else { 0.22 }) {
            self.dimensions()
        } else {
            String::new()
        };
        match self.rng.u32(..25) {
            0 | 1 => {
                self.line("*");
                self.gnu_attributes(0.15, true);
                self.line(format!("{name}{dimensions}"));
            }
            2 => self.line(format!("*(*{name}{dimensions})(int)")),
            3 if !self.classes.is_empty() && self.abi.is_cpp() => {
                let class = self.pick(&self.classes.clone());
                self.line(format!("{class}::*{name}{dimensions}"));
            }
            _ if dimensions.is_empty() => {
                self.line(name);
                self.standard_attribute(0.02, true);
            }
            _ => self.line(format!("{name}{dimensions}")),
        }
        self.gnu_attributes(0.1, true);
    }

    /// What only a C++ class can have. Much of it takes no room and yet stops it being plain old data.
    fn class_member(&mut self, tag: &str) {
        let name = self.name("m");
        let class = self.pick(&self.classes.clone());
        let text = match self.rng.u32(..14) {
            0 => format!("{tag}(int (*)[{}]);", self.names),
            1 => format!("~{tag}();"),
            2 => format!("{tag} &operator=(const {tag} &);"),
            3 => format!("{}:", self.pick(&["public", "private", "protected"])),
            4 => format!("static long {name};"),
            5 => format!("int {name}(char c) const {{ return c; }}"),
            6 => format!("int {name} = 3;"),
            7 => format!("double &{name};"),
            8 => format!("void ({class}::*{name})(int);"),
            9 => format!("char {class}::*{name};"),
            10 => format!("static constexpr int {name} = 4;"),
            11 => format!("struct Never$ *{name}p; int Never$::*{name}; void (Never$::*{name}f)();"),
            12 => format!("bool operator==(char (*)[{}]) const;", self.names),
            _ => format!("mutable short {name};"),
        };
        self.line(text);
    }
}
