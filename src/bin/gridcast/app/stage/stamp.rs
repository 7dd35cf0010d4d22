//! The picture and the date that go with a save.

use gridcast::{Frame, Renderer};

use super::{Request, Stage};
use crate::host::Host;
use crate::stored::saves::{PICTURE_SIZE, Stamp};
use crate::ui::{Style, Subject};

/// A view that cannot be drawn costs the save only its picture.
pub fn stamp(stage: &mut dyn Stage, host: &dyn Host) -> Stamp {
    let mut frame = Frame::default();
    let drawn = stage.draw(Request {
        size: PICTURE_SIZE,
        style: &Style {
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
