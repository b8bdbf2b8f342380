//! What a type's text suggests. These are hints: rustc confirms whatever rests on them.

use crate::engine::names::words;

const PRIMITIVES: &str = "u32 u8 c_int c_uint c_char f32 u64 usize i32 u16 i64 f64 i16 i8 isize bool \
    c_long c_ulong c_short c_ushort c_uchar c_schar c_longlong c_ulonglong c_float c_double";

pub fn is_primitive(spelling: &str) -> bool {
    let name = spelling.rsplit("::").next().unwrap_or(spelling);
    let is_path = spelling.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b':'));
    is_path && PRIMITIVES.split(' ').any(|primitive| primitive == name)
}

/// Of the arrays around its element.
pub fn dimensions(spelling: &str) -> usize {
    spelling.len() - spelling.trim_start_matches('[').len()
}

/// Whether it seems to have no data.
pub fn is_marker(spelling: &str) -> bool {
    let head = spelling.split('<').next().unwrap_or("");
    head.ends_with("PhantomData")
        || head.ends_with("PhantomPinned")
        || head == "()"
        || spelling.ends_with("; 0]")
}

pub fn is_void(spelling: &str) -> bool {
    words(spelling).last() == Some(&"c_void")
        && !spelling.replacen("Cell<", "", 1).contains(['*', '&', '<', '[', '('])
}

/// Whether the type that it names is stored or pointed to, and not an argument of some other type.
pub fn is_direct(spelling: &str) -> bool {
    const SEEN_THROUGH: [&str; 5] = ["Option", "NonNull", "MaybeUninit", "ManuallyDrop", "Cell"];
    !spelling.contains('(')
        && spelling.match_indices('<').all(|(at, _)| {
            spelling[at..].starts_with("<'") || SEEN_THROUGH.iter().any(|name| spelling[..at].ends_with(name))
        })
}

/// The result and then the parameters of the outermost function pointer. Some punctuation may follow the result.
pub fn callback_parts(spelling: &str) -> Option<Vec<&str>> {
    let list = &spelling[spelling.find("fn(")? + 3..];
    let (mut parts, mut start, mut depth) = (vec![""], 0, 0);
    for (at, byte) in list.bytes().enumerate() {
        match byte {
            b',' | b')' if depth == 0 => {
                if !words(&list[start..at]).is_empty() {
                    parts.push(&list[start..at]);
                }
                start = at + 1;
                if byte == b')' {
                    break;
                }
            }
            b'>' if list[..at].ends_with('-') => {}
            b'(' | b'[' | b'<' => depth += 1,
            b')' | b']' | b'>' => depth -= 1,
            _ => {}
        }
    }
    parts[0] = &list[start..];
    Some(parts)
}
