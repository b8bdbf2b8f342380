//! The preprocessor from the outside: text, files and flags in, tokens or an error out.

mod bad_input;
mod flags;
mod language;
mod microsoft;
mod search;

use c_layout_core::{Config, Error, Flags, Input, MemoryHost, Target, preprocess};

const LINUX: &str = "x86_64-unknown-linux-gnu";

/// Reads for `triple` in `/crate` on an x86-64 Linux machine, whatever runs the test.
fn config(triple: &str, flags: &str) -> Result<Config, Error> {
    let flags = Flags::parse(&Flags::split(flags)?)?;
    let base = Config::new(Target::from_triple(triple)?);
    Ok(Config { flags, base_dir: "/crate".into(), host_arch: "x86_64", host_os: "linux", ..base })
}

/// The tokens with a space between each two, or the error as it is shown.
fn run(triple: &str, flags: &str, host: &mut MemoryHost, source: impl AsRef<[u8]>) -> Result<String, String> {
    let input = Input::Bytes { name: "in.h".into(), bytes: source.as_ref().to_vec() };
    let output = config(triple, flags).and_then(|config| preprocess(&config, &[input], host));
    output.map(|output| output.tokens.join(" ")).map_err(|error| error.to_string())
}

fn tokens(triple: &str, flags: &str, source: impl AsRef<[u8]>) -> String {
    run(triple, flags, &mut MemoryHost::default(), source).unwrap()
}

#[track_caller]
fn assert_refused(result: Result<String, String>, reason: &str) {
    match result {
        Err(message) => assert!(message.contains(reason), "expected `{reason}` in: {message}"),
        Ok(tokens) => panic!("expected `{reason}`, but got: {tokens:.200}"),
    }
}
