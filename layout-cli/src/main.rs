//! The `c-layout` program: its subcommands, and the way from their result to an exit status.

mod args;
mod asserts;
mod check;
mod diff;
mod eval;
mod fields;
mod load;
mod output;
mod records;
mod show;
mod table;
mod targets;
mod value;

// The pairing and comparing engine, from the same source as the macros'.
c_layout_macros::engine_module!();

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::output::{Printer, Status};

const AFTER_HELP: &str = "\
Examples:
  c-layout show sys/stat.h --type 'struct stat'
  c-layout show -e 'struct A { char a; long b; }' --target x86_64 --target i686
  c-layout eval 'sizeof(z_stream)' zlib.h --target x86_64-pc-windows-msvc -DZ_SOLO
  c-layout diff v1/api.h v2/api.h
  c-layout check --manifest-path libz-sys/Cargo.toml --header zlib.h

Exit status: 0 fine, 1 a mismatch or a breaking change, 2 bad input.";

/// Shows C layouts, compares header versions and audits Rust bindings, with no C compiler
#[derive(Parser)]
#[command(name = "c-layout", version, after_help = AFTER_HELP, max_term_width = 110)]
enum Command {
    /// Show the offsets, sizes and padding of structs and unions
    Show(show::Args),
    /// Print the value of a C constant expression
    Eval(eval::Args),
    /// Report what changed between two versions of a header
    Diff(diff::Args),
    /// Audit a crate's bindings against its headers, without changing it
    Check(Box<check::Args>),
    /// Write our numbers as C assertions, for your own compiler to confirm
    Asserts(asserts::Args),
    /// List the known targets
    Targets(targets::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(c-layout completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn run(command: Command, out: &mut Printer) -> Result<Status> {
    match command {
        Command::Show(args) => show::run(&args, out),
        Command::Eval(args) => eval::run(&args, out),
        Command::Diff(args) => diff::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Asserts(args) => asserts::run(&args, out),
        Command::Targets(args) => Ok(targets::run(&args, out)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "c-layout", &mut script);
            out.verbatim(&script);
            Ok(Status::Fine)
        }
    }
}

fn main() -> ExitCode {
    if let Some(status) = check::run_as_wrapper() {
        return status;
    }
    let definition = Command::command();
    let arguments = args::mark_c_flags(&definition, std::env::args_os());
    let command = Command::from_arg_matches(&definition.get_matches_from(arguments));

    let mut out = Printer::stdout();
    let result = run(command.unwrap_or_else(|error| error.exit()), &mut out);
    let status = out.finish().and(result).unwrap_or_else(|error| {
        output::error(&format!("{error:#}"));
        Status::BadInput
    });
    ExitCode::from(status as u8)
}
