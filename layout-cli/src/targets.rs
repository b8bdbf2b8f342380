//! `c-layout targets`: the known targets, and the facts that most often differ between them.

use c_layout_core::{Config, FloatKind, IntKind, Target};
use serde::Serialize;

use crate::args::Format;
use crate::output::{DIM, Line, Printer, Status};
use crate::table::{Align, Table};

const EXAMPLES: &str = "\
Examples:
  c-layout targets | grep riscv
  c-layout targets --details";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Add each target's usual compiler, byte order, and sizes in bytes
    #[arg(long)]
    details: bool,

    /// The form of the list. JSON always has the details
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Facts {
    target: &'static str,
    compiler: String,
    endian: &'static str,
    char: &'static str,
    pointer: u64,
    int: u64,
    long: u64,
    long_double: u64,
    wchar_t: u64,
}

impl Facts {
    fn of(target: Target) -> Facts {
        let abi = Config::new(target).abi();
        Facts {
            target: target.triple(),
            compiler: abi.compiler().to_string(),
            endian: if abi.is_big_endian() { "big" } else { "little" },
            char: if abi.is_signed(IntKind::Char) { "signed" } else { "unsigned" },
            pointer: abi.pointer_size(),
            int: abi.int_size(IntKind::Int),
            long: abi.int_size(IntKind::Long),
            long_double: abi.float_size(FloatKind::LongDouble),
            wchar_t: abi.int_size(abi.wchar_type()),
        }
    }
}

pub fn run(args: &Args, out: &mut Printer) -> Status {
    let targets = Target::all().into_iter();
    match args.format {
        Format::Json => targets.for_each(|target| out.json(&Facts::of(target))),
        Format::Text if args.details => table(targets.map(Facts::of)).print(0, out),
        Format::Text => targets.for_each(|target| out.line(target.triple())),
    }
    Status::Fine
}

fn table(all: impl Iterator<Item = Facts>) -> Table {
    let mut table = Table::new([Align::Left; 4].into_iter().chain([Align::Right; 5]));
    let titles = ["target", "compiler", "endian", "char", "pointer", "int", "long", "long double", "wchar_t"];
    table.row(titles.map(|title| Line::styled(DIM, title)));
    for Facts { target, compiler, endian, char, pointer, int, long, long_double, wchar_t } in all {
        let sizes = [pointer, int, long, long_double, wchar_t].map(|size| Line::from(size.to_string()));
        table.row([target, &compiler, endian, char].map(Line::from).into_iter().chain(sizes));
    }
    table
}
