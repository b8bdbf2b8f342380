use c_layout::c_layout;

#[c_layout("struct A < char a; int b; short c; >", target = "x86_64")]
#[repr(C)]
struct A {
    a: i8,
    b: i32,
    c: i32,
}

fn main() {}
