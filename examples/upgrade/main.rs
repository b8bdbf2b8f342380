//! Shows a library upgrade breaking the build. These bindings were written for version 1 of a small C library:
//!
//! ```text
//! cargo run --example upgrade
//! C_LAYOUT_FLAGS=-Iexamples/upgrade/v2 cargo run --example upgrade
//! ```
//!
//! The second command puts version 2 first on the include path, and fails on the two things that it changed.
#![allow(unsafe_code, reason = "an extern block is unsafe to declare")]

mod bindings;

c_layout::check_file!(
    "examples/upgrade/bindings.rs",
    module = bindings,
    header = "queue.h",
    flags = "-isystem examples/upgrade/v1"
);

fn main() {
    println!("The bindings match queue.h.");
}
