//! The player's preferences, and the file that keeps them.

mod render_scale;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use gridcast::Look;
use gridcast::internal::{TextPlace, TomlFault, parse_toml};
use serde::{Deserialize, Serialize};

pub use render_scale::RenderScale;

use super::input::Bindings;
use crate::host::{Shelf, Storage};

const VERSION: u32 = 1;
const FILE_NAME: &str = "settings.toml";
const MAX_FILE_BYTES: u64 = 1 << 20;
const HEADER: &str = "# gridcast's settings. The menus rewrite this file; a line that is left out takes its default.\n";
/// How much of a faulty line is shown.
const QUOTED_LETTERS: usize = 60;
const SERDE_WORDS: [(&str, &str); 4] = [
    ("expected u32", "expected a whole number, with no quotes"),
    ("expected i64", "expected a whole number, with no quotes"),
    (
        "expected a boolean",
        "expected true or false, with no quotes",
    ),
    ("expected a sequence", "expected a list in square brackets"),
];

/// A whole number that a file cannot put out of range.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const LEAST: i32, const MOST: i32>(i32);

impl<const LEAST: i32, const MOST: i32> Within<LEAST, MOST> {
    pub fn get(self) -> f64 {
        self.0.into()
    }

    pub fn add(&mut self, amount: i32) {
        self.0 = (self.0 + amount).clamp(LEAST, MOST);
    }
}

impl<const LEAST: i32, const MOST: i32> TryFrom<i64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let fitting = i32::try_from(value)
            .ok()
            .filter(|value| (LEAST..=MOST).contains(value));
        fitting
            .map(Self)
            .ok_or_else(|| format!("the value is {value}, but must be from {LEAST} to {MOST}"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LookChoice {
    Auto,
    Classic,
    Enhanced,
}

impl LookChoice {
    /// `None` leaves it to the level.
    pub fn look(self) -> Option<Look> {
        match self {
            Self::Auto => None,
            Self::Classic => Some(Look::Classic),
            Self::Enhanced => Some(Look::Enhanced),
        }
    }
}

/// Whether the mouse and stick look up and down.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FreeLook {
    /// In the enhanced look only.
    Auto,
    On,
    Off,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub look: LookChoice,
    pub supersample: bool,
    pub render_scale: RenderScale,
    /// Per cent of the level's own; more shows more.
    pub view_width: Within<70, 160>,
    pub head_bob: bool,
    pub crosshair: bool,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Frames a second, or 0 for no cap.
    pub frame_cap: Within<0, 1000>,
    /// Frames that may wait to be shown.
    pub frame_latency: Within<1, 3>,
    pub effects_volume: Within<0, 100>,
    pub music_volume: Within<0, 100>,
    /// Fiftieths of a degree for each count.
    pub mouse_speed: Within<1, 50>,
    pub free_look: FreeLook,
    pub invert_look: bool,
    pub always_run: bool,
    /// Per cent of a stick's travel.
    pub dead_zone: Within<0, 60>,
    pub controls: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            look: LookChoice::Auto,
            supersample: false,
            render_scale: RenderScale::default(),
            view_width: Within(100),
            head_bob: true,
            crosshair: true,
            fullscreen: false,
            vsync: true,
            frame_cap: Within(0),
            frame_latency: Within(1),
            effects_volume: Within(80),
            music_volume: Within(60),
            mouse_speed: Within(5),
            free_look: FreeLook::Auto,
            invert_look: false,
            always_run: false,
            dead_zone: Within(20),
            controls: Bindings::default(),
        }
    }
}

impl Settings {
    fn path(storage: &dyn Storage) -> Result<PathBuf> {
        Ok(storage.folder(Shelf::Settings)?.join(FILE_NAME))
    }

    /// Goes back to the defaults for all but the controls.
    pub fn restore_options(&mut self) {
        *self = Self {
            controls: self.controls.clone(),
            ..Self::default()
        };
    }

    /// Reads the file, or gives the defaults if there is none.
    pub fn read(storage: &dyn Storage) -> Result<Self> {
        let path = Self::path(storage)?;
        if !storage.exists(&path) {
            return Ok(Self::default());
        }
        let bytes = storage.read(&path, MAX_FILE_BYTES)?;
        let text = gridcast::internal::decode_text(&bytes, path.display())?;
        Self::parse(&text).map_err(|fault| anyhow!("{}:{fault}", path.display()))
    }

    /// Replaces the file, unless it is one that cannot be read: that is the user's to mend.
    pub fn write(&self, storage: &dyn Storage) -> Result<()> {
        Self::read(storage).context("the settings are not saved")?;
        storage.replace(
            &Self::path(storage)?,
            format!("{HEADER}{}", toml::to_string(self)?).as_bytes(),
        )
    }

    /// A fault begins with its line.
    fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<toml::Spanned<u32>>,
        }
        // No name or value depends on letter case.
        let text = text.to_ascii_lowercase();
        let placed = |fault| explained(&text, &fault);
        if let Some(version) = parse_toml::<Versioned>(&text).map_err(placed)?.version
            && *version.get_ref() > VERSION
        {
            let line = TextPlace::of(&text, version.span().start).line;
            return Err(format!(
                "{line}: version {version} is from a newer gridcast; this one reads version {VERSION}"
            ));
        }
        parse_toml(&text).map_err(placed)
    }
}

/// A fault's line and its cause, in a player's words.
fn explained(text: &str, fault: &TomlFault) -> String {
    let number = fault.place.line;
    let is_under_controls = (text.lines().take(number - 1)).any(|line| line.contains("[controls]"));
    let line = text.lines().nth(number - 1).unwrap_or_default().trim();
    // That is where a line lands if it is added to the end of a file that the menu wrote.
    let is_setting = parse_toml::<Settings>(line).is_ok() && !line.starts_with(['[', '#']);
    let line = format!("{line:.QUOTED_LETTERS$}");
    if is_under_controls && is_setting && !line.is_empty() {
        return format!("{number}: {line:?} is a setting, so it belongs above [controls]");
    }
    let cause = SERDE_WORDS
        .iter()
        .fold(fault.message.clone(), |cause, (its, ours)| {
            cause.replace(its, ours)
        });
    // Quoting it shows up what looks like a blank or a quote and is none.
    format!("{number}: {cause} (the line is {line:?})")
}

#[cfg(test)]
mod tests;
