//! The three packings: Carmack and RLEW for maps, Huffman for graphics.

use super::bytes::{array, u16_at};
use crate::error::{Result, refuse};

const NEAR_COPY: u8 = 0xA7;
const FAR_COPY: u8 = 0xA8;
pub const HUFFMAN_NODES: usize = 255;

pub fn undo_carmack(packed: &[u8]) -> Result<Vec<u16>> {
    let length = u16_at(packed, 0)? / 2;
    let (mut words, mut at) = (Vec::new(), 2);
    while words.len() < length {
        let [count, tag] = array(packed, at)?;
        let (source, item_bytes) = match (tag, count) {
            (NEAR_COPY | FAR_COPY, 0) => {
                let [low] = array(packed, at + 2)?;
                words.push(u16::from_le_bytes([low, tag]));
                at += 3;
                continue;
            }
            (NEAR_COPY, _) => (
                words
                    .len()
                    .checked_sub(array::<1>(packed, at + 2)?[0].into()),
                3,
            ),
            (FAR_COPY, _) => (Some(u16_at(packed, at + 2)?), 4),
            _ => {
                words.push(u16::from_le_bytes([count, tag]));
                at += 2;
                continue;
            }
        };
        let Some(source) = source.filter(|&source| source < words.len()) else {
            refuse!(
                "damaged: the copy at byte {at} starts outside the {} words unpacked so far",
                words.len()
            );
        };
        // A copy may overlap what it writes.
        (source..source + usize::from(count)).for_each(|index| words.push(words[index]));
        at += item_bytes;
    }
    words.truncate(length);
    Ok(words)
}

/// Unpacks exactly `length` words.
pub fn undo_rlew(packed: &[u16], marker: u16, length: usize) -> Result<Vec<u16>> {
    let [stated_bytes, rest @ ..] = packed else {
        refuse!("cut short or damaged: it is empty")
    };
    if usize::from(*stated_bytes) != length * 2 {
        refuse!(
            "damaged: it says that it unpacks to {stated_bytes} bytes, not {}",
            length * 2
        );
    }
    let (mut words, mut rest) = (Vec::with_capacity(length), rest);
    while words.len() < length {
        let (count, word);
        (count, word, rest) = match *rest {
            [first, count, word, ref rest @ ..] if first == marker => {
                (usize::from(count), word, rest)
            }
            [word, ref rest @ ..] if word != marker => (1, word, rest),
            _ => refuse!(
                "cut short or damaged: it ends after {} of {length} tiles",
                words.len()
            ),
        };
        if words.len() + count > length {
            refuse!("damaged: a run of {count} tiles passes the end of the map");
        }
        words.resize(words.len() + count, word);
    }
    Ok(words)
}

/// `tree` has each node's branches for a 0 and a 1 bit, in turn. The output grows only as bits are read.
pub fn undo_huffman(
    packed: &[u8],
    tree: &[u16; 2 * HUFFMAN_NODES],
    length: usize,
) -> Result<Vec<u8>> {
    const ROOT: usize = HUFFMAN_NODES - 1;
    let mut bits = packed
        .iter()
        .flat_map(|byte| (0..8).map(move |bit| usize::from(byte >> bit & 1)));
    let (mut bytes, mut node) = (Vec::new(), ROOT);
    while bytes.len() < length {
        let Some(bit) = bits.next() else {
            refuse!(
                "cut short or damaged: it ends after {} of {length} bytes",
                bytes.len()
            );
        };
        node = match usize::from(tree[2 * node + bit]) {
            byte @ ..256 => {
                bytes.push(byte as u8);
                ROOT
            }
            branch if branch - 256 < HUFFMAN_NODES => branch - 256,
            branch => refuse!(
                "damaged: VGADICT leads to node {}, past its last",
                branch - 256
            ),
        };
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn carmack_copies_from_near_and_far_and_escapes_its_tags() {
        let packed = [16, 0, 0x34, 0x12, 0, 0xA7, 0x56, 3, 0xA7, 2, 3, 0xA8, 1, 0];
        assert_eq!(
            undo_carmack(&packed).unwrap(),
            [
                0x1234, 0xA756, 0x1234, 0xA756, 0x1234, 0xA756, 0x1234, 0xA756
            ]
        );
        assert!(
            undo_carmack(&[4, 0, 1, 1, 1, 0xA7, 0]).is_err(),
            "a copy of the word being written"
        );
    }

    #[test]
    fn rlew_expands_runs_and_may_repeat_its_marker() {
        assert_eq!(
            undo_rlew(&[10, 7, 9, 3, 5, 9, 1, 9], 9, 5).unwrap(),
            [7, 5, 5, 5, 9]
        );
        assert!(
            undo_rlew(&[10, 7, 9, 3], 9, 5).is_err(),
            "a run with no value"
        );
    }

    #[test]
    fn huffman_reads_the_lowest_bit_first_and_ends_on_a_tree_that_loops() {
        let mut tree = [0; 2 * HUFFMAN_NODES];
        tree[..2].copy_from_slice(&[b'b'.into(), b'c'.into()]);
        tree[2 * 254..].copy_from_slice(&[b'a'.into(), 256]);
        assert_eq!(undo_huffman(&[0b0001_1010], &tree, 4).unwrap(), b"abca");
        assert!(undo_huffman(&[0; 9], &[256; 2 * HUFFMAN_NODES], usize::MAX).is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn noise_unpacks_to_the_stated_length_or_is_refused(
            noise in prop::collection::vec(prop_oneof![0..4u8, 0xA7..=0xA8u8, any::<u8>()], 0..200),
            tree in prop::collection::vec(0..520u16, 2 * HUFFMAN_NODES),
            length in 0..40u8,
        ) {
            let packed = [&[2 * length, 0][..], &noise].concat();
            let (words, length) = (crate::wolf3d::bytes::words(&packed), usize::from(length));
            prop_assert_eq!(undo_carmack(&packed).map_or(length, |words| words.len()), length);
            prop_assert_eq!(undo_rlew(&words, 0x0100, length).map_or(length, |words| words.len()), length);
            let bytes = undo_huffman(&noise, &tree.try_into().unwrap(), length);
            prop_assert_eq!(bytes.map_or(length, |bytes| bytes.len()), length);
        }
    }
}
