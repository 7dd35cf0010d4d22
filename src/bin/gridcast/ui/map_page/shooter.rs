//! What the shooter's map shows.

use gridcast::{Camera, Role, Side};

use super::{MapView, Page};
use crate::game::Game;
use crate::tile::{Tile, beside, tile_at};
use crate::ui::automap::{Ground, Landmark, Survey};
use crate::ui::{Canvas, Outlook, clock};

/// Draws the map over the top `height` units of the frame.
pub fn draw(canvas: &mut Canvas<'_>, game: &Game, player: Camera, view: &MapView, height: f64) {
    let hud = game.hud();
    let counts = [
        ("Kills", hud.kills),
        ("Secrets", hud.secrets),
        ("Treasure", hud.treasures),
    ];
    let counts = counts
        .map(|(name, [found, total])| format!("{name} {found}/{total}"))
        .join("   ");
    let page = Page {
        title: game.level().name(),
        figures: &format!("{counts}   {}", clock(hud.seconds)),
        player,
        height,
    };
    page.draw(canvas, game, view);
}

/// The keys that lie in the level, be they placed or dropped.
fn lying_keys(game: &Game) -> impl Iterator<Item = (Tile, Landmark<'_>)> {
    let world = &game.state().world;
    world.items.iter().flatten().filter_map(|item| {
        let key = world.pack.pickups[item.kind].key?;
        Some((item.tile, Landmark::Key(key.name())))
    })
}

fn is_walled(game: &Game, tile @ [x, y]: Tile) -> bool {
    game.is_wall(x, y) && !game.outlook().is_some_and(|it| it.overtops(tile))
}

impl Survey for Game {
    fn ground(&self, tile @ [x, y]: Tile) -> Option<Ground> {
        let ground = if is_walled(self, tile) {
            Ground::Block
        } else {
            Ground::Floor
        };
        self.is_seen(x, y).then_some(ground)
    }

    fn has_edge(&self, tile: Tile, side: Side) -> bool {
        is_walled(self, beside(tile, side))
    }

    fn outlook(&self) -> Option<Outlook<'_>> {
        let world = &self.state().world;
        Outlook::new(&world.grid.relief, world.player.altitude.feet)
    }

    fn landmarks(
        &self,
        middle: Tile,
        reach: [i32; 2],
    ) -> impl Iterator<Item = (Tile, Landmark<'_>)> {
        let fixtures = self.things_around(middle, reach).filter_map(|thing| {
            let tile = tile_at(thing.position());
            let wired = Landmark::wired(self.level(), self.state().world.wiring(), thing);
            let landmark = match thing.role() {
                Role::Door if wired.is_none() => {
                    Landmark::door(self.level(), tile, thing.property("key"))
                }
                Role::Exit => Landmark::Exit,
                _ => wired?,
            };
            Some((tile, landmark))
        });
        let is_in_reach =
            move |tile: Tile| (0..2).all(|axis| (tile[axis] - middle[axis]).abs() <= reach[axis]);
        fixtures.chain(lying_keys(self).filter(move |&(tile, _)| is_in_reach(tile)))
    }
}
