//! VSWAP: walls, sprites and digitised sounds.

use std::ops::Range;

use super::bytes::{File, slice, u16_at, u32_at};
use crate::error::{Result, refuse};

/// Pixels along each side of a wall or sprite.
pub const PAGE_SIDE: usize = 64;
/// The last wall pages, which belong to doors.
pub const DOOR_PAGES: usize = 8;
/// Twelve times what the original has.
const MAX_PAGES: usize = 8192;

/// Palette indices by rows. `None` is clear.
pub type Pixels = Vec<Option<u8>>;

pub struct Pages {
    pub file: File,
    /// Where each page is in the file. The demo editions leave gaps.
    places: Vec<Option<Range<usize>>>,
    pub first_sprite: usize,
    first_sound: usize,
}

impl Pages {
    /// Checks every wall and sprite, so that reading one cannot fail later.
    pub fn new(file: File) -> Result<Self> {
        let (count, first_sprite, first_sound) = file.parse("the header", |bytes| {
            let (count, sprites, sounds) = (u16_at(bytes, 0)?, u16_at(bytes, 2)?, u16_at(bytes, 4)?);
            if !(DOOR_PAGES <= sprites && sprites <= sounds && sounds <= count && count <= MAX_PAGES) {
                refuse!("damaged: it says that of {count} pages, sprites start at {sprites} and sounds at {sounds}");
            }
            slice(bytes, 6, 6 * count)?;
            Ok((count, sprites, sounds))
        })?;
        let place = |page: usize| {
            file.parse(format_args!("page {page}"), |bytes| {
                let (offset, length) = (
                    u32_at(bytes, 6 + 4 * page)?,
                    u16_at(bytes, 6 + 4 * count + 2 * page)?,
                );
                if offset == 0 || length == 0 {
                    return Ok(None);
                }
                let contents = slice(bytes, offset, length)?;
                if page < first_sprite {
                    decode_wall(contents)?;
                } else if page < first_sound {
                    decode_sprite(contents)?;
                }
                Ok(Some(offset..offset + length))
            })
        };
        let places = (0..count).map(place).collect::<Result<_>>()?;
        Ok(Self {
            file,
            places,
            first_sprite,
            first_sound,
        })
    }

    pub fn sprite_slots(&self) -> usize {
        self.first_sound - self.first_sprite
    }

    pub fn wall(&self, page: usize) -> Option<Pixels> {
        decode_wall(self.page(page).filter(|_| page < self.first_sprite)?).ok()
    }

    pub fn sprite(&self, slot: usize) -> Option<Pixels> {
        decode_sprite(self.page((slot < self.sprite_slots()).then(|| self.first_sprite + slot)?)?)
            .ok()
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
}

fn decode_wall(page: &[u8]) -> Result<Pixels> {
    let columns = slice(page, 0, PAGE_SIDE * PAGE_SIDE)?;
    Ok((0..columns.len())
        .map(|at| Some(columns[at % PAGE_SIDE * PAGE_SIDE + at / PAGE_SIDE]))
        .collect())
}

fn decode_sprite(page: &[u8]) -> Result<Pixels> {
    let (first, last) = (u16_at(page, 0)?, u16_at(page, 2)?);
    if last >= PAGE_SIDE {
        refuse!("damaged: the sprite's last column is {last}, but it is {PAGE_SIDE} wide");
    }
    let mut pixels = vec![None; PAGE_SIDE * PAGE_SIDE];
    for column in first..=last {
        let (mut post, mut rows_left) = (u16_at(page, 4 + 2 * (column - first))?, PAGE_SIDE);
        while u16_at(page, post)? != 0 {
            let (end, base, start) = (
                u16_at(page, post)? / 2,
                u16_at(page, post + 2)?,
                u16_at(page, post + 4)? / 2,
            );
            if start >= end || end > PAGE_SIDE || end - start > rows_left {
                refuse!(
                    "damaged: column {column} of the sprite has a run from row {start} to {end}"
                );
            }
            // The base may be negative, which wraps in 16 bits.
            let colours = slice(page, (base + start) & 0xFFFF, end - start)?;
            (start..end)
                .zip(colours)
                .for_each(|(row, &colour)| pixels[row * PAGE_SIDE + column] = Some(colour));
            (post, rows_left) = (post + 6, rows_left - colours.len());
        }
    }
    Ok(pixels)
}
