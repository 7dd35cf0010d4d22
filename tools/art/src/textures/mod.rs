//! Walls, floors and ceilings: height fields painted a point at a time, then lit.

mod doors;
mod fittings;
mod glazing;
mod ground;
mod highlands;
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

/// Name, frames, colours, painter. Each has as few colours as it needs, as a page downloads it.
const LATER_TEXTURES: &[(&str, usize, usize, Painter)] = &[
    ("walls/lever", 1, 160, |s| fittings::lever(s, false)),
    ("walls/lever_thrown", 1, 160, |s| fittings::lever(s, true)),
    ("walls/notice_board", 1, 128, fittings::notice_board),
    ("walls/wall_niche", 1, 96, fittings::wall_niche),
    ("floors/pressure_plate", 1, 128, fittings::pressure_plate),
    ("floors/teleporter_pad", 4, 128, fittings::teleporter_pad),
    ("floors/open_hole", 1, 96, fittings::open_hole),
    ("floors/passage_steps", 1, 96, fittings::passage_steps),
    ("floors/spikes", 1, 96, fittings::spikes),
    ("walls/ashlar", 1, 64, highlands::ashlar),
    ("walls/ashlar_window", 1, 96, highlands::ashlar_window),
    ("walls/cliff", 1, 96, highlands::cliff),
    ("walls/waterfall", 4, 24, highlands::waterfall),
    ("walls/mine_wall", 1, 128, highlands::mine_wall),
    ("floors/rails", 1, 96, highlands::rails),
    ("floors/rails_across", 1, 96, |s| {
        highlands::rails(s.transposed())
    }),
];

/// The walls that repeat upward as well.
const STACKING: [&str; 4] = [
    "walls/ashlar",
    "walls/ashlar_window",
    "walls/cliff",
    "walls/waterfall",
];

pub fn assets() -> impl Iterator<Item = Asset> {
    let first = TEXTURES
        .iter()
        .map(|&(name, frames, painter)| (name, frames, 224, painter));
    let textures = first.chain(LATER_TEXTURES.iter().copied());
    textures.map(|(name, frames, colours, painter)| {
        let tiling = if name.starts_with("walls") && !STACKING.contains(&name) {
            Tiling::Across
        } else {
            Tiling::Both
        };
        Asset::new(name, Colours::Indexed(colours), move |noise| {
            Picture::animation(frames, |phase| relief::draw(painter, tiling, noise, phase))
        })
    })
}
