use c_layout::c_layout;

#[c_layout]
#[repr(C)]
struct A {
    a: i32,
}

fn main() {}
