use c_layout::c_layout;

#[c_layout("struct A { _Alignas(16) float v[4]; }")]
#[repr(C)]
struct A {
    v: [f32; 4],
}

fn main() {}
