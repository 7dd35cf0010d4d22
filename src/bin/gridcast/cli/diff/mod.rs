//! Where two picture files differ.

#[cfg(not(target_family = "wasm"))]
pub mod terminal;

use anyhow::{Context, Result, ensure};
use gridcast::testing::{self, Difference};
use gridcast::{Frame, internal};

pub struct Picture {
    pub name: String,
    pub frame: Frame,
    /// Whether the file has more frames than this one.
    is_animated: bool,
}

impl Picture {
    pub fn decode(name: String, bytes: &[u8]) -> Result<Self> {
        Ok(Self {
            frame: internal::decode_frame(bytes).with_context(|| name.clone())?,
            is_animated: internal::is_animated(bytes),
            name,
        })
    }
}

/// How two pictures differ, if they do. They must be of one size.
pub fn between(first: &Picture, second: &Picture) -> Result<Option<Difference>> {
    let ([width, height], [other_width, other_height]) = (first.frame.size(), second.frame.size());
    ensure!(
        first.frame.size() == second.frame.size(),
        "{} is {width}x{height} but {} is {other_width}x{other_height}",
        first.name,
        second.name
    );
    let difference = testing::difference(&first.frame, &second.frame);
    for Picture {
        name, is_animated, ..
    } in [first, second]
    {
        ensure!(
            difference.is_some() || !is_animated,
            "{name}: the first frames are alike, but this is an animation, and only still pictures are compared"
        );
    }
    Ok(difference)
}

pub fn verdict(difference: Option<&Difference>) -> String {
    difference.map_or_else(|| "0 pixels differ".into(), Difference::to_string)
}
