//! One target, compiler and set of flags: our side and the real compiler's.

use std::fmt;

use anyhow::Result;
use c_layout_core::{Compiler, Config, Error, Flags, Input, MemoryHost, Target, Unit};
use c_layout_tools::{Judge, Probe, Shape};

pub struct Subject {
    pub config: Config,
    judge: Judge,
    flags: String,
}

impl Subject {
    /// Reads `TARGET [COMPILER] [FLAGS..]`. The compiler defaults to the target's usual one.
    pub fn parse(text: &str) -> Result<Subject> {
        let mut words = text.split_whitespace().peekable();
        let mut config = Config::new(Target::resolve(words.next().unwrap_or_default(), None)?);
        if let Some(compiler) = words.next_if(|word| !word.starts_with('-')) {
            config.compiler = compiler.parse::<Compiler>()?;
        }
        config.target.check_compiler(config.compiler)?;
        let flags: Vec<String> = words.map(str::to_owned).collect();
        config.flags = Flags::parse(&flags)?;
        let mut judge = Judge::new(config.target, config.compiler)?.with_flags(&flags);
        if config.abi().is_cpp() {
            judge = judge.with_flags(["-fno-access-control"]);
        }
        Ok(Subject { config, judge, flags: flags.join(" ") })
    }

    /// The compiler's layouts.
    pub fn shapes(&self, source: &str, probes: &[Probe]) -> Result<Vec<Shape>> {
        Ok(self.judge.shapes(source, probes)?.into_iter().map(|shape| self.comparable(shape)).collect())
    }

    /// `-fpack-struct` leaves no plain struct in which to place a type, so `_Alignof` stands for that.
    pub fn comparable(&self, shape: Shape) -> Shape {
        if self.flags.contains("-fpack-struct") {
            Shape { align: shape.standard_align, ..shape }
        } else {
            shape
        }
    }

    /// Our reading of some text.
    pub fn read(&self, text: &str) -> Result<Unit, Error> {
        let input = Input::Bytes { name: "case.h".to_owned(), bytes: text.into() };
        Unit::parse(&self.config, &[input], &mut MemoryHost::default())
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{} {} {}", self.config.target, self.config.compiler, self.flags).trim_end())
    }
}
