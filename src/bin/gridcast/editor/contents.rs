//! The features of one cell, as an edit sees and changes them.

use super::feature::{Feature, KIND};
use super::sort::Sort;

/// A position within a cell, from 0 to 1 each way.
pub type Offset = [f64; 2];
pub const MIDDLE: Offset = [0.5; 2];

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub feature: Feature,
    pub offset: Offset,
    /// The line that puts it here, or `None` until it is written.
    pub line: Option<usize>,
    /// Whether that line is better amended by a new one than cut in pieces.
    pub is_shared: bool,
}

/// In the order that the map lays them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contents(pub Vec<Item>);

impl Contents {
    pub fn features(&self) -> impl DoubleEndedIterator<Item = &Feature> {
        self.0.iter().map(|item| &item.feature)
    }

    pub fn has(&self, is_wanted: impl Fn(Sort) -> bool) -> bool {
        self.features().any(|feature| is_wanted(feature.sort()))
    }

    /// A door takes the place of a wall in its cell.
    pub fn is_block(&self) -> bool {
        self.has(Sort::is_block) && !self.has(|sort| sort == Sort::Panel)
    }

    pub fn add(&mut self, feature: Feature) {
        self.add_at(feature, MIDDLE);
    }

    pub fn add_at(&mut self, feature: Feature, offset: Offset) {
        self.0.push(Item {
            feature,
            offset,
            line: None,
            is_shared: false,
        });
    }

    pub fn remove(&mut self, is_unwanted: impl Fn(Sort) -> bool) {
        self.0.retain(|item| !is_unwanted(item.feature.sort()));
    }

    /// Takes away the block, and all that is on it.
    pub fn open(&mut self) {
        let was_block = self.is_block();
        self.remove(|sort| {
            sort.is_block() || was_block && matches!(sort, Sort::Face | Sort::Solidity)
        });
    }

    /// The features that count, each with its place in the list. Each surface comes once, as all
    /// its lines together leave it.
    pub fn settled(&self) -> Vec<(usize, Item)> {
        let mut settled = Vec::<(usize, Item)>::new();
        for (index, item) in self.0.iter().enumerate() {
            let (mut item, sort) = (item.clone(), item.feature.sort());
            if sort == Sort::Stairs || sort == Sort::Lift && item.feature.get("from").is_some() {
                let floors = settled
                    .iter_mut()
                    .filter(|it| it.1.feature.class == "floor");
                floors.for_each(|(_, floor)| floor.feature.set("height", None));
                settled.retain(|(_, it)| it.feature.class != "floor" || !it.feature.is_bare());
            }
            let is_same_surface =
                |it: &(usize, Item)| sort.is_surface() && it.1.feature.class == item.feature.class;
            if let Some(earlier) = settled.iter().position(is_same_surface) {
                item.feature = amended(settled.remove(earlier).1.feature, &item.feature);
            }
            settled.push((index, item));
        }
        settled
    }

    pub fn surface(&self, class: &str) -> Option<Feature> {
        let mut features = self.settled().into_iter().map(|(_, item)| item.feature);
        features.find(|feature| feature.class == class)
    }

    /// Sets a surface's picture, which is its [`KIND`], or one of its properties.
    pub fn set_surface(&mut self, class: &str, name: &str, value: Option<&str>) {
        let Some(value) = value else {
            return self.unset_surface(class, name);
        };
        if self
            .surface(class)
            .is_some_and(|it| it.get(name) == Some(value))
        {
            return;
        }
        let is_of_class = |&index: &usize| self.0[index].feature.class == class;
        let mut sayers = (0..self.0.len())
            .rev()
            .filter(is_of_class)
            .filter(|&it| self.0[it].feature.get(name).is_some());
        let (last, before) = (sayers.next(), sayers.next());
        let unwritten = (0..self.0.len())
            .filter(is_of_class)
            .rfind(|&it| self.0[it].line.is_none());
        // A later picture undoes the damage of a floor, so that is always said last.
        let last = last.filter(|&last| {
            name != "damage" || !(last + 1..self.0.len()).any(|it| is_of_class(&it))
        });
        match (last.filter(|&last| !self.0[last].is_shared), unwritten) {
            (Some(last), _) => {
                let is_said_before =
                    before.is_some_and(|it| self.0[it].feature.get(name) == Some(value));
                if is_said_before && self.0[last].feature.entries().count() == 1 {
                    self.0.remove(last);
                } else {
                    self.0[last].feature.set(name, Some(value));
                }
            }
            (None, Some(unwritten)) => self.0[unwritten].feature.set(name, Some(value)),
            (None, None) => self.add(Feature::of(class).with(name, value)),
        }
    }

    fn unset_surface(&mut self, class: &str, name: &str) {
        let was_there = self.features().any(|feature| feature.class == class);
        self.0.retain_mut(|Item { feature, .. }| {
            if feature.class == class {
                feature.set(name, None);
            }
            feature.class != class || !feature.is_bare()
        });
        // A height alone makes a wall, which is not to vanish with it.
        if class == "wall" && was_there && self.surface(class).is_none() {
            self.add(Feature::of(class).with(KIND, "stone"));
        }
    }
}

/// The properties of a surface that outlast a new picture.
pub const SHAPE_PROPERTIES: [&str; 4] = ["height", "side", "top", "above"];

fn amended(earlier: Feature, later: &Feature) -> Feature {
    let mut surface = Feature::of(&later.class);
    let lasts = |&(name, _): &(&str, &str)| match later.kind {
        _ if later.is_sky() || earlier.is_sky() => false,
        Some(_) => SHAPE_PROPERTIES.contains(&name),
        None => true,
    };
    for (name, value) in earlier.entries().filter(lasts).chain(later.entries()) {
        surface.set(name, Some(value));
    }
    if earlier.is_sky() && surface.kind.is_none() {
        surface.kind = surface.usual_kind().map(String::from);
    }
    surface
}
