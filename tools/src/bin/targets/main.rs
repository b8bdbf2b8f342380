//! Derives the core's table of targets from rustc and real compilers, or verifies it.

mod facts;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use c_layout_core::Compiler;
use c_layout_tools::{Judge, Spec};
use clap::Parser;
use rayon::iter::Either::{Left, Right};
use rayon::prelude::*;

use facts::Facts;

const FOLDER: &str = "../layout-core/src/target";

/// Verifies the core's table of targets against rustc, clang and Debian's gccs.
#[derive(Parser)]
struct Options {
    /// Rewrite the table instead.
    #[arg(long)]
    write: bool,
    /// Print which compiler judges each target instead, as a Markdown table.
    #[arg(long, conflicts_with = "write")]
    judges: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let specs = Spec::all()?;
    if options.judges {
        print_judges(specs);
        return Ok(());
    }
    for (name, table) in derive(specs)? {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FOLDER).join(name);
        if options.write {
            std::fs::write(path, table)?;
            continue;
        }
        let committed = std::fs::read_to_string(path)?;
        if let Some((derived, committed)) = table.lines().zip(committed.lines()).find(|rows| rows.0 != rows.1)
        {
            anyhow::bail!("{name} has\n{committed}\nwhere the compilers give\n{derived}");
        }
        ensure!(table.lines().count() == committed.lines().count(), "{name} has rows missing or to spare");
    }
    println!("all {} targets agree with rustc and the compilers", specs.len());
    Ok(())
}

fn usual_compiler(spec: &Spec) -> Compiler {
    let arch = spec.arch.as_str();
    let is_llvm_only = matches!(arch, "amdgpu" | "bpf" | "hexagon" | "nvptx64" | "wasm32" | "wasm64");
    let is_gcc = match spec.os.as_str() {
        "windows" if spec.env == "msvc" => return Compiler::Msvc,
        "windows" => spec.abi != "llvm",
        "linux" => spec.env != "ohos",
        "openbsd" => arch == "sparc64",
        "vxworks" => arch.starts_with("powerpc"),
        "aix" | "android" | "freebsd" | "fuchsia" | "motor" | "teeos" | "trusty" | "uefi" | "unknown" => {
            false
        }
        _ => !spec.triple.contains("-apple-"),
    };
    if is_gcc && !is_llvm_only { Compiler::Gcc } else { Compiler::Clang }
}

fn print_judges(specs: &[Spec]) {
    let mut groups = std::collections::BTreeMap::<_, Vec<&str>>::new();
    for spec in specs {
        let usual = usual_compiler(spec);
        let judge = Judge::for_spec(spec, usual).or_else(|| Judge::for_spec(spec, Compiler::Clang));
        let program = judge.map(|judge| judge.program().to_owned()).unwrap_or_default();
        groups.entry((usual.to_string(), program)).or_default().push(&spec.triple);
    }
    println!("| Usual compiler | Judge | Count | Targets |\n|---|---|---|---|");
    for ((usual, program), triples) in groups {
        println!("| {usual} | `{program}` | {} | {} |", triples.len(), triples.join(", "));
    }
}

/// The name and text of each table.
fn derive(specs: &[Spec]) -> Result<[(&'static str, String); 2]> {
    let compilers = [Compiler::Gcc, Compiler::Clang];
    let judges = specs.iter().flat_map(|spec| compilers.map(|compiler| Judge::for_spec(spec, compiler)));
    let judges: std::collections::HashSet<Judge> = judges.flatten().collect();
    let measure = |judge: Judge| Facts::measure(&judge).map(|facts| (judge, facts));
    let (measured, errors): (HashMap<_, _>, Vec<_>) =
        judges.into_par_iter().map(measure).partition_map(|result| result.map_or_else(Right, Left));
    ensure!(errors.is_empty(), errors.iter().map(|error| format!("{error:#}\n")).collect::<String>());

    let mut targets = String::from("triple arch os env abi usual gcc clang msvc\n");
    let mut sets: Vec<(String, Facts)> = Vec::new();
    for spec in specs {
        let mut row = vec![&spec.triple, &spec.arch, &spec.os, &spec.env, &spec.abi]
            .into_iter()
            .cloned()
            .collect::<Vec<_>>();
        row.push(usual_compiler(spec).to_string());
        for compiler in [Compiler::Gcc, Compiler::Clang, Compiler::Msvc] {
            let Some(facts) = facts_for(spec, compiler, &measured) else {
                row.push(String::new());
                continue;
            };
            facts.check_against(spec).with_context(|| format!("{compiler} on {}", spec.triple))?;
            row.push(name_of(facts, &spec.arch, &mut sets));
        }
        let cells: Vec<&str> = row.iter().map(|cell| if cell.is_empty() { "-" } else { cell }).collect();
        targets += &(cells.join(" ") + "\n");
    }
    Ok([("targets.txt", targets), ("facts.txt", facts::tabulate(&sets))])
}

/// `None` if the compiler does not build for the target.
fn facts_for(spec: &Spec, compiler: Compiler, measured: &HashMap<Judge, Facts>) -> Option<Facts> {
    let ask = |spec, compiler| Judge::for_spec(spec, compiler).map(|judge| measured[&judge].clone());
    // On Windows, each compiler brings its own environment.
    let sibling = |env: &str| {
        let is_sibling = |other: &&Spec| other.os == "windows" && other.arch == spec.arch && other.env == env;
        Spec::all().ok()?.iter().find(is_sibling)
    };
    let is_windows = matches!(spec.os.as_str(), "windows" | "uefi");
    match compiler {
        Compiler::Clang => ask(spec, compiler),
        Compiler::Msvc if is_windows => ask(sibling("msvc")?, compiler),
        Compiler::Msvc => None,
        Compiler::Gcc if is_windows && spec.env != "gnu" => facts_for(sibling("gnu")?, compiler, measured),
        Compiler::Gcc if spec.arch.starts_with("wasm") => None,
        Compiler::Gcc => match (ask(spec, compiler), ask(spec, Compiler::Clang)) {
            (Some(gcc), clang) => Some(gcc.with_bit_ints_of(clang.as_ref())),
            (None, clang) => Some(clang?.with_short_enums(spec.has_short_enums)),
        },
    }
}

/// Finds or adds a set of facts. Each architecture numbers its own.
fn name_of(facts: Facts, arch: &str, sets: &mut Vec<(String, Facts)>) -> String {
    let prefix = format!("{arch}.");
    let own = || sets.iter().filter(|(name, _)| name.starts_with(&prefix));
    if let Some((name, _)) = own().find(|(_, known)| *known == facts) {
        return name.clone();
    }
    let name = format!("{prefix}{}", own().count() + 1);
    sets.push((name.clone(), facts));
    name
}
