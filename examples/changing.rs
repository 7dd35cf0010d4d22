//! Changes a hall's lights, a texture, a wall and a sprite, and writes `before.png` and `after.png`.

use gridcast::{Error, Level, Look, Renderer, Sheet, Side};

const MAP: &str = "
    ambient = #34303c
    [legend]
    B = stone_banner
    s = warden facing=west
    [grid]
    #########
    #...#...#
    #...B.s.#
    #>.s#...#
    #...#...#
    #...#...#
    #########
    [places]
    2,2 = light #ffc080 strength=1.5
    6,4 = light #60a0ff strength=2";

fn main() -> Result<(), Error> {
    let (mut level, mut renderer) = (Level::from_text(MAP)?, Renderer::auto());
    let mut sprites = level.sprites();
    let view = level.view(480, 300, level.start().advanced(-0.3), Look::Enhanced);
    let before = renderer.render(level.scene(), &view.with_sprites(&sprites))?;
    before.save("before.png")?;

    let scene = level.scene_mut();
    let (lamp, light) = scene.lights().next().expect("the map has a light");
    scene.set_light(lamp, light.with_position(3.0, 4.5).with_strength(0.5))?;
    let wall = scene.cell(4, 2).expect("the cell is on the map");
    let banner = wall.face(Side::West).expect("it is a wall");
    scene.replace_texture(banner, Sheet::built_in("walls/bars")?.texture()?)?;
    let floor = scene.cell(3, 4).expect("the cell is on the map");
    scene.set_cell(4, 4, floor)?;
    sprites[1] = sprites[1].with_tint([255, 0, 0, 130]);

    let after = renderer.render(level.scene(), &view.with_sprites(&sprites))?;
    after.save("after.png")
}
