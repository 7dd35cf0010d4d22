//! What the tests of sessions and of the program share.

use std::rc::Rc;

use gridcast::Campaign;

use super::Opening;
use super::stage::{Shooter, Stage};
use crate::game::Start;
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
    let start = Start {
        level: 1,
        skill: 3,
        seed: 0,
        pack: None,
    };
    let (map, record_to) = (Some(CAMPAIGN_PATH.into()), record_to.map(Into::into));
    Box::new(Shooter::new(host.clone(), campaign(host), map, start, record_to).unwrap())
}

/// At the first menu, with no flags.
pub fn opening() -> Opening {
    Opening {
        style: Style::default(),
        fullscreen: false,
        mute: false,
        skips_menus: false,
        start: [1, 3],
    }
}
