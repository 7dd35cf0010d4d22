//! The words of a clause that only a map with heights has.

use std::ops::RangeInclusive;

use super::clause::Reader;
use super::picture::PictureId;
use super::relief::{Floor, HEIGHTS, Relief, Stairs, Stand, Travel};
use super::values;
use crate::Side;
use crate::error::{Result, refuse};
use crate::internal::suggestion;

/// Each class, then its other names.
pub const CLASSES: &[&[&str]] = &[&["stairs", "stair"], &["lift", "elevator"]];
/// The properties that a Tiled layer can give to all that is in it.
pub const INHERITED: [&str; 5] = ["height", "side", "top", "above", "on"];
pub const PROPERTIES: [&str; 8] = [
    "height", "side", "top", "above", "on", "from", "to", "seconds",
];

const LIFT_SECONDS: RangeInclusive<f64> = 0.1..=60.0;
const USUAL_LIFT_SECONDS: f64 = 2.0;

impl Reader<'_> {
    /// Takes the words that shape a cell, if the clause has any.
    pub(super) fn relief(&mut self, class: &str) -> Result<Option<Relief>> {
        if !self.blueprint.settings.version.has_heights() {
            return Ok(None);
        }
        let count_words =
            |reader: &Self| reader.clause.values.0.len() + reader.clause.inherited.0.len();
        let words_before = count_words(self);
        let mut relief = Relief::default();
        match class {
            "wall" | "secret" | "exit" => {
                relief.wall = self.height("height")?;
                relief.above = self.surface("above")?;
            }
            "floor" => {
                relief.floor = self.height("height")?.map(Floor::Level);
                relief.sides = self.surface("side")?;
            }
            "ceiling" if !self.is_sky() => {
                (relief.ceiling, relief.top) = (self.height("height")?, self.height("top")?);
                (relief.roof_sides, relief.above) = (self.surface("side")?, self.surface("above")?);
            }
            // A layer of walls gives its height to them, and not to the doors among them.
            "door" | "fence" => relief.panel = self.clause.values.take_number("height", HEIGHTS)?,
            "stairs" => {
                relief.floor = Some(Floor::Stairs(self.stairs()?));
                relief.sides = self.surface("side")?;
            }
            "lift" => {
                relief.floor = self.height("from")?.map(Floor::Level);
                relief.lift = Some(self.travel()?);
                relief.sides = self.surface("side")?;
            }
            _ => {}
        }
        relief.place = Some(self.place.into());
        Ok((count_words(self) < words_before).then_some(relief))
    }

    /// Takes `on`.
    pub(super) fn stand(&mut self) -> Result<Stand> {
        const CHOICES: [&str; 2] = ["ground", "roof"];
        if !self.blueprint.settings.version.has_heights() {
            return Ok(Stand::Ground);
        }
        let place = self.place;
        let stand =
            self.with_inherited("on")
                .take("on", |text| match values::word(text).as_str() {
                    "ground" | "floor" => Ok(Stand::Ground),
                    "roof" => Ok(Stand::Roof(place.into())),
                    _ => refuse!(
                        "{text:?} is not ground or roof{}",
                        suggestion(text, CHOICES)
                    ),
                });
        Ok(stand?.unwrap_or_default())
    }

    fn stairs(&mut self) -> Result<Stairs> {
        let toward = self.way_up()?;
        let from = self.height("from")?.unwrap_or(0.0);
        let Some(to) = self.height("to")? else {
            refuse!("stairs need the height of their last step, as in stairs north from=0 to=1")
        };
        Ok(Stairs { toward, from, to })
    }

    /// `stairs north` says the same as `stairs facing=north`, which leaves the kind for a picture.
    fn way_up(&mut self) -> Result<Side> {
        if let Some(side) = self.clause.values.take("facing", values::side)? {
            return Ok(side);
        }
        match self.clause.kind.take() {
            Some(kind) => values::side(&kind),
            None => refuse!(
                "stairs need the side that they lead toward, as in stairs north or facing=north"
            ),
        }
    }

    fn travel(&mut self) -> Result<Travel> {
        let Some(to) = self.height("to")? else {
            refuse!("a lift needs the height that it travels to, as in lift to=2")
        };
        let seconds = self.clause.values.take_number("seconds", LIFT_SECONDS)?;
        let seconds = seconds.unwrap_or(USUAL_LIFT_SECONDS);
        Ok(Travel { to, seconds })
    }

    fn height(&mut self, name: &str) -> Result<Option<f64>> {
        self.with_inherited(name).take_number(name, HEIGHTS)
    }

    fn surface(&mut self, name: &str) -> Result<Option<PictureId>> {
        self.with_inherited(name);
        self.picture_in(name)
    }

    /// The clause's properties, with this one from its layer if it has none of its own.
    fn with_inherited(&mut self, name: &str) -> &mut values::Values {
        if let Some(value) = self.clause.inherited.0.remove(name) {
            self.clause.values.set_default(name, &value);
        }
        &mut self.clause.values
    }
}
