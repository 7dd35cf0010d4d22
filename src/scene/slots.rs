//! Numbered places for a scene's textures or lights, and the handles that name what is in them.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The serial of what every scene starts with.
const BUILT_IN: NonZeroU32 = NonZeroU32::MIN;

/// Names one item of [`Slots`] and of their clones.
///
/// Only [`is`](Self::is) looks at the serial, which differs from run to run. So handles compare, hash
/// and print alike in every run, and two loads of a map have equal cells.
#[derive(Clone, Copy)]
pub struct Handle {
    number: u16,
    /// How many items have had the slot before. It wraps.
    generation: u16,
    /// It counts all the handles that the process makes, and wraps. So a scene's clones know the
    /// handles that it had when they parted, and none that either gives out later.
    serial: NonZeroU32,
}

impl Handle {
    /// The handle of one of the items that [`Slots`] start with.
    pub const fn built_in(number: u16) -> Self {
        Self {
            number,
            generation: 0,
            serial: BUILT_IN,
        }
    }

    fn new(number: u16, generation: u16) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(1);
        Self {
            number,
            generation,
            serial: BUILT_IN.saturating_add(MADE.fetch_add(1, Relaxed)),
        }
    }

    #[inline]
    pub fn number(self) -> u32 {
        self.number.into()
    }

    /// Whether both were given for the very same item.
    #[inline]
    pub fn is(self, other: Self) -> bool {
        self == other && self.serial == other.serial
    }

    #[inline]
    fn key(self) -> (u16, u16) {
        (self.number, self.generation)
    }
}

impl PartialEq for Handle {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Handle {}

impl PartialOrd for Handle {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Handle {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl std::fmt::Debug for Handle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.number().fmt(formatter)
    }
}

/// Items that keep their numbers while others come and go. Its owner keeps it under 65,536 of them.
#[derive(Clone)]
pub struct Slots<T> {
    slots: Vec<Option<(Handle, T)>>,
    /// For each vacant slot, the generation of its next item.
    vacant: BTreeMap<u16, u16>,
}

impl<T> Slots<T> {
    /// Starts with items whose handles are [`Handle::built_in`].
    pub fn with_built_in(items: impl IntoIterator<Item = T>) -> Self {
        let handles = (0..).map(Handle::built_in);
        Self {
            slots: handles.zip(items).map(Some).collect(),
            vacant: BTreeMap::new(),
        }
    }

    /// How many slots hold an item.
    pub fn count(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    /// Takes the lowest number that is free.
    pub fn insert(&mut self, item: T) -> Handle {
        let (number, generation) = self.vacant.pop_first().unwrap_or_else(|| {
            self.slots.push(None);
            ((self.slots.len() - 1) as u16, 0)
        });
        let handle = Handle::new(number, generation);
        self.slots[usize::from(number)] = Some((handle, item));
        handle
    }

    pub fn remove(&mut self, handle: Handle) -> Option<T> {
        let slot = self.slots.get_mut(handle.number() as usize)?;
        let (_, item) = slot.take_if(|(holder, _)| holder.is(handle))?;
        self.vacant
            .insert(handle.number, handle.generation.wrapping_add(1));
        Some(item)
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        let (holder, item) = self.slots.get(handle.number() as usize)?.as_ref()?;
        holder.is(handle).then_some(item)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        let (holder, item) = self.slots.get_mut(handle.number() as usize)?.as_mut()?;
        holder.is(handle).then_some(item)
    }

    /// Whatever has a number now.
    #[inline]
    pub fn numbered(&self, number: u32) -> Option<&T> {
        let (_, item) = self.slots.get(number as usize)?.as_ref()?;
        Some(item)
    }

    /// Every slot in order, the vacant ones too.
    pub fn by_number(&self) -> impl ExactSizeIterator<Item = Option<&T>> {
        (0..self.slots.len() as u32).map(|number| self.numbered(number))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        let held = self.slots.iter().flatten();
        held.map(|(handle, item)| (*handle, item))
    }

    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().flatten().map(|(_, item)| item)
    }
}
