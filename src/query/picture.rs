//! What is under a pixel, and where a point shows. Both are answered by the reference's own
//! functions, for the picture of depths, which needs no light.

use std::ops::Range;

use super::hit::{Face, normal_against, side_toward};
use super::ray::length;
use super::{Hit, Surface, UP, in_tiles};
use crate::error::{Result, refuse};
use crate::fixed::{TILE, UNIT, cell_of, height_in_tiles};
use crate::limits;
use crate::records::span_kind::{CEILING, OPEN_AIR, VOID, WALL_X};
use crate::records::{
    Billboard, ENDLESS, HAS_INNER_FACES, HAS_SLAB, HeightCell, NO_DEPTH, NO_FACE, NO_SLAB,
    OPEN_SKY, Span, Wall, face_on, is_see_through, opposite_side, passes_alpha_test, span_contains,
    surface_height, surface_texture, texture_of, unpack,
};
use crate::render::job::Job;
use crate::render::reference::facades::{facade_for, facade_texel};
use crate::render::reference::planes::plane_texture;
use crate::render::reference::rays::{cast_column, depth_of, ray_for};
use crate::render::reference::rows::{point_on, row_for};
use crate::render::reference::screen::below_horizon;
use crate::render::reference::spans::{edge_row, trace_spans};
use crate::render::reference::sprites::{sprite_pixel, sprite_texel};
use crate::render::reference::terraces::{
    cells_crossed, height_from_eye, scaled_row, unit_row_for,
};
use crate::render::reference::walk::{Crossing, MAX_STEPS, Walk};
use crate::render::reference::walls::layer_before;
use crate::render::setup::Setup;
use crate::render::setup::projection::Projection;
use crate::render::setup::sprites::{Occluder, project};
use crate::scene::Place;
use crate::{Scene, Side, View};

/// A point beside the eye falls ever further from the frame. In pixels.
const FARTHEST_PROJECTED: f64 = (limits::OVERLAY_REACH / 2) as f64;

impl Scene {
    /// The wall, door, floor, ceiling or sprite that a view's frame shows at a pixel. It is `None`
    /// for the sky, past the far limit, and outside the frame.
    ///
    /// The [depth](Hit::depth) is exactly the frame's, so the answer goes through the holes of
    /// sprites and fences, and takes no notice of the overlay. No frame is drawn.
    ///
    /// ```
    /// use gridcast::{Camera, Scene, Sprite, Surface, Texture, View};
    /// let mut scene = Scene::from_text("#>...#")?;
    /// let sprites = [Sprite::new(scene.add_texture(Texture::solid([200, 0, 0]))?, 3.5, 0.5)];
    /// let view = View::new(320, 200, Camera::at(1.5, 0.5)).with_sprites(&sprites);
    /// let clicked = scene.pick(&view, 160, 100)?.unwrap();
    /// assert_eq!((clicked.surface(), clicked.depth()), (Surface::Sprite(0), 2.0));
    /// let under = scene.pick(&view, 160, 199)?.unwrap();
    /// assert_eq!((under.surface(), under.cell()), (Surface::Floor, [2, 0]));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn pick(&self, view: &View<'_>, x: u32, y: u32) -> Result<Option<Hit>> {
        let setup = Setup::for_queries(self, view)?;
        let mut job = setup.job(self, view, true);
        if x >= view.size[0] || y >= view.size[1] {
            return Ok(None);
        }
        if job.features.heights {
            // The greatest height only lets a ray end early.
            (job.tables.heights, job.params.highest) = (self.height_table(), ENDLESS);
        }
        let mut billboards = Vec::new();
        project(&job, &AllButColumn(x), &mut billboards)?;
        billboards.retain(|it| span_contains(it.columns, x) && span_contains(it.rows, y));
        let picker = Picker {
            job: &job,
            pixel: [x, y],
            walk: Walk::start_at(job.params.eye, ray_for(&job.params, x)),
        };
        Ok(if job.features.heights {
            picker.pick_with_heights(&billboards)
        } else {
            picker.pick_flat(&billboards)
        })
    }

    /// Where a point of the world falls in a view's frame: x and y in pixels, and its depth in tiles.
    /// It is `None` unless the point is ahead of the eye.
    ///
    /// The pixel (0, 0) reaches from 0 to 1 each way. The point may be hidden, or outside the frame.
    /// x and y stop at ±2¹⁹, so an [`Overlay`](crate::Overlay) always takes what is drawn near them.
    ///
    /// ```
    /// use gridcast::{Camera, Scene, View};
    /// let (scene, view) = (Scene::new(8, 8)?, View::new(320, 200, Camera::at(1.5, 1.5)));
    /// assert_eq!(scene.project(&view, [3.5, 2.5, 0.0])?, Some([260.0, 150.0, 2.0]));
    /// assert_eq!(scene.project(&view, [0.5, 1.5, 0.5])?, None);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn project(&self, view: &View<'_>, point: [f64; 3]) -> Result<Option<[f64; 3]>> {
        let projection = Projection::of_depths(self, view)?;
        if !point.iter().all(|part| part.is_finite()) {
            refuse!("the point to project is {point:?}, but must be of finite numbers");
        }
        let within_reach = |pixels: f64| pixels.clamp(-FARTHEST_PROJECTED, FARTHEST_PROJECTED);
        let projected = projection.project(point);
        Ok(projected.map(|[x, y, depth]| [within_reach(x), within_reach(y), depth]))
    }
}

/// Spares the work on the sprites that are not in one column.
struct AllButColumn(u32);

impl Occluder for AllButColumn {
    fn hides(&self, columns: Range<u32>, _top_row: Option<u32>, _depth: u32) -> bool {
        !columns.contains(&self.0)
    }
}

fn unpadded(cell: Place) -> Place {
    cell.map(|part| part - 1)
}

struct Picker<'a> {
    job: &'a Job<'a>,
    pixel: [u32; 2],
    /// The ray of the pixel's column, at the eye.
    walk: Walk,
}

impl Picker<'_> {
    /// As `draw_line` draws. The sprites are those that lie over the pixel, from far to near.
    fn pick_flat(&self, sprites: &[Billboard]) -> Option<Hit> {
        let (job, [x, y]) = (self.job, self.pixel);
        let (cast, row) = (cast_column(job, x), row_for(&job.params, y));
        let shows = |it: &&Billboard| sprite_pixel(job, it, &row, &cast, self.pixel).is_some();
        if let Some(sprite) = sprites.iter().rfind(shows) {
            return Some(self.on_sprite(sprite));
        }
        if let Some((layer, _)) = layer_before(job, &cast, NO_DEPTH, y) {
            return self.on_flat_wall(layer, true);
        }
        if span_contains(cast.solid.rows, y) {
            return self.on_flat_wall(&cast.solid, false);
        }
        let is_ceiling = below_horizon(&job.params, y) < 0;
        let point = point_on(&job.params, &row, x);
        if plane_texture(job, point, is_ceiling) == OPEN_SKY {
            return None;
        }
        let cell = self.cell_holding(point, row.depth);
        let (surface, height) = if is_ceiling {
            (Surface::Ceiling, 1.0)
        } else {
            (Surface::Floor, 0.0)
        };
        Some(self.on_plane(Face::plane(surface, cell), height, row.depth))
    }

    /// A wall's record does not say whose it is, so the ray is walked again to the face at its depth.
    /// The wall at the far limit is at none.
    fn on_flat_wall(&self, wall: &Wall, is_layer: bool) -> Option<Hit> {
        let (job, scene, mut walk) = (self.job, self.job.scene, self.walk);
        if wall.depth == NO_DEPTH {
            return None;
        }
        for _ in 0..MAX_STEPS {
            let is_it = |face: u32, crossing: Crossing| {
                face != NO_FACE
                    && is_see_through(face) == is_layer
                    && depth_of(&walk, crossing) == wall.depth
            };
            if let Some(cell) = walk.contents(job.tables.cells, job.params.map_size) {
                let place @ [x, y] = unpadded(walk.cell);
                if let Some(slab) = scene.ray_map.slab_in(place)
                    && let Some(crossing) = walk.enter(slab)
                    && let side = opposite_side(walk.side_ahead(crossing.axis))
                    && is_it(face_on(slab.faces, side), crossing)
                {
                    let face = Face::of_slab(scene, place, Side::ALL[side as usize]);
                    return Some(self.on_wall(face, crossing, wall.depth));
                }
                let crossing = walk.next_crossing();
                let ahead = self.side_ahead(crossing);
                if is_it(face_on(cell.faces, ahead as u32), crossing) {
                    let is_own = |it: crate::Cell| !it.is_block && it.face(ahead).is_some();
                    let face = if scene.cell(x, y).is_some_and(is_own) {
                        Face::wall(place, ahead)
                    } else {
                        Face::wall_beyond(place, ahead)
                    };
                    return Some(self.on_wall(face, crossing, wall.depth));
                }
            }
            walk.advance();
        }
        None
    }

    /// As `draw_relief_line` draws.
    fn pick_with_heights(&self, sprites: &[Billboard]) -> Option<Hit> {
        let (job, y) = (self.job, self.pixel[1]);
        let (mut solid, mut layers) = (None, Vec::new());
        trace_spans(job, self.walk, |layer, span| match layer {
            _ if !span_contains(span.rows, y) => {}
            Some(_) => layers.push(span),
            None => solid = Some(span),
        });
        let solid = solid.and_then(|span| match span.kind {
            OPEN_AIR | VOID => None,
            ..OPEN_AIR => Some(self.on_terrace(&span)),
            _ => Some(self.on_facade(&span, false)),
        });
        let is_before =
            |hit: Option<Hit>, depth: u32| hit.is_none_or(|it| in_tiles(depth) <= it.depth);
        let layer = layers.iter().find(|span| {
            let texel = facade_texel(job, &facade_for(job, &self.walk, span), true, y);
            is_before(solid, span.depth) && passes_alpha_test(texel)
        });
        let world = layer.map(|span| self.on_facade(span, true)).or(solid);
        let sprite = sprites.iter().rfind(|sprite| {
            is_before(world, sprite.depth)
                && passes_alpha_test(sprite_texel(job, sprite, self.pixel))
        });
        sprite.map(|sprite| self.on_sprite(sprite)).or(world)
    }

    fn on_terrace(&self, span: &Span) -> Hit {
        let (params, [x, y]) = (&self.job.params, self.pixel);
        let row = scaled_row(
            params,
            &unit_row_for(params, y),
            height_from_eye(params, span.surface),
        );
        let mut cell = self.cell_holding(point_on(params, &row, x), row.depth);
        // Rounding may take a point just over the plane's edge. Off the map, a span has no cells.
        if self.job.scene.index(cell).is_some() || span.surface != params.outside {
            for (axis, part) in cell.iter_mut().enumerate() {
                let [first, last] = unpadded(cell_of(cells_crossed(span, axis)));
                *part = (*part).clamp(first, last);
            }
        }
        let is_lid = |it: &HeightCell| it.contents & HAS_SLAB != 0 && it.slab_top == span.surface;
        let face = match span.kind {
            CEILING => Face::plane(Surface::Ceiling, cell),
            _ if self.height_cell(cell).is_some_and(is_lid) => Face::of_lid(self.job.scene, cell),
            _ => Face::plane(Surface::Floor, cell),
        };
        self.on_plane(
            face,
            height_in_tiles(surface_height(span.surface)),
            row.depth,
        )
    }

    fn on_facade(&self, span: &Span, is_layer: bool) -> Hit {
        let crossing = Crossing {
            axis: usize::from(span.kind != WALL_X),
            distance: span.distance,
        };
        let place = self.cell_before(span, crossing);
        let ahead = self.side_ahead(crossing);
        let has_it_as_inner_face = |cell: &HeightCell| {
            let face = face_on(cell.faces, ahead as u32);
            cell.contents & HAS_INNER_FACES != 0
                && (texture_of(face), is_see_through(face))
                    == (surface_texture(span.surface), is_layer)
                && self.pixel[1] >= edge_row(&self.job.params, cell.wall_top, span.depth)
        };
        let face = if span.slab != NO_SLAB {
            Face::of_slab(self.job.scene, place, ahead.opposite())
        } else if self.height_cell(place).is_some_and(has_it_as_inner_face) {
            Face::wall(place, ahead)
        } else {
            Face::wall_beyond(place, ahead)
        };
        self.on_wall(face, crossing, span.depth)
    }

    /// The cell that the ray is in as it meets a span's wall. Off the map, a span names only the
    /// nearest cell of the padding.
    fn cell_before(&self, span: &Span, Crossing { axis, distance }: Crossing) -> Place {
        let (walk, named) = (&self.walk, unpadded(unpack(span.cell).map(|it| it as i32)));
        let point = [0, 1].map(|axis| self.along_ray(axis, span.depth) as i32);
        let mut reached = unpadded(cell_of(point));
        let line = (walk.origin[axis] + distance as i32 * walk.sign[axis]).div_euclid(TILE as i32);
        reached[axis] = line - 1 - i32::from(walk.sign[axis] > 0);
        let size = self.job.scene.size();
        [0, 1].map(|axis| match named[axis] {
            ..0 => reached[axis].min(named[axis]),
            within if within < size[axis] as i32 => within,
            past => reached[axis].max(past),
        })
    }

    fn height_cell(&self, place: Place) -> Option<&HeightCell> {
        Some(&self.job.tables.heights[self.job.scene.index(place)?])
    }

    fn side_ahead(&self, crossing: Crossing) -> Side {
        side_toward(crossing.axis, self.walk.sign[crossing.axis])
    }

    /// One coordinate of the ray's point at a depth, Q.20.
    fn along_ray(&self, axis: usize, depth: u32) -> i64 {
        let walk = &self.walk;
        let gone = i64::from(walk.ray[axis]) * i64::from(depth) / i64::from(UNIT);
        i64::from(walk.origin[axis]) + gone * i64::from(walk.sign[axis])
    }

    /// The cell of a row's point. Far off the map the point has wrapped, and the depth says how.
    fn cell_holding(&self, point: [i32; 2], depth: u32) -> Place {
        unpadded([0, 1].map(|axis| {
            let about = self.along_ray(axis, depth);
            let exact = about + i64::from(point[axis].wrapping_sub(about as i32));
            exact.div_euclid(TILE.into()) as i32
        }))
    }

    fn on_wall(&self, face: Face, Crossing { axis, distance }: Crossing, depth: u32) -> Hit {
        let sign = self.walk.sign[axis];
        let mut hit = self.hit(face, normal_against(axis, sign), depth);
        hit.point[axis] = in_tiles(self.walk.origin[axis] + distance as i32 * sign) - 1.0;
        hit
    }

    fn on_plane(&self, face: Face, height: f64, depth: u32) -> Hit {
        let sign = if face.surface == Surface::Ceiling {
            1
        } else {
            -1
        };
        let mut hit = self.hit(face, normal_against(UP, sign), depth);
        hit.point[UP] = height;
        hit
    }

    fn on_sprite(&self, sprite: &Billboard) -> Hit {
        let index = sprite.index as usize;
        let cell = self.job.view.sprites[index]
            .position()
            .map(|it| it.floor() as i32);
        let [east, south] = self.job.view.camera.forward();
        let face = Face::plane(Surface::Sprite(index), cell);
        self.hit(face, [-east, -south, 0.0], sprite.depth)
    }

    fn hit(&self, face: Face, normal: [f64; 3], depth: u32) -> Hit {
        let projection = Projection::of(self.job);
        let eye = [projection.eye[0], projection.eye[1], projection.eye_height];
        let offset = projection.offset_to(self.pixel, in_tiles(depth));
        Hit {
            face,
            point: [0, 1, UP].map(|axis| eye[axis] + offset[axis]),
            normal,
            distance: length(offset),
            depth: in_tiles(depth),
        }
    }
}
