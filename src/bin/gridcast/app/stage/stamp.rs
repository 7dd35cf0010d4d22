//! The picture and the date that go with a save.

use gridcast::{Frame, Look, Renderer};

use super::{Request, Stage};
use crate::host::Host;
use crate::stored::saves::{PICTURE_SIZE, Stamp};
use crate::ui::{Style, Subject};

/// The picture's renderer bakes the level's light afresh, which in a larger level would hold up play.
const MOST_LIT_CELLS: u32 = 128 * 128;

/// A view that cannot be drawn costs the save only its picture.
pub fn stamp(stage: &mut dyn Stage, host: &dyn Host) -> Stamp {
    let [width, height] = stage.level().scene().size();
    let mut frame = Frame::default();
    let drawn = stage.draw(Request {
        size: PICTURE_SIZE,
        style: &Style {
            look: (width * height > MOST_LIT_CELLS).then_some(Look::Classic),
            hud: false,
            supersample: true,
            ..Style::default()
        },
        instead: Some(Subject::World),
        on_top: &|_| {},
        draw: &mut |scene, view| Ok(Renderer::cpu().render_into(scene, view, &mut frame)?),
    });
    Stamp {
        date: Some(host.date()),
        picture: drawn.is_ok().then_some(frame),
    }
}
