//! Keeps the pictures that a menu shows in the scene of the level behind it.

use std::rc::Rc;

use gridcast::{Texture, TextureId};

use crate::app::stage::Stage;

/// It must be cleared before the stage can change its scene, or forgotten after.
#[derive(Default)]
pub struct Easel {
    shown: Vec<(Rc<Texture>, TextureId)>,
}

impl Easel {
    /// A picture for which the scene has no room is left out.
    pub fn show(&mut self, stage: &mut dyn Stage, wanted: &[Rc<Texture>]) {
        let Some(scene) = stage.scene_mut() else {
            return;
        };
        let is_wanted = |picture: &Rc<Texture>| wanted.iter().any(|it| Rc::ptr_eq(it, picture));
        for (_, id) in self
            .shown
            .extract_if(.., |(picture, _)| !is_wanted(picture))
        {
            scene.remove_texture(id).ok();
        }
        for picture in wanted {
            if self.find(picture).is_none()
                && let Ok(id) = scene.add_texture(Texture::clone(picture))
            {
                self.shown.push((picture.clone(), id));
            }
        }
    }

    pub fn clear(&mut self, stage: &mut dyn Stage) {
        self.show(stage, &[]);
    }

    pub fn find(&self, picture: &Rc<Texture>) -> Option<TextureId> {
        let found = self.shown.iter().find(|(it, _)| Rc::ptr_eq(it, picture));
        found.map(|&(_, id)| id)
    }
}
