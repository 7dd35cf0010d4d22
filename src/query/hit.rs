//! What a ray has hit, or a pixel shows.

use super::UP;
use crate::scene::{Place, moved};
use crate::{Scene, Side};

/// The kind of thing that a [`Hit`] is on.
///
/// ```
/// use gridcast::{Camera, Ray, Scene, Surface};
/// let scene = Scene::from_text("#>.D#")?;
/// let hit = scene.cast_ray(Ray::ahead(Camera::at(1.5, 0.5)), &[])?;
/// assert_eq!(hit.map(|hit| hit.surface()), Some(Surface::Door));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Surface {
    /// The side of a block, a step or a roof, or an inner face.
    Wall,
    /// A door, or a fence.
    Door,
    /// What is seen from above: a floor, or the top of a block or a roof.
    Floor,
    /// The underside of a roof.
    Ceiling,
    /// One of the bodies given to [`Scene::cast_ray`], by its index.
    Body(usize),
    /// One of the sprites of the view given to [`Scene::pick`], by its index.
    Sprite(usize),
}

/// What [a ray](Scene::cast_ray) has hit, or [a pixel](Scene::pick) shows.
///
/// ```
/// use gridcast::{Camera, Ray, Scene, Side, Surface};
/// let scene = Scene::from_text("#>..#")?;
/// let hit = scene.cast_ray(Ray::ahead(Camera::at(1.5, 0.5)), &[])?.expect("a wall is ahead");
/// assert_eq!((hit.surface(), hit.cell(), hit.side()), (Surface::Wall, [4, 0], Some(Side::West)));
/// assert_eq!((hit.point(), hit.normal()), ([4.0, 0.5, 0.5], [-1.0, 0.0, 0.0]));
/// assert_eq!((hit.distance(), hit.depth()), (2.5, 2.5));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    pub(super) face: Face,
    pub(super) point: [f64; 3],
    pub(super) normal: [f64; 3],
    pub(super) distance: f64,
    pub(super) depth: f64,
}

impl Hit {
    /// What kind of thing it is.
    pub fn surface(&self) -> Surface {
        self.face.surface
    }

    /// The cell to edit if the thing is to change. For a block that has slid, that is the cell that
    /// it slid from. For a body or a sprite, it is the cell that it stands in. A floor may be off the map.
    pub fn cell(&self) -> [i32; 2] {
        self.face.cell
    }

    /// Which side of the wall's cell, the door or the body it is on. A wall's picture is the
    /// [`face`](crate::Cell::face) of that side. Floors, ceilings and sprites have none.
    pub fn side(&self) -> Option<Side> {
        self.face.side
    }

    /// x, y and the height, in tiles.
    pub fn point(&self) -> [f64; 3] {
        self.point
    }

    /// The unit vector that points out of the surface, on the side that was hit.
    pub fn normal(&self) -> [f64; 3] {
        self.normal
    }

    /// How far the point is from the ray's origin or the eye, in a straight line.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// For a pixel, its [`Frame::depth`](crate::Frame::depth). For a ray, the [`distance`](Self::distance).
    pub fn depth(&self) -> f64 {
        self.depth
    }
}

/// A surface, and whose it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Face {
    pub surface: Surface,
    pub cell: Place,
    pub side: Option<Side>,
}

impl Face {
    #[inline]
    pub fn plane(surface: Surface, cell: Place) -> Self {
        let side = None;
        Self {
            surface,
            cell,
            side,
        }
    }

    /// One of a cell's own walls.
    #[inline]
    pub fn wall(cell: Place, side: Side) -> Self {
        Self {
            surface: Surface::Wall,
            cell,
            side: Some(side),
        }
    }

    /// The wall that the next cell turns toward one who leaves `cell` by the side `ahead`.
    #[inline]
    pub fn wall_beyond(cell: Place, ahead: Side) -> Self {
        Self::wall(moved(cell, ahead, 1), ahead.opposite())
    }

    /// A side of the door or the block that lies in a cell.
    pub fn of_slab(scene: &Scene, cell: Place, side: Side) -> Self {
        match scene.slide_over(cell) {
            Some((home, _)) if scene.obstacles(cell).has_slab => Self::wall(home, side),
            _ if scene.nearest_cell(cell).is_block => Self::wall(cell, side),
            _ => Self {
                surface: Surface::Door,
                ..Self::wall(cell, side)
            },
        }
    }

    /// The top of the block that has slid into a cell.
    pub fn of_lid(scene: &Scene, cell: Place) -> Self {
        let home = scene.slide_over(cell).map_or(cell, |(home, _)| home);
        Self::plane(Surface::Floor, home)
    }
}

/// The normal of what is met by going along an axis, up it or down it.
#[inline]
pub fn normal_against(axis: usize, sign: i32) -> [f64; 3] {
    let part = |own: usize| if own == axis { f64::from(-sign) } else { 0.0 };
    [part(0), part(1), part(UP)]
}

/// The side that lies up or down the axis of x or y.
#[inline]
pub fn side_toward(axis: usize, sign: i32) -> Side {
    [[Side::West, Side::East], [Side::North, Side::South]][axis][usize::from(sign > 0)]
}
