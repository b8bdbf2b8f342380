//! Rules about names alone: which ones pair, which are reserved, which are near.

use std::borrow::Cow;

use crate::engine::collections::{Gather, Index};

/// The name without case, underscores or dots, so that `sType` and `s_type` agree.
pub fn loose(name: &str) -> String {
    let mut bytes = Vec::with_capacity(name.len());
    for &byte in name.as_bytes() {
        if byte != b'_' && byte != b'.' {
            bytes.push(byte.to_ascii_lowercase());
        }
    }
    String::from_utf8(bytes).unwrap_or_default()
}

/// Whether Rust's constant may be C's, given that their loose forms agree.
///
/// Constants are in capitals in both languages, so `POLLOUT` is not `POLL_OUT`, nor `NR_OPEN` `__NR_open`.
pub fn is_recased(rust: &str, c: &str) -> bool {
    let has_lowercase = |name: &str| name.bytes().any(|byte| byte.is_ascii_lowercase());
    !c.starts_with('_') && (has_lowercase(rust) || has_lowercase(c) || rust.trim_end_matches('_') == c)
}

/// `type` for `type_`.
pub fn unescaped(name: &str) -> &str {
    name.strip_suffix('_').filter(|name| is_keyword(name)).unwrap_or(name)
}

/// Whether a C member is reserved, so that filler may cover it.
pub fn is_reserved(name: &str) -> bool {
    name.starts_with('_') || means_padding(name)
}

/// `pad2`, `__glibc_reserved4` or `dwReserved0`, but not `scanline_pad`.
pub fn means_padding(name: &str) -> bool {
    let hungarian = name
        .strip_prefix("dw")
        .or_else(|| name.strip_prefix(['w', 'b']))
        .filter(|rest| rest.starts_with('R'));
    let word = loose(hungarian.unwrap_or(name));
    let word = word.trim_end_matches(|character: char| character.is_ascii_digit());
    let is_it = |padding| word == padding || (name.starts_with('_') && word.ends_with(padding));
    "pad padding reserved unused spare filler rsvd resv".split(' ').any(is_it)
}

pub fn is_keyword(name: &str) -> bool {
    const KEYWORDS: &str = "as async await become box crate dyn false final fn gen impl in let loop macro match mod move \
        mut override priv pub ref self Self super trait true try type typeof unsafe unsized use virtual where yield abstract";
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// The name as generated code must write it: raw, since the user's edition may have fewer keywords than ours.
pub fn raw(name: &str) -> String {
    match name.as_bytes() {
        [b'0'..=b'9', ..] => name.to_owned(),
        _ => ["r#", name].concat(),
    }
}

/// The identifiers in a piece of Rust source.
pub fn words(text: &str) -> Vec<&str> {
    let (bytes, mut words, mut start, mut end) = (text.as_bytes(), Vec::new(), 0, 0);
    while end <= bytes.len() {
        if end == bytes.len()
            || !matches!(bytes[end], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
        {
            if end > start {
                words.push(&text[start..end]);
            }
            start = end + 1;
        }
        end += 1;
    }
    words
}

/// A type's spelling without its module paths, for messages.
pub fn shortened(spelling: &str) -> Cow<'_, str> {
    if !spelling.as_bytes().contains(&b':') {
        return spelling.into();
    }
    let (mut short, mut rest) = (String::new(), spelling);
    while let Some((before, after)) = rest.split_once("::") {
        short += before.trim_end_matches(|character: char| {
            character.is_alphanumeric() || matches!(character, '_' | '$')
        });
        short += if before.ends_with('>') { "::" } else { "" };
        rest = after;
    }
    (short + rest).into()
}

/// `*` matches any run of characters.
pub fn matches_glob(pattern: &str, name: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = tail.rsplit_once('*').unwrap_or(("", tail));
    let Some(mut rest) = name.strip_prefix(head).and_then(|rest| rest.strip_suffix(last)) else {
        return false;
    };
    middle.split('*').all(|piece| rest.split_once(piece).map(|(_, after)| rest = after).is_some())
}

/// "; did you mean `a` or `b`?", or nothing.
pub fn suggestion(wanted: &str, known: &[&str]) -> String {
    let mut index = NameIndex::default();
    for name in known {
        index.add(name);
    }
    index.suggestion(wanted)
}

/// Names, searchable by their loose form and by nearness.
#[derive(Default)]
pub struct NameIndex {
    entries: Vec<Entry>,
    by_loose: Index,
}

struct Entry {
    name: String,
    loose: String,
    /// Which characters occur. Most names are ruled out as near by this alone.
    characters: u64,
}

impl Entry {
    fn new(name: &str) -> Self {
        let (loose, mut characters) = (loose(name), 0);
        for byte in loose.as_bytes() {
            characters |= 1 << (byte % 64);
        }
        Self { name: name.to_owned(), loose, characters }
    }
}

impl NameIndex {
    pub fn add(&mut self, name: &str) {
        let entry = Entry::new(name);
        if !self.by_loose.get(&entry.loose).iter().any(|&index| self.entries[index].name == name) {
            self.by_loose.add(&entry.loose, self.entries.len());
            self.entries.push(entry);
        }
    }

    /// The names that are `name` but for case and underscores.
    pub fn loosely(&self, name: &str) -> Vec<&str> {
        let same = self.by_loose.get(&loose(name));
        same.iter().map(|&index| self.entries[index].name.as_str()).gather()
    }

    pub fn suggestion(&self, wanted: &str) -> String {
        let wanted = Entry::new(wanted);
        let (len, limit) = (wanted.loose.len(), (wanted.loose.len() / 3).clamp(1, 3));
        // Long names share long prefixes by chance.
        let shared = (len / 2).max(len.saturating_sub(5));
        let mut near: [(usize, &str); 3] = [(usize::MAX, ""); 3];
        for entry in &self.entries {
            let (lacks, adds) =
                (wanted.characters & !entry.characters, entry.characters & !wanted.characters);
            let extra = entry.loose.len().abs_diff(len);
            let mut distance = usize::MAX;
            if extra <= limit && lacks.count_ones().max(adds.count_ones()) as usize <= limit {
                distance = edit_distance(wanted.loose.as_bytes(), entry.loose.as_bytes());
            }
            if lacks == 0 && entry.name.strip_suffix(&wanted.name).is_some_and(|scope| scope.ends_with("::"))
            {
                distance = 0;
            }
            if distance > limit {
                let is_affixed = (lacks == 0 || adds == 0) && extra <= len.min(entry.loose.len()) && {
                    let (short, long) =
                        if len < entry.loose.len() { (&wanted, entry) } else { (entry, &wanted) };
                    long.loose.ends_with(&short.loose) || long.loose.starts_with(&short.loose)
                };
                let shares_start = lacks.count_ones() <= 4 && len >= 8 && {
                    entry.loose.as_bytes().get(..shared) == Some(&wanted.loose.as_bytes()[..shared])
                };
                distance = if is_affixed {
                    limit + extra
                } else if shares_start {
                    limit + len + extra
                } else {
                    continue;
                };
            }
            if let Some(place) = near.iter().position(|&(worst, _)| distance < worst) {
                near[place..].rotate_right(1);
                near[place] = (distance, &entry.name);
            }
        }
        let near: Vec<&str> = near.iter().map(|&(_, name)| name).filter(|name| !name.is_empty()).gather();
        if near.is_empty() { String::new() } else { format!("; did you mean `{}`?", near.join("` or `")) }
    }
}

fn edit_distance(left: &[u8], right: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=right.len()).gather();
    for (done, letter) in left.iter().enumerate() {
        let (mut diagonal, mut column) = (done, 0);
        row[0] = done + 1;
        while column < right.len() {
            let replaced = diagonal + usize::from(*letter != right[column]);
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
            column += 1;
        }
    }
    row[right.len()]
}
