//! Where Tiled's cells and pixels lie among ours.

use super::element::Element;
use super::layers::Layer;
use crate::error::{Result, refuse, within};
use crate::formats::blueprint::Blueprint;
use crate::limits::MAP_SIDE;

#[derive(Clone, Copy)]
pub struct Grid {
    /// In pixels.
    pub cell_size: [f64; 2],
    /// Tiled's coordinates for our cell 0,0.
    corner: [i64; 2],
    /// In cells.
    pub size: [u64; 2],
}

impl Grid {
    /// The grid as the map's own attributes give it.
    pub fn of(map: &Element, blueprint: &mut Blueprint) -> Result<Self> {
        match map.text("orientation").unwrap_or("orthogonal") {
            "orthogonal" => {}
            "oblique" => blueprint.note(
                blueprint.origin.file.clone(),
                "the skew of an oblique map is passed over, so its cells are square",
            ),
            other => refuse!(
                "the map's orientation is {other}, but must be orthogonal: a level's cells are square, and its pictures upright"
            ),
        }
        let size = [map.required("width")?, map.required("height")?];
        if !map.is_set("infinite") {
            blueprint.lay_out(size)?;
        }
        let side = |name| within(name, map.required(name)?, 1..=u32::MAX).map(f64::from);
        Ok(Self {
            cell_size: [side("tilewidth")?, side("tileheight")?],
            corner: [0; 2],
            size,
        })
    }

    /// An infinite map is as large as what is drawn in it, and reaches back to 0,0 if that fits. Any
    /// map grows to hold the tiles that offsets move off it, if it can.
    pub fn fitted(self, layers: &[Layer], is_infinite: bool) -> Self {
        let around = |are_shifted: bool| {
            let mut grid = self;
            for axis in 0..2 {
                let cells = layers.iter().flat_map(|layer| {
                    let shift = if are_shifted { layer.shift[axis] } else { 0 };
                    layer.tiles().map(move |(cell, _)| cell[axis] + shift)
                });
                let declared = (!is_infinite).then(|| [0, self.size[axis] as i64 - 1]);
                let Some([first, last]) = span(cells.chain(declared.into_iter().flatten())) else {
                    continue;
                };
                let fits_from_zero = last < MAP_SIDE.into();
                grid.corner[axis] = if fits_from_zero { first.min(0) } else { first };
                grid.size[axis] = (last - grid.corner[axis] + 1) as u64;
            }
            grid
        };
        let grown = around(true);
        if grown.size.iter().all(|&side| side <= MAP_SIDE.into()) {
            grown
        } else {
            around(false)
        }
    }

    pub fn lay_out(&self, blueprint: &mut Blueprint) -> Result<()> {
        if let [x, y] = self.corner
            && self.corner != [0; 2]
        {
            blueprint.note(
                blueprint.origin.file.clone(),
                format_args!("cells are counted from Tiled's {x},{y}"),
            );
        }
        blueprint.lay_out(self.size)
    }

    /// The position of the middle of one of Tiled's cells.
    pub fn middle_of(&self, cell: [i64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (cell[axis] - self.corner[axis]) as f64 + 0.5)
    }

    /// The position of one of Tiled's pixels.
    pub fn position_of(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| pixel[axis] / self.cell_size[axis] - self.corner[axis] as f64)
    }
}

/// The least and the greatest.
fn span(numbers: impl Iterator<Item = i64>) -> Option<[i64; 2]> {
    let spans = numbers.map(|number| [number; 2]);
    spans.reduce(|[first, last], [number, _]| [first.min(number), last.max(number)])
}
