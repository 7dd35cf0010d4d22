//! The game itself, which knows nothing of windows, pages or clocks.

mod doors;
mod enemy;
mod hud;

use gridcast::{Body, Camera, Error, Frame, Level, Renderer};
use gridcast::{Light, Ray, Surface};
use gridcast::{Role, Sheet, TextureId};

/// The game moves in steps of this many seconds, however fast it is drawn.
pub const TICK: f64 = 1.0 / 60.0;
/// After a longer pause, in seconds, the game does not try to catch up.
const LONGEST_FRAME: f64 = 0.25;
const TILES_A_SECOND: f64 = 3.0;
const DEGREES_A_SECOND: f64 = 150.0;
const SECONDS_TO_BE_EATEN: f64 = 4.0;
const SECONDS_TO_RELOAD: f64 = 0.4;
const SECONDS_OF_FLASH: f64 = 0.1;

/// The keys that are held down, such as `ArrowUp` and `KeyE`.
pub type Keys = std::collections::HashSet<String>;

pub struct Game {
    pub level: Level,
    pub player: Body,
    degrees: f64,
    seconds: f64,
    /// Time that has passed, but does not yet make a tick.
    lag: f64,
    doors: doors::Doors,
    pub enemies: Vec<enemy::Enemy>,
    poses: Vec<TextureId>,
    /// From 1 down to 0.
    pub health: f64,
    hud: hud::Hud,
    last_shot: f64,
    pub ending: Option<&'static str>,
}

impl Game {
    pub fn new() -> Result<Self, Error> {
        let mut level = Level::from_text(include_str!("../vault.map"))?;
        // The sheet has 8 sides of 13 poses. A hound that chases you shows only its front.
        let sides = Sheet::built_in("enemies/hound")?.cut(8, 13)?;
        let fronts = sides.into_iter().step_by(8);
        let poses = fronts.map(|front| level.scene_mut().add_texture(front));
        let poses = poses.collect::<Result<_, _>>()?;
        let enemies = level.things().iter().filter(|it| it.role() == Role::Enemy);
        let [x, y] = level.start().position();
        Ok(Self {
            player: Body::at(x, y),
            degrees: level.start().degrees(),
            seconds: 0.0,
            lag: 0.0,
            doors: doors::Doors::default(),
            enemies: enemies.map(enemy::Enemy::new).collect(),
            poses,
            health: 1.0,
            hud: hud::Hud::new(level.scene_mut())?,
            last_shot: f64::MIN,
            ending: None,
            level,
        })
    }

    /// Plays the ticks that fit in so many seconds.
    pub fn advance(&mut self, seconds: f64, keys: &Keys) -> Result<(), Error> {
        self.lag += seconds.min(LONGEST_FRAME);
        while self.lag >= TICK {
            self.lag -= TICK;
            self.seconds += TICK;
            self.tick(keys)?;
        }
        Ok(())
    }

    fn tick(&mut self, keys: &Keys) -> Result<(), Error> {
        if self.ending.is_some() {
            if keys.contains("Enter") {
                *self = Self::new()?;
            }
            return Ok(());
        }
        let mut others = self.level.obstacles();
        others.extend(self.enemies.iter().map(|enemy| enemy.body));
        others.push(self.player);
        self.walk(keys, &others)?;
        if keys.contains("KeyE") {
            self.doors.push(self.level.scene(), self.camera())?;
        }
        self.doors.slide(self.level.scene_mut())?;
        for enemy in &mut self.enemies {
            if enemy.chase(&self.level, self.player, &others)? {
                self.health -= TICK / SECONDS_TO_BE_EATEN;
            }
        }
        if keys.contains("Space") && self.seconds > self.last_shot + SECONDS_TO_RELOAD {
            self.shoot()?;
        }
        self.judge()
    }

    fn walk(&mut self, keys: &Keys, others: &[Body]) -> Result<(), Error> {
        let axis = |more, less| f64::from(keys.contains(more)) - f64::from(keys.contains(less));
        self.degrees += axis("ArrowLeft", "ArrowRight") * DEGREES_A_SECOND * TICK;
        let stride = axis("ArrowUp", "ArrowDown") * TILES_A_SECOND * TICK;
        let [east, south] = self.camera().forward();
        let step = [east * stride, south * stride, 0.0];
        self.player = self.level.move_body(self.player, step, others)?;
        Ok(())
    }

    fn shoot(&mut self) -> Result<(), Error> {
        self.last_shot = self.seconds;
        let bodies = Vec::from_iter(self.enemies.iter().map(|enemy| enemy.body));
        let shot = Ray::ahead(self.camera());
        let hit = self.level.scene().cast_ray(shot, &bodies)?;
        if let Some(Surface::Body(index)) = hit.map(|hit| hit.surface()) {
            self.enemies[index].hurt();
        }
        self.enemies.retain(|enemy| enemy.health > 0);
        Ok(())
    }

    fn is_firing(&self) -> bool {
        self.seconds < self.last_shot + SECONDS_OF_FLASH
    }

    fn judge(&mut self) -> Result<(), Error> {
        if self.health <= 0.0 {
            self.ending = Some("You lose. Press Enter.");
        } else if self.enemies.is_empty() {
            let prize = self.level.objects_named("prize").next();
            let prize = prize.expect("the map has a prize");
            let ([x, y], id) = (self.player.position(), prize.lights()[0]);
            self.ending = prize.contains(x, y).then_some("You win! Press Enter.");
            if let Some(light) = self.level.scene().light(id) {
                let golden = light.with_colour([255, 200, 90]);
                self.level.scene_mut().set_light(id, golden)?;
            }
        }
        Ok(())
    }

    pub fn camera(&self) -> Camera {
        let [x, y] = self.player.position();
        Camera::at(x, y).facing(self.degrees)
    }

    pub fn draw(
        &self,
        renderer: &mut Renderer,
        [width, height]: [u32; 2],
        frame: &mut Frame,
    ) -> Result<(), Error> {
        let level = &self.level;
        let scenery = level.things().iter().filter(|it| it.role() != Role::Enemy);
        let mut sprites = Vec::from_iter(scenery.filter_map(|thing| thing.sprite()));
        for enemy in &self.enemies {
            sprites.push(enemy.sprite(&self.poses, self.seconds));
        }
        let [x, y] = self.player.position();
        let flash = self.is_firing().then(|| Light::at(x, y));
        let overlay = self.hud.overlay(self, [width, height]);
        let view = level.view(width, height, self.camera(), level.look());
        let view = view.with_lights(flash.as_slice()).with_overlay(&overlay);
        let view = view.with_sprites(&sprites).with_time(self.seconds);
        renderer.render_into(level.scene(), &view, frame)
    }
}
