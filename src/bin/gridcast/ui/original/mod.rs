//! The cards of Wolfenstein 3D, from the player's own data. Where a picture that one needs is
//! missing or damaged, ours takes its place.

mod lettering;
mod tally;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use anyhow::Result;
use gridcast::wolf3d::{Data, Picture};
use gridcast::{Scene, Texture, TextureId};

use super::hud::Facts;
use super::status_bar::{Fit, SURROUND, StatusBar};
use super::theme::{BLACK, Colour};
use super::{Canvas, Subject};
use crate::game::{Game, Phase};
use crate::views::tell_once;
use lettering::{Lettering, Placard};

/// What the original calls its skills, from the easiest.
pub const SKILL_NAMES: [&str; 4] = [
    "Can I play, Daddy?",
    "Don't hurt me.",
    "Bring 'em on!",
    "I am Death incarnate!",
];

/// Areas of the original's screen.
const LOADING_CARD: [i32; 4] = [48, 56, 224, 48];
const LOADING_BAR: [i32; 4] = [53, 101, 214, 2];
const LOADED: Colour = [255, 0, 0, 255];

/// The pictures in one scene.
#[derive(Default)]
pub(super) struct Cards {
    pub skill_faces: Option<[TextureId; 4]>,
    pub loading: Option<TextureId>,
    lettering: Option<Lettering>,
    /// Breathing out and in.
    hero: Option<[TextureId; 2]>,
    victor: Option<TextureId>,
    /// They are added once the game is won.
    ending_pages: Option<Vec<TextureId>>,
}

impl Cards {
    pub fn add_to(game: &mut Game) -> Self {
        // With no status bar there are no pictures at all, which has been said.
        let has_pictures = |data: &Data| data.picture(Picture::StatusBar).is_ok();
        let Some(data) = game.profile().status_bar.clone().filter(has_pictures) else {
            return Self::default();
        };
        let mut add = |picture| or_told(add(game.scene_mut(), data.picture(picture)));
        Self {
            skill_faces: all([1, 2, 3, 4].map(Picture::Skill).map(&mut add)),
            loading: add(Picture::Loading),
            hero: all([0, 1].map(Picture::TallyHero).map(&mut add)),
            victor: add(Picture::Victor),
            lettering: Lettering::from_pictures(add),
            ending_pages: None,
        }
    }

    /// The pages that end the episode which is being played.
    pub fn ending_pages(&mut self, game: &mut Game) -> &[TextureId] {
        let has_pictures = self.lettering.is_some() || self.victor.is_some();
        self.ending_pages.get_or_insert_with(|| {
            let (profile, level) = (game.profile(), game.level_number());
            let episode = profile.episodes.partition_point(|&first| first <= level) as u32;
            let Some(data) = profile.status_bar.clone().filter(|_| has_pictures) else {
                return Vec::new();
            };
            let pages = or_told(data.ending_pages(episode).map_err(Into::into));
            let add = |page| or_told(add(game.scene_mut(), Ok(page)));
            pages.into_iter().flatten().map_while(add).collect()
        })
    }

    /// Covers the frame with the card that is due, and says whether there is one.
    pub fn draw(&self, canvas: &mut Canvas<'_>, bar: &StatusBar, facts: &Facts<'_>) -> bool {
        let Facts { game, moment, .. } = *facts;
        let fit = Fit::new(
            canvas.pixels.map(|side| side as u32),
            facts.style.pixel_aspect(),
        );
        let mut hud = game.hud();
        let counted = 1.0 - moment.uncounted;
        match (moment.subject, game.phase(), self.lettering.as_ref()) {
            (Subject::EndingPage(page), ..) => {
                let Some(&page) = self.ending_pages.iter().flatten().nth(page) else {
                    return false;
                };
                canvas.wash(BLACK);
                canvas.overlay.set_smooth(false).blit(page, fit.screen());
                return true;
            }
            (Subject::Loading(share), ..) => {
                let Some(card) = self.loading else {
                    return false;
                };
                draw_loading(&mut blank(canvas, fit), card, share);
            }
            (Subject::Play | Subject::Map, Phase::Tally(tally), Some(lettering)) => {
                let Some(hero) = self.hero else {
                    return false;
                };
                let placard = &mut blank(canvas, fit);
                tally::draw_hero(placard, hero, moment.card_seconds);
                let shown = tally::counted(&tally, counted);
                hud.score = hud.score.saturating_sub(tally.bonus - shown.bonus);
                tally::draw_floor(placard, lettering, &shown, tally::Floor::of(game));
            }
            (Subject::Play | Subject::Map, Phase::Victory(tally), Some(lettering)) => {
                let Some(victor) = self.victor else {
                    return false;
                };
                let shown = tally::counted(&tally, counted);
                tally::draw_victory(&mut blank(canvas, fit), lettering, victor, &shown);
            }
            _ => return false,
        }
        bar.draw(canvas.overlay, fit, &hud);
        true
    }
}

fn add(scene: &mut Scene, texture: Result<Texture, gridcast::Error>) -> Result<TextureId> {
    Ok(scene.add_texture(texture?)?)
}

fn all<const COUNT: usize>(each: [Option<TextureId>; COUNT]) -> Option<[TextureId; COUNT]> {
    Vec::from_iter(each.into_iter().flatten()).try_into().ok()
}

fn or_told<T>(outcome: Result<T>) -> Option<T> {
    let tell = |cause: &anyhow::Error| tell_once([format!("{cause:#}; going on without it")]);
    outcome.inspect_err(tell).ok()
}

fn blank<'a>(canvas: &'a mut Canvas<'_>, fit: Fit) -> Placard<'a> {
    canvas.wash(SURROUND);
    let overlay = canvas.overlay.set_smooth(false);
    Placard { overlay, fit }
}

fn draw_loading(placard: &mut Placard<'_>, card: TextureId, share: f64) {
    let [x, y, width, height] = LOADING_BAR;
    let loaded = (f64::from(width) * share.clamp(0.0, 1.0)) as i32;
    placard.put(card, LOADING_CARD);
    placard.fill(LOADING_BAR, BLACK);
    placard.fill([x, y, loaded, height], LOADED);
}
