//! Reads the attributes that bear on a check.

use proc_macro2::Delimiter;
use syn::Result;

use super::Repr;
use crate::engine::collections::Index;
use crate::engine::options::Settings;
use crate::engine::tokens::{Cursor, Token, spell};

/// The `cfg` predicates met so far. Only rustc can decide them, so a reading that met a new one is done again.
#[derive(Default)]
pub struct Cfg {
    /// In the order that they were met, each with its answer.
    pub predicates: Vec<(String, bool)>,
    by_text: Index,
    pub has_unanswered: bool,
}

impl Cfg {
    pub fn answer(&mut self, predicate: &str, holds: bool) {
        self.by_text.add(predicate, self.predicates.len());
        self.predicates.push((predicate.to_owned(), holds));
    }

    /// An unanswered predicate counts as true, so that the reading goes on to meet the ones inside it.
    fn holds(&mut self, predicate: &[Token]) -> bool {
        let predicate = spell(predicate);
        let predicate = predicate.trim_end_matches(',');
        if let [index] = self.by_text.get(predicate) {
            return self.predicates[*index].1;
        }
        self.answer(predicate, true);
        self.has_unanswered = true;
        true
    }
}

#[derive(Default)]
pub struct Attributes {
    pub is_configured_out: bool,
    pub repr: Repr,
    pub settings: Settings,
    pub has_own_check: bool,
    pub is_exported: bool,
    pub symbol_source: Option<String>,
    pub symbol: Option<String>,
}

impl Attributes {
    /// Takes the outer attributes at the cursor, or the inner ones.
    pub fn take(&mut self, cursor: &mut Cursor, are_inner: bool, cfg: &mut Cfg) -> Result<()> {
        loop {
            let mut ahead = *cursor;
            if !ahead.eat('#') || ahead.eat('!') != are_inner {
                return Ok(());
            }
            let Some(attribute) = ahead.open(Delimiter::Bracket) else { return Ok(()) };
            *cursor = ahead;
            self.read(&attribute, cfg)?;
        }
    }

    fn read(&mut self, attribute: &[Token], cfg: &mut Cfg) -> Result<()> {
        let mut cursor = Cursor::new(attribute);
        let name = cursor.path().map_or("", |(name, _)| name);
        if name == "doc" || name == "derive" {
            return Ok(());
        }
        let arguments = cursor.open(Delimiter::Parenthesis).unwrap_or_default();
        let mut list = Cursor::new(&arguments);
        match name {
            "cfg" => self.is_configured_out |= !cfg.holds(&arguments),
            "cfg_attr" => {
                let predicate = list.expression_until(',');
                let text = spell(list.rest);
                let matters =
                    ["repr", "cfg", "c_layout", "_name", "no_mangle"].iter().any(|word| text.contains(word));
                let applies = matters && cfg.holds(predicate);
                while applies && !list.is_done() {
                    self.read(list.expression_until(','), cfg)?;
                }
            }
            "unsafe" => self.read(&arguments, cfg)?,
            "repr" => {
                while !list.is_done() {
                    match Cursor::new(list.expression_until(',')).word() {
                        Some(("C", _)) => self.repr.c = true,
                        Some(("transparent", _)) => self.repr.transparent = true,
                        Some(("packed", _)) => self.repr.packed = true,
                        Some((word, _)) => self.repr.integer |= word.starts_with(['i', 'u']),
                        None => {}
                    }
                }
            }
            "c_layout" if Settings::is_whole_check(&arguments) => self.has_own_check = true,
            "c_layout" => self.settings.read(&arguments)?,
            "no_mangle" => self.is_exported = true,
            "link_name" | "export_name" if cursor.eat('=') => {
                self.is_exported |= name == "export_name";
                self.symbol_source = Some(spell(cursor.rest).replace("$crate", "crate"));
                self.symbol = cursor.string();
            }
            _ => {}
        }
        Ok(())
    }
}
