//! Picture files, and the paths that lead to them.

mod comparing;
mod formats;
mod paths;
pub mod writers;
mod xpm;

use gridcast::{Error, Frame};

/// The file's name says nothing of its format.
fn decode(bytes: impl AsRef<[u8]>) -> Result<Frame, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png");
    std::fs::write(&path, bytes).unwrap();
    Frame::open(path)
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &[&str]) {
    let message = result.err().expect("it is refused").to_string();
    let has_words = words.iter().all(|word| message.contains(word));
    assert!(has_words, "{words:?}: {message}");
}
