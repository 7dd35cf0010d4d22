//! What the tests of sessions and of the program share.

use std::rc::Rc;

use gridcast::Campaign;

use super::Opening;
use super::stage::{Play, Source, Stage};
use crate::host::Host;
use crate::host::memory::MemoryHost;
use crate::ui::Style;

pub const MAP_PATH: &str = "keep/room.map";
/// An exit switch two cells east of the start.
pub const MAP: &str =
    "version = 1\n[legend]\nX = exit_off\n[grid]\n#####\n#...#\n#>..X\n#...#\n#####\n";
pub const CAMPAIGN_PATH: &str = "keep/campaign.toml";
pub const CAMPAIGN: &str = "version = 1\nlevels = [\"room.map\", \"room.map\"]\n";

/// A host that holds a campaign of two levels.
pub fn host() -> Rc<MemoryHost> {
    let host = MemoryHost::default();
    host.storage.put(MAP_PATH, MAP);
    host.storage.put(CAMPAIGN_PATH, CAMPAIGN);
    Rc::new(host)
}

pub fn campaign(host: &MemoryHost) -> Campaign {
    Campaign::open_in(&host.files(), CAMPAIGN_PATH).unwrap()
}

pub fn shooter(host: &Rc<MemoryHost>, record_to: Option<&str>) -> Box<dyn Stage> {
    let source = Source {
        map: Some(CAMPAIGN_PATH.into()),
        record_to: record_to.map(Into::into),
        ..Source::new(host.clone(), campaign(host))
    };
    let level = source.campaign.level(1, 3).unwrap();
    Box::new(Play::new(source, level, 1, 3).unwrap())
}

/// At the first menu, with no flags.
pub fn opening() -> Opening {
    Opening {
        style: Style::default(),
        fullscreen: false,
        mute: false,
        skips_menus: false,
        start: [1, 3],
        names_game: true,
        names_skill: true,
    }
}
