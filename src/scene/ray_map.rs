//! Resolves blocks, inner faces, doors and sliding blocks into the two tables that rays walk.

use std::collections::BTreeMap;

use super::obstacles::Obstacles;
use super::{Cell, Place, Scene, Side, TextureId, moved};
use crate::fixed::TILE;
use crate::journal::Table;
use crate::records::{
    DOOR_TO_EAST_OR_SOUTH, DOOR_TO_WEST_OR_NORTH, MapCell, NO_FACE, NO_SLAB, OPEN_SKY, Slab,
    is_see_through, is_solid, pack, pack_faces, plane_of, unpack,
};

const ONE: i32 = TILE as i32;
/// A door's own plane is in shadow, as a sliding block's is, so light is read this far in front, Q.20.
const SLAB_LIGHT_OFFSET: u32 = TILE / 8;
/// The least step back into the open cell, where a block's other faces take their light too, Q.20.
const BACKING_LIGHT_OFFSET: u32 = 1;

#[derive(Clone)]
pub struct RayMap {
    /// In cells, with the padding.
    pub size: [u32; 2],
    pub cells: Table<MapCell>,
    pub slabs: Table<Slab>,
    unused_slabs: Vec<u32>,
    /// How many cells have each pair of floor and ceiling.
    plane_counts: BTreeMap<u32, u32>,
    see_through_faces: usize,
}

impl RayMap {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let planes = planes_of(&Cell::open());
        let size = [width + 2, height + 2];
        Self {
            size,
            cells: vec![
                MapCell {
                    planes,
                    ..MapCell::default()
                };
                (size[0] * size[1]) as usize
            ]
            .into(),
            slabs: Table::default(),
            unused_slabs: Vec::new(),
            plane_counts: BTreeMap::from([(planes, width * height)]),
            see_through_faces: 0,
        }
    }

    /// Where a cell of the map or its padding is in `cells`.
    #[inline]
    pub fn index(&self, [x, y]: Place) -> usize {
        (y + 1) as usize * self.size[0] as usize + (x + 1) as usize
    }

    /// The slab in a cell of the map or its padding.
    #[inline]
    pub fn slab_in(&self, place: Place) -> Option<&Slab> {
        let index = self.cells[self.index(place)].slab.checked_sub(1)?;
        Some(&self.slabs[index as usize])
    }

    /// The floor and ceiling, if every cell has the same.
    pub fn shared_planes(&self) -> Option<[u32; 2]> {
        self.plane_counts
            .keys()
            .next()
            .filter(|_| self.plane_counts.len() == 1)
            .map(|&planes| unpack(planes))
    }

    pub fn has_sky(&self) -> bool {
        // The ceiling is the high half, so an open one sorts first.
        self.plane_counts
            .keys()
            .next()
            .is_some_and(|&lowest| plane_of(lowest, true) == OPEN_SKY)
    }

    pub fn has_see_through(&self) -> bool {
        self.see_through_faces > 0
    }

    fn see_through_in(&self, cell: MapCell) -> usize {
        let slab = cell
            .slab
            .checked_sub(1)
            .map_or([NO_FACE; 2], |slab| self.slabs[slab as usize].faces);
        cell.faces
            .into_iter()
            .chain(slab)
            .flat_map(unpack)
            .filter(|&face| is_see_through(face))
            .count()
    }

    fn store(&mut self, place: Place, faces: [u32; 2], planes: Option<u32>, slab: Option<Slab>) {
        let index = self.index(place);
        let old = self.cells[index];
        self.see_through_faces -= self.see_through_in(old);
        let mut new = MapCell {
            faces,
            planes: planes.unwrap_or(old.planes),
            slab: NO_SLAB,
        };
        if old.slab != NO_SLAB {
            self.unused_slabs.push(old.slab);
        }
        if let Some(slab) = slab {
            new.slab = self
                .unused_slabs
                .pop()
                .unwrap_or(self.slabs.len() as u32 + 1);
            self.slabs.set(new.slab as usize - 1, slab);
        }
        if new.planes != old.planes {
            *self.plane_counts.entry(new.planes).or_default() += 1;
            if *self
                .plane_counts
                .entry(old.planes)
                .and_modify(|count| *count -= 1)
                .or_default()
                == 0
            {
                self.plane_counts.remove(&old.planes);
            }
        }
        self.cells.set(index, new);
        self.see_through_faces += self.see_through_in(new);
    }
}

fn planes_of(cell: &Cell) -> u32 {
    pack(
        cell.floor.number(),
        cell.ceiling.map_or(OPEN_SKY, TextureId::number),
    )
}

/// The north-west corner of a cell, in padded Q.20.
pub(super) fn corner(place: Place) -> [i32; 2] {
    place.map(|at| (at + 1) * ONE)
}

impl Scene {
    /// Brings one cell of the map or its padding up to date.
    pub(super) fn resolve(&mut self, place: Place) {
        let cell = self.cell(place[0], place[1]);
        let sides =
            Side::ALL.map(|side| [self.inner_face(place, side), self.face_beyond(place, side)]);
        let faces = sides.map(|[inner, beyond]| if inner == NO_FACE { beyond } else { inner });
        let backing = self.backing_slab(place);
        let moving = self
            .sliding_slab(place)
            .or_else(|| self.door_slab(place, cell?))
            .filter(|_| backing.is_none());

        let block = self.standing_block(place);
        let hollow = block.filter(|block| !self.is_opaque(block));
        let obstacles = Obstacles {
            panels: Side::ALL.map(|side| {
                is_solid(sides[side as usize][0]) || is_solid(self.face_of(hollow, side))
            }),
            walls: sides.map(|faces| faces.into_iter().any(is_solid)),
            is_block: block.is_some(),
            is_opaque: block.is_some() && hollow.is_none(),
            has_slab: moving.is_some(),
        };
        self.set_obstacles(place, obstacles, moving);
        let planes = cell.as_ref().map(planes_of);
        self.ray_map
            .store(place, pack_faces(faces), planes, backing.or(moving));
        self.note_heights(place);
    }

    /// Whether none of a block's faces has holes.
    pub(crate) fn is_opaque(&self, block: &Cell) -> bool {
        let has_holes = |&texture: &TextureId| self.atlas.has_holes(texture);
        !block.faces.iter().flatten().any(has_holes)
    }

    fn face_of(&self, cell: Option<&Cell>, side: Side) -> u32 {
        cell.and_then(|cell| cell.face(side))
            .map_or(NO_FACE, |texture| self.atlas.face(texture))
    }

    fn inner_face(&self, [x, y]: Place, side: Side) -> u32 {
        self.face_of(self.cell(x, y).filter(|cell| !cell.is_block).as_ref(), side)
    }

    /// The face that the next cell's block turns toward this one.
    fn face_beyond(&self, place: Place, side: Side) -> u32 {
        self.face_of(self.standing_block(moved(place, side, 1)), side.opposite())
    }

    /// Stops the rays that come through the holes of a neighbour's inner face, which has taken the
    /// place of the block's own.
    fn backing_slab(&self, place: Place) -> Option<Slab> {
        let block = self.standing_block(place)?;
        let faces = Side::ALL.map(|side| {
            let cover = self.inner_face(moved(place, side, 1), side.opposite());
            self.face_of(is_see_through(cover).then_some(block), side)
        });
        let slab = Slab {
            faces: pack_faces(faces),
            light_offset: BACKING_LIGHT_OFFSET,
            ..clipped(corner(place), place)?
        };
        (faces != [NO_FACE; 4]).then_some(slab)
    }

    fn door_slab(&self, place: Place, cell: Cell) -> Option<Slab> {
        let (slides, texture) = cell.door()?;
        let open = self.openings.get(&place).copied().unwrap_or(0);
        let origin = moved(corner(place), slides, open);
        let across = usize::from(slides.step()[1] == 0);
        let mut slab = clipped(origin, place)?;
        slab.low[across] += ONE / 2;
        slab.high[across] = slab.low[across];
        slab.faces = pack_faces([self.atlas.face(texture); 4]);
        slab.door = if matches!(slides, Side::East | Side::South) {
            DOOR_TO_EAST_OR_SOUTH
        } else {
            DOOR_TO_WEST_OR_NORTH
        };
        Some(slab)
    }

    /// The block that has slid over a place, and the part of it that lies there.
    pub(super) fn sliding_block_in(&self, place: Place) -> Option<(&Cell, Slab)> {
        let (home, slab) = self.slide_over(place)?;
        Some((&self.cells[self.index(home)?], slab))
    }

    /// The same, with the cell that the block has slid from.
    pub(crate) fn slide_over(&self, place: Place) -> Option<(Place, Slab)> {
        self.slides.iter().find_map(|(&home, &(side, distance))| {
            Some((home, clipped(moved(corner(home), side, distance), place)?))
        })
    }

    fn sliding_slab(&self, place: Place) -> Option<Slab> {
        self.sliding_block_in(place).map(|(block, slab)| Slab {
            faces: self.faces_of(block),
            ..slab
        })
    }

    /// A cell's own four faces, packed.
    pub(super) fn faces_of(&self, cell: &Cell) -> [u32; 2] {
        pack_faces(Side::ALL.map(|side| self.face_of(Some(cell), side)))
    }
}

/// The part of the unit square at `origin` that lies in a cell, if any does.
fn clipped(origin: [i32; 2], place: Place) -> Option<Slab> {
    let cell = corner(place);
    let low = [0, 1].map(|axis| origin[axis].max(cell[axis]));
    let high = [0, 1].map(|axis| origin[axis].min(cell[axis]) + ONE);
    (low[0] < high[0] && low[1] < high[1]).then_some(Slab {
        low,
        high,
        origin,
        light_offset: SLAB_LIGHT_OFFSET,
        ..Slab::default()
    })
}
