//! Keeps the table of heights, which only a frame that is drawn by spans needs.

use crate::Scene;
use crate::journal::{Table, Version};
use crate::records::HeightCell;
use crate::scene::heights::{Census, reach_of};

#[derive(Default)]
pub struct HeightTable {
    /// For each cell of the map, with no padding.
    pub cells: Table<HeightCell>,
    reaches: Census,
    seen: Version,
}

impl HeightTable {
    /// Catches up with a scene. Only the cells that were edited are written.
    pub fn update(&mut self, scene: &Scene) {
        let edits = &scene.heights.edits;
        match edits.since(self.seen) {
            Some(places) => {
                for &place in places {
                    if let Some(index) = scene.index(place) {
                        let cell = scene.height_cell(place);
                        self.reaches
                            .replace(reach_of(&self.cells[index]), reach_of(&cell));
                        self.cells.set(index, cell);
                    }
                }
            }
            None => *self = Self::of(scene),
        }
        self.seen = edits.version();
    }

    fn of(scene: &Scene) -> Self {
        let cells = scene.height_cells();
        let mut reaches = Census::default();
        cells.iter().for_each(|cell| reaches.add(reach_of(cell), 1));
        Self {
            cells: cells.into(),
            reaches,
            seen: Version::default(),
        }
    }

    /// The height that nothing on the map reaches above.
    pub fn highest(&self) -> i32 {
        self.reaches.greatest()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Setup;
    use super::*;
    use crate::{Camera, Cell, Side, Texture, View};

    fn prepare(setup: &mut Setup, scene: &Scene) {
        let view = View::new(8, 8, Camera::at(0.5, 0.5));
        setup.prepare(scene, &view).unwrap();
    }

    #[test]
    fn only_a_scene_with_heights_has_a_table_and_a_lift_writes_one_cell_of_it() {
        let (mut scene, mut setup) = (Scene::new(5, 4).unwrap(), Setup::default());
        prepare(&mut setup, &scene);
        assert_eq!(setup.heights.cells.len(), 0);

        scene.set_lift(2, 1, 0.0).unwrap();
        prepare(&mut setup, &scene);
        let seen = setup.heights.cells.journal().version();
        let cells_seen = scene.ray_map.cells.journal().version();
        scene.set_lift(2, 1, 0.5).unwrap();
        prepare(&mut setup, &scene);
        let written = setup.heights.cells.journal().since(seen).unwrap();
        assert_eq!((written.len(), &written[0]), (1, &(7..8)));
        assert_eq!(scene.ray_map.cells.journal().version(), cells_seen);

        scene.set_cell(2, 1, Cell::open()).unwrap();
        prepare(&mut setup, &scene);
        assert_eq!(setup.heights.cells.len(), 0);
    }

    #[test]
    fn an_edited_table_equals_a_new_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut scene, mut table) = (Scene::new(5, 4).unwrap(), HeightTable::default());
        let textures = [[9; 4], [255; 4]].map(|texel| {
            let texture = Texture::from_rgba(1, 1, &texel).unwrap();
            scene.add_texture(texture).unwrap()
        });
        let mut made = 0;
        for _ in 0..3000 {
            let (x, y, height) = (random.i32(0..5), random.i32(0..4), random.f64() * 3.0);
            let (texture, side) = (textures[random.usize(..2)], Side::ALL[random.usize(..4)]);
            let open = Cell::open().with_ceiling(random.bool().then_some(texture));
            let edit = match random.u8(..7) {
                0 => scene.set_cell(x, y, Cell::block(texture).with_top(height)),
                1 => scene.set_cell(x, y, open.with_door(side, texture)),
                2 => scene.set_cell(x, y, open.with_face(side, texture)),
                3 => scene.set_cell(x, y, open.with_floor_height(-height).with_top(2.0)),
                4 => scene.set_lift(x, y, height),
                5 => scene.set_door(x, y, random.f64()),
                _ => scene.slide_block(x, y, side, (height - 1.0).max(0.0)),
            };
            made += usize::from(edit.is_ok());
            table.update(&scene);
            let new = HeightTable::of(&scene);
            assert_eq!(
                (&*table.cells, table.highest()),
                (&*new.cells, new.highest())
            );
        }
        assert!(made > 1500);
    }
}
