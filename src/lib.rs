//! Checks Rust FFI bindings against their C declarations at compile time.
