//! What a shot hits in a level with heights.

use super::World;
use super::actor::Actor;
use super::maths::TILE;
use super::sightline::Vantage;
use crate::game::Gaze;
use crate::relief::{EYE, Height};

/// How far over or under a picture the crosshair may be. It is more than the head bobs.
const GRAZE: Height = TILE / 16;
/// Where a helped shot tries for, in sixteenths of the way up a picture.
const HELPED_SIXTEENTHS: [Height; 4] = [8, 11, 14, 3];

impl World {
    pub(super) fn player_eye(&self) -> Vantage {
        let player = &self.player;
        Vantage {
            position: player.position,
            height: player.altitude.shown() + EYE - player.gaze.stoop(),
        }
    }

    /// The nearest of some actors that is under the crosshair. Failing that, a player who cannot
    /// look up or down is helped to the nearest of which any part shows.
    pub(super) fn pick_by_height<'a>(
        &self,
        in_sights: impl Iterator<Item = (usize, &'a Actor)>,
    ) -> Option<usize> {
        let mut actors = Vec::from_iter(in_sights);
        actors.sort_by_key(|(_, actor)| actor.sighting.depth);
        let slope = self.player.gaze.slope;
        let aimed = (actors.iter()).filter(|(_, it)| self.is_hit_along(it, slope.unwrap_or(0)));
        let helped = (actors.iter()).filter(|(_, it)| slope.is_none() && self.shows_any_of(it));
        aimed.chain(helped).next().map(|&(index, _)| index)
    }

    fn is_hit_along(&self, actor: &Actor, slope: i16) -> bool {
        let ahead = i64::from(actor.sighting.ahead());
        let rise = ahead * i64::from(slope) / i64::from(Gaze::SLOPE_OF_ONE);
        let height = i64::from(self.player_eye().height) + rise;
        let [foot, crown] = actor.extent();
        (i64::from(foot - GRAZE)..=i64::from(crown + GRAZE)).contains(&height)
            && self.can_see(actor, height as Height)
    }

    fn shows_any_of(&self, actor: &Actor) -> bool {
        let [foot, crown] = actor.extent();
        let mut heights = (HELPED_SIXTEENTHS.iter()).map(|part| foot + (crown - foot) / 16 * part);
        heights.any(|height| self.can_see(actor, height))
    }

    /// Whether the line from the player's eye to an actor is clear at some height.
    pub(super) fn can_see(&self, actor: &Actor, height: Height) -> bool {
        let position = actor.position;
        self.is_line_clear(self.player_eye(), Vantage { position, height })
    }
}
