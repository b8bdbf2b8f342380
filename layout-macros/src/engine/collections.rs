//! Every user compiles this crate, and a third of that time went on instances of `collect` and of maps.

use std::collections::HashMap;

pub trait Gather: Iterator + Sized {
    /// `collect` into a `Vec`, without the specialisations that are compiled anew for each closure.
    fn gather(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> Gather for I {}

/// The one kind of map: from a text to indices into some list.
#[derive(Default)]
pub struct Index(HashMap<String, Vec<usize>>);

impl Index {
    pub fn get(&self, key: &str) -> &[usize] {
        match self.0.get(key) {
            Some(indices) => indices,
            None => &[],
        }
    }

    /// Says whether the key is new.
    pub fn add(&mut self, key: &str, index: usize) -> bool {
        let indices = self.0.entry(key.to_owned()).or_default();
        indices.push(index);
        indices.len() == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
