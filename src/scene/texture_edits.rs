//! How a scene's textures come, change and go.

use super::{Scene, Texture, TextureId};
use crate::error::{Result, refuse};

impl Scene {
    /// Puts another picture in a texture's place, wherever it shows. Its size, holes and frames may
    /// all differ. This is the way to draw a minimap or a screen anew in each frame.
    ///
    /// ```
    /// use gridcast::{Scene, Texture};
    /// let mut scene = Scene::new(4, 4)?;
    /// let minimap = scene.add_texture(Texture::solid([0, 0, 0]))?;
    /// scene.replace_texture(minimap, Texture::from_rgba(4, 2, &[255; 32])?)?;
    /// assert_eq!(scene.texture_size(minimap), Some([4, 2]));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn replace_texture(&mut self, texture: TextureId, picture: Texture) -> Result<()> {
        let had_holes = self.atlas.has_holes(texture);
        self.atlas.replace(texture, picture)?;
        // Whether a wall has holes decides where rays and light stop.
        if self.atlas.has_holes(texture) != had_holes {
            for index in self.cells.places_with(texture) {
                let place = self.place_of(index);
                self.resolve_around(place);
                self.resolve_slide(place, self.slides.get(&place).copied());
            }
        }
        Ok(())
    }

    /// Frees a texture's room for others. It is refused while a cell or the sky has the texture.
    /// Afterwards its handle is an error, in a sprite or an overlay too.
    ///
    /// ```
    /// use gridcast::{Scene, Texture};
    /// let mut scene = Scene::new(4, 4)?;
    /// let title = scene.add_texture(Texture::solid([200, 160, 0]))?;
    /// scene.remove_texture(title)?;
    /// assert_eq!(scene.texture_size(title), None);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn remove_texture(&mut self, texture: TextureId) -> Result<()> {
        self.atlas.check(texture)?;
        let number = texture.number();
        if [TextureId::FLOOR, TextureId::CEILING].contains(&texture) {
            refuse!("texture {number} cannot be removed, as every new cell has it");
        }
        if self.sky.is_some_and(|(sky, _)| sky == texture) {
            refuse!("texture {number} cannot be removed, as it is the sky");
        }
        if let Some(&index) = self.cells.places_with(texture).first() {
            let [x, y] = self.place_of(index);
            refuse!("texture {number} cannot be removed, as cell {x},{y} has it");
        }
        self.atlas.remove(texture)
    }
}
