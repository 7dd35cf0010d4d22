//! Custom properties, as a map's maker wrote them.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use crate::formats::property_name;

/// The custom properties of an [`Object`](crate::Object), a [`Tile`](crate::Tile), a
/// [`Layer`](crate::Layer) or a whole map, with all that it inherits.
///
/// Every value is text. A file is its whole path, and an enum is the name of its choice.
///
/// ```
/// let level = gridcast::Level::from_text("timeLimit = 90 \n #>.#")?;
/// let properties: &gridcast::Properties = level.properties();
/// assert_eq!(properties.get("timeLimit").map(str::parse), Some(Ok(90)));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Properties {
    /// The owner's table, and then each that it inherits from. They are shared, so that a large
    /// template costs nothing for each of its objects.
    tables: Vec<Table>,
}

/// No two of its properties have the same name.
type Table = Arc<[Property]>;

#[derive(Clone, Default)]
pub(crate) struct Property {
    pub name: String,
    pub value: String,
    pub sort: Sort,
    /// The members of a class that the map sets, or the items of a list.
    pub members: Properties,
    /// What its class gives to the members that nothing sets.
    pub defaults: Properties,
}

/// As much of a property's type as changes how it is read.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Sort {
    #[default]
    Plain,
    /// The id of an object.
    Reference,
    List,
}

impl Properties {
    /// The value of a property. `stats.speed` is a member of the property `stats`, and `route.0` is
    /// the first item of a list. If no name is spelled just so, letter case does not matter.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("Boss Name = Ada \n #>.#")?;
    /// assert_eq!(level.properties().get("boss_name"), Some("Ada"));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(&self.find(name)?.value)
    }

    /// Each name and value, in the map's order, with the inherited ones last. A property whose
    /// type is a class has no value but its [members](Self::members).
    ///
    /// ```
    /// let level = gridcast::Level::from_text("timeLimit = 90 \n par = 60 \n #>.#")?;
    /// assert!(level.properties().iter().eq([("timeLimit", "90"), ("par", "60")]));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.shown().map(|it| (it.name.as_str(), it.value.as_str()))
    }

    /// The members of a property whose type is a class, or the items of a list, which are named
    /// `0`, `1` and so on. Any other property has none.
    ///
    /// ```
    /// let map = r#"{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": [
    ///     { "name": "wind", "type": "class", "value": { "from": "west", "knots": 12 } }] }"#;
    /// let files = gridcast::Files::memory([("moor.tmj", map.as_bytes())])?;
    /// let level = gridcast::Campaign::open_in(&files, "moor.tmj")?.level(1, 3)?;
    /// let wind = level.properties().members("wind");
    /// assert!(wind.iter().eq([("from", "west"), ("knots", "12")]));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn members(&self, name: &str) -> Self {
        let tables = member_tables(&self.definitions(name));
        Self {
            tables: tables.into_iter().cloned().collect(),
        }
    }

    /// Of two properties with one name, the later counts.
    pub(crate) fn new(mut properties: Vec<Property>) -> Self {
        let mut seen = HashSet::new();
        properties.reverse();
        properties.retain(|property| seen.insert(property.name.clone()));
        properties.reverse();
        Self {
            tables: Vec::from_iter((!properties.is_empty()).then(|| properties.into())),
        }
    }

    /// These, and those of `under` that they do not hide.
    pub(crate) fn over(mut self, under: &Self) -> Self {
        self.tables.extend_from_slice(&under.tables);
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Property> {
        self.definitions(name).first().copied()
    }

    /// The properties that nothing hides.
    pub(crate) fn shown(&self) -> impl Iterator<Item = &Property> {
        let mut seen = HashSet::new();
        let all = self.tables.iter().flat_map(|table| table.iter());
        all.filter(move |property| seen.insert(&property.name))
    }

    /// What each table says of a name or a path, from the one that counts to the last that it hides.
    fn definitions(&self, mut path: &str) -> Vec<&Property> {
        let mut tables = Vec::from_iter(&self.tables);
        loop {
            // A name may have a dot of its own.
            let found = named(&tables, path);
            match path.split_once('.') {
                Some((owner, member)) if found.is_empty() && !tables.is_empty() => {
                    (tables, path) = (member_tables(&named(&tables, owner)), member);
                }
                _ => return found,
            }
        }
    }
}

fn named<'a>(tables: &[&'a Table], name: &str) -> Vec<&'a Property> {
    let all = || tables.iter().flat_map(|&table| table.iter());
    let exact = Vec::from_iter(all().filter(|it| it.name == name));
    if !exact.is_empty() {
        return exact;
    }
    let name = property_name(name);
    all().filter(|it| property_name(&it.name) == name).collect()
}

/// A class inherits member by member, but a list hides the whole of another.
fn member_tables<'a>(definitions: &[&'a Property]) -> Vec<&'a Table> {
    match definitions {
        [list, ..] if list.sort == Sort::List => list.members.tables.iter().collect(),
        _ => {
            let set = definitions.iter().map(|it| &it.members);
            let defaults = definitions.iter().map(|it| &it.defaults);
            let tables = set.chain(defaults).flat_map(|it| &it.tables);
            // Each definition brings the same defaults, which would multiply at every step of a path.
            let mut seen = HashSet::new();
            tables.filter(|it| seen.insert(it.as_ptr())).collect()
        }
    }
}

impl Property {
    pub fn plain(name: &str, value: &str) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
            ..Self::default()
        }
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}
