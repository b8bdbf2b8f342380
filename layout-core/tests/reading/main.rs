//! Text in, answers out: what a `Unit` makes of good C and of bad.

mod constants;
mod declarations;
mod limits;
mod mutations;
mod passing;
mod recovery;
mod text;

use c_layout_core::{Config, Error, Flags, Input, MemoryHost, NoLayout, Target, Type, Unit, Value};

/// `setup` is a triple, then perhaps a compiler, then flags.
fn config(setup: &str) -> Config {
    let mut words = Flags::split(setup).unwrap();
    let mut config = Config::new(Target::resolve(&words.remove(0), None).unwrap());
    if words.first().is_some_and(|word| !word.starts_with('-')) {
        config.compiler = words.remove(0).parse().unwrap();
    }
    config.flags = Flags::parse(&words).unwrap();
    config
}

const LINUX: &str = "x86_64";
const CPP: &str = "x86_64 -x c++";

fn text(setup: &str, source: &str) -> Result<Unit, Error> {
    Unit::parse(&config(setup), &[Input::Text(source.into())], &mut MemoryHost::default())
}

fn try_file(setup: &str, source: &[u8]) -> Result<Unit, Error> {
    let input = Input::Bytes { name: "a.h".into(), bytes: source.into() };
    Unit::parse(&config(setup), &[input], &mut MemoryHost::default())
}

fn file(setup: &str, source: &str) -> Unit {
    try_file(setup, source.as_bytes()).unwrap()
}

fn int(unit: &mut Unit, expression: &str) -> i128 {
    match unit.eval(expression) {
        Ok(constant) => match constant.value {
            Value::Int(value) => value,
            other => panic!("{expression} is {other:?}"),
        },
        Err(error) => panic!("{expression}: {error}"),
    }
}

/// Why there is no usable type, object or constant of this name, or `None` if there is one.
fn refusal(unit: &mut Unit, name: &str) -> Option<String> {
    if let Some(object) = unit.object(name) {
        let Type::Unsupported(reason) = unit.types()[object.ty] else { return None };
        return Some(unit.types()[reason].clone());
    }
    if unit.enumerator(name).is_some() {
        return None;
    }
    match unit.type_named(name).map(|ty| unit.layout(ty)) {
        Ok(Ok(_)) => None,
        Ok(Err(NoLayout::Unsupported(reason))) => Some(reason),
        Ok(Err(NoLayout::Incomplete)) => Some("incomplete".into()),
        Err(error) => Some(unit.problem_naming(name).unwrap_or(&error).message.clone()),
    }
}
