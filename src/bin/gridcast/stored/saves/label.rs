//! What a menu shows of a save, with no need to load its game.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use gridcast::Frame;
use gridcast::internal::decode_frame;
use serde::{Deserialize, Serialize};

use crate::host::Date;
use crate::ui::clock;

/// A page has little room for saves, so their pictures are small.
pub const PICTURE_SIZE: [u32; 2] = [160, 100];
/// The bits of each colour that are kept. The rest are mostly dither, which does not compress.
const KEPT_BITS: u8 = 0b1111_1100;
/// Where a PNG file gives its width and height.
const PNG_SIZE: std::ops::Range<usize> = 16..24;

/// How a game stands as it is saved.
pub struct Standing<'a> {
    pub campaign: &'a str,
    pub level: u32,
    pub level_name: &'a str,
    pub skill: u32,
    /// Spent in this level.
    pub seconds: u32,
    pub health: u32,
}

/// When a game is saved, and what the player sees then.
#[derive(Default)]
pub struct Stamp {
    pub date: Option<Date>,
    /// Of [`PICTURE_SIZE`].
    pub picture: Option<Frame>,
}

/// A save, as a menu lists it.
#[derive(Debug, Clone)]
pub struct Label {
    pub campaign: String,
    pub level: u32,
    /// The level's name, the time spent in it and the player's health.
    pub summary: String,
    pub skill: Option<u32>,
    pub date: Option<Date>,
    pub picture: Option<Frame>,
}

/// What a label takes from a save, beyond what the first versions stored.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Details {
    pub skill: Option<u32>,
    /// As RFC 3339 has it.
    date: Option<String>,
    /// A PNG file, in base 64.
    picture: Option<String>,
}

impl Standing<'_> {
    pub(super) fn summary(&self) -> String {
        let (name, time, health) = (self.level_name, clock(self.seconds), self.health);
        format!("{name}, {time}, {health}%")
    }
}

impl Details {
    pub fn new(skill: u32, stamp: Stamp) -> Self {
        Self {
            skill: Some(skill),
            date: stamp.date.map(|date| date.to_rfc3339()),
            picture: stamp.picture.as_ref().and_then(encode),
        }
    }

    pub fn date(&self) -> Option<Date> {
        Date::parse_from_rfc3339(self.date.as_ref()?).ok()
    }

    /// One of any other size is not ours, and might unpack to gigabytes.
    pub fn picture(&self) -> Option<Frame> {
        let png = BASE64.decode(self.picture.as_ref()?).ok()?;
        let is_ours = png.get(PNG_SIZE)? == PICTURE_SIZE.map(u32::to_be_bytes).as_flattened();
        (is_ours && png.starts_with(b"\x89PNG")).then(|| decode_frame(&png).ok())?
    }
}

fn encode(picture: &Frame) -> Option<String> {
    let (pixels, _) = picture.rgba().as_chunks();
    let coarse = |&[red, green, blue, _]: &[u8; 4]| {
        [
            red & KEPT_BITS,
            green & KEPT_BITS,
            blue & KEPT_BITS,
            u8::MAX,
        ]
    };
    let [width, height] = picture.size();
    let rgba = Vec::from_iter(pixels.iter().flat_map(coarse));
    let png = Frame::from_rgba(width, height, &rgba).and_then(|frame| frame.to_png());
    Some(BASE64.encode(png.ok()?))
}
