//! Any text as a command line, which is then used.
#![no_main]

use c_layout_core::{Flags, Input, MemoryHost, preprocess};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((mut config, line)) = c_layout_fuzz::configure(data) else { return };
    let Ok(words) = Flags::split(&String::from_utf8_lossy(line)) else { return };
    let Ok(flags) = Flags::parse(&words) else { return };
    config.flags = flags;
    let mut host = MemoryHost::default().with_file("a/b.h", "A B(1)");
    let _ = preprocess(&config, &[Input::Text("#include <b.h>".into())], &mut host);
});
