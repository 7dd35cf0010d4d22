//! MAPHEAD, and GAMEMAPS or MAPTEMP.

use super::bytes::{File, array, slice, u16_at, u32_at, words};
use super::compression::{undo_carmack, undo_rlew};
use crate::error::{Result, refuse};

/// Tiles along each side of a map.
pub const SIDE: i32 = 64;
const SLOTS: usize = 100;
const HEADER_BYTES: usize = 38;

/// One code for each tile, by rows.
#[derive(Clone)]
pub struct Plane(pub Vec<u16>);

impl Plane {
    pub fn get(&self, place: [i32; 2]) -> Option<u16> {
        Some(self.0[tile_index(place)?])
    }

    /// Each tile's place and code, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], u16)> {
        (0..)
            .zip(&self.0)
            .map(|(index, &code)| ([index % SIDE, index / SIDE], code))
    }
}

pub fn tile_index([x, y]: [i32; 2]) -> Option<usize> {
    ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then(|| (y * SIDE + x) as usize)
}

pub struct Map {
    pub name: String,
    pub structure: Plane,
    pub objects: Plane,
}

pub struct Maps {
    pub head: File,
    pub body: File,
    is_carmacked: bool,
    run_marker: u16,
    /// Where each map's header is. The last is present.
    offsets: Vec<Option<usize>>,
}

impl Maps {
    pub fn new(head: File, body: File, is_carmacked: bool) -> Result<Self> {
        let index = head.parse("the index", |bytes| slice(bytes, 0, 2 + 4 * SLOTS))?;
        let run_marker = u16::from_le_bytes(array(index, 0)?);
        let offsets = index[2..]
            .as_chunks()
            .0
            .iter()
            .map(|&offset| i32::from_le_bytes(offset));
        let mut offsets: Vec<_> = offsets
            .map(|offset| (offset > 0).then_some(offset as usize))
            .collect();
        let Some(last) = offsets.iter().rposition(Option::is_some) else {
            return Err(head.error("it lists no maps"));
        };
        offsets.truncate(last + 1);
        let maps = Self {
            head,
            body,
            is_carmacked,
            run_marker,
            offsets,
        };
        // A file that is cut short is refused at once, not when play reaches the missing level.
        for (number, offset) in (1..).zip(&maps.offsets) {
            offset
                .map(|offset| maps.header(number, offset))
                .transpose()?;
        }
        Ok(maps)
    }

    pub fn count(&self) -> u32 {
        self.offsets.len() as u32
    }

    /// `number` runs from 1 to the count.
    pub fn map(&self, number: u32) -> Result<Map> {
        let Some(offset) = self.offsets[number as usize - 1] else {
            return Err(self
                .head
                .error(format_args!("it lists no map for level {number}")));
        };
        let header = self.header(number, offset)?;
        let plane = |index: usize| {
            self.body
                .parse(format_args!("level {number}, plane {index}"), |bytes| {
                    let packed = slice(
                        bytes,
                        u32_at(header, 4 * index)?,
                        u16_at(header, 12 + 2 * index)?,
                    )?;
                    let runs = if self.is_carmacked {
                        undo_carmack(packed)?
                    } else {
                        words(packed)
                    };
                    undo_rlew(&runs, self.run_marker, (SIDE * SIDE) as usize).map(Plane)
                })
        };
        let name = header[22..]
            .iter()
            .take_while(|byte| (b' '..=b'~').contains(byte))
            .map(|&byte| char::from(byte));
        Ok(Map {
            name: name.collect::<String>().trim().to_owned(),
            structure: plane(0)?,
            objects: plane(1)?,
        })
    }

    fn header(&self, number: u32, offset: usize) -> Result<&[u8]> {
        let index_name = self.head.path.file_name().unwrap_or_default().display();
        self.body.parse(format_args!("level {number}, which {index_name} puts at byte {offset}"), |bytes| {
            let header = slice(bytes, offset, HEADER_BYTES)?;
            let (width, height) = (u16_at(header, 18)?, u16_at(header, 20)?);
            if [width, height] != [SIDE as usize; 2] {
                refuse!("damaged or unsupported: its size is {width}x{height}, but must be {SIDE}x{SIDE}");
            }
            Ok(header)
        })
    }
}
