use c_layout::c_layout;

#[c_layout("struct A { int a; }")]
#[repr(C)]
struct A {
    #[c_layout(opaq)]
    a: i32,
}

fn main() {}
