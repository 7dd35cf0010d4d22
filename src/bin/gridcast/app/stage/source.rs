//! Where a game comes from, and where its saves go.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use gridcast::{Campaign, Level};

use crate::host::Host;
use crate::profile::Profile;
use crate::stored::saves::Saves;
use crate::views::ViewName;

/// The folder of saves for the dungeon that is in no campaign.
const LONE_DUNGEON_SAVES: &str = "dungeon";

/// What is played, and with which of the user's flags.
#[derive(Clone)]
pub struct Source {
    pub host: Rc<dyn Host>,
    pub campaign: Campaign,
    /// The campaign's path. A built-in one needs none.
    pub map: Option<PathBuf>,
    /// The view for every level, in place of its own.
    pub view: Option<ViewName>,
    pub pack: Option<PathBuf>,
    pub pieces: Option<PathBuf>,
    pub record_to: Option<PathBuf>,
}

impl Source {
    /// Whether it is the dungeon of one level, which stands in for the usual campaign in the
    /// crawler view.
    pub fn is_lone_dungeon(&self) -> bool {
        self.map.is_none()
            && self.view == Some(ViewName::Crawler)
            && self.campaign.name() == Campaign::built_in().name()
    }

    /// The campaign, with its own file read again.
    pub fn reopen(&self) -> Result<Campaign> {
        Ok(match &self.map {
            Some(path) => Campaign::open_in(&self.host.files(), path)?,
            None => self.campaign.clone(),
        })
    }

    pub fn saves(&self) -> Result<Saves> {
        if self.is_lone_dungeon() {
            return Saves::named(self.host.storage(), LONE_DUNGEON_SAVES);
        }
        Saves::for_campaign(self.host.storage(), &self.campaign, self.map.as_deref())
    }

    /// Whether the levels may differ in their views.
    pub(super) fn may_mix_views(&self) -> bool {
        self.view.is_none() && self.map.is_some() && Profile::of(&self.campaign).has_own_packs
    }

    pub(super) fn view_of(&self, level: &Level) -> ViewName {
        self.view.unwrap_or(ViewName::of(level))
    }
}
