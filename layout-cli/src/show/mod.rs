//! `c-layout show`: the layout of records, as text, JSON or a picture.

mod byte_map;
mod canvas;
mod json;
mod occupancy;
mod reorder;
mod side_by_side;
mod svg;
mod text;
mod view;

use anyhow::Result;
use c_layout_core::SystemHost;

use crate::args::{Compilation, Inputs};
use crate::fields::Open;
use crate::load::Loader;
use crate::output::{self, Printer, Status};
use crate::records::Selection;
use view::TargetView;

const EXAMPLES: &str = "\
Examples:
  c-layout show include/api.h -I include -DAPI_LEVEL=3
  c-layout show sys/stat.h --type 'struct stat'
  c-layout show -e 'struct A { char a; long b; }' --target x86_64 --target i686
  c-layout show zlib.h --type z_stream --format svg > z_stream.svg";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Tables and byte maps
    Text,
    /// One line for each target
    Json,
    /// A picture of the byte maps
    Svg,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    compilation: Compilation,

    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// The size of a cache line
    #[arg(long, value_name = "BYTES", default_value_t = 64, value_parser = clap::value_parser!(u64).range(1..=4096))]
    cache_line: u64,
}

pub fn run(args: &Args, out: &mut Printer) -> Result<Status> {
    let targets = args.compilation.resolved_targets()?;
    let inputs = args.inputs.read()?;
    let open = if args.format == Format::Json { Open::Anonymous } else { Open::Nameless };
    let mut loader = Loader::new(targets.len());
    let mut status = Status::Fine;
    let mut views = Vec::new();
    for target in targets {
        let config = args.compilation.config(target, "")?;
        let mut unit = loader.load(&config, &inputs, &mut SystemHost)?;
        let records =
            args.selection.records(&mut unit, open).map_err(|error| loader.on_target(&config, error))?;
        if args.selection.is_by_name() {
            for record in &records.unsupported {
                output::error(&format!("`{}` has no layout: {}", record.name, record.reason));
                status = Status::BadInput;
            }
        }
        views.push(TargetView::new(target, &unit, records));
    }

    if args.format != Format::Json
        && views.iter().all(|view| view.records.is_empty() && view.unsupported.is_empty())
    {
        output::warning("the input defines no named struct or union; `--all` adds those of included headers");
    }
    match (args.format, &views[..]) {
        (Format::Json, _) => views.iter().for_each(|view| json::print(view, out)),
        (Format::Svg, _) => out.verbatim(svg::draw(&views, args.cache_line).as_bytes()),
        (Format::Text, [view]) => text::print(view, args.cache_line, out),
        (Format::Text, _) => side_by_side::print(&views, out),
    }
    Ok(status.max(loader.status()))
}
