//! What a map's maker placed, as they wrote it.

use std::sync::Arc;

use super::{Layer, Properties};
use crate::LightId;

type Point = [f64; 2];

/// How an [`Object`] was drawn.
///
/// ```
/// let map = r#"<map width="4" height="4" tilewidth="8" tileheight="8"><objectgroup name="Signs">
///     <object x="16" y="8" width="16" height="8" rotation="90"><text>Keep out</text></object>
///     </objectgroup></map>"#;
/// let files = gridcast::Files::memory([("yard.tmx", map.as_bytes())])?;
/// let level = gridcast::Campaign::open_in(&files, "yard.tmx")?.level(1, 3)?;
/// let sign = &level.objects()[0];
/// assert_eq!((sign.shape(), sign.text()), (gridcast::Shape::Text, "Keep out"));
/// assert_eq!((sign.position(), sign.size(), sign.degrees()), ([1.5, 2.0], [2.0, 1.0], 270.0));
/// assert_eq!(sign.layer().map(|layer| layer.name()), Some("Signs"));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// One position.
    #[default]
    Point,
    /// A box.
    Rectangle,
    /// The ellipse that fills a box.
    Ellipse,
    /// A box with a half circle at each end.
    Capsule,
    /// A closed line.
    Polygon,
    /// An open line, such as a patrol's route.
    Polyline,
    /// A box with [text](Object::text) in it.
    Text,
    /// A box with a tile's picture in it.
    Tile,
}

/// Something that a map's maker placed, with all that they said of it, whether or not gridcast
/// knows its class.
///
/// Each of a Tiled map's objects is one. So is each tile, and each feature of a text map, that
/// makes a thing, a light or the start, and any feature that has a `name`.
///
/// ```
/// let map = "[legend] \n N = marker npc name=Ada maxHealth=3 \n [grid] \n #N.>#";
/// let level = gridcast::Level::from_text(map)?;
/// let ada: &gridcast::Object = &level.objects()[0];
/// assert_eq!((ada.class(), ada.name(), ada.id()), ("npc", "Ada", None));
/// assert_eq!((ada.position(), ada.property("maxHealth")), ([1.5, 0.5], Some("3")));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Object {
    pub(crate) id: Option<u32>,
    pub(crate) class: String,
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) layer: Option<Arc<Layer>>,
    pub(crate) figure: Figure,
    pub(crate) properties: Properties,
    pub(crate) things: Vec<usize>,
    pub(crate) lights: Vec<LightId>,
}

/// Where an object is, in tiles.
#[derive(Debug, Clone, Default)]
pub(crate) struct Figure {
    pub shape: Shape,
    pub position: Point,
    pub size: [f64; 2],
    pub degrees: f64,
    pub points: Vec<Point>,
    /// The radii of a box's corners, as shares of its width and height.
    pub rounding: [f64; 2],
}

impl Object {
    /// Its number in Tiled, which [`Level::object`](crate::Level::object) finds it by.
    pub fn id(&self) -> Option<u32> {
        self.id
    }

    /// Its class as the map spells it, or else its tile's. It may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its name, which may be empty, and which others may have too.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The layer that it is in. A text map has none.
    pub fn layer(&self) -> Option<&Layer> {
        self.layer.as_deref()
    }

    /// Its own properties, then its template's, its tile's and its class's.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Short for [`Properties::get`].
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name)
    }

    /// How it was drawn.
    pub fn shape(&self) -> Shape {
        self.figure.shape
    }

    /// Its middle, or the first point of a polyline, in tiles. It may be off the map.
    pub fn position(&self) -> [f64; 2] {
        self.figure.position
    }

    /// Its width and height before it is turned, in tiles.
    pub fn size(&self) -> [f64; 2] {
        self.figure.size
    }

    /// How far it is turned anticlockwise, from 0 to 360. Tiled counts the other way.
    pub fn degrees(&self) -> f64 {
        self.figure.degrees
    }

    /// Where its points lie on the map once it is turned, in tiles. A box has four, clockwise from
    /// its top left.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("#>..# \n [places] \n 2,0 to 3,0 = marker trap")?;
    /// assert_eq!(level.objects()[1].points(), [[2.0, 0.0], [4.0, 0.0], [4.0, 1.0], [2.0, 1.0]]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn points(&self) -> &[[f64; 2]] {
        &self.figure.points
    }

    /// Whether a position is inside it, as a trigger asks. A point, or any shape with no size,
    /// holds its whole cell. A polyline holds nothing.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("#>..# \n [places] \n 2,0 to 3,0 = marker trap")?;
    /// let trap = &level.objects()[1];
    /// assert!(trap.contains(3.9, 0.5) && !trap.contains(1.9, 0.5));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn contains(&self, x: f64, y: f64) -> bool {
        let figure = &self.figure;
        match figure.shape {
            _ if figure.size == [0.0; 2] => {
                figure.position.map(f64::floor) == [x, y].map(f64::floor)
            }
            Shape::Polyline => false,
            Shape::Polygon => figure.polygon_holds([x, y]),
            _ => figure.box_holds([x, y]),
        }
    }

    /// What a [`Shape::Text`] says. It is empty for any other shape.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where the things that it made are in [`Level::things`](crate::Level::things). A door that
    /// covers two cells makes two, and an enemy of a harder skill makes none.
    ///
    /// ```
    /// let level = gridcast::Level::from_text("#>..# \n [places] \n 2,0 = door name=gate")?;
    /// let gate = level.objects_named("gate").next().unwrap();
    /// assert_eq!(level.things()[gate.things()[0]].position(), [2.5, 0.5]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn things(&self) -> &[usize] {
        &self.things
    }

    /// The lights that it put in the scene, as a light or as a lamp.
    ///
    /// ```
    /// let mut level = gridcast::Level::from_text("#>..# \n [places] \n 3,0 = light #fa6 name=lamp")?;
    /// let lamp = level.objects_named("lamp").next().unwrap().lights()[0];
    /// level.scene_mut().remove_light(lamp)?;
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn lights(&self) -> &[LightId] {
        &self.lights
    }

    /// About how much memory it takes. Its properties are shared, so they do not count.
    pub(crate) fn bytes(&self) -> usize {
        let words = self.class.len() + self.name.len() + self.text.len();
        size_of::<Self>() + words + size_of_val(self.points())
    }
}

impl Figure {
    pub fn point(position: Point) -> Self {
        Self {
            position,
            points: vec![position],
            ..Self::default()
        }
    }

    /// The cells that hold two positions, and all between them.
    pub fn cells([north_west, south_east]: [Point; 2]) -> Self {
        let [left, top] = north_west.map(f64::floor);
        let [right, bottom] = south_east.map(|at| at.floor() + 1.0);
        Self {
            shape: Shape::Rectangle,
            position: [left.midpoint(right), top.midpoint(bottom)],
            size: [right - left, bottom - top],
            points: vec![[left, top], [right, top], [right, bottom], [left, bottom]],
            ..Self::default()
        }
    }

    /// By the even-odd rule, which Tiled fills it with.
    fn polygon_holds(&self, [x, y]: Point) -> bool {
        let sides = self.points.iter().zip(self.points.iter().cycle().skip(1));
        let crossed = sides.filter(|(from, to)| {
            (from[1] <= y) != (to[1] <= y)
                && x < from[0] + (y - from[1]) * (to[0] - from[0]) / (to[1] - from[1])
        });
        crossed.count() % 2 == 1
    }

    /// Where cells are not square, a box that is turned is a parallelogram.
    fn box_holds(&self, position: Point) -> bool {
        let [corner, right, _, below] = self.points[..] else {
            return false;
        };
        let [across, down, offset] =
            [right, below, position].map(|[x, y]| [x - corner[0], y - corner[1]]);
        let cross = |a: Point, b: Point| a[0] * b[1] - a[1] * b[0];
        let shares =
            [cross(offset, down), cross(across, offset)].map(|it| it / cross(across, down));
        if !shares.iter().all(|share| (0.0..1.0).contains(share)) {
            return false;
        }
        // How far it is into a rounded corner, in radii.
        let [x, y] = [0, 1].map(|axis| {
            let (from_edge, radius) = (shares[axis].min(1.0 - shares[axis]), self.rounding[axis]);
            if from_edge < radius {
                1.0 - from_edge / radius
            } else {
                0.0
            }
        });
        x * x + y * y <= 1.0
    }
}
