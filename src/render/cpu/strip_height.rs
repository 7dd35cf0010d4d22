//! How many rows a thread draws at a time.

use super::lanes::LANES;
use crate::render::job::Features;

/// The most rows of the world in a strip. A block of wall is set up once for them all, but each of
/// them is a stream of writes for the cache to follow.
pub const STRIP_ROWS: u32 = 16;

/// For all threads' strips together.
const SCRATCH_BYTES: usize = 16 << 20;

/// Rows of the picture in a strip: fewer where many threads on a wide frame would pass [`SCRATCH_BYTES`].
pub fn strip_height(features: Features, width: u32, threads: usize) -> u32 {
    let Features {
        supersampled,
        layers,
        heights,
        ..
    } = features;
    let world_lines = if supersampled { 4 } else { 1 };
    let is_ragged = !width.is_multiple_of(LANES);
    let lines = world_lines * (usize::from(supersampled) + usize::from(layers || heights))
        + usize::from(is_ragged);
    let row_bytes = lines * width as usize * size_of::<u32>();
    let affordable = SCRATCH_BYTES / threads / row_bytes.max(1);
    (affordable as u32).clamp(1, STRIP_ROWS >> u32::from(supersampled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_shrink_only_where_scratch_would_pass_its_limit() {
        let height = |supersampled, layers, width, threads| {
            strip_height(
                Features {
                    supersampled,
                    layers,
                    ..Features::default()
                },
                width,
                threads,
            )
        };
        assert_eq!(height(false, false, 7680, 1000), 16, "drawn in place");
        assert_eq!(
            [16, 64].map(|threads| height(false, true, 7680, threads)),
            [16, 8]
        );
        assert_eq!(height(false, true, 7679, 64), 4);
        assert_eq!(
            [2, 16, 64, 1000].map(|threads| height(true, true, 7680, threads)),
            [8, 4, 1, 1]
        );
    }
}
