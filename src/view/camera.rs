/// Where the eye is and which way it faces.
///
/// x grows east and y south, in tiles. 0 degrees is east and 90 north. The eye may be inside a
/// wall, or up to 256 tiles off the largest map.
///
/// ```
/// let camera = gridcast::Camera::at(1.5, 2.5).facing(90.0);
/// assert_eq!(camera.forward(), [0.0, -1.0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    position: [f64; 2],
    degrees: f64,
    elevation: f64,
}

impl Camera {
    /// An eye that faces east.
    pub fn at(x: f64, y: f64) -> Self {
        Self {
            position: [x, y],
            degrees: 0.0,
            elevation: 0.0,
        }
    }

    /// Turns the eye to a heading.
    pub fn facing(self, degrees: f64) -> Self {
        Self { degrees, ..self }
    }

    /// Sets the height of the feet, from -64 to 64 tiles. It is otherwise 0. The eye is
    /// [`Lens::eye_height`](crate::Lens::eye_height) above them.
    pub fn with_elevation(self, elevation: f64) -> Self {
        Self { elevation, ..self }
    }

    /// Moves the eye along its heading, or backward for a negative distance.
    pub fn advanced(self, tiles: f64) -> Self {
        let ([x, y], [dx, dy]) = (self.position, self.forward());
        Self {
            position: [x + dx * tiles, y + dy * tiles],
            ..self
        }
    }

    /// x and y.
    pub fn position(&self) -> [f64; 2] {
        self.position
    }

    /// The heading.
    pub fn degrees(&self) -> f64 {
        self.degrees
    }

    /// The height of the feet.
    pub fn elevation(&self) -> f64 {
        self.elevation
    }

    /// The heading as a unit vector, the same to the bit on every machine.
    pub fn forward(&self) -> [f64; 2] {
        crate::fixed::direction(self.degrees)
    }
}
