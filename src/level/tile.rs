//! The layers of a map, and what its maker said of the tiles in them.

use std::sync::Arc;

use super::Properties;

/// A layer of a Tiled map, or a group of layers.
///
/// ```
/// let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
///     <objectgroup name="Wave 1" class="wave">
///     <properties><property name="delay" value="5"/></properties></objectgroup></map>"#;
/// let files = gridcast::Files::memory([("arena.tmx", map.as_bytes())])?;
/// let level = gridcast::Campaign::open_in(&files, "arena.tmx")?.level(1, 3)?;
/// let wave: &gridcast::Layer = level.layers().next().unwrap();
/// assert_eq!((wave.name(), wave.class()), ("Wave 1", "wave"));
/// assert_eq!(wave.properties().get("delay"), Some("5"));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Layer {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    /// How many layers are under it.
    pub(crate) height: usize,
}

impl Layer {
    /// Its name as the map spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its own properties, then its class's, and then those of the groups that it is in.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

/// A tile that has a class or properties. In a text map, it is a floor, a wall or the like with a
/// property of the maker's own.
///
/// ```
/// let level = gridcast::Level::from_text("[legend] \n ~ = floor #f40 damage=5 \n [grid] \n #>~#")?;
/// let lava: &gridcast::Tile = level.tiles(2, 0).next().unwrap();
/// assert_eq!((lava.class(), lava.property("damage")), ("floor", Some("5")));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tile {
    pub(crate) class: Arc<str>,
    pub(crate) layer: Option<Arc<Layer>>,
    pub(crate) properties: Properties,
}

impl Tile {
    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The layer that it is in. A text map has none.
    pub fn layer(&self) -> Option<&Layer> {
        self.layer.as_deref()
    }

    /// Its own properties, and then its class's.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Short for [`Properties::get`].
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name)
    }
}
