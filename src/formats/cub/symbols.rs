//! What each symbol of a `.cub` grid stands for. The exercise fixes `0`, `1`, `2` and the start.
//! Its bonus part leaves the rest to each author, so those are known by how they are used.

use std::collections::HashMap;

use super::lines::{Element, Lines};
use super::plan::{FLOOR, OUTSIDE, Plan, WALL};
use crate::scene::Place;

pub const DOOR_KEYS: [&str; 7] = ["D", "DO", "DR", "DOOR", "DT", "DC", "D1"];
pub const SPRITE_KEYS: [&str; 5] = ["S", "SP", "SPR", "SPRITE", "S1"];
/// The keys of the exercise that are one letter long, and so do not define that letter as a symbol.
const RESERVED_KEYS: [&str; 5] = ["F", "C", "S", "R", "D"];
const SPRITE: char = '2';
/// What authors use for a door when it is not `D`.
const DOOR_SYMBOLS: [char; 3] = [SPRITE, '|', '-'];
/// The letters of the start, with their headings. Some authors write P for any.
const STARTS: [(char, f64); 5] = [
    ('N', 90.0),
    ('S', 270.0),
    ('E', 0.0),
    ('W', 180.0),
    ('P', 90.0),
];

pub enum Meaning<'e> {
    Floor,
    /// With its heading.
    Start(f64),
    /// With a picture of its own, or else the four walls'.
    Wall(Option<&'e Element<'e>>),
    Door(Option<&'e Element<'e>>),
    Sprite(Option<&'e Element<'e>>),
}

pub struct Symbol<'e> {
    pub symbol: char,
    pub first: Place,
    pub meaning: Meaning<'e>,
    /// Whether the file leaves its meaning open.
    pub is_guess: bool,
}

/// How a symbol is used.
#[derive(Default)]
struct Usage {
    symbol: char,
    first: Place,
    count: usize,
    by_outside: usize,
    by_itself: usize,
    in_doorway: usize,
}

/// Every symbol of the plan, in the order that they occur.
pub fn symbols<'e>(plan: &Plan, lines: &'e Lines<'e>) -> Vec<Symbol<'e>> {
    let usages = usages(plan);
    let has = |symbol| usages.iter().any(|usage| usage.symbol == symbol);
    let start = start(&usages, lines);
    let (door, sprite) = (lines.find(&DOOR_KEYS), lines.find(&SPRITE_KEYS));
    let lacks_doors = door.is_some() && !has('D') && !has('d');

    let symbol = |usage: &Usage| {
        let own = own_picture(usage.symbol, lines);
        let could_be_door = lacks_doors || DOOR_SYMBOLS.contains(&usage.symbol);
        let (meaning, is_guess) = match (usage.symbol, start) {
            (symbol, Some((letter, degrees))) if symbol == letter => {
                (Meaning::Start(degrees), false)
            }
            (FLOOR, _) => (Meaning::Floor, false),
            (OUTSIDE, _) if !has(FLOOR) => (Meaning::Floor, false),
            (OUTSIDE | WALL, _) => (Meaning::Wall(own), false),
            ('D' | 'd', _) => (Meaning::Door(door), false),
            (SPRITE, _) if own.is_none() && sprite.is_some() => (Meaning::Sprite(sprite), false),
            _ if own.is_some_and(|it| it.value.to_lowercase().contains("door")) => {
                (Meaning::Door(own), false)
            }
            _ if own.is_some() && usage.is_like_wall() => (Meaning::Wall(own), false),
            _ if own.is_some() => (Meaning::Sprite(own), false),
            _ if could_be_door && usage.in_doorway * 2 > usage.count => (Meaning::Door(door), true),
            _ if usage.is_like_wall() => (Meaning::Wall(None), true),
            (SPRITE, _) => (Meaning::Sprite(None), true),
            _ => (Meaning::Floor, true),
        };
        Symbol {
            symbol: usage.symbol,
            first: usage.first,
            meaning,
            is_guess,
        }
    };
    usages.iter().map(symbol).collect()
}

fn usages(plan: &Plan) -> Vec<Usage> {
    let (mut usages, mut indices) = (Vec::<Usage>::new(), HashMap::new());
    for (place, symbol) in plan.cells() {
        let index = *indices.entry(symbol).or_insert_with(|| {
            usages.push(Usage {
                symbol,
                first: place,
                ..Usage::default()
            });
            usages.len() - 1
        });
        let usage = &mut usages[index];
        usage.count += 1;
        usage.by_outside += usize::from(plan.touches(place, OUTSIDE));
        usage.by_itself += usize::from(plan.touches(place, symbol));
        usage.in_doorway += usize::from(plan.is_doorway(place));
    }
    usages
}

/// An author may use a compass letter for a weapon or an enemy too, so the start is one that occurs once.
fn start(usages: &[Usage], lines: &Lines) -> Option<(char, f64)> {
    let is_single = |letter| usages.iter().any(|it| it.symbol == letter && it.count == 1);
    let mut starts = STARTS.into_iter();
    starts.find(|&(letter, _)| is_single(letter) && own_picture(letter, lines).is_none())
}

/// The element that gives a symbol its picture: `3 ./lamp.xpm`, or `S3 ./lamp.xpm` for a digit.
fn own_picture<'e>(symbol: char, lines: &'e Lines<'e>) -> Option<&'e Element<'e>> {
    lines
        .elements
        .iter()
        .find(|element| match element.key.strip_suffix(symbol) {
            Some("") => !RESERVED_KEYS.contains(&element.key),
            Some(prefix) => {
                ('2'..='9').contains(&symbol) && matches!(prefix, "S" | "SP" | "T" | "W")
            }
            None => false,
        })
}

impl Usage {
    /// Only a wall may touch the outside. Digits in a line are walls too, where letters are more often coins.
    fn is_like_wall(&self) -> bool {
        self.by_outside > 0
            || (('3'..='9').contains(&self.symbol) && self.by_itself * 2 > self.count)
    }
}
