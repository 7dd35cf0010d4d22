//! The pictures that the crawler adds to a level's scene.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use anyhow::Result;
use gridcast::internal::{Placing, is_built_in_enemy, placing_of};
use gridcast::{Level, Role, Scene, Sheet, Sprite, Texture, TextureId, Thing};

use super::input::Input;
use super::poses::{Figure, Pose};
use super::rules::{Gift, Rules};
use crate::game::{Pack, Pictures};
use crate::things::{is_loot, with_role};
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
    /// The monsters that a pack has art for, by their kinds.
    figures: BTreeMap<String, Figure>,
    /// The same for the pickups that the map gives no picture.
    pickups: BTreeMap<String, (Sprite, Placing)>,
}

impl Art {
    pub fn load(level: &mut Level, rules: &Rules) -> Result<Self> {
        let likenesses = with_role(level, Role::Enemy).filter_map(|it| likeness(it, rules));
        let (names, mut poses) = (
            BTreeSet::from_iter(likenesses.map(str::to_owned)),
            BTreeMap::new(),
        );
        let scene = level.scene_mut();
        for name in names {
            let sheet = Sheet::built_in(&format!("enemies/{name}"))?;
            poses.insert(name, add(scene, &sheet, [8, POSES])?.as_chunks().0.to_vec());
        }
        let mut art = Self {
            kit: Kit::add_to(scene)?,
            blade: add(scene, &Sheet::built_in("weapons/blade")?, [5, 1])?,
            icons: (ICON_TEXTURES.iter())
                .map(|(input, icon)| Ok((*input, scene.add_texture(icon.clone())?)))
                .collect::<Result<_>>()?,
            poses,
            figures: BTreeMap::new(),
            pickups: BTreeMap::new(),
        };
        if let Some(pack) = rules.pack() {
            art.load_pack(level, pack)?;
        }
        Ok(art)
    }

    fn load_pack(&mut self, level: &mut Level, pack: &Pack) -> Result<()> {
        let actors = with_role(level, Role::Enemy).filter_map(|it| actor_of(it, pack));
        let plain = level
            .things()
            .iter()
            .filter(|it| is_loot(it) && it.sprite().is_none());
        let pickups = plain.filter_map(|it| pickup_of(it, pack));
        let (actors, pickups) = (actors.collect(), pickups.collect());
        let pictures = Pictures::of_cast(level.scene_mut(), pack, actors, pickups)?;
        for (&kind, looks) in &pictures.actors {
            let figure = Figure::new(&pack.actors[kind], looks);
            self.figures
                .insert(pack.actors.names()[kind].clone(), figure);
        }
        for (&kind, &look) in &pictures.pickups {
            if let Some((sprite, art)) = look.zip(pack.pickups[kind].art.as_ref()) {
                let (name, scale, elevation) =
                    (&pack.pickups.names()[kind], art.scale, art.elevation);
                self.pickups
                    .insert(name.clone(), (sprite, Placing { scale, elevation }));
            }
        }
        Ok(())
    }

    pub fn icon(&self, input: Input) -> TextureId {
        self.icons[&input]
    }

    /// Whether a monster has poses, and not only the picture that its map gives it.
    pub fn animates(&self, monster: &Thing, rules: &Rules) -> bool {
        self.figures.contains_key(monster.kind()) || likeness(monster, rules).is_some()
    }

    /// A monster in a pose, with its feet at a height.
    pub fn monster(&self, monster: &Thing, rules: &Rules, pose: Pose, feet: f64) -> Option<Sprite> {
        let (sprite, own) = match self.figures.get(monster.kind()) {
            Some(figure) => (figure.sprite(pose)?, figure.placing),
            None => {
                let views = self.poses.get(likeness(monster, rules)?)?.get(pose.row())?;
                (Sprite::rotating(*views, 0.0, 0.0), Placing::default())
            }
        };
        Some(placed(sprite, own, monster, feet))
    }

    /// How a thing that is no monster looks on a floor at some height. A pickup with no picture has
    /// its pack's, or else one of what it gives.
    pub fn object(&self, thing: &Thing, rules: &Rules, floor: f64) -> Option<Sprite> {
        if thing.sprite().is_some() || !is_loot(thing) {
            return Some(
                thing
                    .sprite()?
                    .with_elevation(floor + placing_of(thing).elevation),
            );
        }
        let (sprite, own) = (self.pickups.get(thing.kind()).copied())
            .unwrap_or_else(|| self.stand_in(rules.gift(thing.kind())));
        let [x, y] = thing.position();
        Some(placed(sprite, own, thing, floor).at(x, y))
    }

    fn stand_in(&self, gift: &Gift) -> (Sprite, Placing) {
        let icons = self.kit.icons;
        let texture = match gift {
            Gift { key: Some(_), .. } => icons.silver_key,
            Gift { heals: 1.., .. } => icons.heart,
            Gift { might: 1.., .. } => icons.ammo,
            _ => icons.coins,
        };
        let placing = Placing {
            scale: STAND_IN_SCALE,
            elevation: 0.0,
        };
        (Sprite::new(texture, 0.0, 0.0), placing)
    }
}

/// A map's `scale` multiplies a picture's own, and its `elevation` adds to it.
fn placed(sprite: Sprite, own: Placing, thing: &Thing, floor: f64) -> Sprite {
    let placing = placing_of(thing);
    (sprite.with_scale(own.scale * placing.scale))
        .with_elevation(floor + placing.elevation + own.elevation)
}

/// The pack's actor that a monster is drawn as. Wolfenstein 3D's have no sheets.
pub fn actor_of(monster: &Thing, pack: &Pack) -> Option<usize> {
    (pack.actors.find(monster.kind())).filter(|&kind| pack.actors[kind].art.sheet.is_some())
}

/// The same for a pickup.
pub fn pickup_of(pickup: &Thing, pack: &Pack) -> Option<usize> {
    let has_sheet = |&kind: &usize| pack.pickups[kind].art.iter().any(|it| it.sheet.is_some());
    pack.pickups.find(pickup.kind()).filter(has_sheet)
}

/// The built-in enemy that a monster is drawn as, unless a pack draws it. One with no picture looks
/// as it sounds.
pub fn likeness<'a>(monster: &'a Thing, rules: &'a Rules) -> Option<&'a str> {
    if rules
        .pack()
        .is_some_and(|it| actor_of(monster, it).is_some())
    {
        return None;
    }
    if is_built_in_enemy(monster.kind()) {
        return Some(monster.kind());
    }
    let voice = rules.breed(monster.kind()).voice.as_str();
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

/// Every passage opens a level anew, so these are drawn once.
static ICON_TEXTURES: LazyLock<[(Input, Texture); 8]> =
    LazyLock::new(|| ICONS.map(|(input, shape)| (input, icon(shape))));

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
fn icon(shape: Shape) -> Texture {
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
    Texture::from_rgba(ICON_SIDE, ICON_SIDE, &rgba).expect("it has a texel for each place")
}
