//! The file that says where each piece goes.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::plane::{Plane, Upright, true_share};
use crate::error::{Error, Result, refuse, within};
use crate::internal::{TextPlace, parse_toml};
use crate::limits;

const VERSION: i64 = 1;
/// How far from the view's corner a table may put anything, in pixels.
const REACH: i32 = 4096;

/// Which wall of a tile, in the order that they are painted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Facet {
    Front,
    Left,
    Right,
}

/// One wall face of the view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub column: usize,
    pub row: usize,
    pub facet: Facet,
}

impl Slot {
    fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let &[column @ b'0'..=b'9', row @ b'0'..=b'9', b'_', side] =
            name.strip_prefix("wall")?.as_bytes()
        else {
            return None;
        };
        let facet = [Facet::Front, Facet::Left, Facet::Right]
            [b"flr".iter().position(|&letter| letter == side)?];
        Some(Self {
            column: (column - b'0').into(),
            row: (row - b'0').into(),
            facet,
        })
    }

    pub fn file_name(self) -> String {
        format!(
            "Wall{}{}_{}.png",
            self.column,
            self.row,
            ['F', 'L', 'R'][self.facet as usize]
        )
    }
}

#[derive(Debug, Clone)]
pub struct Table {
    pub size: [u32; 2],
    /// At least two, nearest first, each with the same even number of corners.
    pub planes: Vec<Plane>,
    /// Each piece's top left corner.
    pub pieces: BTreeMap<Slot, [i32; 2]>,
}

/// A line across the floor or the ceiling.
pub struct Ground {
    pub is_floor: bool,
    /// In tiles from the first plane.
    pub depth: f64,
    pub plane: Plane,
}

#[derive(Deserialize)]
struct Header {
    version: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    size: Spanned<Vec<i32>>,
    planes: Spanned<Vec<Spanned<Plane>>>,
    pieces: BTreeMap<String, Spanned<Vec<i32>>>,
}

/// A table's text, to say where in it a fault is.
struct Source<'a> {
    name: &'a dyn Display,
    text: &'a str,
}

impl Source<'_> {
    fn locate(&self, place: TextPlace, error: Error) -> Error {
        error.at(format_args!("{}:{place}", self.name))
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        parse_toml(self.text).map_err(|fault| self.locate(fault.place, Error::new(fault.message)))
    }

    fn check<T, U>(&self, value: &Spanned<T>, check: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        check(value.get_ref())
            .map_err(|error| self.locate(TextPlace::of(self.text, value.span().start), error))
    }
}

impl Table {
    pub fn parse(name: &dyn Display, text: &str) -> Result<Self> {
        let source = Source { name, text };
        source.check(
            &source.parse::<Header>()?.version,
            |&version| match version {
                VERSION => Ok(()),
                _ => refuse!(
                    "the table is version {version}, but this gridcast reads version {VERSION}"
                ),
            },
        )?;
        let file: File = source.parse()?;
        let size = source.check(&file.size, |size| {
            pair("the size", size, 1..=limits::TEXTURE_SIDE as i32)
        })?;
        let mut table = Self {
            size: size.map(i32::unsigned_abs),
            planes: Vec::new(),
            pieces: BTreeMap::new(),
        };
        source.check(&file.planes, |planes| {
            within("the number of planes", planes.len(), 2..=11)
        })?;
        for plane in file.planes.get_ref() {
            source.check(plane, |plane| table.add_plane(plane))?;
        }
        for (name, corner) in &file.pieces {
            source.check(corner, |corner| table.add_piece(name, corner))?;
        }
        Ok(table)
    }

    fn add_plane(&mut self, plane: &Plane) -> Result<()> {
        let (corners, nearer) = (plane.x.len(), self.planes.last());
        if !(2..=10).contains(&corners) || corners % 2 == 1 {
            refuse!("x has {corners} numbers, but must have 2, 4, 6, 8 or 10");
        }
        if let Some(nearer) = nearer.filter(|nearer| nearer.x.len() != corners) {
            refuse!(
                "x has {corners} numbers here, but {} in the plane before",
                nearer.x.len()
            );
        }
        let reach = f64::from(REACH);
        plane.x.iter().try_fold(-reach, |least, &x| {
            within("the next x", x, least..=reach).map(|x| x + 1.0)
        })?;
        within("the top", plane.top, -reach..=reach - 1.0)?;
        within("the bottom", plane.bottom, plane.top + 1.0..=reach)?;
        within("the light", plane.light, 0.0..=1.0)?;
        self.planes.push(plane.clone());
        Ok(())
    }

    fn add_piece(&mut self, name: &str, corner: &[i32]) -> Result<()> {
        let Some(slot) = Slot::from_name(name) else {
            refuse!(
                "{name:?} is not a piece's name, which is Wall, a column, a row and _F, _L or _R"
            );
        };
        within(
            &format!("the column of {name}"),
            slot.column,
            0..=self.columns() - 1,
        )?;
        within(&format!("the row of {name}"), slot.row, 0..=self.rows() - 1)?;
        if self
            .pieces
            .insert(slot, pair(name, corner, -REACH..=REACH)?)
            .is_some()
        {
            refuse!("{name} is there twice");
        }
        Ok(())
    }

    pub fn columns(&self) -> usize {
        self.planes[0].x.len() - 1
    }

    pub fn rows(&self) -> usize {
        self.planes.len() - 1
    }

    /// The upright at a point of the view's grid, in tiles from its near left corner.
    pub fn upright(&self, [across, depth]: [f64; 2]) -> Upright {
        let row = (depth as usize).min(self.rows() - 1);
        let (near, far) = (&self.planes[row], &self.planes[row + 1]);
        near.toward(
            far,
            true_share(depth - row as f64, [far.height(), near.height()]),
        )
        .upright(across)
    }

    /// What a line of the view shows where no wall hides it, or `None` beyond the last plane.
    pub fn ground_at(&self, y: f64) -> Option<Ground> {
        let last = &self.planes[self.rows()];
        let is_floor = y >= last.bottom;
        let edge = |plane: &Plane| if is_floor { plane.bottom } else { plane.top };
        self.planes.windows(2).zip(0..).find_map(|(pair, row)| {
            let share = (y - edge(&pair[0])) / (edge(&pair[1]) - edge(&pair[0]));
            // The first row reaches on to the view's edge.
            (share <= 1.0 && share.is_finite()).then(|| {
                let share = share.max(0.0);
                let depth =
                    f64::from(row) + true_share(share, [pair[0].height(), pair[1].height()]);
                Ground {
                    is_floor,
                    depth,
                    plane: pair[0].toward(&pair[1], share),
                }
            })
        })
    }

    /// The ends of a wall face, as its picture runs from left to right.
    pub fn ends(&self, Slot { column, row, facet }: Slot) -> [Upright; 2] {
        let corners = match facet {
            Facet::Front => [[0, 1], [1, 1]],
            Facet::Left => [[0, 0], [0, 1]],
            Facet::Right => [[1, 1], [1, 0]],
        };
        corners.map(|[right, far]| self.planes[row + far].upright((column + right) as f64))
    }
}

fn pair(what: &str, numbers: &[i32], range: std::ops::RangeInclusive<i32>) -> Result<[i32; 2]> {
    let &[x, y] = numbers else {
        refuse!("{what} takes 2 numbers, not {}", numbers.len())
    };
    Ok([
        within(&format!("x of {what}"), x, range.clone())?,
        within(&format!("y of {what}"), y, range)?,
    ])
}
