//! What is drawn over the world. Nothing here needs a window.
//!
//! Both views draw on a [`Canvas`], with the pictures of one [`Kit`], in a [`theme`] of their own,
//! and both have the same [`automap`]. A [`Screen`] puts the shooter's whole frames together.

pub mod automap;
mod body;
mod canvas;
mod cards;
mod damage;
mod gauges;
mod hud;
mod kit;
mod letters;
pub mod map_page;
mod messages;
pub mod original;
mod outlook;
pub mod prose;
mod scale;
pub mod score_table;
mod status_bar;
mod style;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod theme;

use anyhow::Result;
use gridcast::internal::cut_to_limit;
use gridcast::{Frame, Look, Overlay, Renderer, Scene, View};

pub use canvas::{Align, Canvas, GLYPH_WIDTH};
pub use cards::clock;
pub use kit::{Kit, eased};
pub use letters::unshowable;
pub use outlook::{Outlook, tinted};
pub use prose::{clip, wrap};
pub use scale::{Area, Scale};
pub use style::{Moment, Style, Subject};

use crate::game::{DEGREE, Game, Phase, Presenter};
use body::Stride;
use hud::Art;
use original::Cards;

/// The library's limit on a frame's side, in pixels.
pub const MAX_FRAME_SIDE: u32 = 16_384;

/// How far the horizon can move in a level with heights, in frame heights.
pub const STEEPEST_PITCH: f64 = 1.0;

/// Draws the frames of one [`Game`].
#[derive(Default)]
pub struct Screen {
    presenter: Presenter,
    /// The HUD's pictures, and the serial of the scene that holds them.
    art: Option<(u64, Art, Cards)>,
    overlay: Overlay,
    stride: Stride,
    /// What [`Subject::Map`] shows.
    pub map: map_page::MapView,
}

/// The pictures of the HUD and the cards, which are added to each scene when it is first drawn.
fn pictures_in<'a>(
    added: &'a mut Option<(u64, Art, Cards)>,
    game: &mut Game,
) -> Result<(&'a Art, &'a mut Cards)> {
    let (_, art, cards) = match added.take().filter(|it| it.0 == game.serial()) {
        Some(fresh) => added.insert(fresh),
        None => {
            let (mut art, cards) = (Art::add_to(game)?, Cards::add_to(game));
            art.kit.skill_faces = cards.skill_faces;
            added.insert((game.serial(), art, cards))
        }
    };
    Ok((art, cards))
}

impl Screen {
    /// Whether there is a [`Subject::Loading`] to show.
    pub fn has_loading_card(&mut self, game: &mut Game) -> bool {
        pictures_in(&mut self.art, game).is_ok_and(|(_, cards)| cards.loading.is_some())
    }

    /// Makes ready each [`Subject::EndingPage`] of a game that is won, and counts them.
    pub fn add_ending_pages(&mut self, game: &mut Game) -> usize {
        pictures_in(&mut self.art, game).map_or(0, |(_, cards)| cards.ending_pages(game).len())
    }

    /// Draws a frame, `fraction` of the way from the last tick but one to the last.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        game: &mut Game,
        size: [u32; 2],
        style: &Style,
        fraction: f64,
    ) -> Result<Frame> {
        let moment = Moment {
            fraction,
            ..Moment::default()
        };
        self.compose(
            game,
            size,
            style,
            &moment,
            |_| {},
            |scene, view| Ok(renderer.render(scene, view)?),
        )
    }

    /// Describes a frame, lets `on_top` add to it, and hands it to `draw`.
    pub fn compose<T>(
        &mut self,
        game: &mut Game,
        size: [u32; 2],
        style: &Style,
        moment: &Moment,
        on_top: impl FnOnce(&mut Canvas<'_>),
        draw: impl FnOnce(&Scene, &View<'_>) -> Result<T>,
    ) -> Result<T> {
        let idle = if let Subject::Backdrop(seconds) = moment.subject {
            seconds
        } else {
            0.0
        };
        let glance = (14.0 * body::sine(12.0 * idle) * f64::from(DEGREE)) as i32;
        let mut shot = self
            .presenter
            .show(game, moment.fraction, moment.pending_turn + glance)?;
        let (art, cards) = pictures_in(&mut self.art, game)?;
        let (level, seconds) = (game.level(), shot.seconds + idle);
        let look = style.look(level);
        let is_plain = look == Look::Classic && game.profile().is_plain_when_classic;
        self.stride.advance(
            seconds,
            if style.hud && style.head_bob && !is_plain {
                shot.pace
            } else {
                0.0
            },
        );
        if style.hud && style.torch {
            shot.lights.push(body::torch(shot.eye, seconds));
        }

        self.overlay.clear();
        let mut canvas = Canvas::new(&mut self.overlay, art.kit, size);
        let facts = hud::Facts {
            game,
            shot: &shot,
            style,
            moment,
            stride: &self.stride,
            map: &self.map,
            is_plain,
        };
        let is_covered = (art.status_bar()).is_some_and(|bar| cards.draw(&mut canvas, bar, &facts));
        let view_share = if is_covered {
            1.0
        } else {
            art.draw(&mut canvas, &facts)
        };
        on_top(&mut canvas);
        cut_to_limit(&mut self.overlay);

        let fallen = if let (Phase::Dying { progress }, false) = (game.phase(), is_plain) {
            progress
        } else {
            0.0
        };
        let lens = style.lens(level);
        let moment = shot
            .recorded_gaze
            .map_or(*moment, |[slope, crouch]| Moment {
                pitch: (slope * lens.focal_length()).clamp(-STEEPEST_PITCH, STEEPEST_PITCH),
                crouch,
                ..*moment
            });
        let lens = self.stride.carry(
            lens.with_horizon(lens.horizon() * view_share),
            &moment,
            eased(2.0 * fallen),
        );
        let view = (level.view(size[0], size[1], shot.eye, look))
            .with_lens(lens)
            .with_sprites(&shot.sprites)
            .with_lights(&shot.lights)
            .with_time(seconds)
            .with_supersampling(style.supersample)
            .with_overlay(&self.overlay);
        draw(level.scene(), &view)
    }
}
