//! Keeps a scene's doors, pushwalls, lifts, switches and lights in step with the world.

use std::collections::BTreeSet;

use anyhow::Result;
use gridcast::{Cell, Level, Role, Scene};

use super::present::blend;
use crate::game::world::maths::{Tile, from_tiles, side_toward, tile_of};
use crate::game::world::{FULLY_OPEN, TICS_PER_TILE, World};
use crate::things::with_role;
use crate::work;

/// What has been done to one scene so far.
#[derive(Debug, Clone, Default)]
pub struct Scenery {
    /// How many pushwalls are drawn where they came to rest.
    settled_walls: usize,
    is_switch_thrown: bool,
    /// The doors that may be drawn ajar. Before the first frame, any may be.
    stirred_doors: Option<BTreeSet<usize>>,
}

impl Scenery {
    pub fn update(&mut self, level: &mut Level, world: &World, fraction: f64) -> Result<()> {
        self.update_walls(level, world, fraction)?;
        world.show_wires(level)?;
        for index in self.stirred_doors(world) {
            work::count(1);
            let door = &world.doors[index];
            let opening = blend(door.previous_opening, door.opening, fraction);
            let ([x, y], share) = (door.tile, opening / f64::from(FULLY_OPEN));
            level.scene_mut().set_door(x, y, share)?;
        }
        Ok(())
    }

    /// The doors that may have moved since this was last asked.
    pub fn stirred_doors(&mut self, world: &World) -> Vec<usize> {
        let stirred = (self.stirred_doors.replace(world.stirring_doors().clone()))
            .unwrap_or_else(|| (0..world.doors.len()).collect());
        stirred.union(world.stirring_doors()).copied().collect()
    }

    /// All but the doors.
    pub fn update_walls(&mut self, level: &mut Level, world: &World, fraction: f64) -> Result<()> {
        if let Some(tile @ [x, y]) = world.thrown_switch.filter(|_| !self.is_switch_thrown) {
            let switch = with_role(level, Role::Exit)
                .find(|thing| tile_of(from_tiles(thing.position())) == tile);
            if let Some(cell) = switch.and_then(|switch| switch.used_cell()) {
                level.scene_mut().set_cell(x, y, cell)?;
            }
            self.is_switch_thrown = true;
        }
        world.grid.relief.show_lifts(level, fraction)?;
        let scene = level.scene_mut();
        for (index, wall) in world.pushwalls.iter().enumerate().skip(self.settled_walls) {
            if let Some(earlier) = world.pushwalls[..index]
                .iter()
                .find(|earlier| earlier.rear() == wall.home)
            {
                move_block(scene, earlier.home, wall.home)?;
            }
            // The latest is still drawn between ticks, as it may have only just stopped.
            let is_settled = !wall.is_moving && index + 1 < world.pushwalls.len();
            let clock = blend(
                wall.previous_clock,
                wall.clock,
                if is_settled { 1.0 } else { fraction },
            );
            let side = side_toward(wall.axis, wall.sign);
            scene.slide_block(
                wall.home[0],
                wall.home[1],
                side,
                clock / f64::from(TICS_PER_TILE),
            )?;
            self.settled_walls += usize::from(is_settled && index == self.settled_walls);
        }
        Ok(())
    }
}

/// Gives a wall that stopped on another pushwall marker a new home, so that it can slide again.
fn move_block(scene: &mut Scene, [from_x, from_y]: Tile, [x, y]: Tile) -> Result<()> {
    if let Some(block) = scene.cell(from_x, from_y).filter(Cell::is_block) {
        scene.set_cell(
            from_x,
            from_y,
            Cell::open()
                .with_floor(block.floor())
                .with_ceiling(block.ceiling()),
        )?;
        scene.set_cell(x, y, block)?;
    }
    Ok(())
}
