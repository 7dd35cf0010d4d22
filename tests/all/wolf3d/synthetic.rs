//! Data files made from nothing, in which every page and picture shows its own number.

use std::collections::BTreeMap;
use std::path::Path;

use gridcast::{Camera, Filter, Level, Overlay, Renderer, Scene, Texture, TextureId, View};
use tempfile::TempDir;

use super::packing::{Huffman, RUN_MARKER, bytes, carmack, rlew};

pub const WALL_PAGES: u16 = 106;
pub const WOLF_SPRITES: u16 = 436;
pub const SPEAR_SPRITES: u16 = 421;

#[derive(Clone)]
pub struct Map {
    pub structure: Vec<u16>,
    pub objects: Vec<u16>,
}

impl Map {
    /// Area 1 within a border of wall 1. The player starts at 1,1 and faces east.
    pub fn room() -> Self {
        let is_border = |at: usize| [at % 64, at / 64].iter().any(|side| side % 63 == 0);
        let structure = (0..64 * 64)
            .map(|at| if is_border(at) { 1 } else { 108 })
            .collect();
        Self {
            structure,
            objects: vec![0; 64 * 64],
        }
        .object(1, 1, 20)
    }

    pub fn tile(mut self, x: usize, y: usize, code: u16) -> Self {
        self.structure[y * 64 + x] = code;
        self
    }

    pub fn object(mut self, x: usize, y: usize, code: u16) -> Self {
        self.objects[y * 64 + x] = code;
        self
    }
}

/// One edition's files, by stem.
#[derive(Clone)]
pub struct Files {
    extension: &'static str,
    pub contents: BTreeMap<&'static str, Vec<u8>>,
}

impl Files {
    /// Just the three files that levels need.
    pub fn wolf(extension: &'static str) -> Self {
        Self {
            extension,
            contents: BTreeMap::new(),
        }
        .with_maps(&[Map::room()], true)
        .with_pages(WOLF_SPRITES)
    }

    pub fn spear(extension: &'static str) -> Self {
        Self::wolf(extension).with_pages(SPEAR_SPRITES)
    }

    /// All eight files.
    pub fn shareware() -> Self {
        Self::wolf("WL1")
            .with_graphics(144, 0, &[])
            .with_audio(87, 27)
    }

    pub fn with_maps(mut self, maps: &[Map], carmacked: bool) -> Self {
        let (mut head, mut body) = (bytes(&[RUN_MARKER]), b"TED5v1.0".to_vec());
        for (index, map) in maps.iter().enumerate() {
            let pack = |plane| {
                if carmacked {
                    carmack(&rlew(plane))
                } else {
                    bytes(&rlew(plane))
                }
            };
            let planes = [pack(&map.structure), pack(&map.objects), Vec::new()];
            let offsets = planes.each_ref().map(|plane| append(&mut body, plane));
            head.extend(append(&mut body, offsets.as_flattened()));
            body.extend(bytes(&planes.map(|plane| plane.len() as u16)));
            body.extend(bytes(&[64, 64]));
            body.extend(format!("{:\0<16}", format!("Room {}", index + 1)).bytes());
        }
        head.resize(402, 0);
        self.contents.remove("GAMEMAPS");
        self.contents.extend([
            ("MAPHEAD", head),
            (if carmacked { "GAMEMAPS" } else { "MAPTEMP" }, body),
        ]);
        self
    }

    /// The last 8 walls are the doors'. Sample 5, the pistol's, spans two pages, and no other is there.
    pub fn with_pages(mut self, sprites: u16) -> Self {
        let mut pages: Vec<_> = (0..WALL_PAGES)
            .map(wall_page)
            .chain((0..sprites).map(sprite_page))
            .collect();
        let list: Vec<u16> = (0..46)
            .flat_map(|sample| if sample == 5 { [1, 5000] } else { [0, 99] })
            .collect();
        pages.extend([Vec::new(), vec![200; 4096], vec![60; 1000], bytes(&list)]);
        let mut file = bytes(&[pages.len() as u16, WALL_PAGES, WALL_PAGES + sprites]);
        let mut body = vec![0; 6 + 6 * pages.len()];
        file.extend(pages.iter().flat_map(|page| {
            if page.is_empty() {
                [0; 4]
            } else {
                append(&mut body, page)
            }
        }));
        file.extend(
            pages
                .iter()
                .flat_map(|page| (page.len() as u16).to_le_bytes()),
        );
        file.extend(&body[file.len()..]);
        self.contents.insert("VSWAP", file);
        self
    }

    /// Replaces each page of VSWAP, given its number and contents.
    pub fn with_each_page(self, change: impl Fn(u16, &[u8]) -> Vec<u8>) -> Self {
        self.edited("VSWAP", |file| {
            let word =
                |file: &[u8], at: usize| usize::from(u16::from_le_bytes([file[at], file[at + 1]]));
            let (old, count) = (file.clone(), word(file, 0));
            for page in 0..count {
                let (offset_at, length_at) = (6 + 4 * page, 6 + 4 * count + 2 * page);
                let offset = word(&old, offset_at) + (word(&old, offset_at + 2) << 16);
                let new = change(page as u16, &old[offset..][..word(&old, length_at)]);
                let offset = append(file, &new);
                file[offset_at..][..4].copy_from_slice(&offset);
                file[length_at..][..2].copy_from_slice(&bytes(&[new.len() as u16]));
            }
        })
    }

    /// Each picture is 8 wide and as high as its chunk's number, in the colours 0 to 7 from left to right.
    pub fn with_graphics(mut self, pictures: u16, tree: u64, others: &[(u16, Vec<u8>)]) -> Self {
        let (huffman, picture_chunks) = (Huffman::new(tree), 3..3 + pictures);
        let (mut head, mut body) = (Vec::new(), Vec::new());
        for chunk in 0..170 {
            let contents = match others.iter().find(|other| other.0 == chunk) {
                Some((_, contents)) => contents.clone(),
                None if chunk == 0 => picture_chunks
                    .clone()
                    .flat_map(|chunk| bytes(&[8, chunk]))
                    .collect(),
                None if picture_chunks.contains(&chunk) => (0..4)
                    .flat_map(|plane| [plane, plane + 4].repeat(chunk.into()))
                    .collect(),
                // A demo of one frame on the map of this number, and long enough to be a palette.
                None => [&[chunk as u8, 7, 0][..], &[63; 765]].concat(),
            };
            head.extend(&append(&mut body, &huffman.chunk(&contents))[..3]);
        }
        head.extend(&append(&mut body, &[])[..3]);
        self.contents.extend([
            ("VGAHEAD", head),
            ("VGADICT", huffman.dictionary),
            ("VGAGRAPH", body),
        ]);
        self
    }

    /// Each AdLib sound has its number as its only note, and each track as its only value.
    pub fn with_audio(mut self, sounds: u8, tracks: u8) -> Self {
        let adlib = |sound| [&[1][..], &[0; 22], &[sound], b"name"].concat();
        let unused = || (0..sounds).map(|_| Vec::new());
        let music = (0..tracks).map(|track| [&[4, 0, 0xA1, track, 9, 0][..], b"tag"].concat());
        let chunks = unused()
            .chain((0..sounds).map(adlib))
            .chain(unused())
            .chain(music)
            .chain([Vec::new()]);
        let mut body = Vec::new();
        let head = chunks.flat_map(|chunk| append(&mut body, &chunk)).collect();
        self.contents.extend([("AUDIOHED", head), ("AUDIOT", body)]);
        self
    }

    pub fn edited(mut self, stem: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Self {
        edit(self.contents.get_mut(stem).unwrap());
        self
    }

    pub fn without(mut self, stems: &[&str]) -> Self {
        self.contents.retain(|stem, _| !stems.contains(stem));
        self
    }

    pub fn save(&self) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.save_in(folder.path(), str::to_owned);
        folder
    }

    pub fn save_in(&self, folder: &Path, spell: fn(&str) -> String) {
        for (stem, contents) in &self.contents {
            std::fs::write(
                folder.join(spell(&format!("{stem}.{}", self.extension))),
                contents,
            )
            .unwrap();
        }
    }

    pub fn level(self, map: Map, skill: u32) -> Level {
        gridcast::Campaign::open(self.with_maps(&[map], true).save())
            .unwrap()
            .level(1, skill)
            .unwrap()
    }
}

/// Returns where the part begins.
fn append(file: &mut Vec<u8>, part: &[u8]) -> [u8; 4] {
    file.extend(part);
    ((file.len() - part.len()) as u32).to_le_bytes()
}

/// A number as three base-16 digits in the first 16 colours, which all differ.
fn digits(number: u16) -> [u8; 3] {
    [8, 4, 0].map(|shift| (number >> shift & 15) as u8)
}

/// Its number runs down from the top of column 1.
fn wall_page(page: u16) -> Vec<u8> {
    [&[0x19; 64][..], &digits(page), &[0x1D; 64 * 63 - 3]].concat()
}

/// Its number is in the same place as a wall's. Column 2 has a post from row 40, so its base is negative.
fn sprite_page(number: u16) -> Vec<u8> {
    let posts = [6, 8, 0, 0, 2 * 42, (9 - 40i16) as u16, 2 * 40, 0];
    [
        &bytes(&[1, 2, 12, 20])[..],
        &digits(number),
        &[0],
        &bytes(&posts),
    ]
    .concat()
}

/// A texture's texels by rows, on magenta.
pub fn texels(scene: &Scene, texture: TextureId) -> Vec<[u8; 3]> {
    let [width, height] = scene.texture_size(texture).unwrap();
    let (mut overlay, area) = (Overlay::new(), [0, 0, width as i32, height as i32]);
    overlay.fill(area, [255, 0, 255, 255]).blit(texture, area);
    let view = View::new(width, height, Camera::at(0.5, 0.5))
        .with_filter(Filter::Nearest)
        .with_overlay(&overlay);
    let frame = Renderer::reference().render(scene, &view).unwrap();
    frame
        .rgba()
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect()
}

pub fn alone(texture: Texture) -> (Scene, TextureId) {
    let mut scene = Scene::new(1, 1).unwrap();
    let id = scene.add_texture(texture).unwrap();
    (scene, id)
}

/// One of the first 16 colours, which are those of the PC's text mode.
pub fn colour(index: u8) -> [u8; 3] {
    let [red, green, blue] = [4, 2, 1].map(|bit| u8::from(index & bit != 0) * 170 + index / 8 * 85);
    [red, if index == 6 { 85 } else { green }, blue]
}

/// The number of the wall page or sprite that a texture was made from.
pub fn number_on(scene: &Scene, texture: TextureId) -> u16 {
    let texels = texels(scene, texture);
    let digit = |row: usize| {
        (0..16)
            .find(|&index| colour(index) == texels[64 * row + 1])
            .unwrap()
    };
    (0..3).fold(0, |number, row| number * 16 + u16::from(digit(row)))
}
