//! What VGAGRAPH's chunks mean, in each of its six numberings.

use std::ops::Range;

/// A picture of the title screen or the status bar, by meaning.
///
/// ```
/// let seven = gridcast::wolf3d::Picture::Digit(7);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Picture {
    /// The title screen, 320 x 200.
    Title,
    /// The empty status bar, 320 x 40.
    StatusBar,
    /// The icon of the knife, pistol, machine gun or chain gun: 0 to 3.
    Weapon(u8),
    /// An empty place for a key.
    NoKey,
    /// The gold key's icon.
    GoldKey,
    /// The silver key's icon.
    SilverKey,
    /// What pads a number on the left.
    BlankDigit,
    /// 0 to 9.
    Digit(u8),
    /// 0 to 20 are seven stages of injury with three glances each, 21 is dead and 22 grins.
    /// Wolfenstein 3D's 23 died by syringe. Spear of Destiny's 23 to 25 are god mode, 26 and 27
    /// idle, and 28 winces.
    Face(u8),
    /// The sign that says "Paused".
    Paused,
}

/// Chunk numbers, which follow the publisher and version.
pub struct Numbering {
    pub pictures: usize,
    status_bar: usize,
    title: usize,
    /// Spear's title has its own colours, and a second picture below the first.
    pub title_palette: Option<usize>,
    knife: usize,
    paused: usize,
    pub demos: Range<usize>,
}

pub const VERSION_1_0_PICTURES: usize = 136;

#[rustfmt::skip]
pub static NUMBERINGS: [Numbering; 6] = [
    // Apogee 1.4; GT, id and Activision 1.4; Apogee 1.1 and 1.2; Apogee 1.0; Spear's demo; Spear.
    Numbering { pictures: 144, status_bar: 98, title: 99, title_palette: None, knife: 103, paused: 145, demos: 151..155 },
    Numbering { pictures: 132, status_bar: 86, title: 87, title_palette: None, knife: 91, paused: 133, demos: 139..143 },
    Numbering { pictures: 141, status_bar: 95, title: 96, title_palette: None, knife: 100, paused: 142, demos: 148..152 },
    Numbering { pictures: 136, status_bar: 90, title: 91, title_palette: None, knife: 95, paused: 137, demos: 144..148 },
    Numbering { pictures: 125, status_bar: 76, title: 74, title_palette: Some(131), knife: 79, paused: 126, demos: 132..133 },
    Numbering { pictures: 147, status_bar: 90, title: 79, title_palette: Some(153), knife: 101, paused: 148, demos: 164..168 },
];

impl Numbering {
    pub fn chunk(&self, picture: Picture) -> Option<usize> {
        let faces = if self.title_palette.is_some() { 29 } else { 24 };
        let one_of = |count, first, index: u8| {
            (index < count).then(|| self.knife + first + usize::from(index))
        };
        match picture {
            Picture::Title => Some(self.title),
            Picture::StatusBar => Some(self.status_bar),
            Picture::Weapon(weapon) => one_of(4, 0, weapon),
            Picture::NoKey => Some(self.knife + 4),
            Picture::GoldKey => Some(self.knife + 5),
            Picture::SilverKey => Some(self.knife + 6),
            Picture::BlankDigit => Some(self.knife + 7),
            Picture::Digit(digit) => one_of(10, 8, digit),
            Picture::Face(face) => one_of(faces, 18, face),
            Picture::Paused => Some(self.paused),
        }
    }
}
