//! `diff` and the golden-test functions, on pictures that hold more than a frame shows.

use std::fs;

use gridcast::{Frame, testing};

use super::decode;
use super::writers::Picture;
use crate::support::{gridcast, refuses, succeeds};

/// A row of 16-bit greys.
fn wide_png(greys: &[u16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, greys.len() as u32, 1);
    encoder.set_depth(png::BitDepth::Sixteen);
    let samples = Vec::from_iter(greys.iter().flat_map(|grey| grey.to_be_bytes()));
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&samples).unwrap();
    writer.finish().unwrap();
    bytes
}

#[test]
fn all_16_bits_are_compared_and_saved() {
    let [near, far] = [0x0380, 0x0381].map(|grey| decode(wide_png(&[0x0707, grey])).unwrap());
    assert_eq!(
        testing::difference(&near, &far).unwrap().to_string(),
        "1 pixel differs: the first, at 1,0, is [897, 897, 897, 65535], not [896, 896, 896, 65535] in 16 bits"
    );
    assert_eq!(decode(near.to_png().unwrap()).unwrap(), near);

    let narrow = Frame::from_rgba(2, 1, near.rgba()).unwrap();
    assert_eq!(testing::difference(&near, &narrow).unwrap().count(), 1);
    assert_eq!(decode(wide_png(&[0x0707, 0x0303])).unwrap(), narrow);
}

#[test]
fn diff_passes_only_what_it_has_seen_to_be_alike() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: Vec<u8>| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let (near, far) = (
        write("a.png", wide_png(&[800])),
        write("b.png", wide_png(&[801])),
    );
    assert_eq!(gridcast(&[&"diff", &near, &far]).status.code(), Some(1));
    succeeds(&[&"diff", &near, &near]);

    let picture = Picture::sample();
    let (still, moving) = (
        write("a.gif", picture.gif(1)),
        write("b.gif", picture.gif(2)),
    );
    succeeds(&[
        &"diff",
        &still,
        &write("a.xpm", picture.files().pop().unwrap().1),
    ]);
    refuses(&[&"diff", &still, &moving], &["b.gif", "animation"]);
}
