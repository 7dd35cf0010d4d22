//! Draws one frame of a text map to `frame.png`.

use gridcast::{Camera, Error, Renderer, Scene, View};

const MAP: &str = "
    ###2####
    #....#.#
    #>...D.3
    #....#.#
    ###2####";

fn main() -> Result<(), Error> {
    let scene = Scene::from_text(MAP)?;
    let view = View::new(1280, 720, Camera::at(1.5, 2.5));
    Renderer::auto().render(&scene, &view)?.save("frame.png")
}
