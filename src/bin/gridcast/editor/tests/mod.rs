//! The editor is driven as its page drives it.

mod edits;
mod offers;
mod projects;
mod random;

use gridcast::{Camera, Campaign, Files, Frame, Level, Renderer, Sprite};
use serde_json::{Value, json};

use super::Editor;

const FRAME_SIZE: [u32; 2] = [64, 40];
const STARTER: &str = include_str!("../../../../../assets/maps/starter/level.map");

fn opened(map: impl AsRef<[u8]>) -> Editor {
    Editor::open_dropped(vec![("level.map".into(), map.as_ref().into())]).unwrap()
}

fn frame(level: &Level, sprites: &[Sprite], eye: Camera) -> Frame {
    frame_by(&mut Renderer::cpu(), level, sprites, eye)
}

fn frame_by(renderer: &mut Renderer, level: &Level, sprites: &[Sprite], eye: Camera) -> Frame {
    let [width, height] = FRAME_SIZE;
    let view = level
        .view(width, height, eye, level.look())
        .with_sprites(sprites);
    renderer.render(level.scene(), &view).unwrap()
}

/// The first level of a download, as the desktop opens it.
fn downloaded(editor: &Editor) -> Level {
    let (name, bytes) = editor.download().unwrap();
    let files = Files::memory([(&name, bytes)]).unwrap();
    Campaign::open_in(&files, name)
        .unwrap()
        .level(1, 3)
        .unwrap()
}

impl Editor {
    fn attempt(&mut self, request: &Value) -> Result<Value, String> {
        let mut answer: Value = serde_json::from_str(&self.request(&request.to_string())).unwrap();
        match answer["error"].as_str() {
            Some(error) => Err(error.into()),
            None => Ok(answer["ok"].take()),
        }
    }

    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        self.attempt(&request).unwrap()
    }

    fn attempt_edit(&mut self, mut edit: Value) -> Result<Value, String> {
        edit["op"] = json!("edit");
        self.attempt(&edit)
    }

    #[track_caller]
    fn make(&mut self, edit: Value) -> Value {
        self.attempt_edit(edit).unwrap()
    }

    fn text(&self) -> String {
        self.document().text()
    }
}

/// A phrase of one feature, as the page sends it.
fn feature(phrase: &str) -> Value {
    json!(super::feature::Feature::all_in(phrase)[0])
}
