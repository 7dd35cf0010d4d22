use anyhow::{Result, ensure};
use serde::Deserialize;

/// Where something's pictures come from, and how they are placed.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Art {
    /// A built-in picture or a picture file. Without one, the pictures are Wolfenstein 3D's sprites.
    pub sheet: Option<String>,
    pub columns: u16,
    pub rows: u16,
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
            columns: 1,
            rows: 1,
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

    /// Checks it for use with pictures up to number `last`.
    pub(super) fn check(&self, last: u32) -> Result<()> {
        let (count, last) = (
            u32::from(self.columns) * u32::from(self.rows),
            u32::from(self.first) + last,
        );
        ensure!(
            self.sheet.is_none() || last < count,
            "picture {last} is not among the {count} of art.columns x art.rows, which count from 0"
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
