use anyhow::{Context, Result};
use gridcast::internal::suggestion;

/// A list in the order of its entries' names. Its places are the same whenever the pack is.
#[derive(Debug, serde::Serialize)]
pub struct Named<T> {
    names: Vec<String>,
    entries: Vec<T>,
}

impl<T> Named<T> {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
    }

    /// As `find`, with an error that lists what there is.
    pub fn require(&self, what: &str, name: &str) -> Result<usize> {
        self.find(name).with_context(|| {
            format!(
                "the pack has no {what} called {name:?}; it has {}{}",
                self.names.join(", "),
                suggestion(name, &self.names)
            )
        })
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn with_names(&self) -> impl Iterator<Item = (&String, &T)> {
        self.names.iter().zip(&self.entries)
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self {
            names: Vec::new(),
            entries: Vec::new(),
        }
    }
}

impl<T> From<std::collections::BTreeMap<String, T>> for Named<T> {
    fn from(map: std::collections::BTreeMap<String, T>) -> Self {
        let (names, entries) = map.into_iter().unzip();
        Self { names, entries }
    }
}

impl<T> std::ops::Deref for Named<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}
