//! What each name means, in each scope.
//!
//! Every symbol heads a chain of its declarations, newest first, so a lookup hashes nothing. A search of
//! one scope stops at the first entry that is older than the scope.

use crate::names::{Names, Symbol};
use crate::types::{EnumId, ReasonId, TypeId, Types};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ScopeId(u32);

impl ScopeId {
    pub const FILE: ScopeId = ScopeId(0);
}

#[derive(Clone, Copy)]
pub(super) enum ScopeKind {
    /// The file is one too.
    Namespace,
    /// A C++ class or enum.
    Class,
    Prototype,
    Query,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    None,
    /// A typedef, or among tags a record or an enum.
    Type(TypeId),
    /// An index into the objects.
    Object(u32),
    /// A parameter, or a C++ data member: it has a type, and no value.
    Variable(TypeId),
    Enumerator {
        owner: EnumId,
        index: u32,
        ty: TypeId,
    },
    Namespace(ScopeId),
    Template,
    /// Declared by something that was not understood.
    Refused(ReasonId),
    /// A `using namespace` gives it a second meaning.
    Ambiguous,
}

struct Scope {
    kind: ScopeKind,
    parent: ScopeId,
    /// In C++, the qualified name.
    name: Option<Symbol>,
    first_entry: u32,
    /// The namespaces whose names are visible here, each with whether it is inline.
    imports: Vec<(ScopeId, bool)>,
}

#[derive(Clone, Copy)]
struct Entry {
    scope: ScopeId,
    /// The same name's previous entry, or 0.
    older: u32,
    meaning: Meaning,
    is_tag: bool,
}

/// What is known of one symbol. Tags and ordinary names are apart, and `is_tag` indexes the pairs.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// Its newest entry, or 0, for each [`Scopes::chain`].
    newest: [[u32; 2]; 3],
    /// One more than the index of the last record in which it was found as a member, or 0.
    pub member_of: u32,
    /// Which of that record's members is it, or holds it.
    pub member_index: u32,
    /// One more than the index of a problem that mentions it, or 0.
    pub problem: u32,
    /// Why a later declaration cannot be trusted: an earlier one may have been skipped.
    pub doubt: Option<ReasonId>,
    /// Whether it has been found among the harmless attributes.
    pub is_harmless_attribute: bool,
}

/// How many namespaces one lookup follows `using namespace` into.
const MAX_IMPORTS: usize = 256;

pub(crate) struct Scopes {
    pub(super) current: ScopeId,
    pub(super) slots: Vec<Slot>,
    scopes: Vec<Scope>,
    entries: Vec<Entry>,
    /// By `TypeId`: the scope of a C++ class or enum, or `FILE`.
    bodies: Vec<ScopeId>,
    has_imports: bool,
}

impl Scopes {
    pub(super) fn new() -> Scopes {
        let file = ScopeId::FILE;
        let scope =
            Scope { kind: ScopeKind::Namespace, parent: file, name: None, first_entry: 1, imports: vec![] };
        Scopes {
            current: file,
            slots: Vec::new(),
            scopes: vec![scope],
            entries: vec![Entry { scope: file, older: 0, meaning: Meaning::None, is_tag: false }],
            bodies: Vec::new(),
            has_imports: false,
        }
    }

    pub(super) fn make_room(&mut self, symbol_count: usize) {
        self.slots.resize(symbol_count, Slot::default());
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, name: Symbol) -> &mut Slot {
        &mut self.slots.as_mut_slice()[name.index()]
    }

    /// The index of a problem that mentions the name.
    pub fn problem_naming(&self, name: Symbol) -> Option<usize> {
        (self.slots.get(name.index())?.problem as usize).checked_sub(1)
    }

    #[inline(always)]
    fn scope(&self, id: ScopeId) -> &Scope {
        &self.scopes.as_slice()[id.0 as usize]
    }

    /// Makes a scope inside the current one, and enters it. Returns the one that was current.
    pub(super) fn open(&mut self, kind: ScopeKind, name: Option<Symbol>) -> ScopeId {
        let (parent, first_entry) = (self.current, self.entries.len() as u32);
        self.current = ScopeId(self.scopes.len() as u32);
        self.scopes.push(Scope { kind, parent, name, first_entry, imports: Vec::new() });
        parent
    }

    pub(super) fn kind(&self) -> ScopeKind {
        self.scope(self.current).kind
    }

    pub(super) fn name(&self) -> Option<Symbol> {
        self.scope(self.current).name
    }

    /// The innermost scope that is neither a class nor a prototype.
    pub(super) fn enclosing_namespace(&self) -> ScopeId {
        let mut id = self.current;
        while matches!(self.scope(id).kind, ScopeKind::Class | ScopeKind::Prototype) {
            id = self.scope(id).parent;
        }
        id
    }

    /// Makes the names of `namespace` visible in the current scope.
    pub(super) fn import(&mut self, namespace: ScopeId, is_inline: bool) {
        self.has_imports = true;
        let imports = &mut self.scopes[self.current.0 as usize].imports;
        if imports.len() <= MAX_IMPORTS && !imports.contains(&(namespace, is_inline)) {
            imports.push((namespace, is_inline));
        }
    }

    /// Makes the current scope the one that `Type::` leads to.
    pub(super) fn set_body(&mut self, ty: TypeId) {
        self.bodies.resize(self.bodies.len().max(ty.index() + 1), ScopeId::FILE);
        self.bodies[ty.index()] = self.current;
    }

    pub(super) fn body(&self, ty: TypeId) -> Option<ScopeId> {
        match self.bodies.get(ty.index()) {
            Some(&scope) if scope != ScopeId::FILE => Some(scope),
            _ => None,
        }
    }

    pub(super) fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn has_tag_since(&self, entry_count: usize) -> bool {
        self.entries[entry_count..].iter().any(|entry| entry.is_tag)
    }

    /// The file, the namespaces and the rest have a chain each, so that a search of an old scope need not
    /// pass every member and parameter of the same name.
    #[inline(always)]
    fn chain(&self, scope: ScopeId) -> usize {
        match scope.0 {
            0 => 0,
            _ if matches!(self.scope(scope).kind, ScopeKind::Namespace) => 1,
            _ => 2,
        }
    }

    /// Gives the name a meaning in a scope, in place of any that it had there.
    pub(super) fn bind_in(&mut self, scope: ScopeId, name: Symbol, is_tag: bool, meaning: Meaning) {
        let index = self.entries.len() as u32;
        let chain = self.chain(scope);
        let head = &mut self.slot(name).newest[chain][is_tag as usize];
        let older = *head;
        *head = index;
        self.entries.push(Entry { scope, older, meaning, is_tag });
    }

    pub(super) fn bind(&mut self, name: Symbol, meaning: Meaning) {
        self.bind_in(self.current, name, false, meaning);
    }

    /// What the scope itself declares.
    pub(super) fn own(&self, scope: ScopeId, name: Symbol, is_tag: bool) -> Meaning {
        let (slot, entries) = (&self.slots.as_slice()[name.index()], self.entries.as_slice());
        if scope.0 == 0 {
            return entries[slot.newest[0][is_tag as usize] as usize].meaning;
        }
        let (mut index, first) =
            (slot.newest[self.chain(scope)][is_tag as usize], self.scope(scope).first_entry);
        while index >= first {
            let entry = &entries[index as usize];
            if entry.scope.0 == scope.0 {
                return entry.meaning;
            }
            index = entry.older;
        }
        Meaning::None
    }

    /// The ordinary meaning that the current scope itself gives.
    pub(super) fn declared_here(&self, name: Symbol) -> Meaning {
        self.own(self.current, name, false)
    }

    /// An ordinary name, as C finds it.
    pub(super) fn find_ordinary(&self, name: Symbol) -> Meaning {
        let mut scope = self.current;
        loop {
            let meaning = self.own(scope, name, false);
            if scope.0 == 0 || !matches!(meaning, Meaning::None) {
                return meaning;
            }
            scope = self.scope(scope).parent;
        }
    }

    pub(super) fn find_tag(&self, name: Symbol) -> Meaning {
        self.find(name, Search::Tags)
    }

    /// An unqualified name, as C++ finds it.
    pub(super) fn find(&self, name: Symbol, search: Search) -> Meaning {
        let (mut scope, mut imported) = (self.current, Meaning::None);
        loop {
            let meaning = self.within(scope, name, search, false);
            if !matches!(meaning, Meaning::None) || scope.0 == 0 && !self.has_imports {
                // Which of the two wins depends on where the namespaces meet, so take neither.
                return agree(imported, meaning);
            }
            imported = agree(imported, self.within(scope, name, search, true));
            if scope.0 == 0 {
                return imported;
            }
            scope = self.scope(scope).parent;
        }
    }

    /// `scope::name`.
    pub(super) fn find_in(&self, scope: ScopeId, name: Symbol, search: Search) -> Meaning {
        match self.within(scope, name, search, false) {
            Meaning::None => self.within(scope, name, search, true),
            meaning => meaning,
        }
    }

    /// Searches a scope and its inline namespaces, and perhaps those that it uses.
    fn within(&self, scope: ScopeId, name: Symbol, search: Search, follows_using: bool) -> Meaning {
        let mut meaning = self.own_either(scope, name, search);
        if !self.has_imports || self.scope(scope).imports.is_empty() {
            return meaning;
        }
        let (mut reached, mut next) = (vec![scope], 0);
        while next < reached.len() {
            for &(import, is_inline) in &self.scope(reached[next]).imports {
                if (is_inline || follows_using) && !reached.contains(&import) {
                    meaning = agree(meaning, self.own_either(import, name, search));
                    reached.push(import);
                }
            }
            if reached.len() > MAX_IMPORTS {
                return Meaning::Ambiguous;
            }
            next += 1;
        }
        meaning
    }

    fn own_either(&self, scope: ScopeId, name: Symbol, search: Search) -> Meaning {
        match (search, self.own(scope, name, matches!(search, Search::Tags))) {
            (Search::Both, Meaning::None) => self.own(scope, name, true),
            (_, meaning) => meaning,
        }
    }

    /// What a name such as `T` or `ns::T` means at file scope.
    pub fn find_path(&self, names: &Names, types: &Types, path: &str, is_tag: bool) -> Meaning {
        let (mut scope, mut rest) = (ScopeId::FILE, path);
        loop {
            let length = rest.find(':').unwrap_or(rest.len());
            let name = match names.find(&rest[..length]) {
                Some(name) if name.index() < self.slots.len() => name,
                _ => return Meaning::None,
            };
            let Some(tail) = rest[length..].strip_prefix("::") else {
                let search = if is_tag { Search::Tags } else { Search::Ordinary };
                return if length == rest.len() { self.find_in(scope, name, search) } else { Meaning::None };
            };
            match self.scope_of(types, self.find_in(scope, name, Search::Both)) {
                Some(inner) => (scope, rest) = (inner, tail),
                None => return Meaning::None,
            }
        }
    }

    /// The scope that `name::` leads to.
    pub(super) fn scope_of(&self, types: &Types, meaning: Meaning) -> Option<ScopeId> {
        match meaning {
            Meaning::Namespace(scope) => Some(scope),
            Meaning::Type(ty) => self.body(types.resolve(ty)),
            _ => None,
        }
    }
}

/// Which names a search sees.
#[derive(Clone, Copy)]
pub(super) enum Search {
    Ordinary,
    Tags,
    /// In each scope an ordinary name, or else a tag.
    Both,
}

fn agree(first: Meaning, second: Meaning) -> Meaning {
    match (first, second) {
        (Meaning::None, only) | (only, Meaning::None) => only,
        _ if first == second => first,
        _ => Meaning::Ambiguous,
    }
}
