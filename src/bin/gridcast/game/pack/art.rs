use anyhow::{Result, ensure};
use serde::Deserialize;

/// What to do about a sheet that does not suit its grid.
pub(super) const WAY_OUT: &str = "set art.columns and art.rows to the sheet's grid or, if it is one picture, write art.picture in place of art.sheet";

/// Where something's pictures come from, and how they are placed.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Art {
    /// A built-in picture or a picture file. Without one, the pictures are Wolfenstein 3D's sprites.
    pub sheet: Option<String>,
    columns: Option<u16>,
    rows: Option<u16>,
    /// Loading spells it out as a sheet of one frame, so it is left only beside a `sheet`.
    picture: Option<String>,
    /// The percent of its height that the picture loses.
    #[serde(skip)]
    pub(super) squash: u8,
    /// Added to each picture's number.
    pub first: u16,
    pub scale: f64,
    pub elevation: f64,
    pub depth_bias: f64,
}

impl Default for Art {
    fn default() -> Self {
        Self {
            sheet: None,
            columns: None,
            rows: None,
            picture: None,
            squash: 0,
            first: 0,
            scale: 1.0,
            elevation: 0.0,
            depth_bias: 0.0,
        }
    }
}

impl Art {
    /// No built-in sheet has a dot in its name.
    pub fn is_file(sheet: &str) -> bool {
        sheet.contains('.')
    }

    /// Its columns and rows.
    pub(super) fn grid(&self) -> [u16; 2] {
        [self.columns, self.rows].map(|count| count.unwrap_or(1))
    }

    /// Whether it is said to be one picture, which then stands for every number.
    pub fn is_one_picture(&self) -> bool {
        self.sheet.is_some() && [self.columns, self.rows] == [Some(1); 2]
    }

    /// The place in its sheet of a picture that a pose or a weapon names.
    pub fn place_of(&self, number: u32) -> u32 {
        if self.is_one_picture() {
            0
        } else {
            u32::from(self.first) + number
        }
    }

    pub fn squashed(&self, squash: u8) -> Self {
        Self {
            squash,
            ..self.clone()
        }
    }

    /// Checks it for use with pictures up to number `last`.
    pub(super) fn check(&self, last: u32) -> Result<()> {
        let ([columns, rows], last) = (self.grid().map(u32::from), self.place_of(last));
        let count = columns * rows;
        ensure!(
            self.picture.is_none(),
            "art has both a sheet and a picture; remove one of them"
        );
        ensure!(
            self.sheet.is_none() || last < count,
            "picture {last} is not among the {count} of art.columns x art.rows, which count from 0; {WAY_OUT}"
        );
        ensure!(
            (0.0..=16.0).contains(&self.scale),
            "art.scale must be from 0 to 16"
        );
        ensure!(
            (-1.0..=16.0).contains(&self.elevation),
            "art.elevation must be from -1 to 16"
        );
        ensure!(
            (0.0..=1.0).contains(&self.depth_bias),
            "art.depth_bias must be from 0 to 1"
        );
        Ok(())
    }
}

/// A light that something carries.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glow {
    #[serde(alias = "color")]
    pub colour: [u8; 3],
    pub radius: f64,
}

impl Glow {
    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            (0.25..=16.0).contains(&self.radius),
            "a light's radius must be from 0.25 to 16"
        );
        Ok(())
    }
}
