//! The files of the built-in art. They are compiled in, unless a page fetches them.

use std::borrow::Cow;
use std::sync::OnceLock;

use include_dir::Dir;

use crate::error::{Error, Result};

#[cfg(not(all(feature = "fetched-art", target_family = "wasm")))]
static COMPILED_IN: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/art");
#[cfg(all(feature = "fetched-art", target_family = "wasm"))]
static COMPILED_IN: Dir = Dir::new("", &[]);

/// Gives a file such as `walls/stone.png`, or `None` if the art has no such file.
type Fetch = fn(&str) -> std::io::Result<Option<Vec<u8>>>;

static FETCH: OnceLock<Fetch> = OnceLock::new();

/// Says where the built-in art comes from, in a build with the feature `fetched-art`.
pub fn fetch_art_with(fetch: Fetch) {
    FETCH.get_or_init(|| fetch);
}

pub(super) fn png(name: &str) -> Result<Option<Cow<'static, [u8]>>> {
    let path = format!("{name}.png");
    match FETCH.get() {
        Some(fetch) => match fetch(&path) {
            Ok(bytes) => Ok(bytes.map(Cow::Owned)),
            Err(cause) => Err(Error::new(cause).at(format_args!("the built-in picture {name}"))),
        },
        None => Ok(COMPILED_IN.get_file(path).map(|it| it.contents().into())),
    }
}
