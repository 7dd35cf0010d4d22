//! What the crawler's maps show.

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
        let (level, world) = (self.level, self.world);
        let landmark = |index: usize| {
            let thing = &level.things()[index];
            let tile = tile_at(thing.position());
            let wired = Landmark::wired(level, &world.wiring, thing);
            let landmark = match thing.role() {
                Role::Exit => Landmark::Exit,
                Role::Door => {
                    let door = world.maze.doors.get(&tile).filter(|it| !it.is_open)?;
                    wired.unwrap_or(Landmark::door(level, tile, door.key.as_deref()))
                }
                Role::Pickup | Role::Treasure if !world.taken.contains(&index) => {
                    Landmark::Key(world.rules.key_in(thing)?)
                }
                _ => wired?,
            };
            Some((tile, landmark))
        };
        let near = world.things.around(middle, reach).into_iter();
        let mut landmarks = Vec::from_iter(near.filter_map(landmark));
        landmarks.sort_by_key(|&(_, landmark)| landmark != Landmark::Exit);
        landmarks.into_iter()
    }
}
