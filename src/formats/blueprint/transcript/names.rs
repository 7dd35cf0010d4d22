//! Finds a name for each picture of a blueprint.

use std::collections::HashMap;

use super::colour;
use crate::error::Result;
use crate::formats::art::catalogue;
use crate::formats::blueprint::picture::{Animation, Cut, Image, Loader, PictureId, Pictures};
use crate::formats::editing::Pixels;

type Frames = Vec<(Pixels, f64)>;

pub struct Names<'a> {
    pictures: &'a Pictures,
    loader: Loader<'a>,
    built_in: HashMap<Animation, &'static str>,
    given: HashMap<Vec<PictureId>, String>,
    /// Those that need a file of their own.
    drawn: Vec<(String, Frames)>,
}

impl<'a> Names<'a> {
    pub fn new(pictures: &'a Pictures) -> Self {
        let named = |entry: &catalogue::Entry| (Pictures::built_in(entry), entry.name);
        Self {
            pictures,
            loader: Loader::new(pictures),
            built_in: (catalogue::ENTRIES.iter().chain(catalogue::LATER_ENTRIES))
                .map(named)
                .collect(),
            given: HashMap::new(),
            drawn: Vec::new(),
        }
    }

    pub fn of(&mut self, picture: PictureId) -> Result<String> {
        self.of_sides(&[picture])
    }

    pub fn of_any(&mut self, picture: Option<PictureId>) -> Result<Option<String>> {
        picture.map(|picture| self.of(picture)).transpose()
    }

    /// The name of one picture that holds these side by side.
    pub fn of_sides(&mut self, sides: &[PictureId]) -> Result<String> {
        if let Some(name) = self.given.get(sides) {
            return Ok(name.clone());
        }
        let first = self.pictures.animation(sides[0]);
        let name = match (self.built_in.get(first), &first[..], sides.len()) {
            (Some(&name), _, 1) => name.into(),
            (
                _,
                [
                    Cut {
                        image: Image::Colour(plain),
                        tint: None,
                        ..
                    },
                ],
                1,
            ) => colour(*plain),
            _ => self.draw(sides)?,
        };
        self.given.insert(sides.into(), name.clone());
        Ok(name)
    }

    pub fn into_pictures(self) -> Vec<(String, Frames)> {
        self.drawn
    }

    fn draw(&mut self, sides: &[PictureId]) -> Result<String> {
        let pictures = self.pictures;
        let mut frames_of = |&side: &PictureId| {
            let texture = self.loader.animate(pictures.animation(side))?;
            let frames = texture.frames.iter().zip(&texture.frame_millis);
            let frames = frames.map(|(texels, &millis)| {
                (
                    Pixels::from_texels(texture.size, texels),
                    f64::from(millis) / 1000.0,
                )
            });
            Ok(frames.collect())
        };
        let views: Vec<Frames> = sides.iter().map(&mut frames_of).collect::<Result<_>>()?;
        let strip = |frame: usize| {
            let parts = Vec::from_iter(views.iter().map(|view| &view[frame].0));
            (Pixels::strip(&parts), views[0][frame].1)
        };
        let frames = (0..views[0].len()).map(strip).collect();
        let name = self.free_name(&pictures.animation(sides[0])[0].image);
        self.drawn.push((name.clone(), frames));
        Ok(name)
    }

    /// That of the image's file, with a number.
    fn free_name(&self, image: &Image) -> String {
        let stem = match image {
            Image::File(path) => path.file_stem().unwrap_or_default().to_string_lossy(),
            _ => "picture".into(),
        };
        let stem = stem
            .to_lowercase()
            .replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        let stem = match stem.starts_with(char::is_alphabetic) {
            true => stem,
            false => format!("picture_{stem}"),
        };
        let is_free = |name: &String| self.drawn.iter().all(|(taken, _)| taken != name);
        // With a number, it is never taken for a word such as `sky`, `north` or `open`.
        let mut names = (1..).map(|number| format!("{stem}_{number}"));
        names.find(is_free).unwrap_or_default()
    }
}
