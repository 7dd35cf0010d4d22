//! Small scenes that have every effect in sight. A level's random views may miss one, and never
//! have moving lights, an overlay, or Wolfenstein 3D's plain floor and ceiling.

use anyhow::Result;
use gridcast::{Filter, Lens, Level, Light, Look, Overlay, Scene, Sheet, Sprite, TextureId, View};

/// Neither side is a multiple of a group of columns or rows.
const SIZE: [u32; 2] = [322, 202];
/// Animated pictures are past their first frame by then.
const SECONDS: f64 = 0.3;

const ROOM: &str = "
version = 2
ambient = #706890
fog = #2c2048
fog_distance = 8

[legend]
| = bars
R = wall stone_runes
b = brazier
s = sentry facing=west

[grid]
#####R####
#....b.#.#
#......|s#
#>.....D.#
#....s.|.#
#......#.#
#####2####

[places]
";

pub struct Sample {
    pub name: &'static str,
    /// What it adds to [`ROOM`], a line at a time.
    places: &'static [&'static str],
}

const OPEN_AIR: &str = "4,1 to 6,5 = ceiling sky + floor water";

pub const FLAT: [Sample; 2] = [
    Sample {
        name: "plain floors",
        places: &["0,0 to 9,6 = floor #707070 + ceiling #383838"],
    },
    Sample {
        name: "an open sky",
        places: &[OPEN_AIR],
    },
];

pub const RAISED: [Sample; 1] = [Sample {
    name: "heights",
    places: &[
        OPEN_AIR,
        "3,2 = floor planks height=0.25 side=brick",
        "3,3 to 3,4 = floor lava height=-0.25 side=stone_moss",
        "5,1 to 5,5 = ceiling beams height=1.25 top=1.5 side=wood",
    ],
}];

/// The ways in which each sample is drawn.
#[derive(Clone, Copy)]
pub enum Style {
    Classic,
    /// Classic, with mipmaps and supersampling.
    Calmed,
    Enhanced,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Calmed, Self::Enhanced];
}

/// A sample that is ready to draw.
pub struct Stage {
    level: Level,
    sprites: Vec<Sprite>,
    pub lights: [Light; 1],
    overlay: Overlay,
}

impl Sample {
    pub fn stage(&self) -> Result<Stage> {
        let mut level = Level::from_text(&[ROOM, &self.places.join("\n")].concat())?;
        let scene = level.scene_mut();
        scene.set_door(7, 3, 0.4)?;
        let mut add = |name| scene.add_texture(Sheet::built_in(name)?.texture()?);
        Ok(Stage {
            overlay: every_item(add("font")?, add("decorations/urn")?),
            lights: [Light::at(4.5, 4.5).with_colour([80, 160, 255])],
            sprites: level.sprites(),
            level,
        })
    }
}

/// An overlay with one item of each kind.
fn every_item(font: TextureId, picture: TextureId) -> Overlay {
    let mut overlay = Overlay::new();
    overlay
        .fill([8, 170, 150, 24], [20, 10, 40, 160])
        .line([10, 166], [156, 150], 2, [72, 214, 190, 200])
        .blit(picture, [230, 150, 44, 44])
        .set_smooth(true)
        .blit(picture, [270, 150, 44, 44])
        .text(font, "gridcast", [14, 173, 13, 18], [240, 186, 84, 255]);
    overlay
}

impl Stage {
    pub fn scene(&self) -> &Scene {
        self.level.scene()
    }

    pub fn tilted_lens(&self) -> Lens {
        self.level.lens().with_horizon(0.55).with_eye_height(0.45)
    }

    pub fn view(&self, style: Style) -> View<'_> {
        let (level, [width, height]) = (&self.level, SIZE);
        let eye = level.eye(level.start().facing(4.0));
        let view = |look| {
            (level.view(width, height, eye, look))
                .with_sprites(&self.sprites)
                .with_overlay(&self.overlay)
                .with_time(SECONDS)
        };
        match style {
            Style::Classic => view(Look::Classic),
            Style::Calmed => view(Look::Classic)
                .with_filter(Filter::Mipmap)
                .with_supersampling(true),
            Style::Enhanced => view(Look::Enhanced)
                .with_lens(self.tilted_lens())
                .with_lights(&self.lights),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_shows_in_each_sample() {
        let (mut renderer, blank) = (gridcast::Renderer::cpu(), Overlay::new());
        for sample in FLAT.iter().chain(&RAISED) {
            let stage = sample.stage().unwrap();
            let [calmed, enhanced] = [Style::Calmed, Style::Enhanced].map(|it| stage.view(it));
            let mut draw = |view: View<'_>| renderer.render(stage.scene(), &view).unwrap();
            for (effect, with, without) in [
                ("mipmaps", calmed, calmed.with_filter(Filter::Nearest)),
                ("supersampling", calmed, calmed.with_supersampling(false)),
                ("smoothing", enhanced, enhanced.with_filter(Filter::Mipmap)),
                ("light", enhanced, enhanced.with_lighting(false)),
                ("moving lights", enhanced, enhanced.with_lights(&[])),
                ("fog", enhanced, enhanced.with_fog([0; 3], 8.0)),
                ("sprites", enhanced, enhanced.with_sprites(&[])),
                ("animation", enhanced, enhanced.with_time(0.0)),
                ("the overlay", enhanced, enhanced.with_overlay(&blank)),
            ] {
                assert!(draw(with) != draw(without), "{effect}, {}", sample.name);
            }
            assert_eq!(stage.level.has_heights(), sample.name == "heights");
        }
    }
}
