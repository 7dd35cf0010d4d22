//! What a window can show: a game, a crawl or a recording.

mod built_in;
mod crawl_replay;
mod crawl_view;
mod crawler;
mod epilogue;
mod honours;
mod play;
mod replay;
mod shooter;
mod source;
mod stamp;
mod steering;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridcast::{Campaign, Level, Scene, View};

pub use built_in::BuiltIn;
pub use crawl_replay::CrawlReplay;
pub use play::Play;
pub use replay::Replay;
pub use shooter::Shooter;
pub use source::{Origin, Recipe, Source};
pub use stamp::stamp;

use super::audio::Audio;
use super::input::{Action, Edge, Input, MapControls};
use super::notices::Notices;
use super::settings::Settings;
use crate::profile::Profile;
use crate::stored::saves::Slot;
use crate::ui::{Canvas, Style, Subject};

pub const SKILL_NAMES: [&str; 4] = ["Gentle", "Steady", "Hard", "Merciless"];

/// The parts of its session that a stage may use while it runs.
pub struct StageContext<'a> {
    pub input: &'a Input,
    pub settings: &'a Settings,
    pub style: &'a Style,
    pub audio: &'a Audio,
    pub notices: &'a mut Notices,
}

/// One frame that is wanted of a stage.
pub struct Request<'a> {
    pub size: [u32; 2],
    pub style: &'a Style,
    /// What to show in place of play.
    pub instead: Option<Subject>,
    pub on_top: &'a dyn Fn(&mut Canvas<'_>),
    pub draw: &'a mut dyn FnMut(&Scene, &View<'_>) -> Result<()>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Over,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Shooter,
    Crawler,
    Replay,
}

/// What a level's maker may ask for, to try it out.
#[derive(Debug, Clone, Copy)]
pub struct Favours {
    pub is_unhurt: bool,
    pub has_all_keys: bool,
}

pub trait Stage {
    fn kind(&self) -> Kind;

    fn campaign(&self) -> &Campaign;

    fn level(&self) -> &Level;

    /// The scene that frames are drawn from, if a menu may add its pictures to that.
    fn scene_mut(&mut self) -> Option<&mut Scene> {
        None
    }

    /// What the first menu calls the game.
    fn title(&self) -> &str {
        campaign_title(self.campaign())
    }

    /// The music to play in place of the level's own.
    fn music(&self) -> Option<&'static str> {
        None
    }

    /// Runs for some seconds.
    fn advance(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow>;

    fn draw(&mut self, request: Request<'_>) -> Result<()>;

    /// Takes the actions of a control that has gone down or up.
    fn act(&mut self, _actions: &[Action], _edge: Edge) {}

    /// Takes Esc, and says whether it had a use for it. If not, the menu opens.
    fn escape(&mut self) -> bool {
        false
    }

    /// Grants favours in the level that is being played. No recording holds them.
    fn favour(&mut self, _favours: Favours) {}

    /// Notes that a menu has shown the level's `intro`, so that play need not.
    fn note_briefing(&mut self) {}

    /// The full map, while it shows.
    fn open_map(&mut self) -> Option<&mut MapControls> {
        None
    }

    /// Forgets what is being pressed.
    fn release_all(&mut self) {}

    /// Takes mouse movement, in counts.
    fn aim(&mut self, _counts: [f64; 2]) {}

    /// Takes the place of a free pointer, in pixels of a frame of `size`.
    fn point_at(&mut self, _at: [f64; 2], _size: [u32; 2]) {}

    /// Takes a click of a free pointer, in pixels of a frame of `size`.
    fn click(&mut self, _at: [i32; 2], _size: [u32; 2]) {}

    /// The flags with which `render` would stand where the player does.
    fn whereabouts(&self) -> Option<String> {
        None
    }

    /// The files whose change calls for a reload.
    fn sources(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Reads the level again and keeps the player. A failure changes nothing.
    fn reload(&mut self) -> Result<()> {
        Ok(())
    }

    /// Starts a new game.
    fn begin(&mut self, _level: u32, _skill: u32) -> Result<()> {
        bail!("a recording has no new game")
    }

    /// Where the game came from, if it can be saved or left for another.
    fn source(&self) -> Option<&Source> {
        None
    }

    /// Whether the game is won or lost for good, so that leaving it loses nothing.
    fn is_decided(&self) -> bool {
        false
    }

    fn save(&mut self, _slot: Slot) -> Result<()> {
        bail!("this view has no saves")
    }

    fn load(&mut self, _slot: Slot) -> Result<()> {
        bail!("this view has no saves")
    }

    /// Plays on from a save that is in no slot, and keeps it in one if it can.
    fn load_file(&mut self, _name: &Path, _bytes: &[u8], _notices: &mut Notices) -> Result<()> {
        bail!("this view has no saves")
    }

    /// Writes whatever must outlast the window.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

fn campaign_title(campaign: &Campaign) -> &str {
    Profile::of(campaign).title.unwrap_or(campaign.name())
}

/// The fourth number of `--at`, with its comma, in a level that needs one.
fn feet_of(player: gridcast::Camera, level: &Level) -> String {
    if level.has_heights() {
        format!(",{:.4}", player.elevation())
    } else {
        String::new()
    }
}
