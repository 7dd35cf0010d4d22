use gridcast::{Error, Overlay, Scene, Sheet, TextureId};

use super::Game;

const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [220, 40, 40, 255];
const SHADE: [u8; 4] = [0, 0, 0, 160];

pub struct Hud {
    /// At the ready, and then firing.
    pistol: Vec<TextureId>,
    font: TextureId,
}

impl Hud {
    pub fn new(scene: &mut Scene) -> Result<Self, Error> {
        let frames = Sheet::built_in("weapons/pistol")?.cut(5, 1)?.into_iter();
        let pistol = frames.map(|frame| scene.add_texture(frame));
        Ok(Self {
            pistol: pistol.collect::<Result<_, _>>()?,
            font: scene.add_texture(Sheet::built_in("font")?.texture()?)?,
        })
    }

    pub fn overlay(&self, game: &Game, size: [u32; 2]) -> Overlay {
        let [width, height] = size.map(|side| side as i32);
        let (middle, half, unit) = (width / 2, height / 2, height / 40);
        let pistol = self.pistol[if game.is_firing() { 2 } else { 0 }];
        let bar = (game.health.max(0.0) * f64::from(width / 4)) as i32;

        let mut overlay = Overlay::new();
        overlay.set_smooth(true);
        overlay.blit(pistol, [middle - half / 2, height - half, half, half]);
        overlay.fill([middle - 1, half - 1, 3, 3], WHITE);
        overlay.fill([unit, height - 2 * unit, bar, unit], RED);
        if let Some(news) = game.ending {
            let left = middle - news.len() as i32 * unit;
            overlay.fill([0, 7 * unit, width, 5 * unit], SHADE);
            overlay.text(self.font, news, [left, 8 * unit, 2 * unit, 3 * unit], WHITE);
        }
        overlay
    }
}
