use gridcast::{Lens, Level, Look};

/// How tall Wolfenstein 3D's pixels were shown.
const TALL_PIXELS: f64 = 1.2;

/// The choices that shape every frame.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    /// `None` leaves it to the level.
    pub look: Option<Look>,
    pub square_pixels: bool,
    pub supersample: bool,
    /// Without it, only the world is drawn, as `render` draws it.
    pub hud: bool,
    pub crosshair: bool,
    pub head_bob: bool,
    pub torch: bool,
    /// Widens the level's own view by this factor.
    pub view_width: f64,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            look: None,
            square_pixels: false,
            supersample: false,
            hud: true,
            crosshair: true,
            head_bob: true,
            torch: true,
            view_width: 1.0,
        }
    }
}

impl Style {
    pub fn look(&self, level: &Level) -> Look {
        self.look.unwrap_or(level.look())
    }

    pub fn lens(&self, level: &Level) -> Lens {
        let lens = level
            .lens()
            .with_focal_length(level.lens().focal_length() / self.view_width);
        if self.square_pixels {
            lens.with_pixel_aspect(1.0)
        } else {
            lens
        }
    }

    /// The shape of a pixel in Wolfenstein 3D's pictures.
    pub(super) fn pixel_aspect(&self) -> f64 {
        if self.square_pixels { 1.0 } else { TALL_PIXELS }
    }
}

/// What one frame shows that the simulation knows nothing of.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moment {
    /// How far it is from one tick to the next.
    pub fraction: f64,
    /// Turning that no tick has taken yet, in a command's units.
    pub pending_turn: i32,
    /// How far the horizon has moved down, in frame heights.
    pub pitch: f64,
    /// From 0, upright, to 1.
    pub crouch: f64,
    /// The share of a tally that is still to be counted up.
    pub uncounted: f64,
    /// How long a tally has been showing.
    pub card_seconds: f64,
    /// Whether the player has read the level's `intro` in a menu.
    pub is_briefed: bool,
    pub subject: Subject,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Subject {
    #[default]
    Play,
    Map,
    /// The world as in play, with nothing over it.
    World,
    /// The world alone, looked around for this many seconds behind the first menu.
    Backdrop(f64),
    /// The data's own title picture.
    Title,
    /// The data's own card before a level, this share of the way through.
    Loading(f64),
    /// One of the data's own pages after a victory, from 0.
    EndingPage(usize),
}
