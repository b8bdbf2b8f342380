//! Compares what we make of every installed header with what gcc does.

mod declarations;
mod inventory;
mod records;

use std::collections::BTreeSet;
use std::sync::Mutex;

use anyhow::{Error, Result, anyhow, bail, ensure};
use c_layout_core::{Compiler, Input, SystemHost, Target, Unit};
use c_layout_tools::{Corpus, Rejected};
use clap::Parser;
use rayon::prelude::*;

use inventory::Inventory;

/// Compares c-layout's records, typedefs, signatures and constants with gcc's, on every installed header
/// that gcc compiles alone.
#[derive(Parser)]
struct Args {
    /// The targets whose headers to read.
    #[arg(default_values = [
        "x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu", "aarch64-unknown-linux-gnu",
        "armv7-unknown-linux-gnueabihf", "x86_64-pc-windows-gnu", "i686-pc-windows-gnu",
    ])]
    targets: Vec<String>,
    /// Read only every Nth header.
    #[arg(long, value_name = "N", default_value_t = 1)]
    every: usize,
    /// Read only the headers whose names contain this.
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
}

/// What has been seen on one target, each thing once however many headers include it.
#[derive(Default)]
struct Tally {
    records: BTreeSet<String>,
    assertions: BTreeSet<String>,
    wrong: BTreeSet<String>,
    refused: BTreeSet<String>,
    missing: BTreeSet<String>,
}

fn note(faults: &mut BTreeSet<String>, header: &str, fault: String) {
    if !faults.contains(&fault) {
        println!("<{header}>: {fault}");
        faults.insert(fault);
    }
}

/// Puts the assertions that failed in the place of gcc's complaints about them.
fn quoting(source: &str, error: Error) -> Error {
    let Some(Rejected(log)) = error.downcast_ref() else { return error };
    let lines: Vec<&str> = source.lines().collect();
    let quote = |complaint: &str| {
        let number: usize = complaint.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok()?;
        lines.get(number - 1).copied()
    };
    let complaints = log.lines().filter(|line| line.contains("error")).take(5);
    anyhow!(
        "gcc disagrees:{}",
        complaints.map(|line| format!("\n    {}", quote(line).unwrap_or(line))).collect::<String>()
    )
}

fn compare(corpus: &Corpus, builtin: &Inventory, header: &str, tally: &Mutex<Tally>) -> Result<()> {
    let lock = || tally.lock().expect("no thread panics");
    let mut source = Corpus::source(header);
    let input = Input::Bytes { name: "<stdin>".into(), bytes: source.clone().into_bytes() };
    let mut unit = Unit::parse(&corpus.config, &[input], &mut SystemHost)?;
    if let Some(problem) = unit.problems().first() {
        bail!("we reject what gcc accepts: {problem}");
    }
    let (claims, found) = (records::claims(&unit), declarations::assertions(&mut unit));
    for assertion in found.assertions {
        if lock().assertions.insert(assertion.key) {
            source.push_str(&assertion.text);
        }
    }
    let (mut probes, mut ours) = (Vec::new(), Vec::new());
    for claim in claims {
        lock().records.insert(claim.probe.ty.clone());
        match claim.shape {
            Ok(shape) => {
                source
                    .push_str(&format!("#undef {}\n", claim.probe.ty.rsplit(' ').next().unwrap_or_default()));
                probes.push(claim.probe);
                ours.push(shape);
            }
            Err(reason) => note(&mut lock().refused, header, format!("`{}`: {reason}", claim.probe.ty)),
        }
    }
    for refusal in found.refusals {
        note(&mut lock().refused, header, refusal);
    }
    let (theirs, inventory) = Inventory::during(&corpus.judge, |judge| judge.shapes(&source, &probes))
        .map_err(|error| quoting(&source, error))?;
    for ((probe, ours), theirs) in probes.iter().zip(ours).zip(theirs) {
        if ours != theirs {
            note(&mut lock().wrong, header, format!("`{}`\n    gcc:  {theirs}\n    ours: {ours}", probe.ty));
        }
    }
    for name in inventory.missing_from(&unit, builtin) {
        note(&mut lock().missing, header, format!("`{name}` is missing"));
    }
    Ok(())
}

fn main() -> Result<()> {
    let (args, mut faults) = (Args::parse(), 0);
    for triple in &args.targets {
        let mut corpus = Corpus::sample(Target::from_triple(triple)?, Compiler::Gcc, args.every)?;
        // Our types leave out `restrict`, which changes neither layout nor calls.
        corpus.judge = corpus.judge.with_flags(["-D__restrict=", "-D__restrict__="]);
        corpus.headers.retain(|header| header.contains(&args.only));
        let (builtin, tally) = (Inventory::of_intrinsics(&corpus)?, Mutex::new(Tally::default()));
        corpus.headers.par_iter().for_each(|header| {
            if let Err(error) = compare(&corpus, &builtin, header, &tally) {
                note(&mut tally.lock().expect("no thread panics").wrong, header, error.to_string());
            }
        });
        let Tally { records, assertions, wrong, refused, missing } = tally.into_inner()?;
        println!(
            "{triple}: {} headers, {} record names, {} other declarations and constants: {} wrong, {} refused, {} missing",
            corpus.headers.len(),
            records.len(),
            assertions.len(),
            wrong.len(),
            refused.len(),
            missing.len()
        );
        faults += wrong.len() + refused.len() + missing.len();
    }
    ensure!(faults == 0, "{faults} disagreements with gcc");
    Ok(())
}
