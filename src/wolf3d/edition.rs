use super::sprite_order::{SPEAR_SLOTS, WOLF_1_0_SLOTS, WOLF_1_1_SLOTS, WOLF_SLOTS};

/// Which game a set of files holds.
///
/// ```
/// assert!(gridcast::wolf3d::Edition::SpearDemo.is_spear());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// Wolfenstein 3D's first episode: WL1.
    Shareware,
    /// Episodes 1 to 3: WL3.
    ThreeEpisodes,
    /// Episodes 1 to 6: WL6.
    SixEpisodes,
    /// The two floors of Spear of Destiny's demo: SDM.
    SpearDemo,
    /// Spear of Destiny and its mission packs: SOD, SD1, SD2 and SD3.
    Spear,
}

impl Edition {
    /// Whether it has Spear of Destiny's numbering of sprites, sounds and objects.
    pub fn is_spear(self) -> bool {
        matches!(self, Self::SpearDemo | Self::Spear)
    }

    /// The name of the pack of rules that plays it.
    pub(super) fn pack(self) -> &'static str {
        match self {
            Self::Shareware => "wolf3d-shareware",
            Self::ThreeEpisodes | Self::SixEpisodes => "wolf3d",
            Self::SpearDemo | Self::Spear => "spear",
        }
    }

    /// Trusts the contents over what the extension names, as people rename files to suit other programs.
    pub(super) fn of(named: Option<Self>, sprite_slots: usize, levels: u32) -> Option<Self> {
        let by_contents = match (sprite_slots, levels) {
            (SPEAR_SLOTS, ..=2) => Self::SpearDemo,
            (SPEAR_SLOTS, _) => Self::Spear,
            (WOLF_1_0_SLOTS | WOLF_1_1_SLOTS | WOLF_SLOTS, ..=10) => Self::Shareware,
            (WOLF_1_0_SLOTS | WOLF_1_1_SLOTS | WOLF_SLOTS, ..=30) => Self::ThreeEpisodes,
            (WOLF_1_0_SLOTS | WOLF_1_1_SLOTS | WOLF_SLOTS, _) => Self::SixEpisodes,
            _ => return named,
        };
        let is_same_game = |named: &Self| named.is_spear() == by_contents.is_spear();
        Some(named.filter(is_same_game).unwrap_or(by_contents))
    }
}
