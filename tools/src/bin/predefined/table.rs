//! Derives `table.txt`. Each section, from the most general, says what most of its configurations still lack.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::Result;
use c_layout_core::predefined_parts;
use rayon::prelude::*;

use crate::Sample;
use crate::macros::{self, Macros};

struct Fit {
    keys: Vec<String>,
    wanted: Macros,
    /// What the sections so far give.
    given: Macros,
    /// The macros that the core computes, which no section needs to get right.
    computed: Macros,
}

pub fn derive(samples: &[Sample]) -> Result<String> {
    let mut fits: Vec<Fit> = (samples.par_iter())
        .map(|sample| {
            let (keys, computed) = predefined_parts(&sample.config);
            let (wanted, computed) = (macros::live(&sample.judge)?, macros::defined_by(&computed));
            Ok(Fit { keys, wanted, given: Macros::new(), computed })
        })
        .collect::<Result<_>>()?;
    let mut text = String::from("Written by `cargo run -p c-layout-tools --bin predefined -- --write`.\n");
    // Sections are read in the order of the file, so they are ordered by the deepest place that each key has.
    let mut depths = BTreeMap::new();
    for fit in &fits {
        for (depth, key) in fit.keys.iter().enumerate() {
            let deepest = depths.entry(key.clone()).or_insert(0);
            *deepest = depth.max(*deepest);
        }
    }
    let mut keys: Vec<&String> = depths.keys().collect();
    keys.sort_by_key(|&key| (key.ends_with(char::is_numeric) && key.contains(" c"), depths[key]));
    for key in keys {
        let section = section(key, &mut fits)?;
        if !section.is_empty() {
            write!(text, "\n@{key}\n{section}")?;
        }
    }
    Ok(text)
}

fn section(key: &String, fits: &mut [Fit]) -> Result<String> {
    // A configuration that only adds a compiler or a language to another has later sections of its own.
    let members = || fits.iter().filter(|fit| fit.keys.contains(key));
    let fewest = members().map(|fit| fit.keys.len()).min();
    let voters: Vec<&Fit> = members().filter(|fit| Some(fit.keys.len()) == fewest).collect();
    let names: BTreeSet<&String> =
        voters.iter().flat_map(|fit| fit.wanted.keys().chain(fit.given.keys())).collect();
    let mut changes = Vec::new();
    for name in names {
        let voters: Vec<&&Fit> = voters.iter().filter(|fit| !fit.computed.contains_key(name)).collect();
        let mut votes = BTreeMap::new();
        for fit in &voters {
            *votes.entry(fit.wanted.get(name)).or_insert(0) += 1;
        }
        let Some((body, count)) = votes.into_iter().max_by_key(|&(_, count)| count) else { continue };
        let right = voters
            .iter()
            .filter(|fit| macros::agree(fit.given.get(name), fit.wanted.get(name), &fit.wanted))
            .count();
        // gcc's sections also serve targets that were not asked, so they say only what nearly all agree on.
        if count > right && (4 * count >= 3 * voters.len() || !key.starts_with("gcc")) {
            changes.push((name.clone(), body.cloned()));
        }
    }
    let mut text = String::new();
    for (name, body) in changes {
        match &body {
            Some(body) => writeln!(text, "#define {name}{body}")?,
            None => writeln!(text, "#undef {name}")?,
        }
        for fit in fits.iter_mut().filter(|fit| fit.keys.contains(key)) {
            fit.given.remove(&name);
            fit.given.extend(body.clone().map(|body| (name.clone(), body)));
        }
    }
    Ok(text)
}
