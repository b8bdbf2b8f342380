//! Checks a constant's value.
//!
//! The value's type is only known as a [`Shape`], so it is read through a pointer. That is this crate's only unsafe
//! code. It runs in const evaluation alone, where a bad read is a compile error.
#![allow(unsafe_code)]

use core::ffi::CStr;
use core::mem::ManuallyDrop;

use super::enumeration::same_value;
use super::message::Message;
use super::shape::{Form, Kind, Shape};
use super::table::Types;

#[derive(Clone, Copy)]
pub enum Expected {
    /// The value, and the size of its C type.
    Int(i128, u64),
    /// The bits of the value as an `f64`, and whether its C type is `float`.
    Float(u64, bool),
    /// The code units without the final NUL, and their size.
    Text(&'static [u32], u64),
}

#[derive(Clone, Copy)]
enum Actual {
    Signed(i128),
    Unsigned(u128),
    Float(f64),
    /// The first code unit, their size, and how many there are, if the type says.
    Text(*const u8, u64, Option<u64>),
    Unreadable,
}

/// `title` ends where Rust's value is to be written, and `help` follows it.
#[track_caller]
pub const fn constant<T>(types: Types, slot: usize, value: T, expected: Expected, title: &str, help: &str) {
    let value = ManuallyDrop::new(value);
    let shape = types.pair(slot).rust;
    assert!(shape.size == size_of::<T>() as u64, "the slot describes the constant");
    // SAFETY: `shape` describes `T`.
    unsafe { judge((&raw const value).cast(), shape, expected, title, help) }
}

#[track_caller]
const unsafe fn judge(value: *const u8, shape: &Shape, expected: Expected, title: &str, help: &str) {
    // SAFETY: `shape` describes what `value` points to.
    let actual = unsafe { read(value, shape, expected) };
    let is_single = shape.size == 4;
    let agrees = match (actual, expected) {
        (Actual::Signed(value), Expected::Int(c, size)) => same_value(value, shape.size, c, size),
        (Actual::Unsigned(value), Expected::Int(c, size)) => same_value(value as i128, shape.size, c, size),
        (Actual::Signed(value), Expected::Float(bits, _)) => value as f64 == f64::from_bits(bits),
        (Actual::Unsigned(value), Expected::Float(bits, _)) => value as f64 == f64::from_bits(bits),
        (Actual::Float(value), Expected::Int(c, _)) => value == c as f64,
        (Actual::Float(value), Expected::Float(bits, c_is_single)) => {
            let c = f64::from_bits(bits);
            // The narrower of the two types decides how many digits count.
            let is_equal = if is_single || c_is_single { value as f32 == c as f32 } else { value == c };
            let is_in_range = value.is_finite() == c.is_finite() && (value == 0.0) == (c == 0.0);
            let has_same_sign = value.is_sign_negative() == c.is_sign_negative();
            (is_equal && is_in_range && has_same_sign) || (value.is_nan() && c.is_nan())
        }
        // SAFETY: `read` took these from the value.
        (Actual::Text(start, size, len), Expected::Text(units, c_size)) => {
            size == c_size && unsafe { same_text(start, size, len, units) }
        }
        _ => false,
    };
    if agrees {
        return;
    }
    let mut message = Message::new(title.as_bytes());
    match actual {
        Actual::Signed(value) => message.signed(value),
        Actual::Unsigned(value) => message.unsigned(value),
        Actual::Float(value) => message.float(value),
        // SAFETY: as above.
        Actual::Text(start, size, len) => unsafe { message.units(start, size, len) },
        Actual::Unreadable => message.text("a value of a type that cannot be compared with it"),
    };
    message.fail(help.as_bytes());
}

const unsafe fn read(value: *const u8, shape: &Shape, expected: Expected) -> Actual {
    let wants_text = matches!(expected, Expected::Text(..));
    // SAFETY: `shape` describes what `value` points to, and each arm reads that type.
    unsafe {
        match (shape.kind, shape.inner) {
            (Kind::Signed(_), _) => Actual::Signed(sign_extend(unsigned(value, shape.size), shape.size)),
            (Kind::Unsigned(_) | Kind::Bool | Kind::Char, _) => Actual::Unsigned(unsigned(value, shape.size)),
            (Kind::Checked(checked), _) if matches!(checked.form, Form::Enum | Form::Integer) => {
                // An enum's shape does not tell its sign.
                match (unsigned(value, shape.size), expected) {
                    (bits, Expected::Int(0.., _)) => Actual::Unsigned(bits),
                    (bits, _) => Actual::Signed(sign_extend(bits, shape.size)),
                }
            }
            (Kind::Float(_), _) if shape.size == 4 => {
                Actual::Float(value.cast::<f32>().read_unaligned() as f64)
            }
            (Kind::Float(_), _) => Actual::Float(value.cast::<f64>().read_unaligned()),
            (Kind::Array(len), Some(unit)) if is_integer(unit) => Actual::Text(value, unit.size, Some(len)),
            (Kind::Pointer, _) if wants_text && value.cast::<*const u8>().read_unaligned().is_null() => {
                Actual::Unsigned(0)
            }
            // A reference points to memory, whose address const evaluation cannot give.
            (Kind::Pointer, _) if !wants_text && shape.is_never_zero => Actual::Unreadable,
            (Kind::Pointer, Some(pointee)) if wants_text => match (pointee.kind, pointee.inner) {
                (Kind::Str, _) => bytes(value.cast::<&str>().read_unaligned().as_bytes()),
                (Kind::CStr, _) => bytes(value.cast::<&CStr>().read_unaligned().to_bytes()),
                (Kind::Slice, Some(unit)) if is_integer(unit) => {
                    let slice = value.cast::<*const [u8]>().read_unaligned();
                    Actual::Text(slice.cast(), unit.size, Some(slice.len() as u64))
                }
                (Kind::Array(_), _) => read(value.cast::<*const u8>().read_unaligned(), pointee, expected),
                _ if is_integer(pointee) => {
                    Actual::Text(value.cast::<*const u8>().read_unaligned(), pointee.size, None)
                }
                _ => Actual::Unreadable,
            },
            (Kind::Pointer | Kind::Function { .. }, _)
                if !wants_text && shape.size == size_of::<usize>() as u64 =>
            {
                Actual::Unsigned(unsigned(value, shape.size))
            }
            _ => Actual::Unreadable,
        }
    }
}

const fn is_integer(shape: &Shape) -> bool {
    matches!(shape.kind, Kind::Signed(_) | Kind::Unsigned(_))
}

const fn bytes(bytes: &[u8]) -> Actual {
    Actual::Text(bytes.as_ptr(), 1, Some(bytes.len() as u64))
}

const fn sign_extend(bits: u128, size: u64) -> i128 {
    let unused = 128 - 8 * size;
    (bits << unused) as i128 >> unused
}

const unsafe fn unsigned(value: *const u8, size: u64) -> u128 {
    // SAFETY: `value` points to an integer of `size` bytes.
    unsafe {
        match size {
            1 => *value as u128,
            2 => value.cast::<u16>().read_unaligned() as u128,
            4 => value.cast::<u32>().read_unaligned() as u128,
            8 => value.cast::<u64>().read_unaligned() as u128,
            _ => value.cast::<u128>().read_unaligned(),
        }
    }
}

/// A text that knows its length may end in a NUL or not. A bare pointer must.
const unsafe fn same_text(start: *const u8, size: u64, len: Option<u64>, expected: &[u32]) -> bool {
    let len = match len {
        Some(len) if len == expected.len() as u64 || len == expected.len() as u64 + 1 => len as usize,
        Some(_) => return false,
        None => expected.len() + 1,
    };
    let mut index = 0;
    while index < len {
        // SAFETY: within the length, or no unit before this one has ended the text early.
        let unit = unsafe { unsigned(start.add(index * size as usize), size) };
        if unit != if index < expected.len() { expected[index] as u128 } else { 0 } {
            return false;
        }
        index += 1;
    }
    true
}

impl Message {
    const unsafe fn units(&mut self, start: *const u8, size: u64, len: Option<u64>) -> &mut Self {
        self.text("\"");
        let mut index = 0;
        while !matches!(len, Some(len) if index == len) {
            // SAFETY: within the length, or before the NUL.
            match unsafe { unsigned(start.add((index * size) as usize), size) } {
                0 if !matches!(len, Some(len) if index + 1 < len) => break,
                unit @ (0x22 | 0x5c) => self.bytes(&[b'\\', unit as u8]),
                unit @ 0x20..0x7f => self.bytes(&[unit as u8]),
                unit => self.text("\\").unsigned(unit / 64).unsigned(unit / 8 % 8).unsigned(unit % 8),
            };
            index += 1;
        }
        self.text("\"");
        if size > 1 { self.text(" in ").number(size * 8).text("-bit units") } else { self }
    }

    /// Nine significant digits: enough to see a difference by.
    const fn float(&mut self, value: f64) -> &mut Self {
        if !value.is_finite() || value == 0.0 {
            return self.text(if value == 0.0 {
                if value.is_sign_negative() { "-0.0" } else { "0.0" }
            } else if value.is_nan() {
                "NaN"
            } else {
                "infinity"
            });
        }
        let (mut scaled, mut exponent) = (value.abs(), 0);
        while scaled >= 10.0 || scaled < 1.0 {
            (scaled, exponent) =
                if scaled < 1.0 { (scaled * 10.0, exponent - 1) } else { (scaled / 10.0, exponent + 1) };
        }
        let (mut digits, mut unit) = ((scaled * 1e8 + 0.5) as u64, 100_000_000);
        // The C side is written without an exponent in this range too.
        while exponent < 0 && exponent >= -4 {
            (unit, exponent) = (unit * 10, exponent + 1);
        }
        while exponent > 0 && exponent < 8 {
            (unit, exponent) = (unit / 10, exponent - 1);
        }
        self.text(if value < 0.0 { "-" } else { "" }).number(digits / unit).text(".");
        loop {
            (digits, unit) = (digits % unit, unit / 10);
            self.number(digits / unit);
            if digits % unit == 0 {
                break;
            }
        }
        if exponent == 0 { self } else { self.text("e").signed(exponent) }
    }
}
