//! The arguments that say which C to read.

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
    Ok(match path.to_str() {
        Some("-") => Input::Bytes { name: "<stdin>".into(), bytes: read_stdin()? },
        Some(name) if path.is_relative() && !path.exists() => Input::Header(name.into()),
        _ => Input::File(path.into()),
    })
}

fn read_stdin() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(MAX_FILE_SIZE as u64 + 1)
        .read_to_end(&mut bytes)
        .context("cannot read standard input")?;
    ensure!(bytes.len() <= MAX_FILE_SIZE, "standard input is over the limit of {} MB", MAX_FILE_SIZE >> 20);
    Ok(bytes)
}
