use gridcast::{Campaign, Level};

use super::settings::Settings;
use crate::game::Game;
use crate::host::Host;
use crate::sound::{Mixer, Speaker};

/// The game's sound, or silence.
#[derive(Default)]
pub struct Audio {
    speaker: Option<Speaker>,
}

impl Audio {
    pub fn open(host: &dyn Host, campaign: &Campaign) -> Self {
        Self {
            speaker: Some(Speaker::open(host, Mixer::new(campaign))),
        }
    }

    /// Takes up another campaign's sounds, on the same device.
    pub fn change_to(&self, campaign: &Campaign) {
        self.with(|mixer| *mixer = Mixer::new(campaign));
    }

    pub fn play(&self, name: &str, at: Option<[f64; 2]>) {
        self.with(|mixer| mixer.play(name, at));
    }

    pub fn hear(&self, game: &Game) {
        self.with(|mixer| mixer.hear(game));
    }

    pub fn hear_named(&self, files: &gridcast::Files, names: &[String]) {
        self.with(|mixer| mixer.hear_named(files, names));
    }

    /// Follows a reload, since a sound's file may have been edited too.
    pub fn forget_files(&self) {
        self.with(Mixer::forget_files);
    }

    pub fn stop_effects(&self) {
        self.with(Mixer::stop_effects);
    }

    /// Keeps a piece of music playing, or else the level's, at the player's volumes.
    pub fn keep(&self, music: Option<&str>, level: &Level, settings: &Settings) {
        self.with(|mixer| {
            mixer.set_volumes(
                settings.effects_volume.get() / 100.0,
                settings.music_volume.get() / 100.0,
            );
            mixer.keep_playing(music, level);
        });
    }

    fn with(&self, change: impl FnOnce(&mut Mixer)) {
        if let Some(speaker) = &self.speaker {
            change(&mut speaker.mixer());
        }
    }
}
