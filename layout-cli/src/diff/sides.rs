//! The arguments that give the two versions. Their order decides which is the old, so they are read by hand.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use c_layout_core::Input;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};

use crate::args::input_named;

enum Side {
    Path(PathBuf),
    Text(String),
}

pub struct Sides(Vec<Side>);

impl Sides {
    /// The old input and the new.
    pub fn read(&self) -> Result<[Input; 2]> {
        let [old, new] = &self.0[..] else {
            bail!("give two versions, the old one first: each a header, or `-e 'C text'`");
        };
        let is_stdin = |side: &Side| matches!(side, Side::Path(path) if path == Path::new("-"));
        ensure!(!(is_stdin(old) && is_stdin(new)), "only one of OLD and NEW can be standard input");
        let read = |side: &Side| match side {
            Side::Path(path) => input_named(path),
            Side::Text(text) => Ok(Input::Text(text.clone())),
        };
        Ok([read(old)?, read(new)?])
    }
}

impl clap::Args for Sides {
    fn augment_args(command: Command) -> Command {
        let path = |name| Arg::new(name).value_parser(value_parser!(PathBuf));
        let text = Arg::new("C TEXT").short('e').action(ArgAction::Append).allow_hyphen_values(true);
        command
            .arg(
                path("OLD")
                    .help("The old header: a path, a name on the include path, or - for standard input"),
            )
            .arg(path("NEW").help("The new header"))
            .arg(text.help("C declarations in the place of OLD or NEW"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Sides {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |name| matches.indices_of(name).into_iter().flatten();
        let texts = matches.get_many("C TEXT").into_iter().flatten().cloned().map(Side::Text);
        let mut sides: Vec<_> = places("C TEXT").zip(texts).collect();
        for name in ["OLD", "NEW"] {
            sides.extend(places(name).zip(matches.get_one(name).cloned().map(Side::Path)));
        }
        sides.sort_by_key(|(place, _)| *place);
        Ok(Self(sides.into_iter().map(|(_, side)| side).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|sides| *self = sides)
    }
}
