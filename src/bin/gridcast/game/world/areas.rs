use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// Which rooms the open doors join to the player's. Those are awake: their enemies see and hear.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Areas {
    /// Both ways through each door that is not shut, sorted.
    links: Vec<[u16; 2]>,
    awake: BTreeSet<u16>,
}

impl Areas {
    /// What lies in no area is always awake.
    pub fn is_awake(&self, area: Option<u16>) -> bool {
        area.is_none_or(|area| self.awake.contains(&area))
    }

    pub fn join(&mut self, [a, b]: [u16; 2]) {
        for link in [[a, b], [b, a]] {
            self.links
                .insert(self.links.partition_point(|&other| other < link), link);
        }
    }

    pub fn part(&mut self, [a, b]: [u16; 2]) {
        for link in [[a, b], [b, a]] {
            if let Ok(index) = self.links.binary_search(&link) {
                self.links.remove(index);
            }
        }
    }

    pub fn wake_from(&mut self, area: Option<u16>) {
        self.awake.clear();
        let mut pending = Vec::from_iter(area);
        while let Some(area) = pending.pop() {
            if self.awake.insert(area) {
                let onward = &self.links[self.links.partition_point(|link| link[0] < area)..];
                pending.extend(
                    onward
                        .iter()
                        .take_while(|link| link[0] == area)
                        .map(|link| link[1]),
                );
            }
        }
    }
}
