//! Compares our token stream with gcc's on every installed header that gcc compiles alone.
//!
//! Both read the same files, gcc's own headers included, with gcc's predefined macros.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use c_layout_core::{Compiler, Config, Flags, Input, SystemHost, Target, preprocess};
use c_layout_tools::Corpus;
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
}

/// A preprocessing token, so that gcc's output is not split by the lexer that is on trial.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x) (?:u8|[LuU])? (?: "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' ) | [A-Za-z_$][0-9A-Za-z_$]*
        | \.?[0-9] (?:[eEpP][+-]|[0-9A-Za-z_.])* | \.\.\. | <<=? | >>=? | -> | \+\+ | -- | && | \|\| | :: | \#\#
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

/// Returns how many tokens agree.
fn compare(corpus: &Corpus, config: &Config, macros: &str, header: &str) -> Result<usize> {
    let source = Corpus::source(header);
    let output = corpus.judge.run(&["-E", "-P", "-w"], &source)?;
    let output = String::from_utf8_lossy(&output);
    let theirs = split(&output);
    let input = Input::Bytes { name: "<stdin>".into(), bytes: format!("{macros}{source}").into_bytes() };
    let ours = preprocess(config, &[input], &mut SystemHost)?.tokens;
    let same = ours.iter().zip(&theirs).take_while(|(ours, theirs)| ours == *theirs).count();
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

fn main() -> Result<()> {
    let (args, mut wrong) = (Args::parse(), 0);
    for triple in &args.targets {
        let corpus = Corpus::sample(Target::from_triple(triple)?, Compiler::Gcc, args.every)?;
        let (config, macros) = as_gcc(&corpus)?;
        let agreed: Vec<usize> = (corpus.headers.par_iter())
            .filter_map(|header| {
                compare(&corpus, &config, &macros, header)
                    .inspect_err(|error| println!("<{header}>: {error}"))
                    .ok()
            })
            .collect();
        let (headers, tokens) = (corpus.headers.len(), agreed.iter().sum::<usize>());
        println!("{triple}: {} of {headers} headers agree, in {tokens} tokens", agreed.len());
        wrong += headers - agreed.len();
    }
    ensure!(wrong == 0, "{wrong} headers differ");
    Ok(())
}
