//! How a scene's lights come, change and go.

use super::obstacles::LightEdit;
use super::slots::Handle;
use super::{Light, Scene};
use crate::error::{Error, Result, refuse};
use crate::limits;

/// Names a light of the [`Scene`] that returned it, and of the clones made of that scene since.
/// To any other scene, and once the light is removed, it names nothing.
///
/// ```
/// let mut scene = gridcast::Scene::new(4, 4)?;
/// let lamp: gridcast::LightId = scene.insert_light(gridcast::Light::at(1.5, 1.5))?;
/// assert!(scene.clone().light(lamp).is_some());
/// assert!(gridcast::Scene::new(4, 4)?.light(lamp).is_none());
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LightId(Handle);

impl LightId {
    fn unknown(self) -> Error {
        Error::new(format_args!(
            "light {} belongs to another scene, or has been removed",
            self.0.number()
        ))
    }
}

impl Scene {
    /// Adds a light, as [`add_light`](Self::add_light) does, and gives its handle.
    ///
    /// ```
    /// let mut scene = gridcast::Scene::new(4, 4)?;
    /// let lamp = scene.insert_light(gridcast::Light::at(1.5, 1.5))?;
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn insert_light(&mut self, light: Light) -> Result<LightId> {
        light.check_for_drawing()?;
        if self.lights.count() == limits::FIXED_LIGHTS {
            refuse!("a scene holds at most {} lights", limits::FIXED_LIGHTS);
        }
        self.light_edits.record(LightEdit::Lights);
        Ok(LightId(self.lights.insert(light)))
    }

    /// A light as it was last set, or `None` if this scene has no such light.
    ///
    /// ```
    /// # let mut scene = gridcast::Scene::new(4, 4)?;
    /// let lamp = scene.insert_light(gridcast::Light::at(1.5, 2.5))?;
    /// assert_eq!(scene.light(lamp).unwrap().position(), [1.5, 2.5]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn light(&self, id: LightId) -> Option<Light> {
        self.lights.get(id.0).copied()
    }

    /// All the scene's lights, with those that its map placed. They come in the order in which they
    /// were added, except that a new one takes the place of one that was removed.
    ///
    /// ```
    /// let mut scene = gridcast::Scene::from_text("#>..# \n [places] \n 2,0 = light #f80")?;
    /// for (id, light) in Vec::from_iter(scene.lights()) {
    ///     scene.set_light(id, light.with_colour([255, 0, 0]))?;
    /// }
    /// assert_eq!(scene.lights().count(), 1);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn lights(&self) -> impl Iterator<Item = (LightId, Light)> + '_ {
        (self.lights.iter()).map(|(handle, &light)| (LightId(handle), light))
    }

    /// Moves, dims or otherwise changes a light. Only the cells that it reaches are lit again.
    ///
    /// ```
    /// # let mut scene = gridcast::Scene::new(4, 4)?;
    /// let light = gridcast::Light::at(1.5, 1.5);
    /// let lamp = scene.insert_light(light)?;
    /// scene.set_light(lamp, light.with_position(2.5, 1.5).with_strength(0.5))?;
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn set_light(&mut self, id: LightId, light: Light) -> Result<()> {
        light.check_for_drawing()?;
        let own = self.lights.get_mut(id.0).ok_or_else(|| id.unknown())?;
        if std::mem::replace(own, light) != light {
            self.light_edits.record(LightEdit::Lights);
        }
        Ok(())
    }

    /// Takes a light away for good. The other lights keep their handles.
    ///
    /// ```
    /// # let mut scene = gridcast::Scene::new(4, 4)?;
    /// let lamp = scene.insert_light(gridcast::Light::at(1.5, 1.5))?;
    /// scene.remove_light(lamp)?;
    /// assert_eq!(scene.light(lamp), None);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn remove_light(&mut self, id: LightId) -> Result<()> {
        self.lights.remove(id.0).ok_or_else(|| id.unknown())?;
        self.light_edits.record(LightEdit::Lights);
        Ok(())
    }

    /// The lights by their numbers. One that is out stands in for each that was removed, so that
    /// the others keep their places, and with them their shadows.
    pub(crate) fn numbered_lights(&self) -> Vec<Light> {
        let out = Light::at(0.0, 0.0).with_radius(0.0);
        let slots = self.lights.by_number();
        slots.map(|light| light.copied().unwrap_or(out)).collect()
    }
}
