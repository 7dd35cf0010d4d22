//! Text maps, Tiled maps, zips and `check`.

mod check;
mod check_heights;
mod check_wires;
mod cub;
mod grids;
mod heights;
mod own_data;
mod public;
mod refusals;
mod stores;
mod stormgate;
mod text;
mod tiled;
mod tiled_as_shown;
mod tiled_project;
mod wrong_file;
pub mod zipping;
mod zips;

use std::path::{Path, PathBuf};

use gridcast::{Campaign, Frame, Level, Renderer};

/// A folder with `tiles.png` in it: two tiles of 64x64, in which no two texels are alike.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let rgba = Vec::from_iter(
            (0..128 * 64).flat_map(|at| [(at % 128) as u8, (at / 128) as u8, 200, 255]),
        );
        Frame::from_rgba(128, 64, &rgba)
            .unwrap()
            .save(folder.0.path().join("tiles.png"))
            .unwrap();
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.0.path().join(name), contents).unwrap();
        self.0.path().join(name)
    }
}

const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="64" tileheight="64"><image source="tiles.png"/></tileset>"#;

/// A map of 4x3 cells.
fn tmx(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="64" tileheight="64">{TILESET}{layers}</map>"#
    )
}

fn walls(attributes: &str, data: &str) -> String {
    format!(r#"<layer name="Walls" width="4" height="3"><data {attributes}>{data}</data></layer>"#)
}

fn open(path: &Path) -> Level {
    Campaign::open(path)
        .and_then(|campaign| campaign.level(1, 3))
        .unwrap_or_else(|error| panic!("{error}"))
}

/// All round the start.
pub fn frames(level: &Level) -> [Frame; 4] {
    let (sprites, mut renderer) = (level.sprites(), Renderer::cpu());
    [0.0, 90.0, 180.0, 270.0].map(|turn| {
        let view = level.view(
            160,
            90,
            level.start().facing(level.start().degrees() + turn),
            level.look(),
        );
        renderer
            .render(level.scene(), &view.with_sprites(&sprites))
            .unwrap()
    })
}
