//! What differs between Wolfenstein 3D and every other campaign.
//!
//! This is the only place in the program that asks which of the two a campaign is. Other code asks
//! a [`Profile`] for the thing that it needs.

use anyhow::Result;
use gridcast::Campaign;
use gridcast::wolf3d::Data;

/// In the only data that has several episodes.
pub const LEVELS_PER_EPISODE: u32 = 10;

/// What a campaign brings besides its levels, and how it is to be shown and checked.
#[derive(Clone)]
pub struct Profile {
    /// What the first menu calls the game. With `None` it goes by the campaign's name.
    pub title: Option<&'static str>,
    /// Whether the shooter opens on a picture that takes turns with demos, before any menu.
    pub has_title_picture: bool,
    /// The first level of each episode that a new game can begin with.
    pub episodes: Vec<u32>,
    /// Whether its levels are divided into episodes, though it may have only the first.
    pub has_episodes: bool,

    /// Where the status bar and the title picture come from. With `None` the HUD is our gauges.
    pub status_bar: Option<Data>,
    /// Where the sounds and music that go by a number come from.
    pub sound_bank: Option<Data>,
    /// Where a pack's art comes from when it names no sheet.
    pub sprite_bank: Option<Data>,
    /// Where demos in the original's format come from. Only a campaign with these can play that format.
    pub original_demos: Option<Data>,

    pub weapon_pose: WeaponPose,
    /// Whether a level's name is shown as it begins.
    pub announces_levels: bool,
    /// Whether the classic look goes without our ornaments: head bob, crosshair and the fall at death.
    pub is_plain_when_classic: bool,

    /// Whether levels may name packs and music of their own, which only playing them will read.
    pub has_own_packs: bool,
    /// Whether `check` passes walled-in enemies, doors with no key and spare exits as scenery.
    pub allows_scenery: bool,

    /// The files that hold the whole campaign, if it is not made of map files.
    archive: Option<Data>,
}

/// How the weapon in hand is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WeaponPose {
    /// Filtered, and reaching up from the foot of the frame.
    Held,
    /// In whole texels, and standing on the status bar.
    OnStatusBar,
}

impl Profile {
    pub fn of(campaign: &Campaign) -> Self {
        match campaign.wolf3d() {
            Some(data) => Self::of_wolf3d(data, campaign.level_count()),
            None => Self::of_maps(),
        }
    }

    fn of_maps() -> Self {
        Self {
            title: None,
            has_title_picture: false,
            episodes: vec![1],
            has_episodes: false,
            status_bar: None,
            sound_bank: None,
            sprite_bank: None,
            original_demos: None,
            weapon_pose: WeaponPose::Held,
            announces_levels: true,
            is_plain_when_classic: false,
            has_own_packs: true,
            allows_scenery: false,
            archive: None,
        }
    }

    fn of_wolf3d(data: &Data, level_count: u32) -> Self {
        let (title, episodes) = if data.edition().is_spear() {
            ("Spear of Destiny", vec![1])
        } else {
            let firsts = (1..=level_count).step_by(LEVELS_PER_EPISODE as usize);
            ("Wolfenstein 3D", firsts.collect())
        };
        Self {
            title: Some(title),
            has_title_picture: true,
            episodes,
            has_episodes: !data.edition().is_spear(),
            status_bar: Some(data.clone()),
            sound_bank: Some(data.clone()),
            sprite_bank: Some(data.clone()),
            original_demos: Some(data.clone()),
            weapon_pose: WeaponPose::OnStatusBar,
            announces_levels: false,
            is_plain_when_classic: true,
            has_own_packs: false,
            allows_scenery: true,
            archive: Some(data.clone()),
        }
    }

    /// The name of the saves' folder, if the campaign's contents decide it. Such saves survive a
    /// move of the data, and no mod shares them.
    pub fn saves_folder(&self) -> Option<String> {
        let data = self.archive.as_ref()?;
        Some(format!("wolf3d-{:016x}", data.hash()))
    }

    /// The first level from `number` on that can be played. In a mod, some may be absent or damaged.
    pub fn first_playable(&self, campaign: &Campaign, number: u32) -> u32 {
        let is_lost = |number| {
            self.archive
                .as_ref()
                .is_some_and(|data| !data.has_level(number))
        };
        let past_the_end = campaign.level_count() + 1;
        (number..past_the_end)
            .find(|&number| !is_lost(number))
            .unwrap_or(past_the_end)
    }

    /// Reads all that the campaign holds besides its levels, and reports the first damage.
    pub fn verify(&self) -> Result<()> {
        Ok(self.archive.as_ref().map_or(Ok(()), Data::verify)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::test_data;

    #[test]
    fn our_campaign_is_one_episode_whose_saves_go_by_its_name() {
        let profile = Profile::of(&Campaign::built_in());
        assert_eq!((profile.title, profile.saves_folder()), (None, None));
        assert_eq!(profile.episodes, [1]);
    }

    #[test]
    #[ignore = "needs GRIDCAST_TEST_DATA"]
    fn each_edition_has_its_own_title_and_saves() {
        let [shareware, spear] = ["wolf3d-shareware", "spear-demo"]
            .map(|folder| Profile::of(&Campaign::open(test_data(folder)).unwrap()));
        assert_eq!(shareware.title, Some("Wolfenstein 3D"));
        assert_eq!(spear.title, Some("Spear of Destiny"));
        assert_ne!(shareware.saves_folder(), spear.saves_folder());
    }

    #[test]
    #[ignore = "needs GRIDCAST_TEST_DATA"]
    fn play_goes_past_a_level_that_is_absent() {
        let read = |name| {
            (
                name,
                std::fs::read(test_data("wolf3d-shareware").join(name)).unwrap(),
            )
        };
        let mut files = ["MAPHEAD.WL1", "GAMEMAPS.WL1", "VSWAP.WL1"].map(read);
        // The places of levels 2 and 3.
        files[0].1[6..14].fill(0);
        let files = gridcast::Files::memory(files).unwrap();
        let campaign = Campaign::open_in(&files, "VSWAP.WL1").unwrap();
        let next =
            [1, 2, 4, 11].map(|number| Profile::of(&campaign).first_playable(&campaign, number));
        assert_eq!(next, [1, 4, 4, 11]);
    }

    #[test]
    #[ignore = "needs GRIDCAST_TEST_DATA"]
    fn an_episode_of_the_original_begins_at_every_tenth_level() {
        let campaign = crate::game::testing::shareware();
        let data = Profile::of(&campaign).archive.unwrap();
        assert_eq!(Profile::of_wolf3d(&data, 10).episodes, [1]);
        assert_eq!(Profile::of_wolf3d(&data, 21).episodes, [1, 11, 21]);
    }
}
