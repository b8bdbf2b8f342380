use c_layout::c_layout;

#[c_layout("struct A { unsigned index : 20, layer : 12; }")]
#[repr(C)]
struct A {
    index: u32,
    layer: u32,
}

fn main() {}
