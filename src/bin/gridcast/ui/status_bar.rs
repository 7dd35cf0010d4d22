//! Wolfenstein 3D's status bar, from the user's own data.

use anyhow::Result;
use gridcast::wolf3d::{Data, Picture};
use gridcast::{Overlay, Scene, Texture, TextureId};

use crate::game::{Face, Hud};

const SCREEN: [f64; 2] = [320.0, 200.0];
const BAR: [i32; 2] = [320, 40];
/// The colour of the bar's own border, which carries it to the sides of a wide frame.
pub(super) const SURROUND: [u8; 4] = [0, 64, 64, 255];

/// Where the original's screen lands on a frame, in pixels.
#[derive(Clone, Copy)]
pub struct Fit {
    frame: [i32; 2],
    bar: [i32; 2],
    pixel_aspect: f64,
}

impl Fit {
    pub fn new(frame: [u32; 2], pixel_aspect: f64) -> Self {
        let [width, height] = frame.map(f64::from);
        let down = (height / SCREEN[1]).min(width / SCREEN[0] * pixel_aspect);
        // A frame with room for each of the bar's columns gets them all, or its digits would break up.
        let across = (down / pixel_aspect)
            .max(down.min(1.0))
            .min(width / SCREEN[0]);
        let bar = [
            (f64::from(BAR[0]) * across).round() as i32,
            (f64::from(BAR[1]) * down).round() as i32,
        ];
        Self {
            frame: frame.map(|side| side as i32),
            bar,
            pixel_aspect,
        }
    }

    /// The rows left for the world.
    pub fn view_height(&self) -> i32 {
        self.frame[1] - self.bar[1]
    }

    /// The weapon's square, which stands on the bar.
    pub fn weapon(&self) -> [i32; 4] {
        let height = self.view_height().min(4 * self.bar[1]);
        let width = (f64::from(height) / self.pixel_aspect).round() as i32;
        [
            (self.frame[0] - width) / 2,
            self.view_height() - height,
            width,
            height,
        ]
    }

    /// The whole 320 x 200 screen, centred.
    pub fn screen(&self) -> [i32; 4] {
        let height = if 5 * self.bar[1] + 5 > self.frame[1] {
            self.frame[1]
        } else {
            5 * self.bar[1]
        };
        [
            (self.frame[0] - self.bar[0]) / 2,
            (self.frame[1] - height) / 2,
            self.bar[0],
            height,
        ]
    }

    /// An area of the 320 x 160 pixels over the bar, which are centred in the rows left for the world.
    pub fn above_bar(&self, area: [i32; 4]) -> [i32; 4] {
        let [x, y, width, height] = self.on_bar(area);
        [
            x,
            y - (self.view_height() + 4 * self.bar[1]) / 2,
            width,
            height,
        ]
    }

    fn on_bar(&self, [x, y, width, height]: [i32; 4]) -> [i32; 4] {
        let edge = |texels: i32, axis: usize| (texels * self.bar[axis] + BAR[axis] / 2) / BAR[axis];
        let [left, top] = [edge(x, 0), edge(y, 1)];
        let corner = [(self.frame[0] - self.bar[0]) / 2, self.view_height()];
        [
            corner[0] + left,
            corner[1] + top,
            edge(x + width, 0) - left,
            edge(y + height, 1) - top,
        ]
    }
}

pub struct StatusBar {
    pub title: TextureId,
    bar: TextureId,
    weapons: Vec<TextureId>,
    /// None, gold and silver.
    keys: Vec<TextureId>,
    /// 0 to 9, then the blank.
    digits: Vec<TextureId>,
    faces: Vec<TextureId>,
}

impl StatusBar {
    pub fn from_data(data: &Data, scene: &mut Scene) -> Result<Self> {
        let face_count = if data.edition().is_spear() { 29 } else { 24 };
        // A damaged picture is left blank, and the level's notes name it.
        let read = |picture| match data.picture(picture) {
            Err(_) if picture != Picture::StatusBar => Ok(Texture::from_rgba(1, 1, &[0; 4])?),
            read => Ok(read?),
        };
        Self::from_pictures(read, face_count, scene)
    }

    pub(super) fn from_pictures(
        read: impl Fn(Picture) -> Result<Texture>,
        face_count: u8,
        scene: &mut Scene,
    ) -> Result<Self> {
        let mut add = |picture| Ok(scene.add_texture(read(picture)?)?);
        Ok(Self {
            title: add(Picture::Title)?,
            bar: add(Picture::StatusBar)?,
            weapons: (0..4)
                .map(Picture::Weapon)
                .map(&mut add)
                .collect::<Result<_>>()?,
            keys: [Picture::NoKey, Picture::GoldKey, Picture::SilverKey]
                .into_iter()
                .map(&mut add)
                .collect::<Result<_>>()?,
            digits: (0..10)
                .map(Picture::Digit)
                .chain([Picture::BlankDigit])
                .map(&mut add)
                .collect::<Result<_>>()?,
            faces: (0..face_count)
                .map(Picture::Face)
                .map(&mut add)
                .collect::<Result<_>>()?,
        })
    }

    pub fn draw(&self, overlay: &mut Overlay, fit: Fit, hud: &Hud) {
        overlay
            .set_smooth(false)
            .fill([0, fit.view_height(), fit.frame[0], fit.bar[1]], SURROUND);
        let mut put = |texture, area| {
            overlay.blit(texture, fit.on_bar(area));
        };
        put(self.bar, [0, 0, BAR[0], BAR[1]]);
        for (value, x, places) in [
            (hud.floor, 16, 2),
            (hud.score, 48, 6),
            (hud.lives, 112, 1),
            (hud.health, 168, 3),
            (hud.ammo, 216, 2),
        ] {
            for (place, digit) in (0..places).rev().zip(format!("{value:6}").chars().rev()) {
                put(
                    self.digits[digit.to_digit(10).unwrap_or(10) as usize],
                    [x + 8 * place, 16, 8, 16],
                );
            }
        }
        put(self.face(hud), [136, 4, 24, 32]);
        put(self.keys[usize::from(hud.keys & 1)], [240, 4, 8, 16]);
        put(self.keys[usize::from(hud.keys & 2)], [240, 20, 8, 16]);
        put(
            self.weapons[usize::from(hud.weapon).min(3)],
            [256, 8, 48, 24],
        );
    }

    fn face(&self, hud: &Hud) -> TextureId {
        let living = 3 * (100u32.saturating_sub(hud.health) / 16) as usize;
        let number = match hud.face {
            Face::Glance(glance) => living + usize::from(glance),
            Face::Dead => 21,
            Face::Grin => 22,
            Face::Poisoned => 23,
            Face::Idle(which) => 26 + usize::from(which),
            Face::Wince => 28,
        };
        *self.faces.get(number).unwrap_or(&self.faces[living])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_and_weapon_keep_their_shape_in_any_frame() {
        for (frame, bar, weapon) in [
            ([320, 200], [0, 160, 320, 40], [93, 0, 133, 160]),
            ([1600, 1200], [0, 960, 1600, 240], [400, 0, 800, 960]),
            ([3840, 2160], [480, 1728, 2880, 432], [1200, 0, 1440, 1728]),
            ([5120, 1440], [1600, 1152, 1920, 288], [2080, 0, 960, 1152]),
            ([641, 1001], [0, 905, 641, 96], [160, 521, 320, 384]),
        ] {
            let fit = Fit::new(frame, 1.2);
            assert_eq!(
                (fit.on_bar([0, 0, 320, 40]), fit.weapon()),
                (bar, weapon),
                "{frame:?}"
            );
        }
        assert_eq!(
            Fit::new([640, 400], 1.0).on_bar([136, 4, 24, 32]),
            [272, 328, 48, 64]
        );
    }
}
