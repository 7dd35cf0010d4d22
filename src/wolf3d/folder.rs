//! Chooses the files to play: one edition's, or a mod's with what it lacks taken from its game.

use std::path::{Path, PathBuf};

use super::Edition;
use super::bytes::File;
use super::shelf::{self, AUDIO_FILES, GRAPHICS_FILES, GROUPS, PAGE_FILES, Set};
use crate::Files;
use crate::error::{Result, refuse};
use crate::files::Kind;

pub struct Folder {
    store: Files,
    path: PathBuf,
    set: Set,
    /// Says what was taken, wherever there was a choice.
    pub notes: Vec<String>,
}

pub fn holds_data(store: &Files, path: &Path) -> bool {
    if store.is_folder(path) {
        shelf::sets_in(store, path).is_ok_and(|sets| !sets.is_empty())
            || !shelf::games_below(store, path).is_empty()
    } else {
        shelf::is_data_file(store, path)
    }
}

impl Folder {
    /// `path` is a folder, a zip, or a file whose extension chooses the edition.
    pub fn find(store: &Files, path: &Path) -> Result<Self> {
        let store = store.through_zip(path)?;
        let path = &store.unwrapped(path, "games", |file| shelf::is_data_file(&store, file))?;
        let mut notes = Vec::new();
        let (folder, named) = match store.kind(path)? {
            Kind::Folder => (data_folder(&store, path, &mut notes)?, None),
            _ if shelf::is_data_file(&store, path) => {
                (shelf::folder_of(path).into(), shelf::name_of(path))
            }
            _ => refuse!(
                "{}: not a file of Wolfenstein 3D, such as VSWAP.WL6",
                path.display()
            ),
        };
        let sets = shelf::sets_in(&store, &folder)?;
        let chosen = match &named {
            Some((_, extension)) => sets.iter().find(|set| set.extension == *extension),
            None => best(&sets),
        };
        let Some(mut set) = chosen.cloned() else {
            refuse!(
                "{}: there is no file of Wolfenstein 3D here, such as VSWAP.WL6",
                folder.display()
            );
        };
        set.files
            .extend(named.map(|(stem, _)| (stem, path.clone())));

        let mut this = Self {
            store,
            path: folder,
            set,
            notes,
        };
        this.borrow_for_mod(&sets);
        this.borrow_for_mission_pack(&sets);
        this.note_others(&sets);
        Ok(this)
    }

    /// What the extension says, if it is one of the publishers'.
    pub fn edition(&self) -> Option<Edition> {
        self.set.edition()
    }

    pub fn has_any(&self, stems: &[&str]) -> bool {
        self.set.has_any(stems)
    }

    /// Reads files that belong together. The error names each one that is missing.
    pub fn read<const N: usize>(&self, stems: [&'static str; N]) -> Result<[File; N]> {
        let missing = stems.iter().filter(|stem| !self.has_any(&[stem]));
        let missing: Vec<_> = missing
            .map(|stem| format!("{stem}.{}", self.usual_extension(stem)))
            .collect();
        let paths = stems.iter().filter_map(|stem| self.set.files.get(stem));
        let files: Vec<File> = paths
            .map(|path| File::read(&self.store, path.clone()))
            .collect::<Result<_>>()?;
        let verb = if missing.len() == 1 { "is" } else { "are" };
        let advice = match has_content(&self.set) && !self.set.is_playable() {
            true => "; if this is a mod, put it in its game's folder, or in a folder within that",
            false => "",
        };
        files.try_into().or_else(|_| {
            let (path, missing) = (self.path.display(), missing.join(", "));
            refuse!("{path}: {missing} {verb} missing{advice}")
        })
    }

    /// A map pack has only maps, and some mods only a VSWAP. The rest comes from the same game in
    /// this folder, or else in the one around it.
    fn borrow_for_mod(&mut self, beside: &[Set]) {
        if self.set.is_playable() || !has_content(&self.set) {
            return;
        }
        let around = match self.path.file_name() {
            Some(_) => shelf::folder_of(&self.path).into(),
            None => self.path.join(".."),
        };
        let above = shelf::sets_in(&self.store, &around).unwrap_or_default();
        let is_spear = |set: &Set| set.edition().map(Edition::is_spear);
        let lenders = beside.iter().chain(&above);
        let Some(lender) = lenders
            .filter(|set| set.is_playable() && is_spear(set) == is_spear(&self.set))
            .min_by_key(|set| set.extension != self.set.extension)
        else {
            return;
        };
        for group in GROUPS {
            if !self.set.has_any(group) {
                self.borrow(lender, group);
            }
        }
        self.notes.push(format!(
            "{}: the {} files are only part of a game; taking the rest from the {} files in {}",
            self.path.display(),
            self.set.extension,
            lender.extension,
            shelf::folder_of(&lender.files["VSWAP"]).display()
        ));
    }

    /// Spear's mission packs bring maps and a VSWAP, and keep the rest of the base game.
    fn borrow_for_mission_pack(&mut self, beside: &[Set]) {
        for group in [&GRAPHICS_FILES[..], &AUDIO_FILES] {
            let extension = self.usual_extension(group[0]);
            if let Some(base) = beside.iter().find(|set| set.extension == extension) {
                self.borrow(base, group);
            }
        }
    }

    fn borrow(&mut self, lender: &Set, stems: &[&str]) {
        for (stem, path) in lender.files.iter().filter(|file| stems.contains(file.0)) {
            self.set.files.entry(stem).or_insert_with(|| path.clone());
        }
    }

    /// Says how to play what else is in the folder.
    fn note_others(&mut self, sets: &[Set]) {
        let is_other = |set: &&Set| set.extension != self.set.extension && has_content(set);
        let others = Vec::from_iter(sets.iter().filter(is_other));
        let Some(example) = others
            .first()
            .and_then(|set| set.files.values().next_back())
        else {
            return;
        };
        self.notes.push(format!(
            "{}: using the {} files. For {}, name one of the files, such as {}",
            self.path.display(),
            self.set.extension,
            Vec::from_iter(others.iter().map(|set| set.extension.as_str())).join(", "),
            example.file_name().unwrap_or_default().display()
        ));
    }

    fn usual_extension(&self, stem: &str) -> &str {
        let is_shared = GRAPHICS_FILES.contains(&stem) || AUDIO_FILES.contains(&stem);
        if is_shared && self.edition() == Some(Edition::Spear) {
            "SOD"
        } else {
            &self.set.extension
        }
    }
}

/// The folder itself or, as stores lay a game out, one within it.
fn data_folder(store: &Files, folder: &Path, notes: &mut Vec<String>) -> Result<PathBuf> {
    if !shelf::sets_in(store, folder)?.is_empty() {
        return Ok(folder.into());
    }
    let games = shelf::games_below(store, folder);
    let Some((first, others)) = games.split_first() else {
        return Ok(folder.into());
    };
    let others = Vec::from_iter(others.iter().map(|path| path.display().to_string()));
    let advice = match &others[..] {
        [] => String::new(),
        _ => format!(". For another game, name {}", others.join(" or ")),
    };
    let (folder, used) = (folder.display(), first.display());
    notes.push(format!("{folder}: using the data in {used}{advice}"));
    Ok(first.clone())
}

/// If no set is playable, the most nearly whole one gives the most useful complaint.
fn best(sets: &[Set]) -> Option<&Set> {
    let playable = sets.iter().find(|set| set.is_playable());
    playable.or_else(|| sets.iter().rev().max_by_key(|set| set.files.len()))
}

/// Whether a set has maps or art to play, if perhaps not both.
fn has_content(set: &Set) -> bool {
    set.has_maps() || set.has_any(&PAGE_FILES)
}
