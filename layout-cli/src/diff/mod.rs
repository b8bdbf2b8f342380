//! `c-layout diff`: what an upgrade of a header changes.
//!
//! Each declaration is compared with its counterpart, taking the types that it names on trust: those are
//! declarations too. So a change is found once, at its cause, and `findings` traces what it reaches.

mod constants;
mod counterparts;
mod declarations;
mod findings;
mod item;
mod members;
mod report;
mod types;
mod version;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wildmatch::WildMatch;

use crate::args::{Compilation, Format, input_named};
use crate::load::Loader;
use crate::output::{Printer, Status};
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
    /// The old header: a path, a name on the include path, or - for standard input
    #[arg(required_unless_present = "texts")]
    old: Option<PathBuf>,

    /// The new header
    #[arg(required_unless_present = "texts")]
    new: Option<PathBuf>,

    /// C declarations in place of both headers: give it twice, the old ones first
    #[arg(short = 'e', value_name = "C TEXT", allow_hyphen_values = true, conflicts_with = "old")]
    texts: Vec<String>,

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

impl Args {
    fn inputs(&self) -> Result<[c_layout_core::Input; 2]> {
        if let (Some(old), Some(new)) = (&self.old, &self.new) {
            ensure!([old, new] != [Path::new("-"); 2], "only one of OLD and NEW can be standard input");
            return Ok([input_named(old)?, input_named(new)?]);
        }
        ensure!(self.texts.len() == 2, "give `-e` twice: the old declarations, then the new ones");
        Ok([0, 1].map(|index| c_layout_core::Input::Text(self.texts[index].clone())))
    }
}

pub fn run(args: &Args, out: &mut Printer) -> Result<Status> {
    let targets = args.compilation.resolved_targets()?;
    let [old_input, new_input] = args.inputs()?;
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
