//! Tells the program which target it runs on, which is the default for `--target`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=HOST_TRIPLE={}", std::env::var("TARGET").expect("Cargo sets TARGET"));
}
