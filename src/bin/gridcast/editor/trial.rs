//! The files with which the level is tried out.

use anyhow::{Context, Result, ensure};
use gridcast::Camera;

use super::document::Document;
use super::feature::{Feature, rounded};
use super::project::import;
use super::{Editor, File, edits};
use crate::tile::tile_at;

/// Short of the next cell, however it is rounded.
const LAST_OFFSET: f64 = 0.999;

impl Editor {
    /// The files to play, and the level's number from 1. `from` moves the start in that copy.
    pub fn trial(&self, from: Option<Camera>) -> Result<(Vec<File>, u32)> {
        let mut files = self.files();
        if let Some(camera) = from {
            let document = self.started_at(camera)?;
            for (_, bytes) in files.iter_mut().filter(|(name, _)| *name == document.name) {
                *bytes = document.bytes();
            }
        }
        Ok((files, self.project.number_of(self.shown) as u32 + 1))
    }

    fn started_at(&self, camera: Camera) -> Result<Document> {
        let (mut document, tile) = (self.document().clone(), tile_at(camera.position()));
        let (cell, _) = self
            .live
            .cell(tile)
            .context("there is nowhere to stand outside the map")?;
        if document.is_foreign() {
            import::in_place(&mut document)?;
        }
        let mut start =
            Feature::of("start").with("facing", rounded(camera.degrees().rem_euclid(360.0)));
        // A roof whose top the map does not give cannot be stood on.
        let has_top = document
            .contents(tile)
            .surface("ceiling")
            .is_some_and(|it| it.get("top").is_some());
        if has_top && cell.roof_top().is_some_and(|top| camera.elevation() >= top) {
            start = start.with("on", "roof");
        } else if cell.is_block() {
            let is_on_top =
                self.level().has_heights() && camera.elevation() >= cell.ground_height();
            ensure!(is_on_top, "there is nowhere to stand inside a wall");
            start = start.with("on", "ground");
        }
        let offset = camera
            .position()
            .map(|at| rounded(at - at.floor()).min(LAST_OFFSET));
        edits::move_start(&mut document, &start, tile, offset)?;
        Ok(document)
    }
}
