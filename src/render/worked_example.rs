//! Pins the numbers of the column that `docs/architecture.md` follows through the passes.

use super::reference::{rays, rows};
use super::setup::Setup;
use crate::fixed::TILE;
use crate::records::{span, step_bits_of, unpack};
use crate::{Camera, Cell, Filter, Renderer, Scene, Texture, View};

#[test]
fn the_documented_column_has_the_documented_numbers() {
    let mut scene = Scene::new(8, 8).unwrap();
    let orange = Texture::from_rgba(64, 64, &[200, 120, 40, 255].repeat(64 * 64)).unwrap();
    let orange = scene.add_texture(orange).unwrap();
    scene.set_cell(5, 2, Cell::block(orange)).unwrap();
    let view = View::new(320, 200, Camera::at(1.5, 1.5))
        .with_filter(Filter::Mipmap)
        .with_fog([0, 0, 0], 7.0);
    let mut setup = Setup::default();
    setup.prepare(&scene, &view).unwrap();
    let job = setup.job(&scene, &view, false);

    let wall = rays::cast_column(&job, 220).solid;
    assert_eq!(wall.depth, 3_670_016);
    assert_eq!(wall.u, 585_891);
    assert_eq!(wall.half_step, 37_580_963);
    assert_eq!(span(wall.rows), 71..129);
    assert_eq!(unpack(wall.mip_size), [64, 64]);
    assert_eq!(wall.top_texel - wall.mip_offset, 35);
    assert_eq!(wall.transmittance, 181);

    let row = rows::row_for(&job.params, 150);
    assert_eq!(row.depth, 2_076_388);
    assert_eq!(step_bits_of(row.sampling), 9);
    assert_eq!(row.step, [0, 2_657_776]);
    assert_eq!(row.transmittance, 211);
    let unpadded = rows::point_on(&job.params, &row, 220)
        .map(|part| format!("{:.3}", f64::from(part) / f64::from(TILE) - 1.0));
    assert_eq!(unpadded, ["3.480", "2.099"]);

    let frame = Renderer::reference().render(&scene, &view).unwrap();
    assert_eq!(frame.pixel(220, 110), Some([141, 85, 28, 255]));
    assert_eq!(frame.pixel(220, 150), Some([92, 92, 92, 255]));
}
