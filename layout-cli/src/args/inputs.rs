//! The arguments that say which C to read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use c_layout_core::{Input, MAX_FILE_SIZE};

#[derive(clap::Args)]
pub struct Inputs {
    /// A path, a header on the include path, or - for standard input. Several are read in order, as one unit
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,

    /// The same as INPUT, under the name that the macro gives it
    #[arg(long = "header", value_name = "INPUT")]
    headers: Vec<PathBuf>,

    /// C declarations, read after any INPUT
    #[arg(short = 'e', value_name = "C TEXT", allow_hyphen_values = true)]
    texts: Vec<String>,
}

impl Inputs {
    /// The inputs, of which there may be none.
    pub fn read_any(&self) -> Result<Vec<Input>> {
        let files = self.paths.iter().chain(&self.headers).map(|path| input_named(path));
        files.chain(self.texts.iter().map(|text| Ok(Input::Text(text.clone())))).collect()
    }

    /// The inputs, of which there must be one.
    pub fn read(&self) -> Result<Vec<Input>> {
        let inputs = self.read_any()?;
        ensure!(!inputs.is_empty(), "no C to read: give a header, `-` for standard input, or `-e 'C text'`");
        Ok(inputs)
    }
}

/// The input that one argument names.
pub fn input_named(path: &Path) -> Result<Input> {
    match path.to_str() {
        Some("-") => read_stream("<stdin>", io::stdin()),
        Some(name) if path.is_relative() && !path.exists() => Ok(Input::Header(name.into())),
        Some(name) if is_unnamed_pipe(path) => {
            read_stream(name, File::open(path).with_context(|| format!("cannot open {name}"))?)
        }
        _ => Ok(Input::File(path.into())),
    }
}

/// A shell's `<(command)` exists and has no real path. A named pipe has one, and may never have a writer.
fn is_unnamed_pipe(path: &Path) -> bool {
    path.exists() && path.canonicalize().is_err()
}

fn read_stream(name: &str, stream: impl Read) -> Result<Input> {
    let mut bytes = Vec::new();
    stream
        .take(MAX_FILE_SIZE as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() <= MAX_FILE_SIZE, "{name} is over the limit of {} MB", MAX_FILE_SIZE >> 20);
    Ok(Input::Bytes { name: name.into(), bytes })
}
