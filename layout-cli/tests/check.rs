//! `c-layout check`, on small crates written the way that -sys crates are.
#![cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]

use std::fs;
use std::path::Path;

use snapbox::cmd::{Command, cargo_bin};
use snapbox::{IntoData, str};
use tempfile::TempDir;

const HEADER: &str = "\
struct point { int x; int y; };
struct secret { char tag; long count; };
typedef enum { MODE_READ, MODE_WRITE } mode;
#define LIMIT 16
int draw(const struct point *at, mode how);
int fill(double level);
";

const LIBRARY: &str = r#"
#[macro_use]
mod macros;
mod functions;
pub use functions::*;
use std::os::raw::c_int;

records! {
    pub struct point { pub x: c_int, pub y: c_int }
    pub struct secret { tag: u8, count: i32 }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum mode { #[default] MODE_READ, MODE_WRITE }

pub const LIMIT: usize = square(4);
pub const OURS: u8 = 1;

const fn square(n: usize) -> usize { assert!(n > 0, "not {{zero}}"); n * n }

pub static NAMES: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| vec![format!("{}", LIMIT)]);
thread_local!(static LAST: std::cell::Cell<i32> = std::cell::Cell::new(0));

pub fn names<'a>(point: &'a point) -> impl Iterator<Item = String> + 'a {
    [point.x].into_iter().map(|x| format!("{}", x)).collect::<Vec<_>>().into_iter()
}
"#;

const MACROS: &str = "macro_rules! records {
    ($(pub struct $name:ident { $($fields:tt)* })*) => { $(#[repr(C)] #[derive(Clone, Copy)] pub struct $name { $($fields)* })* };
}";

const FUNCTIONS: &str = r#"extern "C" {
    pub fn draw(at: *const crate::point, how: crate::mode) -> i32;
    #[cfg(feature = "fill")]
    pub fn fill(level: f32) -> i32;
}"#;

fn write(folder: &Path, files: &[(&str, &str)]) {
    for (path, text) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
}

fn sys_crate(edition: &str, more_manifest: &str) -> TempDir {
    let folder = TempDir::with_prefix("a sys crate ").unwrap();
    let manifest = format!(
        "[package]\nname = \"a-sys\"\nversion = \"1.0.0\"\nedition = \"{edition}\"\n[features]\nfill = []\n{more_manifest}"
    );
    let files = [
        ("Cargo.toml", manifest.as_str()),
        ("include/a.h", HEADER),
        ("src/lib.rs", LIBRARY),
        ("src/macros.rs", MACROS),
        ("src/functions.rs", FUNCTIONS),
    ];
    write(folder.path(), &files);
    folder
}

fn check(folder: &Path, arguments: &str) -> Command {
    Command::new(cargo_bin!("c-layout"))
        .current_dir(folder)
        .env_remove("CARGO_TARGET_DIR")
        .arg("check")
        .args(arguments.split_whitespace())
}

#[test]
fn it_sees_through_macros_and_into_private_fields_and_writes_nothing() {
    let folder = sys_crate("2021", "");
    check(folder.path(), "--header a.h -Iinclude --features fill")
        .assert()
        .code(1)
        .stdout_eq(str![[r#"
mismatch: `fill` does not match `fill` (include/a.h:6) on x86_64-unknown-linux-gnu
  > parameter 1, `level`: C has `double`, 8 bytes; Rust has `f32`, 4 bytes
  help: use `f64` for parameter 1, `level`

mismatch: `secret` does not match `struct secret` (include/a.h:2) on x86_64-unknown-linux-gnu
    field    C                         Rust
    tag      char  at 0, 1 byte        at 0, 1 byte, u8
  > count    long  at 8, 8 bytes       at 4, 4 bytes, i32
  > (whole)        16 bytes, align 8   8 bytes, align 4
  help: use `core::ffi::c_long` for `count`

unchecked: `OURS`: C has no constant `OURS`
  help: add the header that declares an item, give its C name with `--rename`, or accept it with `--skip`

x86_64-unknown-linux-gnu: 6 checked, 2 mismatched, 1 unchecked, 0 skipped
  1 unchecked: C has no constant X

"#]])
        .stderr_eq(str![[r#"
    Building what a-sys needs for x86_64-unknown-linux-gnu
     Reading a-sys and its headers
    Checking 8 items

"#]]);
    let mut names: Vec<_> =
        fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["Cargo.toml", "include", "src"]);
}

#[test]
fn json_has_a_line_for_the_target() {
    let folder = sys_crate("2015", "");
    write(folder.path(), &[("src/lib.rs", LIBRARY.split("pub static NAMES").next().unwrap())]);
    check(folder.path(), "--header include/a.h --format json --skip secret").assert().code(1).stdout_eq(
        str![[r#"
{"target":"x86_64-unknown-linux-gnu","checked":4,"skipped":1,"mismatches":[],"unchecked":[{"item":"OURS","reason":"C has no constant `OURS`"}]}

"#]]
        .raw(),
    );
}

#[test]
fn settings_can_live_in_the_manifest() {
    let settings = "[package.metadata.c-layout]\nheader = \"a.h\"\nflags = \"-Iinclude\"\nskip = [\"secret.count\", \"OURS\"]";
    let folder = sys_crate("2018", settings);
    write(folder.path(), &[("include/a.h", &HEADER.replace("long count", "float count"))]);
    check(&folder.path().join("src"), "").assert().success().stdout_eq(str![[r#"
x86_64-unknown-linux-gnu: 5 checked, 0 mismatched, 0 unchecked, 1 skipped

"#]]);
}

#[test]
fn each_edition_works_with_and_without_std() {
    for edition in ["2015", "2018", "2024"] {
        for start in ["#![no_std]", "extern crate core;"] {
            let folder = sys_crate(edition, "");
            write(
                folder.path(),
                &[("src/lib.rs", &format!("{start} pub const LIMIT: core::ffi::c_int = 16;"))],
            );
            check(folder.path(), "--header include/a.h").assert().success();
        }
    }
}

#[test]
fn the_build_script_is_heeded() {
    let folder = sys_crate("2021", "");
    let script = r#"fn main() {
        let out = std::env::var("OUT_DIR").unwrap();
        std::fs::write(format!("{out}/made.h"), "extern long made;").unwrap();
        std::fs::write(format!("{out}/made.rs"), "extern \"C\" { pub static mut made: i32; }").unwrap();
        println!("cargo:include={out}\ncargo:rustc-cfg=generated");
    }"#;
    write(
        folder.path(),
        &[
            ("build.rs", script),
            ("src/lib.rs", r#"#[cfg(generated)] include!(concat!(env!("OUT_DIR"), "/made.rs"));"#),
        ],
    );
    check(folder.path(), "--header made.h")
        .assert()
        .code(1)
        .stdout_eq("mismatch: `made` does not match `made` ([..]made.h:1) on [..]\n...");
}

#[test]
fn a_crate_with_no_bindings_is_no_success() {
    let folder = sys_crate("2024", "");
    write(folder.path(), &[("src/lib.rs", "#![no_std]")]);
    check(folder.path(), "--header include/a.h").assert().code(1).stdout_eq(str![[r#"
x86_64-unknown-linux-gnu: 0 checked, 0 mismatched, 0 unchecked, 0 skipped
  the crate has no bindings here; does it need `--features`?

"#]]);
}

#[test]
fn bad_input_is_status_2() {
    let folder = sys_crate("2021", "[package.metadata.c-layout]\nhedaer = \"a.h\"");
    let fails = |arguments, wanted: &str| {
        let output = check(folder.path(), arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && said.contains(wanted) && output.stdout.is_empty(),
            "{said}"
        );
    };
    fails("--header include/a.h", "unknown field `hedaer`");
    write(folder.path(), &[("Cargo.toml", "[package]\nname = \"a-sys\"\nedition = \"2021\"")]);
    fails("", "give `--header`");
    fails("--header missing.h", "cannot find the header `missing.h`");
    fails("--header include/a.h --manifest-path nowhere/Cargo.toml", "cannot read nowhere/Cargo.toml");
    fails("--header include/a.h --features nope", "nope");
    fails("--header include/a.h --rename point", "--rename point=c_name");
    write(folder.path(), &[("src/lib.rs", "pub struct A(Missing);")]);
    fails("--header include/a.h", "Missing");
}

/// A crate of these files, whose manifest ends in `more_manifest`.
fn small_crate(more_manifest: &str, files: &[(&str, &str)]) -> TempDir {
    let folder = sys_crate("2021", more_manifest);
    write(folder.path(), files);
    folder
}

const INT_RECORD: (&str, &str) = ("src/lib.rs", "#[repr(C)] pub struct S { pub a: i32 }");

#[test]
fn variables_that_the_build_script_sets_are_heeded() {
    let header = "#ifdef W\nstruct S { long a; };\n#else\nstruct S { int a; };\n#endif";
    let script =
        r#"fn main() { println!("cargo:rustc-env=C_LAYOUT_FLAGS=-DW\ncargo:rustc-env=CPATH=include"); }"#;
    let folder = small_crate("", &[INT_RECORD, ("include/a.h", header), ("build.rs", script)]);
    check(folder.path(), "--header a.h").assert().code(1).stdout_eq("mismatch: `S` [..]a.h:2[..]\n...");
}

#[test]
fn a_header_in_the_manifest_and_on_the_command_line_is_read_once() {
    let settings = "[package.metadata.c-layout]\nheader = \"a.h\"\nflags = \"-Iinclude\"";
    let folder = small_crate(settings, &[INT_RECORD, ("include/a.h", "struct S { int a; };")]);
    check(folder.path(), "--header a.h -p a-sys -pthread").assert().success();
    check(folder.path(), "--header include/a.h").assert().success();
}

#[test]
fn a_dependency_can_be_given_a_feature() {
    let library = r#"#[cfg(feature = "w")] pub type I = i64; #[cfg(not(feature = "w"))] pub type I = i32;"#;
    let files = [
        ("src/lib.rs", "#[repr(C)] pub struct S { pub a: other::I }"),
        ("include/a.h", "struct S { long a; };"),
        ("ty/Cargo.toml", "[package]\nname = \"ty\"\nedition = \"2021\"\n[features]\nw = []"),
        ("ty/src/lib.rs", library),
    ];
    let folder =
        small_crate("[dependencies]\nother = { package = \"ty\", path = \"ty\", optional = true }", &files);
    check(folder.path(), "--header include/a.h --features other").assert().code(1);
    check(folder.path(), "--header include/a.h --features other/w,a-sys/fill").assert().success();
    check(folder.path(), "--header include/a.h --features nope/w")
        .assert()
        .code(2)
        .stderr_eq("[..]no dependency `nope`\n");
}

#[test]
fn a_target_that_is_not_installed_is_named() {
    // rustup has no standard library for a target of tier 3.
    let folder = small_crate("", &[INT_RECORD, ("include/a.h", "struct S { int a; };")]);
    check(folder.path(), "--header include/a.h --target x86_64-unknown-openbsd")
        .assert()
        .code(2)
        .stderr_eq("...\nerror: Rust's standard library for x86_64-unknown-openbsd is not installed\n...");
}

#[test]
fn a_crate_may_use_c_layout_itself_under_any_name() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let library = r#"
        #[repr(C)] pub struct N { pub p: cl::PointerIntPair<*mut N, 2> }
        #[cl::c_layout(header = "include/a.h", crate = cl)] #[repr(C)] pub struct S { #[c_layout(name = "a")] pub b: i32 }
        #[repr(C)] pub struct Wrong { pub a: cl::PointerIntPair<*mut N, 2> }
        pub const K: u8 = cl::c_const!("1");"#;
    let header = "struct N { struct N *p; }; struct S { int a; }; struct Wrong { double a; };\n#define K 1";
    let lock = fs::read_to_string(checkout.join("Cargo.lock")).unwrap();
    let folder = small_crate(
        &format!("[dependencies]\ncl = {{ package = \"c-layout\", path = {checkout:?} }}"),
        &[("src/lib.rs", library), ("include/a.h", header), ("Cargo.lock", &lock)],
    );
    check(folder.path(), "--header include/a.h --target-dir")
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("uses-c-layout"))
        .env("CARGO_NET_OFFLINE", "true")
        .assert()
        .code(1)
        .stdout_eq("mismatch: `Wrong` [..]\n...\n[..]: 4 checked, 1 mismatched, 0 unchecked, 0 skipped\n");
}
