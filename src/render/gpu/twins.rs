//! Holds each shader to its Rust twin: the same functions in the same order, and equal constants.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;

use naga::{Expression, Literal};

use super::lookups::Lookups;
use super::tests::module;
use super::{mirror, projection, shaders, stores};
use crate::records::{overlay_kind, span_kind};
use crate::render::reference::{
    facades, ladders, light, overlay, planes, rows, sampler, screen, sky, spans, terraces, walk,
    walls, windows,
};
use crate::{fixed, limits, records};

const REFERENCE: &str = "src/render/reference";

/// Twins outside the reference's folder. Within it, each file has a shader of its own name.
const OTHER_TWINS: [(&str, &str); 5] = [
    ("fixed", "src/fixed.rs"),
    ("records", "src/records/mod.rs"),
    ("packing", "src/records/packing.rs"),
    ("heights", "src/records/heights.rs"),
    ("storeys", "src/records/storeys.rs"),
];

/// Shaders that only move data and place quads. The reference's plain loops stand for them.
const NO_TWIN: [&str; 8] = [
    "bindings",
    "compose",
    "compute",
    "depth_buffer",
    "lookups_sampled",
    "lookups_stored",
    "target",
    "world",
];
/// More of them, which have constants of their own.
const NO_TWIN_WITH_CONSTANTS: [&str; 5] = ["plain", "span_bindings", "pieces", "bands", "runs"];

/// Names that Rust has and WGSL has not, by reason.
const RUST_ONLY: &[&[&str]] = &[
    // Floating point, which only the set-up uses.
    &["Q32_ONE", "quantise", "direction", "sine"],
    &["quantise_height", "height_in_tiles"],
    // Only the scene and the set-up write or ask these.
    &["pack_faces", "pack_line", "with_alpha", "is_solid"],
    &["WHITE_LIGHT", "DOOR_TO_EAST_OR_SOUTH", "SHALLOW_LINE"],
    &["light_in_air"],
    // The host sizes textures and reports failures.
    &["probes_across", "first_wrong_field", "LAYOUTS"],
    // WGSL has constructors built in, and has no ranges.
    &["new", "outside", "span"],
    // It is the entry point `draw_sprites`, as only that should discard.
    &["sprite_pixel"],
    // Its loops are the quads of `runs.wgsl`.
    &["draw_relief_line"],
];

/// Names in a twin that WGSL has and Rust has not, by reason. Entry points are not counted.
const WGSL_ONLY: &[&[&str]] = &[
    // Rust has `u64` and `isqrt`.
    &["WORD_BITS", "WORD_MAX", "DIGIT_BITS", "DIGIT_MAX"],
    &["high_digit", "low_digit", "divide_digit", "square_root"],
    &[
        "wide_product",
        "wide_difference",
        "signed_product",
        "wide_shift",
    ],
    // Steps that two shaders share, and that Rust takes in one place.
    &["point_in_front", "sprite_corner", "begin_sprite_pixel"],
    &["facade_pixel", "open_air_pixel", "wall_taps"],
    // Planes and the sky share one filter.
    &["plane_sample", "sky_sample", "filtered", "finish_sky"],
    // A ray does one thing in each turn of `pieces.wgsl`.
    &["has_lid_in_sight", "meet_lid", "meet_thin_wall"],
    // They stand for a loop over the windows.
    &["four_windows", "measure_hull", "four_overlaps", "overlaps"],
    // The reference reads a rung's light anew for each pixel.
    &["light_rungs"],
];

fn stems_in(folder: &str) -> BTreeSet<String> {
    std::fs::read_dir(folder)
        .unwrap()
        .map(|file| {
            file.unwrap()
                .path()
                .file_stem()
                .unwrap()
                .display()
                .to_string()
        })
        .collect()
}

/// Each twin's shader name and Rust path.
fn twins() -> BTreeMap<String, String> {
    stems_in(REFERENCE)
        .into_iter()
        .filter(|stem| stem != "mod")
        .map(|stem| (stem.clone(), format!("{REFERENCE}/{stem}.rs")))
        .chain(OTHER_TWINS.map(|(stem, path)| (stem.to_owned(), path.to_owned())))
        .collect()
}

/// What a file declares, in its own order.
#[derive(Debug, Default, PartialEq)]
struct Names {
    constants: Vec<String>,
    functions: Vec<String>,
}

impl Names {
    /// Reads a Rust file up to its tests. rustfmt begins a line with each declaration.
    fn in_rust(path: &str) -> Self {
        let source = read_to_string(path).unwrap();
        let mut names = Self::default();
        for line in source.lines().take_while(|&line| line != "mod tests {") {
            let words: Vec<&str> = line.trim().split([' ', '(', '<', ':']).collect();
            match words.strip_prefix(&["pub"]).unwrap_or(&words) {
                ["fn", name, ..] | ["const", "fn", name, ..] => {
                    names.functions.push((*name).into())
                }
                ["const", name, ..] => names.constants.push((*name).into()),
                _ => {}
            }
        }
        names
    }

    /// Picks out of the whole module what one file of it declares.
    fn in_shader(module: &naga::Module, stem: &str) -> Self {
        let source = read_to_string(format!("shaders/{stem}.wgsl")).unwrap();
        let start = shaders::whole_source(Lookups::Sampled)
            .find(&source)
            .unwrap();
        Self {
            constants: declared_in(&module.constants, start..start + source.len(), |it| {
                &it.name
            }),
            functions: declared_in(&module.functions, start..start + source.len(), |it| {
                &it.name
            }),
        }
    }

    /// Takes out the names that are listed, and adds them to `met`.
    fn without(mut self, listed: &[&[&str]], met: &mut BTreeSet<String>) -> Self {
        let listed = listed.concat();
        for names in [&mut self.constants, &mut self.functions] {
            met.extend(names.extract_if(.., |name| listed.contains(&name.as_str())));
        }
        self
    }
}

fn declared_in<T>(
    arena: &naga::Arena<T>,
    bytes: std::ops::Range<usize>,
    name_of: impl Fn(&T) -> &Option<String>,
) -> Vec<String> {
    let by_position: BTreeMap<usize, String> = arena
        .iter()
        .filter_map(|(handle, item)| {
            Some((
                arena.get_span(handle).to_range()?.start,
                name_of(item).clone()?,
            ))
        })
        .collect();
    by_position
        .range(bytes)
        .map(|(_, name)| name.clone())
        .collect()
}

#[test]
fn every_shader_has_a_twin_or_is_listed() {
    let listed = NO_TWIN.into_iter().chain(NO_TWIN_WITH_CONSTANTS);
    let expected = twins().into_keys().chain(listed.map(String::from));
    assert_eq!(stems_in("shaders"), expected.collect());
}

#[test]
fn twins_declare_the_same_names_in_the_same_order() {
    let (module, mut met) = (module(), BTreeSet::new());
    for (stem, path) in twins() {
        assert_eq!(
            Names::in_rust(&path).without(RUST_ONLY, &mut met),
            Names::in_shader(&module, &stem).without(WGSL_ONLY, &mut met),
            "{path} (left) and shaders/{stem}.wgsl (right)"
        );
    }
    let listed = [RUST_ONLY, WGSL_ONLY].concat().concat();
    let listed: BTreeSet<String> = listed.into_iter().map(String::from).collect();
    assert_eq!(met, listed, "a name is listed but no longer declared");
}

#[test]
fn twins_constants_are_equal() {
    macro_rules! named {
        ($($place:ident: $($name:ident)*;)*) => {
            BTreeMap::from([$($((stringify!($name), $place::$name as u64),)*)*])
        };
    }
    let mut in_rust = named! {
        fixed: TILE_BITS TILE FRACTION UNIT Q8_BITS Q8_ONE Q8_HALF Q8_FRACTION Q16_BITS Q16_ONE
            Q16_HALF Q16_TO_Q8 Q16_TO_Q12 Q16_TO_Q28 Q20_TO_Q8 Q20_TO_Q15 Q20_TO_Q32 Q22_TO_Q8
            Q24_TO_Q16 Q24_TO_Q20 Q28_TO_Q13 Q28_TO_Q20 Q32_TO_Q12 Q32_TO_Q20;
        records: MAX_LAYERS NO_DEPTH OPEN_SKY NO_SLAB MIP_SIZES FULL_SIZE PATCH_STEP_BITS PATCH_SIDE
            PATCH_LAYER PATCH_SAMPLES BLOCK_PATCH NOT_A_DOOR DOOR_TO_WEST_OR_NORTH HALF_BITS
            HALF_MASK SEE_THROUGH NO_FACE EAST SOUTH BYTE_BITS BYTE_MAX ALPHA_SHIFT OPAQUE
            FULL_COVERAGE ALPHA_CUTOFF LIGHT_BITS LIGHT_MAX STEP_BITS_MASK LINE_EDGE_BITS
            HEIGHT_BITS SURFACE_TEXTURE_BITS SURFACE_TEXTURE_MASK ENDLESS NO_SURFACE HAS_SLAB
            HAS_INNER_FACES IS_HOLLOW FLOOR_PLANE CEILING_PLANE ROOF_PLANE LIT_PLANES MAX_STOREYS
            GAP_WORDS LOWER_GAP UPPER_GAP STOREY_WORDS;
        span_kind: GROUND CEILING ROOF OPEN_AIR VOID WALL_X WALL_Y;
        overlay_kind: FILL BLIT SMOOTH_BLIT STEEP_LINE;
        screen: PIXEL_Q8 HALF_PIXEL_Q8 TO_WHOLE_PIXELS;
        walk: MAX_STEPS;
        walls: PAST_ANY_FRAME HALF_STEP_TO_FOOTPRINT MID_WALL_Q12;
        rows: GUARD_BITS MAX_STEP_BITS JUST_BEHIND;
        planes: FOOTPRINT_REACH_Q8;
        sky: TURN ARC_TANGENT_A ARC_TANGENT_B;
        sampler: EVEN_BYTES BOTH_HALVES TWO_TAPS_FROM FOUR_TAPS_FROM TO_EIGHTHS TO_QUARTERS;
        light: FOOT MIDDLE TOP TO_PATCH_STEPS_Q8 MAX_HALVINGS HALVING_A HALVING_B GLOW_TO_Q8
            DITHER_STEP;
        overlay: TRANSPARENT COVERAGE_TOP_BIT ALPHA_TOP_BIT;
        spans: TO_HALF_PIXELS;
        windows: MAX_WINDOWS MAX_SPANS MAX_COVERS;
        facades: Q10_TO_Q32 Q22_TO_Q20;
        terraces: UNIT_HEIGHT_BITS UNIT_HEIGHT_MASK DEEPEST_UNIT;
        ladders: STEPS_IN_STOREY;
        projection: LEAST_NEAR;
        shaders: ROWS_IN_WORKGROUP LIGHT_WORKGROUP_SIDE QUAD_VERTICES;
        stores: GROUP STRIPE MAX_RUNS BAND_ROWS SPAN_ENTRIES FIRST_SPAN_SLOT MAX_RUNGS
            PLAIN_ROW_ENTRY PLAIN_WALL_ENTRY;
    };
    // These follow from how the host lays out its textures.
    let wall_entries = size_of::<records::Wall>() / size_of::<[u32; 4]>();
    in_rust.extend([
        ("TABLE_SHIFT", mirror::TABLE_WIDTH.ilog2().into()),
        ("RECORD_ENTRIES", wall_entries as u64),
        ("SOLID_SLOT", 0),
        ("EMPTY_SPAN", records::pack(records::HALF_MASK, 0).into()),
        ("MAX_BANDS", (limits::FRAME_SIDE / stores::BAND_ROWS).into()),
    ]);

    let module = module();
    // A shader with no twin has constants of its own, besides those that the host must know.
    let mut wgsl_only = Vec::from_iter(WGSL_ONLY.concat().into_iter().map(String::from));
    for stem in NO_TWIN_WITH_CONSTANTS {
        let constants = Names::in_shader(&module, stem).constants.into_iter();
        wgsl_only.extend(constants.filter(|name| !in_rust.contains_key(name.as_str())));
    }
    for (_, constant) in module.constants.iter() {
        let name = constant.name.as_ref().unwrap();
        if !wgsl_only.contains(name) {
            let value = match module.global_expressions[constant.init] {
                Expression::Literal(Literal::U32(value)) => u64::from(value),
                Expression::Literal(Literal::I32(value)) => value as u64,
                _ => panic!("{name} is not an integer"),
            };
            assert_eq!(in_rust.remove(name.as_str()), Some(value), "{name}");
        }
    }
    assert!(in_rust.is_empty(), "no shader has {in_rust:?}");
}
