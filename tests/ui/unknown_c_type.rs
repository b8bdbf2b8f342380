use c_layout::c_layout;

#[c_layout("struct A { uint a; }")]
#[repr(C)]
struct A {
    a: u32,
}

fn main() {}
