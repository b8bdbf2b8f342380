//! Turns tokens into types, objects and constants, by recursive descent.
//!
//! There is no syntax tree. Each rule makes its result as it reads, a record is laid out as it closes, and
//! an expression is folded as it is parsed. A rule that meets something wrong or unknown returns a
//! [`Fault`], which `recovery` catches at the nearest member, enumerator or declaration.

mod attribute_names;
mod attributes;
mod class;
mod compare;
mod cursor;
mod declaration;
mod declarator;
mod derive;
mod enumeration;
mod eval;
mod implicit;
mod initializer;
mod keywords;
mod namespace;
mod object;
mod parameters;
mod pragma;
mod record;
mod recovery;
mod retype;
mod scope;
mod special;
mod specifiers;
mod tag;
mod unread;

pub use eval::{Constant, Value};
pub use object::Object;
pub(crate) use scope::Meaning;
pub use unread::Unread;

use crate::config::Config;
use crate::error::Error;
use crate::host::Host;
use crate::names::{Names, Symbol};
use crate::preprocess::Preprocessor;
use crate::source::{Input, Loc};
use crate::target::{Abi, Compiler};
use crate::token::{Kind, Token};
use crate::types::{TypeId, Types};
use keywords::Keyword;
use recovery::{Fault, Parsed};

pub(crate) struct Parser {
    pub pp: Preprocessor,
    pub abi: Abi,
    pub types: Types,
    pub scopes: scope::Scopes,
    pub objects: Vec<Object>,
    /// The C++ functions whose name stands for another of `objects`.
    pub overloads: Vec<Object>,
    /// Each stretch of C++ that was passed over, after the name of its scope and its `namespace_path`.
    unread: Vec<(Option<Symbol>, Option<Symbol>, Vec<Token>)>,
    /// Why each declaration that was skipped is so.
    pub skipped: Vec<Error>,
    /// Those of them that a compiler would reject.
    pub problems: Vec<Error>,
    /// The records, enums and typedefs that declarations define outside any record.
    pub top_level: Vec<TypeId>,

    is_cpp: bool,
    is_c23: bool,
    is_gcc: bool,
    /// Whether `u8""` is an array of `char8_t`.
    has_char8: bool,
    /// What each reserved symbol means in this dialect.
    keywords: Box<[Keyword]>,

    /// With no pragmas, and ending in `Kind::End`.
    tokens: Box<[Token]>,
    at: usize,
    /// `tokens[at]`.
    token: Token,
    /// What `token` means, if it is a keyword.
    keyword: Keyword,
    pragmas: pragma::Pragmas,

    nesting: u32,
    /// Whether the innermost body began with `<`.
    in_angle_body: bool,
    /// Whether a function declared here has C++ linkage.
    has_cpp_linkage: bool,
    /// The namespaces that are open, with the inline and anonymous ones that qualified names leave out.
    namespace_path: Option<Symbol>,
    /// Whether the tokens are a question about the finished unit, which any fault ends.
    is_query: bool,
    /// Whether a `const` variable stands for its value here.
    folds_variables: bool,
    /// How many pointers have been made from something whose alignment may not be their pointee's.
    traceable_pointers: usize,
    /// The steps of the declarators being read, from the name outwards.
    steps: Vec<declarator::Step>,
    /// By `TypeId`.
    extents: Vec<derive::Extent>,
    /// Every typedef and enum, and every record both as it opens and as it closes.
    defined: Vec<TypeId>,
    /// Whether something refuses that other types may have used already.
    has_late_refusal: bool,
    /// The bytes that `skipped` holds.
    problems_size: usize,
    /// By `EnumId`: whether C++ promotes it to `int`, whatever type stores it.
    int_like_enums: Vec<bool>,
    /// The index and type of the item that an initialiser last asked about.
    last_item: (usize, TypeId),
    /// The string literals that operands refer to: the bytes in each unit, and the units.
    texts: Vec<(u8, Vec<u32>)>,
}

impl Parser {
    /// Reads the inputs as one translation unit.
    pub fn run(config: &Config, inputs: &[Input], host: &mut dyn Host) -> Result<Parser, Error> {
        let abi = config.abi();
        let names = Names::with_reserved(keywords::SPELLINGS);
        let (pp, tokens) = Preprocessor::run(config, inputs, host, names)?;
        let (is_cpp, is_gcc) = (abi.is_cpp(), abi.compiler() == Compiler::Gcc);
        let mut parser = Parser {
            pp,
            types: Types::new(),
            scopes: scope::Scopes::new(),
            objects: Vec::new(),
            overloads: Vec::new(),
            unread: Vec::new(),
            namespace_path: None,
            skipped: Vec::new(),
            problems: Vec::new(),
            top_level: Vec::new(),
            is_cpp,
            is_c23: !is_cpp && config.standard() >= 2023,
            is_gcc,
            has_char8: config.standard() >= 2020,
            keywords: keywords::of_dialect(config, &abi),
            abi,
            tokens: Box::new([]),
            at: 0,
            token: Token::new(Kind::End, Loc::BUILTIN),
            keyword: Keyword::None,
            pragmas: pragma::Pragmas::default(),
            nesting: 0,
            in_angle_body: false,
            has_cpp_linkage: is_cpp,
            is_query: false,
            folds_variables: is_cpp || !is_gcc,
            traceable_pointers: 0,
            steps: Vec::new(),
            extents: Vec::new(),
            defined: Vec::new(),
            has_late_refusal: false,
            problems_size: 0,
            int_like_enums: Vec::new(),
            last_item: (0, TypeId::VOID),
            texts: Vec::new(),
        };
        parser.load(tokens);
        let outcome = parser.translation_unit();
        parser.report(outcome)?;
        parser.tokens = Box::new([]);
        (parser.is_query, parser.folds_variables) = (true, true);
        Ok(parser)
    }

    /// The value of a constant expression.
    pub fn query_constant(&mut self, text: &str) -> Result<Constant, Error> {
        self.begin_query(text)?;
        let text_count = self.texts.len();
        let outcome = self.whole_constant();
        self.texts.truncate(text_count);
        self.report(outcome)
    }

    /// The type that a type name, or a bare tag, stands for.
    pub fn query_type(&mut self, text: &str) -> Result<TypeId, Error> {
        self.begin_query(text)?;
        let outcome = self.whole_type_name();
        self.report(outcome)
    }

    fn begin_query(&mut self, text: &str) -> Result<(), Error> {
        let tokens = self.pp.expand(text)?;
        self.load(tokens);
        self.steps.clear();
        (self.nesting, self.in_angle_body, self.last_item.0) = (0, false, 0);
        self.scopes.current = scope::ScopeId::FILE;
        // Whatever the question declares is lost with this scope.
        self.scopes.open(scope::ScopeKind::Query, None);
        Ok(())
    }

    fn whole_type_name(&mut self) -> Parsed<TypeId> {
        if self.is_name() && matches!(self.peek(1).kind, Kind::End) && !self.starts_type_name() {
            return match self.scopes.find_tag(self.token.symbol) {
                Meaning::Type(ty) => Ok(ty),
                Meaning::Refused(reason) => Err(self.inherited(&self.types[reason])),
                _ => Err(self.unknown_type()),
            };
        }
        let (start, entry_count) = (self.token, self.scopes.entry_count());
        let ty = self.type_name()?;
        if !self.is(Kind::End) {
            return Err(self.expected("the end of the type name"));
        }
        if self.scopes.has_tag_since(entry_count) {
            let name = self.pp.to_text(&self.tokens[..self.at]);
            return Err(Fault::invalid(start.loc, format!("`{name}` is not declared")));
        }
        Ok(ty)
    }

    fn report<T>(&self, outcome: Parsed<T>) -> Result<T, Error> {
        match outcome {
            Ok(value) => Ok(value),
            Err(fault) => Err(self.error_of(&fault)),
        }
    }

    fn name(&self, symbol: Symbol) -> &str {
        self.pp.names.text(symbol)
    }

    fn intern(&mut self, text: &str) -> Symbol {
        let symbol = self.pp.names.intern(text.as_bytes());
        self.scopes.make_room(self.pp.names.count());
        symbol
    }

    fn spell(&self, ty: TypeId) -> String {
        crate::spell::spell(&self.types, &self.pp.names, ty)
    }
}
