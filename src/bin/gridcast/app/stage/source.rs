//! Where a game comes from, and where its saves go.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use gridcast::{Campaign, Level};
use serde::{Deserialize, Serialize};

use super::BuiltIn;
use crate::host::Host;
use crate::profile::Profile;
use crate::stored::saves::Saves;
use crate::views::ViewName;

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
    /// Level 1's own view, if it loads. It is kept, as each save may ask for it.
    pub first_view: OnceCell<Option<ViewName>>,
}

impl Source {
    /// With no path and no flags.
    pub fn new(host: Rc<dyn Host>, campaign: Campaign) -> Self {
        Self {
            host,
            campaign,
            map: None,
            view: None,
            pack: None,
            pieces: None,
            record_to: None,
            first_view: OnceCell::new(),
        }
    }

    /// The campaign, with its own file read again.
    pub fn reopen(&self) -> Result<Campaign> {
        Ok(match &self.map {
            Some(path) => Campaign::open_in(&self.host.files(), path)?,
            None => self.campaign.clone(),
        })
    }

    /// Takes a campaign that was read again, whose first level may have another view by now.
    pub fn set_campaign(&mut self, campaign: Campaign) {
        self.campaign = campaign;
        self.first_view.take();
    }

    pub fn saves(&self) -> Result<Saves> {
        let saves = Saves::for_campaign(self.host.storage(), &self.campaign, self.map.as_deref())?;
        Ok(match self.view.filter(|&view| self.is_foreign(view)) {
            Some(view) => saves.apart_for(view),
            None => saves,
        })
    }

    /// Whether the campaign begins in another view, whose saves this one must not replace.
    fn is_foreign(&self, view: ViewName) -> bool {
        let find = || self.campaign.level(1, 1).ok().as_ref().map(ViewName::of);
        self.built_in() != Some(BuiltIn::OldDungeon)
            && self
                .first_view
                .get_or_init(find)
                .is_some_and(|first| first != view)
    }

    pub fn recipe(&self) -> Recipe {
        let storage = self.host.storage();
        let absolute = |path: &Option<PathBuf>| path.as_ref().map(|it| storage.absolute(it));
        let own = || Origin::Own(absolute(&self.map).unwrap_or_default());
        Recipe {
            origin: self.built_in().map_or_else(own, Origin::BuiltIn),
            view: self.view,
            pack: absolute(&self.pack),
            pieces: absolute(&self.pieces),
        }
    }

    /// Another game on the same host, which is recorded to the same file.
    pub fn other(&self, recipe: Recipe) -> Result<Self> {
        let (campaign, map) = match recipe.origin {
            Origin::BuiltIn(game) => (game.campaign(), None),
            Origin::Own(path) => (Campaign::open_in(&self.host.files(), &path)?, Some(path)),
        };
        Ok(Self {
            map,
            view: recipe.view,
            pack: recipe.pack,
            pieces: recipe.pieces,
            record_to: self.record_to.clone(),
            ..Self::new(self.host.clone(), campaign)
        })
    }

    /// How to go from this game to a built-in one. A pack and pieces that were given for one of
    /// those hold for them all.
    pub fn recipe_for(&self, game: BuiltIn) -> Recipe {
        let plain = Recipe::plain(Origin::BuiltIn(game));
        match self.built_in() {
            None => plain,
            Some(this) if this == game => self.recipe(),
            Some(_) => Recipe {
                origin: plain.origin,
                view: plain.view,
                ..self.recipe()
            },
        }
    }

    /// A player's own campaign may have any name, and a file hides the built-in one of its name.
    pub fn built_in(&self) -> Option<BuiltIn> {
        let names_one = |map: &PathBuf| {
            map.to_str().and_then(Campaign::built_in_named).is_some()
                && !gridcast::internal::exists(&self.host.files(), map)
        };
        BuiltIn::named(self.campaign.name()).filter(|_| self.map.as_ref().is_none_or(names_one))
    }

    /// What a menu calls the game.
    pub fn title(&self) -> &str {
        match self.built_in() {
            Some(game @ BuiltIn::OldDungeon) => game.label(),
            _ => super::campaign_title(&self.campaign),
        }
    }

    /// Whether the levels may differ in their views.
    pub(super) fn may_mix_views(&self) -> bool {
        self.view.is_none() && self.map.is_some() && Profile::of(&self.campaign).has_own_packs
    }

    pub(super) fn view_of(&self, level: &Level) -> ViewName {
        self.view.unwrap_or(ViewName::of(level))
    }
}

/// All that is needed to open a [`Source`] again, in another run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub origin: Origin,
    pub view: Option<ViewName>,
    pub pack: Option<PathBuf>,
    pub pieces: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    BuiltIn(BuiltIn),
    Own(PathBuf),
}

impl Recipe {
    /// With no flags.
    pub fn plain(origin: Origin) -> Self {
        Self {
            view: (origin == Origin::BuiltIn(BuiltIn::OldDungeon)).then_some(ViewName::Crawler),
            origin,
            pack: None,
            pieces: None,
        }
    }
}
