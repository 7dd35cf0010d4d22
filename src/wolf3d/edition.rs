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

const WOLF_SPRITE_SLOTS: usize = 436;
const SPEAR_SPRITE_SLOTS: usize = 421;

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

    /// How many sprites version 1.4 numbers.
    pub(super) fn sprite_slots(self) -> usize {
        if self.is_spear() {
            SPEAR_SPRITE_SLOTS
        } else {
            WOLF_SPRITE_SLOTS
        }
    }

    /// Trusts the contents over the extension, as people rename files to suit other programs.
    pub(super) fn corrected(self, sprite_slots: usize, levels: u32) -> Self {
        match (sprite_slots, self.is_spear(), levels) {
            (SPEAR_SPRITE_SLOTS, false, ..=2) => Self::SpearDemo,
            (SPEAR_SPRITE_SLOTS, false, _) => Self::Spear,
            (WOLF_SPRITE_SLOTS, true, ..=10) => Self::Shareware,
            (WOLF_SPRITE_SLOTS, true, ..=30) => Self::ThreeEpisodes,
            (WOLF_SPRITE_SLOTS, true, _) => Self::SixEpisodes,
            _ => self,
        }
    }
}
