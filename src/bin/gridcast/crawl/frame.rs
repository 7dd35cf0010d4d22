//! One frame's description.

use gridcast::crawler::{self, Painter};
use gridcast::{Camera, Lens, Level, Light, Look, Overlay, Sprite, View};

use super::art::Art;
use super::stance::{Millis, Motion, Stance, arch};
use super::world::{Tally, World};
use super::{cast, fixtures};
use crate::relief::Spot;
use crate::ui::clock;

/// How far the player leans into what they bump, in tiles.
const BUMP_LEAN: f64 = 0.03;
const TORCH_COLOUR: [u8; 3] = [255, 196, 130];
/// Darkness hides half of what is left in this many tiles, which softens the lens's far limit.
const GLOOM_DEPTH: f64 = 3.0;

/// All that a [`View`] of the crawler borrows.
pub struct FrameDescription {
    pub overlay: Overlay,
    size: [u32; 2],
    look: Look,
    is_painted: bool,
    eye: Camera,
    lens: Lens,
    sprites: Vec<Sprite>,
    lights: Vec<Light>,
    seconds: f64,
}

impl FrameDescription {
    pub fn view<'a>(&'a self, level: &Level) -> View<'a> {
        let [width, height] = self.size;
        let view = match self.look {
            // The pieces cover the world, so none of it needs lighting.
            _ if self.is_painted => View::new(width, height, self.eye),
            Look::Classic => level.view(width, height, self.eye, self.look),
            _ => level
                .view(width, height, self.eye, self.look)
                .with_fog([0; 3], GLOOM_DEPTH),
        };
        view.with_lens(self.lens)
            .with_sprites(&self.sprites)
            .with_lights(&self.lights)
            .with_overlay(&self.overlay)
            .with_time(self.seconds)
    }
}

/// A world and all that it takes to draw it, at a moment that may lie between ticks.
pub struct Show<'a> {
    pub level: &'a Level,
    pub world: &'a World,
    pub art: &'a Art,
    pub painter: Option<&'a Painter>,
    pub now: Millis,
    /// The campaign's ending, if it follows this level's.
    pub epilogue: Option<&'a str>,
    /// The sum of the levels that were left.
    pub elsewhere: Tally,
}

impl Show<'_> {
    /// The counts of all the levels so far, on one line.
    pub fn figures(&self) -> String {
        let tally: Tally = [self.world.tally(), self.elsewhere].into_iter().sum();
        let (gold, time) = (self.world.player.kit.gold, clock(tally.seconds));
        format!("{tally}   Gold {gold}   Time {time}")
    }

    /// Where a spot's floor is drawn, in tiles.
    pub fn floor(&self, spot: Spot) -> f64 {
        self.world.maze.at(self.level, self.now).floor(spot)
    }

    pub fn standing(&self, stance: Stance) -> Camera {
        stance.camera().with_elevation(self.floor(stance.spot()))
    }

    pub fn moving(&self, motion: Motion) -> Camera {
        motion.camera(self.now, |spot| self.floor(spot))
    }

    pub fn player(&self) -> Camera {
        let motion = self.world.player.motion;
        // Pieces cannot show the way between two tiles, so they answer a key at once.
        if self.painter.is_some() {
            return self.standing(motion.to);
        }
        let (camera, lean) = (
            self.moving(motion),
            BUMP_LEAN * arch(motion.span.progress(self.now)),
        );
        let step = self.world.player.bump.map_or([0, 0], |side| side.step());
        let [x, y] = [0, 1].map(|axis| camera.position()[axis] + f64::from(step[axis]) * lean);
        (Camera::at(x, y).facing(camera.degrees())).with_elevation(camera.elevation())
    }

    pub fn frame(
        &self,
        size: [u32; 2],
        look: Look,
        player: Camera,
        lens: Lens,
    ) -> FrameDescription {
        let mut frame = FrameDescription {
            overlay: Overlay::new(),
            size,
            look,
            is_painted: self.painter.is_some(),
            eye: crawler::eye(player),
            lens,
            sprites: cast::sprites(self, player),
            lights: vec![self.torch(player)],
            seconds: self.now as f64 / 1000.0,
        };
        frame.lights.extend(cast::flashes(self, player));
        if let Some(painter) = self.painter {
            let mut sprites = std::mem::take(&mut frame.sprites);
            sprites.extend(cast::plaques(self.level, self.world, player));
            frame.overlay = fixtures::paint(self, painter, player, &sprites, size);
        }
        frame
    }

    fn torch(&self, player: Camera) -> Light {
        let wave = |period: Millis| arch((self.now % period) as f64 / period as f64);
        let [x, y] = player.position();
        let strength = 0.95 + 0.07 * wave(730) + 0.04 * wave(270);
        Light::at(x, y)
            .with_elevation(player.elevation())
            .with_colour(TORCH_COLOUR)
            .with_radius(4.5)
            .with_height(0.65)
            .with_strength(strength)
    }
}
