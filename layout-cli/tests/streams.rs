//! How the program treats its streams and environment, and text that could be taken for markup.

use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};
use snapbox::cmd::{Command, cargo_bin};

fn c_layout(arguments: &[&str]) -> Command {
    let command = Command::new(cargo_bin!("c-layout")).args(arguments);
    ["C_LAYOUT_FLAGS", "NO_COLOR", "CLICOLOR_FORCE"].into_iter().fold(command, Command::env_remove)
}

fn stdout(command: Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// A struct with a non-ASCII name, in a file whose name has markup and a terminal's escape in it.
const AWKWARD: &str = "#line 1 \"<b>&\\\"*/\\033[31m.h\"\nstruct größe { char a; };\nstruct x { int a; } __attribute__((odd));\n";

#[test]
fn standard_input_is_read() {
    let show = c_layout(&["show", "-", "--format=json", "--target=i686-unknown-linux-gnu"]);
    let report: Value = serde_json::from_str(&stdout(show.stdin("struct A { char a; double b; };"))).unwrap();
    assert_eq!(report["records"][0]["size"], 12);
    assert_eq!(report["records"][0]["fields"][1]["bit_offset"], 32);
}

#[test]
#[cfg(target_os = "linux")]
fn a_pipe_from_the_shell_is_read() {
    assert_eq!(stdout(c_layout(&["eval", "N", "/dev/fd/0"]).stdin("#define N 3")), "3\n");
}

#[test]
fn the_environment_adds_flags() {
    assert_eq!(stdout(c_layout(&["eval", "A + B", "-DA=1"]).env("C_LAYOUT_FLAGS", "-D 'B=(2 * 3)'")), "7\n");
}

#[test]
fn colour_is_for_terminals_unless_forced_or_refused() {
    let show = || c_layout(&["show", "-e", "struct A { char a; int b; }"]);
    assert!(!stdout(show()).contains('\x1b'));
    let coloured = stdout(show().env("CLICOLOR_FORCE", "1"));
    assert!(
        coloured.contains("\x1b[36ma\x1b[0m\x1b[1m\x1b[31m...\x1b[0m\x1b[32mbbbb\x1b[0m"),
        "{coloured:?}"
    );
    assert!(!stdout(show().env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")).contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_verdict() {
    let enumerators = |first| {
        format!("enum {{ FIRST = {first}, {} }};", (0..20_000).map(|n| format!("E{n},")).collect::<String>())
    };
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("old.h"), enumerators(0)).unwrap();
    std::fs::write(dir.path().join("new.h"), enumerators(1)).unwrap();
    let mut child = std::process::Command::new(cargo_bin!("c-layout"))
        .args(["diff", "old.h", "new.h"])
        .current_dir(&dir)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn text_keeps_control_characters_from_the_terminal() {
    let text = stdout(c_layout(&["show", "-"]).stdin(AWKWARD));
    assert!(text.contains("struct größe  <b>&\"*/\\u{1b}[31m.h:1"), "{text}");

    let failed = c_layout(&["show", "-e", "#error \x1b[2J"]).assert().code(2);
    assert!(!failed.get_output().stderr.contains(&0x1b));
}

#[test]
fn json_holds_names_exactly() {
    let report: Value =
        serde_json::from_str(&stdout(c_layout(&["show", "-", "--format=json"]).stdin(AWKWARD))).unwrap();
    let record = &report["records"][0];
    assert_eq!(json!([record["name"], record["file"]]), json!(["struct größe", "<b>&\"*/\x1b[31m.h"]));
}

#[test]
fn svg_is_well_formed_and_holds_names_as_text() {
    let source = format!("{AWKWARD}struct y {{ union {{ int i; }} u[1]; char big[1000]; int b : 3; }};");
    let svg =
        stdout(c_layout(&["show", "-", "--format=svg", "--target=x86_64", "--target=i686"]).stdin(source));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> =
        document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
    for expected in ["struct größe", "union <anonymous>", "struct x is unsupported", "b (:3) at 1004:0"] {
        assert!(texts.iter().any(|text| text.contains(expected)), "{expected} is not in {texts:?}");
    }
}

/// `SNAPSHOTS=overwrite` redraws it.
#[test]
fn the_picture_in_the_manual_is_current() {
    let targets = ["--target=x86_64-unknown-linux-gnu", "--target=x86_64-pc-windows-msvc"];
    let show = c_layout(&["show", "tests/picture.h", "--format=svg"]).args(targets);
    show.assert().success().stdout_eq(snapbox::file!["../../docs/layout.svg": Text].raw());
}

#[test]
fn a_flag_cannot_end_the_comment_that_asserts_quotes_it_in() {
    let source = stdout(c_layout(&["asserts", "-e", "typedef char c", "-Ia*/b\nc"]));
    assert!(source.contains("/* Compile with: -Ia* /b\\nc */\n"), "{source}");
}

#[test]
fn targets_are_listed_with_their_facts() {
    assert!(stdout(c_layout(&["targets"])).lines().any(|line| line == "thumbv7em-none-eabihf"));
    let details = stdout(c_layout(&["targets", "--details"]));
    let row = details.lines().find(|line| line.starts_with("x86_64-pc-windows-msvc ")).unwrap();
    assert_eq!(
        row.split_whitespace().collect::<Vec<_>>()[1..],
        ["msvc", "little", "signed", "8", "4", "4", "8", "2"]
    );
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    for command in ["show", "eval", "diff", "asserts", "targets"] {
        assert!(stdout(c_layout(&[command, "--help"])).contains(&format!("\n  c-layout {command} ")));
    }
    assert!(stdout(c_layout(&["completions", "bash"])).contains("--old-flags"));
    assert_eq!(stdout(c_layout(&["--version"])), format!("c-layout {}\n", env!("CARGO_PKG_VERSION")));
}
