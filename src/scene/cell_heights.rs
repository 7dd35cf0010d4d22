//! The heights of a [`Cell`], and the textures that only heights bring into sight.

use super::{Cell, Side, TextureId};
use crate::error::{Result, refuse, within};
use crate::fixed::{height_in_tiles, quantise_height};
use crate::limits;

/// A height as it was given, as the bits of an `f32`. One in range is rounded to Q.10.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Height(u32);

impl Height {
    pub const FLOOR: Self = Self(0.0_f32.to_bits());
    pub const CEILING: Self = Self(1.0_f32.to_bits());

    fn new(tiles: f64) -> Self {
        let rounded = if tiles.abs() <= limits::HEIGHT {
            height_in_tiles(quantise_height(tiles))
        } else {
            tiles
        };
        Self((rounded as f32).to_bits())
    }

    #[inline]
    fn tiles(self) -> f64 {
        f32::from_bits(self.0).into()
    }

    /// Q.10.
    #[inline]
    pub fn fixed(self) -> i32 {
        quantise_height(self.tiles())
    }
}

impl std::fmt::Debug for Height {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.tiles().fmt(formatter)
    }
}

/// # Heights
///
/// A cell is *ground*, solid from far below up to its floor, and perhaps a *roof*, solid from its
/// ceiling up to its top. A block is ground that is high. Heights are in tiles, from -32 to 32, to
/// the nearest 1/1024, and none is measured from another.
///
/// ```
/// use gridcast::{Cell, Scene, Texture};
/// let mut scene = Scene::new(8, 8)?;
/// let stone = scene.add_texture(Texture::solid([150, 150, 140]))?;
/// let tower = Cell::block(stone).with_top(4.0);
/// let step = Cell::open().with_floor_height(0.25).with_ceiling(None);
/// let bridge = Cell::open().with_ceiling(stone).with_ceiling_height(2.0).with_top(2.5);
/// for (x, cell) in (0..).zip([tower, step, bridge]) {
///     scene.set_cell(x, 3, cell)?;
/// }
/// # Ok::<(), gridcast::Error>(())
/// ```
impl Cell {
    /// Sets the floor's height, which is otherwise 0. The pictures on a block's faces stand on it.
    pub fn with_floor_height(self, height: f64) -> Self {
        Self {
            floor_height: Height::new(height),
            ..self
        }
    }

    /// Sets the ceiling's height, which is otherwise 1. Doors and inner faces reach up to it.
    /// Under the sky it means nothing, and they are one tile high.
    pub fn with_ceiling_height(self, height: f64) -> Self {
        Self {
            ceiling_height: Height::new(height),
            ..self
        }
    }

    /// Sets the height of a block's top, which is otherwise 1. On an open cell it is
    /// [`with_roof_top`](Self::with_roof_top).
    pub fn with_top(self, height: f64) -> Self {
        if !self.is_block {
            return self.with_roof_top(height);
        }
        Self {
            wall_top: Height::new(height),
            ..self
        }
    }

    /// Sets the height of the roof's top, which makes a bridge or a lintel of it. Otherwise the
    /// roof goes up out of sight. A block has a roof if its ceiling is above its own top. If it is
    /// level with that top, the roof rests on the block, given a top or sides of its own.
    pub fn with_roof_top(self, height: f64) -> Self {
        Self {
            roof_top: Some(Height::new(height)),
            ..self
        }
    }

    /// Sets what is seen from above. Otherwise a roof's top shows its ceiling, and a block's top
    /// shows its north face.
    pub fn with_roof(self, texture: TextureId) -> Self {
        Self {
            roof: Some(texture),
            ..self
        }
    }

    /// Sets the sides of a step, a lift or a pit. Between two floors, the higher one's sides
    /// show, or else the lower one's, or else the higher floor itself.
    pub fn with_sides(self, texture: TextureId) -> Self {
        Self {
            sides: Some(texture),
            ..self
        }
    }

    /// Sets the sides of the roof. Otherwise they show a block's faces, or else the roof sides of
    /// the cell that they are seen from, or else the ceiling.
    pub fn with_roof_sides(self, texture: TextureId) -> Self {
        Self {
            roof_sides: Some(texture),
            ..self
        }
    }

    /// The floor's height.
    pub fn floor_height(&self) -> f64 {
        self.floor_height.tiles()
    }

    /// The height of what one stands on: a block's top, or else the floor.
    pub fn ground_height(&self) -> f64 {
        if self.is_block {
            self.wall_top.tiles()
        } else {
            self.floor_height()
        }
    }

    /// The ceiling's height, or `None` under the sky and on a block that reaches its ceiling.
    pub fn ceiling_height(&self) -> Option<f64> {
        let ceiling = self.ceiling.map(|_| self.ceiling_height.tiles())?;
        let is_built_over = self.roof_top.is_some() || self.roof_sides.is_some();
        let ground = self.ground_height();
        (!self.is_block || ceiling > ground || (ceiling == ground && is_built_over))
            .then_some(ceiling)
    }

    /// The height of a block's top. For an open cell it is [`roof_top`](Self::roof_top).
    pub fn top(&self) -> Option<f64> {
        if self.is_block {
            Some(self.ground_height())
        } else {
            self.roof_top()
        }
    }

    /// The height of the roof's top, or `None` if there is no roof or it goes up out of sight.
    pub fn roof_top(&self) -> Option<f64> {
        self.ceiling_height().and(self.roof_top).map(Height::tiles)
    }

    /// What [`with_roof`](Self::with_roof) set.
    pub fn roof(&self) -> Option<TextureId> {
        self.roof
    }

    /// What [`with_sides`](Self::with_sides) set.
    pub fn sides(&self) -> Option<TextureId> {
        self.sides
    }

    /// What [`with_roof_sides`](Self::with_roof_sides) set.
    pub fn roof_sides(&self) -> Option<TextureId> {
        self.roof_sides
    }

    /// The texture on a block's top.
    pub(super) fn lid(&self) -> TextureId {
        self.roof.or(self.face(Side::North)).unwrap_or(self.floor)
    }

    /// Whether the cell is one storey, from 0 to 1.
    pub(super) fn is_flat(&self) -> bool {
        let is_roof_flat = self.ceiling_height == Height::CEILING && self.roof_top.is_none();
        self.floor_height == Height::FLOOR
            && self.wall_top == Height::CEILING
            && (self.ceiling.is_none() || is_roof_flat)
    }

    pub(super) fn check_heights(&self) -> Result<()> {
        let floor = ("the floor", Some(self.floor_height));
        let block = ("the block's top", self.is_block.then_some(self.wall_top));
        let ceiling = ("the ceiling", self.ceiling.map(|_| self.ceiling_height));
        let roof = ("the roof's top", self.ceiling.and(self.roof_top));
        for (what, height) in [floor, block, ceiling, roof] {
            if let Some(height) = height {
                let most = limits::HEIGHT as f32;
                within(what, f32::from_bits(height.0), -most..=most)?;
            }
        }
        for pair in [(floor, block), (floor, ceiling), (ceiling, roof)] {
            if let ((lower, Some(low)), (upper, Some(high))) = pair
                && high.tiles() < low.tiles()
            {
                let (low, high) = (low.tiles(), high.tiles());
                refuse!("{upper} is at {high}, which is under {lower} at {low}");
            }
        }
        Ok(())
    }
}
