//! Interned spellings: each distinct name or literal is stored once and known by a small number.

/// An interned spelling. Symbols are dense, so a table of them is a `Vec`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub(crate) u32);

impl Symbol {
    /// The symbol's place in a table.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    len: u32,
    hash: u32,
    /// The next entry in the same bucket, plus one.
    next: u32,
}

const UNUSED: Entry = Entry { start: 0, len: 0, hash: 0, next: 0 };

/// The table of interned spellings.
// Boxed slices rather than `Vec`s: unoptimised, only a slice is indexed without function calls.
pub struct Names {
    bytes: Vec<u8>,
    entries: Box<[Entry]>,
    /// The first entry with each hash, plus one. As long as `entries`, a power of two.
    buckets: Box<[u32]>,
    count: u32,
}

/// The multiplier of the hash, which the lexer computes as it scans: `hash * HASH_FACTOR ^ byte`.
pub(crate) const HASH_FACTOR: u32 = 0x0100_0193;

fn hash_of(text: &[u8]) -> u32 {
    let (mut hash, mut at, len) = (0u32, 0, text.len());
    while at < len {
        hash = hash.wrapping_mul(HASH_FACTOR) ^ text[at] as u32;
        at += 1;
    }
    hash
}

impl Names {
    /// A table in which the given distinct words are the symbols 0, 1, 2 and so on.
    pub fn with_reserved(words: &[&str]) -> Names {
        const CAPACITY: usize = 512;
        let mut names = Names {
            bytes: Vec::with_capacity(CAPACITY * 8),
            entries: Box::new([UNUSED; CAPACITY]),
            buckets: Box::new([0; CAPACITY]),
            count: 0,
        };
        for word in words {
            names.intern(word.as_bytes());
        }
        names
    }

    /// The symbol for a spelling, made if it is new.
    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        self.intern_hashed(text, hash_of(text))
    }

    #[inline]
    pub(crate) fn intern_hashed(&mut self, text: &[u8], hash: u32) -> Symbol {
        match self.lookup(text, hash) {
            0 => self.add(text, hash),
            found => Symbol(found - 1),
        }
    }

    /// The symbol for a spelling, if it has been seen.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.lookup(text.as_bytes(), hash_of(text.as_bytes())).checked_sub(1).map(Symbol)
    }

    /// The spelling as it was written.
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let entry = self.entries[symbol.0 as usize];
        &self.bytes[entry.start as usize..(entry.start + entry.len) as usize]
    }

    /// The spelling as text. Identifiers are always UTF-8; a literal that is not gives U+FFFD.
    pub fn text(&self, symbol: Symbol) -> &str {
        std::str::from_utf8(self.bytes(symbol)).unwrap_or("\u{fffd}")
    }

    /// How many symbols there are.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// The symbol plus one, or zero.
    #[inline(always)]
    fn lookup(&self, text: &[u8], hash: u32) -> u32 {
        let mut link = self.buckets[self.bucket(hash)];
        while link != 0 {
            let entry = &self.entries[link as usize - 1];
            if entry.hash == hash && entry.len as usize == text.len() {
                let start = entry.start as usize;
                if self.bytes[start..start + text.len()] == *text {
                    break;
                }
            }
            link = entry.next;
        }
        link
    }

    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        (hash ^ hash >> 15) as usize & (self.buckets.len() - 1)
    }

    fn add(&mut self, text: &[u8], hash: u32) -> Symbol {
        if self.count as usize == self.entries.len() {
            self.grow();
        }
        let (symbol, bucket) = (self.count, self.bucket(hash));
        let (start, len) = (self.bytes.len() as u32, text.len() as u32);
        self.entries[symbol as usize] = Entry { start, len, hash, next: self.buckets[bucket] };
        self.bytes.extend_from_slice(text);
        self.count += 1;
        self.buckets[bucket] = self.count;
        Symbol(symbol)
    }

    fn grow(&mut self) {
        let count = self.count as usize;
        self.entries = self.entries.repeat(2).into_boxed_slice();
        self.buckets = vec![0; count * 2].into_boxed_slice();
        let mut index = 0;
        while index < count {
            let bucket = self.bucket(self.entries[index].hash);
            self.entries[index].next = self.buckets[bucket];
            index += 1;
            self.buckets[bucket] = index as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_survive_growth() {
        let mut names = Names::with_reserved(&["int", "char"]);
        for number in 0..5000 {
            assert_eq!(names.intern(format!("n{number}").as_bytes()).index(), number + 2);
        }
        assert_eq!(names.find("char"), Some(Symbol(1)));
        assert_eq!(names.text(names.find("n4321").unwrap()), "n4321");
        assert_eq!(names.find("n5000"), None);
    }
}
