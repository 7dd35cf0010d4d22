//! VSWAP: walls, sprites and digitised sounds.

use std::ops::Range;

use super::bytes::{File, slice, u16_at, u32_at};
use crate::error::{Error, Result, refuse};

/// Pixels along each side of a wall or sprite: in the original, and in mods for its later ports.
const USUAL_SIDE: usize = 64;
const LARGE_SIDE: usize = 128;
/// The last wall pages, which belong to doors.
pub const DOOR_PAGES: usize = 8;
/// Twelve times what the original has.
const MAX_PAGES: usize = 8192;
/// Three counts come before the pages' offsets, and then their lengths.
const COUNTS_BYTES: usize = 6;
const POST_BYTES: usize = 6;

/// Palette indices by rows. `None` is clear.
pub type Pixels = Vec<Option<u8>>;

/// A wall or a sprite.
pub struct Square {
    pub side: usize,
    pub pixels: Pixels,
}

pub struct Pages {
    pub file: File,
    /// Where each page is in the file. The demo editions leave gaps.
    places: Vec<Option<Range<usize>>>,
    pub first_sprite: usize,
    first_sound: usize,
    sprite_side: usize,
    /// What is wrong with single pages.
    pub faults: Vec<Error>,
}

impl Pages {
    /// Only a damaged header is an error.
    pub fn new(file: File) -> Result<Self> {
        let [count, first_sprite, first_sound] = file.parse("the header", counts)?;
        let mut faults = Vec::new();
        let mut place = |page: usize| {
            let place = file.parse(format_args!("page {page}"), |bytes| {
                let offset = u32_at(bytes, COUNTS_BYTES + 4 * page)?;
                let length = u16_at(bytes, COUNTS_BYTES + 4 * count + 2 * page)?;
                if offset == 0 || length == 0 {
                    return Ok(None);
                }
                slice(bytes, offset, length).map(|_| Some(offset..offset + length))
            });
            place.unwrap_or_else(|fault| {
                faults.push(fault);
                None
            })
        };
        let mut pages = Self {
            places: (0..count).map(&mut place).collect(),
            file,
            first_sprite,
            first_sound,
            sprite_side: USUAL_SIDE,
            faults,
        };
        pages.sprite_side = pages.side_of_sprites();
        let damaged = Vec::from_iter((0..first_sound).filter_map(|page| pages.check(page).err()));
        pages.faults.extend(damaged);
        Ok(pages)
    }

    pub fn sprite_slots(&self) -> usize {
        self.first_sound - self.first_sprite
    }

    pub fn wall(&self, page: usize) -> Option<Square> {
        decode_wall(self.page(page).filter(|_| page < self.first_sprite)?).ok()
    }

    /// Of a damaged sprite, it is as much as can be read.
    pub fn sprite(&self, slot: usize) -> Option<Square> {
        let page = (slot < self.sprite_slots()).then(|| self.first_sprite + slot)?;
        Some(decode_sprite(self.page(page)?, self.sprite_side).0)
    }

    /// Unsigned 8-bit samples, or `None` if the edition leaves them out.
    pub fn sample(&self, number: usize) -> Option<Vec<u8>> {
        let list_page = self
            .places
            .len()
            .checked_sub(1)
            .filter(|&page| page >= self.first_sound)?;
        let list = self.page(list_page)?;
        let (first, length) = (
            u16_at(list, 4 * number).ok()?,
            u16_at(list, 4 * number + 2).ok()?,
        );
        let pages = (self.first_sound + first..list_page).map_while(|page| self.page(page));
        let samples: Vec<u8> = pages.flatten().copied().take(length).collect();
        (!samples.is_empty()).then_some(samples)
    }

    fn page(&self, page: usize) -> Option<&[u8]> {
        Some(&self.file.bytes[self.places.get(page)?.clone()?])
    }

    /// A sprite does not say its size, but a file's sprites all have the same, and a large one
    /// seldom fits in the usual square.
    fn side_of_sprites(&self) -> usize {
        let sprites = || (self.first_sprite..self.first_sound).filter_map(|page| self.page(page));
        let fits = |page, side| decode_sprite(page, side).1.is_ok();
        let large = sprites().filter(|page| !fits(page, USUAL_SIDE) && fits(page, LARGE_SIDE));
        if 2 * large.count() > sprites().count() {
            LARGE_SIDE
        } else {
            USUAL_SIDE
        }
    }

    fn check(&self, page: usize) -> Result<()> {
        let Some(contents) = self.page(page) else {
            return Ok(());
        };
        let (record, outcome) = match page.checked_sub(self.first_sprite) {
            None => (
                format!("page {page}, of wall {}", page / 2 + 1),
                decode_wall(contents).map(drop),
            ),
            Some(slot) => (
                format!("page {page}, sprite {slot}"),
                decode_sprite(contents, self.sprite_side).1,
            ),
        };
        self.file.parse(record, |_| outcome)
    }
}

/// How many pages there are, and which are the first of the sprites and of the sounds.
fn counts(bytes: &[u8]) -> Result<[usize; 3]> {
    let (count, sprites, sounds) = (u16_at(bytes, 0)?, u16_at(bytes, 2)?, u16_at(bytes, 4)?);
    if ![DOOR_PAGES, sprites, sounds, count, MAX_PAGES].is_sorted() {
        refuse!(
            "damaged: it says that of {count} pages, sprites start at {sprites} and sounds at {sounds}"
        );
    }
    slice(bytes, COUNTS_BYTES, 6 * count)?;
    Ok([count, sprites, sounds])
}

/// A wall is stored by columns, and its length tells its size.
fn decode_wall(page: &[u8]) -> Result<Square> {
    let side = if page.len() >= LARGE_SIDE * LARGE_SIDE {
        LARGE_SIDE
    } else {
        USUAL_SIDE
    };
    let columns = slice(page, 0, side * side)?;
    let pixels = (0..columns.len()).map(|at| Some(columns[at % side * side + at / side]));
    Ok(Square {
        side,
        pixels: pixels.collect(),
    })
}

/// What can be drawn of a sprite, and its first fault.
fn decode_sprite(page: &[u8], side: usize) -> (Square, Result<()>) {
    let mut sprite = Square {
        side,
        pixels: vec![None; side * side],
    };
    let outcome = draw_columns(page, &mut sprite);
    (sprite, outcome)
}

fn draw_columns(page: &[u8], sprite: &mut Square) -> Result<()> {
    let (first, last, side) = (u16_at(page, 0)?, u16_at(page, 2)?, sprite.side);
    let drawn = (first..=last.min(side - 1)).try_for_each(|column| {
        let posts = u16_at(page, 4 + 2 * (column - first))?;
        draw_posts(page, posts, column, sprite)
    });
    if last >= side {
        refuse!("damaged: the sprite's last column is {last}, but it is {side} wide");
    }
    drawn
}

/// A post is a run of opaque pixels down a column.
fn draw_posts(page: &[u8], mut post: usize, column: usize, sprite: &mut Square) -> Result<()> {
    let (side, mut rows_left) = (sprite.side, sprite.side);
    while u16_at(page, post)? != 0 {
        let (end, base, start) = (
            u16_at(page, post)? / 2,
            u16_at(page, post + 2)?,
            u16_at(page, post + 4)? / 2,
        );
        // An empty post is harmless, but counts as a row so that a list of them ends.
        let rows = end.saturating_sub(start).max(1);
        if start > end || end > side || rows > rows_left {
            refuse!("damaged: column {column} of the sprite has a run from row {start} to {end}");
        }
        // The base may be negative, which wraps in 16 bits.
        let colours = slice(page, (base + start) & 0xFFFF, end - start)?;
        for (row, &colour) in (start..end).zip(colours) {
            sprite.pixels[row * side + column] = Some(colour);
        }
        (post, rows_left) = (post + POST_BYTES, rows_left - rows);
    }
    Ok(())
}
