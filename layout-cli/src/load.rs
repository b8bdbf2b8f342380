//! Parses the inputs, and tells the user of whatever the parser had to skip.

use std::collections::HashSet;

use anyhow::Result;
use c_layout_core::{Config, Error, Host, Input, Unit};

use crate::output::{self, Status, counted};

/// How many skipped declarations of one unit are shown in full.
const PROBLEMS_SHOWN: usize = 20;

/// Reads units for one command, which may have several targets.
pub struct Loader {
    has_several_targets: bool,
    reported: HashSet<String>,
    status: Status,
}

impl Loader {
    pub fn new(target_count: usize) -> Loader {
        Loader { has_several_targets: target_count > 1, reported: HashSet::new(), status: Status::Fine }
    }

    /// Parses. A declaration that is skipped does not hide the others, but it is reported.
    pub fn load(&mut self, config: &Config, inputs: &[Input], host: &mut dyn Host) -> Result<Unit> {
        let unit = Unit::parse(config, inputs, host).map_err(|error| self.on_target(config, error.into()))?;
        let mut problems: Vec<&Error> = unit.problems().iter().collect();
        problems.retain(|problem| self.reported.insert(problem.to_string()));
        problems.sort_by_key(|problem| is_in_system_header(problem));
        for problem in problems.iter().take(PROBLEMS_SHOWN) {
            let message = format!("{:#}", self.on_target(config, (*problem).clone().into()));
            if is_in_system_header(problem) {
                output::warning(&format!("skipped a declaration in a system header: {message}"));
            } else {
                output::error(&message);
                self.status = Status::BadInput;
            }
        }
        if problems.len() > PROBLEMS_SHOWN {
            let rest = counted((problems.len() - PROBLEMS_SHOWN) as u64, "more declaration");
            output::warning(&format!("skipped {rest}"));
        }
        Ok(unit)
    }

    /// Names the target in `error`, where the user could not tell which it was.
    pub fn on_target(&self, config: &Config, error: anyhow::Error) -> anyhow::Error {
        if self.has_several_targets { error.context(format!("on {}", config.target.triple())) } else { error }
    }

    /// Bad input if any declaration outside the system's headers was skipped.
    pub fn status(&self) -> Status {
        self.status
    }
}

pub fn is_in_system_header(problem: &Error) -> bool {
    problem.position.as_ref().is_some_and(|position| position.is_system)
}
