//! The options that say how C is to be read: for which targets, as which compiler, with which flags.

use std::env::{self, VarError};

use anyhow::{Context, Result, anyhow, bail};
use c_layout_core::{Compiler, Config, Flags, Target};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::bare_flags::C_FLAG;

/// The target that this program runs on.
pub const HOST_TRIPLE: &str = env!("HOST_TRIPLE");

pub const FLAGS_VARIABLE: &str = "C_LAYOUT_FLAGS";

#[derive(clap::Args)]
pub struct Compilation {
    /// A Rust target triple, or a bare architecture such as i686 [default: this machine]
    #[arg(long = "target", value_name = "TARGET")]
    pub targets: Vec<String>,

    /// Whose rules and predefined macros to follow [default: the target's usual compiler]
    #[arg(long, value_parser = PossibleValuesParser::new(["gcc", "clang", "msvc"]).try_map(|name| name.parse::<Compiler>()))]
    pub compiler: Option<Compiler>,

    /// C flags in one string. They may also be given bare (-I dir -DX=1 -std=c11), or in C_LAYOUT_FLAGS
    #[arg(long, allow_hyphen_values = true)]
    flags: Vec<String>,

    #[arg(long = C_FLAG, hide = true)]
    bare_flags: Vec<String>,
}

impl Compilation {
    /// The targets, each once. With none named, the host.
    pub fn resolved_targets(&self) -> Result<Vec<Target>> {
        if self.targets.is_empty() {
            return Ok(vec![Target::from_triple(HOST_TRIPLE)?]);
        }
        let mut targets = Vec::new();
        for name in &self.targets {
            let target = Target::resolve(name, Some(HOST_TRIPLE)).map_err(|_| {
                anyhow!(
                    "unknown target `{name}`: name a Rust triple with the same C ABI, as in `--target {}`, \
                     or a bare architecture; `c-layout targets` lists them",
                    Target::nearest_triple(name)
                )
            })?;
            if !targets.contains(&target) {
                targets.push(target);
            }
        }
        Ok(targets)
    }

    /// The target of a command that works on one.
    pub fn only_target(&self) -> Result<Target> {
        match self.resolved_targets()?[..] {
            [target] => Ok(target),
            _ => bail!("this command takes one `--target`; run it once for each"),
        }
    }

    /// The C flags on the command line, word by word.
    pub fn flag_words(&self) -> Result<Vec<String>> {
        let mut words = Vec::new();
        for flags in &self.flags {
            words.extend(Flags::split(flags)?);
        }
        words.extend_from_slice(&self.bare_flags);
        Ok(words)
    }

    /// Those, and then the environment's.
    pub fn all_flag_words(&self) -> Result<Vec<String>> {
        let mut words = self.flag_words()?;
        match env::var(FLAGS_VARIABLE) {
            Err(VarError::NotPresent) => {}
            value => words.extend(Flags::split(&value.context(FLAGS_VARIABLE)?).context(FLAGS_VARIABLE)?),
        }
        Ok(words)
    }

    /// How to read C for `target`, with the flags in `first` before all others.
    pub fn config(&self, target: Target, first: &str) -> Result<Config> {
        let words = [Flags::split(first)?, self.all_flag_words()?].concat();
        let mut config = Config::new(target);
        config.compiler = self.compiler.unwrap_or(config.compiler);
        config.flags = Flags::parse(&words)?;
        config.base_dir = env::current_dir().context("cannot find the current directory")?;
        Ok(config)
    }
}
