//! Drawing on an overlay in units that scale with the frame.

use gridcast::{Overlay, Scene, TextureId};

use super::kit::{DISC_SIDE, Icons, Kit, SHADE_SIDE};
use super::letters::{Letter, spell};
use super::scale::{Area, Scale};
use super::theme::{BLACK, Colour, Palette, SHOOTER, Theme, faded};

/// A glyph's width over its height.
pub const GLYPH_WIDTH: f64 = 0.6;
const TAG_TEXT: f64 = 18.0;
/// No line of ours is longer, so no text can fill the overlay or run out of its reach.
const MOST_LETTERS: usize = 160;

/// A rectangle in pixels, and its colour.
pub type Stroke = ([i32; 4], Colour);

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

    /// Draws with units that are larger by a factor.
    pub fn zoomed(&mut self, zoom: f64, draw: impl FnOnce(&mut Self)) {
        let usual = self.scale;
        self.scale.pixels_per_unit *= zoom;
        draw(self);
        self.scale = usual;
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

    /// As few strokes along `axis` as cover the same pixels as some coloured areas.
    pub fn strokes(&self, areas: impl Iterator<Item = (Area, Colour)>, axis: usize) -> Vec<Stroke> {
        let in_pixels = areas.map(|(area, colour)| (self.scale.area(area), colour));
        runs(in_pixels.collect(), axis)
    }

    pub fn paint(&mut self, strokes: &[Stroke]) {
        for &(area, colour) in strokes {
            self.overlay.fill(area, colour);
        }
    }

    /// Fills the ellipse within an area. It takes one item of the overlay, and a panel seven.
    pub fn disc(&mut self, area: Area, colour: Colour) {
        let (whole, area) = ([0, 0, DISC_SIDE, DISC_SIDE], self.scale.area(area));
        (self.overlay.set_smooth(true)).blit_part(self.kit.disc, whole, area, colour);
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

    /// Draws the face that the campaign's data has for a skill, and says whether it has one.
    pub fn skill_face(&mut self, skill: u32, area: Area) -> bool {
        let index = (skill as usize).checked_sub(1);
        let face = index.and_then(|index| self.kit.skill_faces?.get(index).copied());
        if let Some(face) = face {
            let area = self.scale.area(area);
            self.overlay.set_smooth(false).blit(face, area);
        }
        face.is_some()
    }

    /// Draws a picture of ours from `scene`, filtered and multiplied by `tint`.
    pub fn tinted_picture(&mut self, scene: &Scene, texture: TextureId, area: Area, tint: Colour) {
        let [width, height] = scene.texture_size(texture).unwrap_or([1, 1]);
        self.picture_part(texture, [0, 0, width, height], area, tint);
    }

    /// The same for a rectangle of its texels.
    pub fn picture_part(&mut self, texture: TextureId, part: [u32; 4], area: Area, tint: Colour) {
        let area = self.scale.area(area);
        (self.overlay.set_smooth(true)).blit_part(texture, part, area, tint);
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
        let letters = Vec::from_iter(spell(text).take(MOST_LETTERS));
        let line_width = width * letters.len() as i32;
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
            for (column, letter) in (0..).zip(&letters) {
                let cell = [left + drop + width * column, top + drop, width, height];
                self.write_letter(letter, cell, colour);
            }
        }
    }

    fn write_letter(&mut self, letter: &Letter, cell: [i32; 4], colour: Colour) {
        if let Some(ascii) = letter.ascii {
            let mut bytes = [0; 4];
            (self.overlay).text(self.kit.font, ascii.encode_utf8(&mut bytes), cell, colour);
        }
        let [left, top, width, height] = cell;
        for piece in &letter.pieces {
            let raised = top - (piece.rise * f64::from(height)).round() as i32;
            let area = [left, raised, width, height];
            (self.overlay).blit_part(self.kit.more_glyphs, piece.texels, area, colour);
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
        let letters = spell(text).take(MOST_LETTERS).count();
        f64::from(self.glyph(height)[0]) * letters as f64 / self.scale.pixels_per_unit
    }

    /// A glyph's width and height in pixels.
    fn glyph(&self, height: f64) -> [i32; 2] {
        let round = self.theme.lettering.round_width;
        let width = round(height * GLYPH_WIDTH * self.scale.pixels_per_unit) as i32;
        [width, self.scale.length(height)].map(|side| side.max(self.theme.least_pixels))
    }
}

/// Joins strokes that touch or overlap along `axis`, and are alike in colour and across it.
fn runs(mut strokes: Vec<Stroke>, axis: usize) -> Vec<Stroke> {
    let lane = |area: &[i32; 4]| (area[1 - axis], area[3 - axis]);
    let end = |area: &[i32; 4]| area[axis] + area[2 + axis];
    strokes.sort_by_key(|(area, _)| (lane(area), area[axis]));
    strokes.dedup_by(|(next, next_colour), (run, colour)| {
        let joins = next_colour == colour && lane(next) == lane(run) && next[axis] <= end(run);
        if joins {
            run[2 + axis] = end(run).max(end(next)) - run[axis];
        }
        joins
    });
    strokes
}
