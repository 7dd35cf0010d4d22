//! Heights that cannot be had together.

use std::collections::HashSet;

use super::{Filling, Terrain};
use crate::error::Errors;
use crate::scene::Place;

impl Terrain<'_> {
    /// Gives an error for the first wrong cell of each line of the map. Says whether all was well.
    pub(super) fn report_misfits(&self, errors: &mut Errors) -> bool {
        let mut told = HashSet::new();
        for place @ [x, y] in self.places() {
            let said_at = self.relief(place).place.as_deref();
            if !told.contains(&said_at)
                && let Some(cause) = self.misfit(place)
            {
                told.insert(said_at);
                errors.add(match said_at {
                    Some(said_at) => format!("{said_at}: in cell {x},{y}, {cause}"),
                    None => format!("{}: {cause}", self.blueprint.origin.locate(x, y)),
                });
            }
        }
        told.is_empty()
    }

    fn misfit(&self, place: Place) -> Option<String> {
        let (shape, relief) = (self.shape(place)?, self.relief(place));
        let floor = shape.floor;
        if relief.lift.is_some() && self.filling(place) != Some(Filling::Air) {
            return Some("a lift cannot share its cell with a wall, a door or a fence".into());
        }
        if relief.lift.is_some() && relief.stairs().is_some() {
            return Some("a lift cannot share its cell with stairs".into());
        }
        let is_open = !self.filling(place)?.is_block();
        let has_panel = is_open && self.plot(place).panel.is_some();
        if let Some(panel) = relief.panel.filter(|&top| has_panel && top < floor) {
            return Some(format!(
                "the door or fence ends at {panel}, under its floor at {floor}"
            ));
        }
        let roof = shape.roof?;
        let ceiling = roof.ceiling;
        let advice = match relief.ceiling {
            Some(_) => "",
            None => "; give the ceiling a height, or set ceiling_height",
        };
        match (roof.top, relief.lift) {
            _ if ceiling < floor => Some(format!(
                "the ceiling at {ceiling} is under its floor at {floor}{advice}"
            )),
            (Some(top), _) if top < ceiling => Some(format!(
                "the roof's top at {top} is under its ceiling at {ceiling}"
            )),
            (_, Some(lift)) if lift.to > ceiling => Some(format!(
                "the lift travels to {}, over its ceiling at {ceiling}{advice}",
                lift.to
            )),
            _ => None,
        }
    }
}
