//! Remembers which lights arrive at each cell, and traces again only what an edit puts in doubt.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::ambient::Irradiance;
use super::heights::{Terrain, height_of};
use super::point_light::{is_in_radius, reach};
use super::shadows::{may_cross, source_area};
use super::sight::Sight;
use super::vicinity::Vicinity;
use super::{Room, Work, places_in};
use crate::scene::Place;
use crate::scene::obstacles::Area;
use crate::{Light, Scene};

/// Pairs of a light and a cell that are traced at once, which bounds the memory for their results.
const BATCH: usize = 1 << 14;
/// Past this many changes near one light, they are taken as one, so that no ray is tested long.
const MOST_CHANGES: usize = 16;

/// For each edited cell, the area in which shadows' casters came or went.
pub type Changes = BTreeMap<Place, Area>;

/// A light that some of a cell's samples see.
struct Arrival {
    light: usize,
    sight: Sight,
}

/// One list of lights, and where they shine.
#[derive(Default)]
pub struct Arrivals {
    pub lights: Vec<Light>,
    /// In the lights' own order, so that sums never differ. No list is empty.
    by_place: HashMap<Place, Vec<Arrival>>,
}

impl Arrivals {
    pub fn any_at(&self, place: Place) -> bool {
        self.by_place.contains_key(&place)
    }

    fn arriving_in(&self, room: &Room) -> impl Iterator<Item = &Arrival> {
        let arrivals = self.by_place.get(&room.place).into_iter().flatten();
        arrivals.filter(|arrival| arrival.sight.reaches(room))
    }

    pub fn any_in(&self, room: &Room) -> bool {
        self.arriving_in(room).next().is_some()
    }

    /// Adds all that arrives in a room to the light that it has.
    pub fn added_to(&self, mut irradiance: Irradiance, room: &Room) -> Irradiance {
        for Arrival { light, sight } in self.arriving_in(room) {
            sight.add(&self.lights[*light], room, &mut irradiance);
        }
        irradiance
    }

    /// Catches up with a list of lights and a scene's edits. Lists the cells whose light is no
    /// longer what it was, some more than once.
    pub fn follow(
        &mut self,
        terrain: Terrain<'_>,
        lights: &[Light],
        changes: &Changes,
        work: &mut Work,
    ) -> Vec<Place> {
        let (scene, mut relit) = (terrain.scene, Vec::new());
        let stayed = self.replace_lights(terrain, lights, &mut relit);

        // For each light that has stayed where it was, the changes within its reach.
        let nearby: Vec<Option<Vec<Area>>> = (lights.iter().zip(stayed))
            .map(|(light, stayed)| stayed.then(|| changes_near(scene, light, changes)))
            .collect();
        let (mut doubts, mut vicinities) = (Vec::new(), Vec::new());
        for (index, (light, nearby)) in lights.iter().zip(&nearby).enumerate() {
            let places = places_in_doubt(scene, light, nearby.as_deref());
            vicinities.push(Vicinity::of(terrain, light, &places));
            doubts.extend(places.into_iter().map(|place| (index, place)));
        }

        work.traced += doubts.len();
        for batch in doubts.chunks(BATCH) {
            let trace = |&(index, place): &(usize, Place)| {
                let (light, vicinity) = (&lights[index], &vicinities[index]);
                if terrain.has_heights() {
                    return Sight::layered(terrain, light, vicinity, place);
                }
                let earlier = nearby[index]
                    .as_deref()
                    .filter(|_| !changes.contains_key(&place))
                    .map(|changes| (self.seen(index, place), changes));
                Sight::upright(scene, light, vicinity, place, earlier)
            };
            let traced: Vec<Sight> = batch.par_iter().map(trace).collect();
            for (&(index, place), seen) in batch.iter().zip(traced) {
                if *self.seen(index, place) != seen {
                    self.set(index, place, seen);
                    relit.push(place);
                }
            }
        }
        relit
    }

    /// Forgets where the lights that have moved or gone used to shine. Says of each new one whether
    /// it has stayed, and so keeps its shadows even if it flickers.
    fn replace_lights(
        &mut self,
        terrain: Terrain<'_>,
        lights: &[Light],
        relit: &mut Vec<Place>,
    ) -> Vec<bool> {
        let mut stayed = vec![false; lights.len()];
        let old_lights = std::mem::replace(&mut self.lights, lights.to_vec());
        for (index, old) in old_lights.iter().enumerate() {
            let new = lights.get(index);
            let has_stayed = new.is_some_and(|new| casts_alike(terrain, old, new));
            if has_stayed {
                stayed[index] = true;
            }
            if new == Some(old) {
                continue;
            }
            for place in places_in(reach(terrain.scene, old)) {
                if *self.seen(index, place) != Sight::None {
                    relit.push(place);
                    if !has_stayed {
                        self.set(index, place, Sight::None);
                    }
                }
            }
        }
        stayed
    }

    fn seen(&self, light: usize, place: Place) -> &Sight {
        let arrivals = self.by_place.get(&place).map_or(&[][..], Vec::as_slice);
        arrivals
            .binary_search_by_key(&light, |arrival| arrival.light)
            .map_or(&Sight::None, |at| &arrivals[at].sight)
    }

    fn set(&mut self, light: usize, place: Place, sight: Sight) {
        let arrivals = self.by_place.entry(place).or_default();
        let at = arrivals.partition_point(|arrival| arrival.light < light);
        if arrivals
            .get(at)
            .is_some_and(|arrival| arrival.light == light)
        {
            arrivals.remove(at);
        }
        if sight != Sight::None {
            arrivals.insert(at, Arrival { light, sight });
        } else if arrivals.is_empty() {
            self.by_place.remove(&place);
        }
    }
}

/// Whether two lights cast the same shadows.
fn casts_alike(terrain: Terrain<'_>, old: &Light, new: &Light) -> bool {
    let heights = |light: &Light| (light.elevation, height_of(light));
    (old.position, old.radius, old.shines()) == (new.position, new.radius, new.shines())
        && (!terrain.has_heights() || heights(old) == heights(new))
}

fn changes_near(scene: &Scene, light: &Light, changes: &Changes) -> Vec<Area> {
    // A change just out of reach may still move the layers of the cell beside it.
    let [columns, rows] = reach(scene, light).map(|span| span.start() - 1..=span.end() + 1);
    let near: Vec<Area> = changes
        .iter()
        .filter(|([x, y], _)| columns.contains(x) && rows.contains(y))
        .map(|(_, &area)| area)
        .collect();
    if near.len() > MOST_CHANGES {
        Vec::from_iter(near.into_iter().reduce(Area::union))
    } else {
        near
    }
}

/// The cells that lie in or behind a change, as a light sees it. With `None`, the light is new to
/// its place, and they are all that it reaches.
fn places_in_doubt(scene: &Scene, light: &Light, changes: Option<&[Area]>) -> Vec<Place> {
    if changes.is_some_and(<[Area]>::is_empty) {
        return Vec::new();
    }
    let sources = source_area(light);
    places_in(reach(scene, light))
        .filter(|&place| is_in_radius(light, place))
        .filter(|&place| {
            changes.is_none_or(|changes| may_cross(sources, Area::of_cell(place), changes))
        })
        .collect()
}
