use c_layout::c_layout;

#[c_layout("struct A { int a; }", traget = "x86_64")]
#[repr(C)]
struct A {
    a: i32,
}

fn main() {}
