//! Reads the description of an item, which the macros pack into one string literal to spare rustc the tokens.
//!
//! A number is its digits and a comma. A text is its length in bytes, as a number, and then its bytes.

pub type Text = &'static [u8];

pub struct Spec(Text);

impl Spec {
    pub const fn new(text: &'static str) -> Self {
        Self(text.as_bytes())
    }

    /// A second reader at the same place.
    pub const fn fork(&self) -> Self {
        Self(self.0)
    }

    pub const fn wide(&mut self) -> i128 {
        if let [b'-', rest @ ..] = self.0 {
            self.0 = rest;
            return self.wide().wrapping_neg();
        }
        let mut value = 0i128;
        while let [byte, rest @ ..] = self.0 {
            self.0 = rest;
            if *byte == b',' {
                break;
            }
            value = value.wrapping_mul(10).wrapping_add((*byte - b'0') as i128);
        }
        value
    }

    pub const fn number(&mut self) -> u64 {
        let mut value = 0;
        while let [byte, rest @ ..] = self.0 {
            self.0 = rest;
            if *byte == b',' {
                break;
            }
            value = value * 10 + (*byte - b'0') as u64;
        }
        value
    }

    pub const fn index(&mut self) -> usize {
        self.number() as usize
    }

    /// An index that is stored plus one, so that 0 means none.
    pub const fn optional_index(&mut self) -> Option<usize> {
        self.index().checked_sub(1)
    }

    pub const fn flag(&mut self) -> bool {
        self.number() != 0
    }

    pub const fn text(&mut self) -> Text {
        let len = self.index();
        let (text, rest) = self.0.split_at(len);
        self.0 = rest;
        text
    }
}
