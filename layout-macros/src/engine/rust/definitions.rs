//! Reads each kind of item that can be a binding, from just after its keyword.

use proc_macro2::Delimiter;
use syn::Result;

use super::attributes::Attributes;
use super::read::{Block, Head, Reader};
use super::spelling::is_marker;
use super::{Enum, Field, Function, Generics, Kind, Linkage, Record, Variant};
use crate::engine::tokens::{Cursor, Token, flatten, plain, spell};

impl Reader<'_> {
    pub(super) fn record(&mut self, cursor: &mut Cursor, head: Head, is_union: bool) -> Result<()> {
        let Some(name) = cursor.word() else { return Ok(()) };
        let mut generics = generics(cursor);
        let tuple = cursor.open(Delimiter::Parenthesis);
        generics.where_clause = spell(cursor.type_until(&[';', '{']));
        let is_tuple = tuple.is_some();
        let body = tuple.or_else(|| cursor.open(Delimiter::Brace)).unwrap_or_default();
        let (mut list, mut fields) = (Cursor::new(&body), Vec::new());
        while !list.is_done() {
            let Head { attributes, visibility, .. } = self.head(&mut list)?;
            let name = if is_tuple {
                fields.len().to_string()
            } else {
                list.word().map_or_else(String::new, |(name, _)| plain(name))
            };
            if !is_tuple {
                list.eat(':');
            }
            let spelling = spell(list.type_until(&[',']));
            list.eat(',');
            if !attributes.is_configured_out {
                let looks_empty = is_marker(&spelling);
                fields.push(Field { name, spelling, looks_empty, visibility, settings: attributes.settings });
            }
        }
        let record = Record { is_union, is_tuple, repr: head.attributes.repr, fields };
        self.push(name, head, generics, Kind::Record(record));
        Ok(())
    }

    pub(super) fn enumeration(&mut self, cursor: &mut Cursor, head: Head) -> Result<()> {
        let Some(name) = cursor.word() else { return Ok(()) };
        let generics = generics(cursor);
        cursor.type_until(&['{']);
        let body = cursor.open(Delimiter::Brace).unwrap_or_default();
        let mut list = Cursor::new(&body);
        let mut enumeration = Enum { repr: head.attributes.repr, has_data: false, variants: Vec::new() };
        while !list.is_done() {
            let (attributes, name) = (self.head(&mut list)?.attributes, list.word());
            let has_data = matches!(list.expression_until(','), [Token::Group(..), ..]);
            if let (Some((name, _)), false) = (name, attributes.is_configured_out) {
                enumeration.has_data |= has_data;
                enumeration.variants.push(Variant { name: plain(name), settings: attributes.settings });
            }
        }
        self.push(name, head, generics, Kind::Enum(enumeration));
        Ok(())
    }

    /// An alias, constant or static.
    pub(super) fn typed(
        &mut self,
        cursor: &mut Cursor,
        mut head: Head,
        keyword: &str,
        block: Block,
    ) -> Result<()> {
        let is_mutable = cursor.eat_word("mut");
        let Some(name) = cursor.word() else { return Ok(()) };
        let generics = generics(cursor);
        cursor.eat(if keyword == "type" { '=' } else { ':' });
        let spelling = spell(cursor.type_until(&['=', ';']));
        self.note_enclosed(name, cursor.expression_until(';'));
        let kind = match (keyword, block) {
            ("type", Block::Module) => Kind::Alias(spelling),
            ("const", _) if name.0 != "_" => Kind::Const(spelling),
            ("static", _) => match linkage(&mut head.attributes, block) {
                Some(linkage) => Kind::Static { spelling, is_mutable, linkage },
                None => return Ok(()),
            },
            _ => return Ok(()),
        };
        self.push(name, head, generics, kind);
        Ok(())
    }

    pub(super) fn function(
        &mut self,
        cursor: &mut Cursor,
        mut head: Head,
        abi: Option<String>,
        block: Block,
    ) -> Result<()> {
        let Some(name) = cursor.word() else { return Ok(()) };
        let generics = generics(cursor);
        let parameters = cursor.group(Delimiter::Parenthesis);
        let result = if cursor.eat('-') && cursor.eat('>') {
            spell(cursor.type_until(&[';', '{']))
        } else {
            "()".to_owned()
        };
        let result = if head.is_async { format!("impl Future<Output = {result}>") } else { result };
        cursor.type_until(&[';', '{']);
        self.note_enclosed(name, cursor.next().map_or(&[], std::slice::from_ref));
        let (Some(parameters), Some(linkage)) = (parameters, linkage(&mut head.attributes, block)) else {
            return Ok(());
        };
        let abi = if let Block::Extern(abi) = block {
            abi.to_owned()
        } else {
            abi.unwrap_or_else(|| "Rust".to_owned())
        };
        let mut function = Function { abi, parameters: Vec::new(), result, is_variadic: false, linkage };
        let parameters = flatten(parameters.stream());
        let mut list = Cursor::new(&parameters);
        while !list.is_done() {
            let is_out = self.head(&mut list)?.attributes.is_configured_out;
            let mut parameter = Cursor::new(list.type_until(&[',']));
            list.eat(',');
            parameter.eat_word("mut");
            let name = plain(&spell(parameter.type_until(&[':'])));
            parameter.eat(':');
            match spell(parameter.rest) {
                _ if is_out => {}
                spelling if spelling == "..." || name == "..." => function.is_variadic = true,
                spelling => function.parameters.push((name, spelling)),
            }
        }
        self.push(name, head, generics, Kind::Function(function));
        Ok(())
    }
}

/// `None` for an item that C neither provides nor sees.
fn linkage(attributes: &mut Attributes, block: Block) -> Option<Linkage> {
    let is_definition = match block {
        Block::Extern(_) => false,
        _ if attributes.is_exported => true,
        _ => return None,
    };
    Some(Linkage {
        is_definition,
        symbol_source: attributes.symbol_source.take(),
        symbol: attributes.symbol.take(),
    })
}

pub fn generics(cursor: &mut Cursor) -> Generics {
    let mut generics = Generics::default();
    if !cursor.eat('<') {
        return generics;
    }
    let mut list = Cursor::new(cursor.type_until(&['>']));
    cursor.eat('>');
    while !list.is_done() {
        let mut parameter = Cursor::new(Cursor::new(list.type_until(&[','])).type_until(&['=']));
        list.eat(',');
        generics.declared += &(spell(parameter.rest) + ",");
        let is_lifetime = matches!(parameter.rest, [Token::Punct('\'', ..), ..]);
        parameter.eat_word("const");
        generics.passed += &(spell(parameter.type_until(&[':'])) + ",");
        generics.lifetimes += usize::from(is_lifetime);
        generics.has_types |= !is_lifetime;
    }
    generics
}
