//! The cases in `tests/cases` that hold on this machine. The `cases` tool tries those for other targets.
#![cfg(target_pointer_width = "64")]

use c_layout_tools::{rustc_print, try_cases};

#[test]
fn wrong_bindings_are_caught_and_right_ones_accepted() -> anyhow::Result<()> {
    try_cases(&rustc_print("host-tuple")?).map(drop)
}
