//! Adds, removes and orders the levels.

use anyhow::{Result, ensure};

use super::{Project, Roster, paths};
use crate::editor::document::Part;
use crate::editor::history::Act;

pub const NEW_LEVEL: &str = include_str!("new.map");

impl Project {
    /// Adds one after the level that is shown, and gives its document.
    pub fn add_level(&mut self, shown: usize, is_copy: bool, acts: &mut Vec<Act>) -> Result<usize> {
        // It goes in the same folder, so that the names of pictures mean the same.
        let model = &self.documents[shown];
        let stem = if is_copy {
            paths::stem(&model.name)
        } else {
            "level"
        };
        let stem = format!("{}{stem}", paths::folder(&model.name));
        let name = paths::free(&stem, "map", |name| self.has_file(name));
        let title = format!("name = Level {}", self.roster.levels.len() + 1);
        let bytes = if is_copy {
            model.bytes()
        } else {
            NEW_LEVEL.replace("name = Level 1", &title).into()
        };
        let (mut levels, document) = (self.roster.levels.clone(), self.add_document(&name, &bytes));
        levels.insert(self.number_of(shown) + 1, document);
        self.reorder(levels, acts)?;
        Ok(document)
    }

    /// Gives the document to show.
    pub fn remove_level(
        &mut self,
        level: usize,
        shown: usize,
        acts: &mut Vec<Act>,
    ) -> Result<usize> {
        self.level(level)?;
        let mut levels = self.roster.levels.clone();
        ensure!(levels.len() > 1, "a campaign needs at least one level");
        levels.remove(level);
        let shown = if levels.contains(&shown) {
            shown
        } else {
            levels[level.min(levels.len() - 1)]
        };
        self.reorder(levels, acts).map(|()| shown)
    }

    pub fn move_level(&mut self, level: usize, to: usize, acts: &mut Vec<Act>) -> Result<()> {
        let (document, _) = (self.level(level)?, self.level(to)?);
        let mut levels = self.roster.levels.clone();
        levels.remove(level);
        levels.insert(to, document);
        self.reorder(levels, acts)
    }

    /// An exit that names a level by its number still leads to that level, or to the next if it is gone.
    fn reorder(&mut self, levels: Vec<usize>, acts: &mut Vec<Act>) -> Result<()> {
        if levels == self.roster.levels {
            return Ok(());
        }
        let names = self.level_names();
        for &number in &levels {
            for setting in ["next", "secret_next"] {
                let document = &mut self.documents[number];
                let Some(said) = document.setting(setting) else {
                    continue;
                };
                let is_named = |name: &String| {
                    let spellings = [name, &name[paths::folder(name).len()..], paths::stem(name)];
                    spellings.iter().any(|it| it.eq_ignore_ascii_case(&said))
                };
                let numbered = said.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
                let old = numbered.or(names.iter().position(is_named));
                let Some(target) = old.and_then(|old| self.roster.levels.get(old)) else {
                    continue;
                };
                let outcome = match levels.iter().position(|it| it == target) {
                    Some(_) if numbered.is_none() => continue,
                    new => document.define(
                        Part::Settings,
                        setting,
                        new.map(|it| (it + 1).to_string()).as_deref(),
                    ),
                };
                acts.push(Act::Lines(number, document.take_delta()));
                outcome?;
            }
        }
        acts.push(self.set_roster(Roster {
            levels,
            ..self.roster.clone()
        }));
        Ok(())
    }
}
