mod faces;
mod painter;
mod refusals;

use std::path::Path;

use gridcast::crawler::{self, Painter};
use gridcast::{Camera, Frame, Renderer, Scene, Sprite, View};

const SIZE: [u32; 2] = [224, 136];

/// The classic view's faces as column, row and side, with each piece's corner on a 320x200 screen.
#[rustfmt::skip]
const PIECES: [(&str, u32, u32); 23] = [
    ("13_L", 8, 58), ("33_R", 180, 58), ("23_L", 78, 59), ("23_R", 134, 59), ("02_F", 0, 58), ("42_F", 216, 58),
    ("12_F", 7, 58), ("12_L", 0, 57), ("32_F", 146, 58), ("32_R", 216, 57), ("22_F", 77, 58), ("22_L", 60, 52),
    ("22_R", 146, 52), ("11_F", 0, 52), ("31_F", 164, 52), ("21_F", 59, 52), ("21_L", 33, 42), ("21_R", 164, 42),
    ("10_F", 0, 42), ("30_F", 191, 42), ("20_F", 32, 42), ("20_L", 0, 33), ("20_R", 191, 33),
];
/// The screen row at the top of the view.
const VIEW_TOP: u32 = 33;

fn flat([width, height]: [u32; 2], colour: [u8; 4]) -> Frame {
    Frame::from_rgba(width, height, &colour.repeat((width * height) as usize)).unwrap()
}

fn cut_into(folder: &Path, wall: &Frame) {
    for (path, picture) in crawler::cut_pieces(folder, wall, None).unwrap() {
        picture.save(path).unwrap();
    }
}

fn painted(
    painter: &Painter,
    scene: &Scene,
    player: Camera,
    sprites: &[Sprite],
    size: [u32; 2],
) -> Frame {
    let overlay = painter.paint(scene, player, sprites, size);
    let view = View::new(size[0], size[1], player).with_overlay(&overlay);
    Renderer::cpu().render(scene, &view).unwrap()
}

/// The middle of a 9x9 map, facing north, east, south or west.
fn player(facing: usize) -> Camera {
    Camera::at(4.5, 4.5).facing([90.0, 0.0, 270.0, 180.0][facing])
}

/// The cell and side of a face, such as `21_L`, for [`player`].
fn place(face: &str, facing: usize) -> ([i32; 2], gridcast::Side) {
    let &[column, row, _, side] = face.as_bytes() else {
        panic!("{face}")
    };
    let (right, ahead) = (i32::from(column - b'0') - 2, i32::from(row - b'0'));
    let [dx, dy] = [
        [right, -ahead],
        [ahead, right],
        [-right, ahead],
        [-ahead, -right],
    ][facing];
    (
        [4 + dx, 4 + dy],
        gridcast::Side::ALL[(facing + "FRBL".find(char::from(side)).unwrap()) % 4],
    )
}
