//! Makes pieces from flat textures, by drawing them in the table's perspective.

use std::path::{Path, PathBuf};

use super::folder::{self, Folder};
use super::table::{Facet, Slot, Table};
use crate::error::Result;
use crate::{Files, Frame};

/// Samples along one side of a pixel.
const SAMPLES: u32 = 8;
/// Side walls are darker, which shows where the corners are.
const SIDE_LIGHT: f64 = 0.8;

/// Cuts a wall texture into the pieces that a [`Painter`](super::Painter) reads from `path`: by that
/// folder's `table.toml`, if it has one. A floor and a ceiling add a backdrop.
///
/// Returns each picture with its path, and writes nothing. The folder must exist.
///
/// ```
/// let wall = gridcast::Frame::from_rgba(1, 1, &[120, 110, 100, 255])?;
/// assert_eq!(gridcast::crawler::cut_pieces("src", &wall, None)?.len(), 23);
/// # Ok::<(), gridcast::Error>(())
/// ```
pub fn cut_pieces(
    path: impl AsRef<Path>,
    wall: &Frame,
    floor_and_ceiling: Option<[&Frame; 2]>,
) -> Result<Vec<(PathBuf, Frame)>> {
    let disk = Files::disk();
    let folder = Folder::open(&disk, path.as_ref())?;
    let table = folder.table()?;
    let mut pictures = Vec::new();
    for (&slot, &corner) in &table.pieces {
        pictures.push((
            folder.path_of(&slot.file_name())?,
            piece(&table, slot, corner, wall)?,
        ));
    }
    if let Some(textures) = floor_and_ceiling {
        pictures.push((
            folder.path_of(folder::BACKDROP)?,
            backdrop(&table, textures)?,
        ));
    }
    Ok(pictures)
}

/// A pixel is the piece's if its centre is, so pieces meet with no gap and no overlap.
fn piece(table: &Table, slot: Slot, corner: [i32; 2], wall: &Frame) -> Result<Frame> {
    let [left, right] = table.ends(slot);
    let far_corner = [left.x.max(right.x), left.bottom.max(right.bottom)];
    let size = [0, 1].map(|axis| {
        let end = far_corner[axis].round().min(table.size[axis].into()) as i32;
        (end - corner[axis]).clamp(1, crate::limits::TEXTURE_SIDE as i32) as u32
    });
    let shade = if slot.facet == Facet::Front {
        1.0
    } else {
        SIDE_LIGHT
    };
    draw(corner, size, |[x, y]| {
        let (upright, along) = left.crossing(&right, x)?;
        let down = (y - upright.top) / upright.height();
        (0.0..1.0)
            .contains(&down)
            .then(|| texel(wall, [along, down], upright.light * shade))
    })
}

fn backdrop(table: &Table, [floor, ceiling]: [&Frame; 2]) -> Result<Frame> {
    draw([0, 0], table.size, |[x, y]| {
        let Some(ground) = table.ground_at(y) else {
            return Some([0.0, 0.0, 0.0, 255.0]);
        };
        let at = [ground.plane.across(x), -ground.depth].map(|tiles| tiles.rem_euclid(1.0));
        Some(texel(
            if ground.is_floor { floor } else { ceiling },
            at,
            ground.plane.light * SIDE_LIGHT,
        ))
    })
}

/// The shaded colour at a point from 0 to 1, multiplied by its alpha.
fn texel(texture: &Frame, at: [f64; 2], light: f64) -> [f64; 4] {
    let size = texture.size();
    let [x, y] = [0, 1]
        .map(|axis| ((at[axis] * f64::from(size[axis])) as u32).min(size[axis].saturating_sub(1)));
    let [red, green, blue, alpha] = texture.pixel(x, y).unwrap_or_default().map(f64::from);
    let weight = light * alpha / 255.0;
    [red * weight, green * weight, blue * weight, alpha]
}

/// Averages `sample` over each pixel whose centre it covers.
fn draw(
    corner: [i32; 2],
    [width, height]: [u32; 2],
    sample: impl Fn([f64; 2]) -> Option<[f64; 4]>,
) -> Result<Frame> {
    let pixel = |index: u32| {
        let [x, y] = [
            (index % width) as i32 + corner[0],
            (index / width) as i32 + corner[1],
        ]
        .map(f64::from);
        let Some(mut sum) = sample([x + 0.5, y + 0.5]) else {
            return [0; 4];
        };
        let offset = |step: u32| (f64::from(step) + 0.5) / f64::from(SAMPLES);
        let mut count = 1.0;
        for colour in (0..SAMPLES * SAMPLES)
            .filter_map(|n| sample([x + offset(n % SAMPLES), y + offset(n / SAMPLES)]))
        {
            sum = std::array::from_fn(|channel| sum[channel] + colour[channel]);
            count += 1.0;
        }
        let straight = |channel: usize| sum[channel] * 255.0 / sum[3];
        [straight(0), straight(1), straight(2), sum[3] / count].map(|level| level.round() as u8)
    };
    Frame::from_rgba(
        width,
        height,
        &(0..width * height).flat_map(pixel).collect::<Vec<u8>>(),
    )
}
