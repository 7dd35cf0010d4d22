//! Finds one edition's files, whatever their letter case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Edition;
use super::bytes::File;
use crate::Files;
use crate::error::{Result, refuse};
use crate::files::Kind;

const STEMS: [&str; 9] = [
    "MAPHEAD", "GAMEMAPS", "MAPTEMP", "VSWAP", "VGAHEAD", "VGADICT", "VGAGRAPH", "AUDIOHED",
    "AUDIOT",
];

/// In order of preference.
const EXTENSIONS: [(&str, Edition); 8] = [
    ("WL6", Edition::SixEpisodes),
    ("WL3", Edition::ThreeEpisodes),
    ("SOD", Edition::Spear),
    ("SD1", Edition::Spear),
    ("SD2", Edition::Spear),
    ("SD3", Edition::Spear),
    ("WL1", Edition::Shareware),
    ("SDM", Edition::SpearDemo),
];

/// A stem and an extension, in upper case.
type Name = (&'static str, &'static str);

pub struct Folder {
    store: Files,
    path: PathBuf,
    files: BTreeMap<Name, PathBuf>,
    extension: &'static str,
    pub edition: Edition,
    /// Says which edition was taken, if there was a choice.
    pub choice: Option<String>,
}

pub fn holds_data(store: &Files, path: &Path) -> bool {
    if store.is_folder(path) {
        list(store, path).is_ok_and(|files| !files.is_empty())
    } else {
        name_of(path).is_some()
    }
}

fn name_of(path: &Path) -> Option<Name> {
    let (stem, extension) = (path.file_stem()?, path.extension()?);
    let stem = STEMS
        .into_iter()
        .find(|known| stem.eq_ignore_ascii_case(known))?;
    Some((
        stem,
        EXTENSIONS
            .iter()
            .find(|known| extension.eq_ignore_ascii_case(known.0))?
            .0,
    ))
}

fn list(store: &Files, folder: &Path) -> Result<BTreeMap<Name, PathBuf>> {
    let mut files: Vec<_> = store
        .list(folder)?
        .into_iter()
        .map(|name| folder.join(name))
        .filter_map(|path| Some((name_of(&path)?, path)))
        .collect();
    // Of two spellings of one name, the later here wins: always the upper-case one.
    files.sort_by(|a, b| b.cmp(a));
    Ok(files.into_iter().collect())
}

impl Folder {
    /// `path` is a folder, a zip, or a file whose extension chooses the edition.
    pub fn find(store: &Files, path: &Path) -> Result<Self> {
        let store = store.through_zip(path)?;
        let path = &store.unwrapped(path, "games", |file| name_of(file).is_some())?;
        let is_folder = store.kind(path)? == Kind::Folder;
        let named = if is_folder { None } else { name_of(path) };
        let folder = match (is_folder, named) {
            (true, _) => path.as_path(),
            (false, Some(_)) => path
                .parent()
                .filter(|parent| *parent != Path::new(""))
                .unwrap_or(Path::new(".")),
            (false, None) => refuse!(
                "{}: not a file of Wolfenstein 3D, such as VSWAP.WL6",
                path.display()
            ),
        };
        let mut files = list(&store, folder)?;
        files.extend(named.map(|name| (name, path.to_owned())));

        let has = |stem, extension| files.contains_key(&(stem, extension));
        let is_playable = |extension| {
            has("MAPHEAD", extension)
                && has("VSWAP", extension)
                && (has("GAMEMAPS", extension) || has("MAPTEMP", extension))
        };
        let file_count = |extension| {
            STEMS
                .into_iter()
                .filter(|stem| has(stem, extension))
                .count()
        };
        let chosen = match named {
            Some((_, named)) => EXTENSIONS.into_iter().find(|known| known.0 == named),
            // The most nearly whole edition gives the most useful complaint.
            None => (EXTENSIONS.into_iter().find(|known| is_playable(known.0))).or_else(|| {
                EXTENSIONS
                    .into_iter()
                    .rev()
                    .max_by_key(|known| file_count(known.0))
            }),
        };
        let Some((extension, edition)) = chosen.filter(|chosen| file_count(chosen.0) > 0) else {
            refuse!(
                "{}: there is no file of Wolfenstein 3D here, such as VSWAP.WL6",
                folder.display()
            );
        };
        let others: Vec<_> = EXTENSIONS
            .iter()
            .map(|known| known.0)
            .filter(|&other| other != extension && is_playable(other))
            .collect();
        let choice = others.first().map(|other| {
            let (folder, others) = (folder.display(), others.join(", "));
            format!("{folder}: using the {extension} files. For {others}, name one of the files, such as VSWAP.{other}")
        });
        Ok(Self {
            store,
            path: folder.to_owned(),
            files,
            extension,
            edition,
            choice,
        })
    }

    pub fn has(&self, stem: &'static str) -> bool {
        self.path_of(stem).is_some()
    }

    /// Reads files that belong together. The error names each one that is missing.
    pub fn read<const N: usize>(&self, stems: [&'static str; N]) -> Result<[File; N]> {
        let missing = stems.iter().filter(|stem| !self.has(stem));
        let missing: Vec<_> = missing
            .map(|stem| format!("{stem}.{}", self.extension_of(stem)))
            .collect();
        let paths = stems.iter().filter_map(|stem| self.path_of(stem));
        let files: Vec<File> = paths
            .map(|path| File::read(&self.store, path.clone()))
            .collect::<Result<_>>()?;
        let verb = if missing.len() == 1 { "is" } else { "are" };
        files.try_into().or_else(|_| {
            refuse!(
                "{}: {} {verb} missing",
                self.path.display(),
                missing.join(", ")
            )
        })
    }

    fn path_of(&self, stem: &'static str) -> Option<&PathBuf> {
        self.files
            .get(&(stem, self.extension))
            .or_else(|| self.files.get(&(stem, self.extension_of(stem))))
    }

    /// Spear's mission packs bring maps and a VSWAP, and keep the rest of the base game.
    fn extension_of(&self, stem: &str) -> &'static str {
        let is_shared = stem.starts_with("VGA") || stem.starts_with("AUDIO");
        if is_shared && self.edition == Edition::Spear {
            "SOD"
        } else {
            self.extension
        }
    }
}
