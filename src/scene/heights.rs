//! How high the things in each cell are, and how lifts and sliding blocks change that.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::obstacles::{Area, LightEdit};
use super::{Cell, Place, Scene, TextureId};
use crate::error::{Result, refuse, within};
use crate::fixed::{height_in_tiles, quantise_height};
use crate::journal::{Journal, Table};
use crate::limits;
use crate::records::{
    ENDLESS, HAS_INNER_FACES, HAS_SLAB, HEIGHT_BITS, HeightCell, IS_HOLLOW, NO_FACE, NO_SURFACE,
    pack, pack_surface, surface_height,
};

/// How high a door or an inner face is under the sky.
const WALL_UNDER_SKY: i32 = 1 << HEIGHT_BITS;

/// A cell's heights as they are now, Q.10.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub ground: i32,
    /// [`ENDLESS`] if there is no roof.
    pub ceiling: i32,
    /// The roof's. [`ENDLESS`] if there is no roof, or it has no top.
    pub top: i32,
    /// Where inner faces end, or the faces of a see-through block.
    pub wall_top: i32,
    /// Where a door or a sliding block ends.
    pub slab_top: i32,
}

impl Shape {
    #[inline]
    pub fn of(cell: &HeightCell) -> Self {
        Self {
            ground: surface_height(cell.ground),
            ceiling: surface_height(cell.ceiling),
            top: surface_height(cell.roof),
            wall_top: cell.wall_top,
            slab_top: surface_height(cell.slab_top),
        }
    }
}

/// How many there are of each value, which gives the least and the greatest after any edit.
#[derive(Clone, Default)]
pub struct Census(BTreeMap<i32, u32>);

impl Census {
    pub fn add(&mut self, value: i32, count: u32) {
        *self.0.entry(value).or_default() += count;
    }

    pub fn replace(&mut self, old: i32, new: i32) {
        if old != new {
            self.add(new, 1);
            if let Some(count) = self.0.remove(&old).filter(|&count| count > 1) {
                self.0.insert(old, count - 1);
            }
        }
    }

    pub fn least(&self) -> i32 {
        self.0.keys().next().copied().unwrap_or_default()
    }

    pub fn greatest(&self) -> i32 {
        self.0.keys().next_back().copied().unwrap_or_default()
    }
}

/// What a scene keeps of heights, besides its cells.
#[derive(Clone)]
pub struct Heights {
    /// Where the floors of lifts are, Q.10.
    lifts: BTreeMap<Place, i32>,
    /// The cells that are not flat.
    uneven: usize,
    /// The floors along the map's edge, as surfaces. Signed, they sort by height.
    edge_floors: Census,
    /// The places whose [`HeightCell`] may have changed.
    pub edits: Journal<Place>,
    /// Each cell's [`HeightCell`], once a query has needed them. The box keeps `Scene` free of
    /// interior mutability of its own.
    table: Box<OnceLock<Table<HeightCell>>>,
}

impl Heights {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let inner_cells = width.saturating_sub(2) * height.saturating_sub(2);
        let mut edge_floors = Census::default();
        edge_floors.add(floor_of(&Cell::open()) as i32, width * height - inner_cells);
        Self {
            lifts: BTreeMap::new(),
            uneven: 0,
            edge_floors,
            edits: Journal::default(),
            table: Box::default(),
        }
    }
}

fn floor_of(cell: &Cell) -> u32 {
    pack_surface(cell.floor_height.fixed(), cell.floor.number())
}

fn number_of(texture: Option<TextureId>) -> u32 {
    texture.map_or(NO_FACE, TextureId::number)
}

impl Scene {
    /// Whether the scene is more than one storey from 0 to 1: a cell has other heights, or a lift
    /// has been set.
    pub fn has_heights(&self) -> bool {
        self.heights.uneven > 0 || !self.heights.lifts.is_empty()
    }

    /// The height of what one stands on in a cell, or `None` off the map. Unlike
    /// [`Cell::ground_height`], it follows a lift, and is the floor where a block has slid away.
    pub fn ground_height(&self, x: i32, y: i32) -> Option<f64> {
        let cell = self.cell(x, y)?;
        Some(match self.standing_block([x, y]) {
            Some(block) => block.ground_height(),
            None => height_in_tiles(self.floor_now([x, y], &cell)),
        })
    }

    /// Moves the floor of an open cell to a height, at most that of its ceiling. The pictures on
    /// its sides move with it. [`cell`](Self::cell) still gives the cell as it was set.
    ///
    /// ```
    /// let mut scene = gridcast::Scene::new(4, 4)?;
    /// scene.set_lift(2, 2, 0.25)?;
    /// assert_eq!(scene.ground_height(2, 2), Some(0.25));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn set_lift(&mut self, x: i32, y: i32, height: f64) -> Result<()> {
        let cell = self.cells[self.checked_index([x, y])?];
        if cell.is_block {
            refuse!("cell {x},{y} is a block, and has no floor to lift");
        }
        let what = format!("the height of the lift in cell {x},{y}");
        let height = quantise_height(within(&what, height, -limits::HEIGHT..=limits::HEIGHT)?);
        let tiles = height_in_tiles(height);
        if let Some(ceiling) = cell.ceiling_height().filter(|&ceiling| ceiling < tiles) {
            refuse!("{what} is {tiles}, which is above its ceiling at {ceiling}");
        }
        self.reshape([x, y], |scene| {
            if scene.heights.lifts.insert([x, y], height) != Some(height) {
                scene.note_heights([x, y]);
            }
        });
        Ok(())
    }

    /// Takes note that a place's [`HeightCell`] may have changed.
    pub(super) fn note_heights(&mut self, place: Place) {
        self.heights.edits.record(place);
        if let Some(index) = self
            .index(place)
            .filter(|_| self.heights.table.get().is_some())
        {
            let cell = self.height_cell(place);
            if let Some(table) = self.heights.table.get_mut() {
                table.set(index, cell);
            }
        }
    }

    /// The [`HeightCell`] of each cell of the map, by rows.
    pub(crate) fn height_cells(&self) -> Vec<HeightCell> {
        let [width, height] = self.size.map(|side| side as i32);
        let places = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        places.map(|place| self.height_cell(place)).collect()
    }

    /// The same, for queries. It is made when it is first asked for, and then follows each edit.
    #[inline]
    pub(crate) fn height_table(&self) -> &Table<HeightCell> {
        self.heights
            .table
            .get_or_init(|| self.height_cells().into())
    }

    /// Makes an edit to a place, and notes what its new heights mean for light.
    pub(super) fn reshape(&mut self, place: Place, edit: impl FnOnce(&mut Self)) {
        let (shape, outside) = (self.shape(place), surface_height(self.outside()));
        edit(self);
        if surface_height(self.outside()) != outside {
            self.light_edits = Journal::default();
        } else if self.shape(place) != shape {
            self.light_edits.record(LightEdit::Ambient(place));
            self.light_edits
                .record(LightEdit::Shadow(place, Area::of_cell(place)));
        }
    }

    /// Takes note that one cell has taken the place of another.
    pub(super) fn count_heights(&mut self, place: Place, old: &Cell, new: &Cell) {
        let heights = &mut self.heights;
        heights.lifts.remove(&place);
        heights.uneven = heights.uneven + usize::from(old.is_flat()) - usize::from(new.is_flat());
        if (0..2).any(|axis| place[axis] == 0 || place[axis] == self.size[axis] as i32 - 1) {
            heights
                .edge_floors
                .replace(floor_of(old) as i32, floor_of(new) as i32);
        }
    }

    /// The surface of the plain around the map: the lowest floor along its edge.
    pub(crate) fn outside(&self) -> u32 {
        self.heights.edge_floors.least() as u32
    }

    fn floor_now(&self, place: Place, cell: &Cell) -> i32 {
        let lift = self.heights.lifts.get(&place);
        lift.copied().unwrap_or(cell.floor_height.fixed())
    }

    /// The heights of any place, on the map or off it.
    pub(crate) fn shape(&self, place: Place) -> Shape {
        Shape::of(&self.height_cell(place))
    }

    /// A place as rays see it. Of its neighbours it knows only a block that slides into it.
    pub(crate) fn height_cell(&self, place: Place) -> HeightCell {
        let Some(cell) = self.index(place).map(|index| &self.cells[index]) else {
            return HeightCell::outside(self.outside());
        };
        let obstacles = self.obstacles(place);
        let mut stack = if obstacles.is_opaque {
            self.solid_block(cell)
        } else {
            self.open_space(place, cell, obstacles.is_block)
        };
        stack.sides = pack(number_of(cell.sides), number_of(cell.roof_sides));
        stack.slab_foot = surface_height(stack.ground);
        stack.slab_top = pack_surface(stack.wall_top, NO_FACE);
        if obstacles.has_slab {
            stack.contents |= HAS_SLAB;
            stack.slab = self.ray_map.cells[self.ray_map.index(place)].slab;
            if let Some((block, _)) = self.sliding_block_in(place) {
                let lid = self.is_opaque(block).then(|| block.lid());
                stack.slab_foot = block.floor_height.fixed();
                stack.slab_top = pack_surface(block.wall_top.fixed(), number_of(lid));
            }
        }
        stack
    }

    fn solid_block(&self, block: &Cell) -> HeightCell {
        let [ceiling, roof] = block
            .ceiling_height()
            .map_or([NO_SURFACE; 2], |_| roof_of(block));
        HeightCell {
            ground: pack_surface(block.wall_top.fixed(), block.lid().number()),
            ceiling,
            roof,
            faces: self.faces_of(block),
            anchor: block.floor_height.fixed(),
            wall_top: block.wall_top.fixed(),
            ..HeightCell::default()
        }
    }

    /// An open cell, the home of a block that has slid away, or a see-through block, which is hollow.
    fn open_space(&self, place: Place, cell: &Cell, is_hollow: bool) -> HeightCell {
        let floor = self.floor_now(place, cell);
        let [ceiling, roof] = roof_of(cell);
        let has_inner_faces = !cell.is_block && cell.faces != [None; 4];
        let (contents, faces) = match (is_hollow, has_inner_faces) {
            (true, _) => (IS_HOLLOW, self.faces_of(cell)),
            (_, true) => (HAS_INNER_FACES, self.faces_of(cell)),
            _ => (0, [NO_FACE; 2]),
        };
        HeightCell {
            ground: pack_surface(floor, cell.floor.number()),
            ceiling,
            roof,
            contents,
            faces,
            anchor: floor - cell.floor_height.fixed(),
            wall_top: match cell.ceiling {
                _ if is_hollow => cell.wall_top.fixed().min(surface_height(ceiling)),
                Some(_) => surface_height(ceiling),
                None => floor + WALL_UNDER_SKY,
            },
            ..HeightCell::default()
        }
    }
}

/// The surfaces of a cell's ceiling and of its roof's top.
pub fn roof_of(cell: &Cell) -> [u32; 2] {
    let Some(ceiling) = cell.ceiling else {
        return [NO_SURFACE; 2];
    };
    let above = cell.roof.unwrap_or(ceiling);
    [
        pack_surface(cell.ceiling_height.fixed(), ceiling.number()),
        cell.roof_top
            .map_or(NO_SURFACE, |top| pack_surface(top.fixed(), above.number())),
    ]
}

/// The height that nothing in a cell reaches above. It is [`ENDLESS`] under a roof with no top.
pub fn reach_of(cell: &HeightCell) -> i32 {
    let has_roof = surface_height(cell.ceiling) != ENDLESS;
    let has_walls = cell.contents != 0;
    let roof = has_roof.then_some(surface_height(cell.roof));
    let walls = has_walls.then_some(cell.wall_top.max(surface_height(cell.slab_top)));
    let over_ground = roof.into_iter().chain(walls);
    over_ground.fold(surface_height(cell.ground), i32::max)
}
