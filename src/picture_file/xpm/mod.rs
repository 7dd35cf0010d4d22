//! X PixMaps. One is a list of C strings: four numbers, then the colours, and then the rows.
//!
//! As in MiniLibX, only the strings matter, so the C around them may be anything.

mod colour;
mod strings;

use std::collections::HashMap;

use super::Raster;
use super::channels::Rgba;
use crate::error::{Error, Result, refuse};
use strings::{Line, Strings};

/// A pixel's characters must fit in a [`code`].
const MAX_CHARACTERS: usize = 8;

struct Header {
    size: [u32; 2],
    colours: u32,
    /// How many stand for each pixel.
    characters: usize,
}

/// Each code's colour, or its line if that has none. Such a line matters only if a pixel uses it.
type Palette<'a> = HashMap<u64, std::result::Result<Rgba, Line<'a>>>;

pub fn size(bytes: &[u8]) -> Result<[u32; 2]> {
    Ok(header(&mut Strings::new(bytes))?.size)
}

pub fn decode(bytes: &[u8]) -> Result<Raster> {
    let mut strings = Strings::new(bytes);
    let header = header(&mut strings)?;
    let palette = palette(&mut strings, &header)?;
    let [width, height] = header.size;
    let mut rgba = Vec::new();
    for y in 0..height {
        let Some(row) = strings.next() else {
            refuse!("it ends after {y} of its {height} rows")
        };
        let pixels = row.text.chunks_exact(header.characters);
        if pixels.len() < width as usize {
            let count = pixels.len();
            return Err(row.fault(format_args!("the row has {count} pixels, not {width}")));
        }
        for pixel in pixels.take(width as usize) {
            rgba.extend(look_up(&palette, pixel, &row)?);
        }
    }
    Ok(Raster {
        size: header.size,
        rgba,
    })
}

fn header(strings: &mut Strings<'_>) -> Result<Header> {
    let Some(line) = strings.next() else {
        refuse!("it has no strings")
    };
    let text = String::from_utf8_lossy(line.text);
    let numbers = text.split_whitespace().map_while(|word| word.parse().ok());
    let [width, height, colours, characters] = Vec::<u32>::from_iter(numbers.take(4))[..] else {
        return Err(line.fault(format_args!(
            "\"{text:.40}\" is not a width, a height, a count of colours and the characters in a pixel"
        )));
    };
    let characters = characters as usize;
    if !(1..=MAX_CHARACTERS).contains(&characters) {
        return Err(line.fault(format_args!(
            "a pixel has {characters} characters, but must have from 1 to {MAX_CHARACTERS}"
        )));
    }
    Ok(Header {
        size: [width, height],
        colours,
        characters,
    })
}

fn palette<'a>(strings: &mut Strings<'a>, header: &Header) -> Result<Palette<'a>> {
    let (mut palette, all) = (Palette::new(), header.colours);
    for count in 0..all {
        let Some(line) = strings.next() else {
            refuse!("it ends after {count} of its {all} colours")
        };
        let entry = line.text.split_at_checked(header.characters);
        let Some((pixel, name)) =
            entry.and_then(|(pixel, keys)| Some((pixel, colour::name(keys)?)))
        else {
            return Err(line.fault(format_args!(
                "this should be colour {} of {all}, such as \"{} c #803020\"",
                count + 1,
                "x".repeat(header.characters)
            )));
        };
        palette.insert(code(pixel), colour::parse(&name).ok_or(line));
    }
    Ok(palette)
}

fn look_up(palette: &Palette<'_>, pixel: &[u8], row: &Line<'_>) -> Result<Rgba> {
    let unknown = |line: &Line<'_>| -> Error {
        let name = colour::name(&line.text[pixel.len()..]).unwrap_or_default();
        let suggestion = colour::suggestion(&name);
        line.fault(format_args!("{name:?} is not a colour{suggestion}"))
    };
    match palette.get(&code(pixel)) {
        Some(colour) => colour.map_err(|line| unknown(&line)),
        None => {
            let pixel = String::from_utf8_lossy(pixel);
            Err(row.fault(format_args!("the pixel {pixel:?} has no colour")))
        }
    }
}

fn code(pixel: &[u8]) -> u64 {
    let characters = pixel.iter();
    characters.fold(0, |code, &character| code << 8 | u64::from(character))
}
