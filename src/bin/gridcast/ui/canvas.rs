//! Drawing on an overlay in units that scale with the frame.

use gridcast::{Overlay, TextureId};

use super::kit::{DISC_SIDE, Kit, SHADE_SIDE};
use super::theme::{Colour, NIGHT, PARCHMENT, faded};

/// Every frame is at least this many units wide and high.
const LEAST_SIZE: [f64; 2] = [800.0, 600.0];
/// A glyph's width over its height.
const GLYPH_WIDTH: f64 = 0.6;
const TAG_TEXT: f64 = 18.0;

/// x, y, width and height, in units.
pub type Area = [f64; 4];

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
    unit: f64,
}

impl<'a> Canvas<'a> {
    pub fn new(overlay: &'a mut Overlay, kit: Kit, pixels: [u32; 2]) -> Self {
        Self {
            overlay,
            kit,
            pixels: pixels.map(|side| side as i32),
            unit: Self::unit(pixels),
        }
    }

    /// The pixels in one unit, for a frame of this size.
    pub fn unit([width, height]: [u32; 2]) -> f64 {
        (f64::from(width) / LEAST_SIZE[0]).min(f64::from(height) / LEAST_SIZE[1])
    }

    /// Width and height in units.
    pub fn size(&self) -> [f64; 2] {
        self.pixels.map(|side| f64::from(side) / self.unit)
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.overlay.fill(self.place(area), colour);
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
        let area = self.place(area);
        self.overlay.set_smooth(false).blit_part(
            self.kit.fade,
            [0, 0, SHADE_SIDE, 1],
            area,
            colour,
        );
    }

    /// Fills an area with rounded corners.
    pub fn panel(&mut self, area: Area, radius: f64, colour: Colour) {
        let [x, y, width, height] = self.place(area);
        let radius = self.pixel(radius).min(width / 2).min(height / 2);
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

    pub fn line(&mut self, from: [f64; 2], to: [f64; 2], thickness: f64, colour: Colour) {
        let [from, to] = [from, to].map(|end| end.map(|units| self.pixel(units)));
        self.overlay
            .line(from, to, self.pixel(thickness).max(1) as u32, colour);
    }

    /// Draws a picture of ours, filtered.
    pub fn picture(&mut self, texture: TextureId, area: Area) {
        let area = self.place(area);
        self.overlay.set_smooth(true).blit(texture, area);
    }

    /// Writes one line, `height` units high and centred on `y`, with a shadow.
    pub fn text(
        &mut self,
        text: &str,
        [x, y]: [f64; 2],
        height: f64,
        align: Align,
        colour: Colour,
    ) {
        let glyph = self.glyph(height);
        let left = self.pixel(x) - glyph[0] * text.chars().count() as i32 * align as i32 / 2;
        let top = self.pixel(y) - glyph[1] / 2;
        let shadow = faded(NIGHT, 0.7 * f64::from(colour[3]) / 255.0);
        self.overlay.set_smooth(true);
        for (drop, colour) in [((glyph[1] / 22).max(1), shadow), (0, colour)] {
            self.overlay.text(
                self.kit.font,
                text,
                [left + drop, top + drop, glyph[0], glyph[1]],
                colour,
            );
        }
    }

    /// Writes one line on a dark label with a coloured dot, centred on `[x, y]`.
    pub fn tag(&mut self, text: &str, [x, y]: [f64; 2], dot: Colour) {
        let width = self.text_width(text, TAG_TEXT) + 44.0;
        let left = x - width / 2.0;
        self.panel([left, y - 16.0, width, 32.0], 16.0, faded(NIGHT, 0.78));
        self.panel([left + 13.0, y - 4.0, 8.0, 8.0], 4.0, dot);
        self.text(
            text,
            [left + 29.0, y + 1.5],
            TAG_TEXT,
            Align::Left,
            PARCHMENT,
        );
    }

    /// The width in units of one line of text.
    pub fn text_width(&self, text: &str, height: f64) -> f64 {
        f64::from(self.glyph(height)[0]) * text.chars().count() as f64 / self.unit
    }

    fn glyph(&self, height: f64) -> [i32; 2] {
        [
            (height * GLYPH_WIDTH * self.unit) as i32,
            self.pixel(height),
        ]
        .map(|side| side.max(1))
    }

    fn pixel(&self, units: f64) -> i32 {
        (units * self.unit).round() as i32
    }

    /// Rounds edges, not sizes, so that neighbours meet. Nothing shrinks to no pixels.
    fn place(&self, [x, y, width, height]: Area) -> [i32; 4] {
        let [left, top, right, bottom] =
            [x, y, x + width, y + height].map(|units| self.pixel(units));
        [left, top, (right - left).max(1), (bottom - top).max(1)]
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
