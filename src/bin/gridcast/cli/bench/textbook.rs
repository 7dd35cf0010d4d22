//! The baseline: the classic one-thread raycaster, which draws each column from top to bottom.
//!
//! It draws the level's walls, shut doors, floors and ceilings. Sprites, light and filtering are
//! left out, in its favour.

use std::collections::HashMap;

use anyhow::Result;
use gridcast::{Camera, Level, Overlay, Renderer, Scene, Side, TextureId, View};

/// Texels along a texture's side.
const SIDE: usize = 64;
const BLACK: u32 = 0xFF00_0000;

#[derive(Clone, Copy)]
struct Tile {
    /// Indices of textures. A door fills its cell.
    wall: Option<usize>,
    /// The ceiling, then the floor.
    planes: [usize; 2],
}

pub struct Textbook {
    size: [usize; 2],
    map_size: [usize; 2],
    tiles: Vec<Tile>,
    /// By columns, as they are read.
    textures: Vec<[u32; SIDE * SIDE]>,
    /// The ceiling's and floor's colours, if the whole map has one of each.
    flat: Option<[u32; 2]>,
    focal: f32,
}

fn texels_of(scene: &Scene, texture: Option<TextureId>) -> Result<[u32; SIDE * SIDE]> {
    let Some(texture) = texture else {
        return Ok([BLACK; SIDE * SIDE]);
    };
    let mut overlay = Overlay::new();
    overlay.blit(texture, [0, 0, SIDE as i32, SIDE as i32]);
    let view = View::new(SIDE as u32, SIDE as u32, Camera::at(0.5, 0.5)).with_overlay(&overlay);
    let frame = Renderer::reference().render(scene, &view)?;
    Ok(std::array::from_fn(|at| {
        frame
            .pixel((at / SIDE) as u32, (at % SIDE) as u32)
            .map_or(BLACK, u32::from_le_bytes)
    }))
}

impl Textbook {
    pub fn new(level: &Level, size: [u32; 2]) -> Result<Self> {
        let (scene, [width, height]) = (level.scene(), level.scene().size());
        let (mut numbers, mut used) = (HashMap::new(), Vec::new());
        let mut number = |texture: Option<TextureId>| {
            *numbers.entry(texture).or_insert_with(|| {
                used.push(texture);
                used.len() - 1
            })
        };
        let cells = (0..width * height)
            .filter_map(|at| scene.cell((at % width) as i32, (at / width) as i32));
        let tiles = Vec::from_iter(cells.map(|cell| {
            let wall = if cell.is_block() {
                cell.face(Side::North)
            } else {
                cell.door().map(|(_, texture)| texture)
            };
            Tile {
                wall: wall.map(|wall| number(Some(wall))),
                planes: [number(cell.ceiling()), number(Some(cell.floor()))],
            }
        }));
        let textures: Vec<_> = used
            .into_iter()
            .map(|texture| texels_of(scene, texture))
            .collect::<Result<_>>()?;
        let planes = tiles[0].planes;
        let is_plain = |plane: &usize| {
            textures[*plane]
                .iter()
                .all(|&texel| texel == textures[*plane][0])
        };
        let is_flat = planes.iter().all(is_plain) && tiles.iter().all(|tile| tile.planes == planes);
        Ok(Self {
            size: size.map(|side| side as usize),
            map_size: [width as usize, height as usize],
            flat: is_flat.then(|| planes.map(|plane| textures[plane][0])),
            focal: level.lens().focal_length() as f32 * size[1] as f32,
            tiles,
            textures,
        })
    }

    fn tile(&self, [x, y]: [i32; 2]) -> Option<&Tile> {
        let [width, height] = self.map_size;
        ((x as usize) < width && (y as usize) < height)
            .then(|| &self.tiles[y as usize * width + x as usize])
    }

    /// The depth of the wall that a ray meets, and its column of texels.
    fn cast(&self, eye: [f32; 2], ray: [f32; 2]) -> (f32, &[u32]) {
        let mut cell = eye.map(|part| part.floor() as i32);
        let spacing = ray.map(|part| part.abs().max(1e-9).recip());
        let mut next = [0, 1]
            .map(|axis| (f32::from(ray[axis] >= 0.0) - eye[axis].fract()).abs() * spacing[axis]);
        loop {
            let axis = usize::from(next[1] < next[0]);
            let depth = next[axis];
            next[axis] += spacing[axis];
            cell[axis] += if ray[axis] < 0.0 { -1 } else { 1 };
            if let Some(texture) = self.tile(cell).map_or(Some(0), |tile| tile.wall) {
                let along = (eye[1 - axis] + depth * ray[1 - axis]).fract();
                let is_reversed = (ray[axis] < 0.0) == (axis == 0);
                let column =
                    ((if is_reversed { 1.0 - along } else { along }) * SIDE as f32) as usize % SIDE;
                return (
                    depth.max(1e-3),
                    &self.textures[texture][column * SIDE..][..SIDE],
                );
            }
        }
    }

    pub fn draw(&self, camera: Camera, pixels: &mut [u32]) {
        let [eye, forward] =
            [camera.position(), camera.forward()].map(|pair| pair.map(|part| part as f32));
        let ([width, height], middle) = (self.size, self.size[1] as f32 / 2.0);
        let row_depths =
            Vec::from_iter((0..height).map(|y| self.focal / 2.0 / (y as f32 + 0.5 - middle).abs()));
        for x in 0..width {
            let slope = (x as f32 + 0.5 - width as f32 / 2.0) / self.focal;
            let ray = [
                forward[0] - forward[1] * slope,
                forward[1] + forward[0] * slope,
            ];
            let (depth, texels) = self.cast(eye, ray);
            let tall = self.focal / depth;
            let top = (middle - tall / 2.0).round() as usize;
            let rows = top.min(height / 2)..height - top.min(height / 2);
            let step = (SIDE as f32 * 65536.0 / tall) as u32;
            let mut v =
                (((rows.start as f32 + 0.5 - middle) / tall + 0.5) * SIDE as f32 * 65536.0) as u32;
            for y in rows.clone() {
                pixels[y * width + x] = texels[(v >> 16) as usize % SIDE];
                v = v.wrapping_add(step);
            }
            for (plane, rows) in [0..rows.start, rows.end..height].into_iter().enumerate() {
                match self.flat {
                    Some(colours) => rows.for_each(|y| pixels[y * width + x] = colours[plane]),
                    None => rows.for_each(|y| {
                        let [u, v] = [0, 1].map(|axis| {
                            ((eye[axis] + ray[axis] * row_depths[y]) * SIDE as f32) as usize
                        });
                        let texture = self
                            .tile([(u / SIDE) as i32, (v / SIDE) as i32])
                            .map_or(0, |tile| tile.planes[plane]);
                        pixels[y * width + x] = self.textures[texture][u % SIDE * SIDE + v % SIDE];
                    }),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gridcast::{Cell, Look, Texture};

    use super::*;

    #[test]
    fn it_draws_what_the_reference_does() {
        let mut level = Level::from_text("######\n#>...#\n#..#.#\n#....#\n######").unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let [wall, floor] = [(); 2].map(|()| {
            let rgba = Vec::from_iter((0..64).flat_map(|_| [random.u8(..), random.u8(..), 9, 255]));
            level
                .scene_mut()
                .add_texture(Texture::from_rgba(8, 8, &rgba).unwrap())
                .unwrap()
        });
        for open in [Cell::open(), Cell::open().with_floor(floor)] {
            for (x, y) in (0..30).map(|at| (at % 6, at / 6)) {
                let cell = if level.is_solid(x, y) {
                    Cell::block(wall)
                } else {
                    open
                };
                level.scene_mut().set_cell(x, y, cell).unwrap();
            }
            let (textbook, mut pixels) =
                (Textbook::new(&level, [320, 200]).unwrap(), vec![0; 64_000]);
            assert_eq!(textbook.flat.is_some(), open == Cell::open());
            for degrees in [10.0, 100.0, 200.0, 300.0] {
                let eye = Camera::at(2.3, 2.6).facing(degrees);
                textbook.draw(eye, &mut pixels);
                let frame = Renderer::reference()
                    .render(level.scene(), &level.view(320, 200, eye, Look::Classic))
                    .unwrap();
                let pairs = pixels.iter().zip(frame.rgba().chunks(4));
                let wrong = pairs
                    .filter(|(ours, theirs)| ours.to_le_bytes() != **theirs)
                    .count();
                assert!(wrong < 640, "{wrong} pixels at {degrees}");
            }
        }
    }
}
