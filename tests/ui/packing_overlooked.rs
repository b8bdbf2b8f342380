use c_layout::c_layout;

#[c_layout("#pragma pack(2)\nstruct A { char a; int b; }")]
#[repr(C)]
struct A {
    a: i8,
    b: i32,
}

fn main() {}
