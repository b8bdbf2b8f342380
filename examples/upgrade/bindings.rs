use core::ffi::c_int;

pub const QUEUE_MAX_DEPTH: u32 = 64;

#[repr(C)]
pub struct Queue {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct QueueMessage {
    pub priority: u16,
    pub length: usize,
    pub bytes: *const u8,
}

unsafe extern "C" {
    pub fn queue_open(depth: u32) -> *mut Queue;
    pub fn queue_push(queue: *mut Queue, message: *const QueueMessage) -> c_int;
    pub fn queue_close(queue: *mut Queue);
}
