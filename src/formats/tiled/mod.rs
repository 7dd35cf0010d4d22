//! Maps from the Tiled editor, as XML or JSON.
//!
//! | Module | Job |
//! |---|---|
//! | `element`, `xml`, `json`, `tiles` | The two syntaxes as one tree, and the encodings of tile numbers |
//! | `project`, `properties` | Custom properties, with their classes' defaults |
//! | `written` | The same as their maker wrote them, for programs |
//! | `tileset`, `atlas` | What a tile's number stands for |
//! | `layers`, `grid`, `outline` | Where things are |
//! | `meaning` | Which of gridcast's classes a tile or an object has |
//! | `zone` | The heights that a zone gives its cells |
//! | `cells`, `objects` | Putting them in the blueprint |
//! | `passed_over` | Notes on what a level cannot show |

mod atlas;
mod cells;
mod element;
mod grid;
mod json;
mod layers;
mod meaning;
mod objects;
mod outline;
mod passed_over;
mod project;
mod properties;
mod tiles;
mod tileset;
mod written;
mod xml;
mod zone;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use element::Element;
use grid::Grid;
use layers::Layer;
use meaning::Subject;
use objects::Template;
use outline::Steps;
use project::Project;
use properties::Properties;
use tileset::{Library, Palette};

use super::blueprint::Blueprint;
use super::blueprint::feature::Feature;
use super::blueprint::folder::Folder;
use super::blueprint::values::Values;
use super::version::Version;
use crate::Files;
use crate::error::Result;

/// A figure on a tile that is not turned faces down the map.
const TILE_HEADING: f64 = 270.0;

pub fn read(files: &Files, path: &Path) -> Result<Blueprint> {
    let map = Element::open(files, path, "map")?;
    let folder = Folder::around(files, path);
    let (mut reader, layers) =
        Reader::new(&map, path, &folder).map_err(|error| error.at(path.display()))?;
    if let Err(last) = reader.fill(&map, &layers) {
        return Err(reader.blueprint.errors.ending_with(last));
    }
    passed_over::in_layers(&layers, reader.grid, &mut reader.blueprint);
    Ok(reader.blueprint)
}

/// The version says which names are classes, so it is needed before the settings are taken, and
/// whatever is wrong with it is told then.
fn version_of(map: &Element, folder: &Folder) -> Version {
    let properties = Properties::of(map, folder, &Project::default()).unwrap_or_default();
    let version = properties.saved().take("version", Version::parse);
    version.ok().flatten().unwrap_or_default()
}

struct Reader<'a> {
    blueprint: Blueprint,
    file: String,
    folder: &'a Folder,
    project: Project,
    grid: Grid,
    palette: Palette,
    library: Library,
    templates: HashMap<PathBuf, Rc<Result<Template>>>,
    steps: Steps,
    /// The causes of the errors so far.
    causes: HashSet<String>,
}

impl<'a> Reader<'a> {
    fn new(map: &'a Element, path: &Path, folder: &'a Folder) -> Result<(Self, Vec<Layer<'a>>)> {
        let mut blueprint = Blueprint::new(path, Some(folder.clone()))?;
        let version = version_of(map, folder);
        blueprint.settings.version = version;
        let declared = Grid::of(map, &mut blueprint)?;
        let project = Project::of_map(&folder.files, path, &mut blueprint);
        let context = layers::Context {
            folder,
            project: &project,
            cell_size: declared.cell_size,
            version,
        };
        let mut layers = layers::read(map, &context)?;
        let is_infinite = map.is_set("infinite");
        let grid = declared.fitted(&layers, is_infinite);
        grid.lay_out(&mut blueprint)?;
        let [width, height] = if is_infinite {
            grid.size
        } else {
            declared.size
        };
        layers::guess_classes(&mut layers, width * height, &mut blueprint);
        let mut library = Library::default();
        let reader = Self {
            palette: Palette::read(map, folder, &mut library, &mut blueprint)?,
            blueprint,
            file: path.display().to_string(),
            folder,
            project,
            grid,
            library,
            templates: HashMap::new(),
            steps: Steps::default(),
            causes: HashSet::new(),
        };
        Ok((reader, layers))
    }

    /// Fails only if a limit is passed. Other errors are kept in the blueprint.
    fn fill(&mut self, map: &Element, layers: &[Layer]) -> Result<()> {
        self.take_settings(map)?;
        let data = &mut self.blueprint.register.data;
        data.properties = written::properties(map, self.folder, &self.project)
            .over(&self.project.written(map.text("class"), "map"));
        data.layers = layers.iter().map(|it| it.written.clone()).collect();
        for layer in layers.iter().filter(|layer| !layer.is_spawns()) {
            self.place_tiles(layer, None)?;
        }
        for layer in layers {
            self.place_objects(layer)?;
        }
        for layer in layers.iter().filter(|layer| layer.is_spawns()) {
            let start = self.guess_start_tile(layer);
            self.place_tiles(layer, start)?;
        }
        Ok(())
    }

    fn take_settings(&mut self, map: &Element) -> Result<()> {
        // Tiled shows nothing over a cell with no ceiling, and so do we.
        self.blueprint.settings.ceiling = None;
        let properties = Properties::of(map, self.folder, &self.project)
            .map_err(|error| error.at(&self.file))?
            .with_defaults(self.project.defaults(map.text("class"), "map"));
        let (mut shown, saved) = (properties.shown().0, properties.saved().0);
        // What a newer version says may mean something else, so that error stands alone.
        shown.remove("version");
        if let Some(version) = saved.get("version") {
            self.blueprint.set("version", version, &self.file)?;
        }
        for (name, value) in shown {
            let mut outcome = self.blueprint.set(&name, &value, &self.file);
            if let Err(cause) = &outcome
                && saved.get(&name) != Some(&value)
            {
                self.blueprint.note(cause, passed_over::PROJECT_VALUE);
                let value = saved.get(&name).map_or("", String::as_str);
                outcome = self.blueprint.set(&name, value, &self.file);
            }
            self.blueprint.errors.keep(outcome);
        }
        Ok(())
    }

    /// What a tile or an object puts in its place. A value from the project never stops a map.
    fn features(
        &mut self,
        subject: &Subject,
        properties: &Properties,
        (layer, heading): (&Layer, f64),
        place: &str,
    ) -> Result<Vec<Feature>> {
        let mut with = |values: Values| {
            let subject = Subject {
                values,
                ..subject.clone()
            };
            let meaning = subject.meaning(self.grid.cell_size[1]);
            let meaning = meaning.map_err(|error| error.at(place))?;
            for remark in meaning.remarks {
                self.blueprint.note(place, remark);
            }
            let mut features = Vec::new();
            for mut clause in meaning.clauses {
                clause.inherited.set("facing", &heading.to_string());
                let skill = layer.skill.as_deref().unwrap_or_default();
                clause.inherited.set("skill", skill);
                clause.inherited.0.extend(layer.heights.0.clone());
                features.extend(self.blueprint.features(clause, place)?);
            }
            Ok::<_, crate::Error>(features)
        };
        let features = match (with(properties.shown()), properties.without_project()) {
            (Err(cause), Some(saved)) => {
                let features = with(saved)?;
                self.blueprint.note(cause, passed_over::PROJECT_VALUE);
                features
            }
            (outcome, _) => outcome?,
        };
        passed_over::in_tile(subject, &features, place, &mut self.blueprint);
        Ok(features)
    }

    /// Keeps an error that begins with `place`, unless its cause has been given for another place.
    fn keep<T>(&mut self, outcome: Result<T>, place: &str) -> Option<T> {
        if let Err(error) = &outcome
            && !self.causes.insert(error.to_string().replacen(place, "", 1))
        {
            return None;
        }
        self.blueprint.errors.keep(outcome)
    }

    fn is_second_start(&self, features: &[Feature]) -> bool {
        self.blueprint.start.is_some()
            && features
                .iter()
                .any(|feature| matches!(feature, Feature::Start(..)))
    }
}
