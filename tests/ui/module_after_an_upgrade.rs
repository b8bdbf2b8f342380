use c_layout::c_layout;

#[c_layout(header = "tests/ui/upgraded.h")]
mod sys {
    use core::ffi::{c_char, c_int, c_void};

    pub const STORE_VERSION: &str = "1.4";
    pub const STORE_SYNC: c_int = 2;

    #[repr(C)]
    pub enum StoreMode {
        Read,
        Write,
    }

    #[repr(C)]
    pub struct StoreHooks {
        pub on_data: Option<unsafe extern "C" fn(*const u8, *mut c_void)>,
        pub samples: *mut f32,
    }

    unsafe extern "C" {
        pub static store_errors: c_int;
        pub fn store_open(path: *const c_char) -> c_int;
        pub fn store_seek(handle: c_int, offset: i32) -> c_int;
        pub fn store_flush(handle: c_int);
    }
}

fn main() {}
