//! Our own sounds and music, synthesised from the patches and scores under `assets/sound`.

mod line;
mod note;
mod patch;
mod score;
mod song;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use gridcast::internal::parse_toml;

use note::Note;
use patch::Layer;
use song::Song;

type Patches = BTreeMap<String, Vec<Layer>>;

macro_rules! asset {
    ($($path:literal),*) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sound/", $($path),*, ".toml"))
    };
}

macro_rules! scores {
    ($($name:literal),*) => {
        [$(($name, asset!("music/", $name))),*]
    };
}

pub const SCORES: [(&str, &str); 7] = scores!(
    "title", "march", "caverns", "forge", "colossus", "tally", "victory"
);

pub static EFFECTS: LazyLock<Patches> = LazyLock::new(|| {
    let files = [
        asset!("effects"),
        asset!("heights"),
        asset!("stormgate"),
        asset!("wires"),
    ];
    files.into_iter().flat_map(patches).collect()
});
static INSTRUMENTS: LazyLock<Patches> = LazyLock::new(|| patches(asset!("instruments")));

fn patches(text: &str) -> Patches {
    parse_toml(text).expect("the tests play every built-in patch")
}

pub fn effect(name: &str) -> Result<Note> {
    let layers = EFFECTS
        .get(name)
        .with_context(|| format!("there is no sound called {name:?}"))?;
    Ok(Note::new(layers, &note::Stroke::UNPITCHED, 0))
}

pub fn music(name: &str) -> Result<Song> {
    let names = || SCORES.map(|score| score.0).join(", ");
    let score = SCORES.iter().find(|score| score.0 == name);
    let (_, text) = score
        .with_context(|| format!("there is no music called {name:?} (there is {})", names()))?;
    score::parse(text, &INSTRUMENTS).with_context(|| format!("the score of {name}"))
}
