use c_layout::c_layout;

#[c_layout("struct A { long a; }", target = "i686")]
#[repr(C)]
struct A {
    a: core::ffi::c_long,
}

fn main() {}
