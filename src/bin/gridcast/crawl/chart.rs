//! What the crawler's little map shows.

use gridcast::{Role, Side};

use super::frame::Show;
use crate::tile::{Tile, tile_at};
use crate::ui::Outlook;
use crate::ui::automap::{Ground, Landmark, Survey};

impl Survey for Show<'_> {
    fn ground(&self, tile: Tile) -> Option<Ground> {
        let ways = self.world.maze.at(self.level, self.world.now);
        self.world.player.seen.contains(&tile).then(|| {
            if self.outlook().is_some_and(|it| it.overtops(tile)) {
                Ground::Floor
            } else if ways.is_block(tile) {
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

    fn outlook(&self) -> Option<Outlook<'_>> {
        let relief = &self.world.maze.relief;
        Outlook::new(relief, relief.floor(self.world.player.motion.to.spot()))
    }

    /// An open door is mere floor.
    fn landmarks(
        &self,
        middle: Tile,
        reach: [i32; 2],
    ) -> impl Iterator<Item = (Tile, Landmark<'_>)> {
        let near = self.world.things.around(middle, reach).into_iter();
        let near = near.map(|index| &self.level.things()[index]);
        let tiles_of = |role| {
            let things = near.clone().filter(move |thing| thing.role() == role);
            things.map(|thing| tile_at(thing.position()))
        };
        let shut_door = |tile| {
            let door = self.world.maze.doors.get(&tile).filter(|it| !it.is_open)?;
            Some((tile, Landmark::door(self.level, tile, door.key.as_deref())))
        };
        let exits = tiles_of(Role::Exit).map(|tile| (tile, Landmark::Exit));
        exits.chain(tiles_of(Role::Door).filter_map(shut_door))
    }
}
