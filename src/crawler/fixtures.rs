//! Pieces make all walls and floors alike, so what must be told apart is painted over them.

use super::painter::Canvas;
use super::table::Slot;
use crate::{Side, TextureId};

/// The share of a wall that a plaque leaves bare at its sides, and at its top and bottom.
const PLAQUE_MARGINS: [f64; 2] = [0.17, 0.09];
/// The share of a tile that is left bare around a floor's picture.
const FLOOR_MARGIN: f64 = 0.04;
const PLAQUE_OUTLINE: [u8; 4] = [14, 12, 16, 200];

/// Which walls and floors of a scene show their own pictures in a painted view.
#[derive(Clone, Copy)]
pub struct Fixtures<'a> {
    /// Whether this face of the block in this cell does.
    pub is_on_wall: &'a dyn Fn([i32; 2], Side) -> bool,
    /// Whether the floor of this cell does.
    pub is_on_floor: &'a dyn Fn([i32; 2]) -> bool,
}

impl Fixtures<'_> {
    pub(super) const NONE: Self = Self {
        is_on_wall: &|_, _| false,
        is_on_floor: &|_| false,
    };
}

impl Canvas<'_> {
    /// The middle of a wall's picture, a column at a time, where it would be on the whole wall.
    pub(super) fn plaque(&mut self, texture: TextureId, slot: Slot) {
        let [start, end] = self.table.ends(slot);
        let [width, height] = self.texture_size(texture);
        let [beside, above] = PLAQUE_MARGINS;
        let cut = (above * f64::from(height)) as u32;
        let columns = (0..self.table.size[0]).map(f64::from).filter_map(|x| {
            let (upright, along) = start.crossing(&end, x + 0.5)?;
            (beside..1.0 - beside)
                .contains(&along)
                .then_some((x, upright, along))
        });
        let columns = Vec::from_iter(columns);
        for (index, &(x, upright, along)) in columns.iter().enumerate() {
            let inset = above * upright.height();
            let (top, bottom) = (upright.top + inset, upright.bottom - inset);
            self.fill([x, top - 1.0, x + 1.0, bottom + 1.0], PLAQUE_OUTLINE);
            if index > 0 && index + 1 < columns.len() {
                let part = [(along * f64::from(width)) as u32, cut, 1, height - 2 * cut];
                self.shaded_part(texture, part, [x, top, x + 1.0, bottom], upright.light);
            }
        }
    }

    /// A floor's picture, a line at a time, with its top away from the player.
    pub(super) fn floor(&mut self, texture: TextureId, [column, row]: [usize; 2]) {
        let [width, height] = self.texture_size(texture);
        for y in (0..self.table.size[1]).map(f64::from) {
            let Some(ground) = self.table.ground_at(y + 0.5).filter(|it| it.is_floor) else {
                continue;
            };
            let into_tile = ground.depth - row as f64;
            if (FLOOR_MARGIN..1.0 - FLOOR_MARGIN).contains(&into_tile) {
                let [left, right] = [FLOOR_MARGIN, 1.0 - FLOOR_MARGIN]
                    .map(|across| ground.plane.upright(column as f64 + across).x);
                let part = [0, ((1.0 - into_tile) * f64::from(height)) as u32, width, 1];
                self.shaded_part(texture, part, [left, y, right, y + 1.0], ground.plane.light);
            }
        }
    }
}
