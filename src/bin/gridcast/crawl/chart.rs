//! What the crawler's little map shows.

use gridcast::Side;

use super::exits::exits;
use super::frame::Show;
use crate::tile::{Tile, tile_at};
use crate::ui::automap::{Ground, Landmark, Survey};

impl Survey for Show<'_> {
    fn ground(&self, tile: Tile) -> Option<Ground> {
        let ways = self.world.maze.at(self.level, self.world.now);
        self.world.player.seen.contains(&tile).then(|| {
            if ways.is_block(tile) {
                Ground::Block
            } else if ways.is_solid(tile) {
                Ground::Barrier
            } else {
                Ground::Floor
            }
        })
    }

    fn has_edge(&self, [x, y]: Tile, side: Side) -> bool {
        self.level.has_inner_face(x, y, side)
    }

    /// An open door is mere floor.
    fn landmarks(&self) -> impl Iterator<Item = (Tile, Landmark<'_>)> {
        let exits = exits(self.level).map(|exit| (tile_at(exit.position()), Landmark::Exit));
        let shut_doors = (self.world.maze.doors.iter())
            .filter(|(_, door)| !door.is_open)
            .map(|(&tile, door)| (tile, Landmark::door(self.level, tile, door.key.as_deref())));
        exits.chain(shut_doors)
    }
}
