//! What spares a tick from visiting the whole map. It all follows from the world, and is not stored.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::World;
use super::obstacles::Obstacles;
use crate::things::TileIndex;

#[derive(Debug, Clone, Default)]
pub struct Lookups {
    pub obstacles: Arc<Obstacles>,
    pub items: TileIndex,
    /// The places in the list of all doors that are not shut and still.
    pub stirring_doors: BTreeSet<usize>,
}

impl Lookups {
    pub fn of(world: &World, obstacles: Arc<Obstacles>) -> Self {
        let (items, doors) = (world.items.iter().zip(0..), world.doors.iter().zip(0..));
        Self {
            obstacles,
            items: (items.filter_map(|(item, index)| Some((item.as_ref()?.tile, index)))).collect(),
            stirring_doors: (doors.filter(|(door, _)| !door.is_at_rest()))
                .map(|(_, index)| index)
                .collect(),
        }
    }
}
