//! An enemy that is one picture. It has no poses to show, so it mimes them.

use std::sync::LazyLock;

use gridcast::internal::parse_toml;
use toml::{Table, Value};

use super::entries::merge;
use super::script::sequence;

static USUAL: LazyLock<Table> = LazyLock::new(|| {
    let text = include_str!(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/assets/packs/figure.toml"
    ));
    parse_toml(text).expect("the tests load an enemy of one picture")
});

/// Lays an actor that has one picture, and no way to start, over the usual rules of such an enemy.
pub fn with_usual_rules(actor: Table) -> Table {
    let inner = |table: &str, key: &str| actor.get(table).and_then(|table| table.get(key));
    let is_undivided = ["columns", "rows"]
        .iter()
        .all(|key| inner("art", key).is_none_or(|count| count.as_integer() == Some(1)));
    let is_figure = inner("art", "sheet").is_some()
        && is_undivided
        && inner("steps", sequence::START).is_none()
        && actor.get("airborne").and_then(Value::as_bool) != Some(true);
    if !is_figure {
        return actor;
    }
    let mut whole = USUAL.clone();
    merge(&mut whole, actor);
    whole
}

/// Spells out each `picture` in one of a user's files as a sheet of one frame, so that it replaces
/// the sheet and the grid of whatever its entry is like.
pub fn spell_out_pictures(table: &mut Table) {
    for (key, value) in table {
        let Value::Table(inner) = value else {
            continue;
        };
        let is_art = matches!(key.as_str(), "art" | "icon") && !inner.contains_key("sheet");
        if is_art && let Some(file) = inner.remove("picture") {
            inner.insert("sheet".into(), file);
            inner.extend(["columns", "rows"].map(|key| (key.into(), 1.into())));
        }
        spell_out_pictures(inner);
    }
}

/// How one picture is changed to stand for a step's pose.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Mime {
    /// The percent of its height that it loses.
    pub squash: u8,
    /// As [`gridcast::Sprite::with_tint`] takes it.
    pub tint: [u8; 4],
}

impl Mime {
    const STRIDE: Self = Self::new(6, [0; 4]);
    const WIND_UP: Self = Self::new(14, [255, 190, 40, 90]);
    const BLOW: Self = Self::new(0, [255, 250, 220, 150]);
    const PAIN: Self = Self::new(6, [255, 30, 20, 150]);
    const REMAINS: Self = Self::new(84, [24, 12, 12, 140]);

    const fn new(squash: u8, tint: [u8; 4]) -> Self {
        Self { squash, tint }
    }

    /// For one step of a sequence. `strikes` says of each of its steps whether it attacks.
    pub(super) fn of(sequence: &str, step: usize, strikes: &[bool]) -> Self {
        match sequence {
            sequence::PAIN | sequence::PAIN_EVEN => Self::PAIN,
            sequence::DEAD => Self::REMAINS,
            sequence::DIE | sequence::ENCORE => Self::collapse(step + 1, strikes.len()),
            _ if step > 0 && strikes[step - 1] => Self::BLOW,
            _ if strikes[step..].contains(&true) => Self::WIND_UP,
            sequence::ATTACK => Self::default(),
            _ if step % 2 == 1 => Self::STRIDE,
            _ => Self::default(),
        }
    }

    /// Some way from pain to the remains. However long the death, it takes a few pictures only.
    fn collapse(done: usize, all: usize) -> Self {
        const STAGES: usize = 4;
        let stage = (done * STAGES).div_ceil(all);
        let blend = |from: u8, to: u8| {
            ((usize::from(from) * (STAGES - stage) + usize::from(to) * stage) / STAGES) as u8
        };
        let (from, to) = (Self::PAIN, Self::REMAINS);
        Self::new(
            blend(from.squash, to.squash),
            std::array::from_fn(|at| blend(from.tint[at], to.tint[at])),
        )
    }
}
