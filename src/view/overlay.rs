use crate::TextureId;

/// A font's glyphs across and down: ASCII from the blank on, row by row.
const FONT_GRID: [u32; 2] = [16, 6];

/// Fills, pictures, lines and text, drawn over the world in the order given.
///
/// Coordinates are pixels from the frame's top left, and may lie outside it. Rectangles are
/// `[x, y, width, height]`. Colours are RGBA with straight alpha. The view's filter has no say here.
/// A rectangle whose width or height is 0 or less draws nothing, and is no error.
///
/// ```
/// let mut overlay = gridcast::Overlay::new();
/// overlay.fill([0, 180, 320, 20], [0, 0, 0, 128]).line([155, 100], [165, 100], 1, [255; 4]);
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Overlay {
    pub(crate) items: Vec<Item>,
    smooth: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Item {
    Fill {
        area: [i32; 4],
        colour: [u8; 4],
    },
    Blit {
        area: [i32; 4],
        texture: TextureId,
        part: Part,
        tint: [u8; 4],
        smooth: bool,
    },
    Line {
        ends: [[i32; 2]; 2],
        thickness: u32,
        colour: [u8; 4],
    },
}

impl Item {
    /// Whether it has no pixels, wherever it lies.
    pub(crate) fn is_empty(&self) -> bool {
        match *self {
            Self::Blit {
                part: Part::Texels([.., 0, _] | [.., 0]),
                ..
            } => true,
            Self::Fill { area, .. } | Self::Blit { area, .. } => area[2] <= 0 || area[3] <= 0,
            Self::Line { thickness, .. } => thickness == 0,
        }
    }
}

/// What a blit takes of its texture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Texels([u32; 4]),
    GridCell { at: [u32; 2], grid: [u32; 2] },
}

impl Overlay {
    /// An overlay with nothing in it.
    pub const fn new() -> Self {
        Self {
            items: Vec::new(),
            smooth: false,
        }
    }

    /// Makes the overlay as new, and keeps its memory.
    pub fn clear(&mut self) {
        self.items.clear();
        self.smooth = false;
    }

    /// Says whether the pictures and text that follow are filtered as they scale. At first they
    /// take the nearest texel.
    pub fn set_smooth(&mut self, smooth: bool) -> &mut Self {
        self.smooth = smooth;
        self
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: [i32; 4], colour: [u8; 4]) -> &mut Self {
        self.push(Item::Fill { area, colour })
    }

    /// Scales a whole texture onto a rectangle.
    pub fn blit(&mut self, texture: TextureId, area: [i32; 4]) -> &mut Self {
        self.push_blit(
            texture,
            Part::GridCell {
                at: [0, 0],
                grid: [1, 1],
            },
            area,
            [255; 4],
        )
    }

    /// Scales a rectangle of a texture's texels onto `area`, multiplied by `tint`.
    pub fn blit_part(
        &mut self,
        texture: TextureId,
        part: [u32; 4],
        area: [i32; 4],
        tint: [u8; 4],
    ) -> &mut Self {
        self.push_blit(texture, Part::Texels(part), area, tint)
    }

    /// Draws a line through both end pixels. Its thickness is measured along the nearer axis.
    pub fn line(
        &mut self,
        from: [i32; 2],
        to: [i32; 2],
        thickness: u32,
        colour: [u8; 4],
    ) -> &mut Self {
        self.push(Item::Line {
            ends: [from, to],
            thickness,
            colour,
        })
    }

    /// Writes text. `first_glyph` is the rectangle of its first character, and a line feed starts
    /// a new line. `font` is a grid of 16 x 6 white glyphs, for ASCII 32 to 127; any other character
    /// shows as `?`.
    pub fn text(
        &mut self,
        font: TextureId,
        text: &str,
        first_glyph: [i32; 4],
        colour: [u8; 4],
    ) -> &mut Self {
        let [left, top, width, height] = first_glyph;
        for (row, line) in (0..).zip(text.lines()) {
            for (column, character) in (0..)
                .zip(line.chars())
                .filter(|&(_, character)| character != ' ')
            {
                let glyph = u32::from(if character.is_ascii_graphic() {
                    character
                } else {
                    '?'
                }) - u32::from(' ');
                let area = [
                    left.saturating_add(width.saturating_mul(column)),
                    top.saturating_add(height.saturating_mul(row)),
                    width,
                    height,
                ];
                let part = Part::GridCell {
                    at: [glyph % FONT_GRID[0], glyph / FONT_GRID[0]],
                    grid: FONT_GRID,
                };
                self.push_blit(font, part, area, colour);
            }
        }
        self
    }

    fn push_blit(
        &mut self,
        texture: TextureId,
        part: Part,
        area: [i32; 4],
        tint: [u8; 4],
    ) -> &mut Self {
        self.push(Item::Blit {
            area,
            texture,
            part,
            tint,
            smooth: self.smooth,
        })
    }

    fn push(&mut self, item: Item) -> &mut Self {
        self.items.push(item);
        self
    }
}
