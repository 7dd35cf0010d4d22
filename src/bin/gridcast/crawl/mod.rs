//! The stepped dungeon crawler. Its host brings the window, the clock and the sound.

mod art;
mod cast;
mod chart;
mod exits;
mod frame;
#[cfg(test)]
mod height_tests;
mod input;
mod layout;
mod maze;
mod monster;
mod panel;
#[allow(dead_code, reason = "play and `check` are about to follow passages")]
pub mod passages;
mod rules;
mod stance;
#[cfg(test)]
mod tests;
mod unheeded;
mod world;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use gridcast::crawler::Painter;
use gridcast::{Camera, Campaign, Level, Look};

pub use frame::FrameDescription;
pub use input::Input;
pub use rules::{ends_level, key_in};
pub use unheeded::note_unheeded;

use crate::itinerary::{Itinerary, Onward};
use crate::tile::tile_at;
use crate::{ui, views};
use art::Art;
use frame::Show;
use input::Inputs;
use layout::Layout;
use stance::{Millis, Span};
use world::{Kit, TICK, World};

/// A longer gap between frames is a stall, and the game waits it out.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const BUTTON_GLOW: Millis = 200;

pub struct Crawl {
    level: Level,
    art: Art,
    pieces: Option<(PathBuf, Painter)>,
    world: World,
    /// What the player came in with, and has again after dying.
    first_kit: Kit,
    inputs: Inputs,
    last_press: Option<(Input, Span)>,
    since_tick: Duration,
    is_dismissed: bool,
    /// The campaign's ending, once the exit that was taken is known to lead to it.
    pub epilogue: Option<String>,
}

impl Crawl {
    pub fn new(mut level: Level, pieces: Option<&Path>) -> Result<Self> {
        if pieces.is_some() && level.has_heights() {
            views::tell_once([unheeded::note_on_pieces(&level)]);
        }
        let open = |path: &Path| {
            Painter::open(path, level.scene_mut()).map(|painter| (path.to_owned(), painter))
        };
        Ok(Self {
            pieces: pieces.map(open).transpose()?,
            art: Art::load(&mut level)?,
            world: World::new(&level, Kit::default()),
            level,
            first_kit: Kit::default(),
            inputs: Inputs::default(),
            last_press: None,
            since_tick: Duration::ZERO,
            is_dismissed: false,
            epilogue: None,
        })
    }

    /// Goes on to another level, with the player's health and gold.
    pub fn enter(&mut self, level: Level) -> Result<()> {
        let first_kit = self.world.player.kit;
        *self = Self {
            first_kit,
            world: World::new(&level, first_kit),
            ..self.reopened(level)?
        };
        Ok(())
    }

    /// Takes up an edited level and edited pieces, and keeps the player. A failure changes nothing.
    pub fn reload(&mut self, level: Level) -> Result<()> {
        let fresh = Self {
            first_kit: self.first_kit,
            world: self.world.carried_to(&level),
            ..self.reopened(level)?
        };
        *self = Self {
            inputs: std::mem::take(&mut self.inputs),
            ..fresh
        };
        self.world.maze.show(&mut self.level, self.world.now)
    }

    fn reopened(&self, level: Level) -> Result<Self> {
        Self::new(level, self.pieces.as_ref().map(|(path, _)| path.as_path()))
    }

    /// Begins the level again.
    pub fn restart(&mut self) -> Result<()> {
        self.world.maze.put_back(&mut self.level)?;
        self.world = World::new(&self.level, self.first_kit);
        (self.inputs, self.last_press, self.is_dismissed) = (Inputs::default(), None, false);
        Ok(())
    }

    pub fn press(&mut self, input: Input) {
        self.tap(input);
        self.inputs.hold(input);
    }

    pub fn release(&mut self, input: Input) {
        self.inputs.release(input);
    }

    pub fn release_all(&mut self) {
        self.inputs = Inputs::default();
    }

    /// A click off the buttons strikes the monster ahead, or else uses what is there.
    pub fn click(&mut self, at: [i32; 2], frame_size: [u32; 2]) {
        let otherwise = if self.world.target(&self.level).is_some() {
            Input::Attack
        } else {
            Input::Use
        };
        self.tap(Layout::new(frame_size).button_at(at).unwrap_or(otherwise));
    }

    fn tap(&mut self, input: Input) {
        self.is_dismissed |= self
            .world
            .ending
            .is_some_and(|ending| ending.fade.is_over(self.world.now));
        self.last_press = Some((
            input,
            Span {
                start: self.world.now,
                length: BUTTON_GLOW,
            },
        ));
        self.inputs.tap(input);
    }

    pub fn advance(&mut self, elapsed: Duration) -> Result<()> {
        if self.is_dismissed && !self.is_finished() {
            self.restart()?;
        }
        self.world.sounds.clear();
        self.since_tick += elapsed.min(LONGEST_FRAME);
        while let Some(rest) = self.since_tick.checked_sub(Duration::from_millis(TICK)) {
            self.since_tick = rest;
            self.world.tick(&self.level, &mut self.inputs);
        }
        let now = self.now();
        self.throw_switch()?;
        self.world.maze.show(&mut self.level, now)
    }

    /// Shows the switch that the player left by as thrown.
    fn throw_switch(&mut self) -> Result<()> {
        let exit = self.world.ending.and_then(|ending| ending.exit);
        let Some(exit) = exit.map(|index| &self.level.things()[index]) else {
            return Ok(());
        };
        let ([x, y], used) = (tile_at(exit.position()), exit.used_cell());
        if let Some(used) = used.filter(|&used| self.level.scene().cell(x, y) != Some(used)) {
            self.level.scene_mut().set_cell(x, y, used)?;
        }
        Ok(())
    }

    /// Where the player stands, or will once this step is over.
    pub fn player(&self) -> Camera {
        self.show().standing(self.world.player.motion.to)
    }

    pub fn health(&self) -> u32 {
        self.world.player.kit.health
    }

    /// For a player who comes from a level in the other view.
    pub fn set_health(&mut self, health: u32) {
        (self.first_kit.health, self.world.player.kit.health) = (health, health);
    }

    pub fn has_won(&self) -> bool {
        self.world.ending.is_some_and(|ending| ending.is_won)
    }

    /// The names of what was heard during the last [`Crawl::advance`].
    pub fn take_sounds(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world.sounds)
    }

    /// Whether the player has won and has read the ending.
    pub fn is_finished(&self) -> bool {
        self.is_dismissed && self.has_won()
    }

    /// What follows this level, once it is finished, if it is the campaign's level `number`.
    pub fn onward(&self, campaign: &Campaign, number: u32) -> Onward {
        let itinerary = Itinerary {
            campaign,
            level: &self.level,
            usual_next: number + 1,
        };
        itinerary.onward(self.world.ending.is_some_and(|it| it.by_secret_exit))
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn scene_mut(&mut self) -> &mut gridcast::Scene {
        self.level.scene_mut()
    }

    /// The pictures to draw menus with, which belong to the present level's scene.
    pub fn ui_kit(&self) -> ui::Kit {
        self.art.kit
    }

    /// The files whose change calls for a reload.
    pub fn sources(&self) -> Vec<PathBuf> {
        let pieces = self
            .pieces
            .iter()
            .flat_map(|(_, painter)| painter.sources());
        self.level.sources().iter().chain(pieces).cloned().collect()
    }

    /// The game with its panel.
    pub fn frame(&self, size: [u32; 2], look: Look) -> FrameDescription {
        let (show, layout) = (self.show(), Layout::new(size));
        let mut frame = show.frame(size, look, show.player(), layout.lens());
        let pressed = self
            .last_press
            .filter(|(_, glow)| !glow.is_over(show.now))
            .map(|(input, _)| input);
        panel::draw(&mut frame.overlay, &layout, &show, pressed);
        frame
    }

    /// The bare view of a player at `at`, or at the start.
    pub fn still(&self, size: [u32; 2], look: Look, at: Option<Camera>) -> FrameDescription {
        let show = self.show();
        show.frame(
            size,
            look,
            at.unwrap_or_else(|| show.player()),
            gridcast::crawler::lens(size),
        )
    }

    fn now(&self) -> Millis {
        self.world.now + self.since_tick.as_millis() as Millis
    }

    fn show(&self) -> Show<'_> {
        let painter = self.pieces.as_ref().map(|(_, painter)| painter);
        Show {
            level: &self.level,
            world: &self.world,
            art: &self.art,
            painter,
            now: self.now(),
            epilogue: self.epilogue.as_deref(),
        }
    }
}
