//! The stepped dungeon crawler. Its host brings the window, the clock and the sound.

mod art;
mod cast;
mod chart;
mod exits;
mod fixtures;
mod frame;
#[cfg(test)]
mod height_tests;
mod input;
mod layout;
mod maze;
mod monster;
mod panel;
pub mod passages;
mod poses;
mod quest;
mod rules;
mod stance;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod unheeded;
mod world;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gridcast::crawler::Painter;
use gridcast::internal::cut_to_limit;
use gridcast::{Camera, Campaign, Files, Frame, Level, Look, Renderer};
use serde::{Deserialize, Serialize};

pub use frame::FrameDescription;
pub use input::{Command, Input};
pub use quest::{Quest, State};
pub use rules::Rules;
pub use unheeded::note_unheeded;

use crate::itinerary::{Itinerary, Onward};
use crate::tile::tile_at;
use crate::ui::map_page::{MapView, Page};
use crate::wires::Wiring;
use crate::{ui, views};
use art::Art;
use frame::Show;
use input::Inputs;
use layout::Layout;
use stance::{Millis, Span};
pub use world::TICKS_PER_SECOND;
use world::{FULL_HEALTH, Kit, Memory, TICK, Tally, Transit, World};

/// A longer gap between frames is a stall, and the game waits it out.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const BUTTON_GLOW: Millis = 200;

/// The user's files that every level is played with.
#[derive(Clone, Default)]
pub struct Options {
    pub pieces: Option<PathBuf>,
    pub pack: Option<PathBuf>,
}

/// What a player who has fallen goes back to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Checkpoint {
    kit: Kit,
    /// The level as they came into it, unless it was then at its beginning.
    memory: Option<Memory>,
}

/// One level in play.
pub struct Crawl {
    level: Level,
    options: Options,
    art: Art,
    painter: Option<Painter>,
    world: World,
    checkpoint: Checkpoint,
    inputs: Inputs,
    last_press: Option<(Input, Span)>,
    since_tick: Duration,
    is_dismissed: bool,
    /// The campaign's ending, once the exit that was taken is known to lead to it.
    epilogue: Option<String>,
    /// The sum of the levels that were left.
    elsewhere: Tally,
}

impl Crawl {
    pub fn open(mut level: Level, options: Options) -> Result<Self> {
        if options.pieces.is_some() && level.has_heights() {
            views::tell_once([unheeded::note_on_pieces(&level)]);
        }
        let rules = Rules::for_level(&level, options.pack.as_deref())?;
        let pieces = options.pieces.as_ref();
        let painter = (pieces.map(|path| Painter::open(path, level.scene_mut()))).transpose()?;
        Ok(Self {
            painter,
            art: Art::load(&mut level, &rules)?,
            world: World::new(&level, rules, Arc::new(Wiring::of(&level))),
            level,
            options,
            checkpoint: Checkpoint::default(),
            inputs: Inputs::default(),
            last_press: None,
            since_tick: Duration::ZERO,
            is_dismissed: false,
            epilogue: None,
            elsewhere: Tally::default(),
        })
    }

    /// Gives the player what they bring from another level.
    fn equip(&mut self, kit: Kit) {
        (self.checkpoint.kit, self.world.player.kit) = (kit, kit);
    }

    /// Stands the player where they come in, which is where they will begin again.
    fn arrive(&mut self, place: Camera, transit: Transit) {
        self.world.put_player(&self.level, place, transit);
        let mut kit = self.world.player.kit;
        // They may have come in half dead, and beside a monster.
        kit.health = kit.health.max(FULL_HEALTH / 2);
        let memory = Some(self.world.memory(&self.level));
        self.checkpoint = Checkpoint { kit, memory };
    }

    /// Goes on with the keys that are held down, and with the same clock.
    fn take_over_from(&mut self, other: &mut Self) {
        (self.inputs, self.since_tick) = (std::mem::take(&mut other.inputs), other.since_tick);
    }

    /// Keeps the player of the same level as it was before an edit.
    fn take_player_from(&mut self, old: &mut Self) -> Result<()> {
        self.equip(old.checkpoint.kit);
        self.world.take_player_from(&self.level, &old.world);
        self.settle()?;
        self.take_over_from(old);
        Ok(())
    }

    /// Makes the level as it is remembered.
    fn recall(&mut self, memory: &Memory) -> Result<()> {
        self.renew()?;
        self.world.recall(&self.level, memory)?;
        self.settle()
    }

    /// Makes the level as it was loaded.
    fn renew(&mut self) -> Result<()> {
        self.world.maze.put_back(&mut self.level)?;
        let (rules, wiring) = (self.world.rules.clone(), self.world.wiring.clone());
        self.world = World::new(&self.level, rules, wiring);
        Ok(())
    }

    /// Begins the level again, as the player came into it.
    fn restart(&mut self) -> Result<()> {
        match self.checkpoint.memory.clone() {
            Some(memory) => self.recall(&memory)?,
            None => self.renew()?,
        }
        let kit = self.checkpoint.kit;
        let health = kit.health.clamp(1, FULL_HEALTH);
        self.world.player.kit = Kit { health, ..kit };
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

    /// Lets time pass, and says how many ticks are to be played for it.
    pub fn due_ticks(&mut self, elapsed: Duration) -> u32 {
        let passed = self.since_tick + elapsed.min(LONGEST_FRAME);
        let due = (passed.as_millis() as Millis / TICK) as u32;
        self.since_tick = passed - Duration::from_millis(TICK) * due;
        due
    }

    /// Plays one tick by what is pressed, and gives what the player did in it.
    fn tick(&mut self) -> Result<Command> {
        if self.is_dismissed && !self.is_finished() {
            self.restart()?;
            return Ok(Command::GoOn);
        }
        Ok(self.world.tick(&self.level, &mut self.inputs))
    }

    /// Plays one tick as it was recorded.
    fn obey(&mut self, command: Command) -> Result<()> {
        self.inputs = Inputs::default();
        command.inputs().for_each(|input| self.tap(input));
        self.is_dismissed = command == Command::GoOn;
        self.tick().map(drop)
    }

    /// Moves the scene's doors, levers and lights to where they are now.
    pub fn settle(&mut self) -> Result<()> {
        let now = self.now();
        self.throw_switch()?;
        (self.world.circuit).show(&self.world.wiring, &mut self.level)?;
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

    /// For a level's maker, until the level is left.
    pub fn favour(&mut self, is_unhurt: bool, has_all_keys: bool) {
        self.world.player.is_unhurt = is_unhurt;
        if has_all_keys {
            self.world.player.kit.keys = crate::game::pack::Key::ALL_BITS;
        }
    }

    pub fn health(&self) -> u32 {
        self.world.player.kit.health
    }

    /// For a player who comes from a level in the other view.
    pub fn set_health(&mut self, health: u32) {
        (self.checkpoint.kit.health, self.world.player.kit.health) = (health, health);
    }

    /// Whether the player has neither won the level nor fallen.
    pub fn is_under_way(&self) -> bool {
        self.world.ending.is_none()
    }

    pub fn has_won(&self) -> bool {
        self.world.ending.is_some_and(|ending| ending.is_won)
    }

    /// The names of what was heard since they were last taken.
    pub fn take_sounds(&mut self) -> Vec<String> {
        let heard = std::mem::take(&mut self.world.sounds).into_iter();
        heard.map(|name| self.world.rules.sound(name)).collect()
    }

    /// Where the files of those sounds are.
    pub fn sound_files(&self) -> &Files {
        (self.world.rules.pack()).map_or(self.level.files(), |pack| &pack.files)
    }

    pub fn kit(&self) -> Kit {
        self.world.player.kit
    }

    /// The counts of this level alone.
    pub fn tally(&self) -> Tally {
        self.world.tally()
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
        let pieces = self.painter.iter().flat_map(Painter::sources);
        let pack = self
            .world
            .rules
            .pack()
            .into_iter()
            .flat_map(|it| &it.sources);
        let sources = self.level.sources().iter().chain(pieces).chain(pack);
        sources.cloned().collect()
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

    /// The map of all that was seen, over the view.
    pub fn full_map(&self, size: [u32; 2], look: Look, view: &MapView) -> FrameDescription {
        let (show, layout) = (self.show(), Layout::new(size));
        let mut frame = show.frame(size, look, show.player(), layout.lens());
        let mut canvas = ui::Canvas::new(&mut frame.overlay, self.art.kit, size);
        let page = Page {
            title: self.level.name(),
            figures: &format!("Health {}   {}", self.health(), show.figures()),
            player: show.player(),
            height: canvas.size()[1],
        };
        page.draw(&mut canvas, &show, view);
        frame
    }

    /// Draws the latest tick as a window would.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        size: [u32; 2],
        style: &ui::Style,
    ) -> Result<Frame> {
        self.settle()?;
        let look = style.look(&self.level);
        let mut picture = match style.hud {
            true => self.frame(size, look),
            false => self.still(size, look, None),
        };
        cut_to_limit(&mut picture.overlay);
        let view = picture
            .view(&self.level)
            .with_supersampling(style.supersample);
        Ok(renderer.render(self.level.scene(), &view)?)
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
        Show {
            level: &self.level,
            world: &self.world,
            art: &self.art,
            painter: self.painter.as_ref(),
            now: self.now(),
            epilogue: self.epilogue.as_deref(),
            elsewhere: self.elsewhere,
        }
    }
}
