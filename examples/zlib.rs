//! Guards zlib's two public records against their C declarations. Run it with `cargo run --example zlib`.
//!
//! The declarations are given as text so that this needs no zlib. Where zlib is installed, replace each text with
//! `header = "zlib.h"`, and an upgrade is noticed too. Change a field below to see an error.

use core::ffi::{c_char, c_int, c_uint, c_ulong, c_void};

use c_layout::c_layout;

type Allocate = Option<unsafe extern "C" fn(opaque: *mut c_void, items: c_uint, size: c_uint) -> *mut c_void>;
type Free = Option<unsafe extern "C" fn(opaque: *mut c_void, address: *mut c_void)>;

#[c_layout(
    "typedef unsigned char Bytef;
     typedef unsigned int uInt;
     typedef unsigned long uLong;
     typedef void *voidpf;
     typedef voidpf (*alloc_func)(voidpf opaque, uInt items, uInt size);
     typedef void (*free_func)(voidpf opaque, voidpf address);
     struct internal_state;

     typedef struct z_stream_s {
         const Bytef *next_in;  uInt avail_in;  uLong total_in;
         Bytef *next_out;       uInt avail_out; uLong total_out;
         const char *msg;
         struct internal_state *state;
         alloc_func zalloc;     free_func zfree; voidpf opaque;
         int data_type;         uLong adler;     uLong reserved;
     } z_stream;",
    name = "z_stream"
)]
#[repr(C)]
struct Stream {
    next_in: *const u8,
    avail_in: c_uint,
    total_in: c_ulong,
    next_out: *mut u8,
    avail_out: c_uint,
    total_out: c_ulong,
    msg: *const c_char,
    state: *mut c_void,
    zalloc: Allocate,
    zfree: Free,
    opaque: *mut c_void,
    data_type: c_int,
    adler: c_ulong,
    reserved: c_ulong,
}

#[c_layout(
    "typedef unsigned char Bytef;
     typedef unsigned int uInt;
     typedef unsigned long uLong;

     typedef struct gz_header_s {
         int text;       uLong time;      int xflags;     int os;
         Bytef *extra;   uInt extra_len;  uInt extra_max;
         Bytef *name;    uInt name_max;
         Bytef *comment; uInt comm_max;
         int hcrc;       int done;
     } gz_header;"
)]
#[repr(C)]
struct GzHeader {
    text: c_int,
    time: c_ulong,
    xflags: c_int,
    os: c_int,
    extra: *mut u8,
    extra_len: c_uint,
    extra_max: c_uint,
    name: *mut u8,
    name_max: c_uint,
    comment: *mut u8,
    comm_max: c_uint,
    hcrc: c_int,
    done: c_int,
}

fn main() {
    println!(
        "z_stream ({} bytes) and gz_header ({} bytes) match C.",
        size_of::<Stream>(),
        size_of::<GzHeader>()
    );
}
