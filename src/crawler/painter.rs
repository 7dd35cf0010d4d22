//! Paints the view from drawn pieces, far to near.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::fixtures::Fixtures;
use super::folder::{self, Folder};
use super::sight::{Leaf, Sight};
use super::table::{Slot, Table};
use crate::error::{Result, refuse};
use crate::{Camera, Files, Overlay, Scene, Sprite, Texture, TextureId, limits};

/// With the table's own limits, this keeps every piece within an overlay's reach.
const MAX_SCALE: u32 = 128;
/// The sprites painted in one tile: a crowd must not overfill the overlay.
const SPRITES_IN_TILE: usize = 64;
/// What is painted leaves this much of an overlay's limit to the caller's own items.
const MOST_ITEMS: usize = limits::OVERLAY_ITEMS * 3 / 4;

/// Paints the stepped view from a folder of `Wall<column><row>_<F|L|R>.png` pieces, as an [`Overlay`].
///
/// The folder may also hold a `Backdrop.png`, and a `table.toml` that replaces [`TABLE`](super::TABLE).
///
/// ```no_run
/// use gridcast::{Camera, Renderer, Scene, View, crawler::Painter};
/// let (mut scene, player) = (Scene::new(8, 8)?, Camera::at(3.5, 6.5).facing(90.0));
/// let painter = Painter::open("pieces", &mut scene)?;
/// let overlay = painter.paint(&scene, player, &[], [224, 136]);
/// let frame = Renderer::cpu().render(&scene, &View::new(224, 136, player).with_overlay(&overlay))?;
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Painter {
    table: Table,
    pieces: BTreeMap<Slot, TextureId>,
    backdrop: Option<TextureId>,
    sources: Vec<PathBuf>,
}

impl Painter {
    /// Reads a folder or a zip, and adds its pictures to the scene that is to be painted.
    pub fn open(path: impl AsRef<Path>, scene: &mut Scene) -> Result<Self> {
        Self::open_in(&Files::disk(), path, scene)
    }

    /// The same as [`open`](Self::open), from any [`Files`].
    ///
    /// ```no_run
    /// use gridcast::{Campaign, crawler::Painter};
    /// let campaign = Campaign::open("keep.zip")?;
    /// let mut level = campaign.level(1, 3)?;
    /// let painter = Painter::open_in(campaign.files(), "keep.zip/pieces", level.scene_mut())?;
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn open_in(files: &Files, path: impl AsRef<Path>, scene: &mut Scene) -> Result<Self> {
        let files = files.through_zip(path.as_ref())?;
        let path = files.unwrapped(path.as_ref(), "sets of pieces", folder::is_piece)?;
        let folder = Folder::open(&files, &path)?;
        let table = folder.table()?;
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        for &slot in table.pieces.keys() {
            match folder.find_picture(&slot.file_name())? {
                Some(path) => found.push((slot, path)),
                None => missing.push(slot.file_name()),
            }
        }
        if !missing.is_empty() {
            let (path, count, all) = (path.display(), missing.len(), table.pieces.len());
            refuse!(
                "{path}: missing {count} of the table's {all} pieces: {}",
                missing.join(", ")
            );
        }
        let mut load = |path: &Path| {
            let texture = Texture::from_png(&files.read(path, limits::FILE_BYTES)?);
            texture
                .and_then(|texture| scene.add_texture(texture))
                .map_err(|error| error.at(path.display()))
        };
        let pieces = found
            .iter()
            .map(|(slot, path)| Ok((*slot, load(path)?)))
            .collect::<Result<_>>()?;
        let backdrop_path = folder.find_picture(folder::BACKDROP)?;
        let backdrop = backdrop_path.as_deref().map(load).transpose()?;
        let optional = [
            backdrop_path.unwrap_or_else(|| path.join(folder::BACKDROP)),
            folder.path_of(folder::TABLE)?,
        ];
        let sources = found
            .into_iter()
            .map(|(_, path)| path)
            .chain(optional)
            .collect();
        Ok(Self {
            table,
            pieces,
            backdrop,
            sources,
        })
    }

    /// The files that the painter was read from, and the optional ones that it looked for.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Covers a frame with what the player sees from the middle of their tile, facing the nearest
    /// compass point. The view is centred, at the largest whole scale that fits, with black around it.
    ///
    /// Of two sprites at one depth the later is in front, so list objects before monsters.
    pub fn paint(
        &self,
        scene: &Scene,
        player: Camera,
        sprites: &[Sprite],
        size: [u32; 2],
    ) -> Overlay {
        self.paint_with(scene, player, sprites, Fixtures::NONE, size)
    }

    pub(crate) fn paint_with(
        &self,
        scene: &Scene,
        player: Camera,
        sprites: &[Sprite],
        fixtures: Fixtures<'_>,
        size: [u32; 2],
    ) -> Overlay {
        let size = size.map(|side| side.min(limits::FRAME_SIDE));
        let (columns, mut canvas) = (self.table.columns(), Canvas::new(scene, &self.table, size));
        let sight = Sight::new(scene, player, columns);
        let mut contents: Vec<_> = sprites
            .iter()
            .map(|sprite| (sight.on_grid(sprite.position), sprite))
            .collect();
        let ahead = 0.5 + super::SPRITE_NEAR..self.table.rows() as f64;
        contents.retain(|([across, depth], _)| {
            (0.0..columns as f64).contains(across) && ahead.contains(depth)
        });
        contents.sort_by(|a, b| b.0[1].total_cmp(&a.0[1]));

        canvas.gloom();
        if let Some(backdrop) = self.backdrop {
            canvas.piece(backdrop, [0, 0]);
        }
        let background = canvas.overlay.items.len();
        let outside_in = (0..columns).map(|turn| {
            if turn % 2 == 0 {
                turn / 2
            } else {
                columns - 1 - turn / 2
            }
        });
        let tiles = (0..self.table.rows())
            .rev()
            .flat_map(|row| outside_in.clone().map(move |column| [column, row]));
        let tiles = tiles.filter(|&[column, row]| sight.is_on_map(column, row));
        for tile in tiles.clone() {
            if let Some(texture) = sight.floor_fixture(tile, fixtures) {
                canvas.floor(texture, tile);
            }
        }
        for [column, row] in tiles {
            for (slot, &piece) in self
                .pieces
                .iter()
                .filter(|(slot, _)| [slot.column, slot.row] == [column, row])
            {
                if sight.has_wall(*slot) {
                    canvas.piece(piece, self.table.pieces[slot]);
                    if let Some(texture) = sight.wall_fixture(*slot, fixtures) {
                        canvas.plaque(texture, *slot);
                    }
                }
            }
            if let Some(leaf) = sight
                .door(column, row)
                .filter(|_| [column, row] != [columns / 2, 0])
            {
                canvas.door(&leaf);
            }
            let here: Vec<_> = contents
                .iter()
                .filter(|(at, _)| at.map(|at| at as usize) == [column, row])
                .collect();
            for (at, sprite) in &here[here.len().saturating_sub(SPRITES_IN_TILE)..] {
                canvas.sprite(sprite, sprite.texture_seen_from(sight.backward()), *at);
            }
        }
        // A door takes an item for each column, and a table may show many. The furthest give way.
        let items = &mut canvas.overlay.items;
        let excess = items.len().saturating_sub(MOST_ITEMS);
        items.drain(background..background + excess);
        canvas.framed(size)
    }
}

/// An overlay, addressed in the table's pixels.
pub(super) struct Canvas<'a> {
    overlay: Overlay,
    scene: &'a Scene,
    pub table: &'a Table,
    corner: [i32; 2],
    scale: i32,
}

impl<'a> Canvas<'a> {
    fn new(scene: &'a Scene, table: &'a Table, size: [u32; 2]) -> Self {
        let scale = (size[0] / table.size[0])
            .min(size[1] / table.size[1])
            .clamp(1, MAX_SCALE);
        let corner = [0, 1].map(|axis| (size[axis] as i32 - (table.size[axis] * scale) as i32) / 2);
        Self {
            overlay: Overlay::new(),
            scene,
            table,
            corner,
            scale: scale as i32,
        }
    }

    /// The frame's rectangle for a left, top, right and bottom, each rounded to a pixel of the table.
    fn area(&self, edges: [f64; 4]) -> [i32; 4] {
        let reach = limits::OVERLAY_REACH / 2 / MAX_SCALE as i32;
        let [left, top, right, bottom] =
            edges.map(|edge| (edge.round() as i32).clamp(-reach, reach) * self.scale);
        [
            self.corner[0] + left,
            self.corner[1] + top,
            right - left,
            bottom - top,
        ]
    }

    pub fn texture_size(&self, texture: TextureId) -> [u32; 2] {
        self.scene.texture_size(texture).unwrap_or([1, 1])
    }

    /// A plain floor and ceiling that fade with the table's light.
    fn gloom(&mut self) {
        let [width, height] = self.table.size;
        for y in (0..height).map(f64::from) {
            let colour = self.table.ground_at(y + 0.5).map_or([0.0; 3], |ground| {
                if ground.is_floor {
                    [104.0, 98.0, 90.0]
                } else {
                    [62.0, 60.0, 62.0]
                }
                .map(|v| v * ground.plane.light)
            });
            let [red, green, blue] = colour.map(|level| level as u8);
            self.overlay.fill(
                self.area([0.0, y, width.into(), y + 1.0]),
                [red, green, blue, 255],
            );
        }
    }

    fn piece(&mut self, texture: TextureId, [x, y]: [i32; 2]) {
        let [width, height] = self
            .texture_size(texture)
            .map(|side| side as i32 * self.scale);
        let [left, top] = [
            self.corner[0] + x * self.scale,
            self.corner[1] + y * self.scale,
        ];
        self.overlay.blit(texture, [left, top, width, height]);
    }

    pub fn fill(&mut self, edges: [f64; 4], colour: [u8; 4]) {
        let area = self.area(edges);
        if area[2] > 0 && area[3] > 0 {
            self.overlay.fill(area, colour);
        }
    }

    fn shaded(&mut self, texture: TextureId, columns: [u32; 2], edges: [f64; 4], light: f64) {
        let height = self.texture_size(texture)[1];
        let part = [columns[0], 0, columns[1] - columns[0], height];
        self.shaded_part(texture, part, edges, light);
    }

    pub fn shaded_part(&mut self, texture: TextureId, part: [u32; 4], edges: [f64; 4], light: f64) {
        let (area, grey) = (self.area(edges), (light * 255.0) as u8);
        if area[2] > 0 && area[3] > 0 {
            self.overlay
                .blit_part(texture, part, area, [grey, grey, grey, 255]);
        }
    }

    /// A column at a time, since a door may be seen aslant or from behind.
    fn door(&mut self, leaf: &Leaf) {
        let [start, end] = leaf.ends.map(|end| self.table.upright(end));
        let width = self.texture_size(leaf.texture)[0];
        for x in (0..self.table.size[0]).map(f64::from) {
            if let Some((upright, along)) = start.crossing(&end, x + 0.5) {
                let share = leaf.shares[0] + (leaf.shares[1] - leaf.shares[0]) * along;
                let texel = ((share * f64::from(width)) as u32).min(width - 1);
                self.shaded(
                    leaf.texture,
                    [texel, texel + 1],
                    [x, upright.top, x + 1.0, upright.bottom],
                    upright.light,
                );
            }
        }
    }

    fn sprite(&mut self, sprite: &Sprite, texture: TextureId, at: [f64; 2]) {
        let (upright, [texels_across, texels_down]) =
            (self.table.upright(at), self.texture_size(texture));
        let height = upright.height() * f64::from(sprite.scale);
        let half_width = height * f64::from(texels_across) / f64::from(2 * texels_down);
        let foot = upright.bottom - upright.height() * f64::from(sprite.elevation);
        let edges = [
            upright.x - half_width,
            foot - height,
            upright.x + half_width,
            foot,
        ];
        // A picture that grows keeps its hard pixels, like the pieces around it.
        self.overlay
            .set_smooth(height * f64::from(self.scale) < f64::from(texels_down));
        self.shaded(texture, [0, texels_across], edges, upright.light);
        self.overlay.set_smooth(false);
    }

    /// Blacks out the frame around the view, and with it whatever overhangs.
    fn framed(mut self, size: [u32; 2]) -> Overlay {
        let [width, height] = size.map(|side| side as i32);
        let [left, top] = self.corner;
        let [right, bottom] =
            [0, 1].map(|axis| self.corner[axis] + self.table.size[axis] as i32 * self.scale);
        let margins = [
            [0, 0, width, top],
            [0, bottom, width, height - bottom],
            [0, 0, left, height],
            [right, 0, width - right, height],
        ];
        for margin in margins
            .into_iter()
            .filter(|margin| margin[2] > 0 && margin[3] > 0)
        {
            self.overlay.fill(margin, [0, 0, 0, 255]);
        }
        self.overlay
    }
}
