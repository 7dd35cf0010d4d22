//! The times of one run, as a table or as JSON.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

/// Which medians are divided by which.
const RATIOS: [(&str, &str); 9] = [
    ("gpu", "gpu_fill"),
    ("cpu", "cpu_fill"),
    ("textbook", "cpu"),
    ("peer", "cpu"),
    ("peer", "cpu_one_thread"),
    ("gpu", "gpu_mesh"),
    ("gpu", "gpu_mesh_aniso"),
    ("cpu_played", "cpu_bare"),
    ("gpu_played", "gpu_bare"),
];
/// Whose 99th percentile is divided by their median.
const SPREADS: [&str; 4] = ["cpu_played", "cpu_bare", "gpu_played", "gpu_bare"];
/// Goes before the name of a played frame's pass.
pub const PLAYED: &str = "played ";
/// The width of the table's first column.
const NAME_WIDTH: usize = 28;

#[derive(Default)]
pub struct Results {
    level: String,
    size: [u32; 2],
    pub adapter: Option<String>,
    pub cpu: Option<String>,
    pub gpu_bytes: Option<u64>,
    /// The recording that was played, in words.
    pub recording: Option<String>,
    /// Each pass's name and milliseconds, where the adapter has timestamps.
    passes: Vec<(String, Vec<f64>)>,
    milliseconds: BTreeMap<String, Vec<f64>>,
}

/// The least time that `percent` of them do not exceed.
fn percentile(times: &[f64], percent: usize) -> f64 {
    let rank = (times.len() * percent).div_ceil(100) - 1;
    *times
        .to_vec()
        .select_nth_unstable_by(rank, f64::total_cmp)
        .1
}

/// A name, and the median and 99th percentile of its milliseconds.
pub type Row<'a> = (&'a str, f64, f64);

fn row<'a>(name: &'a str, times: &[f64]) -> Row<'a> {
    (name, percentile(times, 50), percentile(times, 99))
}

impl Results {
    pub fn new(level: &str, size: [u32; 2]) -> Self {
        Self {
            level: level.into(),
            size,
            ..Self::default()
        }
    }

    pub fn add(&mut self, contender: &str, milliseconds: f64) {
        self.milliseconds
            .entry(contender.into())
            .or_default()
            .push(milliseconds);
    }

    pub fn add_pass(&mut self, pass: &str, milliseconds: f64) {
        match self.passes.iter_mut().find(|(name, _)| name == pass) {
            Some((_, times)) => times.push(milliseconds),
            None => self.passes.push((pass.into(), vec![milliseconds])),
        }
    }

    /// A browser's clock is coarse, and nothing is divided by a time of 0.
    fn ratios(&self) -> impl Iterator<Item = (String, f64)> {
        let at = |percent, name: &str| Some(percentile(self.milliseconds.get(name)?, percent));
        let against = move |time: f64, under: &str| {
            Some(time / at(50, under).filter(|&median| median > 0.0)?)
        };
        let of_medians = RATIOS.into_iter().filter_map(move |(over, under)| {
            Some((format!("{over}/{under}"), against(at(50, over)?, under)?))
        });
        let spreads = SPREADS.into_iter().filter_map(move |name| {
            Some((format!("{name}_p99/{name}"), against(at(99, name)?, name)?))
        });
        of_medians.chain(spreads)
    }

    pub fn json(&self) -> Value {
        let at = |percent: usize| {
            Map::from_iter(
                self.milliseconds
                    .iter()
                    .map(|(name, times)| (name.clone(), percentile(times, percent).into())),
            )
        };
        let medians = || self.passes().map(|(name, median, _)| (name, median));
        let of_views = medians().filter(|(name, _)| !name.starts_with(PLAYED));
        let played =
            medians().filter_map(|(name, median)| Some((name.strip_prefix(PLAYED)?, median)));
        json!({
            "level": self.level,
            "size": self.size,
            "adapter": self.adapter,
            "cpu": self.cpu,
            "recording": self.recording,
            "median_ms": at(50),
            "p99_ms": at(99),
            "ratios": BTreeMap::from_iter(self.ratios()),
            "gpu_pass_ms": BTreeMap::from_iter(of_views),
            "gpu_played_pass_ms": BTreeMap::from_iter(played),
            "gpu_bytes": self.gpu_bytes,
        })
    }

    pub fn contenders(&self) -> impl Iterator<Item = Row<'_>> {
        self.milliseconds
            .iter()
            .map(|(name, times)| row(name, times))
    }

    pub fn passes(&self) -> impl Iterator<Item = Row<'_>> {
        self.passes.iter().map(|(name, times)| row(name, times))
    }

    pub fn title(&self) -> String {
        format!("{} at {}x{}", self.level, self.size[0], self.size[1])
    }

    pub fn table(&self) -> String {
        let mut lines = vec![self.title()];
        let memory = self
            .gpu_bytes
            .map_or(0.0, |bytes| bytes as f64 / f64::from(1 << 20));
        lines.extend(
            self.adapter
                .iter()
                .map(|adapter| format!("{adapter}, with {memory:.0} MiB in use")),
        );
        lines.extend(self.cpu.clone());
        lines.extend(
            self.recording.iter().map(|recording| {
                format!("played: {recording}, with no sound and no window system")
            }),
        );
        lines.push(format!(
            "\n{:<NAME_WIDTH$}{:>10}{:>10}",
            "", "median ms", "p99 ms"
        ));
        let line =
            |(name, median, p99): Row<'_>| format!("{name:<NAME_WIDTH$}{median:>10.3}{p99:>10.3}");
        lines.extend(self.contenders().map(line));
        for (name, median, p99) in self.passes() {
            lines.push(line((&format!("gpu pass: {name}"), median, p99)));
        }
        lines.push(String::new());
        lines.extend(
            self.ratios()
                .map(|(name, ratio)| format!("{name:<NAME_WIDTH$}{ratio:>9.2}x")),
        );
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_rank_and_ratios_need_both_sides() {
        let mut results = Results::new("Hall", [4, 3]);
        (1..=200)
            .rev()
            .for_each(|time| results.add("cpu", time.into()));
        results.add("cpu_fill", 40.0);
        let json = results.json();
        assert_eq!(
            (&json["median_ms"]["cpu"], &json["p99_ms"]["cpu"]),
            (&json!(100.0), &json!(198.0))
        );
        assert_eq!(json["ratios"], json!({ "cpu/cpu_fill": 2.5 }));
        results.add("gpu", 1.0);
        results.add("gpu_fill", 0.0);
        assert_eq!(results.json()["ratios"], json["ratios"]);
    }

    #[test]
    fn a_played_frames_passes_are_kept_apart_from_a_views() {
        let mut results = Results::new("Hall", [4, 3]);
        results.add_pass("world", 2.0);
        results.add_pass("played world", 3.0);
        let json = results.json();
        assert_eq!(json["gpu_pass_ms"], json!({ "world": 2.0 }));
        assert_eq!(json["gpu_played_pass_ms"], json!({ "world": 3.0 }));
    }

    #[test]
    fn a_played_frame_is_set_against_the_bare_view_and_its_own_median() {
        let mut results = Results::new("Hall", [4, 3]);
        for time in [5.0, 6.0, 9.0] {
            results.add("cpu_played", time);
            results.add("cpu_bare", 4.0);
        }
        assert_eq!(
            results.json()["ratios"],
            json!({ "cpu_played/cpu_bare": 1.5, "cpu_played_p99/cpu_played": 1.5, "cpu_bare_p99/cpu_bare": 1.0 })
        );
    }
}
