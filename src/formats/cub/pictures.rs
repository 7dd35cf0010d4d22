//! The pictures of a `.cub` map's walls, floor, ceiling, doors and sprites.

use super::lines::{Element, WALL_KEYS};
use super::{Reader, values};
use crate::Side;
use crate::error::Result;
use crate::formats::art::Sheet;
use crate::formats::blueprint::clause::Clause;
use crate::formats::blueprint::feature::Feature;
use crate::formats::blueprint::picture::{Animation, Cut, Image, PictureId};

/// A picture is preferred to the plain colour that the exercise requires beside it.
pub const FLOOR_KEYS: [&str; 6] = ["FT", "FL", "TF", "FLOOR", "FI", "F"];
pub const CEILING_KEYS: [&str; 8] = ["CT", "CE", "CL", "TC", "CEILING", "CEIL", "CI", "C"];
/// What stands in for a sprite that has no picture.
const USUAL_SPRITE: &str = "barrel";

impl Reader<'_> {
    pub(super) fn read_floor_and_ceiling(&mut self) -> Result<()> {
        if let Some(floor) = self.surface(&FLOOR_KEYS)? {
            self.blueprint.settings.floor = floor;
        }
        if let Some(ceiling) = self.surface(&CEILING_KEYS)? {
            self.blueprint.settings.ceiling = Some(ceiling);
        }
        // cub3D shows its colours as they are written.
        (
            self.blueprint.settings.fog,
            self.blueprint.settings.corner_shade,
        ) = (None, 0.0);
        Ok(())
    }

    /// The picture or colour of the first of these keys that gives one.
    fn surface(&mut self, keys: &[&str]) -> Result<Option<PictureId>> {
        let lines = self.lines;
        let elements = Vec::from_iter(keys.iter().filter_map(|key| lines.find(&[key])));
        self.used_lines
            .extend(elements.iter().map(|element| element.line));
        for element in elements {
            if let Some(picture) = self.opaque_picture(element)? {
                return Ok(Some(picture));
            }
        }
        Ok(None)
    }

    /// A block whose sides have the four walls' pictures. `NO` is what a player who looks north sees.
    pub(super) fn walls(&mut self) -> Result<Vec<Feature>> {
        let mut faces = Vec::new();
        for (key, looking) in WALL_KEYS.into_iter().zip(Side::ALL) {
            if self.lines.find(&[key]).is_none() {
                let news =
                    format_args!("there is no {key} line, so another picture stands in for it");
                self.blueprint.note(&self.file, news);
            }
            faces.extend(
                self.surface(&[key])?
                    .map(|picture| (looking.opposite(), picture)),
            );
        }
        let block = match faces.first() {
            Some(&(_, picture)) => picture,
            None => self.blueprint.pictures.add_named("stone", &self.file)?,
        };
        let faces = faces
            .into_iter()
            .map(|(side, picture)| Feature::Face(side, picture));
        Ok([Feature::Wall(block)].into_iter().chain(faces).collect())
    }

    /// A door, or a sprite of some `kind`.
    pub(super) fn thing(
        &mut self,
        class: &str,
        kind: Option<&str>,
        element: Option<&Element>,
        place: &str,
    ) -> Result<Vec<Feature>> {
        let is_sprite = kind.is_some();
        let mut picture: Option<Animation> =
            element.and_then(|it| self.picture(it)).map(|mut cut| {
                cut.transparent = self.backdrop(&cut.image).filter(|_| is_sprite);
                vec![cut]
            });
        if is_sprite && picture.is_none() {
            picture = Some(self.blueprint.pictures.named(USUAL_SPRITE)?);
        }
        let clause = Clause {
            class: class.into(),
            kind: kind.map(String::from),
            picture,
            ..Clause::default()
        };
        let place = element.map_or_else(|| place.into(), |it| self.place_of(it));
        self.blueprint.features(clause, &place)
    }

    /// cub3D draws every texel of a wall, a floor or a ceiling, even a transparent one.
    pub(super) fn opaque_picture(&mut self, element: &Element) -> Result<Option<PictureId>> {
        let Some(mut cut) = self.picture(element) else {
            return Ok(None);
        };
        cut.is_opaque = true;
        let place = self.place_of(element);
        self.blueprint.pictures.add(vec![cut], &place).map(Some)
    }

    /// An element's colour or picture. Where it gives none, it has earned an error or a note.
    fn picture(&mut self, element: &Element) -> Option<Cut> {
        self.used_lines.insert(element.line);
        let (place, Element { key, value, .. }) = (self.place_of(element), element);
        let colour = values::colour(value).map_err(|error| error.at(key).at(&place));
        if let Some(colour) = self.blueprint.errors.keep(colour)? {
            return Some(Cut::whole(Image::Colour(colour)));
        }
        let Some(path) = values::picture(value, &self.folder) else {
            let news = format_args!(
                "{key}: there is no file {value:?} in the map's folder or one above it, so another picture stands in"
            );
            self.blueprint.note(place, news);
            return None;
        };
        let image = self.blueprint.pictures.file(&self.folder.files, &path);
        let image = self
            .blueprint
            .errors
            .keep(image.map_err(|error| error.at(place)));
        image.map(Cut::whole)
    }

    /// A sprite with no transparent texels has a colour that its author's program skips: the one in
    /// its top corners.
    fn backdrop(&self, image: &Image) -> Option<[u8; 3]> {
        let Image::File(path) = image else {
            return None;
        };
        let sheet = Sheet::open_in(&self.folder.files, path).ok()?;
        let (rgba, _) = sheet.planes();
        let texels: &[[u8; 4]] = rgba.as_chunks().0;
        let [corner @ [red, green, blue, _], other] =
            [0, sheet.size()[0] as usize - 1].map(|x| texels[x]);
        let is_opaque = texels.iter().all(|texel| texel[3] == u8::MAX);
        let is_plain = texels.iter().all(|texel| *texel == corner);
        (is_opaque && !is_plain && corner == other).then_some([red, green, blue])
    }
}
