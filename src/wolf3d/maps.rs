//! MAPHEAD, and GAMEMAPS or MAPTEMP.

use super::bytes::{File, array, slice, u16_at, u32_at, words};
use super::compression::{undo_carmack, undo_rlew};
use super::objects::start_degrees;
use crate::error::{Error, Result, refuse};

/// Tiles along each side of a map.
pub const SIDE: i32 = 64;
const SLOTS: usize = 100;
const HEADER_BYTES: usize = 38;
const TILES: usize = (SIDE * SIDE) as usize;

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
    /// The player's tile and heading.
    pub start: ([i32; 2], f64),
}

pub struct Maps {
    pub head: File,
    pub body: File,
    run_marker: u16,
    /// Where each map's header is. The last is present.
    offsets: Vec<Option<usize>>,
    /// The numbers of the levels that can be played.
    pub playable: Vec<u32>,
    /// What is wrong with the others that are listed.
    pub faults: Vec<Error>,
}

impl Maps {
    /// Only a damaged index is an error.
    pub fn new([head, body]: [File; 2]) -> Result<Self> {
        // Some editors write only the slots that are in use.
        let slots = head
            .bytes
            .len()
            .saturating_sub(2)
            .div_ceil(4)
            .clamp(1, SLOTS);
        let index = head.parse("the index", |bytes| slice(bytes, 0, 2 + 4 * slots))?;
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
        let mut maps = Self {
            head,
            body,
            run_marker,
            offsets,
            playable: Vec::new(),
            faults: Vec::new(),
        };
        for number in 1..=maps.count() {
            match maps.map(number) {
                Ok(_) => maps.playable.push(number),
                Err(_) if maps.offsets[number as usize - 1].is_none() => {}
                Err(fault) => maps.faults.push(fault),
            }
        }
        Ok(maps)
    }

    pub fn count(&self) -> u32 {
        self.offsets.len() as u32
    }

    /// `number` runs from 1 to the count.
    pub fn map(&self, number: u32) -> Result<Map> {
        let Some(offset) = self.offsets[number as usize - 1] else {
            let next = self.playable.iter().find(|&&other| other > number);
            let advice = next.map_or(String::new(), |next| format!("; the next is level {next}"));
            return Err(self
                .head
                .error(format_args!("it lists no map for level {number}{advice}")));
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
                    undo_rlew(&runs_of(packed)?, self.run_marker, TILES).map(Plane)
                })
        };
        let name = header[22..]
            .iter()
            .take_while(|byte| (b' '..=b'~').contains(byte))
            .map(|&byte| char::from(byte));
        let (structure, objects) = (plane(0)?, plane(1)?);
        let starts = objects
            .tiles()
            .filter_map(|(place, code)| Some((place, start_degrees(code)?)));
        let Some(start) = starts.last() else {
            let cause = format_args!("level {number} has no start for the player");
            return Err(self.body.error(cause));
        };
        Ok(Map {
            name: name.collect::<String>().trim().to_owned(),
            structure,
            objects,
            start,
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

/// A plane's RLEW words, which begin with its unpacked size. Editors leave Carmack's packing on or
/// off whatever the file is called. Where it is on, its own size comes before that one.
fn runs_of(plane: &[u8]) -> Result<Vec<u16>> {
    let is_plane_size = |at| u16_at(plane, at) == Ok(2 * TILES);
    if is_plane_size(0) && !is_plane_size(2) {
        Ok(words(plane))
    } else {
        undo_carmack(plane)
    }
}
