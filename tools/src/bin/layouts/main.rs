//! Proves the layout engine against real compilers. It compiles only, and runs no target code.

mod compare;
mod generate;
mod ours;
mod record;
mod shrink;
mod subject;
mod suites;

use anyhow::{Result, ensure};
use clap::Parser;
use rayon::prelude::*;

use compare::Verdict;
use generate::Level;
use subject::Subject;
use suites::Suite;

/// How many cases go to one run of the compiler.
const BATCH: usize = 100;

/// Proves the layout engine against gcc and clang.
#[derive(Parser)]
enum Command {
    /// Compare the layouts of random declarations, and shrink those that disagree.
    Compare(Options),
    /// Write the compilers' answers into the named cases under tests/layouts.
    Record {
        /// Only verify the answers that are there.
        #[arg(long)]
        check: bool,
    },
}

#[derive(clap::Args)]
struct Options {
    /// Standard sets of subjects.
    #[arg(value_enum, required_unless_present = "on")]
    suites: Vec<Suite>,
    /// One more subject, such as "i686 clang -malign-double".
    #[arg(long)]
    on: Vec<String>,
    /// How much of the language to use.
    #[arg(long, value_enum, default_value = "wild")]
    level: Level,
    /// Cases for each subject. A case has about four records.
    #[arg(long, default_value_t = 50)]
    cases: usize,
    /// The same seed gives the same cases.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Failing cases to shrink and print, for each subject.
    #[arg(long, default_value_t = 1)]
    show: usize,
}

#[derive(Default)]
struct Tally {
    records: usize,
    wrong: usize,
    refused: usize,
    invalid_cases: usize,
}

impl Tally {
    fn add(&mut self, verdict: &Verdict) {
        self.records += verdict.records;
        self.wrong += verdict.wrong.len();
        self.refused += verdict.refused.len();
        self.invalid_cases += usize::from(verdict.is_invalid);
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Tally { records, wrong, refused, invalid_cases } = self;
        write!(
            f,
            "{records} records, {wrong} wrong, {refused} refused ({invalid_cases} cases were not valid C)"
        )
    }
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Compare(options) => compare_all(&options),
        Command::Record { check } => record::record(check),
    }
}

fn compare_all(options: &Options) -> Result<()> {
    let subjects: Vec<String> =
        options.suites.iter().flat_map(|suite| suite.subjects()).chain(options.on.clone()).collect();
    let verdicts: Vec<Vec<Verdict>> = subjects
        .par_iter()
        .map(|subject| compare_one(&Subject::parse(subject)?, options))
        .collect::<Result<_>>()?;
    let mut total = Tally::default();
    verdicts.iter().flatten().for_each(|verdict| total.add(verdict));
    println!("total over {} subjects: {total}", subjects.len());
    ensure!(total.wrong + total.refused == 0, "the layouts do not all agree");
    Ok(())
}

fn compare_one(subject: &Subject, options: &Options) -> Result<Vec<Verdict>> {
    // Mixing in the subject gives each its own cases.
    let seed =
        subject.to_string().bytes().fold(options.seed, |seed, byte| seed.wrapping_mul(257) ^ u64::from(byte));
    let mut seeds = fastrand::Rng::with_seed(seed);
    let abi = subject.config.abi();
    let cases: Vec<String> =
        (0..options.cases).map(|_| generate::case(&abi, options.level, seeds.u64(..))).collect();
    let mut verdicts = Vec::new();
    for batch in cases.chunks(BATCH) {
        verdicts.extend(compare::compare(subject, batch)?);
    }
    let mut tally = Tally::default();
    verdicts.iter().for_each(|verdict| tally.add(verdict));
    let mut report = format!("{subject}: {tally}");
    let mut failures: Vec<_> =
        cases.iter().zip(&verdicts).filter(|(_, verdict)| verdict.has_failed()).collect();
    failures.sort_by_key(|(text, _)| text.len());
    for (text, verdict) in failures.into_iter().take(options.show) {
        let (text, verdict) = shrink::shrink(subject, text.clone(), verdict.clone())?;
        report +=
            &format!("\n----\n{}\n{}", reflow(&text), [verdict.wrong, verdict.refused].concat().join("\n"));
    }
    println!("{report}");
    ensure!(tally.records > 0 || tally.refused > 0, "the compiler took no case for {subject}");
    Ok(verdicts)
}

/// Joins the lines of a case, but for its directives.
fn reflow(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| if line.starts_with('#') { format!("\n{line}\n") } else { format!("{line} ") });
    lines.collect::<String>().replace('$', "").trim().to_owned()
}
