//! Structs and unions.

use super::attributes::Attrs;
use super::declarator::Declarator;
use super::derive::Extent;
use super::keywords::Keyword;
use super::recovery::Severity;
use super::scope::{Meaning, ScopeKind, Scopes};
use super::special::Specials;
use super::specifiers::{Context, Specifiers, Storage};
use super::{Fault, Parsed, Parser};
use crate::layout;
use crate::names::Symbol;
use crate::source::Loc;
use crate::token::Kind;
use crate::types::{Member, NoLayout, ReasonId, RecordId, RecordKind, Type, TypeId, Types};

/// A record whose body is being read.
pub(super) struct Body {
    pub id: RecordId,
    pub members: Vec<Member>,
    /// Why it will have no layout.
    pub refusal: Option<ReasonId>,
    extent: Extent,
    /// In C++, the name that its constructors have.
    pub name: Option<Symbol>,
    pub is_public: bool,
    pub is_pod: bool,
    pub specials: Specials,
}

impl Parser {
    pub(super) fn record_specifier(&mut self, specs: &mut Specifiers) -> Parsed<TypeId> {
        let (keyword, keyword_at, loc) = (self.keyword, self.at, self.token.loc);
        let kind = if matches!(keyword, Keyword::Union) { RecordKind::Union } else { RecordKind::Struct };
        self.bump();
        let mut attrs = Attrs::NONE;
        self.attributes(&mut attrs)?;
        let tag = self.tag(Some(kind), loc)?;
        let has_bases = self.is_cpp && self.class_head();
        let has_body = has_bases || self.starts_body();
        if !has_body && tag.name.is_none() && tag.found.is_none() {
            return Err(self.expected("a name or `{`"));
        }
        let declared = self.tagged_type(&tag, has_body || self.is_tag_alone(keyword_at))?;
        let first = match self.types[declared] {
            Type::Record(id) => id,
            Type::Unsupported(reason) if has_body => return Err(self.inherited(&self.types[reason])),
            Type::Unsupported(_) => return Ok(declared),
            _ => return Err(Fault::invalid(tag.loc, format!("`{}` is not a class", self.spell(declared)))),
        };
        if has_body || self.is(Kind::Semicolon) {
            take_declspec_align(&mut specs.attrs, &mut attrs);
        }
        if !has_body {
            // clang keeps the attributes of a mention before the definition, and g++ those of a declaration.
            let keeps_attributes = !self.is_gcc || self.is_cpp && self.is_tag_alone(keyword_at);
            if attrs.matters && keeps_attributes && !self.types[first].has_body && !self.is_query {
                self.types[first].attributes.merge(&attrs.layout);
            }
            return Ok(declared);
        }

        let ty = if self.types[first].has_body { self.new_tagged_type(&tag) } else { declared };
        let Type::Record(id) = self.types[ty] else { return Ok(declared) };
        (self.types[id].has_body, self.types[id].loc) = (true, tag.loc);
        self.defined.push(ty);
        let is_public = !matches!(keyword, Keyword::Class);
        let (members, extent, name) = (Vec::new(), Extent::LEAF, tag.name);
        let mut body = Body {
            id,
            members,
            refusal: None,
            extent,
            name,
            is_public,
            is_pod: true,
            specials: Specials::default(),
        };
        if has_bases || tag.found.is_some() {
            self.skip_class(ty, has_bases)?;
        } else {
            self.record_body(ty, &mut body, attrs)?;
        }
        // Again, so that it also comes after the records that it holds.
        self.defined.push(ty);
        if id != first && !(self.is_c23 && self.is_same_definition(first, id)?) {
            self.redefinition(declared, self.types[first].loc, tag.loc)?;
        }
        if id != first {
            self.types[id].tag = None;
        }
        specs.defined = Some(declared);
        Ok(declared)
    }

    /// From the `{` through the attributes after the `}`. Lays the record out.
    fn record_body(&mut self, ty: TypeId, body: &mut Body, mut attrs: Attrs) -> Parsed<()> {
        let (id, opening, outer_scope) = (body.id, self.in_force(), self.scopes.current);
        if self.is_cpp {
            self.scopes.open(ScopeKind::Class, self.types[id].tag.or(self.scopes.name()));
            self.scopes.set_body(ty);
        }
        let outer = self.open_body()?;
        while !self.ends_body() && !self.is(Kind::End) && !self.is(Kind::RBrace) {
            let start = self.checkpoint();
            if let Err(fault) = self.member_declaration(body) {
                let spares_record =
                    self.is_cpp && fault.severity() != Severity::Invalid && self.takes_no_room(start.at);
                let reason = self.recover(fault, &start)?;
                if self.is_cpp {
                    self.refuse_names(start.at, reason);
                    self.note_unread(start.at, self.at);
                }
                if !spares_record {
                    body.refusal = body.refusal.or(Some(reason));
                }
            }
        }
        // gcc goes by the pragmas in force at the end of the body, and the others by those at its start.
        let pragmas = if self.is_gcc { self.in_force() } else { opening };
        self.close_body(outer)?;
        self.scopes.current = outer_scope;
        self.gnu_attributes(&mut attrs)?;
        if attrs.mode.is_some() || attrs.vector.is_some() {
            return Err(self.invalid("a struct or union cannot have a `mode` or be a vector".into()));
        }
        if let Err(fault) = self.check_members(body) {
            body.refusal = body.refusal.or(Some(self.tolerate(fault)?));
        }
        self.set_extent(ty, body.extent);

        let record = &mut self.types[id];
        record.attributes.merge(&attrs.layout);
        if pragmas.ms_struct && record.attributes.ms_struct.is_none() {
            record.attributes.ms_struct = Some(true);
        }
        let odd_pragma = pragmas.odd_alignment.or(pragmas.odd_byte_order).or(pragmas.odd_attribute);
        (record.members, record.pack, record.is_pod) =
            (std::mem::take(&mut body.members), pragmas.pack, body.is_pod);
        match body.refusal.or(odd_pragma) {
            Some(reason) => self.refuse(ty, reason),
            // A redefinition inside its own body has refused it already.
            None if matches!(record.layout, Err(NoLayout::Unsupported(_))) => {}
            None => layout::close_record(&self.abi, &mut self.types, id),
        }
        if self.is_cpp && self.types[id].layout.is_ok() {
            self.settle_passing(id, &body.specials);
        }
        if attrs.is_transparent {
            self.make_transparent(ty);
        }
        Ok(())
    }

    fn member_declaration(&mut self, body: &mut Body) -> Parsed<()> {
        while matches!(self.keyword, Keyword::Extension) {
            self.bump();
        }
        if self.eat(Kind::Semicolon) || self.static_assertion()? || (self.is_cpp && self.cpp_member(body)?) {
            return Ok(());
        }
        let (start, loc) = (self.at, self.token.loc);
        let specs = self.specifiers(Context::Member)?;
        if !matches!(specs.storage, Storage::None) {
            return self.init_declarators(&specs);
        }
        if specs.is_auto || specs.is_constexpr || specs.attrs.is_thread_local {
            return Err(Fault::invalid(loc, "a member cannot be `auto`, `constexpr` or thread-local".into()));
        }
        if self.eat(Kind::Semicolon) || self.ends_body() {
            return self.anonymous_member(body, &specs, loc);
        }
        let mut shared = specs.attrs;
        loop {
            let mut declarator = self.declarator(&specs, Context::Member)?;
            self.member(body, &mut declarator, &shared)?;
            if self.is_cpp && matches!(self.shape(declarator.ty), Type::Function(_)) {
                self.note_unread(start, self.at);
            }
            // Compilers let the last member do without its `;`.
            if self.eat(Kind::Semicolon) || self.ends_body() {
                return Ok(());
            }
            if !self.eat(Kind::Comma) {
                let name = declarator
                    .name
                    .map_or("the bit-field".to_owned(), |name| format!("`{}`", self.name(name)));
                return Err(self.expected(&format!("`;` after {name}")));
            }
            shared = self.attributes_after_comma(&specs, &declarator)?;
        }
    }

    /// A declaration with no declarator. It is a member only if it is an anonymous struct or union.
    fn anonymous_member(&mut self, body: &mut Body, specs: &Specifiers, loc: Loc) -> Parsed<()> {
        let id = match self.shape(specs.ty) {
            Type::Record(id) => id,
            Type::Atomic(inner) if self.is_gcc && matches!(self.shape(inner), Type::Record(_)) => {
                // gcc takes an atomic record too, and only its alignment differs.
                let align = self.layout_for("an anonymous member", specs.ty, loc)?.preferred_align as u32;
                let ty = self.derive(Type::Aligned { inner, align, can_lower: true }, inner)?;
                return self.anonymous_member(body, &Specifiers { ty, ..*specs }, loc);
            }
            Type::Unsupported(reason) => return Err(self.inherited(&self.types[reason])),
            _ => return Ok(()),
        };
        let is_untagged_body = specs.defined.is_some() && self.types[id].tag.is_none();
        if !is_untagged_body && (self.is_cpp || !self.abi.has_ms_extensions()) {
            return Ok(());
        }
        if self.is_incomplete(specs.ty) {
            return Err(self.incomplete("an anonymous member", specs.ty, loc));
        }
        self.include(&mut body.extent, specs.ty)?;
        let mut member = Member::new(None, specs.ty, loc);
        if self.is_gcc {
            // Of what stands among the specifiers here, gcc heeds only C's `_Alignas`.
            member.attributes.align_to(if self.is_cpp { 0 } else { specs.attrs.alignas });
            member.attributes.unsupported = specs.attrs.layout.unsupported;
        } else if is_untagged_body {
            member.attributes = specs.attrs.layout;
            if self.is_cpp {
                // `alignas` here belongs to declarators, and there are none.
                member.attributes.largest_align = specs.attrs.gnu_align;
            }
        } else {
            // clang makes Microsoft's kind of member from the record itself.
            member.ty = self.types.resolve(specs.ty);
        }
        self.add_member(body, member);
        Ok(())
    }

    /// From after a member's declarator up to the `,` or `;`.
    fn member(&mut self, body: &mut Body, declarator: &mut Declarator, shared: &Attrs) -> Parsed<()> {
        let mut width = None;
        if self.starts_attribute() {
            self.attributes(&mut declarator.attrs)?;
        }
        if self.eat(Kind::Colon) {
            width = Some(self.integer_constant("a bit-field's width")?);
        } else if declarator.name.is_none() {
            return Err(self.expected("the member's name"));
        }
        self.finish_declarator(declarator, shared)?;
        let mut member = Member::new(declarator.name, declarator.ty, declarator.loc);
        member.attributes = declarator.attrs.layout;
        if self.is_cpp && !self.cpp_data_member(body, &member)? {
            return Ok(());
        }
        let is_flexible = matches!(self.shape(member.ty), Type::Array { len: None, .. });
        if !is_flexible && self.is_incomplete(member.ty) {
            return Err(self.incomplete(&self.describe(&member), member.ty, member.loc));
        }
        if let Some(width) = width {
            member.bit_width = Some(self.checked_width(&member, width, declarator.attrs.alignas)?);
        } else if declarator.attrs.alignas != 0 && !(self.is_gcc && self.is_cpp) {
            self.check_alignas(&member, declarator.attrs.alignas)?;
        }
        if let (true, Some(name)) = (self.is_cpp, member.name) {
            self.scopes.bind(name, Meaning::Variable(member.ty));
        }
        self.add_member(body, member);
        Ok(())
    }

    /// A record can be refused before its body is read. Holding it then could make a cycle, so only its reason is kept.
    fn add_member(&mut self, body: &mut Body, mut member: Member) {
        if let Type::Record(id) = self.held_by(&member) {
            if let (Err(NoLayout::Unsupported(reason)), []) =
                (&self.types[id].layout, &self.types[id].members[..])
            {
                let reason = self.types.add_reason(reason.clone());
                member.ty = self.types.add(Type::Unsupported(reason));
            }
        }
        body.members.push(member);
    }

    /// What a member holds by value, inside any arrays and `_Atomic`.
    pub(super) fn held_by(&self, member: &Member) -> Type {
        let mut element = self.shape(member.ty);
        while let Type::Array { element: inner, .. } | Type::Atomic(inner) = element {
            element = self.shape(inner);
        }
        element
    }

    fn describe(&self, member: &Member) -> String {
        match member.name {
            Some(name) => format!("the member `{}`", self.name(name)),
            None => "the unnamed bit-field".to_owned(),
        }
    }

    fn bad_member(&self, member: &Member, fault: &str) -> Fault {
        Fault::invalid(member.loc, format!("{} {fault}", self.describe(member)))
    }

    fn checked_width(&self, member: &Member, width: i128, alignas: u32) -> Parsed<u32> {
        let integer = match self.shape(member.ty) {
            Type::Atomic(_) => None,
            _ => self.integer_type(member.ty)?,
        };
        let most = integer.map_or(0, |integer| i128::from(integer.bits));
        let is_cpp_bool = self.is_cpp && matches!(self.shape(member.ty), Type::Bool);
        let fault = match width {
            _ if integer.is_none() => {
                format!("cannot be a bit-field: `{}` is no integer type", self.spell(member.ty))
            }
            _ if alignas != 0 => "is a bit-field, and cannot have `_Alignas`".to_owned(),
            ..0 => format!("has a negative width: {width}"),
            0 if member.name.is_some() => {
                "has a width of 0, which only an unnamed bit-field may have".to_owned()
            }
            _ if width <= most || (is_cpp_bool && width <= 8) => return Ok(width as u32),
            _ if self.is_cpp => return Err(self.unsupported("a bit-field that is wider than its type")),
            _ => format!("is {width} bits wide, but `{}` has only {most}", self.spell(member.ty)),
        };
        Err(self.bad_member(member, &fault))
    }

    fn check_alignas(&self, member: &Member, alignas: u32) -> Parsed<()> {
        let mut element = member.ty;
        while let Type::Array { element: inner, .. } = self.shape(element) {
            element = inner;
        }
        // gcc checks a qualified type without its qualifiers, and so without its typedef's alignment.
        let is_qualified =
            matches!(self.shape(element), Type::Atomic(_)) || self.qualifiers_of(member.ty) != (false, false);
        if self.is_gcc && is_qualified {
            return Ok(());
        }
        let asked = if self.is_gcc { alignas } else { member.attributes.largest_align };
        match layout::of(&self.abi, &self.types, member.ty) {
            Ok(own) if own.standard_align > u64::from(asked) => {
                let fault =
                    format!("has an `_Alignas` of {alignas}, less than its type's {}", own.standard_align);
                Err(self.bad_member(member, &fault))
            }
            _ => Ok(()),
        }
    }

    fn check_members(&mut self, body: &Body) -> Parsed<()> {
        if let Some(member) = index_members(&self.types, &mut self.scopes, body.id, &body.members, None) {
            return Err(self.bad_member(&member, "is declared twice"));
        }
        let is_union = self.types[body.id].kind == RecordKind::Union;
        let mut follows_member = false;
        for (index, member) in body.members.iter().enumerate() {
            if matches!(self.shape(member.ty), Type::Array { len: None, .. }) {
                if !is_union && index + 1 < body.members.len() {
                    return Err(self.bad_member(member, "has no length, which only the last member may lack"));
                }
                if self.is_gcc && (is_union || !follows_member) {
                    return Err(self
                        .bad_member(member, "has no length, and so must follow another member of a struct"));
                }
            }
            follows_member |= member.name.is_some() || member.bit_width.is_none();
        }
        Ok(())
    }
}

/// Notes against each name which member of the record is it or holds it. `holder` is that member, within an
/// anonymous one. Returns a member whose name was so noted already.
pub(super) fn index_members(
    types: &Types,
    scopes: &mut Scopes,
    record: RecordId,
    members: &[Member],
    holder: Option<u32>,
) -> Option<Member> {
    let (stamp, mut index, mut repeated) = (record.index() as u32 + 1, 0, None);
    while index < members.len() {
        let (member, place) =
            (&members[index], if let Some(holder) = holder { holder } else { index as u32 });
        if let Some(name) = member.name {
            let slot = scopes.slot(name);
            if slot.member_of == stamp {
                repeated = Some(*member);
            }
            (slot.member_of, slot.member_index) = (stamp, place);
        } else if let Type::Record(inner) = types[types.resolve(member.ty)] {
            repeated = index_members(types, scopes, record, &types[inner].members, Some(place)).or(repeated);
        }
        index += 1;
    }
    repeated
}

/// `__declspec(align(n))` before the keyword belongs to the type that is being defined.
pub(super) fn take_declspec_align(specifiers: &mut Attrs, tag: &mut Attrs) {
    let bytes = std::mem::take(&mut specifiers.declspec_align);
    if bytes != 0 {
        tag.matters = true;
        tag.layout.align_to(bytes);
        if specifiers.layout.largest_align == bytes {
            (specifiers.layout.largest_align, specifiers.layout.last_align) =
                (specifiers.alignas, specifiers.alignas);
        }
    }
}
