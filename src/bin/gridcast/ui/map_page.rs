//! The shooter's map, which takes the place of its view.

use gridcast::{Camera, Role, Side};

use super::automap::{Automap, Ground, Landmark, Survey};
use super::canvas::{Align, Canvas};
use super::cards::clock;
use super::outlook::Outlook;
use super::prose::clip;
use super::theme::faded;
use crate::game::{Game, Hud};
use crate::tile::{Tile, beside, tile_at};

/// Draws the map over the top `height` units of the frame.
pub fn draw(canvas: &mut Canvas<'_>, game: &Game, player: Camera, hud: &Hud, height: f64) {
    let width = canvas.size()[0];
    let backing = canvas.palette().backing;
    canvas.fill([0.0, 0.0, width, height], faded(backing, 0.8));
    let map = Automap {
        middle: tile_at(player.position()),
        in_level: player.position(),
        on_canvas: [width / 2.0, height / 2.0],
    };
    map.draw(canvas, game);
    map.draw_player(canvas, player);
    draw_heading(canvas, game.level().name(), hud);
}

fn draw_heading(canvas: &mut Canvas<'_>, name: &str, hud: &Hud) {
    let (middle, palette) = (canvas.size()[0] / 2.0, canvas.palette());
    let counts = [
        ("Kills", hud.kills),
        ("Secrets", hud.secrets),
        ("Treasure", hud.treasures),
    ];
    let counts = counts
        .map(|(name, [found, total])| format!("{name} {found}/{total}"))
        .join("   ");
    let figures = format!("{counts}   {}", clock(hud.seconds));
    let plate = [middle - 290.0, 12.0, 580.0, 68.0];
    canvas.panel(plate, 12.0, faded(palette.backing, 0.9));
    canvas.text(
        &clip(name, 32),
        [middle, 36.0],
        26.0,
        Align::Centre,
        palette.accent,
    );
    canvas.text(&figures, [middle, 64.0], 17.0, Align::Centre, palette.ink);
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
        self.things_around(middle, reach).filter_map(|thing| {
            let tile = tile_at(thing.position());
            let landmark = match thing.role() {
                Role::Door => Landmark::door(self.level(), tile, thing.property("key")),
                Role::Exit => Landmark::Exit,
                _ => return None,
            };
            Some((tile, landmark))
        })
    }
}
