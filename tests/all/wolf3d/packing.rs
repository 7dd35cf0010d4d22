//! Packers that are the inverses of the loader's unpackers, and round trips through both.

use gridcast::Campaign;
use gridcast::wolf3d::Data;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::synthetic::{Files, Map};

pub const RUN_MARKER: u16 = 0xABCD;

pub fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn rlew(words: &[u16]) -> Vec<u16> {
    let pack = |run: &[u16]| match run {
        [RUN_MARKER, ..] | [_, _, _, _, ..] => vec![RUN_MARKER, run.len() as u16, run[0]],
        _ => run.to_vec(),
    };
    [2 * words.len() as u16]
        .into_iter()
        .chain(words.chunk_by(u16::eq).flat_map(pack))
        .collect()
}

pub fn carmack(words: &[u16]) -> Vec<u8> {
    let (mut packed, mut at) = (bytes(&[2 * words.len() as u16]), 0);
    while at < words.len() {
        let shared = |from: usize| {
            words[from..]
                .iter()
                .zip(&words[at..])
                .take(255)
                .take_while(|(a, b)| a == b)
                .count()
        };
        let (count, from) = (0..at)
            .map(|from| (shared(from), from))
            .max()
            .unwrap_or_default();
        match words[at].to_le_bytes() {
            _ if count > 1 && at - from < 256 => {
                packed.extend([count as u8, 0xA7, (at - from) as u8])
            }
            _ if count > 1 => packed.extend([count as u8, 0xA8, from as u8, (from >> 8) as u8]),
            [low, tag @ (0xA7 | 0xA8)] => packed.extend([0, tag, low]),
            word => packed.extend(word),
        }
        at += count.max(1);
    }
    packed
}

pub struct Huffman {
    pub dictionary: Vec<u8>,
    /// Each byte's bits, from the root.
    codes: Vec<Vec<bool>>,
}

impl Huffman {
    /// A tree of random shape.
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut trees: Vec<(u16, Vec<usize>)> =
            (0..256).map(|byte| (byte, vec![byte.into()])).collect();
        let (mut dictionary, mut codes) = (Vec::new(), vec![Vec::new(); 256]);
        for node in 256..511 {
            let mut leaves = Vec::new();
            for bit in [false, true] {
                let (branch, below) = trees.swap_remove(random.usize(..trees.len()));
                dictionary.extend(branch.to_le_bytes());
                below.iter().for_each(|&byte| codes[byte].insert(0, bit));
                leaves.extend(below);
            }
            trees.push((node, leaves));
        }
        Self { dictionary, codes }
    }

    pub fn chunk(&self, contents: &[u8]) -> Vec<u8> {
        let bits: Vec<bool> = contents
            .iter()
            .flat_map(|&byte| &self.codes[usize::from(byte)])
            .copied()
            .collect();
        let packed = bits.chunks(8).map(|bits| {
            bits.iter()
                .rev()
                .fold(0, |byte, &bit| byte << 1 | u8::from(bit))
        });
        (contents.len() as u32)
            .to_le_bytes()
            .into_iter()
            .chain(packed)
            .collect()
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1992),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Floor codes, which a level shows as areas. Some look like the packings' own markers.
fn floor_code() -> impl Strategy<Value = u16> {
    prop_oneof![
        107..110u16,
        107..=u16::MAX,
        0xA700..0xA900u16,
        Just(RUN_MARKER)
    ]
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn any_plane_comes_back(runs in prop::collection::vec((floor_code(), 1..9usize), 1..200), carmacked: bool) {
        let mut map = Map::room();
        let codes = runs.iter().flat_map(|&(code, count)| [code].repeat(count));
        map.structure = codes.cycle().take(64 * 64).collect();
        let folder = Files::wolf("WL6").with_maps(&[map.clone()], carmacked).save();
        let level = Campaign::open(&folder).unwrap().level(1, 3).unwrap();
        let read: Vec<_> = (0..64 * 64).map(|at| level.area(at % 64, at / 64).unwrap() + 107).collect();
        prop_assert_eq!(read, map.structure);
    }

    #[test]
    fn any_demo_comes_back_through_any_tree(frames in prop::collection::vec(any::<u8>(), 0..900), tree: u64) {
        let demo = [&bytes(&[(4 + frames.len() as u16) << 8, (4 + frames.len() as u16) >> 8])[..], &frames].concat();
        let padded = [&demo[..], b"beyond the stated length"].concat();
        let folder = Files::wolf("WL1").with_graphics(144, tree, &[(152, padded)]).save();
        prop_assert_eq!(Data::open(&folder).unwrap().demo(2).unwrap(), demo);
    }
}
