//! The layout engine against answers recorded from real compilers, and against its own invariants.

mod invariants;
mod recorded;
mod refusals;
mod targets;

use c_layout_core::{Config, Flags, Input, MemoryHost, Target, Unit};

/// Reads C for `TARGET [COMPILER] [FLAGS..]`.
fn read(subject: &str, text: &str) -> Unit {
    let mut words = subject.split(' ').peekable();
    let mut config = Config::new(Target::resolve(words.next().unwrap(), None).unwrap());
    if let Some(compiler) = words.next_if(|word| !word.starts_with('-')) {
        config.compiler = compiler.parse().unwrap();
    }
    config.flags = Flags::parse(&words.map(str::to_owned).collect::<Vec<_>>()).unwrap();
    let input = Input::Bytes { name: "case.h".to_owned(), bytes: text.into() };
    Unit::parse(&config, &[input], &mut MemoryHost::default())
        .unwrap_or_else(|error| panic!("{subject}: {error}"))
}
