//! How deep a Rust type must be probed to be compared with a C type.

/// Where a type has more below it.
#[derive(Clone, Default)]
pub struct Guide {
    /// A pointee or element.
    pub inner: Option<Box<Guide>>,
    /// A callback's result and parameters.
    pub parts: Vec<Guide>,
}

impl Guide {
    pub fn of_depth(depth: usize) -> Self {
        Self { inner: depth.checked_sub(1).map(|depth| Box::new(Self::of_depth(depth))), parts: Vec::new() }
    }

    /// Merges `other` and each part of it, for a type that may sit at any level of `other`.
    pub fn merge_every_level(&mut self, other: &Guide) {
        self.merge(other);
        for lower in other.inner.as_deref().into_iter().chain(&other.parts) {
            self.merge_every_level(lower);
        }
    }

    /// Makes the probe tell a function pointer at the last level, where C has none.
    pub fn find_callbacks(&mut self) {
        match &mut self.inner {
            _ if !self.parts.is_empty() => {}
            Some(inner) => inner.find_callbacks(),
            None => self.parts.push(Guide::default()),
        }
    }

    pub fn merge(&mut self, other: &Guide) {
        if let Some(inner) = &other.inner {
            self.inner.get_or_insert_default().merge(inner);
        }
        self.parts.resize(self.parts.len().max(other.parts.len()), Guide::default());
        for (part, other) in self.parts.iter_mut().zip(&other.parts) {
            part.merge(other);
        }
    }
}
