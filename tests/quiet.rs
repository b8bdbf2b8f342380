//! Right bindings compile under the strictest lints. CI runs clippy on this file.
#![forbid(unsafe_code)]
#![deny(
    warnings,
    clippy::pedantic,
    unused_qualifications,
    unused_results,
    trivial_casts,
    single_use_lifetimes
)]

use c_layout::{c_const, c_layout, check_type};

#[c_layout("struct A < char a; int b; short c; >", target = "x86_64")]
#[c_layout("struct A { char a; int b; short c; }")]
#[repr(C)]
#[derive(Default)]
struct Sample {
    a: i8,
    b: i32,
    c: i16,
}

#[c_layout(
    "enum { LARGE = 1000000 }; enum kind { KIND_A }; union u { int i; float f; };
     struct old { unsigned bits : 3; void (*hook)(const struct old *); }"
)]
#[allow(dead_code)]
mod bindings {
    pub const LARGE: u32 = 1_000_000;

    #[repr(C)]
    pub enum Kind {
        A,
    }

    #[repr(C)]
    pub union U {
        pub i: i32,
        pub f: f32,
    }

    #[repr(C)]
    pub struct Old {
        #[deprecated]
        pub bits: u32,
        #[cfg(not(any()))]
        pub hook: Option<extern "C" fn(&Old)>,
    }
}

check_type!(bindings::U, "union u { int i; float f; }");

#[c_layout(header = "examples/upgrade/v1/queue.h")]
#[allow(dead_code)]
mod from_a_file {
    pub const QUEUE_MAX_DEPTH: u32 = 64;
}

#[test]
fn the_item_is_given_back_whole() {
    let Sample { a, b, c } = Sample { b: 7, ..Sample::default() };
    assert_eq!((a, b, c), (0, 7, 0));
    assert_eq!(size_of::<Sample>(), c_const!("sizeof(struct { char a; int b; short c; })"));
}
