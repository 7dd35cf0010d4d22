//! The pictures that a pack names.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use gridcast::internal::squashed;
use gridcast::{Sheet, Texture};

use super::art::WAY_OUT;
use super::{Art, Pack};

/// A sheet, and how it is divided.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    sheet: String,
    grid: [u16; 2],
    squash: u8,
}

impl Art {
    /// `None` for Wolfenstein 3D's sprites.
    pub fn cut(&self) -> Option<Cut> {
        Some(Cut {
            sheet: self.sheet.clone()?,
            grid: self.grid(),
            squash: self.squash,
        })
    }
}

impl Pack {
    pub fn frames(&self, cut: &Cut) -> Result<Vec<Texture>> {
        let mut sheet = if Art::is_file(&cut.sheet) {
            Sheet::open_in(&self.files, &cut.sheet)
        } else {
            Sheet::built_in(&cut.sheet)
        }?;
        let ([width, height], [columns, rows]) = (sheet.size(), cut.grid.map(u32::from));
        ensure!(
            width.is_multiple_of(columns) && height.is_multiple_of(rows),
            "{}: a picture of {width}x{height} does not divide into {columns}x{rows} equal frames; {WAY_OUT}",
            cut.sheet
        );
        if cut.squash > 0 {
            sheet = squashed(sheet, cut.squash);
        }
        sheet.cut(columns, rows).with_context(|| cut.sheet.clone())
    }

    /// Whether the user's files have art that may fail to load.
    pub fn has_own_art(&self) -> bool {
        let lacks_a_sheet = self.arts().any(|(_, art)| art.sheet.is_none());
        !self.sources.is_empty() && (lacks_a_sheet || !self.own_cuts().is_empty())
    }

    /// What is wrong with each sheet that the user's files name, whether or not a level uses it.
    pub(super) fn broken_sheets(&self) -> Vec<String> {
        let fault = |(entry, cut)| Some(format!("{entry}: {:#}", self.frames(&cut).err()?));
        self.own_cuts().into_iter().filter_map(fault).collect()
    }

    /// Those that the built-in pack lacks, each with the name of the first entry that has it.
    fn own_cuts(&self) -> Vec<(String, Cut)> {
        let built_in = (!self.sources.is_empty()).then(|| Self::layered(&self.base, &[]));
        let Some(Ok(built_in)) = built_in else {
            return Vec::new();
        };
        let mut known = BTreeSet::from_iter(built_in.arts().filter_map(|(_, art)| art.cut()));
        let cuts = (self.arts()).filter_map(|(entry, art)| Some((entry, art.cut()?)));
        cuts.filter(|(_, cut)| known.insert(cut.clone())).collect()
    }

    /// Each with the name of its entry.
    fn arts(&self) -> impl Iterator<Item = (String, &Art)> {
        let actors = (self.actors.with_names()).map(|(name, it)| ("actors", &**name, &it.art));
        let weapons = (self.weapons.with_names()).map(|(name, it)| ("weapons", &**name, &it.art));
        let icons = (self.weapons.with_names())
            .filter_map(|(name, it)| Some(("weapons", &**name, it.icon.as_ref()?)));
        let pickups = (self.pickups.with_names())
            .filter_map(|(name, it)| Some(("pickups", &**name, it.art.as_ref()?)));
        let caption = (self.rules.replay_caption.iter()).map(|it| ("rules", "replay_caption", it));
        (actors
            .chain(weapons)
            .chain(icons)
            .chain(pickups)
            .chain(caption))
        .map(|(section, name, art)| (format!("{section}.{name}"), art))
    }

    /// A message about one of its entries, such as `actors.hound`.
    pub fn locate(&self, entry: &str, cause: &anyhow::Error) -> String {
        format!("{}: {entry}: {cause:#}", self.title)
    }
}
