//! What a comparison has found.

use std::fmt;

use anyhow::Result;
use base64::prelude::*;
use gridcast::Frame;
use gridcast::testing::Difference;

/// Later failures are counted, but their pictures would fill the memory.
const MOST_KEPT: usize = 16;

pub struct Failure {
    pub view: u32,
    pub level: String,
    /// Draws the view again, if any command can.
    pub command: Option<String>,
    pub difference: Difference,
}

#[derive(Default)]
pub struct Findings {
    pub campaign: String,
    pub adapter: String,
    pub seed: u64,
    /// Each level's name, and how many views it had.
    pub levels: Vec<(String, u32)>,
    pub views: u32,
    pub failing_views: u32,
    pub differing_pixels: u64,
    pub failures: Vec<Failure>,
}

impl Findings {
    pub fn add(&mut self, failure: Failure) {
        self.failing_views += 1;
        self.differing_pixels += failure.difference.count();
        if self.failures.len() < MOST_KEPT {
            self.failures.push(failure);
        }
    }

    pub fn verdict(&self) -> String {
        let Self {
            views,
            failing_views,
            differing_pixels,
            adapter,
            ..
        } = self;
        match failing_views {
            0 => format!("0 pixels differ in {views} views on {adapter}"),
            _ => format!(
                "{differing_pixels} pixels differ in {failing_views} of {views} views on {adapter}"
            ),
        }
    }
}

impl Failure {
    /// Each picture's caption, and its address for a page.
    pub fn pictures(&self) -> Result<[(&'static str, String); 3]> {
        Ok([
            ("Expected", data_url(self.difference.expected())?),
            ("Actual", data_url(self.difference.actual())?),
            ("Difference", data_url(self.difference.picture())?),
        ])
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            view,
            level,
            command,
            difference,
        } = self;
        write!(formatter, "view {view}, in {level}: {difference}")?;
        (command.iter()).try_for_each(|command| write!(formatter, "\n  {command}"))
    }
}

/// An address that holds the picture itself.
pub fn data_url(frame: &Frame) -> Result<String> {
    Ok(format!(
        "data:image/png;base64,{}",
        BASE64_STANDARD.encode(frame.to_png()?)
    ))
}
