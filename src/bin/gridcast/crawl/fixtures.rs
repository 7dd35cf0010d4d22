//! The walls and floors that a view of pieces must show in their own pictures.

use gridcast::crawler::Painter;
use gridcast::internal::{Fixtures, paint_with_fixtures};
use gridcast::{Camera, Overlay, Role, Sprite};

use super::frame::Show;

pub fn paint(
    show: &Show<'_>,
    painter: &Painter,
    player: Camera,
    sprites: &[Sprite],
    size: [u32; 2],
) -> Overlay {
    let (level, wiring) = (show.level, &show.world.wiring);
    let is_on_wall = &|tile, face| {
        wiring.switch_at(tile, face).is_some()
            || wiring.sign_at(tile, face).is_some()
            || wiring.alcove_at(tile, face).is_some()
    };
    let is_on_floor = &|tile| {
        let mut roles = (show.world.things.at(tile)).map(|index| level.things()[index].role());
        wiring.damage_at(tile) > 0
            || roles.any(|role| {
                matches!(
                    role,
                    Role::Plate | Role::Teleporter | Role::Passage | Role::Hole
                )
            })
    };
    let fixtures = Fixtures {
        is_on_wall,
        is_on_floor,
    };
    paint_with_fixtures(painter, level.scene(), player, sprites, fixtures, size)
}
