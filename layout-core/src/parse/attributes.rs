//! Reads attributes in every spelling. Where they attach is up to the rule that finds them.

use super::attribute_names::{bare, is_harmless};
use super::keywords::Keyword;
use super::{Fault, Parsed, Parser};
use crate::flags::abi_option;
use crate::names::Symbol;
use crate::target::{Compiler, Convention};
use crate::token::{Kind, Token};
use crate::types::{Attributes, Type, TypeId};

/// The most that gcc and clang allow in an ELF file, in bytes.
const MAX_ALIGN: i128 = 1 << 28;
/// The most that a COFF file can express.
const MAX_MSVC_ALIGN: i128 = 8192;

/// An attribute that puts another type in the place of the declared one.
#[derive(Clone, Copy)]
pub(super) enum Vector {
    /// `vector_size`.
    Bytes(u32),
    /// `ext_vector_type` and `neon_vector_type`.
    Lanes(u32),
}

/// What a run of attributes says.
#[derive(Clone, Copy)]
pub(super) struct Attrs {
    /// False if the rest says nothing, as it mostly does.
    pub matters: bool,
    pub layout: Attributes,
    /// The largest `_Alignas`, or 0. It is in `layout` too.
    pub alignas: u32,
    /// The largest `aligned`, or 0. It is in `layout` too.
    pub gnu_align: u32,
    /// The largest `__declspec(align)`, or 0. It is in `layout` too.
    pub declspec_align: u32,
    pub mode: Option<Symbol>,
    pub vector: Option<Vector>,
    /// Whether a `mode` or a vector came after the last alignment. gcc then makes the type afresh.
    pub is_retyped_last: bool,
    pub convention: Option<Convention>,
    pub is_noreturn: bool,
    pub is_transparent: bool,
    pub is_thread_local: bool,
    pub is_hidden: bool,
    pub is_unavailable: bool,
}

impl Attrs {
    pub const NONE: Attrs = Attrs {
        matters: false,
        layout: Attributes {
            packed: false,
            ms_struct: None,
            largest_align: 0,
            last_align: 0,
            is_aligned_first: false,
            unsupported: None,
        },
        alignas: 0,
        gnu_align: 0,
        declspec_align: 0,
        mode: None,
        vector: None,
        is_retyped_last: false,
        convention: None,
        is_noreturn: false,
        is_transparent: false,
        is_thread_local: false,
        is_hidden: false,
        is_unavailable: false,
    };

    /// Adds attributes that gcc applies after these.
    pub fn merge(&mut self, later: &Attrs) {
        if !later.matters {
            return;
        }
        self.matters = true;
        self.layout.merge(&later.layout);
        self.alignas = self.alignas.max(later.alignas);
        self.gnu_align = self.gnu_align.max(later.gnu_align);
        self.declspec_align = self.declspec_align.max(later.declspec_align);
        self.mode = later.mode.or(self.mode);
        self.vector = later.vector.or(self.vector);
        self.is_retyped_last =
            later.is_retyped_last || (self.is_retyped_last && later.layout.last_align == 0);
        self.add_convention(later.convention);
        self.is_noreturn |= later.is_noreturn;
        self.is_transparent |= later.is_transparent;
        self.is_thread_local |= later.is_thread_local;
        self.is_hidden |= later.is_hidden;
        self.is_unavailable |= later.is_unavailable;
    }

    /// Two different conventions make one that Rust cannot name, as `stdcall` with `regparm` does.
    fn add_convention(&mut self, convention: Option<Convention>) {
        self.convention = match (self.convention, convention) {
            (only, None) | (None | Some(Convention::C), only) | (only, Some(Convention::C)) => only,
            (first, second) if first == second => first,
            _ => Some(Convention::Other),
        };
    }

    fn gnu_align_to(&mut self, bytes: u32) {
        self.gnu_align = self.gnu_align.max(bytes);
        self.align_to(bytes);
    }

    fn align_to(&mut self, bytes: u32) {
        self.layout.align_to(bytes);
        self.is_retyped_last &= bytes == 0;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Gnu,
    Declspec,
    /// In `[[ ]]`, with no namespace or with one that this compiler may not know.
    Standard,
}

impl Parser {
    #[inline(always)]
    pub(super) fn starts_attribute(&self) -> bool {
        match self.keyword {
            Keyword::Attribute | Keyword::Declspec | Keyword::Alignas | Keyword::AttributeWord => true,
            _ => self.starts_standard_attribute(),
        }
    }

    #[inline(always)]
    pub(super) fn starts_standard_attribute(&self) -> bool {
        self.is(Kind::LBracket) && matches!(self.tokens[self.at + 1].kind, Kind::LBracket)
    }

    /// Any number of attributes, in any spelling.
    pub(super) fn attributes(&mut self, attrs: &mut Attrs) -> Parsed<()> {
        loop {
            match self.keyword {
                Keyword::Attribute => self.gnu_attributes(attrs)?,
                Keyword::Declspec => self.declspec(attrs)?,
                Keyword::Alignas => self.alignas(attrs)?,
                Keyword::AttributeWord => self.attribute_word(attrs),
                _ if self.starts_standard_attribute() => self.standard_attributes(attrs)?,
                _ => return Ok(()),
            }
        }
    }

    /// Any number of `__attribute__((..))`.
    pub(super) fn gnu_attributes(&mut self, attrs: &mut Attrs) -> Parsed<()> {
        while matches!(self.keyword, Keyword::Attribute) {
            self.bump();
            self.expect(Kind::LParen)?;
            self.expect(Kind::LParen)?;
            loop {
                if self.is(Kind::Identifier) {
                    self.attribute(Syntax::Gnu, attrs)?;
                }
                if !self.eat(Kind::Comma) {
                    break;
                }
            }
            self.expect(Kind::RParen)?;
            self.expect(Kind::RParen)?;
        }
        Ok(())
    }

    fn declspec(&mut self, attrs: &mut Attrs) -> Parsed<()> {
        self.bump();
        self.expect(Kind::LParen)?;
        loop {
            match self.token.kind {
                Kind::Identifier => self.attribute(Syntax::Declspec, attrs)?,
                // The Windows SDK's annotations for static analysis are strings.
                Kind::Comma | Kind::String => self.bump(),
                _ => return self.expect(Kind::RParen),
            }
        }
    }

    /// Any number of `[[..]]`.
    pub(super) fn standard_attributes(&mut self, attrs: &mut Attrs) -> Parsed<()> {
        while self.starts_standard_attribute() {
            self.seek(self.at + 2);
            let mut common = Syntax::Standard;
            if matches!(self.keyword, Keyword::Using) {
                self.bump();
                common = self.attribute_namespace();
                self.expect(Kind::Colon)?;
            }
            loop {
                let mut syntax = common;
                if matches!(self.peek(1).kind, Kind::ColonColon) {
                    syntax = self.attribute_namespace();
                    self.bump();
                }
                if self.is(Kind::Identifier) {
                    self.attribute(syntax, attrs)?;
                }
                if !self.eat(Kind::Comma) {
                    break;
                }
            }
            self.expect(Kind::RBracket)?;
            self.expect(Kind::RBracket)?;
        }
        Ok(())
    }

    fn attribute_namespace(&mut self) -> Syntax {
        let is_gnu = bare(&self.spelling(self.token)) == "gnu" && self.abi.compiler() != Compiler::Msvc;
        self.bump();
        if is_gnu { Syntax::Gnu } else { Syntax::Standard }
    }

    /// `_Alignas(type)` or `_Alignas(bytes)`.
    pub(super) fn alignas(&mut self, attrs: &mut Attrs) -> Parsed<()> {
        self.bump();
        self.descend()?;
        let bytes = if self.is_type_in_parentheses() {
            self.bump();
            let loc = self.token.loc;
            let ty = self.type_name()?;
            self.expect(Kind::RParen)?;
            self.layout_for("`_Alignas`", ty, loc)?.standard_align as u32
        } else {
            self.alignment_argument(true)?
        };
        self.nesting -= 1;
        (attrs.matters, attrs.alignas) = (true, attrs.alignas.max(bytes));
        attrs.align_to(bytes);
        Ok(())
    }

    fn alignment_argument(&mut self, allows_zero: bool) -> Parsed<u32> {
        let loc = self.peek(1).loc;
        let bytes = self.integer_argument("an alignment")?;
        let most = if self.abi.has_msvc_layout() { MAX_MSVC_ALIGN } else { MAX_ALIGN };
        if (0..=most).contains(&bytes) && (bytes.count_ones() == 1 || (bytes == 0 && allows_zero)) {
            return Ok(bytes as u32);
        }
        Err(Fault::invalid(loc, format!("an alignment must be a power of two up to {most}, not {bytes}")))
    }

    /// `(constant)`.
    pub(super) fn integer_argument(&mut self, what: &str) -> Parsed<i128> {
        self.expect(Kind::LParen)?;
        let value = self.integer_constant(what)?;
        self.expect(Kind::RParen)?;
        Ok(value)
    }

    /// `__stdcall`, `__ptr64` and the like.
    fn attribute_word(&mut self, attrs: &mut Attrs) {
        let token = self.token;
        self.bump();
        let word = self.name(token.symbol).trim_start_matches('_');
        let is_native = word == if self.abi.pointer_size() == 8 { "ptr64" } else { "ptr32" };
        match self.convention_named(word) {
            Some(convention) => attrs.add_convention(Some(convention)),
            None if is_native => return,
            None => self.unknown_attribute(token, attrs),
        }
        attrs.matters = true;
    }

    fn convention_named(&self, name: &str) -> Option<Convention> {
        let is_x86_32 = self.abi.arch() == "x86";
        Some(self.abi.convention(match name {
            "cdecl" => Convention::C,
            "stdcall" => Convention::Stdcall,
            "fastcall" => Convention::Fastcall,
            "thiscall" => Convention::Thiscall,
            "vectorcall" => Convention::Vectorcall,
            "ms_abi"
                if self.abi.arch() == "aarch64" && !self.is_gcc && self.abi.target().os() != "windows" =>
            {
                Convention::Other
            }
            "ms_abi" => Convention::Win64,
            "sysv_abi" => Convention::SysV64,
            "pascal" | "sseregparm" if !is_x86_32 => Convention::C,
            "pascal" | "sseregparm" | "regcall" | "interrupt" | "preserve_most" | "preserve_all"
            | "preserve_none" | "swiftcall" | "swiftasynccall" | "aarch64_vector_pcs" | "aarch64_sve_pcs" => {
                Convention::Other
            }
            _ => return None,
        }))
    }

    /// One attribute, from its name through its arguments.
    fn attribute(&mut self, syntax: Syntax, attrs: &mut Attrs) -> Parsed<()> {
        let token = self.token;
        self.bump();
        if !self.scopes.slot(token.symbol).is_harmless_attribute && !self.linking_attribute(token, attrs) {
            let name = bare(self.name(token.symbol)).to_owned();
            if self.modelled_attribute(&name, syntax, attrs)? {
                attrs.matters = true;
            } else if is_harmless(&name) {
                self.scopes.slot(token.symbol).is_harmless_attribute = true;
            } else {
                self.unknown_attribute(token, attrs);
            }
        }
        if self.is(Kind::LParen) { self.skip_group() } else { Ok(()) }
    }

    /// Notes the attribute and returns true, if it bears only on whether and how a name can be linked to.
    fn linking_attribute(&mut self, token: Token, attrs: &mut Attrs) -> bool {
        match bare(self.name(token.symbol)) {
            "unavailable" | "error" => (attrs.matters, attrs.is_unavailable) = (true, true),
            "visibility" if matches!(self.pp.spelling(self.peek(1)), b"\"hidden\"" | b"\"internal\"") => {
                (attrs.matters, attrs.is_hidden) = (true, true)
            }
            "visibility" => {}
            "abi_tag" if self.is(Kind::LParen) => self.note_unread(self.at - 1, self.after_group(self.at)),
            _ => return false,
        }
        true
    }

    fn unknown_attribute(&mut self, token: Token, attrs: &mut Attrs) {
        let mut what = format!("the attribute `{}`", bare(self.name(token.symbol)));
        if self.abi.compiler() == Compiler::Msvc
            && self.at >= 2
            && matches!(self.tokens[self.at - 2].kind, Kind::ColonColon)
        {
            what.push_str(", which MSVC ignores in `[[ ]]` and the compiler `clang` may honour,");
        }
        (attrs.matters, attrs.layout.unsupported) = (true, Some(self.reason(token.loc, &what)));
    }

    /// Notes the attribute and returns true, if it is one whose effect we know.
    fn modelled_attribute(&mut self, name: &str, syntax: Syntax, attrs: &mut Attrs) -> Parsed<bool> {
        match (syntax, name) {
            (_, "noreturn" | "_Noreturn") => attrs.is_noreturn = true,
            (_, "target" | "optimize") if self.is(Kind::LParen) => self.options_attribute(name, attrs),
            (Syntax::Declspec, "thread") => attrs.is_thread_local = true,
            (Syntax::Declspec, "align") => {
                let bytes = self.alignment_argument(false)?;
                attrs.declspec_align = attrs.declspec_align.max(bytes);
                attrs.align_to(bytes);
            }
            (Syntax::Declspec | Syntax::Standard, _) => return Ok(false),
            // What mingw's gcc makes of `__declspec(align(n))`, and then ignores.
            (_, "align") => {}
            (_, "packed") => attrs.layout.packed = true,
            (_, "aligned") if self.is(Kind::LParen) && !matches!(self.peek(1).kind, Kind::RParen) => {
                attrs.gnu_align_to(self.alignment_argument(self.is_gcc)?);
            }
            (_, "aligned") => attrs.gnu_align_to(self.abi.default_align() as u32),
            (_, "ms_struct" | "gcc_struct") => {
                attrs.layout.ms_struct = attrs.layout.ms_struct.or(Some(name == "ms_struct"));
            }
            (_, "transparent_union") => attrs.is_transparent = true,
            (_, "mode") => {
                self.expect(Kind::LParen)?;
                (attrs.mode, attrs.is_retyped_last) = (Some(self.expect_name("a machine mode")?), true);
                self.expect(Kind::RParen)?;
            }
            (_, "vector_size") => self.vector_attribute(Vector::Bytes, attrs)?,
            (_, "ext_vector_type" | "neon_vector_type" | "neon_polyvector_type") if !self.is_gcc => {
                self.vector_attribute(Vector::Lanes, attrs)?;
            }
            (_, "regparm") => {
                let is_other =
                    self.integer_argument("a count of registers")? != 0 && self.abi.arch() == "x86";
                attrs.add_convention(Some(if is_other { Convention::Other } else { Convention::C }));
            }
            (_, "pcs") => {
                let is_base = self.spelling(self.peek(1)) == "\"aapcs\"";
                let base = self.abi.convention(Convention::Aapcs);
                let is_soft_float = self.abi.arch() == "arm" && base == Convention::C;
                let vfp = if is_soft_float { Convention::Other } else { Convention::C };
                attrs.add_convention(Some(if is_base { base } else { vfp }));
            }
            _ => match self.convention_named(name) {
                None => return Ok(false),
                convention => attrs.add_convention(convention),
            },
        }
        Ok(true)
    }

    /// The options of `target` or `optimize`, a few of which change how a function is called.
    fn options_attribute(&mut self, name: &str, attrs: &mut Attrs) {
        let arguments = self.pp.to_text(&self.tokens[self.at..self.after_group(self.at)]);
        if let Some(option) = abi_option(&arguments) {
            let what = format!("the attribute `{name}(\"{option}\")`");
            attrs.layout.unsupported = Some(self.reason(self.token.loc, &what));
        }
    }

    fn vector_attribute(&mut self, vector: fn(u32) -> Vector, attrs: &mut Attrs) -> Parsed<()> {
        let loc = self.peek(1).loc;
        let size = self.integer_argument("a vector's size")?;
        if !(1..=MAX_ALIGN).contains(&size) {
            return Err(Fault::invalid(
                loc,
                format!("a vector's size must be from 1 to {MAX_ALIGN}, not {size}"),
            ));
        }
        (attrs.vector, attrs.is_retyped_last) = (Some(vector(size as u32)), true);
        Ok(())
    }

    /// The type that a declaration has, instead of its own, if one of its attributes is unknown.
    pub(super) fn refusal_of(&mut self, attrs: &Attrs) -> Option<TypeId> {
        let reason = attrs.layout.unsupported.or(self.in_force().odd_attribute)?;
        Some(self.types.add(Type::Unsupported(reason)))
    }
}
