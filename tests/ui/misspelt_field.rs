use c_layout::c_layout;

#[c_layout("struct A { int length; }")]
#[repr(C)]
struct A {
    lenght: i32,
}

fn main() {}
