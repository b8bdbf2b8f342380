use c_layout::c_layout;

#[c_layout("struct A { int a; }", flags = "-fmade-up")]
#[repr(C)]
struct A {
    a: i32,
}

fn main() {}
