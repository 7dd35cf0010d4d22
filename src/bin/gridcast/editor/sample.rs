//! A generated level of any size, to measure edits on.

use std::fmt::Write;

use anyhow::{Result, ensure};
use gridcast::internal::editing::MAP_SIDE;

/// From one wall to the next.
const ROOM_SIDE: i32 = 8;
const MOST_LIGHTS: usize = 4096;

/// Square rooms with doors between them, and lights spread evenly over them.
pub fn map(side: i32, lights: usize) -> Result<String> {
    ensure!(
        (ROOM_SIDE..=MAP_SIDE as i32).contains(&side) && lights <= MOST_LIGHTS,
        "a sample has a side of {ROOM_SIDE} to {MAP_SIDE} cells, and at most {MOST_LIGHTS} lights"
    );
    let mut text =
        String::from("name = Sample\nambient = #403c50\n\n[legend]\nb = barrel\n\n[grid]\n");
    let middle = ROOM_SIDE / 2;
    for y in 0..side {
        let symbol = |x: i32| match [x % ROOM_SIDE, y % ROOM_SIDE] {
            _ if [x, y].iter().any(|&at| at == 0 || at == side - 1) => '#',
            _ if [x, y] == [1, middle] => '>',
            [0, along] | [along, 0] if along == middle => 'D',
            [0, _] | [_, 0] => '#',
            [1, 1] => 'b',
            _ => '.',
        };
        text.extend((0..side).map(symbol).chain(['\n']));
    }
    text.push_str("\n[places]\n");
    let (rooms, across) = (side / ROOM_SIDE, (lights as f64).sqrt().ceil() as i32);
    for light in 0..lights as i32 {
        let [x, y] =
            [light % across, light / across].map(|at| at * rooms / across * ROOM_SIDE + middle);
        writeln!(text, "{x},{y} = light #ffc080 radius=6")?;
    }
    Ok(text)
}
