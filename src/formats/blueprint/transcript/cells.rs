//! The words for each cell's walls, surfaces and heights.

use super::ids::Ids;
use super::names::Names;
use super::{colour, unless};
use crate::error::Result;
use crate::formats::blueprint::feature::Panel;
use crate::formats::blueprint::relief::{Floor, Relief};
use crate::formats::blueprint::values::{SIDES, word};
use crate::formats::blueprint::{Blueprint, Plot, centre};
use crate::formats::editing::Words;

impl Blueprint {
    /// Doors are left to their things.
    pub(super) fn transcribe_cells(
        &self,
        names: &mut Names,
        features: &mut Vec<([f64; 2], Words)>,
    ) -> Result<()> {
        let ids = Ids::of(self);
        for (index, plot) in self.plots.iter().enumerate() {
            let (position, relief) = (centre(self.place_of(index)), self.relief_at(index));
            let mut said = walls(plot, relief, names)?;
            if let Some(fence) = plot.panel.filter(|panel| !panel.opens) {
                said.push(panel(fence, relief, names)?);
            }
            said.extend(self.ground(plot, relief, position, &ids, names)?);
            said.extend(self.ceiling(plot, relief, names)?);
            let ambient = plot
                .ambient
                .map(|light| Words::of("ambient", colour(light)));
            said.extend(ambient);
            features.extend(said.into_iter().map(|words| (position, words)));
        }
        Ok(())
    }

    pub(super) fn relief_at(&self, index: usize) -> &Relief {
        let relief = self.reliefs.get(index).and_then(Option::as_deref);
        relief.unwrap_or(Relief::NONE)
    }

    fn ground(
        &self,
        plot: &Plot,
        relief: &Relief,
        [x, y]: [f64; 2],
        ids: &Ids,
        names: &mut Names,
    ) -> Result<Vec<Words>> {
        let mut floor = Words::of("floor", names.of_any(plot.floor)?);
        floor.say("side", names.of_any(relief.sides)?);
        floor.say("damage", unless(plot.damage, 0));
        let mut said = Vec::new();
        match relief.floor {
            Some(Floor::Level(height)) => floor.say("height", Some(height)),
            Some(Floor::Stairs(flight)) => {
                let mut stairs = Words::of("stairs", SIDES[flight.toward as usize].to_owned());
                stairs.say("from", Some(flight.from));
                stairs.say("to", Some(flight.to));
                said.push(stairs);
            }
            None => {}
        }
        if let Some(travel) = relief.lift {
            let mut lift = Words::of("lift", None);
            lift.say("to", Some(travel.to));
            lift.say("seconds", Some(travel.seconds));
            let objects = self.register.data.objects.iter();
            let mut lifts = objects.filter(|it| word(it.class()) == "lift" && it.contains(x, y));
            lift.say("id", lifts.find_map(|object| ids.of_object(object)));
            said.push(lift);
        }
        if floor != Words::of("floor", None) {
            said.insert(0, floor);
        }
        Ok(said)
    }

    fn ceiling(&self, plot: &Plot, relief: &Relief, names: &mut Names) -> Result<Option<Words>> {
        if plot.ceiling.unwrap_or(self.settings.ceiling).is_none() {
            let is_said = self.settings.ceiling.is_some();
            return Ok(is_said.then(|| Words::of("ceiling", "sky".to_owned())));
        }
        let mut ceiling = Words::of("ceiling", names.of_any(plot.ceiling.flatten())?);
        ceiling.say("height", relief.ceiling);
        ceiling.say("top", relief.top);
        ceiling.say("side", names.of_any(relief.roof_sides)?);
        ceiling.say(
            "above",
            names.of_any(relief.above.filter(|_| plot.wall.is_none()))?,
        );
        Ok(unless(ceiling, Words::of("ceiling", None)))
    }
}

fn walls(plot: &Plot, relief: &Relief, names: &mut Names) -> Result<Vec<Words>> {
    let mut said = Vec::new();
    if let Some(picture) = plot.wall {
        let mut wall = Words::of("wall", names.of(picture)?);
        wall.say("height", relief.wall);
        wall.say("above", names.of_any(relief.above)?);
        said.push(wall);
    }
    for (side, face) in SIDES.into_iter().zip(plot.faces) {
        said.extend(names.of_any(face)?.map(|picture| Words::of(side, picture)));
    }
    let class = |is_solid| if is_solid { "solid" } else { "passable" };
    said.extend(plot.solid.map(|is_solid| Words::of(class(is_solid), None)));
    Ok(said)
}

/// A door or a fence.
pub fn panel(panel: Panel, relief: &Relief, names: &mut Names) -> Result<Words> {
    let picture = names.of_any((!panel.prefers_wall).then_some(panel.picture))?;
    let mut words = Words::of(if panel.opens { "door" } else { "fence" }, picture);
    let jamb = names.of_any(panel.jamb)?.unwrap_or("none".into());
    let usual_jamb = if panel.opens && panel.prefers_wall {
        "jamb"
    } else {
        "none"
    };
    // A built-in door brings a jamb of its own, which only `none` takes away.
    let is_said = jamb != usual_jamb || (panel.opens && !panel.prefers_wall);
    words.say("jamb", is_said.then_some(jamb));
    words.say("slides", panel.slides.map(|side| SIDES[side as usize]));
    words.say("height", relief.panel);
    Ok(words)
}
