//! Which files a campaign is made of.

use std::path::PathBuf;

use super::{Campaign, Source, built_in_file};
use crate::formats::blueprint::folder::Folder;

/// Where one level is written.
pub enum MapSource {
    /// Among the campaign's files.
    File(PathBuf),
    /// In the library, with this name and this text.
    BuiltIn(String, &'static str),
    /// In the data of Wolfenstein 3D.
    Wolf3d,
}

/// A campaign, taken apart.
pub struct Parts {
    /// The campaign file, if it is one of the campaign's files.
    pub file: Option<PathBuf>,
    /// One for each level.
    pub maps: Vec<MapSource>,
    /// What the campaign file says, other than its version and its levels.
    pub settings: Vec<(&'static str, String)>,
}

/// Reads none of the levels.
pub fn parts_of(campaign: &Campaign) -> Parts {
    let contents = &campaign.contents;
    let names = contents.levels.iter();
    let (file, maps) = match &campaign.source {
        Source::Map(path, ..) => (None, vec![MapSource::File(path.clone())]),
        Source::CampaignFile(path) => {
            let folder = Folder::around(&campaign.files, path);
            let maps = names.map(|name| MapSource::File(folder.path(name)));
            (Some(path.clone()), maps.collect())
        }
        Source::Dungeon => {
            let (name, text) = crate::crawler::DUNGEON;
            (None, vec![MapSource::BuiltIn(name.into(), text)])
        }
        Source::BuiltIn => {
            let maps = names.map(|name| MapSource::BuiltIn(name.clone(), built_in_file(name)));
            (None, maps.collect())
        }
        Source::Wolf3d(data) => (
            None,
            (0..data.level_count()).map(|_| MapSource::Wolf3d).collect(),
        ),
    };
    let name = Some(contents.name.clone()).filter(|_| !matches!(campaign.source, Source::Map(..)));
    let settings = [
        ("name", &name),
        ("ending", &contents.ending),
        ("pack", &contents.pack),
        ("music", &contents.music),
        ("view", &contents.view),
    ];
    let said = |(name, value): (_, &Option<String>)| Some((name, value.clone()?));
    Parts {
        file,
        maps,
        settings: settings.into_iter().filter_map(said).collect(),
    }
}
