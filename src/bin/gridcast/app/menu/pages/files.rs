//! The player's own files: those that were opened lately, and a browser of folders.

use std::path::Path;

use gridcast::internal::has_extension;

use super::Page;
use crate::app::lobby::Lobby;
use crate::app::menu::sheet::{Choice, Emblem, Order, Row, Shape, Sheet};
use crate::app::notices::plainly;
use crate::host::{Entry, Storage};

pub const INVITATION: &str = "A map, a campaign or Wolfenstein 3D";
/// What is surely meant to be played.
const GAME_EXTENSIONS: [&str; 6] = ["map", "tmx", "tmj", "cub", "zip", "save"];
/// What may be a map or a campaign, or may be something else.
const SHARED_EXTENSIONS: [&str; 5] = ["toml", "txt", "csv", "json", "xml"];
/// Listing more would hold up the window.
const MOST_ENTRIES: usize = 20_000;
const PATH_COLUMNS: usize = 44;

/// A line for the title.
pub fn summary(lobby: &Lobby) -> String {
    let names = Vec::from_iter(
        lobby
            .recent_files()
            .iter()
            .take(3)
            .map(|it| telling_name(it)),
    );
    if names.is_empty() {
        INVITATION.into()
    } else {
        format!("Opened lately: {}", names.join(", "))
    }
}

pub fn own_files(lobby: &Lobby) -> Sheet {
    let storage = lobby.host.storage();
    let recent = lobby.recent_files().into_iter().map(|path| {
        Row::new(telling_name(&path), Order::Open(path.clone()))
            .with_emblem(Emblem::File)
            .with_note(end_of(&path))
            .with_hint("Opened lately. Delete takes it off this list.")
    });
    let places = storage.places().into_iter().map(|(name, path)| {
        Row::new(name, Page::Folder(path.clone()))
            .with_emblem(Emblem::Folder)
            .with_note(end_of(&path))
            .with_hint("You can also drop a file or a folder on the window")
    });
    let rows = recent.chain(places).chain([Row::new("Back", Choice::Back)]);
    Sheet::new(Shape::Wide, "Your files", rows.collect()).under(INVITATION)
}

pub fn folder(storage: &dyn Storage, path: &Path) -> Sheet {
    let (entries, story) = match storage.list(path, MOST_ENTRIES) {
        Ok(entries) if entries.len() < MOST_ENTRIES => (entries, String::new()),
        Ok(entries) => (
            entries,
            format!("Only {MOST_ENTRIES} of its names are listed."),
        ),
        Err(cause) => (Vec::new(), plainly(&cause)),
    };
    let mut entries = Vec::from_iter(entries.into_iter().filter(is_listed));
    entries.sort_by_cached_key(|entry| (!entry.is_folder, name_of(&entry.path).to_lowercase()));

    let is_game = entries
        .iter()
        .any(|it| !it.is_folder && stands_for_folder(&it.path));
    let whole = Row::new("Play this folder", Order::Open(path.into())).with_emblem(Emblem::File);
    let up = match path.parent() {
        Some(parent) => Row::new("..", Choice::Browse(parent.into()))
            .with_emblem(Emblem::Folder)
            .with_hint("Up one folder. Left does this from any row."),
        None => Row::new("Back", Choice::Back),
    };
    let usual_row = usize::from(!is_game && !entries.is_empty());
    let rows = is_game.then_some(whole).into_iter().chain([up]);
    let rows = rows
        .chain(entries.into_iter().map(entry_row))
        .map(Row::minor);
    Sheet {
        story,
        usual_row,
        ..Sheet::new(Shape::Wide, "Your files", rows.collect()).under(end_of(path))
    }
}

fn entry_row(Entry { path, is_folder }: Entry) -> Row {
    if is_folder {
        Row::new(name_of(&path), Choice::Browse(path)).with_emblem(Emblem::Folder)
    } else {
        Row::new(name_of(&path), Order::Open(path)).with_emblem(Emblem::File)
    }
}

fn is_listed(Entry { path, is_folder }: &Entry) -> bool {
    let may_play = *is_folder || is_playable(path) || has_extension(path, &SHARED_EXTENSIONS);
    may_play && !name_of(path).starts_with('.')
}

/// Whether a file's name says that it is a game or a save.
pub fn is_playable(path: &Path) -> bool {
    has_extension(path, &GAME_EXTENSIONS) || stands_for_folder(path)
}

/// Whether it is a campaign's own file, or the pictures of Wolfenstein 3D.
fn stands_for_folder(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    name == "campaign.toml" || name.starts_with("vswap.")
}

fn name_of(path: &Path) -> String {
    (path.file_name().unwrap_or(path.as_os_str()))
        .to_string_lossy()
        .into()
}

/// A file's name, or its folder's if that tells more.
fn telling_name(path: &Path) -> String {
    let folder = path
        .parent()
        .filter(|it| stands_for_folder(path) && it.file_name().is_some());
    name_of(folder.unwrap_or(path))
}

/// A path, less as much of its start as there is no room for.
fn end_of(path: &Path) -> String {
    let whole = path.to_string_lossy();
    match whole.char_indices().nth_back(PATH_COLUMNS) {
        Some(_) => {
            let skipped = whole.chars().count() - (PATH_COLUMNS - "..".len());
            "..".chars().chain(whole.chars().skip(skipped)).collect()
        }
        None => whole.into(),
    }
}
