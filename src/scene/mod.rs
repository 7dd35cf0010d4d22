//! What lasts from frame to frame: cells, doors, sliding blocks, lifts, textures and lights.

mod atlas;
mod cell;
mod cell_grid;
mod cell_heights;
mod gaps;
pub(crate) mod heights;
mod light;
mod light_edits;
mod mipmap;
pub(crate) mod obstacles;
mod ray_map;
mod slots;
mod texture;
mod texture_edits;

use std::collections::BTreeMap;

pub use cell::{Cell, Side};
pub use light::Light;
pub use light_edits::LightId;
pub use texture::{Texture, TextureId};

use crate::error::{Result, refuse, within};
use crate::fixed::{TILE, quantise};
use crate::journal::Journal;
use crate::limits;
use atlas::Atlas;
use cell_grid::CellGrid;
use heights::Heights;
use obstacles::{LightEdit, Obstacles};
use ray_map::RayMap;
use slots::Slots;

/// A cell's column and row. It may lie off the map.
pub(crate) type Place = [i32; 2];

/// A map of [`Cell`]s, with its textures and lights.
///
/// Edit it between frames at will: a renderer takes up only what has changed.
///
/// ```
/// use gridcast::{Cell, Scene, Side, Texture};
/// let mut scene = Scene::new(5, 3)?;
/// let oak = scene.add_texture(Texture::solid([120, 80, 40]))?;
/// scene.set_cell(2, 1, Cell::open().with_door(Side::South, oak))?;
/// scene.set_door(2, 1, 0.5)?;
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Clone)]
pub struct Scene {
    size: [u32; 2],
    cells: CellGrid,
    /// How far each door that is not shut has slid, Q.20.
    openings: BTreeMap<Place, i32>,
    /// The way and distance, Q.20, that blocks have slid from their cells.
    slides: BTreeMap<Place, (Side, i32)>,
    pub(crate) heights: Heights,
    pub(crate) atlas: Atlas,
    pub(crate) ray_map: RayMap,
    /// For each cell of the ray map.
    obstacles: Vec<Obstacles>,
    lights: Slots<Light>,
    pub(crate) sky: Option<(TextureId, u32)>,
    /// How much darker corners are, 0 to 1.
    pub(crate) corner_shade: f32,
    /// It is replaced when all light may have changed.
    pub(crate) light_edits: Journal<LightEdit>,
}

impl Scene {
    /// A map of open cells, up to 1024 on a side.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        within("a map's width", width, 1..=limits::MAP_SIDE)?;
        within("a map's height", height, 1..=limits::MAP_SIDE)?;
        let ray_map = RayMap::new([width, height]);
        Ok(Self {
            size: [width, height],
            cells: CellGrid::filled(Cell::open(), width * height),
            openings: BTreeMap::new(),
            slides: BTreeMap::new(),
            heights: Heights::new([width, height]),
            atlas: Atlas::new(),
            obstacles: vec![Obstacles::default(); ray_map.cells.len()],
            ray_map,
            lights: Slots::with_built_in([]),
            sky: None,
            corner_shade: 0.0,
            light_edits: Journal::default(),
        })
    }

    /// Width and height in cells.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Takes a texture in, and makes its mipmaps.
    pub fn add_texture(&mut self, texture: Texture) -> Result<TextureId> {
        self.atlas.add(texture)
    }

    /// A texture's width and height, or `None` if this scene has no such texture.
    pub fn texture_size(&self, texture: TextureId) -> Option<[u32; 2]> {
        self.atlas.size(texture)
    }

    /// Whether a texture of this scene has holes, so that a wall of it can be seen through.
    pub fn is_see_through(&self, texture: TextureId) -> bool {
        self.atlas.has_holes(texture)
    }

    /// The cell in column `x` and row `y`, or `None` off the map.
    pub fn cell(&self, x: i32, y: i32) -> Option<Cell> {
        self.index([x, y]).map(|index| self.cells[index])
    }

    /// Replaces a cell. A new door is shut, a new block has not slid, and a new floor is no lift.
    pub fn set_cell(&mut self, x: i32, y: i32, cell: Cell) -> Result<()> {
        let index = self.checked_index([x, y])?;
        cell.textures()
            .try_for_each(|texture| self.atlas.check(texture))?;
        cell.check_heights()
            .map_err(|error| error.at(format_args!("cell {x},{y}")))?;
        self.reshape([x, y], |scene| scene.replace_cell([x, y], index, cell));
        Ok(())
    }

    fn replace_cell(&mut self, [x, y]: Place, index: usize, cell: Cell) {
        let old = self.cells.replace(index, cell);
        self.count_heights([x, y], &old, &cell);
        if old.light != cell.light || old.ceiling.is_some() != cell.ceiling.is_some() {
            self.light_edits.record(LightEdit::Ambient([x, y]));
        }
        self.openings.remove(&[x, y]);
        let slide = self.slides.remove(&[x, y]);
        self.resolve_around([x, y]);
        self.resolve_slide([x, y], slide);
    }

    /// Slides a cell's door, from 0 (shut) to 1 (open).
    pub fn set_door(&mut self, x: i32, y: i32, open: f64) -> Result<()> {
        if self.cells[self.checked_index([x, y])?].door().is_none() {
            refuse!("cell {x},{y} has no door");
        }
        let open = quantise(within("a door's opening", open, 0.0..=1.0)?);
        if self.openings.insert([x, y], open).unwrap_or(0) != open {
            self.resolve([x, y]);
        }
        Ok(())
    }

    pub(crate) fn is_ajar(&self, place: Place) -> bool {
        self.openings.get(&place).is_some_and(|&open| open > 0)
    }

    /// Draws the block of a cell `tiles` away toward `side`, as a pushwall. Zero puts it back.
    ///
    /// A cell shows one door or sliding block at a time, and a sliding block hides a door.
    pub fn slide_block(&mut self, x: i32, y: i32, side: Side, tiles: f64) -> Result<()> {
        if !self.cells[self.checked_index([x, y])?].is_block {
            refuse!("cell {x},{y} has no block to slide");
        }
        let [width, height] = self.size.map(|side| side as i32);
        let room = [y, width - 1 - x, height - 1 - y, x][side as usize];
        let distance = quantise(within(
            "a block's slide in tiles",
            tiles,
            0.0..=f64::from(room),
        )?);
        let after = (distance > 0).then_some((side, distance));
        self.reshape([x, y], |scene| scene.set_slide([x, y], after));
        Ok(())
    }

    fn set_slide(&mut self, [x, y]: Place, after: Option<(Side, i32)>) {
        let before = match after {
            Some(slide) => self.slides.insert([x, y], slide),
            None => self.slides.remove(&[x, y]),
        };
        if before.is_some() != after.is_some() {
            self.resolve_around([x, y]);
        }
        if before != after {
            self.resolve_slide([x, y], before);
            self.resolve_slide([x, y], after);
        }
    }

    /// Adds a light, which shows in views with lighting. [`insert_light`](Self::insert_light) also
    /// gives a handle to change it by.
    pub fn add_light(&mut self, light: Light) -> Result<()> {
        self.insert_light(light).map(|_| ())
    }

    /// Darkens floors and ceilings where they meet walls, in views with lighting: from 0 (not at
    /// all, as a new scene has it) to 1.
    pub fn set_corner_shade(&mut self, strength: f64) -> Result<()> {
        self.corner_shade = within("the corner shade", strength, 0.0..=1.0)? as f32;
        self.light_edits = Journal::default();
        Ok(())
    }

    /// Sets the panorama over cells with no ceiling, which are otherwise black. It goes round the
    /// horizon `repeats` times, from 1 to 16, with its bottom row on the horizon.
    pub fn set_sky(&mut self, texture: TextureId, repeats: u32) -> Result<()> {
        self.atlas.check(texture)?;
        self.sky = Some((texture, within("the sky's repeats", repeats, 1..=16)?));
        Ok(())
    }

    #[inline]
    pub(crate) fn index(&self, [x, y]: Place) -> Option<usize> {
        let [width, height] = self.size;
        ((x as u32) < width && (y as u32) < height)
            .then(|| y as usize * width as usize + x as usize)
    }

    fn place_of(&self, index: usize) -> Place {
        let width = self.size[0] as usize;
        [(index % width) as i32, (index / width) as i32]
    }

    fn checked_index(&self, place: Place) -> Result<usize> {
        let ([x, y], [width, height]) = (place, self.size);
        self.index(place).ok_or_else(|| {
            crate::Error::new(format_args!(
                "cell {x},{y} is outside the {width}x{height} map"
            ))
        })
    }

    /// The cell, if it is a block that stands in its own place.
    fn standing_block(&self, place: Place) -> Option<&Cell> {
        self.index(place)
            .map(|index| &self.cells[index])
            .filter(|cell| cell.is_block && !self.slides.contains_key(&place))
    }

    /// The cell, or for a place off the map the nearest one.
    #[inline]
    pub(crate) fn nearest_cell(&self, place: Place) -> &Cell {
        let [x, y] = [0, 1].map(|axis| place[axis].clamp(0, self.size[axis] as i32 - 1) as usize);
        &self.cells[y * self.size[0] as usize + x]
    }

    fn resolve_around(&mut self, place: Place) {
        self.resolve(place);
        for side in Side::ALL {
            self.resolve(moved(place, side, 1));
        }
    }

    /// Resolves the one or two cells that a sliding block overlaps.
    fn resolve_slide(&mut self, home: Place, slide: Option<(Side, i32)>) {
        if let Some((side, distance)) = slide {
            let whole = distance / TILE as i32;
            self.resolve(moved(home, side, whole));
            if distance % TILE as i32 != 0 {
                self.resolve(moved(home, side, whole + 1));
            }
        }
    }
}

/// The place `steps` cells toward `side`.
#[inline]
pub(crate) fn moved([x, y]: Place, side: Side, steps: i32) -> Place {
    let [dx, dy] = side.step();
    [x + dx * steps, y + dy * steps]
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Scene")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
