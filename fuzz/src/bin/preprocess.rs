//! Any bytes as a header, which can include itself as `self.h`.
#![no_main]

use c_layout_core::{Input, MemoryHost, preprocess};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((config, text)) = c_layout_fuzz::configure(data) else { return };
    let mut host = MemoryHost::default().with_file("self.h", text);
    if let Err(error) = preprocess(&config, &[Input::Header("self.h".into())], &mut host) {
        assert!(!error.to_string().is_empty());
    }
});
