//! Cuts billboards into *slices*, each within one group of columns.
//!
//! A slice that is nearer than all of its group's walls needs no depth test, and `shaders/sprites.wgsl`
//! draws it with a simpler shader.

use super::stores::GROUP;
use crate::records::{Billboard, pack, span};

/// From left to right. Together they have the billboard's pixels.
pub fn slices_of(whole: &Billboard) -> impl Iterator<Item = Billboard> {
    let columns = span(whole.columns);
    (columns.start / GROUP..columns.end.div_ceil(GROUP)).map(move |group| {
        let first = columns.start.max(group * GROUP);
        let end = columns.end.min((group + 1) * GROUP);
        let [u, v] = whole.start;
        let passed = whole.step[0].wrapping_mul(first - columns.start);
        Billboard {
            columns: pack(first, end),
            start: [u.wrapping_add(passed), v],
            ..*whole
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_end_with_their_groups_and_carry_on_the_texture() {
        let mirrored = Billboard {
            columns: pack(GROUP - 2, 2 * GROUP + 1),
            start: [1000, 7],
            step: [3_u32.wrapping_neg(), 5],
            ..Billboard::default()
        };
        let slices = slices_of(&mirrored).map(|slice| (span(slice.columns), slice.start));
        assert_eq!(
            Vec::from_iter(slices),
            [
                (GROUP - 2..GROUP, [1000, 7]),
                (GROUP..2 * GROUP, [994, 7]),
                (2 * GROUP..2 * GROUP + 1, [994 - 3 * GROUP, 7]),
            ]
        );
    }
}
