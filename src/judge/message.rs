//! Builds an error's text during const evaluation, which has no allocator and no formatting.

/// A type may be no larger than this on a 16-bit target.
const CAPACITY: usize = 30_000;
const CUT: &[u8] = b"\n  (more differences are not shown)";

pub struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
    line_start: usize,
    is_cut: bool,
}

impl Message {
    pub const fn new(title: &[u8]) -> Self {
        let mut message = Self { bytes: [0; CAPACITY], len: 0, line_start: 0, is_cut: false };
        message.bytes(title);
        message
    }

    /// Adds all of `text` or, past the capacity, none of it, so that no character is split.
    pub const fn bytes(&mut self, mut text: &[u8]) -> &mut Self {
        self.is_cut |= text.len() > CAPACITY - CUT.len() - self.len;
        while let ([byte, rest @ ..], false) = (text, self.is_cut) {
            self.bytes[self.len] = *byte;
            self.len += 1;
            text = rest;
        }
        self
    }

    pub const fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    pub const fn code(&mut self, text: &[u8]) -> &mut Self {
        self.text("`").bytes(text).text("`")
    }

    pub const fn line(&mut self, text: &str) -> &mut Self {
        self.text("\n");
        self.line_start = self.len;
        self.text(text)
    }

    pub const fn help(&mut self, text: &str) -> &mut Self {
        self.line("  help: ").text(text)
    }

    /// Pads the current line to `column`, by one space at least.
    pub const fn tab(&mut self, column: usize) -> &mut Self {
        self.text(" ");
        while self.len - self.line_start < column && !self.is_cut {
            self.text(" ");
        }
        self
    }

    pub const fn number(&mut self, value: u64) -> &mut Self {
        self.unsigned(value as u128)
    }

    pub const fn unsigned(&mut self, value: u128) -> &mut Self {
        if value >= 10 {
            self.unsigned(value / 10);
        }
        self.bytes(&[b'0' + (value % 10) as u8])
    }

    pub const fn signed(&mut self, value: i128) -> &mut Self {
        self.text(if value < 0 { "-" } else { "" }).unsigned(value.unsigned_abs())
    }

    /// "1 byte", "2 bytes".
    pub const fn count(&mut self, value: u64, noun: &str) -> &mut Self {
        self.number(value).text(" ").text(noun).text(if value == 1 { "" } else { "s" })
    }

    /// Fails the build with the text so far, followed by `notes`.
    #[track_caller]
    pub const fn fail(&mut self, notes: &[u8]) -> ! {
        self.bytes(notes);
        let mut index = 0;
        while self.is_cut && index < CUT.len() {
            self.bytes[self.len] = CUT[index];
            (self.len, index) = (self.len + 1, index + 1);
        }
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => panic!("a binding does not match its C declaration"),
        }
    }
}

/// Fails the build with a message that the macro could write by itself.
#[track_caller]
pub const fn fail(text: &str) {
    panic!("{}", text)
}

pub const fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    let mut index = 0;
    while index < left.len() && index < right.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len() && index == right.len()
}
