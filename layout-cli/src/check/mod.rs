//! `c-layout check`: audits a crate that has no checks of its own.
//!
//! Cargo builds the crate's dependencies and says how it would compile the crate. rustc expands its macros, the
//! macros' own engine writes checks into that copy, and rustc evaluates them.

mod cargo;
mod expanded;
mod features;
mod host;
mod libraries;
mod package;
mod report;
mod rustc;
mod settings;
mod verdicts;

use anyhow::{Context, Result, anyhow};
use c_layout_core::{Config, SystemHost, Target};

pub use cargo::run_as_wrapper;
pub use settings::Args;

use crate::args::FLAGS_VARIABLE;
use crate::engine::rust::{Cfg, Reader};
use crate::engine::tokens::flatten;
use crate::engine::{Header, Source, Subject, plan};
use crate::load::Loader;
use crate::output::{self, Printer, Status};
use cargo::Build;
use host::CrateHost;
use package::Package;
use report::Report;
use settings::Settings;

pub fn run(args: &Args, out: &mut Printer) -> Result<Status> {
    let package = Package::find(args.manifest_path.as_deref(), args.package.as_deref())?;
    let settings = Settings::new(args, &package)?;
    let build = Build::prepare(&package, &settings.features, args.target_dir.as_deref())?;
    let (mut loader, mut status) = (Loader::new(settings.targets.len()), Status::Fine);
    for &target in &settings.targets {
        let report = audit(&build, &settings, target, &mut loader)?;
        report.print(args.format, out);
        status = status.max(report.status());
    }
    Ok(status.max(loader.status()))
}

fn lex(source: &str) -> Result<proc_macro2::TokenStream, String> {
    source.parse().map_err(|error| format!("{error}"))
}

fn audit(build: &Build, settings: &Settings, target: Target, loader: &mut Loader) -> Result<Report> {
    let (name, triple) = (&build.package.name, target.triple());
    output::progress("Building", &format!("what {name} needs for {triple}"));
    let mut built = build.run(triple)?;

    output::progress("Reading", &format!("{name} and its headers"));
    let config: Config =
        settings.config(target, &built.include_dirs, built.rustc.variable(FLAGS_VARIABLE))?;
    let facade = libraries::facade(&built.libraries);
    let (unit, (judge, source)) = std::thread::scope(|scope| {
        let judge = scope
            .spawn(|| facade.map_or_else(|| built.rustc.compile_judge(triple), |path| Ok(path.to_owned())));
        let source = scope.spawn(|| built.rustc.expand());
        (loader.load(&config, &settings.inputs, &mut CrateHost(&built.rustc)), (judge.join(), source.join()))
    });
    let crashed = |_| anyhow!("running rustc failed");
    let (mut header, judge, source) =
        (Header::new(unit?), judge.map_err(crashed)??, source.map_err(crashed)??);
    for library in built.libraries.iter().filter(|library| library.starts_a_path_in(&source)) {
        built.rustc.add_extern(&library.name, &library.metadata);
    }
    let tokens =
        flatten(lex(&source).map_err(|error| anyhow!(error)).context("cannot read the expanded crate")?);
    // rustc has already removed whatever a false `cfg` is on.
    let (mut host, mut cfg) = (SystemHost, Cfg::default());
    let mut reader = Reader::new(&mut host, &mut cfg, lex);
    reader.read(&tokens)?;
    let items = reader.items;

    output::progress("Checking", &output::counted(items.items.len() as u64, "item"));
    let plan = plan(
        &items,
        &Subject::Module,
        &mut [Source { header: &mut header, options: &settings.options, notes: "" }],
    );
    let outcomes = verdicts::evaluate(&built.rustc, &judge, &expanded::outline(&tokens), &items, plan)?;
    Ok(Report::new(triple, &items, outcomes))
}
