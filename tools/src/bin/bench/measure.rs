//! Runs commands in turn, and takes the medians of what they cost.

use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// How long one run takes, which decides how many there are.
#[derive(Clone, Copy)]
pub enum Pace {
    Milliseconds,
    /// A rebuild. An untimed run comes first, and builds the dependencies.
    Rebuild,
    /// A build from clean, which needs no such run.
    Seconds,
    /// A build from clean that compiles a C library.
    Minute,
}

/// One command in a row.
pub struct Contender {
    label: String,
    command: Command,
    prepare: Box<dyn Fn(u32) -> Result<()>>,
    /// Text that the output must hold, in place of a status of 0.
    verdict: Option<&'static str>,
}

impl Contender {
    pub fn new(label: impl Into<String>, command: Command) -> Contender {
        Contender { label: label.into(), command, prepare: Box::new(|_| Ok(())), verdict: None }
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Contender {
        self.command.env(name, value);
        self
    }

    /// Gives it something to do before each run, untimed. That gets the number of the run.
    pub fn after(self, prepare: impl Fn(u32) -> Result<()> + 'static) -> Contender {
        Contender { prepare: Box::new(prepare), ..self }
    }

    /// Lets it fail, provided that it gets as far as printing `verdict`.
    pub fn printing(self, verdict: &'static str) -> Contender {
        Contender { verdict: Some(verdict), ..self }
    }

    fn run(&mut self, number: u32) -> Result<Cost> {
        (self.prepare)(number)?;
        let mut log = tempfile::tempfile()?;
        let stdout = if self.verdict.is_some() { log.try_clone()?.into() } else { Stdio::null() };
        self.command.stdin(Stdio::null()).stdout(stdout).stderr(log.try_clone()?);

        // On Linux a child's peak memory starts from ours, which this resets. Elsewhere there is no such file.
        let _ = std::fs::write("/proc/self/clear_refs", "5");

        let start = Instant::now();
        let used = self.command.spawn().with_context(|| format!("cannot run {:?}", self.command))?.wait4()?;
        let wall = start.elapsed();

        let output = read_back(&mut log)?;
        let is_done = self.verdict.map_or(used.status.success(), |verdict| output.contains(verdict));
        ensure!(is_done, "{:?} ended with {}:\n{output:.4000}", self.command, used.status);
        Ok(Cost { wall, cpu: used.rusage.utime + used.rusage.stime, peak_bytes: used.rusage.maxrss })
    }
}

fn read_back(log: &mut File) -> Result<String> {
    let mut bytes = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub struct Cost {
    pub wall: Duration,
    pub cpu: Duration,
    /// Of the largest single process.
    pub peak_bytes: u64,
}

/// Each contender's label and median cost.
pub fn medians(mut contenders: Vec<Contender>, pace: Pace, runs: Option<u32>) -> Result<Vec<(String, Cost)>> {
    let (warm_ups, usual_runs) = match pace {
        Pace::Milliseconds => (1, 9),
        Pace::Rebuild => (1, 3),
        Pace::Seconds => (0, 3),
        Pace::Minute => (0, 1),
    };
    let mut costs: Vec<Vec<Cost>> = contenders.iter().map(|_| Vec::new()).collect();
    for number in 0..warm_ups + runs.unwrap_or(usual_runs) {
        for (contender, costs) in contenders.iter_mut().zip(&mut costs) {
            let cost = contender.run(number)?;
            costs.extend((number >= warm_ups).then_some(cost));
        }
    }
    let middle = |costs: &[Cost]| Cost {
        wall: median(costs, |cost| cost.wall),
        cpu: median(costs, |cost| cost.cpu),
        peak_bytes: median(costs, |cost| cost.peak_bytes),
    };
    Ok(contenders
        .into_iter()
        .zip(costs)
        .map(|(contender, costs)| (contender.label, middle(&costs)))
        .collect())
}

fn median<T: Ord + Copy>(costs: &[Cost], part: fn(&Cost) -> T) -> T {
    let mut values: Vec<T> = costs.iter().map(part).collect();
    values.sort_unstable();
    values[values.len() / 2]
}
