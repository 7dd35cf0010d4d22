//! A loaded map: its scene, and what stands in it.

mod heights;
mod map_data;
mod object;
mod origin;
mod properties;
mod solid;
mod thing;
mod tile;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use heights::Heights;
pub use heights::Lift;
pub(crate) use map_data::MapData;
pub(crate) use object::Figure;
pub use object::{Object, Shape};
pub(crate) use origin::Origin;
pub use properties::Properties;
pub(crate) use properties::{Property, Sort};
use solid::Structure;
pub use thing::{Role, Thing};
pub(crate) use thing::{Source, Values};
pub use tile::{Layer, Tile};

use crate::scene::Place;
use crate::{Camera, Files, Filter, Lens, Scene, Side, Sprite, View};

/// Which effects a level is drawn with.
///
/// ```
/// let level = gridcast::Level::from_text("#>..#")?;
/// let unlit = level.view(320, 200, level.start(), gridcast::Look::Classic);
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// Unlit and unfiltered, with no fog.
    Classic,
    /// Lit and smoothly filtered, with the level's fog.
    Enhanced,
}

/// One map, ready to draw or play.
///
/// ```
/// use gridcast::{Campaign, Renderer};
/// let level = Campaign::built_in().level(1, 3)?;
/// let sprites = level.sprites();
/// let view = level.view(160, 90, level.start(), level.look()).with_sprites(&sprites);
/// let frame = Renderer::cpu().render(level.scene(), &view)?;
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Level {
    pub(crate) name: String,
    pub(crate) version: u32,
    pub(crate) scene: Scene,
    pub(crate) start: Camera,
    pub(crate) lens: Lens,
    /// How far behind the player the eye is, in tiles.
    pub(crate) setback: f64,
    pub(crate) look: Look,
    pub(crate) fog: Option<([u8; 3], f64)>,
    pub(crate) things: Vec<Thing>,
    /// For each cell by rows, whether it stops movement. That is separate from being visible.
    pub(crate) solid: Vec<bool>,
    /// For each cell by rows, what stood there when `solid` was decided.
    pub(crate) structures: Vec<Structure>,
    /// The cells that the map gave a fence, which looks like a door but is only as solid as its cell.
    pub(crate) fences: BTreeSet<Place>,
    /// The floors that do harm.
    pub(crate) damage: BTreeMap<Place, u16>,
    /// For each cell by rows, the room that it belongs to.
    pub(crate) areas: Vec<Option<u16>>,
    pub(crate) heights: Heights,
    pub(crate) properties: Values,
    pub(crate) data: Arc<MapData>,
    pub(crate) notes: Vec<String>,
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) files: Files,
    pub(crate) origin: Origin,
}

impl Level {
    /// A level with nothing in it, whose blocks are what is solid.
    pub(crate) fn new(name: String, scene: Scene, start: Camera) -> Self {
        let [width, height] = scene.size().map(|side| side as i32);
        let cells = (0..width * height).filter_map(|at| scene.cell(at % width, at / width));
        let structures: Vec<Structure> = cells.map(|cell| Structure::of(&cell)).collect();
        let solid = Vec::from_iter(structures.iter().map(|&built| built == Structure::Block));
        Self {
            origin: Origin::file(name.clone()),
            name,
            version: 1,
            start,
            lens: Lens::default(),
            setback: 0.0,
            look: Look::Enhanced,
            fog: None,
            things: Vec::new(),
            areas: vec![None; solid.len()],
            solid,
            structures,
            fences: BTreeSet::new(),
            damage: BTreeMap::new(),
            scene,
            heights: Heights::default(),
            properties: Values::new(),
            data: Arc::default(),
            notes: Vec::new(),
            sources: Vec::new(),
            files: Files::disk(),
        }
    }

    /// The level's title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The version of the map format that the level was written in. It is 1 for other programs' maps.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The cells, textures and lights.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene, to open its doors, or to change its cells, lights and textures.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// Where the player starts. Its [elevation](Camera::elevation) is that of the ground or roof there.
    pub fn start(&self) -> Camera {
        self.start
    }

    /// Where the eye of a player is. In Wolfenstein 3D it is a little behind them.
    pub fn eye(&self, player: Camera) -> Camera {
        player.advanced(-self.setback)
    }

    /// The lens that the level is meant to be seen through.
    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// The look that the level has unless another is asked for.
    pub fn look(&self) -> Look {
        self.look
    }

    /// A view through the level's lens, with no sprites yet.
    pub fn view<'a>(&self, width: u32, height: u32, eye: Camera, look: Look) -> View<'a> {
        let view = View::new(width, height, eye).with_lens(self.lens);
        match look {
            Look::Classic => view,
            Look::Enhanced => View {
                fog: self.fog,
                ..view.with_filter(Filter::Smooth).with_lighting(true)
            },
        }
    }

    /// What stands in the level, in the order that it is spawned.
    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    /// The sprites of the things, as they spawn.
    pub fn sprites(&self) -> Vec<Sprite> {
        self.things.iter().filter_map(Thing::sprite).collect()
    }

    /// Whether an open cell has a wall of its own on one side, which stops only what leaves it.
    pub fn has_inner_face(&self, x: i32, y: i32, side: Side) -> bool {
        self.scene
            .cell(x, y)
            .is_some_and(|cell| !cell.is_block() && cell.face(side).is_some())
    }

    /// Whether a step out of a cell meets a solid cell, or one of the cell's own inner faces.
    pub fn is_walled(&self, x: i32, y: i32, side: Side) -> bool {
        let [dx, dy] = side.step();
        self.has_inner_face(x, y, side) || self.is_solid(x.saturating_add(dx), y.saturating_add(dy))
    }

    /// The number of the room that a cell belongs to. Doors join rooms, and noise fills them.
    pub fn area(&self, x: i32, y: i32) -> Option<u16> {
        self.areas[self.index(x, y)?]
    }

    /// A setting of the map that the library itself has no use for, such as `music`.
    pub fn property(&self, name: &str) -> Option<&str> {
        thing::find_property(&self.properties, name)
    }

    /// What the loader guessed or left out, to show to the map's maker.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The files that the level was read from, the map first.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Where the level's [`sources`](Self::sources) are, and the files that its properties name.
    ///
    /// ```
    /// let files = gridcast::Files::memory([("hall.map", "#>..#".as_bytes())])?;
    /// let level = gridcast::Campaign::open_in(&files, "hall.map")?.level(1, 3)?;
    /// assert_eq!(level.files().read(&level.sources()[0], 1 << 20)?, b"#>..#");
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Where a cell was written, to begin a message with: `keep.map:12:7` or `keep.tmx: cell 6,3`.
    pub fn locate(&self, x: i32, y: i32) -> String {
        self.origin.locate(x, y)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let [width, height] = self.scene.size();
        let index = ((x as u32) < width && (y as u32) < height)
            .then(|| y as usize * width as usize + x as usize);
        index.filter(|&index| index < self.solid.len())
    }
}
