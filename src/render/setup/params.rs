//! Checks a view, and quantises it.

use crate::error::{Result, refuse, within};
use crate::fixed::{Q8_ONE, Q16_ONE, TILE, UNIT, quantise, quantise_height};
use crate::records::{FULL_SIZE, OPAQUE, OPEN_SKY, Params, unpack};
use crate::render::job::{Features, Tables};
use crate::render::reference::overlay::world_pixel_under;
use crate::render::reference::sampler::log2_size_for;
use crate::{Filter, Lens, Scene, View, limits};

/// The widest view is this many focal lengths across, which keeps a ray within Q.28.
const WIDEST: f64 = 14.0;
/// A row has from this many light probes to twice as many, unless they would be too close.
const LEAST_PROBES: u32 = 64;
/// In pixels.
const LEAST_PROBE_SPACING: u32 = 8;
const LEAST_RENDER_SCALE: f64 = 1.0 / 32.0;

pub fn check(view: &View<'_>) -> Result<()> {
    within(
        "the render scale",
        view.render_scale,
        LEAST_RENDER_SCALE..=1.0,
    )?;
    let (what, most) = if is_supersampled(view) {
        ("supersampled frame", limits::FRAME_SIDE / 2)
    } else {
        ("frame", limits::FRAME_SIDE)
    };
    if !view.size.iter().all(|side| (1..=most).contains(side)) {
        refuse!(
            "a {what} is {}x{}, but each side must be from 1 to {most}",
            view.size[0],
            view.size[1]
        );
    }
    let on_any_map = -limits::EYE_MARGIN..=f64::from(limits::MAP_SIDE) + limits::EYE_MARGIN;
    within("the eye's x", view.camera.position()[0], on_any_map.clone())?;
    within("the eye's y", view.camera.position()[1], on_any_map)?;
    let elevations = -limits::ELEVATION..=limits::ELEVATION;
    within("the eye's elevation", view.camera.elevation(), elevations)?;
    for (what, value) in [
        ("the eye's heading", view.camera.degrees()),
        ("the view's time", view.seconds),
    ] {
        if !value.is_finite() {
            refuse!("{what} is {value}, but must be a finite number");
        }
    }
    if let Some((_, half_depth)) = view.fog {
        within("the fog's half depth", half_depth, 1.0 / 16.0..=limits::FAR)?;
    }
    within(
        "the number of sprites",
        view.sprites.len(),
        0..=limits::SPRITES,
    )?;
    within(
        "the number of moving lights",
        view.lights.len(),
        0..=limits::MOVING_LIGHTS,
    )?;
    view.lights
        .iter()
        .try_for_each(crate::Light::check_for_drawing)?;
    view.lens.check()
}

fn is_supersampled(view: &View<'_>) -> bool {
    view.supersampling && view.render_scale == 1.0
}

/// The colours of ceiling and floor, if the whole map has one of each.
fn flat_colours(scene: &Scene) -> Option<[u32; 2]> {
    let [floor, ceiling] = scene
        .ray_map
        .shared_planes()
        .filter(|&[_, ceiling]| ceiling != OPEN_SKY)?;
    Some([
        scene.atlas.flat_colour(ceiling)?,
        scene.atlas.flat_colour(floor)?,
    ])
}

/// Whether a frame is drawn by spans. A flat scene needs them only to be seen from above or below.
pub fn has_heights(scene: &Scene, view: &View<'_>) -> bool {
    scene.has_heights() || !view.is_within_storey()
}

pub fn features(scene: &Scene, view: &View<'_>, depth: bool) -> Features {
    let heights = has_heights(scene, view);
    Features {
        smooth: view.filter == Filter::Smooth,
        shaded: !depth && (view.lighting || view.fog.is_some()),
        layers: scene.ray_map.has_see_through(),
        flat: !heights && flat_colours(scene).is_some(),
        sky: heights || scene.ray_map.has_sky(),
        supersampled: !depth && is_supersampled(view),
        depth,
        heights,
    }
}

pub fn params(scene: &Scene, view: &View<'_>, tables: &Tables<'_>, features: Features) -> Params {
    let mut params = without_sky(scene, view, features);
    let across = focal_across(&view.lens, params.size);
    set_sky(&mut params, scene, tables, across);
    params
}

/// The focal length across a world of some size, in pixels.
fn focal_across(lens: &Lens, size: [u32; 2]) -> f64 {
    let [width, height] = size.map(f64::from);
    (lens.focal_length * height / lens.pixel_aspect).max(width / WIDEST)
}

/// All that needs no table.
pub fn without_sky(scene: &Scene, view: &View<'_>, features: Features) -> Params {
    let lens = &view.lens;
    let scale = if features.depth {
        1.0
    } else {
        view.render_scale
    };
    let world_step = (scale * f64::from(Q16_ONE)) as u32;
    let size = (view.size)
        .map(|side| world_pixel_under(world_step, side - 1) + 1)
        .map(|side| side << u32::from(features.supersampled));
    let (across, height) = (focal_across(lens, size), f64::from(size[1]));
    let ([red, green, blue], fog_depth) = view.fog.unwrap_or_default();
    let (min_log2_size, log2_anisotropy) = match view.filter {
        Filter::Nearest => (FULL_SIZE, 0),
        Filter::Mipmap => (0, 1),
        Filter::Smooth => (0, 2),
    };
    Params {
        size,
        map_size: scene.ray_map.size,
        eye: view
            .camera
            .position()
            .map(|part| quantise(part) + TILE as i32),
        forward: view
            .camera
            .forward()
            .map(|part| (part * f64::from(UNIT)).round() as i32),
        focal: [across, across * lens.pixel_aspect]
            .map(|focal| (focal * f64::from(Q8_ONE)).ceil() as u32),
        flat_colours: flat_colours(scene).unwrap_or([OPAQUE; 2]),
        horizon: (lens.horizon * height * 2.0).round() as i32,
        eye_to_ceiling: TILE.wrapping_sub(quantise(view.eye_level()) as u32),
        near: quantise(lens.near) as u32,
        far: quantise(lens.far) as u32,
        min_log2_size,
        log2_anisotropy,
        fog_depth: quantise(fog_depth) as u32,
        fog_colour: u32::from_le_bytes([red, green, blue, 0]),
        probe_shift: (size[0] / LEAST_PROBES).max(LEAST_PROBE_SPACING).ilog2(),
        lit: u32::from(features.shaded && view.lighting),
        eye_height: quantise_height(view.camera.elevation()) + quantise_height(lens.eye_height),
        outside: scene.outside(),
        world_step,
        ..Params::default()
    }
}

/// Chooses the sky's mip level, and the scale that keeps its texels square. `across` is the focal
/// length, in pixels.
fn set_sky(params: &mut Params, scene: &Scene, tables: &Tables<'_>, across: f64) {
    let (sky, repeats) = scene.sky.map_or((OPEN_SKY, 1), |(texture, repeats)| {
        (texture.number(), repeats)
    });
    let repeats_per_radian = f64::from(repeats) / std::f64::consts::TAU;
    let mip = tables.mip(
        sky,
        log2_size_for(params, quantise(repeats_per_radian / across) as u32),
    );
    let [sky_width, sky_height] = unpack(tables.mip(sky, FULL_SIZE).size).map(f64::from);
    params.sky_mip = [mip.offset, mip.size];
    params.sky_repeats = repeats;
    params.sky_scale = (repeats_per_radian * sky_width / sky_height * f64::from(Q16_ONE)) as u32;
}
