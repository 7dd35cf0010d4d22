//! How each view looks: its colours, its measures and its map.

pub type Colour = [u8; 4];

pub const PARCHMENT: Colour = [244, 236, 220, 255];
pub const MUTED: Colour = [178, 168, 152, 255];
pub const BRASS: Colour = [240, 186, 84, 255];
pub const SILVER: Colour = [190, 208, 228, 255];
pub const EMBER: Colour = [232, 72, 56, 255];
pub const VERDIGRIS: Colour = [72, 214, 190, 255];
pub const NIGHT: Colour = [12, 10, 16, 255];
pub const BLACK: Colour = [0, 0, 0, 255];
/// As a tint, it changes nothing.
pub const WHITE: Colour = [255; 4];

const ABYSS: Colour = [56, 84, 230, 255];
const ORCHID: Colour = [214, 110, 200, 255];
const LIME: Colour = [168, 226, 72, 255];
const VIOLET: Colour = [176, 140, 255, 255];

/// The colours of keys that are neither gold nor silver, and the names that call for each.
pub const NAMED_KEYS: [(&[&str], Colour); 8] = [
    (&["red", "ruby", "third"], [255, 104, 112, 255]),
    (&["blue", "sapphire", "fourth"], [84, 152, 255, 255]),
    (&["green", "emerald", "jade"], [64, 200, 96, 255]),
    (&["yellow", "topaz", "brass"], [250, 236, 96, 255]),
    (&["orange", "bronze", "copper"], [226, 130, 62, 255]),
    (&["purple", "pink", "amethyst"], ORCHID),
    (&["white", "bone", "skeleton"], PARCHMENT),
    (&["grey", "iron", "black"], [140, 144, 152, 255]),
];

/// All that differs in how two views draw over the world. Lengths are in units, which scale with the frame.
pub struct Theme {
    pub palette: Palette,
    /// The stage is at least this many units wide and high.
    pub least_size: [f64; 2],
    /// Whether the stage is kept between 4:3 and 2:1. If not, it is the whole frame.
    pub is_letterboxed: bool,
    /// No rectangle or glyph shrinks to fewer pixels than this, across or down.
    pub least_pixels: i32,
    pub lettering: Lettering,
    pub map: MapTheme,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub ink: Colour,
    /// For labels and rims.
    pub muted: Colour,
    pub accent: Colour,
    pub healthy: Colour,
    pub danger: Colour,
    /// What lies behind text and gauges.
    pub backing: Colour,
}

pub struct Lettering {
    /// Takes a glyph's width to whole pixels.
    pub round_width: fn(f64) -> f64,
    pub shadow: Colour,
    /// The shadow's alpha as a share of the text's.
    pub shadow_strength: f64,
    /// How many pixels the shadow falls, for a glyph this many pixels high.
    pub shadow_drop: fn(i32) -> i32,
}

#[derive(Clone, Copy)]
pub struct MapTheme {
    /// Units to a tile.
    pub tile: f64,
    /// The most tiles shown across and down from the player.
    pub reach: [i32; 2],
    pub floor: Colour,
    /// What the floor's colour turns to, far above the player and far below.
    pub above: Colour,
    pub below: Colour,
    pub lift: Colour,
    /// With `None`, a block shows only by the edges of the floor beside it.
    pub block: Option<Colour>,
    /// Water, fences and the like.
    pub barrier: Option<Colour>,
    /// It must be opaque, as edges are merged.
    pub edge: Colour,
    /// The brink of a drop. It is opaque too.
    pub ledge: Colour,
    pub edge_shape: EdgeShape,
    pub landmark_shape: LandmarkShape,
    pub door: Colour,
    pub gold_door: Colour,
    pub silver_door: Colour,
    /// For any other key and its doors. With `None`, each has one of [`NAMED_KEYS`].
    pub other_keys: Option<Colour>,
    pub exit: Colour,
    /// For switches, plates and the doors that they open.
    pub wired: Colour,
    /// For teleporters, passages and holes.
    pub way_out: Colour,
}

/// How a map shows the walled side of a tile.
#[derive(Clone, Copy)]
pub enum EdgeShape {
    /// A line along the tile's border, half on each side of it.
    Line { units: f64 },
    /// A strip inside the tile.
    Strip { tiles: f64 },
}

/// How a map shows its landmarks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LandmarkShape {
    /// A bar for a door, and a small picture for the rest.
    Symbol,
    WholeTile,
}

/// The shooter's theme, which the menus have in both views.
pub const SHOOTER: Theme = Theme {
    palette: Palette {
        ink: PARCHMENT,
        muted: MUTED,
        accent: BRASS,
        healthy: VERDIGRIS,
        danger: EMBER,
        backing: NIGHT,
    },
    least_size: [800.0, 600.0],
    is_letterboxed: false,
    least_pixels: 1,
    lettering: Lettering {
        round_width: f64::floor,
        shadow: NIGHT,
        shadow_strength: 0.7,
        shadow_drop: |height| (height / 22).max(1),
    },
    map: MapTheme {
        tile: 14.0,
        reach: [40, 24],
        floor: faded(VERDIGRIS, 0.16),
        above: faded(BRASS, 0.5),
        below: faded(ABYSS, 0.4),
        lift: faded(ORCHID, 0.7),
        block: None,
        barrier: Some(faded(SILVER, 0.3)),
        edge: MUTED,
        ledge: [176, 128, 52, 255],
        edge_shape: EdgeShape::Line { units: 1.5 },
        landmark_shape: LandmarkShape::Symbol,
        door: VERDIGRIS,
        gold_door: BRASS,
        silver_door: SILVER,
        other_keys: None,
        exit: EMBER,
        wired: LIME,
        way_out: VIOLET,
    },
};

const SANDSTONE: Colour = [150, 124, 84, 255];
const STEEL: Colour = [170, 196, 240, 255];
const JADE: Colour = [60, 210, 170, 255];

pub const CRAWLER: Theme = Theme {
    palette: Palette {
        ink: [244, 232, 204, 255],
        muted: [112, 84, 44, 255],
        accent: [214, 170, 88, 255],
        healthy: JADE,
        danger: [190, 36, 32, 255],
        backing: [16, 12, 12, 215],
    },
    least_size: [320.0, 180.0],
    is_letterboxed: true,
    least_pixels: 0,
    lettering: Lettering {
        round_width: f64::round,
        shadow: BLACK,
        shadow_strength: 1.0,
        shadow_drop: |height| height / 16 + 1,
    },
    map: MapTheme {
        tile: 3.0,
        reach: [5, 5],
        floor: [56, 46, 40, 255],
        above: [120, 72, 40, 255],
        below: [24, 36, 92, 255],
        lift: ORCHID,
        block: Some(SANDSTONE),
        barrier: Some([60, 80, 104, 255]),
        edge: SANDSTONE,
        ledge: [214, 170, 88, 255],
        edge_shape: EdgeShape::Strip { tiles: 0.25 },
        landmark_shape: LandmarkShape::WholeTile,
        door: [170, 80, 44, 255],
        gold_door: [255, 206, 60, 255],
        silver_door: STEEL,
        other_keys: Some(STEEL),
        exit: JADE,
        wired: LIME,
        way_out: VIOLET,
    },
};

/// A colour with its alpha scaled by `share`.
pub const fn faded([red, green, blue, alpha]: Colour, share: f64) -> Colour {
    let alpha = (alpha as f64 * share.clamp(0.0, 1.0)).round();
    [red, green, blue, alpha as u8]
}
