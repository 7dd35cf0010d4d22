//! The tutorial's page, as `scripts/web` builds it for the site. You do not need this file.
//!
//! The site's build of the library leaves out the built-in art. This hands the art back, which spares
//! a second build of the library.

#![cfg(target_family = "wasm")]

#[path = "tutorial/game/mod.rs"]
mod game;
#[path = "tutorial/page.rs"]
mod page;

use include_dir::{Dir, include_dir};

static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn hand_over_art() {
    gridcast::internal::fetch_art_with(|path| {
        Ok(ART.get_file(path).map(|it| it.contents().into()))
    });
}
