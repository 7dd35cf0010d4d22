//! Sums what is playing. The same calls at the same frames give the same samples.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use gridcast::{Camera, Campaign, Level};

use super::adlib;
use super::block::{BLOCK_FRAMES, Block, SILENCE, Source, add_scaled, panned};
use super::catalogue::{Catalogue, Sound, is_file, music_of};
use super::reverb::Reverb;
use crate::console;
use crate::game::Game;

const MAX_EFFECTS: usize = 16;
/// How much of a synthesised effect, and of synthesised music, goes to the echo.
const ECHO: [f32; 2] = [0.13, 0.24];
/// Within this many tiles a sound is at full volume, and comes less and less from one side.
const NEAR: f64 = 1.5;
/// This many tiles further off, it is half as loud.
const HALVING_DISTANCE: f64 = 7.0;
/// The far ear still hears something.
const WIDEST_PAN: f64 = 0.85;
/// The loudest sample that is let out.
const CEILING: f32 = 0.95;
/// How much of the limiter's gain returns in each block.
const RECOVERY: f32 = 0.003;

struct Voice {
    name: String,
    source: Box<dyn Source>,
    at: Option<[f64; 2]>,
    has_echo: bool,
    /// Its gains in the last block.
    gains: Option<[f32; 2]>,
    /// It fades out over its next block.
    is_stopping: bool,
}

impl Voice {
    fn new(name: &str, sound: Sound, at: Option<[f64; 2]>) -> Self {
        let (source, has_echo) = match sound {
            Sound::Plain(source) => (source, false),
            Sound::Synthesised(source) => (source, true),
            Sound::Adlib(effect) => (effect as Box<dyn Source>, false),
        };
        Self {
            name: name.to_owned(),
            source,
            at,
            has_echo,
            gains: None,
            is_stopping: false,
        }
    }

    /// Says whether it goes on.
    fn add_to(&mut self, [direct, to_echo]: &mut [Block; 2], gains: [f32; 2], echo: f32) -> bool {
        let mut block = SILENCE;
        let goes_on = self.source.add_to(&mut block) && !self.is_stopping;
        let gains = if self.is_stopping { [0.0; 2] } else { gains };
        add_scaled(
            direct,
            &block,
            self.gains.replace(gains).unwrap_or(gains),
            gains,
        );
        if self.has_echo {
            let gains = gains.map(|gain| gain * echo);
            add_scaled(to_echo, &block, gains, gains);
        }
        goes_on
    }
}

type MusicKey = (Option<PathBuf>, Option<String>);

pub struct Mixer {
    catalogue: Catalogue,
    /// Oldest first.
    effects: Vec<Voice>,
    adlib: Option<adlib::Effect>,
    music: Option<Voice>,
    /// What was last asked for, which may be missing or have ended.
    piece: Option<String>,
    /// The map and the property `music` that were last looked up, and the piece that they name.
    level_music: Option<(MusicKey, String)>,
    listener: Camera,
    /// Of effects and of music.
    volumes: [f32; 2],
    reverb: Reverb,
    limiter_gain: f32,
    block: Block,
    frames_taken: usize,
    pub(super) warnings: BTreeSet<String>,
}

impl Mixer {
    pub fn new(campaign: &Campaign) -> Self {
        Self {
            catalogue: Catalogue::new(campaign),
            effects: Vec::new(),
            adlib: None,
            music: None,
            piece: None,
            level_music: None,
            listener: Camera::at(0.0, 0.0),
            volumes: [1.0; 2],
            reverb: Reverb::new(),
            limiter_gain: 1.0,
            block: SILENCE,
            frames_taken: BLOCK_FRAMES,
            warnings: BTreeSet::new(),
        }
    }

    /// Starts a built-in sound, a number of Wolfenstein 3D's, or a file. With no place, it is
    /// the player's own.
    pub fn play(&mut self, name: &str, at: Option<[f64; 2]>) {
        let sound = self.catalogue.effect(name);
        match self.or_warn(sound) {
            Some(Sound::Adlib(effect)) => {
                self.adlib.take_if(|playing| playing.gives_way_to(&effect));
                self.adlib.get_or_insert(*effect);
            }
            Some(sound) => {
                // One mouth or gun makes one sound at a time.
                let repeats = self
                    .effects
                    .iter_mut()
                    .filter(|voice| voice.name == name && voice.at == at);
                repeats.for_each(|voice| voice.is_stopping = true);
                if self.effects.len() == MAX_EFFECTS {
                    self.effects.remove(
                        self.effects
                            .iter()
                            .position(|voice| voice.is_stopping)
                            .unwrap_or(0),
                    );
                }
                self.effects.push(Voice::new(name, sound, at));
            }
            None => {}
        }
    }

    /// Plays what was heard in a game's last tick.
    pub fn hear(&mut self, game: &Game) {
        self.listen_from(game.player());
        self.catalogue.files = game.pack_files().clone();
        game.sounds()
            .for_each(|sound| self.play(sound.name, sound.at));
    }

    /// Plays sounds that come from nowhere. Those that are files are among `files`.
    pub fn hear_named(&mut self, files: &gridcast::Files, names: &[String]) {
        self.catalogue.files = files.clone();
        names.iter().for_each(|name| self.play(name, None));
    }

    pub(super) fn listen_from(&mut self, listener: Camera) {
        self.listener = listener;
    }

    /// Loops a built-in piece, a track of Wolfenstein 3D's, or a file. What is playing already plays on.
    pub(super) fn play_music(&mut self, name: &str) {
        let piece = self.catalogue.piece(name);
        if self.piece.as_ref() != Some(&piece) {
            let sound = self.catalogue.music(&piece);
            self.music = self
                .or_warn(sound)
                .map(|sound| Voice::new(&piece, sound, None));
            // Decoded music is large, so only the piece that plays is kept.
            if let Some(last) = self.piece.replace(piece) {
                self.catalogue.clips.remove(&last);
            }
        }
    }

    /// Plays a piece, or else what the level's property `music` names.
    pub fn keep_playing(&mut self, piece: Option<&str>, level: &Level) {
        if let Some(piece) = piece {
            return self.play_music(piece);
        }
        // This is called for every frame, and finding a file is slow.
        let music = level.property("music").map(String::from);
        let key = (level.sources().first().cloned(), music);
        let known = self.level_music.take().filter(|known| known.0 == key);
        let piece = known.map_or_else(|| music_of(level), |known| known.1);
        self.catalogue.files = level.files().clone();
        self.play_music(&piece);
        self.level_music = Some((key, piece));
    }

    /// Has files read afresh when they are next played, as they may have been edited.
    pub fn forget_files(&mut self) {
        self.catalogue.clips.clear();
        self.warnings.clear();
        self.level_music = None;
        self.piece.take_if(|piece| is_file(piece));
    }

    pub fn stop_effects(&mut self) {
        self.adlib = None;
        self.effects
            .iter_mut()
            .for_each(|voice| voice.is_stopping = true);
    }

    /// Each runs from 0 to 1, in steps that sound about even.
    pub fn set_volumes(&mut self, effects: f64, music: f64) {
        self.volumes = [effects, music].map(|volume| {
            if volume > 0.0 {
                (volume * volume).min(1.0) as f32
            } else {
                0.0
            }
        });
    }

    /// Left and right.
    pub(super) fn next_frame(&mut self) -> [i16; 2] {
        if self.frames_taken == BLOCK_FRAMES {
            (self.block, self.frames_taken) = (self.mix_block(), 0);
        }
        self.frames_taken += 1;
        self.block[self.frames_taken - 1].map(|sample| (sample * 32767.0) as i16)
    }

    fn mix_block(&mut self) -> Block {
        let ([effects_volume, music_volume], listener) = (self.volumes, self.listener);
        let mut buses = [SILENCE; 2];
        self.effects.retain_mut(|voice| {
            let gains = voice.at.map_or([1.0; 2], |at| gains_at(at, listener));
            voice.add_to(&mut buses, gains.map(|gain| gain * effects_volume), ECHO[0])
        });
        self.music
            .take_if(|voice| !voice.add_to(&mut buses, [music_volume; 2], ECHO[1]));
        let [mut sum, to_echo] = buses;
        let mut adlib = SILENCE;
        self.adlib.take_if(|effect| !effect.add_to(&mut adlib));
        add_scaled(&mut sum, &adlib, [effects_volume; 2], [effects_volume; 2]);
        self.reverb.add_echo(&to_echo, &mut sum);
        self.limit(sum)
    }

    /// Turns a loud moment down at once and recovers slowly, so that nothing clips.
    fn limit(&mut self, block: Block) -> Block {
        let peak = block
            .as_flattened()
            .iter()
            .fold(CEILING, |peak, sample| peak.max(sample.abs()));
        self.limiter_gain = (self.limiter_gain + RECOVERY).min(CEILING / peak);
        block.map(|frame| frame.map(|sample| sample * self.limiter_gain))
    }

    /// A sound that cannot be had is told of once, and the game goes on.
    fn or_warn(&mut self, sound: Result<Sound>) -> Option<Sound> {
        let warning = sound
            .as_ref()
            .err()
            .map(|cause| format!("{cause:#}; playing on without it"));
        if let Some(warning) = warning.filter(|warning| self.warnings.insert(warning.clone())) {
            console::tell(warning);
        }
        sound.ok()
    }
}

fn gains_at([x, y]: [f64; 2], listener: Camera) -> [f32; 2] {
    let ([own_x, own_y], [forward_x, forward_y]) = (listener.position(), listener.forward());
    let (dx, dy) = (x - own_x, y - own_y);
    let distance = (dx * dx + dy * dy).sqrt().max(NEAR);
    let rightward = (dy * forward_x - dx * forward_y) / distance;
    let loudness = HALVING_DISTANCE / (HALVING_DISTANCE + distance - NEAR);
    panned((rightward * WIDEST_PAN) as f32).map(|gain| gain * loudness as f32)
}
