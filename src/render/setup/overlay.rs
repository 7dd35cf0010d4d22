//! Clips an overlay's items to the frame, and turns them into the records that back ends draw.

use std::ops::Range;

use super::margins::trimmed;
use crate::each::Each;
use crate::error::{Result, refuse, within};
use crate::fixed::{Q16_ONE, Q32_ONE, TILE};
use crate::records::{
    FULL_SIZE, LINE_EDGE_BITS, OverlayItem, Params, overlay_kind, pack, pack_line, unpack,
};
use crate::render::job::Tables;
use crate::render::reference::overlay::line_edge;
use crate::render::reference::sampler::log2_size_for;
use crate::view::overlay::{Item, Part};
use crate::{Scene, TextureId, View, limits};

pub fn clip_all(
    scene: &Scene,
    view: &View<'_>,
    tables: &Tables<'_>,
    overlay_items: &mut Vec<OverlayItem>,
) -> Result<()> {
    within(
        "the number of an overlay's items",
        view.overlay.items.len(),
        0..=limits::OVERLAY_ITEMS,
    )?;
    overlay_items.clear();
    for item in &view.overlay.items {
        if let Item::Blit { texture, .. } = *item {
            scene.atlas.check(texture)?;
        }
        if item.is_empty() {
            continue;
        }
        overlay_items.extend(match *item {
            Item::Fill { area, colour } => fill(view.size, checked(area)?, colour),
            Item::Blit {
                area,
                texture,
                part,
                tint,
                smooth,
            } => {
                let (area, source) = (checked(area)?, source_of(tables, texture, part)?);
                fill(view.size, area, tint)
                    .map(|clipped| blit(clipped, tables, area, &source, smooth))
            }
            Item::Line {
                ends: [from, to],
                thickness,
                colour,
            } => {
                checked([from[0], from[1], to[0], to[1]])?;
                line(
                    view.size,
                    [from, to],
                    within("a line's thickness", thickness, 0..=limits::FRAME_SIDE)?,
                    colour,
                )
            }
        });
    }
    Ok(())
}

fn checked(coordinates: [i32; 4]) -> Result<[i32; 4]> {
    for coordinate in coordinates {
        within(
            "an overlay's coordinate",
            coordinate,
            -limits::OVERLAY_REACH..=limits::OVERLAY_REACH,
        )?;
    }
    Ok(coordinates)
}

fn clipped(pixels: Range<i32>, side: u32) -> Option<u32> {
    let [first, end] = [pixels.start, pixels.end].each(|edge| edge.clamp(0, side as i32) as u32);
    (first < end).then_some(pack(first, end))
}

fn fill(size: [u32; 2], [x, y, width, height]: [i32; 4], colour: [u8; 4]) -> Option<OverlayItem> {
    let [columns, rows] = [
        clipped(x..x + width, size[0])?,
        clipped(y..y + height, size[1])?,
    ];
    (colour[3] != 0).then(|| OverlayItem {
        columns,
        rows,
        colour: u32::from_le_bytes(colour),
        kind: overlay_kind::FILL,
        ..OverlayItem::default()
    })
}

/// A part of a texture, in shares of its width and height.
struct Source {
    texture: u32,
    corner: [f64; 2],
    extent: [f64; 2],
}

fn source_of(tables: &Tables<'_>, texture: TextureId, part: Part) -> Result<Source> {
    let size = unpack(tables.mip(texture.number(), FULL_SIZE).size);
    let (corner, extent, whole) = match part {
        Part::GridCell { at, grid } => (at, [1, 1], grid),
        Part::Texels([x, y, width, height]) => ([x, y], [width, height], size),
    };
    if (0..2).any(|axis| corner[axis].saturating_add(extent[axis]) > whole[axis]) {
        refuse!(
            "a blit's part of {extent:?} texels at {corner:?} is outside its texture of {size:?}"
        );
    }
    let share = |pair: [u32; 2]| [0, 1].each(|axis| f64::from(pair[axis]) / f64::from(whole[axis]));
    Ok(Source {
        texture: texture.number(),
        corner: share(corner),
        extent: share(extent),
    })
}

fn blit(
    clipped: OverlayItem,
    tables: &Tables<'_>,
    area: [i32; 4],
    source: &Source,
    smooth: bool,
) -> OverlayItem {
    let size = unpack(tables.mip(source.texture, FULL_SIZE).size).each(f64::from);
    let step = [0, 1].each(|axis| source.extent[axis] / f64::from(area[2 + axis]));
    let texels_per_pixel = (step[0] * size[0]).min(step[1] * size[1]);

    let footprint = texels_per_pixel / size[0].max(size[1]) * f64::from(TILE);
    // A picture that is not shrunk keeps its full size, whatever the rounding of mipmaps' sizes.
    let is_shrunk = smooth && texels_per_pixel > 1.5;
    let mip = tables.mip(
        source.texture,
        if is_shrunk {
            log2_size_for(&Params::default(), footprint as u32)
        } else {
            FULL_SIZE
        },
    );
    let first = [clipped.columns, clipped.rows].each(|pixels| f64::from(unpack(pixels)[0]));
    let is_unscaled = (0..2).all(|axis| (step[axis] * size[axis] - 1.0).abs() < 1e-9);
    let whole = OverlayItem {
        kind: if smooth && !is_unscaled {
            overlay_kind::SMOOTH_BLIT
        } else {
            overlay_kind::BLIT
        },
        start: [0, 1].each(|axis| {
            ((source.corner[axis] + (first[axis] + 0.5 - f64::from(area[axis])) * step[axis])
                * Q32_ONE) as u32
        }),
        step: step.each(|step| (step * Q32_ONE) as u32),
        mip_offset: mip.offset,
        mip_size: mip.size,
        ..clipped
    };
    trimmed(whole, &mip)
}

fn line(
    size: [u32; 2],
    mut ends: [[i32; 2]; 2],
    thickness: u32,
    colour: [u8; 4],
) -> Option<OverlayItem> {
    let long = usize::from((ends[1][1] - ends[0][1]).abs() > (ends[1][0] - ends[0][0]).abs());
    let short = 1 - long;
    ends.sort_by_key(|end| end[long]);
    let [from, to] = ends;
    let along = clipped(from[long]..to[long] + 1, size[long])?;
    let [first, end] = unpack(along);
    let slope = f64::from(to[short] - from[short]) / f64::from((to[long] - from[long]).max(1));
    let edge = f64::from(from[short] - thickness as i32 / 2)
        + 0.5
        + slope * f64::from(first as i32 - from[long]);
    // From further off than this it cannot reach the frame, and would not fit Q.12.
    if edge.abs() > 3.0 * f64::from(limits::FRAME_SIDE) {
        return None;
    }
    let [start, step] = pack_line(
        (edge * f64::from(1 << LINE_EDGE_BITS)).floor() as i32,
        (slope * f64::from(Q16_ONE)).round() as i32,
        thickness,
    );
    let line = OverlayItem {
        colour: u32::from_le_bytes(colour),
        kind: [overlay_kind::SHALLOW_LINE, overlay_kind::STEEP_LINE][long],
        start,
        step,
        ..OverlayItem::default()
    };
    let [a, b] = [line_edge(&line, 0), line_edge(&line, end - 1 - first)];
    let across = clipped(a.min(b)..a.max(b) + thickness as i32, size[short])?;
    let [columns, rows] = if long == 0 {
        [along, across]
    } else {
        [across, along]
    };
    Some(OverlayItem {
        columns,
        rows,
        ..line
    })
}
