//! Compares our token stream with gcc's on every installed header that gcc compiles alone.
//!
//! Both read the same files, gcc's own headers included, with gcc's predefined macros.

mod generate;

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use c_layout_core::{Compiler, Config, Flags, Input, SystemHost, Target, preprocess};
use c_layout_tools::{Corpus, Judge};
use clap::Parser;
use rayon::prelude::*;
use regex::Regex;

/// Compares c-layout's preprocessor with `gcc -E` on the installed headers.
#[derive(Parser)]
struct Args {
    /// The targets whose headers to read.
    #[arg(default_values = [
        "x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu", "aarch64-unknown-linux-gnu",
        "armv7-unknown-linux-gnueabihf", "x86_64-pc-windows-gnu",
    ])]
    targets: Vec<String>,
    /// Read only every Nth header.
    #[arg(long, value_name = "N", default_value_t = 1)]
    every: usize,
    /// How many random programs of macros to compare too.
    #[arg(long, value_name = "N", default_value_t = 2000)]
    programs: u64,
}

/// A preprocessing token, so that gcc's output is not split by the lexer that is on trial.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x) (?:u8|[LuU])? (?: "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' ) | [A-Za-z_$][0-9A-Za-z_$]*
        | \.?[0-9] (?:[eEpP][+-]|[0-9A-Za-z_.])* | %:%: | <: | \.\.\. | <<=? | >>=? | -> | \+\+ | -- | && | \|\| | :: | \#\#
        | [-+*/%&|^<>=!]= | \S"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// gcc's tokens, with the pragmas that we keep in the form that we give them.
fn split(output: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    for line in output.lines() {
        let words = TOKEN.find_iter(line).map(|token| token.as_str());
        match line.trim_start().strip_prefix("#pragma ") {
            Some(pragma)
                if ["pack", "redefine_extname", "scalar_storage_order"]
                    .iter()
                    .any(|kept| pragma.starts_with(kept)) =>
            {
                tokens.extend(["#pragma"].into_iter().chain(words.skip(2)).chain(["\n"]));
            }
            Some(_) => {}
            None => tokens.extend(words),
        }
    }
    tokens
}

/// Our configuration with gcc's search path and none of our own macros or headers, and gcc's macros as text.
fn as_gcc(corpus: &Corpus) -> Result<(Config, String)> {
    let mut flags = vec!["-nostdinc".to_owned(), "-undef".to_owned()];
    flags.extend(corpus.search_dirs()?.iter().map(|dir| format!("-isystem{}", dir.display())));
    let macros = String::from_utf8(corpus.judge.run(&["-dM", "-E"], "")?)?;
    Ok((Config { flags: Flags::parse(&flags)?, ..corpus.config.clone() }, macros))
}

/// Returns how many tokens agree. Only we are given `macros`.
fn compare(judge: &Judge, config: &Config, macros: &str, source: &str) -> Result<usize> {
    let is_random = source.starts_with(generate::PRELUDE);
    let input = Input::Bytes { name: "<stdin>".into(), bytes: format!("{macros}{source}").into_bytes() };
    let (output, ours) =
        match (judge.run(&["-E", "-P", "-w"], source), preprocess(config, &[input], &mut SystemHost)) {
            (Err(_), Err(_)) => return Ok(0),
            (_, Err(error)) if is_random && error.message.contains("over the limit") => return Ok(0),
            (output, ours) => (output?, ours?.tokens),
        };
    let output = String::from_utf8_lossy(&output);
    let theirs = split(&output);
    // Where `#` puts a space beside an empty expansion is each compiler's own choice.
    let agree = |ours: &str, theirs: &str| {
        ours == theirs || is_random && ours.replace(' ', "") == theirs.replace(' ', "")
    };
    let same = ours.iter().zip(&theirs).take_while(|(ours, theirs)| agree(ours, theirs)).count();
    if same < ours.len().max(theirs.len()) {
        let around = |len: usize| same.saturating_sub(12)..len.min(same + 6);
        bail!(
            "\n    gcc:  {}\n    ours: {}",
            theirs[around(theirs.len())].join(" "),
            ours[around(ours.len())].join(" ")
        );
    }
    Ok(same)
}

/// Compares each source, prints the outcome, and returns how many differ.
fn compare_all(what: &str, judge: &Judge, config: &Config, macros: &str, sources: &[String]) -> usize {
    let agreed: Vec<usize> = (sources.par_iter())
        .filter_map(|source| {
            compare(judge, config, macros, source).inspect_err(|error| println!("{source}=> {error}")).ok()
        })
        .collect();
    println!(
        "{what}: {} of {} agree, in {} tokens",
        agreed.len(),
        sources.len(),
        agreed.iter().sum::<usize>()
    );
    sources.len() - agreed.len()
}

/// The sources of the cases that `cargo test` holds us to.
fn test_cases() -> Vec<String> {
    let cases = include_str!("../../../../layout-core/tests/preprocess/cases.txt").split("\n=== ").skip(1);
    cases.filter_map(|case| Some(case.split_once('\n')?.1.split_once("---\n")?.0.to_owned())).collect()
}

fn main() -> Result<()> {
    let args = Args::parse();
    let host = Config::new(Target::from_triple("x86_64-unknown-linux-gnu")?);
    let gcc = Judge::new(host.target, Compiler::Gcc)?;
    let programs: Vec<String> = (0..args.programs).map(generate::program).collect();
    let mut wrong = compare_all("test cases", &gcc, &host, "", &test_cases());
    wrong += compare_all("random programs", &gcc, &host, "", &programs);
    for triple in &args.targets {
        let corpus = Corpus::sample(Target::from_triple(triple)?, Compiler::Gcc, args.every)?;
        let (config, macros) = as_gcc(&corpus)?;
        let sources: Vec<String> = corpus.headers.iter().map(|header| Corpus::source(header)).collect();
        wrong += compare_all(&format!("headers of {triple}"), &corpus.judge, &config, &macros, &sources);
    }
    ensure!(wrong == 0, "{wrong} sources differ");
    Ok(())
}
