use std::collections::BTreeMap;

use crate::internal::Placing;
use crate::{Camera, Cell, Sprite};

/// Properties that are not blank, each under the one spelling of its name.
pub(crate) type Values = BTreeMap<String, String>;

/// Finds a property by its name as a map may spell it, such as `maxHealth`.
pub(crate) fn find_property<'a>(properties: &'a Values, name: &str) -> Option<&'a str> {
    let respelt = || properties.get(&crate::formats::property_name(name));
    properties.get(name).or_else(respelt).map(String::as_str)
}

/// What a [`Thing`] is for.
///
/// ```
/// let level = gridcast::Level::from_text("#>D.#")?;
/// assert_eq!(level.things()[0].role(), gridcast::Role::Door);
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Scenery.
    Decoration,
    /// Health, ammunition, a weapon or a key.
    Pickup,
    /// A pickup that counts toward the level's treasure.
    Treasure,
    /// Counts toward the level's kills. It may have the properties `patrol` and `ambush`.
    Enemy,
    /// The body of an enemy that was dead from the start.
    Corpse,
    /// The door of its cell. The property `key` names the key that it needs.
    Door,
    /// The block of its cell is a pushwall.
    Secret,
    /// Ends the level. A `switch` is a block that is used, and a `floor` is stepped on.
    Exit,
    /// Turns a patrolling enemy to its heading.
    Waypoint,
    /// An [`Object`](crate::Object) of the map maker's own class, which is its kind. It is neither
    /// seen nor played.
    Marker,
    /// A lever on the block of its cell, which fires a *wire* when it is used. The property `target`
    /// names what the wire leads to, and `facing` the one side that the lever is on, if it has one.
    Switch,
    /// Fires a wire when the player steps on its cell.
    Plate,
    /// A plate that cannot be seen.
    Trigger,
    /// A notice on the block of its cell, with the property `text`.
    Sign,
    /// A hollow in the block of its cell, which holds the pickups and treasures of that cell.
    Alcove,
    /// Moves the player who steps on it to what its property `target` names.
    Teleporter,
    /// A teleporter whose target is in the map file that its property `level` names.
    Passage,
    /// A passage that the player falls through.
    Hole,
}

/// Something placed in a [`Level`](super::Level).
///
/// ```
/// let level = gridcast::Level::from_text("[legend]\n h = hound facing=west \n[grid]\n #>.h#")?;
/// let hound: &gridcast::Thing = &level.things()[0];
/// assert_eq!((hound.kind(), hound.position(), hound.degrees()), ("hound", [3.5, 0.5], 180.0));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Thing {
    pub(crate) role: Role,
    pub(crate) kind: String,
    pub(crate) pose: Camera,
    pub(crate) sprite: Option<Sprite>,
    pub(crate) placing: Placing,
    pub(crate) blocks: bool,
    pub(crate) used_cell: Option<Cell>,
    pub(crate) properties: Values,
    pub(crate) object: Source,
}

/// Where the object that made a thing is among the level's. All are equal, so that a thing stays
/// equal to itself when a line is added to its map.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Source(pub Option<usize>);

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Thing {
    pub(crate) fn new(role: Role, kind: impl Into<String>, pose: Camera) -> Self {
        Self {
            role,
            kind: kind.into(),
            pose,
            sprite: None,
            placing: Placing::default(),
            blocks: false,
            used_cell: None,
            properties: Values::new(),
            object: Source(None),
        }
    }

    /// What it is for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its name among the things of its role, such as `guard` or `gold_key`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// x and y, in tiles.
    pub fn position(&self) -> [f64; 2] {
        self.pose.position()
    }

    /// The height of the ground or roof that it stands on. Its sprite's elevation includes this.
    pub fn elevation(&self) -> f64 {
        self.pose.elevation()
    }

    /// Its heading. 0 degrees is east and 90 north.
    pub fn degrees(&self) -> f64 {
        self.pose.degrees()
    }

    /// How it looks as it spawns, if it is drawn as a sprite.
    pub fn sprite(&self) -> Option<Sprite> {
        self.sprite
    }

    /// Whether it stops movement into its cell.
    pub fn blocks(&self) -> bool {
        self.blocks
    }

    /// What the cell of a switch becomes once it is thrown.
    pub fn used_cell(&self) -> Option<Cell> {
        self.used_cell
    }

    /// One of its settings. The name's letter case does not matter.
    /// [Its object](crate::Level::object_of) has them all, as the map's maker wrote them.
    pub fn property(&self, name: &str) -> Option<&str> {
        find_property(&self.properties, name)
    }
}
