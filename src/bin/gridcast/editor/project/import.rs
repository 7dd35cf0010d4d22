//! Writes any other map as a text map.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use gridcast::Files;
use gridcast::internal::editing::{Part, Pixels, Transcript, transcribe};

use super::{File, paths};
use crate::editor::contents::{MIDDLE, Offset};
use crate::editor::document::Document;
use crate::editor::feature::{Feature, rounded};
use crate::tile::{Tile, tile_at};

pub struct Imported {
    pub text: String,
    /// By the names that the text has for them.
    pub pictures: Vec<File>,
    pub losses: Vec<String>,
}

pub fn write(transcript: Transcript) -> Result<Imported> {
    let Transcript {
        size: [width, height],
        settings,
        pictures,
        features,
        mut losses,
    } = transcript;
    let grid = (".".repeat(width as usize) + "\n").repeat(height as usize);
    let no_files = Files::memory(Vec::<File>::new())?;
    let mut document = Document::open("map", format!("[grid]\n{grid}").as_bytes(), &no_files);

    let mut cells = BTreeMap::<Tile, Vec<(Feature, Offset)>>::new();
    for (position, words) in features {
        let (tile @ [x, y], feature) = (tile_at(position), Feature::from(words));
        let position = position.map(|at| rounded(at - at.floor()).min(LAST_OFFSET));
        match feature.check() {
            Ok(()) => {
                let offset = if feature.sort().is_point() {
                    position
                } else {
                    MIDDLE
                };
                cells.entry(tile).or_default().push((feature, offset));
            }
            Err(error) => losses.push(format!("cell {x},{y}: {error}, so it is left out")),
        }
    }
    document.rewrite(cells.keys().copied(), |tile, cell| {
        cells[&tile]
            .iter()
            .for_each(|(feature, offset)| cell.add_at(feature.clone(), *offset));
    })?;
    for (name, value) in settings {
        if value.contains('\n') {
            losses.push(format!("the setting {name:?} is now all on one line"));
        }
        if let Err(error) = document.define(Part::Settings, &name, Some(&value)) {
            losses.push(format!("a setting is left out: {error}"));
        }
    }
    let (mut files, mut section) = (Vec::new(), String::from("[pictures]\n"));
    for (name, frames) in &pictures {
        writeln!(
            section,
            "{name} = {}",
            picture_phrase(name, frames, &mut files)?
        )?;
    }
    let text = document.text();
    let text = match text.find("\n[").filter(|_| !pictures.is_empty()) {
        Some(first_heading) => format!(
            "{}\n{section}{}",
            &text[..first_heading],
            &text[first_heading..]
        ),
        None => text,
    };
    Ok(Imported {
        text,
        pictures: files,
        losses,
    })
}

/// Short of the next cell, however it is rounded.
const LAST_OFFSET: f64 = 0.999_999;

/// Adds the files of a picture's frames. Each is named by its pixels too, so that levels can share it.
fn picture_phrase(name: &str, frames: &[(Pixels, f64)], files: &mut Vec<File>) -> Result<String> {
    let stem = name
        .trim_end_matches(|mark: char| mark.is_ascii_digit())
        .trim_end_matches('_');
    let mut phrases = Vec::new();
    for (pixels, seconds) in frames {
        let (png, glow) = (pixels.png()?, pixels.glow_png()?);
        let hash =
            xxhash_rust::xxh3::xxh3_64(&[&png[..], glow.as_deref().unwrap_or_default()].concat());
        let file = format!("pictures/{stem}-{:08x}", hash as u32);
        phrases.push(match frames.len() {
            1 => format!("{file}.png"),
            _ => format!("{file}.png seconds={seconds}"),
        });
        files.push((format!("{file}.png"), png));
        files.extend(glow.map(|glow| (format!("{file}.glow.png"), glow)));
    }
    Ok(phrases.join(" + "))
}

/// Turns a grid for another program, which has been pasted in as text, into a map that can be edited.
/// Its comments, and what was guessed or left out, become comments at the top.
pub fn in_place(document: &mut Document) -> Result<()> {
    let files = Files::memory([(&document.name, document.bytes())])?;
    let Imported { text, losses, .. } = write(transcribe(&files, Path::new(&document.name))?)?;
    let old = document.text();
    let comments = old
        .lines()
        .filter_map(|line| line.split_once("//"))
        .map(|(_, it)| it.trim());
    let remarks = comments.chain(losses.iter().map(String::as_str));
    document.set_text(&(String::from_iter(remarks.map(|it| format!("// {it}\n"))) + &text));
    Ok(())
}

/// Makes a level's exits and passages name the files that other levels were imported as.
pub fn follow_renamed(document: &mut Document, renamed: &[[String; 2]]) -> Result<()> {
    let followed = |said: &str| {
        let folder = paths::folder(said);
        let [_, new] = renamed
            .iter()
            .find(|[old, new]| old != new && old.eq_ignore_ascii_case(&said[folder.len()..]))?;
        Some(format!("{folder}{new}"))
    };
    for setting in ["next", "secret_next"] {
        if let Some(name) = document.setting(setting).and_then(|said| followed(&said)) {
            document.define(Part::Settings, setting, Some(&name))?;
        }
    }
    let new_level = |feature: &Feature| followed(feature.get("level")?);
    if document
        .features()
        .any(|feature| new_level(feature).is_some())
    {
        document.rewrite(document.bounds().tiles(), |_, cell| {
            for item in &mut cell.0 {
                new_level(&item.feature).inspect(|name| item.feature.set("level", Some(name)));
            }
        })?;
    }
    document.take_delta();
    Ok(())
}
