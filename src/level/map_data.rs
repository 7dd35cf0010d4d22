//! Finding the maker's own data in a level.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::properties::{Property, Sort};
use super::{Layer, Level, Object, Properties, Thing, Tile};

/// All of it is empty in a level that comes from neither Tiled nor a text map.
#[derive(Debug, Default)]
pub(crate) struct MapData {
    pub properties: Properties,
    pub layers: Vec<Arc<Layer>>,
    pub objects: Vec<Object>,
    /// Where each id is among the objects.
    pub ids: BTreeMap<u32, usize>,
    /// The same for each name that is not empty.
    pub names: BTreeMap<String, Vec<usize>>,
    /// For each cell by rows, from the bottom up. It is empty if no cell has any.
    pub tiles: Vec<Vec<Arc<Tile>>>,
}

impl Level {
    /// All of the map's properties as its maker wrote them, with those that gridcast acts on.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("fog = none \n #>.#")?;
    /// assert_eq!(level.properties().get("fog"), Some("none"));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn properties(&self) -> &Properties {
        &self.data.properties
    }

    /// A Tiled map's layers from the bottom up, each group before what it holds. [`Layer`] has an example.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.data.layers.iter().map(Arc::as_ref)
    }

    /// Everything that the map's maker placed, at any skill.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("[legend] \n c = marker coin \n [grid] \n #>cc#")?;
    /// assert_eq!(level.objects().iter().filter(|it| it.class() == "coin").count(), 2);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn objects(&self) -> &[Object] {
        &self.data.objects
    }

    /// The object that has this id in Tiled.
    ///
    /// ```
    /// let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
    ///     <objectgroup><object id="7" type="Chest"/></objectgroup></map>"#;
    /// let files = gridcast::Files::memory([("vault.tmx", map.as_bytes())])?;
    /// let level = gridcast::Campaign::open_in(&files, "vault.tmx")?.level(1, 3)?;
    /// assert_eq!(level.object(7).map(|it| it.class()), Some("Chest"));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn object(&self, id: u32) -> Option<&Object> {
        Some(&self.data.objects[*self.data.ids.get(&id)?])
    }

    /// The objects that have just this name.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("#>..# \n [places] \n 3,0 = hound name=Rex")?;
    /// assert_eq!(level.objects_named("Rex").next().unwrap().position(), [3.5, 0.5]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn objects_named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
        let indices = self.data.names.get(name).into_iter().flatten();
        indices.map(|&index| &self.data.objects[index])
    }

    /// The objects that a property refers to. It may be one of Tiled's object references, a name,
    /// an id, or a list of those. One that is unset, or that leads nowhere, gives none.
    ///
    /// ```
    /// let map = "#>...# \n [places] \n 2,0 = marker lever name=pull opens=gate \n 3,0 = door name=gate";
    /// let level = gridcast::Level::from_text(map)?;
    /// let lever = level.objects_named("pull").next().unwrap();
    /// let doors = level.follow(lever.properties(), "opens");
    /// assert_eq!(doors[0].position(), [3.5, 0.5]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn follow(&self, properties: &Properties, name: &str) -> Vec<&Object> {
        let property = properties.find(name);
        property.map_or_else(Vec::new, |it| self.referred_to(it))
    }

    /// The object that made one of the level's things.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("#>..# \n [places] \n 3,0 = hound name=Rex")?;
    /// assert_eq!(level.object_of(&level.things()[0]).unwrap().name(), "Rex");
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn object_of(&self, thing: &Thing) -> Option<&Object> {
        self.data.objects.get(thing.object.0?)
    }

    /// The tiles that the map put in a cell and that have a class or properties, the top one first.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("[legend] \n ~ = floor #f40 damage=5 \n [grid] \n #>~#")?;
    /// let damage = |x| level.tiles(x, 0).find_map(|tile| tile.property("damage"));
    /// assert_eq!([damage(1), damage(2)], [None, Some("5")]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn tiles(&self, x: i32, y: i32) -> impl Iterator<Item = &Tile> {
        let tiles = self.index(x, y).and_then(|it| self.data.tiles.get(it));
        tiles.into_iter().flatten().rev().map(Arc::as_ref)
    }

    fn referred_to(&self, property: &Property) -> Vec<&Object> {
        // Tiled saves an unset reference as 0.
        let by_id = |text: &str| self.object(text.trim().parse().ok().filter(|&id| id != 0)?);
        let by_name_or_id = |text: &str| match Vec::from_iter(self.objects_named(text)) {
            named if named.is_empty() => Vec::from_iter(by_id(text)),
            named => named,
        };
        let value = property.value.as_str();
        match property.sort {
            Sort::Reference => Vec::from_iter(by_id(value)),
            Sort::List => {
                let items = property.members.shown();
                items.flat_map(|item| self.referred_to(item)).collect()
            }
            Sort::Plain if self.data.names.contains_key(value) => by_name_or_id(value),
            Sort::Plain => value
                .split(',')
                .map(str::trim)
                .flat_map(by_name_or_id)
                .collect(),
        }
    }
}
