//! The list of every picture, by name.

use crate::encode::{self, Colours};
use crate::noise::Noise;
use crate::picture::Picture;
use crate::{font, sky, sprites, textures};

pub struct Asset {
    /// The path under `assets/art`, without the extension.
    pub name: String,
    colours: Colours,
    draw: Box<dyn Fn(Noise) -> Picture>,
}

impl Asset {
    pub fn new(
        name: impl Into<String>,
        colours: Colours,
        draw: impl Fn(Noise) -> Picture + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            colours,
            draw: Box::new(draw),
        }
    }

    /// The name and bytes of the picture, and of its glow mask if it has one.
    pub fn files(&self, noise: Noise) -> Result<Vec<(String, Vec<u8>)>, png::EncodingError> {
        let picture = (self.draw)(noise);
        let mut files = vec![(
            format!("{}.png", self.name),
            encode::colour(&picture, self.colours)?,
        )];
        if let Some(mask) = encode::glow(&picture) {
            files.push((format!("{}.glow.png", self.name), mask?));
        }
        Ok(files)
    }
}

pub fn assets() -> Vec<Asset> {
    let singles = [
        Asset::new("sky/dusk", Colours::Full, sky::dusk),
        Asset::new("sky/morning", Colours::Indexed(256), sky::morning),
        Asset::new("sky/storm", Colours::Indexed(160), sky::storm),
        Asset::new("font", Colours::Indexed(256), |_| font::atlas()),
    ];
    textures::assets()
        .chain(sprites::assets())
        .chain(singles)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_alone_decides_the_bytes() {
        let assets = assets();
        let asset = assets
            .iter()
            .find(|asset| asset.name == "pickups/chest")
            .unwrap();
        let draw = |seed| asset.files(Noise(seed)).unwrap();
        assert!(draw(1) == draw(1));
        assert!(draw(1) != draw(2));
    }
}
