//! The level editor, but for its page. It knows no platform.
//!
//! | Module | Job |
//! |---|---|
//! | `requests` | What the page asks for, as JSON |
//! | `steps`, `history` | Each change as a step that can be undone |
//! | `edits` | What each edit does to a cell's `contents`, which are `feature`s of some `sort` |
//! | `document` | A text map, and how new contents are written into it |
//! | `live` | The scene that is shown, which is patched after each edit |
//! | `plan`, `inspect`, `findings` | What the page shows of the level |
//! | `schema`, `palette` | What the page offers to edit with |
//! | `project` | The levels and their files: opening, importing, and packing them up |

mod contents;
mod document;
mod edits;
mod feature;
mod findings;
mod history;
mod inspect;
mod live;
mod palette;
mod plan;
mod project;
mod rect;
mod requests;
mod sample;
mod schema;
mod sort;
mod steps;
#[cfg(test)]
mod tests;
mod trial;

use std::path::Path;

use anyhow::{Context, Result};
use gridcast::{Campaign, Files, Level, Sprite, View};

use document::{Dirty, Document};
use findings::Finding;
use history::History;
use live::Live;
use project::Project;
pub use project::{File, Link, zip};

use crate::things::USUAL_SKILL;

pub struct Editor {
    project: Project,
    /// The number of the document that is being edited.
    shown: usize,
    live: Live,
    /// Why that document does not load, if it does not.
    errors: Vec<Finding>,
    history: History,
    /// Grows with each change of the project.
    revision: u64,
    /// Whether the scene has been loaded again, and the page not yet told.
    is_plan_stale: bool,
}

impl Editor {
    /// One level: a small room in solid rock.
    pub fn new() -> Self {
        Self::of((Project::new(), 0))
    }

    /// Opens whatever gridcast does. What is not a text map is imported.
    pub fn open(files: &Files, path: &Path) -> Result<Self> {
        Self::open_campaign(&Campaign::open_in(files, path)?)
    }

    /// The same, for files that were dropped on the page.
    pub fn open_dropped(dropped: Vec<File>) -> Result<Self> {
        let names = Vec::from_iter(dropped.iter().map(|(name, _)| name.clone()));
        let files = Files::memory(dropped)?;
        let path =
            crate::cli::dropped::map_among(&files, &Vec::from_iter(names.iter().map(|it| &**it)));
        Self::open(&files, &path.context("there is no file to open")?)
    }

    pub fn open_campaign(campaign: &Campaign) -> Result<Self> {
        Ok(Self::of((Project::gather(campaign)?, 0)))
    }

    pub fn from_link(link: &str) -> Result<Self> {
        Project::from_link(link).map(Self::of)
    }

    pub fn from_snapshot(snapshot: &[u8]) -> Result<Self> {
        Project::from_snapshot(snapshot).map(Self::of)
    }

    /// Shows a project's level of that number.
    fn of((project, level): (Project, usize)) -> Self {
        let mut editor = Self {
            shown: project.level(level).unwrap_or_default(),
            project,
            live: Live::new(USUAL_SKILL),
            errors: Vec::new(),
            history: History::default(),
            revision: 0,
            is_plan_stale: false,
        };
        editor.show(Dirty::Everything);
        editor
    }

    fn document(&self) -> &Document {
        self.project.document(self.shown)
    }

    /// For drawing. Only its scene and its settings follow the edits.
    pub fn level(&self) -> &Level {
        self.live.level()
    }

    pub fn sprites(&self) -> &[Sprite] {
        self.live.sprites()
    }

    /// What a pixel shows, as JSON. The view must have [these sprites](Self::sprites).
    pub fn pick(&self, view: &View, x: u32, y: u32) -> String {
        inspect::pixel(self.document(), &self.live, view, [x, y])
            .unwrap_or_default()
            .to_string()
    }

    /// `side` by `side` pixels of RGBA.
    pub fn thumbnail(&mut self, picture: &str, side: u32) -> Result<Vec<u8>> {
        palette::thumbnail(
            &mut self.live,
            self.project.document(self.shown),
            picture,
            side,
        )
    }

    /// Answers as an edit does, and with the name to paint with.
    pub fn add_picture(&mut self, file_name: &str, bytes: &[u8]) -> Result<String> {
        let (shown, mut picture) = (self.shown, None);
        let redraw = self.rearrange("new picture", |project, acts| {
            picture = Some(project.add_picture(shown, file_name, bytes, acts)?);
            Ok(shown)
        })?;
        let mut change = self.change(redraw);
        change.picture = picture;
        Ok(serde_json::to_string(&change)?)
    }

    pub fn link(&self) -> Result<Link> {
        self.project.link(self.shown)
    }

    /// The project, without its history.
    pub fn snapshot(&self) -> Vec<u8> {
        self.project.snapshot(self.shown)
    }

    /// The map, or a zip if there is more.
    pub fn download(&self) -> Result<File> {
        self.project.download()
    }

    /// They always include `campaign.toml`.
    pub fn files(&self) -> Vec<File> {
        self.project.files()
    }
}
