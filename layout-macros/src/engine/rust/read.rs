//! Reads items from tokens.
//!
//! syn's parser for whole items would double the build time of this crate and parse every type and body, at
//! opt-level 0. rustc checks the syntax anyway, so this reads just the outline.

use std::path::{Path, PathBuf};

use c_layout_core::Host;
use proc_macro2::{Delimiter, Span};
use syn::{Error, Result};

use super::attributes::{Attributes, Cfg};
use super::definitions::generics;
use super::enclosed::Enclosed;
use super::{Generics, Item, Items, Kind, Module, Visibility, file};
use crate::engine::tokens::{Cursor, Token, flatten, plain, spell};

const MAX_INCLUDE_DEPTH: usize = 32;

pub struct Reader<'a> {
    host: &'a mut dyn Host,
    cfg: &'a mut Cfg,
    lex: file::Lexer,
    pub items: Items,
    /// The text of every file that was read.
    pub files_text: String,
    /// The files being read, outermost first, and where each was named.
    open_files: Vec<(PathBuf, Span)>,
    module: usize,
}

/// What precedes an item's keyword.
pub struct Head {
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub is_async: bool,
}

impl Head {
    fn new(attributes: Attributes, visibility: Visibility) -> Self {
        Self { attributes, visibility, is_async: false }
    }
}

/// The kind of block that items are in.
#[derive(Clone, Copy)]
pub enum Block<'a> {
    Module,
    Extern(&'a str),
    Impl,
}

impl<'a> Reader<'a> {
    pub fn new(host: &'a mut dyn Host, cfg: &'a mut Cfg, lex: file::Lexer) -> Self {
        let items = Items { items: Vec::new(), modules: vec![Module::default()] };
        Self { host, cfg, lex, items, files_text: String::new(), open_files: Vec::new(), module: 0 }
    }

    /// Reads the contents of a module.
    pub fn read(&mut self, tokens: &[Token]) -> Result<()> {
        self.block(tokens, Block::Module).map(|()| self.items.follow_markers())
    }

    pub fn read_file(&mut self, path: &Path, shown: &str, span: Span) -> Result<()> {
        self.include(path, shown, span, Block::Module).map(|()| self.items.follow_markers())
    }

    /// Adds an item that has only the name of the type that `tokens` spell.
    pub fn stand_in(&mut self, tokens: &[Token]) {
        let mut cursor = Cursor::new(tokens);
        let span = cursor.span();
        let name = cursor.path().map_or_else(|| spell(tokens), |(name, _)| name.to_owned());
        let head = Head::new(Attributes::default(), Visibility::Public);
        self.push((&name, span), head, Generics::default(), Kind::Alias(spell(tokens)));
    }

    fn include(&mut self, path: &Path, shown: &str, span: Span, block: Block) -> Result<()> {
        if self.open_files.len() == MAX_INCLUDE_DEPTH {
            return Err(Error::new(
                span,
                format!("`include!` nests more than {MAX_INCLUDE_DEPTH} deep at `{shown}`"),
            ));
        }
        let (text, tokens) = file::read(path, shown, span, self.host, self.lex)?;
        self.files_text += &text;
        self.open_files.push((path.to_owned(), span));
        let result = self.block(&tokens, block);
        self.open_files.pop();
        result
    }

    fn block(&mut self, tokens: &[Token], block: Block) -> Result<()> {
        let (mut cursor, mut inner) = (Cursor::new(tokens), Attributes::default());
        inner.take(&mut cursor, true, self.cfg)?;
        let first_item = self.items.items.len();
        while !cursor.is_done() {
            let head = self.head(&mut cursor)?;
            let (is_out, is_skipped) =
                (head.attributes.is_configured_out, head.attributes.settings.is_skipped);
            let count = self.items.items.len();
            // Even an item that is configured out is read, so that modules keep their numbers.
            let result = self.item(&mut cursor, head, block);
            if is_out {
                self.items.items.truncate(count);
                continue;
            }
            result?;
            for item in &mut self.items.items[count..] {
                item.settings.is_skipped |= is_skipped;
            }
        }
        if inner.is_configured_out {
            self.items.items.truncate(first_item);
        }
        Ok(())
    }

    pub(super) fn head(&mut self, cursor: &mut Cursor) -> Result<Head> {
        let mut attributes = Attributes::default();
        attributes.take(cursor, false, self.cfg)?;
        if !cursor.eat_word("pub") {
            return Ok(Head::new(attributes, Visibility::Private));
        }
        let mut ahead = *cursor;
        let visibility = match ahead.open(Delimiter::Parenthesis).as_deref() {
            Some([Token::Word(word, _)]) if word == "self" => Visibility::Private,
            Some([Token::Word(word, _)]) if word == "crate" || word == "super" => Visibility::Restricted,
            Some([Token::Word(word, _), _, ..]) if word == "in" => Visibility::Restricted,
            _ => return Ok(Head::new(attributes, Visibility::Public)),
        };
        *cursor = ahead;
        Ok(Head::new(attributes, visibility))
    }

    fn item(&mut self, cursor: &mut Cursor, mut head: Head, block: Block) -> Result<()> {
        let mut abi = None;
        loop {
            let start = *cursor;
            if let (Some((name, span)), true) = (cursor.path(), cursor.eat('!')) {
                return self.macro_call(cursor, name, span, head, block);
            }
            *cursor = start;
            if let (Some(abi), Some(body)) = (abi.as_deref(), cursor.open(Delimiter::Brace)) {
                return self.block(&body, Block::Extern(abi));
            }
            let Some(Token::Word(keyword, _)) = cursor.next() else { return Ok(()) };
            match (keyword.as_str(), cursor.rest) {
                ("unsafe" | "safe" | "default" | "auto", _) => {}
                ("async", _) => head.is_async = true,
                ("const", [Token::Word(..), Token::Word(..) | Token::Literal(_), ..]) => {}
                ("extern", _) => abi = Some(cursor.string().unwrap_or_else(|| "C".to_owned())),
                ("struct" | "union", _) => return self.record(cursor, head, keyword == "union"),
                ("enum", _) => return self.enumeration(cursor, head),
                ("type" | "const" | "static", _) => return self.typed(cursor, head, keyword, block),
                ("fn", _) => return self.function(cursor, head, abi, block),
                ("mod", _) => return self.module(cursor, head),
                ("impl", _) => return self.implementation(cursor),
                ("use", _) => {
                    let import = spell(cursor.expression_until(';'));
                    if !head.attributes.is_configured_out {
                        self.items.modules[self.module].imports.push(import);
                    }
                    return Ok(());
                }
                _ => {
                    cursor.type_until(&[';', '{']);
                    cursor.next();
                    return Ok(());
                }
            }
        }
    }

    pub(super) fn push(&mut self, name: (&str, Span), head: Head, generics: Generics, kind: Kind) {
        // Tokens parsed from a file have no place of their own to point at.
        let span = self.open_files.first().map_or(name.1, |(_, span)| *span);
        let Head { attributes: Attributes { settings, .. }, visibility, .. } = head;
        self.items.items.push(Item {
            name: plain(name.0),
            span,
            module: self.module,
            visibility,
            settings,
            generics,
            owner: None,
            kind,
        });
    }

    pub(super) fn note_enclosed(&mut self, name: (&str, Span), body: &[Token]) {
        let (mut enclosed, head) =
            (Enclosed::default(), || Head::new(Attributes::default(), Visibility::Public));
        enclosed.search(body);
        if enclosed.has_extern_block {
            self.push(name, head(), Generics::default(), Kind::Enclosing);
        }
        for (symbol, span) in enclosed.exports {
            self.push((&symbol, span), head(), Generics::default(), Kind::EnclosedExport);
        }
    }

    fn macro_call(
        &mut self,
        cursor: &mut Cursor,
        name: &str,
        span: Span,
        head: Head,
        block: Block,
    ) -> Result<()> {
        cursor.word();
        let arguments = cursor.next();
        cursor.eat(';');
        let holds_no_bindings =
            matches!(name, "macro_rules" | "compile_error" | "global_asm" | "check_file" | "check_type");
        if holds_no_bindings || head.attributes.is_configured_out {
            return Ok(());
        }
        if let ("include", Some(Token::Group(_, arguments))) = (name, arguments) {
            let arguments = flatten(arguments.stream());
            if let Ok(shown) = file::evaluate_path(Cursor::new(&arguments).expression_until(','), self.host) {
                let folder = self.open_files.last().and_then(|(path, _)| path.parent());
                // A macro cannot learn which file it is called from, so it has nothing to resolve a relative path by.
                if folder.is_some() || Path::new(&shown).is_absolute() {
                    return self.include(&folder.unwrap_or(Path::new("")).join(&shown), &shown, span, block);
                }
            }
        }
        self.push((&format!("{name}!"), span), head, Generics::default(), Kind::Hidden);
        Ok(())
    }

    fn module(&mut self, cursor: &mut Cursor, head: Head) -> Result<()> {
        let Some(name) = cursor.word() else { return Ok(()) };
        let Some(body) = cursor.open(Delimiter::Brace) else {
            // A file check covers its own file; each out-of-line module gets its own.
            if self.open_files.is_empty() {
                self.push(name, head, Generics::default(), Kind::Hidden);
            }
            return Ok(());
        };
        let parent = &self.items.modules[self.module];
        let module = Module {
            path: [parent.path.as_slice(), &[plain(name.0)]].concat(),
            parent: self.module,
            is_private: head.visibility == Visibility::Private,
            has_own_check: parent.has_own_check || head.attributes.has_own_check,
            is_included: !self.open_files.is_empty(),
            imports: Vec::new(),
        };
        let outer = std::mem::replace(&mut self.module, self.items.modules.len());
        self.items.modules.push(module);
        let result = self.block(&body, Block::Module);
        self.module = outer;
        result
    }

    fn implementation(&mut self, cursor: &mut Cursor) -> Result<()> {
        let generics = generics(cursor);
        let mut header = Cursor::new(cursor.type_until(&['{']));
        let owner = header.type_until(&['<']);
        let mut path = Cursor::new(owner);
        // Only an inherent impl with no type arguments has items that we can name.
        let has_only_lifetimes =
            spell(header.rest).split(',').all(|argument| argument.is_empty() || argument.contains('\''));
        let is_inherent = path.path().is_some()
            && path.is_done()
            && !header.rest.iter().any(|token| matches!(token, Token::Word(word, _) if word == "for"));
        let Some(body) = cursor
            .group(Delimiter::Brace)
            .filter(|_| is_inherent && has_only_lifetimes && !generics.has_types)
        else {
            return Ok(());
        };
        let first = self.items.items.len();
        self.block(&flatten(body.stream()), Block::Impl)?;
        for item in &mut self.items.items[first..] {
            item.owner = Some(spell(owner));
        }
        Ok(())
    }
}
