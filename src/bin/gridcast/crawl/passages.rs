//! Where passages and holes lead. Each error begins with the place of its passage.

use anyhow::{Result, anyhow};
use gridcast::internal::level_named;
use gridcast::{Camera, Campaign, Level};

use crate::things::file_of;
use crate::wires::{Passage, find_arrival};

/// The number of the level that a passage leads to, from the campaign's level `number`.
pub fn destination(
    campaign: &Campaign,
    from: &Level,
    number: u32,
    passage: &Passage,
) -> Result<u32> {
    let Some(file) = &passage.level else {
        return Ok(number);
    };
    level_named(campaign, from, file).map_err(|cause| dead_end(from, passage, cause))
}

/// Where the player stands after taking a passage to the level `to`.
pub fn arrival(from: &Level, passage: &Passage, to: &Level) -> Result<Camera> {
    if passage.target.is_empty() {
        return Ok(to.start());
    }
    find_arrival(to, &passage.target)
        .map_err(|cause| dead_end(from, passage, format_args!("in {}, {cause}", file_of(to))))
}

pub fn dead_end(from: &Level, passage: &Passage, cause: impl std::fmt::Display) -> anyhow::Error {
    let ([x, y], kind) = (passage.tile, from.things()[passage.thing].kind());
    anyhow!("{}: {kind} leads nowhere: {cause:#}", from.locate(x, y))
}
