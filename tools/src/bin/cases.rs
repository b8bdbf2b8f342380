//! Tries the cases in `tests/cases` that are for other targets, which `cargo test` cannot.

use std::collections::BTreeSet;

use anyhow::Result;
use c_layout_tools::{Case, try_cases};
use clap::Parser;

/// Runs `cargo check --target` on each case that names a target
#[derive(Parser)]
struct Args {
    /// Only these targets [default: all that a case names]
    targets: Vec<String>,
}

fn main() -> Result<()> {
    let (args, cases) = (Args::parse(), Case::all()?);
    let named: BTreeSet<String> = cases.iter().filter_map(|case| case.target.clone()).collect();
    for target in if args.targets.is_empty() { named.into_iter().collect() } else { args.targets } {
        println!("{target}: {} bindings judged rightly", try_cases(&target)?);
    }
    Ok(())
}
