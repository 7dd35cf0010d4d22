//! What the check tells its page, as JSON. `web/src/check/news.ts` has the same types.

use serde::Serialize;

use super::pictured::Pictured;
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
        view: u32,
        level: &'a str,
        command: Option<&'a str>,
        shown: Pictured,
    },
    /// The end of one sample, or of one round of `compare`.
    Compared {
        title: &'a str,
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
