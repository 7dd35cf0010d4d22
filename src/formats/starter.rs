//! A first level to edit, as a text map and as a Tiled project.

use std::path::Path;

use serde_json::Value;

use super::art::Sheet;
use super::art::catalogue::{ENEMY_ROWS, ENTRIES, Entry};
use super::campaign::{FILE_NAME, built_in_file};
use crate::Level;
use crate::error::{Result, refuse};
use crate::files::disk;
use crate::picture_file::png;

const COPIED: [&str; 5] = [
    "level.map",
    "level.tmx",
    "heights.map",
    "heights.tmx",
    "wires.map",
];
const PROJECT: &str = "level.tiled-project";
/// The tiles that are later frames of animations are numbered from here.
const FIRST_FRAME_ID: usize = 200;

type File = (String, Vec<u8>);

impl Level {
    /// Writes one small level into a folder twice, as `level.map` and `level.tmx`, with a Tiled
    /// project and a tileset of the built-in art. `heights.map` and `heights.tmx` are a second level,
    /// which has heights, and `wires.map` is a third. If any of the files exists, nothing is written.
    /// A folder that has no `campaign.toml` also gets one, which lists the text map.
    pub fn write_starter(folder: impl AsRef<Path>) -> Result<()> {
        let mut starter = tileset()?;
        starter.splice(
            0..0,
            COPIED.map(|name| {
                (
                    name.into(),
                    built_in_file(&format!("starter/{name}")).into(),
                )
            }),
        );
        starter.push((PROJECT.into(), project().into()));
        if !disk::is_taken(&folder.as_ref().join(FILE_NAME)) {
            let campaign = built_in_file(&format!("starter/{FILE_NAME}"));
            starter.push((FILE_NAME.into(), campaign.into()));
        }
        let paths: Vec<_> = starter
            .iter()
            .map(|(name, _)| folder.as_ref().join(name))
            .collect();
        if let Some(path) = paths.iter().find(|path| disk::is_taken(path)) {
            refuse!(
                "{}: the file already exists, so nothing was written",
                path.display()
            );
        }
        disk::create_folder(&folder.as_ref().join("tiles"))?;
        paths
            .iter()
            .zip(&starter)
            .try_for_each(|(path, (_, bytes))| disk::write(path, bytes))
    }
}

/// The project of a flat map, with the types and the members that heights and wires add.
fn project() -> String {
    let parse = |name: &str| {
        serde_json::from_str::<Value>(built_in_file(&format!("starter/{name}")))
            .expect("a built-in project is valid JSON")
    };
    let mut project = parse(PROJECT);
    let additions = ["heights-types.json", "wires-types.json"].map(|it| take_list(&mut parse(it)));
    let mut types = take_list(&mut project["propertyTypes"]);
    for mut addition in additions.concat() {
        if let Some(class) = types.iter_mut().find(|it| it["name"] == addition["name"]) {
            let members = [&mut class["members"], &mut addition["members"]].map(take_list);
            class["members"] = Value::Array(members.concat());
        } else {
            addition["id"] = (types.len() + 1).into();
            types.push(addition);
        }
    }
    project["propertyTypes"] = Value::Array(types);
    format!("{project:#}\n")
}

fn take_list(list: &mut Value) -> Vec<Value> {
    std::mem::take(
        list.as_array_mut()
            .expect("a built-in project has its lists"),
    )
}

/// A collection with an image for each built-in picture and frame.
fn tileset() -> Result<Vec<File>> {
    let (mut files, mut tiles, mut later_frames) = (Vec::new(), Vec::new(), Vec::new());
    for (id, entry) in ENTRIES
        .iter()
        .enumerate()
        .filter(|(_, entry)| entry.class != "sky")
    {
        let Entry {
            name,
            class,
            animation,
            ..
        } = entry;
        let (frames, mut images, mut steps) = (frames(entry)?, Vec::new(), String::new());
        for (index, frame) in frames.iter().enumerate() {
            let stem = if index == 0 {
                format!("tiles/{name}")
            } else {
                format!("tiles/{name}_{index}")
            };
            let [width, height] = frame.size();
            let image =
                format!("  <image width=\"{width}\" height=\"{height}\" source=\"{stem}.png\"/>\n");
            let frame_id = if index == 0 {
                id
            } else {
                FIRST_FRAME_ID + later_frames.len()
            };
            if index > 0 {
                later_frames.push(format!(" <tile id=\"{frame_id}\">\n{image} </tile>\n"));
            }
            images.push(image);
            steps.extend(animation.map(|[_, millis]| {
                format!("   <frame tileid=\"{frame_id}\" duration=\"{millis}\"/>\n")
            }));
            files.extend(pngs(&stem, frame)?);
        }
        if !steps.is_empty() {
            steps = format!("  <animation>\n{steps}  </animation>\n");
        }
        let kind = format!(
            "  <properties>\n   <property name=\"kind\" value=\"{name}\"/>\n  </properties>\n"
        );
        tiles.push(format!(
            " <tile id=\"{id}\" type=\"{class}\">\n{kind}{}{steps} </tile>\n",
            images[0]
        ));
    }
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <tileset version=\"1.8\" name=\"gridcast\" tilewidth=\"256\" tileheight=\"256\" tilecount=\"{}\" columns=\"0\">\n\
         {}{}</tileset>\n",
        tiles.len() + later_frames.len(),
        tiles.concat(),
        later_frames.concat(),
    );
    files.push(("gridcast.tsx".into(), xml.into()));
    Ok(files)
}

/// The frames of an animation, or the front of an enemy.
fn frames(entry: &Entry) -> Result<Vec<Sheet>> {
    let (sheet, count) = (
        Sheet::built_in(&entry.path())?,
        entry.animation.map_or(1, |[count, _]| count),
    );
    let [columns, rows] = if entry.class == "enemy" {
        [8, ENEMY_ROWS]
    } else {
        [count, 1]
    };
    let [width, height] = sheet.frame_size(columns, rows)?;
    (0..count)
        .map(|index| sheet.crop([index * width, 0, width, height]))
        .collect()
}

fn pngs(stem: &str, sheet: &Sheet) -> Result<Vec<File>> {
    let (rgba, glow) = sheet.planes();
    let mut files = vec![(format!("{stem}.png"), png::encode(sheet.size(), &rgba)?)];
    if glow.iter().any(|&glow| glow > 0) {
        let mask: Vec<u8> = glow
            .iter()
            .flat_map(|&glow| [glow, glow, glow, 255])
            .collect();
        files.push((
            format!("{stem}.glow.png"),
            png::encode(sheet.size(), &mask)?,
        ));
    }
    Ok(files)
}
