//! Writes lines of `[places]`: as few as it can, and changing as few.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use gridcast::internal::editing::Part;

use super::Document;
use super::index::Step;
use super::line::{Body, Line, Place};
use crate::editor::contents::{Item, MIDDLE, Offset};
use crate::editor::feature::{Feature, phrase_of, rounded};
use crate::editor::rect::{Rect, cover};
use crate::editor::sort::Sort;
use crate::tile::Tile;

/// Cells, gathered by what is to be said of them.
#[derive(Default)]
pub struct Placings {
    /// In the order that they came.
    groups: Vec<Group>,
    /// Which group has a phrase at an offset.
    numbers: BTreeMap<(String, [u64; 2]), usize>,
}

struct Group {
    features: Vec<Feature>,
    offset: Offset,
    tiles: Vec<Tile>,
}

impl Placings {
    pub fn add(&mut self, tile: Tile, offset: Offset, features: Vec<Feature>) {
        let key = (phrase_of(&features), offset.map(f64::to_bits));
        let number = *self.numbers.entry(key).or_insert(self.groups.len());
        if number == self.groups.len() {
            self.groups.push(Group {
                features,
                offset,
                tiles: Vec::new(),
            });
        }
        self.groups[number].tiles.push(tile);
    }

    /// The surfaces of a cell share a line, and each of its things has one of its own.
    pub fn add_items(&mut self, tile: Tile, items: impl Iterator<Item = Item>) {
        let (areas, things): (Vec<Item>, _) = items.partition(|item| is_area(&item.feature));
        if !areas.is_empty() {
            self.add(
                tile,
                MIDDLE,
                areas.into_iter().map(|item| item.feature).collect(),
            );
        }
        for thing in things {
            self.add(tile, thing.offset, vec![thing.feature]);
        }
    }
}

/// Whether a rectangle of it means the same as each of the rectangle's cells.
fn is_area(feature: &Feature) -> bool {
    let sort = feature.sort();
    sort.is_surface() || sort == Sort::Solidity || feature.spreads()
}

/// The left side of a line.
pub fn corners(rect: Rect, offset: Offset) -> String {
    let point = |tile: Tile| {
        let [x, y] = [0, 1].map(|axis| match offset[axis] {
            _ if offset == MIDDLE => tile[axis].to_string(),
            // It is the point that makes a position exact.
            0.0 => format!("{}.0", tile[axis]),
            within => rounded(f64::from(tile[axis]) + within).to_string(),
        });
        format!("{x},{y}")
    };
    match rect.first == rect.last {
        true => point(rect.first),
        false => format!("{} to {}", point(rect.first), point(rect.last)),
    }
}

impl Document {
    /// The lines that replace one, so that it says something else of some of its cells.
    pub(super) fn split_place(&self, number: usize, changes: Placings) -> Vec<Rc<Line>> {
        let line = &self.lines[number];
        let (Body::Place(place), Some([left, right])) = (&line.body, line.sides()) else {
            return vec![line.clone()];
        };
        let changed = BTreeSet::from_iter(changes.groups.iter().flat_map(|it| it.tiles.clone()));
        let kept = cover(place.rect.tiles().filter(|tile| !changed.contains(tile)));
        let mut pieces = Vec::from_iter(kept.into_iter().map(|rect| (rect, right.to_owned())));
        for group in changes
            .groups
            .into_iter()
            .filter(|it| !it.features.is_empty())
        {
            let phrase = phrase_of(&group.features);
            pieces.extend(
                cover(group.tiles)
                    .into_iter()
                    .map(|rect| (rect, phrase.clone())),
            );
        }
        if pieces.is_empty() {
            return self.remains_of(number);
        }
        let written = |(index, (rect, phrase)): (usize, (Rect, String))| {
            let left = if rect == place.rect {
                left.into()
            } else {
                corners(rect, place.offset)
            };
            match index {
                0 => Rc::new(line.with_sides(Part::Places, [&left, &phrase])),
                _ => self.new_definition(Part::Places, &left, &phrase),
            }
        };
        pieces.into_iter().enumerate().map(written).collect()
    }

    /// Adds lines after all else that the map lays.
    pub(super) fn add_places(&mut self, added: Placings) {
        let (mut lines, mut merged) = (Vec::new(), BTreeSet::new());
        for group in added.groups {
            let rects = match group.features.iter().all(is_area) {
                true => self.merge_places(&group, &mut merged, &lines),
                false => group.tiles.iter().copied().map(Rect::of).collect(),
            };
            let phrase = phrase_of(&group.features);
            let line =
                |rect| self.new_definition(Part::Places, &corners(rect, group.offset), &phrase);
            lines.extend(rects.into_iter().map(line));
        }
        if lines.is_empty() {
            return;
        }
        let headings = self.lines.iter().map(|line| &line.body).enumerate().rev();
        let mut laying = headings.filter(|(_, body)| {
            matches!(
                body,
                Body::Heading(Part::Places | Part::Grid | Part::Heights)
            )
        });
        match laying.next() {
            Some((heading, Body::Heading(Part::Places))) => {
                self.insert(self.end_of_section(heading), lines)
            }
            _ => {
                let is_apart = self
                    .lines
                    .last()
                    .is_some_and(|line| line.text.trim().is_empty());
                lines.insert(0, self.heading(Part::Places));
                lines.splice(..0, (!is_apart).then(|| self.blank_line()));
                self.insert(self.lines.len(), lines);
            }
        }
        merged
            .into_iter()
            .rev()
            .for_each(|number| self.replace(number, Vec::new()));
        self.reindex();
    }

    /// The rectangles for a group. Where the editor's earlier lines say the same of cells beside it,
    /// as those of one brush stroke do, it takes them in and adds their numbers to `merged`.
    fn merge_places(
        &self,
        group: &Group,
        merged: &mut BTreeSet<usize>,
        pending: &[Rc<Line>],
    ) -> Vec<Rect> {
        let alone = cover(group.tiles.iter().copied());
        let Some(near) = alone
            .iter()
            .copied()
            .reduce(Rect::union)
            .map(|it| it.grown(1))
        else {
            return alone;
        };
        let steps = self.index.steps.iter().rev();
        let latest = steps.map_while(|step| match *step {
            Step::Place(number) => Some(number),
            Step::Grid(_) => None,
        });
        let mut neighbours = Vec::new();
        for number in latest {
            if let Line {
                body: Body::Place(place),
                is_ours: true,
                ..
            } = &*self.lines[number]
                && place.rect.overlap(near).is_some()
                && place.phrase.features == group.features
                && self.lines[number].comment().is_none()
                && !is_amended(place, self.lines[number + 1..].iter().chain(pending))
            {
                neighbours.push((number, place.rect));
            }
        }
        if neighbours.is_empty() {
            return alone;
        }
        let theirs = neighbours.iter().flat_map(|(_, rect)| rect.tiles());
        let together = cover(theirs.chain(group.tiles.iter().copied()));
        if together.len() >= alone.len() + neighbours.len() {
            return alone;
        }
        merged.extend(neighbours.into_iter().map(|(number, _)| number));
        together
    }
}

/// Whether a place would mean something else if it came after these lines.
fn is_amended<'a>(place: &Place, mut later: impl Iterator<Item = &'a Rc<Line>>) -> bool {
    let layer = |feature: &Feature| match feature.sort() {
        Sort::Stairs | Sort::Lift => Sort::Floor,
        Sort::Block => Sort::Wall,
        sort => sort,
    };
    let is_rival = |other: &Feature| {
        place
            .phrase
            .features
            .iter()
            .any(|own| layer(own) == layer(other))
    };
    later.any(|line| match &line.body {
        Body::Place(other) => {
            other.rect.overlap(place.rect).is_some() && other.phrase.features.iter().any(is_rival)
        }
        _ => false,
    })
}
