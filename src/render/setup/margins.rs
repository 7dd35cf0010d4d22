//! Cuts the clear margins off a blit. A weapon's picture is mostly margin.

use crate::each::Each;
use crate::records::{Mip, OverlayItem, pack, unpack};

/// A whole texture, in the Q0.32 of a blit's coordinates.
const WHOLE: u64 = 1 << u32::BITS;

/// A blit that draws the same, with fewer pixels. It keeps at least one.
pub fn trimmed(blit: OverlayItem, mip: &Mip) -> OverlayItem {
    let [[columns, start_u], [rows, start_v]] = [0, 1].each(|axis| {
        let [first_pixel, end_pixel] = unpack([blit.columns, blit.rows][axis]);
        let [first_texel, end_texel] = unpack(mip.covered[axis]);
        let (start, step) = (blit.start[axis], blit.step[axis]);
        // How many pixels on from the first an edge of a texel is, rounded down.
        let pixels_to = |texel: u32| {
            let edge = u64::from(texel) * WHOLE / u64::from(unpack(mip.size)[axis]);
            let pixels = edge.saturating_sub(start.into()) / u64::from(step.max(1));
            pixels.min((end_pixel - first_pixel - 1).into()) as u32
        };
        // Smoothing spreads coverage by half a texel, and the other half is for rounding.
        let [first, last] = [first_texel.saturating_sub(1), end_texel + 1].each(pixels_to);
        [
            pack(first_pixel + first, first_pixel + last + 1),
            start.wrapping_add(step.wrapping_mul(first)),
        ]
    });
    OverlayItem {
        columns,
        rows,
        start: [start_u, start_v],
        ..blit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::{OPAQUE, overlay_kind, span, span_contains};
    use crate::render::reference::overlay::overlay_pixel;

    #[test]
    fn a_trimmed_blit_draws_the_same_and_is_often_smaller() {
        let (mut random, mut smaller) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..500 {
            let [width, height] = [(); 2].map(|()| random.u32(1..40));
            let covered = [width, height].map(|side| {
                let first = random.u32(..side);
                pack(first, random.u32(first..=side))
            });
            let texels = Vec::from_iter((0..width * height).map(|at| {
                let shows =
                    span_contains(covered[0], at % width) && span_contains(covered[1], at / width);
                random.u32(..) & !OPAQUE | if shows { OPAQUE } else { 0 }
            }));
            let (pixels, start) = (
                random.u32(1..60),
                [(); 2].map(|()| random.u32(..u32::MAX / 2)),
            );
            let whole = OverlayItem {
                columns: pack(3, 3 + pixels),
                rows: pack(5, 5 + pixels),
                colour: u32::MAX,
                kind: [overlay_kind::BLIT, overlay_kind::SMOOTH_BLIT][random.usize(..2)],
                start,
                step: start.map(|start| random.u32(..=(u32::MAX - start) / pixels)),
                mip_size: pack(width, height),
                ..OverlayItem::default()
            };
            let mip = Mip {
                offset: 0,
                size: whole.mip_size,
                covered,
            };
            let cut = trimmed(whole, &mip);
            smaller += u32::from(cut != whole);
            let draw = |item: &OverlayItem, [x, y]: [u32; 2]| {
                let is_within = span_contains(item.columns, x) && span_contains(item.rows, y);
                if is_within {
                    overlay_pixel(&texels, item, OPAQUE, [x, y])
                } else {
                    OPAQUE
                }
            };
            for pixel in span(whole.rows).flat_map(|y| span(whole.columns).map(move |x| [x, y])) {
                assert_eq!(
                    draw(&cut, pixel),
                    draw(&whole, pixel),
                    "{whole:?} at {pixel:?}"
                );
            }
        }
        assert!(smaller > 250, "{smaller}");
    }
}
