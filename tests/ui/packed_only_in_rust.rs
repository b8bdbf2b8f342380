use c_layout::c_layout;

#[c_layout("struct A { char a; int b; }")]
#[repr(C, packed)]
struct A {
    a: i8,
    b: i32,
}

fn main() {}
