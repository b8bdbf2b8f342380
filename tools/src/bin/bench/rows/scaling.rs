//! The same work at one size and at ten times that.

use anyhow::Result;

use super::{ATTRIBUTE, Row, module, user};
use crate::measure::{Contender, Pace};
use crate::scratch::Scratch;
use crate::synthetic::{self, Structs};

/// Makes the contender for a size. It is given a name for its files that no other has.
type Work = fn(&Scratch, &str, usize) -> Result<Contender>;

pub fn rows() -> Vec<Row> {
    let row = |name: &'static str, size: usize, pace, work: Work| {
        Row::new(format!("scaling/{name}"), "10 or less", pace, move |scratch| {
            [size, size * 10].into_iter().map(|size| work(scratch, &format!("{name}-{size}"), size)).collect()
        })
    };
    vec![
        row("show-records", 2000, Pace::Milliseconds, |scratch, name, count| {
            show(scratch, name, count, &Structs { count, fields: 10 }.c())
        }),
        row("show-fields", 10_000, Pace::Milliseconds, |scratch, name, fields| {
            show(scratch, name, fields, &Structs { count: 1, fields }.c())
        }),
        row("show-macros", 10_000, Pace::Milliseconds, |scratch, name, count| {
            show(scratch, name, count, &synthetic::macros(count))
        }),
        row("show-includes", 500, Pace::Milliseconds, |scratch, name, count| {
            (0..count)
                .try_for_each(|n| scratch.write(&format!("{name}/h{n}.h"), &synthetic::guarded_header(n)))?;
            show(
                scratch,
                name,
                count,
                &(0..count).map(|n| format!("#include \"h{n}.h\"\n")).collect::<String>(),
            )
        }),
        row("diff-records", 1000, Pace::Milliseconds, |scratch, name, count| {
            let (old, new, text) =
                (format!("{name}/old.h"), format!("{name}/new.h"), Structs { count, fields: 10 }.c());
            scratch.write(&old, &text)?;
            scratch.write(&new, &text.replace("float", "double"))?;
            Ok(Contender::new(count.to_string(), scratch.program(&["diff", &old, &new])?)
                .printing("Breaking changes"))
        }),
        row("macro-records", 200, Pace::Rebuild, |scratch, name, count| {
            let structs = Structs { count, fields: 10 };
            check(scratch, name, count, structs, &module(ATTRIBUTE, &structs.rust("")))
        }),
        row("macro-fields", 200, Pace::Rebuild, |scratch, name, fields| {
            let structs = Structs { count: 1, fields };
            check(scratch, name, fields, structs, &structs.rust(ATTRIBUTE))
        }),
        row("macro-attributes", 100, Pace::Rebuild, |scratch, name, count| {
            let structs = Structs { count, fields: 10 };
            check(scratch, name, count, structs, &structs.rust(ATTRIBUTE))
        }),
    ]
}

fn show(scratch: &Scratch, name: &str, size: usize, header: &str) -> Result<Contender> {
    let path = format!("{name}/main.h");
    scratch.write(&path, header)?;
    Ok(Contender::new(size.to_string(), scratch.program(&["show", &path, "--all"])?))
}

fn check(scratch: &Scratch, name: &str, size: usize, structs: Structs, source: &str) -> Result<Contender> {
    Ok(user(scratch, name, &structs.c(), source)?.full_check(&size.to_string()))
}
