//! Derives `queries.txt` by asking the compilers about each name in `names.txt`, and checks our answers.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Result, ensure};
use c_layout_core::{Compiler, Input, MemoryHost, preprocess};

use crate::{HOST, Sample, sample};

/// Paragraphs of `OPERATORS: NAMES`.
const NAMES: &str = include_str!("names.txt");

const DIALECTS: [(Compiler, &str); 4] =
    [(Compiler::Gcc, "c"), (Compiler::Gcc, "c++"), (Compiler::Clang, "c"), (Compiler::Clang, "c++")];

fn questions() -> Vec<(&'static str, &'static str)> {
    let mut questions = Vec::new();
    for (operators, names) in NAMES.split("\n\n").filter_map(|paragraph| paragraph.split_once(':')) {
        for operator in operators.split(' ') {
            questions.extend(names.split_whitespace().map(|name| (operator, name)));
        }
    }
    questions
}

/// C text that comes to one number for each question.
fn source() -> String {
    let ask = |(operator, name)| format!("#ifdef {operator}\n{operator}({name})\n#else\n0\n#endif\n");
    questions().into_iter().map(ask).collect()
}

fn dialect(compiler: Compiler, language: &str, flags: &str) -> Result<Sample> {
    sample(HOST, compiler, &format!("-x{language} {flags}"))
}

fn live(sample: &Sample) -> Result<Vec<String>> {
    let output = String::from_utf8(sample.judge.run(&["-E", "-P"], &source())?)?;
    Ok(output.split_whitespace().map(|answer| answer.trim_end_matches('L').to_owned()).collect())
}

pub fn derive() -> Result<String> {
    let mut columns = Vec::new();
    for (compiler, language) in DIALECTS {
        let mut with_declspec = dialect(compiler, language, "")?;
        if compiler == Compiler::Clang {
            with_declspec.judge = with_declspec.judge.with_flags(["-fdeclspec"]);
        }
        columns.push(live(&with_declspec)?);
    }
    let mut rows: BTreeMap<String, String> = BTreeMap::new();
    for (index, (operator, name)) in questions().into_iter().enumerate() {
        let answers: Vec<&str> = columns.iter().map(|column| &*column[index]).collect();
        // Nearly every word is an identifier, so the table lists those that are not.
        let (operator, usual) =
            if operator == "__is_identifier" { ("keyword", "1") } else { (operator, "0") };
        for (place, (compiler, language)) in DIALECTS.into_iter().enumerate() {
            let answer = answers[place];
            let is_either_language = answer == answers[place ^ 1];
            let is_everywhere = usual == "0" && answers.iter().all(|&other| other == answer);
            let is_first = !(is_either_language && place % 2 == 1 || is_everywhere && place > 0);
            if answer != usual && is_first && (usual == "0" || compiler == Compiler::Clang) {
                let compiler = if is_everywhere { "*".into() } else { compiler.to_string() };
                let (language, value) = (
                    if is_either_language { "*" } else { language },
                    if usual == "0" { answer } else { "1" },
                );
                write!(
                    rows.entry(format!("{compiler} {language} {operator} {value}")).or_default(),
                    " {name}"
                )?;
            }
        }
    }
    Ok(rows.iter().map(|(head, names)| format!("{head}:{names}\n")).collect())
}

pub fn compare() -> Result<()> {
    for (compiler, language) in DIALECTS {
        let sample = dialect(compiler, language, "")?;
        let ours = preprocess(&sample.config, &[Input::Text(source())], &mut MemoryHost::default())?.tokens;
        for ((operator, name), (ours, theirs)) in questions().into_iter().zip(ours.iter().zip(live(&sample)?))
        {
            ensure!(*ours == theirs, "{}: {operator}({name}) is {theirs}, not {ours}", sample.judge);
        }
    }
    println!("{} queries agree in each of {} dialects", questions().len(), DIALECTS.len());
    Ok(())
}
