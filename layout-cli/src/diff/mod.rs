//! `c-layout diff`: what an upgrade of a header changes.
//!
//! Each declaration is compared with its counterpart, taking the types that it names on trust: those are
//! declarations too. So a change is found once, at its cause, and `findings` traces what it reaches.

mod aliases;
mod constants;
mod counterparts;
mod declarations;
mod findings;
mod item;
mod members;
mod objects;
mod passing;
mod report;
mod sides;
mod symbols;
mod types;
mod unread;
mod version;

use anyhow::Result;
use wildmatch::WildMatch;

use crate::args::{Compilation, Format};
use crate::load::Loader;
use crate::output::{Printer, Status};
use sides::Sides;
use version::Version;

const EXAMPLES: &str = "\
Examples:
  c-layout diff zlib-1.2/zlib.h zlib-1.3/zlib.h --skip 'ZLIB_VER*'
  c-layout diff api.h api.h --old-flags '-I v1/include' --new-flags '-I v2/include'
  git show v1.0:api.h | c-layout diff - api.h --target x86_64 --target i686

Exit status: 0 nothing breaks, 1 something breaks or could not be compared, 2 bad input.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    sides: Sides,

    /// C flags for OLD alone, such as its include path
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    old_flags: Option<String>,

    /// C flags for NEW alone
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    new_flags: Option<String>,

    /// Leave out the declarations of this name, in which * and ? are wild. May be repeated
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,

    #[command(flatten)]
    compilation: Compilation,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args, out: &mut Printer) -> Result<Status> {
    let targets = args.compilation.resolved_targets()?;
    let [old_input, new_input] = args.sides.read()?;
    let skip: Vec<WildMatch> = args.skip.iter().map(|pattern| WildMatch::new(pattern)).collect();
    let mut loader = Loader::new(targets.len());
    let mut status = Status::Fine;
    for (index, &target) in targets.iter().enumerate() {
        let mut read = |input, flags: &Option<String>, option| {
            let config = args.compilation.config(target, flags.as_deref().unwrap_or_default())?;
            Version::read(&mut loader, &config, input, option)
        };
        let old = read(&old_input, &args.old_flags, "--old-flags")?;
        let new = read(&new_input, &args.new_flags, "--new-flags")?;

        let mut items = declarations::compare(&old, &new);
        items.extend(constants::compare(&old, &new));
        items.extend(unread::compare(&old, &new));
        let findings = findings::gather(items, &old, &new, &skip);
        match args.format {
            Format::Json => report::json(target, &findings, out),
            Format::Text => report::text(target, &findings, index == 0, out),
        }
        if !findings.breaking.is_empty() || !findings.unchecked.is_empty() {
            status = Status::Mismatch;
        }
    }
    Ok(status.max(loader.status()))
}
