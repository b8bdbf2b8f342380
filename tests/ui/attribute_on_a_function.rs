use c_layout::c_layout;

#[c_layout("void f(void)")]
fn f() {}

fn main() {}
