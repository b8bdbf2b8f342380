//! Takes numbers from C at compile time, for the target being built. Run it with `cargo run --example constants`.

use c_layout::c_const;

const MESSAGE_SIZE: usize = c_const!("sizeof(queue_message)", header = "examples/upgrade/v1/queue.h");
const BYTES_OFFSET: u16 = c_const!("offsetof(queue_message, bytes)", header = "examples/upgrade/v1/queue.h");

fn main() {
    let slots = [0u8; c_const!("QUEUE_MAX_DEPTH / 8", header = "examples/upgrade/v1/queue.h")];
    println!(
        "A message has {MESSAGE_SIZE} bytes, with `bytes` at {BYTES_OFFSET}; {} bytes mark the slots.",
        slots.len()
    );
}
