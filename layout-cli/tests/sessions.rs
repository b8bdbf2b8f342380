//! Runs the commands in `sessions/*.md` and compares all that they print. Each runs in the `.in` folder of
//! the same name. The manual's examples run too.
//!
//! `TRYCMD=overwrite` records new output; confirm its numbers with `c-layout asserts` and gcc.

#[test]
fn sessions() {
    trycmd::TestCases::new()
        .env("C_LAYOUT_FLAGS", "")
        .env("NO_COLOR", "1")
        .case("tests/sessions/*.md")
        .case("../docs/program.md");
}
