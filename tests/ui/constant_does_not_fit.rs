const SIZE: u8 = c_layout::c_const!("sizeof(char[256])");

fn main() {}
