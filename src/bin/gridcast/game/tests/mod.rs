//! Whole games: from level to level, and from ticks to frames.

mod frames;
mod heights;
mod packs;
mod progress;
mod soak;
mod stormgate;
mod wires;
mod work;

use gridcast::Campaign;
use tempfile::TempDir;

use super::testing::*;
use super::*;

const LEGEND: &str = "[legend]\nX = exit_off\nS = exit_off secret\ns = sentry facing=west\nk = gold_key\n$ = coins\n\
                      ? = secret stone\nc = colossus\np = pickup portal";

/// A campaign in a folder of its own. Each level is its settings and the one row between its walls.
fn campaign(pack: &str, levels: &[(&str, &str)]) -> (TempDir, Campaign) {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    for (index, (settings, row)) in levels.iter().enumerate() {
        let wall = "#".repeat(row.len());
        write(
            &format!("{index}.map"),
            format!("version = 1\n{settings}\n{LEGEND}\n[grid]\n{wall}\n{row}\n{wall}\n"),
        );
    }
    let names = Vec::from_iter((0..levels.len()).map(|index| format!("{index}.map")));
    write("pack.toml", format!("version = 1\n{pack}"));
    write(
        "campaign.toml",
        format!("version = 1\npack = \"pack.toml\"\nlevels = {names:?}"),
    );
    let campaign = Campaign::open(folder.path()).unwrap();
    (folder, campaign)
}

fn hold(game: &mut Game, command: Command, ticks: usize) {
    play(game, std::iter::repeat_n(command, ticks));
}
