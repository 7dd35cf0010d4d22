use crate::TextureId;
use crate::each::Each;

/// An upright picture that always faces the eye.
///
/// Sprites are drawn far to near, and the later of two at one depth is in front. A sprite behind a
/// solid wall shows where it rises above the wall against the sky. One in front of the wall is drawn
/// whole, even if it is too tall for its room. In a scene with heights, a sprite shows wherever it is
/// nearer than the world, so floors and ceilings hide it too.
///
/// ```
/// # let mut scene = gridcast::Scene::new(4, 4)?;
/// # let orb = scene.add_texture(gridcast::Texture::solid([0, 200, 255]))?;
/// let floating = gridcast::Sprite::new(orb, 2.5, 1.5).with_scale(0.2).with_elevation(0.4);
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sprite {
    pub(crate) position: [f64; 2],
    pub(crate) rotations: [TextureId; 8],
    /// Whether they differ.
    has_sides: bool,
    pub(crate) facing: [f32; 2],
    pub(crate) scale: f32,
    pub(crate) elevation: f32,
    pub(crate) depth_bias: f32,
    pub(crate) tint: [u8; 4],
    pub(crate) light: Option<[u8; 3]>,
}

impl Sprite {
    /// A sprite as high as a wall, standing on the floor. Its width follows its texture's shape.
    pub fn new(texture: TextureId, x: f64, y: f64) -> Self {
        Self::rotating([texture; 8], x, y)
    }

    /// A sprite with a picture for each of 8 sides, facing east. Picture 0 is its front, in 2 it
    /// faces the left of the screen, 4 is its back, and in 6 it faces right.
    pub fn rotating(rotations: [TextureId; 8], x: f64, y: f64) -> Self {
        Self {
            position: [x, y],
            rotations,
            has_sides: rotations.iter().any(|side| !side.is(rotations[0])),
            facing: [1.0, 0.0],
            scale: 1.0,
            elevation: 0.0,
            depth_bias: 0.0,
            tint: [0; 4],
            light: None,
        }
    }

    /// Moves the sprite.
    pub fn at(self, x: f64, y: f64) -> Self {
        Self {
            position: [x, y],
            ..self
        }
    }

    /// Turns the sprite to a heading, as a [`Camera`](crate::Camera) has one.
    pub fn facing(self, degrees: f64) -> Self {
        Self {
            facing: crate::fixed::direction(degrees).map(|part| part as f32),
            ..self
        }
    }

    /// Sets the height in tiles. At 0 or less, nothing is drawn.
    pub fn with_scale(self, scale: f64) -> Self {
        Self {
            scale: scale as f32,
            ..self
        }
    }

    /// Sets the height of the sprite's foot, in tiles. A sprite on a raised floor needs that floor's.
    pub fn with_elevation(self, elevation: f64) -> Self {
        Self {
            elevation: elevation as f32,
            ..self
        }
    }

    /// Draws the sprite this many tiles nearer than it is, which keeps it clear of walls beside it.
    pub fn with_depth_bias(self, depth_bias: f64) -> Self {
        Self {
            depth_bias: depth_bias as f32,
            ..self
        }
    }

    /// Lays a colour over the sprite, by an alpha from 0 (not at all) to 255 (a silhouette).
    /// It comes after the light, so it shows on a dark sprite in a dark room. Fog still hides it.
    ///
    /// ```
    /// # let mut scene = gridcast::Scene::new(4, 4)?;
    /// # let guard = scene.add_texture(gridcast::Texture::solid([20, 20, 60]))?;
    /// let in_pain = gridcast::Sprite::new(guard, 2.5, 1.5).with_tint([255, 0, 0, 160]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn with_tint(self, tint: [u8; 4]) -> Self {
        Self { tint, ..self }
    }

    /// Gives the sprite a light of its own in place of the world's, in views with lighting. White
    /// shows its picture as it is. It lights nothing else.
    ///
    /// ```
    /// # let mut scene = gridcast::Scene::new(4, 4)?;
    /// # let flame = scene.add_texture(gridcast::Texture::solid([255, 160, 40]))?;
    /// let fireball = gridcast::Sprite::new(flame, 2.5, 1.5).with_light([255; 3]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn with_light(self, light: [u8; 3]) -> Self {
        Self {
            light: Some(light),
            ..self
        }
    }

    /// x and y.
    pub fn position(&self) -> [f64; 2] {
        self.position
    }

    /// Every picture that the sprite has.
    #[inline]
    pub(crate) fn textures(&self) -> &[TextureId] {
        if self.has_sides {
            &self.rotations
        } else {
            &self.rotations[..1]
        }
    }

    /// The picture that an eye sees from `offset` away. No angle is taken, so no `libm` can differ.
    #[inline]
    pub(crate) fn texture_seen_from(&self, offset: [f64; 2]) -> TextureId {
        let [facing_x, facing_y] = self.facing.each(f64::from);
        let ahead = facing_x * offset[0] + facing_y * offset[1];
        let left = facing_y * offset[0] - facing_x * offset[1];
        // (|a| + |b|)^2 < 2a^2 holds within 22.5 degrees of a's axis.
        let sum = (ahead.abs() + left.abs()) * (ahead.abs() + left.abs());
        let [axial, sideways, diagonal] = match (ahead > 0.0, left > 0.0) {
            (true, true) => [0, 2, 1],
            (false, true) => [4, 2, 3],
            (false, false) => [4, 6, 5],
            (true, false) => [0, 6, 7],
        };
        self.rotations[if sum < 2.0 * ahead * ahead {
            axial
        } else if sum < 2.0 * left * left {
            sideways
        } else {
            diagonal
        }]
    }
}
