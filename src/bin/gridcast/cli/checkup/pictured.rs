//! How two frames differ, in the form that the page shows.

use anyhow::{Result, ensure};
use gridcast::Frame;
use gridcast::testing::Difference;
use serde::Serialize;

use crate::cli::compare::findings::data_url;
use crate::cli::diff::{self, Picture};

/// A page has 4 GiB at best, and a comparison holds each picture several times.
const LARGEST_FILE: [u32; 2] = [7680, 4320];
/// The colour of a differing pixel in [`Difference::picture`].
const MAGENTA: [u8; 4] = [255, 0, 255, 255];

#[derive(Serialize, Default)]
pub struct Pictured {
    pub cause: String,
    /// Each one's caption and address: the two frames, and then their difference. There are none
    /// if the frames are alike.
    pub pictures: Vec<(String, String)>,
    pub size: [u32; 2],
    /// The left, top, width and height of a box around all that differs.
    pub bounds: [u32; 4],
}

impl Pictured {
    pub fn new(difference: &Difference, [expected, actual]: [&str; 2]) -> Result<Self> {
        Ok(Self {
            cause: difference.to_string(),
            pictures: vec![
                (expected.into(), data_url(difference.expected())?),
                (actual.into(), data_url(difference.actual())?),
                ("Difference".into(), data_url(difference.picture())?),
            ],
            size: difference.picture().size(),
            bounds: bounds_of_marks(difference.picture()),
        })
    }

    /// What `gridcast diff` finds in two files, each of which is a name and its bytes.
    pub fn of_files([first, second]: [(String, Vec<u8>); 2]) -> Result<Self> {
        let (first, second) = (decode(first)?, decode(second)?);
        match diff::between(&first, &second)? {
            Some(difference) => Self::new(&difference, [&first.name, &second.name]),
            None => Ok(Self {
                cause: diff::verdict(None),
                ..Self::default()
            }),
        }
    }
}

fn decode((name, bytes): (String, Vec<u8>)) -> Result<Picture> {
    let picture = Picture::decode(name, &bytes)?;
    let ([width, height], [wide, high]) = (picture.frame.size(), LARGEST_FILE);
    ensure!(
        width * height <= wide * high,
        "{} is {width}x{height}, but this page takes no more pixels than {wide}x{high}; `gridcast diff` does",
        picture.name
    );
    Ok(picture)
}

fn bounds_of_marks(picture: &Frame) -> [u32; 4] {
    let [width, height] = picture.size();
    let (mut left, mut top, mut right, mut bottom) = (width, height, 0, 0);
    let pixels = (0..).zip(picture.rgba().as_chunks().0);
    for (at, _) in pixels.filter(|&(_, &pixel)| pixel == MAGENTA) {
        let (x, y) = (at % width, at / width);
        (left, top) = (left.min(x), top.min(y));
        (right, bottom) = (right.max(x + 1), bottom.max(y + 1));
    }
    [left, top, right - left, bottom - top]
}
