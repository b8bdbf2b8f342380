//! Times every way of using c-layout beside its peers, and prints a Markdown table.
//!
//! Each row has our contender first. The others run interleaved with it, so a busy machine slows all alike.

mod measure;
mod report;
mod rows;
mod scratch;
mod synthetic;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use scratch::Scratch;

/// Times c-layout beside bindgen, ctest, gcc and clang, with Cargo's default profiles.
///
/// On Debian it needs zlib1g-dev, libssl-dev, libvulkan-dev, libclang-19-dev, pkg-config, gcc, clang-22 and
/// gcc-mingw-w64-x86-64-win32, and it fetches the peers from crates.io.
#[derive(Parser)]
struct Args {
    /// Run only the rows whose names contain one of these
    filters: Vec<String>,
    /// Name the rows, and run none
    #[arg(long)]
    list: bool,
    /// Timed runs of each contender [default: more for quicker rows]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Generate the crates here and keep them, to profile them or to save the next run some building
    #[arg(long)]
    dir: Option<PathBuf>,
    /// The clang to compare with
    #[arg(long, default_value = "clang-22")]
    clang: String,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut rows = rows::all(&args.clang);
    rows.retain(|row| args.filters.is_empty() || args.filters.iter().any(|filter| row.name.contains(filter)));
    ensure!(!rows.is_empty(), "no row has such a name; --list names them");
    if args.list {
        rows.iter().for_each(|row| println!("{}", row.name));
        return Ok(());
    }

    let temporary = tempfile::tempdir()?;
    let scratch = Scratch::new(args.dir.as_deref().unwrap_or(temporary.path()))?;
    report::print_header()?;
    let mut failures = 0;
    for row in &rows {
        let samples = (row.contenders)(&scratch)
            .and_then(|contenders| measure::medians(contenders, row.pace, args.runs))
            .with_context(|| format!("row {}", row.name));
        match samples {
            Ok(samples) => report::print_row(row, &samples),
            Err(error) => {
                eprintln!("error: {error:#}");
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} rows failed", rows.len());
    Ok(())
}
