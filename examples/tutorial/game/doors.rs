use std::collections::BTreeMap;

use gridcast::{Camera, Error, Ray, Scene, Surface};

use super::TICK;

/// How far away a door can be opened from, in tiles.
const REACH: f64 = 1.5;
const SECONDS_TO_OPEN: f64 = 0.6;

/// For the cell of each door that has been pushed, how far open it is, from 0 to 1.
#[derive(Default)]
pub struct Doors(BTreeMap<[i32; 2], f64>);

impl Doors {
    pub fn push(&mut self, scene: &Scene, camera: Camera) -> Result<(), Error> {
        let hit = scene.cast_ray(Ray::ahead(camera).with_range(REACH), &[])?;
        if let Some(door) = hit.filter(|hit| hit.surface() == Surface::Door) {
            self.0.entry(door.cell()).or_insert(0.0);
        }
        Ok(())
    }

    pub fn slide(&mut self, scene: &mut Scene) -> Result<(), Error> {
        for (&[x, y], open) in self.0.iter_mut().filter(|(_, open)| **open < 1.0) {
            *open = (*open + TICK / SECONDS_TO_OPEN).min(1.0);
            scene.set_door(x, y, *open)?;
        }
        Ok(())
    }
}
