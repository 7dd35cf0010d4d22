//! What there is to paint with, and a small picture of each.

use anyhow::{Context, Result, ensure};
use gridcast::Scene;
use gridcast::internal::editing::{Part, Pixels, built_in_picture, built_in_pictures, front_of};
use serde::Serialize;

use super::document::Document;
use super::feature::{Feature, KIND, names_sky};
use super::live::Live;
use super::plan::TEXTURE_MARK;
use super::project::Project;

const LARGEST_THUMBNAIL: u32 = 256;

/// The features that no built-in picture stands for: each name, group, picture and phrase.
const OTHERS: [(&str, &str, Option<&str>, &str); 19] = [
    ("open sky", "ceiling", Some("sky"), "ceiling sky"),
    ("exit switch", "mechanism", Some("exit_off"), "exit switch"),
    ("exit floor", "mechanism", None, "exit floor"),
    ("secret", "mechanism", Some("stone_moss"), "secret"),
    ("switch", "mechanism", Some("lever"), "switch"),
    ("plate", "mechanism", Some("pressure_plate"), "plate"),
    ("trigger", "mechanism", None, "trigger"),
    (
        "sign",
        "mechanism",
        Some("notice_board"),
        "sign text=\"Keep out\"",
    ),
    ("alcove", "mechanism", Some("wall_niche"), "alcove"),
    (
        "teleporter",
        "mechanism",
        Some("teleporter_pad"),
        "teleporter",
    ),
    ("passage", "mechanism", Some("passage_steps"), "passage"),
    ("hole", "mechanism", Some("open_hole"), "hole"),
    ("start", "marker", None, "start"),
    ("light", "marker", None, "light #ffc080"),
    ("ambient", "marker", None, "ambient #8880b0"),
    ("waypoint", "marker", None, "waypoint"),
    ("marker", "marker", None, "marker spot"),
    ("solid", "marker", None, "solid"),
    ("passable", "marker", None, "passable"),
];
/// Pictures that belong to some other feature, and that would only look like it.
const PARTS: [&str; 4] = ["jamb", "exit_on", "exit_off", "lever_thrown"];

#[derive(Serialize)]
pub struct Entry {
    name: String,
    group: &'static str,
    picture: Option<String>,
    feature: Feature,
}

pub fn entries(project: &Project, document: &Document) -> Vec<Entry> {
    let pictured = |group, class: &str, name: &str| Entry {
        name: name.into(),
        group,
        picture: Some(name.into()),
        feature: Feature::of(class).with(KIND, name),
    };
    let is_mechanism = |name| {
        OTHERS
            .iter()
            .any(|it| it.1 == "mechanism" && it.2 == Some(name) && it.0 != "secret")
    };
    let built_in =
        built_in_pictures().filter(|it| !PARTS.contains(&it.name) && !is_mechanism(it.name));
    let built_in = built_in.map(|it| {
        pictured(
            it.class,
            if it.class == "sky" { "wall" } else { it.class },
            it.name,
        )
    });
    let others = OTHERS
        .into_iter()
        .filter_map(|(name, group, picture, phrase)| {
            let (picture, feature) = (picture.map(String::from), Feature::all_in(phrase).pop()?);
            Some(Entry {
                name: name.into(),
                group,
                picture,
                feature,
            })
        });
    let defined = document.definitions(Part::Pictures);
    let is_defined = |file: &String| {
        defined
            .values()
            .any(|phrase| phrase.trim_matches('"') == file)
    };
    let files = project
        .pictures_for(document)
        .into_iter()
        .filter(|file| !is_defined(file));
    let own = defined
        .keys()
        .cloned()
        .chain(files)
        .map(|name| pictured("own", "wall", &name));
    built_in.chain(others).chain(own).collect()
}

/// RGBA for a square that a picture is fitted into.
pub fn thumbnail(
    live: &mut Live,
    document: &Document,
    picture: &str,
    side: u32,
) -> Result<Vec<u8>> {
    ensure!(
        (1..=LARGEST_THUMBNAIL).contains(&side),
        "a thumbnail's side is from 1 to {LARGEST_THUMBNAIL}"
    );
    let pixels = match picture.strip_prefix(TEXTURE_MARK) {
        Some(number) => {
            let texture = number
                .parse()
                .ok()
                .and_then(|number| live.texture_numbered(number));
            texture.and_then(|texture| Pixels::of(live.level().scene(), texture))
        }
        None => named(live, document, picture)?,
    };
    Ok(fitted(
        &pixels.with_context(|| format!("there is no picture called {picture:?}"))?,
        side,
    ))
}

/// Loads a map of one cell, with the picture as a sprite in it.
fn named(live: &mut Live, document: &Document, picture: &str) -> Result<Option<Pixels>> {
    let sky = document
        .setting("sky")
        .filter(|sky| !names_sky(sky))
        .unwrap_or("dusk".into());
    let picture = if names_sky(picture) { &sky } else { picture };
    let sprite = match built_in_picture(picture).filter(|it| it.class == "enemy") {
        Some(enemy) => Feature::of("enemy").with(KIND, enemy.name),
        None => Feature::of("decoration").with("picture", picture),
    };
    let settings = "[settings]\nversion = 2\nfloor = #000\nceiling = #000\n";
    let map = format!(
        "{settings}{}[grid]\n>\n[places]\n0,0 = {sprite}",
        document.section(Part::Pictures)
    );
    let sketch = live.sketch(document, &map)?;
    let Some(front) = sketch.level.sprites().first().map(front_of) else {
        return Ok(None);
    };
    let mut scene = Scene::new(1, 1)?;
    let texture = scene.add_texture(live.shelf().texture(sketch.stand_ins[&front]).clone())?;
    Ok(Pixels::of(&scene, texture))
}

/// Each pixel is the mean of those that it covers. Of a wide picture, such as a sky, the middle is shown.
fn fitted(pixels: &Pixels, side: u32) -> Vec<u8> {
    let [width, height] = pixels.size.map(i64::from);
    let span = |at: u32, length: i64| {
        let [from, to] =
            [at, at + 1].map(|at| i64::from(at) * height / i64::from(side) + (length - height) / 2);
        from.max(0)..to.max(from + 1).min(length)
    };
    let mean = |at: u32| {
        let (mut sums, mut count) = ([0_u64; 4], 0);
        for (x, y) in
            span(at / side, height).flat_map(|y| span(at % side, width).map(move |x| (x, y)))
        {
            let [red, green, blue, alpha] = pixels.rgba[(y * width + x) as usize].map(u64::from);
            sums = [
                sums[0] + red * alpha,
                sums[1] + green * alpha,
                sums[2] + blue * alpha,
                sums[3] + alpha,
            ];
            count += 1;
        }
        let [red, green, blue, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
        [red, green, blue, (sums[3] / count.max(1)) as u8]
    };
    (0..side * side).flat_map(mean).collect()
}
