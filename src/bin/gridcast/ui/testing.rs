//! What the tests of both views' drawing share.

use gridcast::Frame;
use xxhash_rust::xxh3::Xxh3;

pub fn hash_of_frames(frames: &[Frame]) -> u64 {
    let mut hasher = Xxh3::new();
    for frame in frames {
        hasher.update(frame.rgba());
    }
    hasher.digest()
}
