//! Change tracking, so that a renderer redoes and uploads only what was edited.

use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicU64, Ordering};

/// Edits remembered, which are enough for a thousand cells that are filled in at one stroke. A
/// reader that is further behind starts afresh.
const REMEMBERED: usize = 1 << 15;

/// A moment in one journal's life. The default is a moment of none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Version {
    journal: u64,
    edits: usize,
}

/// The latest edits to something.
#[derive(Debug)]
pub struct Journal<Edit> {
    identity: u64,
    forgotten: usize,
    edits: Vec<Edit>,
}

impl<Edit> Default for Journal<Edit> {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self {
            identity: NEXT.fetch_add(1, Ordering::Relaxed),
            forgotten: 0,
            edits: Vec::new(),
        }
    }
}

/// A copy goes its own way, so it shares no version with its original.
impl<Edit> Clone for Journal<Edit> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<Edit> Journal<Edit> {
    pub fn record(&mut self, edit: Edit) {
        if self.edits.len() == REMEMBERED {
            self.edits.drain(..REMEMBERED / 2);
            self.forgotten += REMEMBERED / 2;
        }
        self.edits.push(edit);
    }

    pub fn version(&self) -> Version {
        Version {
            journal: self.identity,
            edits: self.forgotten + self.edits.len(),
        }
    }

    /// The edits after `seen`, or `None` if anything may have changed.
    pub fn since(&self, seen: Version) -> Option<&[Edit]> {
        if seen.journal != self.identity {
            return None;
        }
        self.edits.get(seen.edits.checked_sub(self.forgotten)?..)
    }
}

/// An array that knows which of its ranges were written.
#[derive(Clone)]
pub struct Table<T> {
    items: Vec<T>,
    journal: Journal<Range<usize>>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Table<T> {
    fn from(items: Vec<T>) -> Self {
        Self {
            items,
            journal: Journal::default(),
        }
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Copy + PartialEq> Table<T> {
    #[cfg(any(feature = "gpu", test))]
    pub fn journal(&self) -> &Journal<Range<usize>> {
        &self.journal
    }

    /// Overwrites from `start`, which is at most the length, and grows to fit.
    pub fn write(&mut self, start: usize, items: &[T]) {
        let range = start..start + items.len();
        if self.items.get(range.clone()) == Some(items) {
            return;
        }
        let overlap = items.len().min(self.items.len() - start);
        self.items[start..start + overlap].copy_from_slice(&items[..overlap]);
        self.items.extend_from_slice(&items[overlap..]);
        self.journal.record(range);
    }

    pub fn set(&mut self, index: usize, item: T) {
        self.write(index, &[item]);
    }

    /// Makes `items` the whole content.
    #[cfg(feature = "gpu")]
    pub fn replace(&mut self, items: &[T]) {
        self.items.truncate(items.len());
        self.write(0, items);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_learns_only_of_real_changes() {
        let mut table = Table::from(vec![0; 10]);
        let seen = table.journal().version();
        table.set(3, 0);
        table.set(4, 1);
        table.write(9, &[1, 2]);
        assert_eq!(table.journal().since(seen), Some(&[4..5, 9..11][..]));
        assert_eq!(table.clone().journal().since(seen), None);
    }

    #[test]
    fn a_reader_far_behind_starts_afresh() {
        let mut journal = Journal::default();
        let seen = journal.version();
        (0..=REMEMBERED).for_each(|edit| journal.record(edit));
        assert_eq!(journal.since(seen), None);
        assert_eq!(journal.since(journal.version()), Some(&[][..]));
    }
}
