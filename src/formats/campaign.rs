pub mod parts;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::blueprint::folder::Folder;
use super::linked::{self, Linked};
use super::version::check_campaign_version;
use super::{has_extension, in_folder, in_zip, read_embedded, read_map, read_text, wrong_file};
use crate::error::{Result, refuse, within};
use crate::files::Kind;
use crate::internal::{TomlFault, parse_toml, suggestion};
use crate::{Error, Files, Level, wolf3d};

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/maps");

pub(super) const FILE_NAME: &str = "campaign.toml";
/// The built-in campaigns that stand beside the usual one.
const NAMED: [&str; 3] = ["highkeep", "stormgate", "undercroft"];

/// Levels in the order that they are played: a single map file, a campaign file, a folder of
/// Wolfenstein 3D data, a zip of any of those, or the built-in ones. A single map is followed by the
/// maps that its passages and holes lead to.
///
/// ```
/// let campaign = gridcast::Campaign::built_in();
/// let level = campaign.level(1, 3)?;
/// assert_eq!(level.name(), "The Gatehouse");
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Campaign {
    files: Files,
    source: Source,
    contents: Contents,
}

#[derive(Debug, Clone)]
enum Source {
    BuiltIn,
    /// The crawler's lone built-in level.
    Dungeon,
    /// The maps that it leads to are looked for when they are first needed.
    Map(PathBuf, Arc<OnceLock<Linked>>),
    CampaignFile(PathBuf),
    Wolf3d(wolf3d::Data),
}

/// What a campaign file says.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    name: String,
    ending: Option<String>,
    pack: Option<String>,
    music: Option<String>,
    view: Option<String>,
    levels: Vec<String>,
}

impl Campaign {
    /// The levels that come with the library.
    pub fn built_in() -> Self {
        Self::embedded(FILE_NAME)
    }

    /// Further levels that come with the library, by their name. `highkeep` is a keep with heights.
    ///
    /// ```
    /// let keep = gridcast::Campaign::built_in_named("highkeep").unwrap().level(1, 3)?;
    /// assert!(keep.has_heights());
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn built_in_named(name: &str) -> Option<Self> {
        let name = NAMED.iter().find(|it| it.eq_ignore_ascii_case(name))?;
        Some(Self::embedded(&format!("{name}.toml")))
    }

    /// A campaign of the one level that [`crawler::dungeon`](crate::crawler::dungeon) gives.
    pub(crate) fn dungeon() -> Self {
        let contents = Contents {
            name: "The Undercroft".into(),
            ..Contents::default()
        };
        Self {
            files: Files::disk(),
            source: Source::Dungeon,
            contents,
        }
    }

    fn embedded(file: &str) -> Self {
        let contents =
            parse(built_in_file(file), Path::new(file)).expect("a built-in campaign is valid");
        Self {
            files: Files::disk(),
            source: Source::BuiltIn,
            contents,
        }
    }

    /// Opens a file, a folder or a zip on the disk. Its levels are read when they are asked for.
    ///
    /// A folder or a zip stands for the campaign, the Wolfenstein 3D data or the one map that it
    /// holds, and a zip may wrap it in folders. If it holds several, name one, as in `keep.zip/level.tmx`.
    /// If nothing has the path, it may be the name of [built-in levels](Self::built_in_named).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(&Files::disk(), path)
    }

    /// The same as [`open`](Self::open), from any [`Files`].
    ///
    /// ```
    /// let files = gridcast::Files::memory([("hall.map", "#>..#".as_bytes())])?;
    /// assert_eq!(gridcast::Campaign::open_in(&files, "hall.map")?.name(), "hall");
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn open_in(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if !files.exists(path)
            && let Some(built_in) = path.to_str().and_then(Self::built_in_named)
        {
            let files = files.clone();
            return Ok(Self { files, ..built_in });
        }
        let files = files.through_zip(path)?;
        if files.zip_path() == Some(path) {
            let inner = in_zip::find(&files, path)?;
            return Self::read(files, &inner);
        }
        Self::read(files, path)
    }

    fn read(files: Files, path: &Path) -> Result<Self> {
        let kind = files.kind(path)?;
        let mut contents = Contents::default();
        let source = if kind == Kind::Folder && files.exists(&path.join(FILE_NAME)) {
            return Self::read(files, &path.join(FILE_NAME));
        } else if wolf3d::Data::is_at(&files, path) {
            Source::Wolf3d(wolf3d::Data::open_in(&files, path)?)
        } else if kind == Kind::Folder {
            let map = in_folder::find(&files, path)?;
            return Self::read(files, &map);
        } else if has_extension(path, &["toml"]) {
            contents = read_text(&files, path)
                .and_then(|text| parse(&text, path))
                .map_err(|error| wrong_file::explained(&files, path, error))?;
            Source::CampaignFile(path.into())
        } else {
            Source::Map(path.into(), Arc::default())
        };
        if contents.name.is_empty() {
            contents.name = path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
        }
        Ok(Self {
            files,
            source,
            contents,
        })
    }

    /// Where the campaign's maps are, and all that they name. For a zip, that is what it holds.
    ///
    /// ```
    /// assert_eq!(gridcast::Campaign::built_in().files().zip_path(), None);
    /// ```
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The title that a campaign file gives, or else the name of the file or folder.
    pub fn name(&self) -> &str {
        &self.contents.name
    }

    /// What to tell a player who has finished the last level.
    pub fn ending(&self) -> Option<&str> {
        self.contents.ending.as_deref().map(str::trim)
    }

    /// How many levels there are. At least 1.
    pub fn level_count(&self) -> u32 {
        match &self.source {
            Source::Wolf3d(data) => data.level_count(),
            _ => (self.linked()).map_or(self.contents.levels.len().max(1), |it| it.paths.len())
                as u32,
        }
    }

    /// The maps of a campaign that has no file.
    fn linked(&self) -> Option<&Linked> {
        let Source::Map(path, linked) = &self.source else {
            return None;
        };
        Some(linked.get_or_init(|| Linked::find(&self.files, path)))
    }

    /// Reads a level afresh. `number` counts from 1, and `skill` runs from 1 to 4.
    pub fn level(&self, number: u32, skill: u32) -> Result<Level> {
        // There is always a first level, and counting may mean reading maps.
        let count = if number == 1 { 1 } else { self.level_count() };
        let index = within("the level", number, 1..=count)? as usize - 1;
        within("the skill", skill, 1..=4)?;
        let Contents {
            levels,
            pack,
            music,
            view,
            ..
        } = &self.contents;
        let mut level = match &self.source {
            Source::Wolf3d(data) => {
                let files = self.files.clone();
                return Ok(Level {
                    files,
                    ..data.level(number, skill)?
                });
            }
            Source::Dungeon => return crate::crawler::dungeon(skill),
            Source::Map(first, _) => return self.linked_level(first, index, skill),
            Source::BuiltIn => read_embedded(&levels[index], built_in_file(&levels[index]), skill)?,
            Source::CampaignFile(path) => {
                let folder = Folder::around(&self.files, path);
                let mut level = read_map(&self.files, &folder.path(&levels[index]), skill)?;
                if let Some(pack) = pack {
                    level
                        .properties
                        .entry("pack".into())
                        .or_insert(folder.pack(pack)?);
                }
                level
                    .notes
                    .extend(view.as_deref().and_then(|view| view_slip(view, path)));
                level.sources.push(path.clone());
                level
            }
        };
        // A campaign file's pack has been found above, so this one is a built-in campaign's.
        for (name, value) in [("music", music), ("view", view), ("pack", pack)] {
            if let Some(value) = value {
                level
                    .properties
                    .entry(name.into())
                    .or_insert_with(|| value.clone());
            }
        }
        for name in ["next", "secret_next"] {
            if let Some(next) = level
                .properties
                .get_mut(name)
                .filter(|next| !next.eq_ignore_ascii_case("end"))
            {
                let Some(number) = self.number_of(next) else {
                    refuse!(
                        "{}: {name} is {next:?}, but must be end, or the name or number of one of {levels:?}{}",
                        level.origin.file,
                        suggestion(
                            next,
                            levels.iter().flat_map(|file| names_of(file)).chain(["end"])
                        )
                    );
                };
                *next = number.to_string();
            }
        }
        Ok(level)
    }

    /// One of the maps that a lone map leads to, or that map itself.
    fn linked_level(&self, first: &Path, index: usize, skill: u32) -> Result<Level> {
        let later = (index > 0).then(|| self.linked()).flatten();
        let path = later.map_or(first, |linked| &linked.paths[index]);
        let mut level = read_map(&self.files, path, skill)?;
        if let Some(view) = later.and_then(|linked| linked.view.clone()) {
            level.properties.entry("view".into()).or_insert(view);
        }
        // The order in which they were found is no order of play.
        let leads_on = (level.things().iter()).any(|it| linked::named_map(it).is_some());
        if later.is_some() || leads_on {
            let next = level.properties.entry("next".into());
            next.or_insert_with(|| "end".into());
        }
        Ok(level)
    }

    /// The number of the level that a passage in `from` calls `name`.
    pub(crate) fn level_named(&self, from: &Level, name: &str) -> Result<u32> {
        let levels = &self.contents.levels;
        let Some(map) = from.sources().first() else {
            let unknown = || Error::new(format_args!("there is no level called {name:?}"));
            return self.number_of(name).ok_or_else(unknown);
        };
        let paths = match &self.source {
            Source::CampaignFile(path) => {
                let folder = Folder::around(&self.files, path);
                Vec::from_iter(levels.iter().map(|file| folder.path(file)))
            }
            _ => self.linked().map_or(Vec::new(), |it| it.paths.clone()),
        };
        let wanted = Folder::around(&self.files, map).path(name);
        if let Some(index) = paths.iter().position(|it| self.files.is_same(it, &wanted)) {
            return Ok(index as u32 + 1);
        }
        // As with `next`, a campaign's level may go by its number or its bare name.
        if let Some(number) = self.number_of(name).filter(|_| !self.files.exists(&wanted)) {
            return Ok(number);
        }
        self.files.kind(&wanted)?;
        match &self.source {
            Source::CampaignFile(path) => refuse!(
                "{name:?} is not among the levels of {}; add it there",
                path.display()
            ),
            _ => refuse!(
                "{name:?} is not among the first {} maps that were found; list them all in a campaign file",
                paths.len()
            ),
        }
    }

    /// The level with this number or file name, whose extension may be left out.
    fn number_of(&self, level: &str) -> Option<u32> {
        let is_named = |file: &String| names_of(file).any(|name| name.eq_ignore_ascii_case(level));
        let numbered = level
            .parse()
            .ok()
            .filter(|number| (1..=self.level_count()).contains(number));
        numbered.or_else(|| Some(self.contents.levels.iter().position(is_named)? as u32 + 1))
    }

    /// The data behind the levels, if they are Wolfenstein 3D's.
    pub fn wolf3d(&self) -> Option<&wolf3d::Data> {
        if let Source::Wolf3d(data) = &self.source {
            Some(data)
        } else {
            None
        }
    }
}

/// The note for a campaign's `view` that names no view.
fn view_slip(view: &str, campaign: &Path) -> Option<String> {
    const VIEWS: [&str; 2] = ["free", "crawler"];
    let is_known = VIEWS.iter().any(|known| known.eq_ignore_ascii_case(view));
    (!is_known).then(|| {
        format!(
            "{}: view: {view:?} is not free or crawler, and is left out{}",
            campaign.display(),
            suggestion(view, VIEWS)
        )
    })
}

/// What a level may be called: its path, its file's name, and that name without its extension.
fn names_of(file: &str) -> impl Iterator<Item = &str> {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let stem = Path::new(name).file_stem().and_then(|stem| stem.to_str());
    [file, name].into_iter().chain(stem)
}

pub(super) fn built_in_file(name: &str) -> &'static str {
    MAPS.get_file(name)
        .and_then(|file| file.contents_utf8())
        .expect("a built-in file is there, and is text")
}

fn parse(text: &str, path: &Path) -> Result<Contents> {
    let located = |fault: TomlFault| {
        Error::new(fault.message).at(format_args!("{}:{}", path.display(), fault.place.line))
    };
    if let Some(version) = parse_toml::<toml::Table>(text)
        .map_err(located)?
        .get("version")
    {
        check_campaign_version(&version.to_string()).map_err(|error| error.at(path.display()))?;
    }
    let contents: Contents = parse_toml(text).map_err(located)?;
    if contents.levels.is_empty() {
        refuse!("{}: the list of levels is empty", path.display());
    }
    Ok(contents)
}
