//! The full map, which takes the place of either view.

mod guide;
pub(super) mod shooter;
#[cfg(test)]
mod tests;
mod view;

use gridcast::Camera;

pub use view::{Hint, MapView};

use super::automap::{Automap, Survey};
use super::canvas::{Align, Canvas};
use super::prose::clip;
use super::theme::{MapTheme, faded};
use crate::tile::tile_at;

const HEADING_WIDTH: f64 = 580.0;
const TITLE_LETTERS: usize = 32;

pub struct Page<'a> {
    pub title: &'a str,
    /// One line under the title.
    pub figures: &'a str,
    pub player: Camera,
    /// The units that the page takes, from the top of the frame.
    pub height: f64,
}

impl Page<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_>, survey: &impl Survey, view: &MapView) {
        let size = [canvas.size()[0], self.height];
        let backing = faded(canvas.palette().backing, 0.8);
        canvas.fill([0.0, 0.0, size[0], size[1]], backing);

        let theme = MapTheme {
            tile: view.tile(),
            reach: size.map(|side| (side / 2.0 / view.tile()).ceil() as i32 + 1),
            ..canvas.theme().map
        };
        let in_level = view.centre(self.player.position());
        let map = Automap {
            middle: tile_at(in_level),
            in_level,
            on_canvas: size.map(|side| side / 2.0),
        };
        let landmarks = map.draw_in(canvas, &theme, survey);
        map.draw_player(canvas, &theme, self.player);

        self.draw_heading(canvas);
        guide::draw_hints(canvas, &view.hints);
        guide::draw_legend(canvas, &landmarks);
    }

    fn draw_heading(&self, canvas: &mut Canvas<'_>) {
        let (middle, palette) = (canvas.size()[0] / 2.0, canvas.palette());
        let plate = [middle - HEADING_WIDTH / 2.0, 12.0, HEADING_WIDTH, 68.0];
        canvas.panel(plate, 12.0, faded(palette.backing, 0.9));
        let title = clip(self.title, TITLE_LETTERS);
        canvas.text(&title, [middle, 36.0], 26.0, Align::Centre, palette.accent);
        let under = [middle, 64.0];
        canvas.text(self.figures, under, 17.0, Align::Centre, palette.ink);
    }
}
