//! VGAHEAD, VGADICT and VGAGRAPH: pictures, texts and demos.

use super::article::Typesetter;
use super::bytes::{File, slice, u16_at, u32_at, words};
use super::compression::{HUFFMAN_NODES, undo_huffman};
use super::font::Font;
use super::pages::Pixels;
use super::palette::Palette;
use super::picture::{Ending, NUMBERINGS, Numbering, Picture};
use crate::Texture;
use crate::error::{Error, Result, refuse, within};

const ABSENT: usize = 0xFF_FFFF;
const SMALL_FONT: usize = 1;
const FIRST_PICTURE: usize = 3;
/// What a DOS segment holds. The largest chunk, a whole screen, has 64,000.
const MAX_CHUNK_BYTES: usize = 1 << 16;
pub const SCREEN: [usize; 2] = [320, 200];

pub struct Graphics {
    chunks: Chunks,
    /// A width and a height for each picture.
    sizes: Vec<u16>,
    pub numbering: &'static Numbering,
}

struct Chunks {
    head: File,
    body: File,
    tree: [u16; 2 * HUFFMAN_NODES],
}

fn offset(&[low, middle, high]: &[u8; 3]) -> usize {
    u32::from_le_bytes([low, middle, high, 0]) as usize
}

impl Chunks {
    fn check_length(&self) -> Result<()> {
        let (entries, []) = self.head.bytes.as_chunks() else {
            return Err(self.head.error("cut short: it ends within an entry"));
        };
        match entries.last().map_or(0, offset) {
            ABSENT => Ok(()),
            end => self
                .body
                .parse("the last chunk", |bytes| slice(bytes, 0, end).map(drop)),
        }
    }

    /// Unpacks a chunk and runs `parse` on it.
    fn parse<T>(&self, chunk: usize, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
        let entries = self.head.parse(format_args!("chunk {chunk}"), |bytes| {
            slice(bytes, 3 * chunk, 6)?;
            Ok(bytes[3 * chunk..].as_chunks().0)
        })?;
        let mut offsets = entries.iter().map(offset);
        let span = offsets.next().zip(offsets.find(|&offset| offset != ABSENT));
        let Some((start, end)) = span.filter(|(start, end)| start < end) else {
            return Err(self.head.error(format_args!(
                "chunk {chunk} is absent or its place is damaged"
            )));
        };
        self.body.parse(format_args!("chunk {chunk}"), |bytes| {
            let packed = slice(bytes, start, end - start)?;
            let length = within(
                "damaged: its unpacked size",
                u32_at(packed, 0)?,
                0..=MAX_CHUNK_BYTES,
            )?;
            parse(undo_huffman(&packed[4..], &self.tree, length)?)
        })
    }
}

impl Graphics {
    pub fn new([head, dictionary, body]: [File; 3]) -> Result<Self> {
        let branches = dictionary.parse("the tree", |bytes| {
            let branches = words(slice(bytes, 0, 4 * HUFFMAN_NODES)?);
            match branches
                .iter()
                .position(|&branch| usize::from(branch) >= 256 + HUFFMAN_NODES)
            {
                Some(at) => refuse!("damaged: node {} leads outside it", at / 2),
                None => Ok(branches),
            }
        })?;
        let chunks = Chunks {
            head,
            body,
            tree: std::array::from_fn(|index| branches[index]),
        };
        let (sizes, numbering) = chunks.parse(0, |table| {
            let pictures = table.len() / 4;
            match NUMBERINGS
                .iter()
                .find(|numbering| numbering.pictures == pictures)
            {
                Some(numbering) => Ok((words(&table), numbering)),
                None => refuse!("unsupported version: no known one has {pictures} pictures"),
            }
        })?;
        Ok(Self {
            chunks,
            sizes,
            numbering,
        })
    }

    pub fn picture(&self, picture: Picture, palette: &Palette) -> Result<Texture> {
        let Some(chunk) = self.numbering.chunk(picture) else {
            refuse!("this edition has no picture {picture:?}")
        };
        let (width, mut pixels) = self.pixels(chunk)?;
        let Some(own_colours) = self
            .numbering
            .title_palette
            .filter(|_| picture == Picture::Title)
        else {
            return palette.paint(width, &pixels);
        };
        let palette = self.palette(own_colours)?;
        pixels.extend(self.pixels(chunk + 1)?.1);
        pixels.resize(width * SCREEN[1], Some(0));
        palette.paint(width, &pixels)
    }

    fn palette(&self, chunk: usize) -> Result<Palette> {
        self.chunks.parse(chunk, |bytes| {
            let colours = slice(&bytes, 0, 768)?.as_chunks().0;
            Ok(Palette::from_vga(std::array::from_fn(|index| {
                colours[index]
            })))
        })
    }

    pub fn ending_pages(&self, episode: u32, palette: &Palette) -> Result<Vec<Texture>> {
        match self.numbering.ending {
            Ending::Texts { ref texts, frame } => {
                within("the episode", episode, 1..=texts.len() as u32)?;
                let typesetter = Typesetter {
                    font: &self.chunks.parse(SMALL_FONT, |bytes| Font::read(&bytes))?,
                    frame,
                    picture: &|chunk| self.pixels(chunk),
                };
                let text = texts.start + episode as usize - 1;
                let pages = self.chunks.parse(text, |text| typesetter.set(&text))?;
                (pages.iter().map(|page| palette.paint(SCREEN[0], page))).collect()
            }
            Ending::Screens(screens) => {
                within("the episode", episode, 1..=1)?;
                let paint = |&[chunk, own_colours]: &[usize; 2]| {
                    let (width, pixels) = self.pixels(chunk)?;
                    self.palette(own_colours)?.paint(width, &pixels)
                };
                screens.iter().map(paint).collect()
            }
        }
    }

    /// A picture's width and pixels.
    fn pixels(&self, chunk: usize) -> Result<(usize, Pixels)> {
        let last = FIRST_PICTURE + self.numbering.pictures - 1;
        within("damaged: a picture's chunk", chunk, FIRST_PICTURE..=last)?;
        let [width, height] =
            [0, 1].map(|axis| usize::from(self.sizes[2 * (chunk - FIRST_PICTURE) + axis]));
        self.chunks.parse(chunk, |bytes| {
            if !width.is_multiple_of(4)
                || !(1..=SCREEN[0]).contains(&width)
                || !(1..=SCREEN[1]).contains(&height)
            {
                refuse!("damaged: no picture can be {width}x{height}");
            }
            // Four planes in turn each hold every fourth pixel.
            let planes = slice(&bytes, 0, width * height)?;
            Ok((
                width,
                (0..planes.len())
                    .map(|at| Some(planes[at % 4 * (planes.len() / 4) + at / 4]))
                    .collect(),
            ))
        })
    }

    pub fn demo(&self, number: u32) -> Result<Vec<u8>> {
        let demos = &self.numbering.demos;
        within("the demo's number", number, 1..=demos.len() as u32)?;
        self.chunks
            .parse(demos.start + number as usize - 1, |demo| {
                Ok(slice(&demo, 0, u16_at(&demo, 1)?)?.to_vec())
            })
    }

    /// Decodes the title, the status bar and the demos, and says what is wrong.
    pub fn faults(&self, palette: &Palette) -> Vec<Error> {
        use Picture::{BlankDigit, GoldKey, NoKey, Paused, SilverKey, StatusBar, Title};
        let icons = (0..=u8::MAX)
            .flat_map(|index| [Picture::Weapon, Picture::Digit, Picture::Face].map(|of| of(index)));
        let others = [
            Title, StatusBar, NoKey, GoldKey, SilverKey, BlankDigit, Paused,
        ];
        let pictures = icons
            .chain(others)
            .filter(|&picture| self.numbering.chunk(picture).is_some())
            .filter_map(|picture| self.picture(picture, palette).err());
        let demos =
            (1..=self.numbering.demos.len() as u32).filter_map(|number| self.demo(number).err());
        let length = self.chunks.check_length().err();
        length.into_iter().chain(pictures).chain(demos).collect()
    }
}
