//! What the fuzz targets share. Run one with
//! `cargo +nightly fuzz run parse -s none -a CORPUS -- -dict=fuzz/c.dict -max_total_time=600`.
//! The files in `layout-core/tests/fixtures` make a good start for the folder `CORPUS`.

use c_layout_core::{Config, Flags, Target};

/// One of each family of layout rules, and the extremes of type sizes.
const TARGETS: [&str; 8] = [
    "x86_64-unknown-linux-gnu",
    "i686-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "i686-pc-windows-gnu",
    "aarch64-apple-darwin",
    "thumbv7em-none-eabi",
    "powerpc64-ibm-aix",
    "avr-none",
];
const FLAGS: [&str; 4] = ["", "-xc++", "-std=c2x", "-std=c99 -fpack-struct=2 -fms-extensions"];

/// Takes an input's last byte to choose a configuration, and returns that and the rest.
pub fn configure(data: &[u8]) -> Option<(Config, &[u8])> {
    let (&choice, rest) = data.split_last()?;
    let target = Target::from_triple(TARGETS[usize::from(choice) % TARGETS.len()]).unwrap();
    let words = Flags::split(FLAGS[usize::from(choice) / TARGETS.len() % FLAGS.len()]).unwrap();
    Some((Config { flags: Flags::parse(&words).unwrap(), ..Config::new(target) }, rest))
}
