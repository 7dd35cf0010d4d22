//! The setting `render_scale`, which is `"auto"` or a number.

use std::fmt;

use serde::{Deserialize, Serialize};
use toml::Value;

use crate::host;

const LEAST: u8 = 25;
const WHOLE: u8 = 100;

/// How much of the window's width and height the world is drawn at.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum RenderScale {
    /// As much as holds the screen's rate.
    Auto,
    PerCent(u8),
}

impl RenderScale {
    /// What the menu offers.
    pub const CHOICES: [Self; 7] = [
        Self::PerCent(LEAST),
        Self::PerCent(33),
        Self::PerCent(50),
        Self::PerCent(67),
        Self::PerCent(75),
        Self::PerCent(WHOLE),
        Self::Auto,
    ];
}

impl Default for RenderScale {
    fn default() -> Self {
        if host::IS_OFTEN_SLOW {
            Self::Auto
        } else {
            Self::PerCent(WHOLE)
        }
    }
}

impl TryFrom<Value> for RenderScale {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let per_cent = match &value {
            Value::String(word) if word.trim() == "auto" => return Ok(Self::Auto),
            // As the menu shows it.
            Value::String(word) => word.trim_end_matches('%').trim().parse().ok(),
            Value::Integer(number) => u8::try_from(*number).ok(),
            _ => None,
        };
        let fitting = per_cent.filter(|per_cent| (LEAST..=WHOLE).contains(per_cent));
        fitting.map(Self::PerCent).ok_or_else(|| {
            format!("expected \"auto\", or a whole number of per cent from {LEAST} to {WHOLE}")
        })
    }
}

impl From<RenderScale> for Value {
    fn from(scale: RenderScale) -> Self {
        match scale {
            RenderScale::Auto => "auto".into(),
            RenderScale::PerCent(per_cent) => per_cent.into(),
        }
    }
}

impl fmt::Display for RenderScale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => write!(formatter, "Auto"),
            Self::PerCent(per_cent) => write!(formatter, "{per_cent}%"),
        }
    }
}
