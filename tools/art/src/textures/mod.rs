//! Walls, floors and ceilings: height fields painted a point at a time, then lit.

mod doors;
mod glazing;
mod ground;
mod machinery;
mod masonry;
mod ornament;
mod paving;
mod relief;
mod substance;
mod timber;

use crate::catalogue::Asset;
use crate::encode::Colours;
use crate::lighting::Tiling;
use crate::picture::Picture;
use relief::Painter;

/// Name, frames, painter.
const TEXTURES: &[(&str, usize, Painter)] = &[
    ("walls/stone", 1, masonry::stone),
    ("walls/stone_moss", 1, masonry::stone_moss),
    ("walls/stone_banner", 1, ornament::stone_banner),
    ("walls/stone_runes", 1, ornament::stone_runes),
    ("walls/brick", 1, masonry::brick),
    ("walls/brick_arch", 1, masonry::brick_arch),
    ("walls/wood", 1, timber::wood),
    ("walls/bookshelf", 1, timber::bookshelf),
    ("walls/brass_panel", 1, machinery::brass_panel),
    ("walls/pipes", 1, machinery::pipes),
    ("walls/marble", 1, ornament::marble),
    ("walls/marble_relief", 1, ornament::marble_relief),
    ("walls/cave", 1, ground::cave),
    ("walls/cave_crystal", 1, ground::cave_crystal),
    ("walls/stained_glass", 1, glazing::stained_glass),
    ("walls/furnace", 4, machinery::furnace),
    ("walls/gears", 4, machinery::gears),
    ("walls/exit_off", 1, |s| machinery::exit_lever(s, false)),
    ("walls/exit_on", 1, |s| machinery::exit_lever(s, true)),
    ("walls/jamb", 1, doors::jamb),
    ("walls/bars", 1, glazing::bars),
    ("walls/window", 1, glazing::window),
    ("walls/fence", 1, glazing::fence),
    ("walls/door_wood", 1, doors::wood),
    ("walls/door_iron", 1, doors::iron),
    ("walls/door_gold", 1, doors::gold),
    ("walls/door_silver", 1, doors::silver),
    ("walls/door_exit", 1, doors::exit),
    ("floors/flagstone", 1, paving::flagstone),
    ("floors/cobble", 1, paving::cobble),
    ("floors/planks", 1, timber::planks),
    ("floors/marble_tiles", 1, paving::marble_tiles),
    ("floors/grate", 1, paving::grate),
    ("floors/grass", 1, ground::grass),
    ("floors/dirt", 1, ground::dirt),
    ("floors/carpet", 1, paving::carpet),
    ("floors/lava", 4, ground::lava),
    ("floors/water", 4, ground::water),
    ("ceilings/beams", 1, timber::beams),
    ("ceilings/vault", 1, masonry::vault),
    ("ceilings/rock", 1, ground::rock),
    ("ceilings/panels", 1, ornament::coffers),
];

pub fn assets() -> impl Iterator<Item = Asset> {
    TEXTURES.iter().map(|&(name, frames, painter)| {
        let tiling = if name.starts_with("walls") {
            Tiling::Across
        } else {
            Tiling::Both
        };
        Asset::new(name, Colours::Indexed(224), move |noise| {
            Picture::animation(frames, |phase| relief::draw(painter, tiling, noise, phase))
        })
    })
}
