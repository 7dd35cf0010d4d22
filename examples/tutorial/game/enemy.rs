use gridcast::{Body, Error, Level, Sprite, TextureId, Thing};

use super::TICK;

/// In tiles a second.
const SPEED: f64 = 1.6;
const BITING_RANGE: f64 = 0.9;
const SECONDS_OF_PAIN: f64 = 0.2;

pub struct Enemy {
    pub body: Body,
    is_awake: bool,
    pub health: u32,
    /// How many more seconds it is stunned for.
    pain: f64,
}

impl Enemy {
    pub fn new(thing: &Thing) -> Self {
        let [x, y] = thing.position();
        let health = thing.property("maxHealth").and_then(|it| it.parse().ok());
        Self {
            body: Body::at(x, y),
            is_awake: false,
            health: health.unwrap_or(1),
            pain: 0.0,
        }
    }

    /// Runs for one tick toward a player that it has seen, and says whether it is biting them.
    pub fn chase(&mut self, level: &Level, player: Body, others: &[Body]) -> Result<bool, Error> {
        let can_see = level.scene().line_of_sight(self.body.eye(), player.eye())?;
        self.is_awake |= can_see;
        self.pain -= TICK;
        if !self.is_awake || self.pain > 0.0 {
            return Ok(false);
        }
        let ([x, y], [player_x, player_y]) = (self.body.position(), player.position());
        if can_see && length([player_x - x, player_y - y]) < BITING_RANGE {
            return Ok(true);
        }
        let (goal, opens_door) = ([player_x, player_y, player.elevation()], |_| false);
        let path = level.find_path(self.body, goal, &level.obstacles(), opens_door)?;
        if let Some(&[next_x, next_y, _]) = path.unwrap_or_default().first() {
            let [east, south] = [next_x - x, next_y - y];
            let share = SPEED * TICK / length([east, south]);
            self.body = level.move_body(self.body, [east * share, south * share, 0.0], others)?;
        }
        Ok(false)
    }

    pub fn hurt(&mut self) {
        self.health = self.health.saturating_sub(1);
        (self.pain, self.is_awake) = (SECONDS_OF_PAIN, true);
    }

    /// Pose 0 is standing, and 1 to 4 are a stride.
    pub fn sprite(&self, poses: &[TextureId], seconds: f64) -> Sprite {
        let ([x, y], stride) = (self.body.position(), 1 + (8.0 * seconds) as usize % 4);
        let sprite = Sprite::new(poses[if self.is_awake { stride } else { 0 }], x, y);
        sprite.with_tint([255, 0, 0, if self.pain > 0.0 { 160 } else { 0 }])
    }
}

/// Unlike `hypot`, a square root gives the same bits on every machine.
fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}
