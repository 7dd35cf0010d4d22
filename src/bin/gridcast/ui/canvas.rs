//! Drawing on an overlay in units that scale with the frame.

use gridcast::{Overlay, Scene, TextureId};

use super::kit::{DISC_SIDE, Icons, Kit, SHADE_SIDE};
use super::scale::{Area, Scale};
use super::theme::{BLACK, Colour, Palette, SHOOTER, Theme, faded};

/// A glyph's width over its height.
pub const GLYPH_WIDTH: f64 = 0.6;
const TAG_TEXT: f64 = 18.0;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Canvas<'a> {
    pub(super) overlay: &'a mut Overlay,
    pub(super) pixels: [i32; 2],
    kit: Kit,
    theme: &'static Theme,
    scale: Scale,
}

impl<'a> Canvas<'a> {
    /// A canvas in the theme of the shooter and the menus.
    pub fn new(overlay: &'a mut Overlay, kit: Kit, pixels: [u32; 2]) -> Self {
        Self::themed(overlay, kit, pixels, &SHOOTER)
    }

    pub fn themed(
        overlay: &'a mut Overlay,
        kit: Kit,
        pixels: [u32; 2],
        theme: &'static Theme,
    ) -> Self {
        Self {
            overlay,
            pixels: pixels.map(|side| side as i32),
            kit,
            theme,
            scale: Scale::new(pixels, theme),
        }
    }

    /// The pixels in one unit of the menus, for a frame of this size.
    pub fn unit(pixels: [u32; 2]) -> f64 {
        Scale::new(pixels, &SHOOTER).pixels_per_unit
    }

    /// Width and height in units.
    pub fn size(&self) -> [f64; 2] {
        self.scale.size()
    }

    pub fn theme(&self) -> &'static Theme {
        self.theme
    }

    pub fn palette(&self) -> Palette {
        self.theme.palette
    }

    pub fn icons(&self) -> Icons {
        self.kit.icons
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.overlay.fill(self.scale.area(area), colour);
    }

    /// Fills the whole frame.
    pub fn wash(&mut self, colour: Colour) {
        self.overlay
            .fill([0, 0, self.pixels[0], self.pixels[1]], colour);
    }

    /// Fills the edges of the frame.
    pub fn vignette(&mut self, colour: Colour) {
        let whole = [0, 0, self.pixels[0], self.pixels[1]];
        self.overlay.set_smooth(true).blit_part(
            self.kit.vignette,
            [1, 1, SHADE_SIDE - 2, SHADE_SIDE - 2],
            whole,
            colour,
        );
    }

    /// Fills an area with a colour that fades out toward the right.
    pub fn fade(&mut self, area: Area, colour: Colour) {
        let area = self.scale.area(area);
        self.overlay.set_smooth(false).blit_part(
            self.kit.fade,
            [0, 0, SHADE_SIDE, 1],
            area,
            colour,
        );
    }

    /// Fills an area with rounded corners.
    pub fn panel(&mut self, area: Area, radius: f64, colour: Colour) {
        let [x, y, width, height] = self.scale.area(area);
        let radius = self.scale.length(radius).min(width / 2).min(height / 2);
        let (right, bottom, half) = (x + width - radius, y + height - radius, DISC_SIDE / 2);
        self.overlay
            .set_smooth(true)
            .fill([x, y + radius, width, height - 2 * radius], colour);
        for (top, from_top) in [(y, 0), (bottom, half)] {
            self.overlay
                .fill([x + radius, top, width - 2 * radius, radius], colour);
            for (left, from_left) in [(x, 0), (right, half)] {
                self.overlay.blit_part(
                    self.kit.disc,
                    [from_left, from_top, half, half],
                    [left, top, radius, radius],
                    colour,
                );
            }
        }
    }

    /// Fills an area with square corners, and gives it a rim half a unit wide.
    pub fn plate(&mut self, area: Area, colour: Colour) {
        let [x, y, width, height] = self.scale.area(area);
        let rim = (self.scale.pixels_per_unit / 2.0).ceil() as i32;
        self.overlay.fill([x, y, width, height], colour);
        for side in [
            [x, y, width, rim],
            [x, y + height - rim, width, rim],
            [x, y, rim, height],
            [x + width - rim, y, rim, height],
        ] {
            self.overlay.fill(side, self.theme.palette.muted);
        }
    }

    /// Blacks out the frame around the stage.
    pub fn letterbox(&mut self) {
        let [width, height] = self.pixels;
        let [left, top] = self.scale.point([0.0, 0.0]);
        let [right, bottom] = self.scale.point(self.size());
        for bar in [
            [0, 0, left, height],
            [right, 0, width, height],
            [0, 0, width, top],
            [0, bottom, width, height],
        ] {
            self.overlay.fill(bar, BLACK);
        }
    }

    pub fn line(&mut self, from: [f64; 2], to: [f64; 2], thickness: f64, colour: Colour) {
        let [from, to] = [from, to].map(|end| self.scale.point(end));
        let thickness = self.scale.length(thickness).max(1);
        self.overlay.line(from, to, thickness as u32, colour);
    }

    /// Draws a picture of ours, filtered.
    pub fn picture(&mut self, texture: TextureId, area: Area) {
        let area = self.scale.area(area);
        self.overlay.set_smooth(true).blit(texture, area);
    }

    /// Draws a picture of ours from `scene`, filtered and multiplied by `tint`.
    pub fn tinted_picture(&mut self, scene: &Scene, texture: TextureId, area: Area, tint: Colour) {
        let [width, height] = scene.texture_size(texture).unwrap_or([1, 1]);
        let area = self.scale.area(area);
        self.overlay
            .set_smooth(true)
            .blit_part(texture, [0, 0, width, height], area, tint);
    }

    /// Writes one line, `height` units high and centred on the y of `at`, with a shadow.
    pub fn text(&mut self, text: &str, at: [f64; 2], height: f64, align: Align, colour: Colour) {
        let ([x, y], glyph) = (self.scale.point(at), self.glyph(height));
        self.write(text, [x, y - glyph[1] / 2], glyph, align, colour);
    }

    /// Writes one line whose top is at the y of `at`.
    pub fn text_below(
        &mut self,
        text: &str,
        at: [f64; 2],
        height: f64,
        align: Align,
        colour: Colour,
    ) {
        self.write(
            text,
            self.scale.point(at),
            self.glyph(height),
            align,
            colour,
        );
    }

    /// Its place and its glyphs' size are in pixels.
    fn write(
        &mut self,
        text: &str,
        [x, top]: [i32; 2],
        [width, height]: [i32; 2],
        align: Align,
        colour: Colour,
    ) {
        let line_width = width * text.chars().count() as i32;
        let left = match align {
            Align::Left => x,
            Align::Centre => x - line_width / 2,
            Align::Right => x - line_width,
        };
        let lettering = &self.theme.lettering;
        let strength = lettering.shadow_strength * f64::from(colour[3]) / 255.0;
        let shadow = faded(lettering.shadow, strength);
        self.overlay.set_smooth(true);
        for (drop, colour) in [((lettering.shadow_drop)(height), shadow), (0, colour)] {
            let first_glyph = [left + drop, top + drop, width, height];
            self.overlay.text(self.kit.font, text, first_glyph, colour);
        }
    }

    /// Writes one line on a dark label with a coloured dot, centred on `[x, y]`.
    pub fn tag(&mut self, text: &str, [x, y]: [f64; 2], dot: Colour) {
        let width = self.text_width(text, TAG_TEXT) + 44.0;
        let (left, palette) = (x - width / 2.0, self.palette());
        self.panel(
            [left, y - 16.0, width, 32.0],
            16.0,
            faded(palette.backing, 0.78),
        );
        self.panel([left + 13.0, y - 4.0, 8.0, 8.0], 4.0, dot);
        self.text(
            text,
            [left + 29.0, y + 1.5],
            TAG_TEXT,
            Align::Left,
            palette.ink,
        );
    }

    /// The width in units of one line of text.
    pub fn text_width(&self, text: &str, height: f64) -> f64 {
        f64::from(self.glyph(height)[0]) * text.chars().count() as f64 / self.scale.pixels_per_unit
    }

    /// A glyph's width and height in pixels.
    fn glyph(&self, height: f64) -> [i32; 2] {
        let round = self.theme.lettering.round_width;
        let width = round(height * GLYPH_WIDTH * self.scale.pixels_per_unit) as i32;
        [width, self.scale.length(height)].map(|side| side.max(self.theme.least_pixels))
    }
}

/// Breaks text into lines of at most `columns` characters, at blanks where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            for piece in word.chars().collect::<Vec<_>>().chunks(columns) {
                match line.chars().count() {
                    0 => {}
                    used if used + 1 + piece.len() > columns => {
                        lines.push(std::mem::take(&mut line))
                    }
                    _ => line.push(' '),
                }
                line.extend(piece);
            }
        }
        lines.push(line);
    }
    lines
}

/// Shortens text to `columns` characters.
pub fn clip(text: &str, columns: usize) -> String {
    let is_long = text.chars().count() > columns;
    if is_long {
        text.chars()
            .take(columns.saturating_sub(2))
            .chain("..".chars())
            .collect()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_fitted_to_its_columns() {
        assert_eq!(
            wrap("a door  has\n\n/a/very/long/päth no", 8),
            ["a door", "has", "", "/a/very/", "long/pät", "h no"]
        );
        assert_eq!(
            [clip("Gatehouse", 9), clip("Gatehouse", 6)],
            ["Gatehouse", "Gate.."]
        );
    }
}
