//! Chooses the records that a command is about, and names them.

use std::collections::HashSet;

use anyhow::{Result, bail};
use c_layout_core::{Layout, Loc, NoLayout, RecordId, Type, Unit};
use serde::Serialize;

use crate::fields::{self, Field, Open};

#[derive(clap::Args)]
pub struct Selection {
    /// Only this record, from any header: 'struct stat', a bare tag, or a typedef. May be repeated
    #[arg(long = "type", alias = "name", value_name = "NAME")]
    types: Vec<String>,

    /// Add the records of included headers
    #[arg(long)]
    all: bool,
}

/// A named record with its layout.
pub struct Laid {
    pub id: RecordId,
    /// `struct A`, or a typedef's name.
    pub name: String,
    /// That of the name, which for a typedef may have its own alignment.
    pub layout: Layout,
    pub fields: Vec<Field>,
}

/// A named record that has no layout.
#[derive(Serialize)]
pub struct Unsupported {
    pub name: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Records {
    pub laid: Vec<Laid>,
    pub unsupported: Vec<Unsupported>,
}

impl Selection {
    /// Whether records were asked for by name.
    pub fn is_by_name(&self) -> bool {
        !self.types.is_empty()
    }

    /// Whether what is declared at `loc` is wanted without being named.
    pub fn covers(&self, unit: &Unit, loc: Loc) -> bool {
        if self.all { !is_built_in(unit, loc) } else { !self.is_by_name() && unit.is_in_input(loc) }
    }

    pub fn records(&self, unit: &mut Unit, open: Open) -> Result<Records> {
        let mut chosen = self.types.iter().map(|name| look_up(unit, name)).collect::<Result<Vec<_>>>()?;
        let types = unit.types();
        for id in types.record_ids().filter(|&id| types[id].has_body && self.covers(unit, types[id].loc)) {
            chosen.extend(unit.record_name(id).map(|name| (id, name, named_layout(unit, id))));
        }

        let mut records = Records::default();
        let mut seen = HashSet::new();
        for (id, name, layout) in chosen {
            if !seen.insert((id, name.clone())) {
                continue;
            }
            let layout = layout.map_err(|reason| reason.to_string());
            match layout.and_then(|layout| Ok((layout, fields::flatten(unit, id, open)?))) {
                Ok((layout, fields)) => records.laid.push(Laid { id, name, layout, fields }),
                Err(reason) => records.unsupported.push(Unsupported { name, reason }),
            }
        }
        Ok(records)
    }
}

/// Whether the compiler or the command line, and no header, declares what is at `loc`.
pub fn is_built_in(unit: &Unit, loc: Loc) -> bool {
    let file = unit.position(loc).file;
    file.starts_with("<built-in>") || file == "<flags>"
}

/// The layout that goes with a record's name: an untagged one has that of its first typedef.
pub fn named_layout(unit: &Unit, id: RecordId) -> Result<Layout, NoLayout> {
    let record = &unit.types()[id];
    match (record.tag, record.typedef) {
        (None, Some(typedef)) => unit.layout(unit.types()[typedef].ty),
        _ => record.layout.clone(),
    }
}

fn look_up(unit: &mut Unit, name: &str) -> Result<(RecordId, String, Result<Layout, NoLayout>)> {
    let ty = unit.type_named(name)?;
    let types = unit.types();
    let Type::Record(id) = types[types.resolve(ty)] else {
        if let Err(NoLayout::Unsupported(reason)) = unit.layout(ty) {
            bail!("`{name}` has no layout: {reason}");
        }
        bail!(
            "`{name}` is not a struct or a union: it is `{}`\n  help: `c-layout eval 'sizeof({name})'` gives its size",
            unit.spell(types.resolve(ty))
        );
    };
    let layout = unit.layout(ty);
    if layout == Err(NoLayout::Incomplete) {
        bail!("`{name}` is declared at {} but never defined", unit.position(types[id].loc));
    }
    // A typedef with an alignment of its own is shown under its own name.
    let own_name = unit.record_name(id).filter(|_| named_layout(unit, id) == layout);
    Ok((id, own_name.unwrap_or_else(|| unit.spell(ty)), layout))
}
