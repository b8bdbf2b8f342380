//! A parsed translation unit, and the questions that it answers.

use crate::config::Config;
use crate::error::{Error, Position};
use crate::host::Host;
use crate::layout;
use crate::names::Symbol;
use crate::parse::{Constant, Meaning, Object, Parser, Unread};
use crate::preprocess::MacroInfo;
use crate::source::{Input, Loc, Origin};
use crate::spell;
use crate::target::Abi;
use crate::types::{EnumId, Enumerator, Layout, NoLayout, RecordId, Type, TypeId, Types};

/// Everything that some C declares, as one compiler would see it on one target.
///
/// In C++, names are qualified: `ns::T`.
pub struct Unit {
    parser: Parser,
}

impl Unit {
    /// Reads the inputs, in order, as one translation unit.
    ///
    /// It fails if preprocessing does, if a `_Static_assert` is false, or on any bad C in an
    /// [`Input::Text`]. Bad C in a file is one of the [`problems`](Unit::problems) instead.
    pub fn parse(config: &Config, inputs: &[Input], host: &mut dyn Host) -> Result<Unit, Error> {
        config.target.check_compiler(config.compiler)?;
        Ok(Unit { parser: Parser::run(config, inputs, host)? })
    }

    /// The declarations in files that a compiler would reject. Each was skipped, and whatever it touches
    /// refuses with the reason. Valid C that is not modelled refuses too, but is not listed here.
    pub fn problems(&self) -> &[Error] {
        &self.parser.problems
    }

    /// Why a declaration that mentions this name was skipped. It explains a failed lookup.
    pub fn problem_naming(&self, name: &str) -> Option<&Error> {
        let last_word = name.rsplit([' ', ':']).next()?;
        self.parser.skipped.get(self.parser.scopes.problem_naming(self.parser.pp.names.find(last_word)?)?)
    }

    /// The target, compiler and flags.
    pub fn abi(&self) -> &Abi {
        &self.parser.abi
    }

    /// All the types.
    pub fn types(&self) -> &Types {
        &self.parser.types
    }

    /// A symbol's spelling.
    pub fn name(&self, symbol: Symbol) -> &str {
        self.parser.pp.names.text(symbol)
    }

    /// The file, line and column of a place.
    pub fn position(&self, loc: Loc) -> Position {
        self.parser.pp.sources.position(loc)
    }

    /// Whether a place is in one of the inputs themselves, rather than an included file or a built-in.
    pub fn is_in_input(&self, loc: Loc) -> bool {
        matches!(self.parser.pp.sources.origin(loc), Origin::Text | Origin::Input)
    }

    /// A type's size and alignment.
    pub fn layout(&self, ty: TypeId) -> Result<Layout, NoLayout> {
        layout::of(self.abi(), self.types(), ty)
    }

    /// The size that a record would have with its members in another order, given as indices into
    /// [`Record::members`](crate::Record::members). `None` if it would have no layout.
    pub fn size_in_order(&self, record: crate::RecordId, order: &[usize]) -> Option<u64> {
        layout::size_in_order(self.abi(), self.types(), record, order)
    }

    /// A type as C writes it: `const char *`, `int (*)(void *)`, `z_stream`, `struct A`.
    pub fn spell(&self, ty: TypeId) -> String {
        spell::spell(self.types(), &self.parser.pp.names, ty)
    }

    /// `struct A`, or for a record with no tag its first typedef's name.
    pub fn record_name(&self, record: RecordId) -> Option<String> {
        spell::record_name(self.types(), &self.parser.pp.names, record)
    }

    fn meaning(&self, name: &str, is_tag: bool) -> Meaning {
        self.parser.scopes.find_path(&self.parser.pp.names, self.types(), name, is_tag)
    }

    /// The [`Type::Typedef`] of this name.
    pub fn typedef(&self, name: &str) -> Option<TypeId> {
        if let Meaning::Type(ty) = self.meaning(name, false) { Some(ty) } else { None }
    }

    /// The struct, union or enum with this tag.
    pub fn tag(&self, name: &str) -> Option<TypeId> {
        if let Meaning::Type(ty) = self.meaning(name, true) { Some(ty) } else { None }
    }

    /// Any type name, with macros expanded: `struct A`, `z_stream`, `unsigned long`, or a bare tag.
    pub fn type_named(&mut self, text: &str) -> Result<TypeId, Error> {
        self.parser.query_type(text)
    }

    /// The function or variable of this name.
    pub fn object(&self, name: &str) -> Option<&Object> {
        if let Meaning::Object(index) = self.meaning(name, false) {
            self.objects().get(index as usize)
        } else {
            None
        }
    }

    /// Every function and variable, in order of first declaration.
    pub fn objects(&self) -> &[Object] {
        &self.parser.objects
    }

    /// The other declarations of overloaded C++ functions, repeats among them. [`objects`](Unit::objects) has
    /// only one of each name: the `extern "C"` one, or else the first.
    pub fn overloads(&self) -> &[Object] {
        &self.parser.overloads
    }

    /// The C++ declarations that were passed over.
    pub fn unread(&self) -> Vec<Unread> {
        self.parser.spell_unread()
    }

    /// The enum constant of this name, and its enum.
    pub fn enumerator(&self, name: &str) -> Option<(EnumId, &Enumerator)> {
        let Meaning::Enumerator { owner, index, .. } = self.meaning(name, false) else { return None };
        Some((owner, &self.types()[owner].enumerators[index as usize]))
    }

    /// The macro of this name, if it is still defined at the end.
    pub fn macro_named(&self, name: &str) -> Option<MacroInfo> {
        self.parser.pp.macro_named(name)
    }

    /// Every macro that is still defined at the end.
    pub fn macros(&self) -> Vec<MacroInfo> {
        self.parser.pp.macros()
    }

    /// The macros that a whole file tests to be read only once. One that guards only its own definition is
    /// a default, and is not among them.
    pub fn include_guards(&self) -> &[Symbol] {
        &self.parser.pp.guards
    }

    /// Text with its macros expanded: `st_atime` gives `st_atim.tv_sec`.
    pub fn expand(&mut self, text: &str) -> Result<String, Error> {
        let tokens = self.parser.pp.expand(text)?;
        Ok(self.parser.pp.to_text(&tokens[..tokens.len() - 1]))
    }

    /// The value of a constant expression, which may use the macros, types, enum constants and `const`
    /// variables of the unit.
    pub fn eval(&mut self, expression: &str) -> Result<Constant, Error> {
        self.parser.query_constant(expression)
    }

    /// The types that the inputs themselves define outside any record, in order.
    ///
    /// A record or enum and its typedefs count once: as itself if it has a tag, else as its first typedef.
    pub fn top_level_types(&self) -> Vec<TypeId> {
        let (types, mut found) = (self.types(), Vec::new());
        for &ty in &self.parser.top_level {
            let (tag, typedef, is_own) = match types[types.resolve(ty)] {
                Type::Record(id) => {
                    (types[id].tag, types[id].typedef, types[id].has_body && self.is_in_input(types[id].loc))
                }
                Type::Enum(id) => (types[id].tag, types[id].typedef, self.is_in_input(types[id].loc)),
                _ => (None, None, false),
            };
            let counts = match types[ty] {
                Type::Typedef(id) if is_own => tag.is_none() && typedef == Some(id),
                Type::Typedef(id) => self.is_in_input(types[id].loc),
                _ => is_own && tag.is_some(),
            };
            if counts {
                found.push(ty);
            }
        }
        found
    }
}
