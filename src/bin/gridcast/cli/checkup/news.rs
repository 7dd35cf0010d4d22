//! What the check tells its page, as JSON. `web/src/check/news.ts` has the same types.

use serde::Serialize;

use crate::cli::bench::results::Row;

#[derive(Serialize)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum News<'a> {
    Adapter {
        name: &'a str,
        is_software: bool,
    },
    Progress {
        doing: &'a str,
        done: usize,
        total: usize,
    },
    /// A view that differs.
    Failure {
        level: &'a str,
        command: &'a str,
        shown: Pictured,
    },
    /// The end of one round of `compare`.
    Compared {
        campaign: &'a str,
        effects: &'a str,
        views: u32,
        differing_pixels: u64,
    },
    /// The end of the last.
    Verdict {
        text: &'a str,
        is_exact: bool,
    },
    /// The end of one round of `bench`. There are no passes without timestamps.
    Timed {
        level: &'a str,
        size: [u32; 2],
        contenders: Vec<Row<'a>>,
        passes: Vec<Row<'a>>,
    },
    /// More of the text to copy.
    Report {
        lines: &'a str,
    },
}

/// How two frames differ.
#[derive(Serialize)]
pub struct Pictured {
    pub cause: String,
    /// Each one's caption and address. There are none if the frames are alike.
    pub pictures: Vec<(String, String)>,
}
