//! The commands that a page's scripts call. `web/src/common/wasm.ts` has their types.

mod editor;
mod game;

use std::rc::Rc;

use anyhow::Result;
use gridcast::Files;
use wasm_bindgen::prelude::*;

use super::play::{self, Launch};
use super::{dropped, query, replay};
use crate::host::web::{GivenFile, Page, PageHost, PageWindow, thrown};
use crate::stored;
use game::Game;

/// Begins `gridcast play`, or `gridcast replay` if the flags name a demo.
#[wasm_bindgen]
pub async fn play(page: Page, flags: Vec<String>, files: Vec<GivenFile>) -> Result<Game, JsError> {
    let (host, flags) = prepare(&page, flags, &files).map_err(thrown)?;
    let Launch { app, backend, size } = launch(&host, &flags).map_err(thrown)?;
    let window = PageWindow::open(page, backend, size).await;
    Ok(Game::start(host, app, window.map_err(thrown)?))
}

/// Plays a recording unseen, and gives the line that `gridcast replay --json` prints.
#[wasm_bindgen]
pub fn replay(page: &Page, flags: Vec<String>, files: Vec<GivenFile>) -> Result<String, JsError> {
    let summary = || {
        let (host, flags) = prepare(page, flags, &files)?;
        let mut playback = query::parse::<replay::Args>(&flags)?.open(&*host)?;
        let mut ticks = 0;
        while playback.step()? {
            ticks += 1;
        }
        Ok(replay::Summary::of(&mut playback, ticks)?.to_json())
    };
    summary().map_err(thrown)
}

/// `save` or `recording`, if the bytes begin as one of those does.
#[wasm_bindgen(js_name = kindOf)]
pub fn kind_of(bytes: &[u8]) -> Option<String> {
    stored::kind_of(bytes).map(String::from)
}

/// A host for the given files, and the flags with the map that those stand for.
fn prepare(
    page: &Page,
    mut flags: Vec<String>,
    files: &[GivenFile],
) -> Result<(Rc<PageHost>, Vec<String>)> {
    let given = Files::memory(files.iter().map(|file| (file.path(), file.bytes())))?;
    if query::value_of(&flags, "map").is_none() {
        let (paths, demo) = (
            Vec::from_iter(files.iter().map(GivenFile::path)),
            query::value_of(&flags, "demo"),
        );
        let paths = paths.iter().map(String::as_str);
        let paths = Vec::from_iter(paths.filter(|&path| Some(path) != demo));
        flags.extend(dropped::map_among(&given, &paths).map(|it| format!("map={}", it.display())));
    }
    let is_map_given = query::value_of(&flags, "map").is_some_and(|map| {
        let mut ways_in = std::path::Path::new(map).ancestors();
        ways_in.any(|path| path != "" && gridcast::internal::exists(&given, path))
    });
    Ok((PageHost::open(page, given, is_map_given), flags))
}

fn launch(host: &Rc<PageHost>, flags: &[String]) -> Result<Launch> {
    if query::value_of(flags, "demo").is_some() {
        let args: replay::Args = query::parse(flags)?;
        args.launch(host.clone(), args.open(&**host)?)
    } else {
        let args: play::Args = query::parse(flags)?;
        args.launch(host.clone(), args.open_for_window(host.clone())?)
    }
}
