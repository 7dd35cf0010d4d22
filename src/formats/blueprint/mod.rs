//! A map as any format describes it, before pictures are loaded and doors are hung.

mod build;
pub mod clause;
pub mod feature;
mod fixtures;
pub mod folder;
pub mod height_words;
pub mod picture;
pub mod register;
pub mod relief;
mod rooms;
mod settings;
pub mod shelf;
mod terrain;
pub mod transcript;
pub mod values;
pub mod vocabulary;
pub mod wire_words;

use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

use feature::{Feature, Panel, Spawn};
use folder::Folder;
use picture::{PictureId, Pictures};
use register::{Owner, Register};
use relief::{Relief, Stand};
use settings::Settings;
pub use settings::USUAL_FOG;

use crate::error::{Errors, Result, refuse, within};
use crate::level::Origin;
use crate::{Camera, Light, Thing, limits};

const MAX_NOTES: usize = 100;
/// Features that a map may put in cells, which bounds the time that overlapping rectangles take.
const MAX_PLACINGS: usize = 1 << 24;

/// One cell. What is `None` comes from the settings.
#[derive(Clone, Copy, Default)]
struct Plot {
    wall: Option<PictureId>,
    faces: [Option<PictureId>; 4],
    floor: Option<PictureId>,
    ceiling: Option<Option<PictureId>>,
    ambient: Option<[u8; 3]>,
    solid: Option<bool>,
    panel: Option<Panel>,
    damage: u16,
}

pub struct Blueprint {
    pub pictures: Pictures,
    pub settings: Settings,
    pub origin: Origin,
    pub start: Option<Camera>,
    /// Things that only programs read.
    pub markers: Vec<Thing>,
    pub register: Register,
    pub size: [u32; 2],
    /// What the reader found wrong and went on past. Building fails with these.
    pub errors: Errors,
    plots: Vec<Plot>,
    /// For each plot, or empty if the map says nothing of heights.
    reliefs: Vec<Option<Box<Relief>>>,
    start_stand: Stand,
    spawns: Vec<([f64; 2], Rc<Spawn>, Owner)>,
    lights: Vec<(Light, Stand, Owner)>,
    notes: Vec<String>,
    placings: usize,
}

impl Blueprint {
    /// A map with no cells yet. Messages call it `file`, and the files that it names are in `folder`.
    pub fn new(file: &Path, folder: Option<Folder>) -> Result<Self> {
        let origin = Origin::file(file.display().to_string());
        let mut pictures = Pictures::new(folder);
        let mut settings = Settings::usual(&mut pictures, &origin.file)?;
        settings.name = file
            .file_stem()
            .map(|stem| stem.to_string_lossy().into_owned());
        Ok(Self {
            pictures,
            settings,
            origin,
            start: None,
            markers: Vec::new(),
            register: Register::default(),
            size: [0; 2],
            errors: Errors::default(),
            plots: Vec::new(),
            reliefs: Vec::new(),
            start_stand: Stand::Ground,
            spawns: Vec::new(),
            lights: Vec::new(),
            notes: Vec::new(),
            placings: 0,
        })
    }

    /// Makes the cells, all open.
    pub fn lay_out(&mut self, [width, height]: [u64; 2]) -> Result<()> {
        let side =
            |what, side| within(what, side, 1..=limits::MAP_SIDE.into()).map(|side| side as u32);
        self.size = [
            side("the map's width", width)?,
            side("the map's height", height)?,
        ];
        self.plots = vec![Plot::default(); (width * height) as usize];
        Ok(())
    }

    pub fn contains(&self, [x, y]: [f64; 2]) -> bool {
        (0.0..f64::from(self.size[0])).contains(&x) && (0.0..f64::from(self.size[1])).contains(&y)
    }

    /// Puts features at a position, or in the cell that holds it.
    pub fn place(&mut self, features: &[Feature], position: [f64; 2]) -> Result<()> {
        self.fill(features, [position; 2])
    }

    /// Places features at steps of one cell, from the north-west corner to the south-east one.
    pub fn fill(&mut self, features: &[Feature], corners: [[f64; 2]; 2]) -> Result<()> {
        self.fill_for(None, features, corners)
    }

    /// The same, for features that an object in the register has made.
    pub fn fill_for(
        &mut self,
        owner: Owner,
        features: &[Feature],
        corners @ [[left, top], [right, bottom]]: [[f64; 2]; 2],
    ) -> Result<()> {
        let entries = self.add_entries(features, corners);
        let steps = |from: f64, to: f64| {
            (0..=(to.floor() - from.floor()) as u32).map(move |step| from + f64::from(step))
        };
        steps(top, bottom).try_for_each(|y| {
            steps(left, right).try_for_each(|x| self.put(features, [x, y], owner, &entries))
        })
    }

    /// Each object among the features hands the ownership to the next of `entries`.
    fn put(
        &mut self,
        features: &[Feature],
        position @ [x, y]: [f64; 2],
        mut owner: Owner,
        entries: &[Owner],
    ) -> Result<()> {
        if !self.contains(position) {
            refuse!(
                "{},{} is outside the {}x{} map",
                x.floor(),
                y.floor(),
                self.size[0],
                self.size[1]
            );
        }
        self.placings += features.iter().filter(|it| !it.is_record()).count().max(1);
        if self.placings > MAX_PLACINGS {
            refuse!("a map places at most {MAX_PLACINGS} features");
        }
        let index = self.index(position);
        let plot_count = self.plots.len();
        let plot = &mut self.plots[index];
        let mut entries = entries.iter();
        for feature in features {
            if let Some(surface) = feature.surface() {
                self.register.take_up_tile(surface, index);
            }
            match *feature {
                Feature::Object(_) => owner = entries.next().copied().flatten(),
                Feature::Tile(ref tile) => self.register.add_tile(tile, index, plot_count),
                Feature::Wall(picture) => plot.wall = Some(picture),
                Feature::Face(side, picture) => plot.faces[side as usize] = Some(picture),
                Feature::Floor(picture) => (plot.floor, plot.damage) = (Some(picture), 0),
                Feature::Damage(health) => plot.damage = health,
                Feature::Ceiling(picture) => plot.ceiling = Some(picture),
                Feature::AnyWall(picture) => plot.wall = plot.wall.or(Some(picture)),
                Feature::AnyCeiling(picture) => {
                    if plot.ceiling.unwrap_or(self.settings.ceiling).is_none() {
                        plot.ceiling = Some(Some(picture));
                    }
                }
                Feature::Relief(ref relief) => {
                    self.reliefs.resize(plot_count, None);
                    let own = self.reliefs[index].get_or_insert_default();
                    own.overlay(relief);
                    // A ceiling that is given with a door is the top of that door.
                    if features.iter().any(|it| matches!(it, Feature::Panel(_))) {
                        own.panel = relief.ceiling.or(own.panel);
                    }
                }
                Feature::Ambient(colour) => plot.ambient = Some(colour),
                Feature::Solid(solid) => plot.solid = Some(solid),
                Feature::Panel(panel) => plot.panel = Some(panel),
                Feature::Light(light, ref stand) => {
                    self.lights
                        .push((Light { position, ..light }, stand.clone(), owner));
                }
                Feature::Thing(ref spawn) => self.spawns.push((position, Rc::clone(spawn), owner)),
                Feature::Start(degrees, ref stand) => {
                    self.start_stand = stand.clone();
                    if let Some(first) = self.start.replace(Camera::at(x, y).facing(degrees)) {
                        let [x, y] = first.position().map(|at| at as i32);
                        refuse!(
                            "the map has a second start; the first is at {}",
                            self.origin.locate(x, y)
                        );
                    }
                }
            }
        }
        if self.spawns.len() > limits::SPRITES || self.lights.len() > limits::FIXED_LIGHTS {
            refuse!(
                "a map holds at most {} things and {} lights",
                limits::SPRITES,
                limits::FIXED_LIGHTS
            );
        }
        Ok(())
    }

    /// The things of every skill.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.spawns.iter().map(|(_, spawn, _)| &spawn.thing)
    }

    /// Tells the map's maker what was guessed or left out. The same news is given once.
    pub fn note(&mut self, place: impl Display, news: impl Display) {
        let news = format!(": {news}");
        if self.notes.len() < MAX_NOTES && !self.notes.iter().any(|note| note.ends_with(&news)) {
            self.notes.push(format!("{place}{news}"));
            if self.notes.len() == MAX_NOTES {
                let file = &self.origin.file;
                self.notes
                    .push(format!("{file}: any further notes are left out"));
            }
        }
    }

    fn index(&self, [x, y]: [f64; 2]) -> usize {
        y as usize * self.size[0] as usize + x as usize
    }

    fn place_of(&self, index: usize) -> [i32; 2] {
        let width = self.size[0] as usize;
        [(index % width) as i32, (index / width) as i32]
    }

    fn plot(&self, [x, y]: [i32; 2]) -> Option<&Plot> {
        let position = [x.into(), y.into()];
        self.contains(position)
            .then(|| &self.plots[self.index(position)])
    }
}

/// The middle of a cell.
pub fn centre([x, y]: [i32; 2]) -> [f64; 2] {
    [f64::from(x) + 0.5, f64::from(y) + 0.5]
}
