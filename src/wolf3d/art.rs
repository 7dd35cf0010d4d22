//! Takes into a scene just the walls and sprites that its map uses.

use std::collections::{BTreeMap, BTreeSet};

use super::lighting::{self, Lamp};
use super::objects::Object;
use super::pages::DOOR_PAGES;
use super::structure::DoorKind;
use super::{Contents, Edition};
use crate::error::Result;
use crate::{Cell, Role, Scene, Side, Sprite, Texture, TextureId};

const FLOOR_COLOUR: u8 = 0x19;
const MISSING_WALL_COLOUR: u8 = 0x1B;

/// Each map's ceiling.
#[rustfmt::skip]
const WOLF_CEILINGS: &[u8] = &[
    0x1D, 0x1D, 0x1D, 0x1D, 0x1D, 0x1D, 0x1D, 0x1D, 0x1D, 0xBF,
    0x4E, 0x4E, 0x4E, 0x1D, 0x8D, 0x4E, 0x1D, 0x2D, 0x1D, 0x8D,
    0x1D, 0x1D, 0x1D, 0x1D, 0x1D, 0x2D, 0xDD, 0x1D, 0x1D, 0x98,
    0x1D, 0x9D, 0x2D, 0xDD, 0xDD, 0x9D, 0x2D, 0x4D, 0x1D, 0xDD,
    0x7D, 0x1D, 0x2D, 0x2D, 0xDD, 0xD7, 0x1D, 0x1D, 0x1D, 0x2D,
    0x1D, 0x1D, 0x1D, 0x1D, 0xDD, 0xDD, 0x7D, 0xDD, 0xDD, 0xDD,
];
#[rustfmt::skip]
const SPEAR_CEILINGS: &[u8] = &[
    0x6F, 0x4F, 0x1D, 0xDE, 0xDF, 0x2E, 0x7F, 0x9E, 0xAE, 0x7F, 0x1D,
    0xDE, 0xDF, 0xDE, 0xDF, 0xDE, 0xE1, 0xDC, 0x2E, 0x1D, 0xDC,
];

fn ceiling_colour(map: usize, edition: Edition) -> u8 {
    let colours = if edition.is_spear() {
        SPEAR_CEILINGS
    } else {
        WOLF_CEILINGS
    };
    colours[map % colours.len()]
}

pub struct Art<'a> {
    contents: &'a Contents,
    pub scene: Scene,
    floor: TextureId,
    ceiling: TextureId,
    walls: BTreeMap<usize, TextureId>,
    sprites: BTreeMap<u32, TextureId>,
    /// What the map uses and VSWAP lacks.
    pub missing: BTreeSet<String>,
}

impl<'a> Art<'a> {
    /// `map` counts from 0.
    pub fn new(contents: &'a Contents, mut scene: Scene, map: usize) -> Result<Self> {
        let mut flat = |index| scene.add_texture(Texture::solid(contents.palette.colour(index)));
        let (floor, ceiling) = (
            flat(FLOOR_COLOUR)?,
            flat(ceiling_colour(map, contents.edition))?,
        );
        let (walls, sprites, missing) = Default::default();
        Ok(Self {
            contents,
            scene,
            floor,
            ceiling,
            walls,
            sprites,
            missing,
        })
    }

    pub fn floor(&self) -> Cell {
        self.indoors(Cell::open())
    }

    fn indoors(&self, cell: Cell) -> Cell {
        cell.with_floor(self.floor)
            .with_ceiling(self.ceiling)
            .with_light(lighting::AMBIENT)
    }

    pub fn block(&mut self, code: u16) -> Result<Cell> {
        let pair = 2 * (usize::from(code) - 1);
        let (light, dark) = (self.wall(pair, Side::North)?, self.wall(pair, Side::East)?);
        let block = Cell::block(light)
            .with_face(Side::East, dark)
            .with_face(Side::West, dark);
        Ok(self.indoors(block))
    }

    pub fn door(&mut self, slides: Side, kind: DoorKind) -> Result<Cell> {
        let plain = self.contents.pages.first_sprite - DOOR_PAGES;
        let pair = match kind {
            DoorKind::Plain => plain,
            DoorKind::Elevator => plain + 4,
            DoorKind::Locked(_) => plain + 6,
        };
        let slab = self.wall(
            pair,
            if slides == Side::South {
                Side::East
            } else {
                Side::North
            },
        )?;
        let jamb = self.wall(plain + 2, slides)?;
        Ok(self
            .floor()
            .with_door(slides, slab)
            .with_face(slides, jamb)
            .with_face(slides.opposite(), jamb))
    }

    /// Pages come in pairs. The second, usually darker, is for faces that look east or west.
    fn wall(&mut self, pair: usize, facing: Side) -> Result<TextureId> {
        let page = pair + usize::from(matches!(facing, Side::East | Side::West));
        if let Some(&known) = self.walls.get(&page) {
            return Ok(known);
        }
        let Contents { pages, palette, .. } = self.contents;
        let texture = match pages.wall(page) {
            Some(wall) => palette.paint(wall.side, &wall.pixels)?,
            None => {
                self.missing.insert(format!("wall {}", pair / 2 + 1));
                Texture::solid(palette.colour(MISSING_WALL_COLOUR))
            }
        };
        let id = self.scene.add_texture(texture)?;
        self.walls.insert(page, id);
        Ok(id)
    }

    pub fn sprite(&mut self, object: &Object, [x, y]: [f64; 2]) -> Result<Option<Sprite>> {
        let Some(first) = object.sprite else {
            return Ok(None);
        };
        let mut rotations = [self.floor; 8];
        for (rotation, texture) in (0..).zip(&mut rotations) {
            let Some(found) =
                self.sprite_texture(first + rotation * u32::from(object.rotates), object.kind)?
            else {
                self.missing.insert(object.kind.to_owned());
                return Ok(None);
            };
            *texture = found;
        }
        let depth_bias = if matches!(object.role, Role::Enemy | Role::Corpse) {
            0.25
        } else {
            0.125
        };
        Ok(Some(
            Sprite::rotating(rotations, x, y)
                .facing(object.degrees)
                .with_depth_bias(depth_bias),
        ))
    }

    fn sprite_texture(&mut self, number: u32, kind: &str) -> Result<Option<TextureId>> {
        if let Some(&known) = self.sprites.get(&number) {
            return Ok(Some(known));
        }
        let Some(sprite) = self.contents.sprite(number) else {
            return Ok(None);
        };
        let mut texture = self.contents.palette.paint(sprite.side, &sprite.pixels)?;
        if Lamp::of(kind).is_some() {
            texture = texture.with_glow(&lighting::glow_mask(&sprite, &self.contents.palette))?;
        }
        let id = self.scene.add_texture(texture)?;
        self.sprites.insert(number, id);
        Ok(Some(id))
    }
}
