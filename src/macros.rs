//! The function-like macros. Each only hands its input on, with the path to this crate.

/// Checks every item of a source file that is left untouched, such as bindgen's output.
///
/// The first argument is the file's path from the crate's root, or `concat!(env!("OUT_DIR"), "/bindings.rs")`.
/// `module` is the module that the file is compiled as. The other options are those of [`c_layout`](macro@crate::c_layout).
///
/// ```
/// # mod ffi { include!("../examples/upgrade/bindings.rs"); }
/// c_layout::check_file!("examples/upgrade/bindings.rs", module = crate::ffi, header = "examples/upgrade/v1/queue.h");
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! check_file {
    ($path:expr $(, $($options:tt)*)?) => {
        $crate::__private::with_target! { check_file ($crate) ($($($options)*)?) { $path } }
    };
}

/// Checks a type whose source is elsewhere, or one instance of a generic type.
///
/// It probes the field of each C member's exact name; `rename` and `skip` adjust them. It cannot see the type's
/// `repr`, or fields that C lacks. The options are those of [`c_layout`](macro@crate::c_layout).
///
/// ```
/// #[repr(C)]
/// struct Range<T> {
///     low: T,
///     high: T,
/// }
///
/// c_layout::check_type!(Range<u16>, "struct range { uint16_t low, high; }");
/// ```
#[macro_export]
macro_rules! check_type {
    ($type:ty $(, $($options:tt)*)?) => {
        $crate::__private::with_target! { check_type ($crate) ($($($options)*)?) { $type } }
    };
}

/// The value of a C integer constant expression, for the target being built.
///
/// A second string is C text for the expression to refer to. `header`, `flags`, `compiler` and `target` are as for
/// [`c_layout`](macro@crate::c_layout). The result takes the integer type that its context wants.
///
/// ```
/// use c_layout::c_const;
///
/// const SIZE: usize = c_const!("sizeof(struct key)", "struct key { uint16_t kind; uint8_t bytes[14]; }");
/// let buffer = [0u8; c_const!("UINT8_MAX + 1", header = "stdint.h")];
/// assert_eq!((SIZE, buffer.len()), (16, 256));
/// ```
///
/// A value that the type cannot hold is a type error:
///
/// ```compile_fail,E0277
/// const TOO_BIG: u8 = c_layout::c_const!("1 << 8");
/// ```
#[macro_export]
macro_rules! c_const {
    ($($arguments:tt)*) => {
        $crate::__private::with_target! { c_const ($crate) ($($arguments)*) {} }
    };
}
