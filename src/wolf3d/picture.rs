//! What VGAGRAPH's chunks mean, in each of its six numberings.

use std::ops::Range;

/// A picture of the title screen, the status bar or a card, by meaning.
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
    /// The face beside the name of a skill, from 1 to 4. It is 24 x 32.
    Skill(u8),
    /// The card that says "Get Psyched!", 224 x 48.
    Loading,
    /// The hero beside a floor's tally, 104 x 88. He breathes by turns of 0 and 1.
    TallyHero(u8),
    /// A letter in either case, a digit, `:`, `%` or `!`, as a tally writes it.
    TallyLetter(char),
    /// The hero who has won an episode, 88 x 88.
    Victor,
}

/// The order of the chunks that follow the tally's hero.
const TALLY_LETTERS: &str = ":0123456789%ABCDEFGHIJKLMNOPQRSTUVWXYZ!";

/// What a game shows after its victory screen.
pub enum Ending {
    /// A text for each episode, within a frame of four pictures.
    Texts { texts: Range<usize>, frame: usize },
    /// Whole screens, each with the chunk of its own palette.
    Screens(&'static [[usize; 2]]),
}

#[rustfmt::skip]
const SPEAR_SCREENS: [[usize; 2]; 9] = [
    [81, 154], [83, 156], [84, 157], [85, 158], [86, 159], [87, 160], [88, 161], [89, 162], [82, 155],
];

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
    skills: usize,
    hero: usize,
    /// The hero's other breath comes just before.
    victor: usize,
    pub ending: Ending,
}

pub const VERSION_1_0_PICTURES: usize = 136;

#[rustfmt::skip]
pub static NUMBERINGS: [Numbering; 6] = [
    // Apogee 1.4; GT, id and Activision 1.4; Apogee 1.1 and 1.2; Apogee 1.0; Spear's demo; Spear.
    Numbering { pictures: 144, status_bar: 98, title: 99, title_palette: None, knife: 103, paused: 145, demos: 151..155,
        skills: 31, hero: 55, victor: 97, ending: Ending::Texts { texts: 155..161, frame: 17 } },
    Numbering { pictures: 132, status_bar: 86, title: 87, title_palette: None, knife: 91, paused: 133, demos: 139..143,
        skills: 19, hero: 43, victor: 85, ending: Ending::Texts { texts: 143..149, frame: 6 } },
    Numbering { pictures: 141, status_bar: 95, title: 96, title_palette: None, knife: 100, paused: 142, demos: 148..152,
        skills: 30, hero: 52, victor: 94, ending: Ending::Texts { texts: 152..158, frame: 17 } },
    Numbering { pictures: 136, status_bar: 90, title: 91, title_palette: None, knife: 95, paused: 137, demos: 144..148,
        skills: 30, hero: 48, victor: 89, ending: Ending::Texts { texts: 143..144, frame: 17 } },
    Numbering { pictures: 125, status_bar: 76, title: 74, title_palette: Some(131), knife: 79, paused: 126, demos: 132..133,
        skills: 21, hero: 31, victor: 73, ending: Ending::Screens(&[]) },
    Numbering { pictures: 147, status_bar: 90, title: 79, title_palette: Some(153), knife: 101, paused: 148, demos: 164..168,
        skills: 21, hero: 36, victor: 78, ending: Ending::Screens(&SPEAR_SCREENS) },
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
            Picture::Loading => Some(self.paused + 1),
            Picture::Skill(skill @ 1..=4) => Some(self.skills + usize::from(skill) - 1),
            Picture::TallyHero(0) => Some(self.hero),
            Picture::TallyHero(1) => Some(self.victor - 1),
            Picture::Skill(_) | Picture::TallyHero(_) => None,
            Picture::TallyLetter(letter) => {
                Some(self.hero + 1 + TALLY_LETTERS.find(letter.to_ascii_uppercase())?)
            }
            Picture::Victor => Some(self.victor),
        }
    }
}
