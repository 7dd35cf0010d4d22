//! Keeps the patches of light, and which one each room shows.
//!
//! A patch that no room uses any more is used again, so edits never make the table outgrow its map.

use std::collections::HashMap;

use super::ambient::Surroundings;
use crate::journal::Table;
use crate::records::{BLOCK_PATCH, PATCH_SAMPLES, WHITE_LIGHT};

pub type Patch = [u32; PATCH_SAMPLES as usize];

/// Who has a patch as their still one.
#[derive(Clone, Copy, Default)]
struct Users {
    count: u32,
    /// What they have in common, if the patch is shared.
    surroundings: Option<Surroundings>,
}

/// Rooms are numbered cell by cell, as in the ray map, and then from the bottom up.
#[derive(Default)]
pub struct Patches {
    pub samples: Table<u32>,
    /// For each room, the patch that is drawn: its still one, or a *cover* that adds moving lights.
    pub shown: Table<u32>,
    /// For each room, its patch under ambient light and fixed lights alone.
    still: Vec<u32>,
    /// For each patch.
    users: Vec<Users>,
    /// Patches of rooms that no fixed light reaches.
    shared: HashMap<Surroundings, u32>,
    unused: Vec<u32>,
    /// Covers change in every frame. Kept apart, they lie together and take few uploads.
    unused_covers: Vec<u32>,
}

impl Patches {
    /// Every room starts as a block.
    pub fn new(rooms: usize) -> Self {
        let mut patches = Self {
            shown: vec![BLOCK_PATCH; rooms].into(),
            still: vec![BLOCK_PATCH; rooms],
            ..Self::default()
        };
        patches.write(None, &[WHITE_LIGHT / 2; PATCH_SAMPLES as usize]);
        patches
    }

    pub fn still_samples(&self, room: usize) -> &[u32] {
        &self.samples[(self.still[room] * PATCH_SAMPLES) as usize..][..PATCH_SAMPLES as usize]
    }

    pub fn set_block(&mut self, room: usize) {
        self.release(room);
        self.take(room, BLOCK_PATCH);
    }

    pub fn set_own(&mut self, room: usize, samples: &Patch) {
        self.release(room);
        let unused = self.unused.pop();
        let patch = self.write(unused, samples);
        self.take(room, patch);
    }

    pub fn set_shared(&mut self, room: usize, surroundings: Surroundings, corner_shade: f32) {
        if self.users[self.still[room] as usize].surroundings == Some(surroundings) {
            return;
        }
        self.release(room);
        let patch = self.shared.get(&surroundings).copied().unwrap_or_else(|| {
            let samples = surroundings.shaded(&surroundings.irradiance(), corner_shade);
            let unused = self.unused.pop();
            let patch = self.write(unused, &samples);
            self.users[patch as usize].surroundings = Some(surroundings);
            self.shared.insert(surroundings, patch);
            patch
        });
        self.take(room, patch);
    }

    pub fn cover(&mut self, room: usize, samples: &Patch) {
        let old = self.cover_of(room).or_else(|| self.unused_covers.pop());
        let patch = self.write(old, samples);
        self.shown.set(room, patch);
    }

    pub fn uncover(&mut self, room: usize) {
        self.unused_covers.extend(self.cover_of(room));
        self.shown.set(room, self.still[room]);
    }

    fn cover_of(&self, room: usize) -> Option<u32> {
        Some(self.shown[room]).filter(|&shown| shown != self.still[room])
    }

    /// Writes over a patch, or adds one, and gives its number.
    fn write(&mut self, patch: Option<u32>, samples: &Patch) -> u32 {
        let patch = patch.unwrap_or_else(|| {
            self.users.push(Users::default());
            self.users.len() as u32 - 1
        });
        self.samples
            .write((patch * PATCH_SAMPLES) as usize, samples);
        patch
    }

    /// Gives up a room's still patch. It must then [`take`](Self::take) another.
    fn release(&mut self, room: usize) {
        let patch = self.still[room];
        if patch == BLOCK_PATCH {
            return;
        }
        let users = &mut self.users[patch as usize];
        users.count -= 1;
        if users.count == 0 {
            if let Some(surroundings) = users.surroundings.take() {
                self.shared.remove(&surroundings);
            }
            self.unused.push(patch);
        }
    }

    fn take(&mut self, room: usize, patch: u32) {
        if patch != BLOCK_PATCH {
            self.users[patch as usize].count += 1;
        }
        if self.cover_of(room).is_none() {
            self.shown.set(room, patch);
        }
        self.still[room] = patch;
    }
}
