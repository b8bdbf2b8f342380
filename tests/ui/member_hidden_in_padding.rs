use c_layout::c_layout;

#[c_layout("struct A { char a; char hidden; int b; }")]
#[repr(C)]
struct A {
    a: i8,
    b: i32,
}

fn main() {}
