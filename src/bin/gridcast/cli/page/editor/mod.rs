//! The level editor's document, as `edit.html` holds it. `web/src/edit/wasm.ts` has the types.

mod viewer;

use std::path::Path;

use gridcast::{Camera, Files};
use wasm_bindgen::prelude::*;

use crate::editor::{self, Editor};
use crate::host::web::{GivenFile, Page, thrown};

#[wasm_bindgen]
pub struct LevelDocument {
    editor: Editor,
}

/// The ways to open one.
#[wasm_bindgen]
impl LevelDocument {
    pub fn blank() -> Self {
        let editor = Editor::new();
        Self { editor }
    }

    #[wasm_bindgen(js_name = fromSite)]
    pub fn from_site(page: &Page, path: &str) -> Result<Self, JsError> {
        page.mount_site();
        opened(Editor::open(&Files::disk(), Path::new(path)))
    }

    #[wasm_bindgen(js_name = fromFiles)]
    pub fn from_files(files: Vec<GivenFile>) -> Result<Self, JsError> {
        opened(Editor::open_dropped(pairs(&files)))
    }

    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(text: &str) -> Result<Self, JsError> {
        opened(Editor::from_link(text))
    }

    #[wasm_bindgen(js_name = fromSnapshot)]
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self, JsError> {
        opened(Editor::from_snapshot(bytes))
    }
}

#[wasm_bindgen]
impl LevelDocument {
    pub fn request(&mut self, json: &str) -> String {
        self.editor.request(json)
    }

    pub fn thumbnail(&mut self, picture: &str, side: u32) -> Result<Vec<u8>, JsError> {
        self.editor.thumbnail(picture, side).map_err(thrown)
    }

    #[wasm_bindgen(js_name = addPicture)]
    pub fn add_picture(&mut self, name: &str, bytes: &[u8]) -> Result<String, JsError> {
        self.editor.add_picture(name, bytes).map_err(thrown)
    }

    pub fn snapshot(&self) -> Vec<u8> {
        self.editor.snapshot()
    }

    pub fn download(&self) -> Result<ProjectFile, JsError> {
        self.editor.download().map(file).map_err(thrown)
    }

    pub fn files(&self) -> Vec<ProjectFile> {
        self.editor.files().into_iter().map(file).collect()
    }

    /// The files to play, with the start moved to a pose if one is given.
    pub fn trial(&self, from: Option<Vec<f64>>) -> Result<Vec<ProjectFile>, JsError> {
        let from = from.as_deref().map(Pose::of).transpose()?;
        let (files, _) = (self.editor.trial(from.map(|pose| pose.camera))).map_err(thrown)?;
        Ok(files.into_iter().map(file).collect())
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct ProjectFile {
    pub path: String,
    pub bytes: Vec<u8>,
}

#[wasm_bindgen]
pub fn zip(files: Vec<GivenFile>) -> Result<Vec<u8>, JsError> {
    editor::zip(&pairs(&files)).map_err(thrown)
}

/// Where the editor's camera is, and how far it looks up or down.
struct Pose {
    camera: Camera,
    horizon: f64,
}

impl Pose {
    fn of(numbers: &[f64]) -> Result<Self, JsError> {
        let &[x, y, degrees, feet, horizon] = numbers else {
            return Err(JsError::new("a pose is x, y, degrees, feet and horizon"));
        };
        let camera = Camera::at(x, y).facing(degrees).with_elevation(feet);
        Ok(Self { camera, horizon })
    }
}

fn opened(editor: anyhow::Result<Editor>) -> Result<LevelDocument, JsError> {
    let editor = editor.map_err(thrown)?;
    Ok(LevelDocument { editor })
}

fn file((path, bytes): (String, Vec<u8>)) -> ProjectFile {
    ProjectFile { path, bytes }
}

fn pairs(files: &[GivenFile]) -> Vec<(String, Vec<u8>)> {
    Vec::from_iter(files.iter().map(|file| (file.path(), file.bytes())))
}
