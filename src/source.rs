//! The source of `judge`, which `c-layout check` compiles for the crate and target that it audits.

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("judge/", $name)))),*] };
}

/// Each file's name and text.
pub const SOURCE: &[(&str, &str)] = files! {
    "advice.rs" "c_type.rs" "callback.rs" "compare.rs" "constant.rs" "convention.rs" "enumeration.rs"
    "explain.rs" "fit.rs" "known.rs" "linkage.rs" "message.rs" "mod.rs" "placement.rs" "probe.rs" "record.rs"
    "report.rs" "shape.rs" "shared.rs" "spec.rs" "table.rs" "typed.rs"
};
