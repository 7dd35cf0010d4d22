//! Numbered places for a scene's textures or lights, and the handles that name what is in them.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

const NUMBER_BITS: u32 = u16::BITS;
/// The serial of what every scene starts with.
const BUILT_IN: u64 = 1;

/// A slot's number, under a *serial* that no other handle of the process has.
///
/// So a scene's clones know the handles that it had when they parted, and none that either gives out
/// later. Nor does a handle name what takes over its slot. Serials differ from run to run, and show
/// only in their order, which is that in which the handles were made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle(NonZeroU64);

impl Handle {
    const fn new(serial: u64, number: u16) -> Self {
        Self(NonZeroU64::new(serial << NUMBER_BITS | number as u64).expect("no serial is 0"))
    }

    /// The handle of one of the items that [`Slots`] start with.
    pub const fn built_in(number: u16) -> Self {
        Self::new(BUILT_IN, number)
    }

    fn unique(number: u16) -> Self {
        // At a million handles a second, 48 bits last for nine years.
        static NEXT: AtomicU64 = AtomicU64::new(BUILT_IN + 1);
        Self::new(NEXT.fetch_add(1, Ordering::Relaxed), number)
    }

    #[inline]
    pub fn number(self) -> u32 {
        (self.0.get() as u16).into()
    }
}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u16(self.number() as u16);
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
    vacant: BTreeSet<u16>,
}

impl<T> Slots<T> {
    /// Starts with items whose handles are [`Handle::built_in`].
    pub fn with_built_in(items: impl IntoIterator<Item = T>) -> Self {
        let handles = (0..).map(Handle::built_in);
        Self {
            slots: handles.zip(items).map(Some).collect(),
            vacant: BTreeSet::new(),
        }
    }

    /// How many slots hold an item.
    pub fn count(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    /// Takes the lowest number that is free.
    pub fn insert(&mut self, item: T) -> Handle {
        let number = self.vacant.pop_first().unwrap_or_else(|| {
            self.slots.push(None);
            (self.slots.len() - 1) as u16
        });
        let handle = Handle::unique(number);
        self.slots[usize::from(number)] = Some((handle, item));
        handle
    }

    pub fn remove(&mut self, handle: Handle) -> Option<T> {
        let slot = self.slots.get_mut(handle.number() as usize)?;
        let (_, item) = slot.take_if(|(holder, _)| *holder == handle)?;
        self.vacant.insert(handle.number() as u16);
        Some(item)
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        let (holder, item) = self.slots.get(handle.number() as usize)?.as_ref()?;
        (*holder == handle).then_some(item)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        let (holder, item) = self.slots.get_mut(handle.number() as usize)?.as_mut()?;
        (*holder == handle).then_some(item)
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
