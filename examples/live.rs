//! Changes cells and sprites between frames, and writes the frames to `live-00.png` and on.
//! The renderer takes up only what has changed.

use gridcast::{Camera, Cell, Error, Frame, Renderer, Scene, Sheet, Sprite, Texture, View};

const MAP: &str = "
    ########
    #...#..#
    #>..D..#
    #...#..#
    ########";

fn main() -> Result<(), Error> {
    let mut scene = Scene::from_text(MAP)?;
    let red = scene.add_texture(Texture::solid([200, 40, 40]))?;
    let barrel = scene.add_texture(Sheet::built_in("decorations/barrel")?.texture()?)?;
    let (mut renderer, mut frame) = (Renderer::auto(), Frame::default());
    for step in 0..=10 {
        let share = f64::from(step) / 10.0;
        scene.set_door(4, 2, share)?;
        if step == 5 {
            scene.set_cell(4, 1, Cell::block(red))?;
        }
        let sprites = [Sprite::new(barrel, 6.0 - 2.5 * share, 2.5).with_scale(0.6)];
        let view = View::new(640, 360, Camera::at(1.5, 2.5)).with_sprites(&sprites);
        renderer.render_into(&scene, &view, &mut frame)?;
        frame.save(format!("live-{step:02}.png"))?;
    }
    Ok(())
}
