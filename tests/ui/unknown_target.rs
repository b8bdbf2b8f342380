use c_layout::c_layout;

#[c_layout("struct A { int a; }", target = "x86_64-linux")]
#[repr(C)]
struct A {
    a: i32,
}

fn main() {}
