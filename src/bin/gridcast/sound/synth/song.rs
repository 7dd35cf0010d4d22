//! Plays timed notes in a loop.

use super::note::{Note, Stroke};
use super::patch::Layer;
use crate::sound::block::{Block, Source};

pub struct Event {
    pub block: u32,
    pub layers: &'static [Layer],
    pub stroke: Stroke,
}

pub struct Song {
    /// In order of time.
    events: Vec<Event>,
    blocks: u32,
    next_event: usize,
    now: u32,
    /// Notes ring on across the loop's end.
    sounding: Vec<Note>,
}

impl Song {
    pub fn new(mut events: Vec<Event>, blocks: u32) -> Self {
        events.sort_by_key(|event| event.block);
        Self {
            events,
            blocks,
            next_event: 0,
            now: 0,
            sounding: Vec::new(),
        }
    }
}

impl Source for Song {
    fn add_to(&mut self, block: &mut Block) -> bool {
        while let Some(event) = self
            .events
            .get(self.next_event)
            .filter(|event| event.block <= self.now)
        {
            self.sounding.push(Note::new(
                event.layers,
                &event.stroke,
                self.next_event as u64,
            ));
            self.next_event += 1;
        }
        self.sounding.retain_mut(|note| note.add_to(block));
        self.now += 1;
        if self.now >= self.blocks {
            (self.now, self.next_event) = (0, 0);
        }
        true
    }
}
