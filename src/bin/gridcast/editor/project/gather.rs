//! Opens a campaign as a project: its maps, and the files that they need.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridcast::internal::editing::{FILE_BYTES, MapSource, is_text_map, parts_of, transcribe};
use gridcast::internal::{exists, file_kind, has_extension, is_folder, locate};
use gridcast::{Campaign, Files};

use super::campaign::CampaignFile;
use super::{FileTable, Project, import, paths, wolf3d};
use crate::editor::document::{Document, Encoding};

/// A word with a longer ending is not taken for the name of a file.
const LONGEST_EXTENSION: usize = 4;

/// Files by their paths where they were found.
#[derive(Default)]
struct Gathered {
    files: BTreeMap<Vec<String>, Vec<u8>>,
    levels: Vec<Vec<String>>,
    /// The old and the new file name of each level that was imported.
    renamed: Vec<[String; 2]>,
    losses: Vec<String>,
}

impl Project {
    pub fn gather(campaign: &Campaign) -> Result<Self> {
        let (parts, files) = (parts_of(campaign), campaign.files());
        let mut gathered = Gathered::default();
        for (number, map) in (1..).zip(&parts.maps) {
            match map {
                MapSource::File(path) => gathered.add_map(files, path)?,
                MapSource::BuiltIn(name, text) => {
                    gathered.add_level(Path::new(name), text.as_bytes().into())
                }
                MapSource::Wolf3d => {
                    let path = PathBuf::from(format!("level-{number:02}.map"));
                    gathered.add_import(&path, wolf3d::transcribe(campaign, number)?)?;
                }
            }
        }
        // A lone map is followed by those that its passages lead to.
        for number in parts.maps.len() as u32 + 1..=campaign.level_count() {
            match campaign.level(number, 1) {
                Ok(level) => level
                    .sources()
                    .iter()
                    .take(1)
                    .try_for_each(|path| gathered.add_map(files, path))?,
                Err(error) => gathered.losses.push(format!(
                    "a map that a passage leads to is left out: {error}"
                )),
            }
        }
        if let Some(path) = &parts.file {
            gathered.add_named_files(files, path, &files.read(path, FILE_BYTES)?);
        }
        let settings = parts
            .settings
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value));
        gathered.finish(files, parts.file.as_deref(), settings.collect())
    }
}

impl Gathered {
    fn add_level(&mut self, path: &Path, bytes: Vec<u8>) {
        self.levels.push(paths::parts(path));
        self.files.insert(paths::parts(path), bytes);
    }

    fn add_map(&mut self, files: &Files, path: &Path) -> Result<()> {
        let bytes = files.read(path, FILE_BYTES)?;
        let is_text = match is_text_map(files, path) {
            // It is some other sort of file, or else text in an encoding that an edit will mend.
            Err(error) if file_kind(&bytes).is_some() || bytes.contains(&0) => bail!(error),
            outcome => outcome.unwrap_or(true),
        };
        let is_foreign = || Document::open(&path.to_string_lossy(), &bytes, files).is_foreign();
        match (!is_text || is_foreign()).then(|| transcribe(files, path)) {
            Some(Ok(mut transcript)) => {
                for (_, name) in transcript
                    .settings
                    .iter_mut()
                    .filter(|it| matches!(&*it.0, "pack" | "music"))
                {
                    *name = self.add_beside(files, path, name);
                }
                self.add_import(path, transcript)
            }
            Some(Err(error)) if !is_text => bail!(error),
            _ => {
                self.add_named_files(files, path, &bytes);
                self.add_level(path, bytes);
                Ok(())
            }
        }
    }

    fn add_import(
        &mut self,
        source: &Path,
        transcript: gridcast::internal::editing::Transcript,
    ) -> Result<()> {
        let old_name = source.file_name().unwrap_or_default().to_string_lossy();
        let beside = |name: &str| paths::parts(&source.with_file_name(name));
        let name = paths::free(paths::stem(&old_name), "map", |it| {
            self.files.contains_key(&beside(it))
        });
        let imported = import::write(transcript)?;
        self.files.extend(
            imported
                .pictures
                .into_iter()
                .map(|(name, bytes)| (beside(&name), bytes)),
        );
        for loss in imported.losses {
            if !self.losses.contains(&loss) {
                self.losses.push(loss);
            }
        }
        self.add_level(&source.with_file_name(&name), imported.text.into());
        self.renamed.push([old_name.into(), name]);
        Ok(())
    }

    /// Takes the file that an imported map's setting names, if it names one, and gives the setting's new value.
    fn add_beside(&mut self, files: &Files, map: &Path, name: &str) -> String {
        let path = locate(files, map.parent().unwrap_or(map), name);
        if !name.contains('.') || !self.add_file(files, &path) {
            return name.into();
        }
        let [map, path] = [map, &path].map(|path| paths::parts(path).join("/"));
        paths::relative(&map, &path)
    }

    /// Takes all that a map, a campaign file or a pack names. It need not load, so its words are searched.
    fn add_named_files(&mut self, files: &Files, namer: &Path, bytes: &[u8]) {
        let folder = namer.parent().unwrap_or(namer);
        for name in file_names_in(&Encoding::decode(bytes).1) {
            let path = locate(files, folder, name);
            if !has_extension(&path, &["map", "tmx", "tmj", "cub", "txt", "csv", "json"])
                && self.add_file(files, &path)
            {
                self.add_file(files, &path.with_extension("glow.png"));
            }
        }
    }

    /// Says whether there is such a file.
    fn add_file(&mut self, files: &Files, path: &Path) -> bool {
        if self.files.contains_key(&paths::parts(path)) {
            return true;
        }
        if !exists(files, path) || is_folder(files, path) {
            return false;
        }
        match files.read(path, FILE_BYTES) {
            Ok(bytes) => {
                self.files.insert(paths::parts(path), bytes.clone());
                if has_extension(path, &["toml"]) {
                    self.add_named_files(files, path, &bytes);
                }
            }
            Err(error) => self.losses.push(error.to_string()),
        }
        true
    }

    /// The project's folder is the innermost that holds all the files.
    fn finish(
        self,
        files: &Files,
        campaign: Option<&Path>,
        mut settings: BTreeMap<String, String>,
    ) -> Result<Project> {
        let campaign_parts = campaign.map(paths::parts);
        let mut folders = self
            .files
            .keys()
            .chain(&campaign_parts)
            .map(|parts| &parts[..parts.len() - 1]);
        let first = folders.next().unwrap_or_default();
        let depth = folders.fold(first.len(), |depth, folder| {
            first[..depth]
                .iter()
                .zip(folder)
                .take_while(|(one, other)| one == other)
                .count()
        });
        let name_of = |parts: &[String]| parts[depth..].join("/");
        let levels = Vec::from_iter(self.levels.iter().map(|parts| name_of(parts)));
        let table = FileTable::from_iter(
            self.files
                .iter()
                .map(|(parts, it)| (name_of(parts), it[..].into())),
        );

        let campaign_name = campaign_parts.as_deref().map(name_of);
        let folder = campaign_name.as_deref().map_or("", paths::folder);
        let campaign = match campaign {
            Some(path) if folder.is_empty() => {
                let written: &[String] = if self.renamed.is_empty() {
                    &levels
                } else {
                    &[]
                };
                CampaignFile::read(&files.read(path, FILE_BYTES)?, written)
            }
            _ => {
                let named_files = settings
                    .iter_mut()
                    .filter(|(name, it)| matches!(&***name, "pack" | "music") && it.contains('.'));
                named_files.for_each(|(_, file)| file.insert_str(0, folder));
                CampaignFile::of(settings)
            }
        };
        let mut project = Project::assemble(table, &levels, campaign)?;
        project
            .documents
            .iter_mut()
            .try_for_each(|it| import::follow_renamed(it, &self.renamed))?;
        project.losses = self.losses;
        Ok(project)
    }
}

/// The words of a text that may be the names of files.
pub fn file_names_in(text: &str) -> BTreeSet<&str> {
    let lines = text
        .lines()
        .filter(|line| line.contains('=') || line.contains('"'));
    let said = lines.filter(|line| !line.trim_start().starts_with("//"));
    let words = said.flat_map(|line| {
        let whole_value = line
            .split_once('=')
            .map(|(_, value)| value.split(" //").next().unwrap_or(value).trim());
        let quoted = line.split(['"', '“', '”']).skip(1).step_by(2);
        let words = line.split([' ', '\t', '=', '+', '"', '\'', ':']);
        quoted.chain(words).chain(whole_value)
    });
    let has_extension = |word: &&str| {
        word.rsplit_once('.').is_some_and(|(stem, end)| {
            let is_extension = (2..=LONGEST_EXTENSION).contains(&end.len())
                && end.chars().all(char::is_alphanumeric);
            !stem.is_empty() && is_extension && end.starts_with(char::is_alphabetic)
        })
    };
    words.filter(has_extension).collect()
}
