//! What the page asks for, and the answers, as JSON.

use anyhow::{Context, Result, ensure};
use gridcast::internal::editing::Part;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, to_value};

use super::edits::{self, Edit, Ref};
use super::findings::{self, Finding};
use super::live::Redraw;
use super::plan::Plan;
use super::rect::Rect;
use super::{Editor, inspect, palette, sample, schema};
use crate::tile::Tile;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Edit {
        gesture: Option<u64>,
        #[serde(default)]
        replace: bool,
        #[serde(flatten)]
        edit: Edit,
    },
    Cancel {
        gesture: u64,
    },
    Undo,
    Redo,
    Plan,
    Inspect {
        cell: Tile,
    },
    Copy {
        rect: Rect,
    },
    Text,
    Settings,
    Schema,
    Palette,
    Check,
    Skill {
        skill: u32,
    },
    Project,
    SelectLevel {
        level: usize,
    },
    AddLevel {
        #[serde(default)]
        copy: bool,
    },
    RemoveLevel {
        level: usize,
    },
    MoveLevel {
        level: usize,
        to: usize,
    },
    Campaign {
        name: String,
        value: Option<String>,
    },
    Link,
    Sample {
        side: i32,
        lights: usize,
    },
}

/// The answer to whatever may have changed what is shown.
#[derive(Serialize)]
pub struct Change {
    revision: u64,
    level: usize,
    size: [i32; 2],
    whole: bool,
    plan: Option<Plan>,
    errors: Vec<Finding>,
    start: [f64; 4],
    undo: Option<&'static str>,
    redo: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    made: Option<Ref>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

impl Editor {
    /// Answers `{"ok": ...}`, or `{"error": "..."}` if it refuses and so has changed nothing.
    pub fn request(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).context("the editor has no such request");
        match request.and_then(|request| self.answer(request)) {
            Ok(answer) => format!("{{\"ok\":{answer}}}"),
            Err(error) => json!({ "error": format!("{error:#}") }).to_string(),
        }
    }

    fn answer(&mut self, request: Request) -> Result<String> {
        let (mut made, shown) = (None, self.shown);
        let redraw = match request {
            Request::Edit {
                gesture,
                replace,
                edit,
            } => {
                let outcome = self.edit(edit, gesture, replace)?;
                made = outcome.1;
                outcome.0
            }
            Request::Cancel { gesture } => self.cancel(gesture),
            Request::Undo => self.undo(),
            Request::Redo => self.redo(),
            Request::Plan => Redraw::Everything,
            Request::Skill { skill } => {
                ensure!((1..=4).contains(&skill), "the skill is from 1 to 4");
                self.live.skill = skill;
                self.live.distrust();
                self.catch_up(&[], shown)
            }
            Request::SelectLevel { level } => {
                let document = self.project.level(level)?;
                self.rearrange("level", |_, _| Ok(document))?
            }
            Request::AddLevel { copy } => self.rearrange("new level", |project, acts| {
                project.add_level(shown, copy, acts)
            })?,
            Request::RemoveLevel { level } => self.rearrange("remove level", |project, acts| {
                project.remove_level(level, shown, acts)
            })?,
            Request::MoveLevel { level, to } => self.rearrange("move level", |project, acts| {
                project.move_level(level, to, acts).map(|()| shown)
            })?,
            Request::Campaign { name, value } => self.rearrange("campaign", |project, acts| {
                project.set_campaign(&name, value, acts).map(|()| shown)
            })?,
            Request::Sample { side, lights } => {
                self.edit(
                    Edit::Text {
                        text: sample::map(side, lights)?,
                    },
                    None,
                    false,
                )?
                .0
            }
            question => return Ok(self.look_up(question)?.to_string()),
        };
        Ok(serde_json::to_string(&Change {
            made,
            ..self.change(redraw)
        })?)
    }

    /// Answers a request that changes nothing.
    fn look_up(&self, question: Request) -> Result<Value> {
        let document = self.document();
        Ok(match question {
            Request::Inspect { cell } => inspect::cell(document, &self.live, cell)?,
            Request::Copy { rect } => edits::copy(document, rect)?.into(),
            Request::Text => document.text().into(),
            Request::Settings => json!({
                "settings": document.definitions(Part::Settings),
                "pictures": document.definitions(Part::Pictures),
            }),
            Request::Schema => to_value(schema::schema())?,
            Request::Palette => to_value(palette::entries(&self.project, document))?,
            Request::Check => {
                to_value(findings::check(&self.project, self.shown, self.live.skill))?
            }
            Request::Project => self.project.summary(self.shown),
            Request::Link => to_value(self.link()?)?,
            _ => Value::Null,
        })
    }

    pub(super) fn change(&mut self, redraw: Redraw) -> Change {
        let is_whole = std::mem::take(&mut self.is_plan_stale) || redraw == Redraw::Everything;
        let rect = match redraw {
            _ if is_whole => Some(self.live.bounds()),
            Redraw::Cells(rect) => Some(rect),
            Redraw::Nothing | Redraw::Everything => None,
        };
        let document = Some(self.document()).filter(|_| self.errors.is_empty());
        let (start, [undo, redo]) = (self.live.start(), self.history.next_names());
        let [x, y] = start.position();
        Change {
            revision: self.revision,
            level: self.project.number_of(self.shown),
            size: self.live.bounds().size(),
            whole: is_whole,
            plan: rect.map(|rect| Plan::of(&self.live, document, rect)),
            errors: self.errors.clone(),
            start: [x, y, start.degrees(), start.elevation()],
            undo,
            redo,
            made: None,
            picture: None,
        }
    }
}
