//! The pictures that the crawler adds to a level's scene.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use gridcast::internal::{is_built_in_enemy, placing_of};
use gridcast::{Level, Role, Scene, Sheet, Sprite, Texture, TextureId, Thing};

use super::input::Input;
use super::rules::{self, Gift};
use crate::things::with_role;
use crate::ui::Kit;

const POSES: u32 = 13;
const ICON_SIDE: u32 = 96;
/// The height of a pickup's stand-in, in tiles.
const STAND_IN_SCALE: f64 = 0.26;

pub struct Art {
    pub kit: Kit,
    /// Ready, then the swing.
    pub blade: Vec<TextureId>,
    icons: HashMap<Input, TextureId>,
    /// Eight views of each pose, for each built-in enemy that a monster looks like.
    poses: BTreeMap<String, Vec<[TextureId; 8]>>,
}

impl Art {
    pub fn load(level: &mut Level) -> Result<Self> {
        let likenesses = with_role(level, Role::Enemy).filter_map(likeness);
        let (names, mut poses) = (
            BTreeSet::from_iter(likenesses.map(str::to_owned)),
            BTreeMap::new(),
        );
        let scene = level.scene_mut();
        for name in names {
            let sheet = Sheet::built_in(&format!("enemies/{name}"))?;
            poses.insert(name, add(scene, &sheet, [8, POSES])?.as_chunks().0.to_vec());
        }
        Ok(Self {
            kit: Kit::add_to(scene)?,
            blade: add(scene, &Sheet::built_in("weapons/blade")?, [5, 1])?,
            icons: ICONS
                .iter()
                .map(|&(input, shape)| Ok((input, icon(scene, shape)?)))
                .collect::<Result<_>>()?,
            poses,
        })
    }

    pub fn icon(&self, input: Input) -> TextureId {
        self.icons[&input]
    }

    /// A row of a monster's sheet, unless it has only the picture that its map gives it.
    pub fn pose(&self, monster: &Thing, row: usize) -> Option<[TextureId; 8]> {
        self.poses.get(likeness(monster)?)?.get(row).copied()
    }

    /// How a thing that is no monster looks. A pickup with no picture has one of what it gives.
    pub fn object(&self, thing: &Thing) -> Option<Sprite> {
        let is_pickup = matches!(thing.role(), Role::Pickup | Role::Treasure);
        if thing.sprite().is_some() || !is_pickup {
            return thing.sprite();
        }
        let icons = self.kit.icons;
        let texture = match rules::gift(thing.kind()) {
            Gift { key: Some(_), .. } => icons.silver_key,
            Gift { heals: 1.., .. } => icons.heart,
            Gift { might: 1.., .. } => icons.ammo,
            _ => icons.coins,
        };
        let ([x, y], placing) = (thing.position(), placing_of(thing));
        let sprite = Sprite::new(texture, x, y).with_elevation(placing.elevation);
        Some(sprite.with_scale(STAND_IN_SCALE * placing.scale))
    }
}

/// The built-in enemy that a monster is drawn as. One with no picture looks as it sounds.
pub fn likeness(monster: &Thing) -> Option<&str> {
    if is_built_in_enemy(monster.kind()) {
        return Some(monster.kind());
    }
    let voice = rules::breed(monster.kind()).voice.as_str();
    monster.sprite().is_none().then_some(voice)
}

fn add(scene: &mut Scene, sheet: &Sheet, [columns, rows]: [u32; 2]) -> Result<Vec<TextureId>> {
    sheet
        .cut(columns, rows)?
        .into_iter()
        .map(|texture| Ok(scene.add_texture(texture)?))
        .collect()
}

/// Whether a point is in the shape. x runs right and y down, from -1 to 1.
type Shape = fn(f64, f64) -> bool;

const ICONS: [(Input, Shape); 8] = [
    (Input::Forward, arrow),
    (Input::Back, |x, y| arrow(x, -y)),
    (Input::StepLeft, |x, y| arrow(y, x)),
    (Input::StepRight, |x, y| arrow(y, -x)),
    (Input::TurnLeft, bent_arrow),
    (Input::TurnRight, |x, y| bent_arrow(-x, y)),
    (Input::Attack, |x, y| sword((x + y) * 0.7, (y - x) * 0.7)),
    (Input::Use, keyhole),
];

fn arrow(x: f64, y: f64) -> bool {
    (y < 0.0 && x.abs() < y + 0.7) || (x.abs() < 0.22 && (0.0..0.7).contains(&y))
}

fn bent_arrow(x: f64, y: f64) -> bool {
    let (from_bend, head) = (
        (x + 0.1).powi(2) + (y - 0.3).powi(2),
        x < -0.1 && (y + 0.22).abs() < (x + 0.75) * 0.8,
    );
    let bend = x >= -0.1 && y < 0.3 && (0.32 * 0.32..0.72 * 0.72).contains(&from_bend);
    head || bend || ((0.22..0.62).contains(&x) && (0.3..0.7).contains(&y))
}

fn sword(x: f64, y: f64) -> bool {
    let blade = y < 0.35 && x.abs() < ((y + 1.05) * 0.5).min(0.15);
    blade
        || (x.abs() < 0.45 && (0.35..0.52).contains(&y))
        || (x.abs() < 0.09 && (0.5..0.95).contains(&y))
}

fn keyhole(x: f64, y: f64) -> bool {
    x * x + (y + 0.32).powi(2) < 0.15 || ((-0.1..0.7).contains(&y) && x.abs() < 0.14 + y * 0.28)
}

/// A white shape with smooth edges.
fn icon(scene: &mut Scene, shape: Shape) -> Result<TextureId> {
    let texel = |index: u32| {
        let at = |texel: u32, sample: u32| {
            (f64::from(texel * 4 + sample) + 0.5) / f64::from(ICON_SIDE * 2) - 1.0
        };
        let covers = |sample: &u32| {
            shape(
                at(index % ICON_SIDE, sample % 4),
                at(index / ICON_SIDE, sample / 4),
            )
        };
        [
            255,
            255,
            255,
            ((0..16).filter(covers).count() * 255 / 16) as u8,
        ]
    };
    let rgba: Vec<u8> = (0..ICON_SIDE * ICON_SIDE).flat_map(texel).collect();
    Ok(scene.add_texture(Texture::from_rgba(ICON_SIDE, ICON_SIDE, &rgba)?)?)
}
