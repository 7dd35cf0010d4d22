//! Ceilings, the wall over a door, and the tops of roofs.

use super::{Filling, Roof, STOREY, Terrain, around, beside};
use crate::formats::blueprint::picture::PictureId;
use crate::limits;
use crate::scene::{Place, moved};

/// How many cells away the walls are whose picture the side of a roof may take.
const MASONRY_REACH: i32 = 2;

impl Terrain<'_> {
    pub(super) fn is_roofed(&self, place: Place) -> bool {
        let settings = &self.blueprint.settings;
        let ceiling = self.plot(place).ceiling.unwrap_or(settings.ceiling);
        ceiling.is_some()
    }

    /// The height that the map gives a cell's ceiling, by itself or by the setting.
    pub(super) fn own_ceiling(&self, place: Place) -> Option<f64> {
        let usual = self.blueprint.settings.ceiling_height;
        let ceiling = self.relief(place).ceiling.unwrap_or(usual);
        self.is_roofed(place).then_some(ceiling)
    }

    /// Roofs the cells that are no blocks.
    pub(super) fn hang_ceilings(&mut self) {
        for place in self.places() {
            let is_open = self.filling(place).is_some_and(|it| !it.is_block());
            if let Some(ceiling) = self.own_ceiling(place).filter(|_| is_open) {
                let relief = self.relief(place);
                let room = relief.ceiling.unwrap_or(f64::INFINITY);
                let ceiling = match self.opening(place) {
                    Some(opening) if relief.panel.is_some() => opening,
                    Some(opening) => opening.min(room),
                    None => ceiling,
                };
                self.put_said_roof(place, ceiling);
            }
        }
    }

    /// Where a door ends and the wall over it begins. A fence has such a wall only between two others.
    fn opening(&self, place: Place) -> Option<f64> {
        let said = self.relief(place).panel;
        let has_wall_over = match self.filling(place)? {
            Filling::Door => true,
            Filling::Fence => said.is_some() || self.posts(place).count() == 2,
            _ => false,
        };
        let usual = (self.shape(place)?.floor + STOREY).min(limits::HEIGHT);
        has_wall_over.then_some(said.unwrap_or(usual))
    }

    /// The blocks at the ends of a cell's door or fence.
    fn posts(&self, place: Place) -> impl Iterator<Item = Place> {
        let slides = self.plot(place).panel.and_then(|panel| panel.slides);
        let ends = slides.into_iter().flat_map(|it| [it, it.opposite()]);
        ends.map(move |side| moved(place, side, 1))
            .filter(|&end| self.filling(end).is_some_and(Filling::is_block))
    }

    /// A plain wall has a roof only if it is lower than its room, or the map builds on over it.
    pub(super) fn roof_blocks(&mut self) {
        for place in self.places() {
            let wall = self.shape(place).and_then(|shape| shape.wall);
            let (Some(wall), Some(own)) = (wall, self.own_ceiling(place)) else {
                continue;
            };
            let relief = self.relief(place);
            let is_built_over = relief.top.is_some_and(|top| top > wall);
            let ceiling = match (relief.ceiling, relief.wall) {
                (Some(said), Some(_)) => said,
                (Some(said), None) if is_built_over => said,
                (None, Some(_)) => self.ceilings_around(place).fold(own, f64::max),
                (_, None) => wall,
            };
            let has_second_picture = relief.roof_sides.is_some() && relief.top.is_none();
            let is_hollow = self.filling(place) == Some(Filling::Hollow);
            if ceiling > wall {
                self.put_said_roof(place, ceiling);
            } else if is_built_over || has_second_picture || is_hollow {
                let roof = self.put_said_roof(place, wall);
                roof.top = roof.top.map(|top| top.max(wall));
            }
        }
    }

    /// Those of the open cells that touch a cell.
    fn ceilings_around(&self, place: Place) -> impl Iterator<Item = f64> {
        let is_open = |next: &Place| self.filling(*next).is_some_and(|it| !it.is_block());
        let roofs = around(place, 1).filter(is_open);
        roofs.filter_map(|next| Some(self.shape(next)?.roof?.ceiling))
    }

    fn put_said_roof(&mut self, place: Place, ceiling: f64) -> &mut Roof {
        let relief = self.relief(place);
        self.shape_mut(place).roof.insert(Roof {
            ceiling,
            top: relief.top,
            sides: relief.roof_sides,
            underside: None,
        })
    }

    /// Carries the wall on over doors that are under the sky, and over switches, whose pictures
    /// would else repeat all the way up.
    pub(super) fn wall_over_openings(&mut self) {
        for place in self.places() {
            let (shape, opening) = (*self.shape_mut(place), self.opening(place));
            let is_fixture = matches!(self.filling(place), Some(Filling::Fixture(_)));
            let is_switch = is_fixture
                || self.filling(place) == Some(Filling::Switch)
                    && self.relief(place).wall.is_none();
            let (from, to) = match (opening, shape.wall) {
                (Some(opening), _) => {
                    let tops = self.posts(place).filter_map(|post| self.top_of_post(post));
                    (opening, tops.reduce(f64::min).unwrap_or(opening))
                }
                (_, Some(top)) if is_switch => (shape.floor + STOREY, top),
                _ => continue,
            };
            let own_wall = self.plot(place).wall.filter(|_| is_fixture);
            let Some(masonry) = own_wall.or_else(|| self.masonry(place)) else {
                continue;
            };
            let underside = (!self.is_roofed(place)).then_some(masonry);
            let shape = self.shape_mut(place);
            shape.sides = shape.sides.or(Some(masonry));
            if to > from && (is_switch || shape.roof.is_none()) {
                let said = shape.roof.unwrap_or_default();
                shape.wall = shape.wall.and(Some(from));
                shape.above = shape.above.or(Some(masonry));
                shape.roof = Some(Roof {
                    ceiling: from,
                    top: said.top.or(Some(to)),
                    sides: said.sides.or(Some(masonry)),
                    underside,
                });
            }
        }
    }

    /// A switch that has had the wall carried on over it is as high as that wall.
    fn top_of_post(&self, post: Place) -> Option<f64> {
        let shape = self.shape(post)?;
        let is_cut = matches!(self.filling(post)?, Filling::Switch | Filling::Fixture(_));
        let carried = shape
            .roof
            .filter(|it| is_cut && Some(it.ceiling) == shape.wall);
        carried.and_then(|roof| roof.top).or(shape.wall)
    }

    /// Gives a roof the top and the sides that the map leaves out. Where there is sky, a roof
    /// without end would tower over the level, so it ends where it is no longer seen from below.
    pub(super) fn close_roofs(&mut self) {
        let has_sky = self.places().any(|place| self.is_under_sky(place));
        for place in self.places() {
            let Some(mut roof) = self.shape_mut(place).roof else {
                continue;
            };
            // The sides of a bridge are like its ceiling, and a wall lends its own picture.
            let is_like_wall = roof.top.is_none() || self.opening(place).is_some();
            if is_like_wall && self.filling(place) != Some(Filling::Wall) {
                roof.sides = roof.sides.or_else(|| self.usual_roof_sides(place, roof));
            }
            if has_sky && roof.top.is_none() {
                roof.top = Some(self.least_top(place, roof));
            }
            self.shape_mut(place).roof = Some(roof);
        }
    }

    /// High enough to meet the ceilings beside it, and over a way out of doors, the walls.
    fn least_top(&self, place: Place, roof: Roof) -> f64 {
        let ceilings = beside(place).filter_map(|next| Some(self.shape(next)?.roof?.ceiling));
        let is_way_out = beside(place).any(|next| self.is_under_sky(next));
        let walls = beside(place).filter_map(|next| self.shape(next)?.wall);
        let lowest_wall = walls.filter(|_| is_way_out).reduce(f64::min);
        ceilings.chain(lowest_wall).fold(roof.ceiling, f64::max)
    }

    fn is_under_sky(&self, place: Place) -> bool {
        let shape = self.shape(place);
        shape.is_some_and(|shape| shape.wall.is_none() && shape.roof.is_none())
    }

    /// The `side` of a taller room that looks at the roof, or else the walls' picture.
    fn usual_roof_sides(&self, place: Place, roof: Roof) -> Option<PictureId> {
        let lining = |next| {
            let is_taller = self.shape(next)?.roof?.ceiling > roof.ceiling;
            self.relief(next).roof_sides.filter(|_| is_taller)
        };
        beside(place)
            .find_map(lining)
            .or_else(|| self.masonry(place))
    }

    /// The commonest picture of the plain walls near a cell.
    fn masonry(&self, place: Place) -> Option<PictureId> {
        let is_wall = |near: &Place| self.filling(*near) == Some(Filling::Wall);
        let walls = around(place, MASONRY_REACH).filter(is_wall);
        let pictures = Vec::from_iter(walls.filter_map(|near| self.plot(near).wall));
        let count = |picture: &PictureId| pictures.iter().filter(|it| *it == picture).count();
        pictures.iter().copied().max_by_key(count)
    }
}
