//! Packs an item's description into one string literal. The facade's `Spec` reads it.

#[derive(Default)]
pub struct Spec(String);

impl Spec {
    pub fn number(&mut self, value: usize) -> &mut Self {
        self.wide(value as i128)
    }

    pub fn wide(&mut self, value: i128) -> &mut Self {
        match value {
            0..10 => self.0.push((b'0' + value as u8) as char),
            _ => self.0.push_str(&value.to_string()),
        }
        self.0.push(',');
        self
    }

    pub fn flag(&mut self, value: bool) -> &mut Self {
        self.number(value as usize)
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len()).0.push_str(text);
        self
    }

    pub fn append(&mut self, other: &Spec) {
        self.0.push_str(&other.0);
    }

    pub fn literal(&self) -> String {
        format!("{:?}", self.0)
    }
}
