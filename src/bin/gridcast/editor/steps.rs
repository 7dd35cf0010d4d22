//! Makes each change a step of the history, and keeps what is shown in step with it.

use anyhow::{Result, anyhow, ensure};
use gridcast::internal::each_error;

use super::Editor;
use super::document::Dirty;
use super::edits::{Edit, Editing, Ref};
use super::findings::Finding;
use super::history::{Act, Gesture, Step, dirt_of};
use super::live::{Live, Redraw};
use super::project::{Project, import};

impl Editor {
    /// With `replaces`, the gesture's earlier edits are taken back first.
    pub(super) fn edit(
        &mut self,
        edit: Edit,
        gesture: Option<u64>,
        replaces: bool,
    ) -> Result<(Redraw, Option<Ref>)> {
        ensure!(
            self.errors.is_empty() || edit.may_mend(),
            "the map has errors, so mend its text first"
        );
        let mut step = self.history.take_gesture(gesture).unwrap_or_else(|| Step {
            name: edit.name(),
            gesture: gesture.map(|number| Gesture {
                number,
                surveyed: Default::default(),
                undone: Vec::new(),
            }),
            shown: [self.shown; 2],
            acts: Vec::new(),
        });
        let taken_back = match replaces {
            true => self.project.revert(std::mem::take(&mut step.acts)),
            false => Vec::new(),
        };
        let mut surveyed = step
            .gesture
            .as_mut()
            .map(|it| std::mem::take(&mut it.surveyed))
            .unwrap_or_default();
        if !replaces {
            surveyed.clear();
        }

        let may_break = matches!(edit, Edit::Text { .. }) || !self.errors.is_empty();
        let document = &mut self.project.documents[self.shown];
        let imported = match document.is_foreign() && !matches!(edit, Edit::Text { .. }) {
            true => import::in_place(document),
            false => Ok(()),
        };
        let mut editing = Editing {
            document,
            live: &self.live,
            surveyed: &mut surveyed,
        };
        let made = imported.and_then(|()| editing.apply(edit));
        let delta = document.take_delta();
        let acts = Vec::from_iter((!delta.is_empty()).then_some(Act::Lines(self.shown, delta)));
        let dirty = dirt_of(&acts, self.shown).and(dirt_of(&taken_back, self.shown));
        let outcome = made.and_then(|made| match may_break {
            true => Ok((self.show(dirty), made)),
            false => Ok((
                self.live
                    .update(self.project.document(self.shown), dirty)
                    .map_err(refusal)?,
                made,
            )),
        });

        if outcome.is_err() {
            self.project.revert(acts);
            step.acts.extend(self.project.revert(taken_back));
            self.is_plan_stale |= self.show(Dirty::Nothing) != Redraw::Nothing;
        } else if !acts.is_empty() || !taken_back.is_empty() {
            step.acts.extend(acts);
            let undone = std::mem::take(&mut self.history.undone);
            if let Some(gesture) = &mut step.gesture {
                gesture.undone.extend(undone);
            }
            self.revision += 1;
        }
        if let Some(gesture) = &mut step.gesture {
            gesture.surveyed = surveyed;
        }
        self.push(step);
        outcome
    }

    /// Changes the levels, the campaign or the files. `change` gives the document to show.
    pub(super) fn rearrange(
        &mut self,
        name: &'static str,
        change: impl FnOnce(&mut Project, &mut Vec<Act>) -> Result<usize>,
    ) -> Result<Redraw> {
        let mut acts = Vec::new();
        let shown = match change(&mut self.project, &mut acts) {
            Ok(shown) => [self.shown, shown],
            Err(error) => {
                self.project.revert(acts);
                return Err(error);
            }
        };
        if !acts.is_empty() {
            self.history.undone.clear();
        }
        let redraw = self.catch_up(&acts, shown[1]);
        self.push(Step {
            name,
            gesture: None,
            shown,
            acts,
        });
        Ok(redraw)
    }

    /// An empty step is kept only while its gesture may go on.
    fn push(&mut self, step: Step) {
        self.history.done.pop_if(|last| last.acts.is_empty());
        if let Some(last) = self.history.done.last_mut() {
            last.gesture = None;
        }
        if !step.acts.is_empty() || step.gesture.is_some() {
            self.history.done.push(step);
        }
    }

    pub(super) fn undo(&mut self) -> Redraw {
        self.history.done.pop_if(|last| last.acts.is_empty());
        let Some(step) = self.history.done.pop() else {
            return Redraw::Nothing;
        };
        let (step, redraw) = self.take_back(step);
        self.history.undone.push(step);
        redraw
    }

    pub(super) fn redo(&mut self) -> Redraw {
        let Some(step) = self.history.undone.pop() else {
            return Redraw::Nothing;
        };
        let (step, redraw) = self.take_back(step);
        self.push(step);
        redraw
    }

    pub(super) fn cancel(&mut self, gesture: u64) -> Redraw {
        let Some(mut step) = self.history.take_gesture(Some(gesture)) else {
            return Redraw::Nothing;
        };
        self.history
            .undone
            .extend(step.gesture.take().into_iter().flat_map(|it| it.undone));
        self.take_back(step).1
    }

    /// Gives the step that takes that back in turn.
    fn take_back(
        &mut self,
        Step {
            name,
            shown: [before, after],
            acts,
            ..
        }: Step,
    ) -> (Step, Redraw) {
        let acts = self.project.revert(acts);
        let redraw = self.catch_up(&acts, before);
        (
            Step {
                name,
                gesture: None,
                shown: [after, before],
                acts,
            },
            redraw,
        )
    }

    /// Shows a document as it is after some acts.
    pub(super) fn catch_up(&mut self, acts: &[Act], shown: usize) -> Redraw {
        let has_other_files =
            |act: &Act| matches!(act, Act::Roster(old) if !self.project.has_files_of(old));
        if shown != self.shown {
            (self.live, self.is_plan_stale) = (Live::new(self.live.skill), true);
        } else if acts.iter().any(has_other_files) {
            self.live.forget_pictures();
        }
        self.shown = shown;
        self.revision += u64::from(!acts.is_empty());
        self.show(dirt_of(acts, shown))
    }

    /// If the map does not load, what last did is still shown.
    pub(super) fn show(&mut self, dirty: Dirty) -> Redraw {
        let document = self.project.document(self.shown);
        let outcome = self.live.update(document, dirty);
        let errors = outcome.as_ref().err().map(each_error).unwrap_or_default();
        self.errors = errors
            .iter()
            .map(|message| Finding::error(document, message))
            .collect();
        outcome.unwrap_or_else(|_| {
            self.live.distrust();
            Redraw::Nothing
        })
    }
}

/// The place that an error names is in a text that is not kept.
fn refusal(error: gridcast::Error) -> anyhow::Error {
    let message = &each_error(&error)[0];
    anyhow!(
        "{}",
        message
            .split_once(": ")
            .map_or(&**message, |(_, cause)| cause)
    )
}
