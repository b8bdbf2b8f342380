//! The cases in `tests/cases` that hold on this machine. The `cases` tool tries those for other targets.

use c_layout_tools::{Case, rustc_print, try_cases};

#[test]
fn wrong_bindings_are_caught_and_right_ones_accepted() -> anyhow::Result<()> {
    let (cases, host) = (Case::all()?, rustc_print("host-tuple")?);
    let holds_here =
        |case: &&Case| case.target.as_ref().map_or(size_of::<usize>() == 8, |target| *target == host);
    try_cases(&cases.iter().filter(holds_here).collect::<Vec<_>>(), &host).map(drop)
}
