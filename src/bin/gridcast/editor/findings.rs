//! A level's errors, faults and notes, each with its place.

use gridcast::internal::each_error;
use serde::Serialize;

use super::document::Document;
use super::project::Project;
use crate::check::junctions::{Junction, Junctions};
use crate::check::rules::Rules;
use crate::tile::Tile;
use crate::views::{ViewName, unheeded};

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    severity: &'static str,
    message: String,
    cell: Option<Tile>,
    line: Option<usize>,
}

impl Finding {
    pub fn error(document: &Document, message: &str) -> Self {
        Self::read("error", document, message)
    }

    /// From a message such as `keep.map:12:7: cause` or `keep.map:30: in cell 6,3, cause`.
    fn read(severity: &'static str, document: &Document, message: &str) -> Self {
        let own = message
            .strip_prefix(&*document.name)
            .and_then(|rest| rest.split_once(": "));
        let (place, cause) = own.unwrap_or(("", message));
        let mut numbers = place.split(':').filter_map(|number| number.parse().ok());
        let (line, column) = (numbers.next(), numbers.next());
        Self {
            severity,
            message: cause.into(),
            cell: cell_named_in(cause).or_else(|| document.cell_at(line?, column)),
            line,
        }
    }
}

fn cell_named_in(cause: &str) -> Option<Tile> {
    let (_, rest) = cause.split_once("cell ")?;
    let mut numbers = rest
        .split([',', ' ', ':'])
        .map(|number| number.parse().ok());
    Some([numbers.next()??, numbers.next()??])
}

/// How passages join the levels that are played in the crawler.
fn junctions(campaign: &gridcast::Campaign, skill: u32) -> Junctions {
    Junctions::of(campaign, |number| {
        let level = campaign.level(number, skill).ok()?;
        let view = ViewName::of(&level);
        let rules = Rules::of(&level, view, None).ok()?;
        (view == ViewName::Crawler).then_some((level, rules))
    })
}

/// Loads a level as play would, from the files that would be saved.
pub fn check(project: &Project, shown: usize, skill: u32) -> Vec<Finding> {
    let document = project.document(shown);
    let errors = |error: anyhow::Error| match error.downcast_ref() {
        Some(several) => Vec::from_iter(
            each_error(several)
                .iter()
                .map(|it| Finding::error(document, it)),
        ),
        None => vec![Finding::error(document, &format!("{error:#}"))],
    };
    let (campaign, level) = match project.load(shown, skill) {
        Ok(loaded) => loaded,
        Err(error) => return errors(error),
    };
    let view = ViewName::of(&level);
    let fault = |fault: crate::check::faults::Fault| Finding {
        severity: "fault",
        message: fault.cause,
        cell: Some(fault.cell),
        line: document.line_of(fault.cell),
    };
    let junction = match view {
        ViewName::Crawler => junctions(&campaign, skill).at(project.number_of(shown) as u32 + 1),
        ViewName::Free => Junction::default(),
    };
    let mut findings = match crate::check::faults_of(&level, view, junction.links) {
        Ok(faults) => faults.into_iter().map(fault).collect(),
        Err(error) => errors(error),
    };
    let music = crate::sound::music_fault(&campaign, &level);
    let mishaps = music.into_iter().chain(junction.faults);
    findings.extend(mishaps.map(|message| Finding::read("fault", document, &message)));
    let notes = level
        .notes()
        .iter()
        .cloned()
        .chain(unheeded(&campaign, &level, view, None));
    findings.extend(notes.map(|note| Finding::read("note", document, &note)));
    findings
}
