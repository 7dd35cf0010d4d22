//! The levels that are being edited, their order, and the files that they name.
//!
//! | Module | Job |
//! |---|---|
//! | `gather` | Opening a campaign, with all that it needs |
//! | `import`, `wolf3d` | Writing other maps as text maps |
//! | `levels`, `pictures`, `campaign` | Changes to the project |
//! | `bundle` | Snapshots, links and zips |
//! | `paths` | The names of its files |

mod bundle;
mod campaign;
mod gather;
pub mod import;
mod levels;
mod paths;
mod pictures;
mod wolf3d;

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result};
use gridcast::{Campaign, Files, Level};
use serde_json::{Value, json};

use super::document::Document;
use super::history::Act;
pub use bundle::{Link, zip};
use campaign::{CAMPAIGN_FILE, CampaignFile};

/// A path, with `/` between its folders, and what the file holds.
pub type File = (String, Vec<u8>);
type FileTable = BTreeMap<String, Rc<[u8]>>;

pub struct Project {
    /// Those of removed levels stay, for undo.
    pub documents: Vec<Document>,
    roster: Roster,
    /// The roster's other files, as the library reads them.
    store: Files,
    /// What an import could not keep.
    losses: Vec<String>,
}

/// All but what the levels say.
#[derive(Clone, Default)]
pub struct Roster {
    /// The number of each level's document. There is at least one.
    levels: Vec<usize>,
    campaign: CampaignFile,
    /// Pictures, packs and sounds.
    others: Rc<FileTable>,
}

impl Project {
    pub fn new() -> Self {
        let mut project = Self::empty(Roster::default());
        project.roster.levels =
            vec![project.add_document("level.map", levels::NEW_LEVEL.as_bytes())];
        project
    }

    fn empty(roster: Roster) -> Self {
        Self {
            documents: Vec::new(),
            store: store_of(&roster.others),
            roster,
            losses: Vec::new(),
        }
    }

    /// `levels` are the names of some of the files.
    fn assemble(mut files: FileTable, levels: &[String], campaign: CampaignFile) -> Result<Self> {
        files
            .keys()
            .chain(levels)
            .try_for_each(|name| paths::check(name))?;
        anyhow::ensure!(!levels.is_empty(), "there is no level in it");
        files.remove(CAMPAIGN_FILE);
        let maps = Vec::from_iter(
            levels
                .iter()
                .map(|name| files.remove(name).unwrap_or_default()),
        );
        let mut project = Self::empty(Roster {
            campaign,
            others: files.into(),
            levels: Vec::new(),
        });
        for (name, map) in levels.iter().zip(maps) {
            let earlier = project
                .documents
                .iter()
                .position(|document| document.name == *name);
            let document = earlier.unwrap_or_else(|| project.add_document(name, &map));
            project.roster.levels.push(document);
        }
        Ok(project)
    }

    fn add_document(&mut self, name: &str, bytes: &[u8]) -> usize {
        self.documents
            .push(Document::open(name, bytes, &self.store));
        self.documents.len() - 1
    }

    pub fn document(&self, number: usize) -> &Document {
        &self.documents[number]
    }

    /// The document of a level. Levels count from 0.
    pub fn level(&self, level: usize) -> Result<usize> {
        self.roster
            .levels
            .get(level)
            .copied()
            .context("there is no such level")
    }

    /// The level that a document is.
    pub fn number_of(&self, document: usize) -> usize {
        self.roster
            .levels
            .iter()
            .position(|&it| it == document)
            .unwrap_or_default()
    }

    fn level_names(&self) -> Vec<String> {
        self.roster
            .levels
            .iter()
            .map(|&it| self.documents[it].name.clone())
            .collect()
    }

    /// Gives what takes that back.
    pub fn set_roster(&mut self, roster: Roster) -> Act {
        if !self.has_files_of(&roster) {
            self.store = store_of(&roster.others);
        }
        self.documents
            .iter_mut()
            .for_each(|document| document.files = self.store.clone());
        Act::Roster(std::mem::replace(&mut self.roster, roster))
    }

    pub fn has_files_of(&self, roster: &Roster) -> bool {
        Rc::ptr_eq(&self.roster.others, &roster.others)
    }

    /// Whether there is more to say than one map does.
    fn is_campaign(&self) -> bool {
        self.roster.levels.len() > 1 || !self.roster.campaign.is_blank()
    }

    pub fn files(&self) -> Vec<File> {
        let maps = self
            .roster
            .levels
            .iter()
            .map(|&number| &self.documents[number]);
        let mut files = BTreeMap::from_iter(maps.map(|map| (map.name.clone(), map.bytes())));
        files.extend(
            self.roster
                .others
                .iter()
                .map(|(name, bytes)| (name.clone(), bytes.to_vec())),
        );
        files.insert(
            CAMPAIGN_FILE.into(),
            self.roster.campaign.bytes(&self.level_names()),
        );
        files.into_iter().collect()
    }

    /// Loads a level from the files that would be saved.
    pub fn load(&self, document: usize, skill: u32) -> Result<(Campaign, Level)> {
        let campaign = Campaign::open_in(&Files::memory(self.files())?, CAMPAIGN_FILE)?;
        let level = campaign.level(self.number_of(document) as u32 + 1, skill)?;
        Ok((campaign, level))
    }

    pub fn summary(&self, shown: usize) -> Value {
        let level = |&number: &usize| {
            let document = &self.documents[number];
            let name = document
                .setting("name")
                .or(document.title().map(String::from));
            json!({ "file": document.name, "name": name.unwrap_or(paths::stem(&document.name).into()) })
        };
        json!({
            "levels": Vec::from_iter(self.roster.levels.iter().map(level)),
            "level": self.number_of(shown),
            "campaign": self.roster.campaign.settings,
            "files": Vec::from_iter(self.roster.others.keys()),
            "losses": self.losses,
        })
    }

    /// Whether a level or another file has a name, in any letter case.
    fn has_file(&self, name: &str) -> bool {
        let mut names = self
            .level_names()
            .into_iter()
            .chain(self.roster.others.keys().cloned());
        names.any(|own| own.to_lowercase() == name.to_lowercase())
    }
}

/// Files as the library reads them. Their names have been checked.
fn store_of(files: &FileTable) -> Files {
    let files = files.iter().map(|(name, bytes)| (name, bytes.to_vec()));
    Files::memory(files).expect("a project's names lead to no other folder")
}
