//! The errors, word for word. After changing one, run with `TRYBUILD=overwrite` and read the difference.

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "each rustc words its part of an error differently")]
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
fn each_mistake_has_its_message() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
