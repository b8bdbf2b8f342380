//! The files in `fixtures/` state, as static assertions, what real compilers make of them. The command
//! `fixtures` in the tools crate has those compilers confirm it.

use std::path::Path;

use c_layout_core::{Config, Flags, Input, SystemHost, Target, Unit};

fn holds(name: &str) {
    let base_dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join("fixtures");
    let source = std::fs::read_to_string(base_dir.join(name)).unwrap();
    let judges: Vec<&str> = source.lines().filter_map(|line| line.strip_prefix("// judge: ")).collect();
    assert!(!judges.is_empty());
    for judge in judges {
        let words = Flags::split(judge).unwrap();
        let mut config = Config::new(Target::from_triple(&words[0]).unwrap());
        config.compiler = words[1].parse().unwrap();
        config.flags = Flags::parse(&[&words[2..], &["-ffreestanding".to_owned()]].concat()).unwrap();
        config.base_dir = base_dir.clone();
        // In text, an assertion that cannot be evaluated is an error too.
        if let Err(error) = Unit::parse(&config, &[Input::Text(source.clone())], &mut SystemHost) {
            panic!("{name} on {judge}: {error}");
        }
    }
}

#[test]
fn declarators() {
    holds("declarators.c");
}

#[test]
fn initializers() {
    holds("initializers.c");
}

#[test]
fn attributes() {
    holds("attributes.c");
}

#[test]
fn pragmas() {
    holds("pragmas.c");
}

#[test]
fn microsoft() {
    holds("microsoft.c");
}

#[test]
fn c23() {
    holds("c23.c");
}

#[test]
fn constants() {
    holds("constants.c");
}

#[test]
fn classes() {
    holds("classes.cpp");
}

#[test]
fn namespaces() {
    holds("namespaces.cpp");
}
