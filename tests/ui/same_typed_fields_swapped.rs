use c_layout::c_layout;

#[c_layout("struct A { int width; int height; }")]
#[repr(C)]
struct A {
    height: i32,
    width: i32,
}

fn main() {}
