use super::TextureId;
use super::cell_heights::Height;

/// A compass side of a cell. x grows east and y south.
///
/// ```
/// use gridcast::Side;
/// assert_eq!(Side::North.step(), [0, -1]);
/// assert_eq!(Side::North.opposite(), Side::South);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// Toward smaller y.
    North,
    /// Toward larger x.
    East,
    /// Toward larger y.
    South,
    /// Toward smaller x.
    West,
}

impl Side {
    /// All four, clockwise from north.
    pub const ALL: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

    /// The move to the neighbouring cell on this side.
    #[inline]
    pub fn step(self) -> [i32; 2] {
        [[0, -1], [1, 0], [0, 1], [-1, 0]][self as usize]
    }

    /// The side across the cell from this one.
    #[inline]
    pub fn opposite(self) -> Side {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// One square of a map: a solid block, or open space with a floor, a ceiling, and perhaps a door
/// and inner faces.
///
/// A wall whose texture has transparent texels is see-through.
///
/// ```
/// use gridcast::{Cell, Scene, Side, Texture};
/// let mut scene = Scene::new(8, 8)?;
/// let red = scene.add_texture(Texture::solid([200, 40, 40]))?;
/// scene.set_cell(3, 3, Cell::block(red))?;
/// scene.set_cell(4, 3, Cell::open().with_floor(red).with_face(Side::North, red))?;
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub(crate) is_block: bool,
    /// Outer faces of a block, inner faces of an open cell.
    pub(crate) faces: [Option<TextureId>; 4],
    pub(crate) floor: TextureId,
    pub(crate) ceiling: Option<TextureId>,
    pub(crate) door: Option<(Side, TextureId)>,
    pub(crate) light: [u8; 3],
    pub(super) floor_height: Height,
    pub(super) ceiling_height: Height,
    /// A block's top.
    pub(super) wall_top: Height,
    pub(super) roof_top: Option<Height>,
    pub(super) roof: Option<TextureId>,
    pub(super) sides: Option<TextureId>,
    pub(super) roof_sides: Option<TextureId>,
}

impl Cell {
    /// Open space with a grey floor and a darker ceiling, fully lit.
    pub fn open() -> Self {
        Self {
            is_block: false,
            faces: [None; 4],
            floor: TextureId::FLOOR,
            ceiling: Some(TextureId::CEILING),
            door: None,
            light: [255; 3],
            floor_height: Height::FLOOR,
            ceiling_height: Height::CEILING,
            wall_top: Height::CEILING,
            roof_top: None,
            roof: None,
            sides: None,
            roof_sides: None,
        }
    }

    /// A solid block with one texture on all four sides.
    pub fn block(texture: TextureId) -> Self {
        Self {
            is_block: true,
            faces: [Some(texture); 4],
            ..Self::open()
        }
    }

    /// Sets the wall on one side. A block shows it outward. An open cell shows it inward, as an
    /// *inner face*: it stops only rays that leave the cell, so it exists from one side alone.
    /// If it has holes, a block behind it shows through them.
    pub fn with_face(mut self, side: Side, texture: TextureId) -> Self {
        self.faces[side as usize] = Some(texture);
        self
    }

    /// Sets the floor. A block's floor shows when the block slides away or is see-through.
    pub fn with_floor(self, floor: TextureId) -> Self {
        Self { floor, ..self }
    }

    /// Sets the ceiling, or with `None` opens the cell to the scene's sky.
    pub fn with_ceiling(self, ceiling: impl Into<Option<TextureId>>) -> Self {
        Self {
            ceiling: ceiling.into(),
            ..self
        }
    }

    /// Stands a thin door on the centre line of an open cell. It slides toward `slides` as
    /// [`Scene::set_door`](super::Scene::set_door) opens it. Left shut, it serves as a fence or grille.
    pub fn with_door(self, slides: Side, texture: TextureId) -> Self {
        Self {
            door: Some((slides, texture)),
            ..self
        }
    }

    /// Sets the cell's own light, for views with lighting. White leaves textures as they are.
    pub fn with_light(self, light: [u8; 3]) -> Self {
        Self { light, ..self }
    }

    /// Whether the cell is a solid block.
    pub fn is_block(&self) -> bool {
        self.is_block
    }

    /// The outer face of a block, or the inner face of an open cell.
    pub fn face(&self, side: Side) -> Option<TextureId> {
        self.faces[side as usize]
    }

    /// The way the cell's door slides, and its texture.
    pub fn door(&self) -> Option<(Side, TextureId)> {
        self.door.filter(|_| !self.is_block)
    }

    /// The floor's texture.
    pub fn floor(&self) -> TextureId {
        self.floor
    }

    /// The ceiling's texture, or `None` under the sky.
    pub fn ceiling(&self) -> Option<TextureId> {
        self.ceiling
    }

    pub(crate) fn textures(&self) -> impl Iterator<Item = TextureId> {
        self.faces
            .into_iter()
            .chain([Some(self.floor), self.ceiling, self.door.map(|door| door.1)])
            .chain([self.roof, self.sides, self.roof_sides])
            .flatten()
    }
}
