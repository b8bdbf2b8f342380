//! `c-layout eval`: the value of a constant expression.

use anyhow::Result;
use c_layout_core::SystemHost;

use crate::args::{Compilation, Inputs};
use crate::load::Loader;
use crate::output::{Printer, Status};
use crate::value;

const EXAMPLES: &str = "\
Examples:
  c-layout eval 'sizeof(struct stat)' sys/stat.h
  c-layout eval 'offsetof(z_stream, msg)' stddef.h zlib.h --target i686
  c-layout eval 'sizeof(s)' -e 'struct { int i; char c; } s[3]' -fpack-struct
  c-layout eval '(-INT_MAX)' limits.h";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A C constant expression, which may use the input's macros. Put one that starts like a flag in parentheses
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    compilation: Compilation,
}

pub fn run(args: &Args, out: &mut Printer) -> Result<Status> {
    let config = args.compilation.config(args.compilation.only_target()?, "")?;
    let mut inputs = args.inputs.read_any()?;
    if inputs.is_empty() {
        // Empty C text still brings `uint32_t`, `size_t` and their kin.
        inputs.push(c_layout_core::Input::Text(String::new()));
    }
    let mut loader = Loader::new(1);
    // The process is about to end, which frees the unit faster than dropping it would.
    let unit = Box::leak(Box::new(loader.load(&config, &inputs, &mut SystemHost)?));
    let constant = unit.eval(&args.expression)?;
    out.line(value::spell(unit, &constant));
    Ok(loader.status())
}
