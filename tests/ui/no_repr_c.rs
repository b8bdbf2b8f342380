use c_layout::c_layout;

#[c_layout("struct A { int x; int y; }")]
struct A {
    x: i32,
    y: i32,
}

fn main() {}
