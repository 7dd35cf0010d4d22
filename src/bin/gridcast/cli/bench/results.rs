//! The times of one run, as a table or as JSON.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

/// Which medians are divided by which.
const RATIOS: [(&str, &str); 5] = [
    ("gpu", "gpu_fill"),
    ("cpu", "cpu_fill"),
    ("textbook", "cpu"),
    ("peer", "cpu"),
    ("peer", "cpu_one_thread"),
];

#[derive(Default)]
pub struct Results {
    level: String,
    size: [u32; 2],
    pub adapter: Option<String>,
    pub cpu: Option<String>,
    pub gpu_bytes: Option<u64>,
    /// Each pass's name and milliseconds, where the adapter has timestamps.
    passes: Vec<(String, Vec<f64>)>,
    milliseconds: BTreeMap<&'static str, Vec<f64>>,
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

    pub fn add(&mut self, contender: &'static str, milliseconds: f64) {
        self.milliseconds
            .entry(contender)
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
        let median = |name: &str| Some(percentile(self.milliseconds.get(name)?, 50));
        RATIOS.into_iter().filter_map(move |(over, under)| {
            Some((
                format!("{over}/{under}"),
                median(over)? / median(under).filter(|&time| time > 0.0)?,
            ))
        })
    }

    pub fn json(&self) -> Value {
        let at = |percent: usize| {
            Map::from_iter(
                self.milliseconds
                    .iter()
                    .map(|(&name, times)| (name.into(), percentile(times, percent).into())),
            )
        };
        json!({
            "level": self.level,
            "size": self.size,
            "adapter": self.adapter,
            "cpu": self.cpu,
            "median_ms": at(50),
            "p99_ms": at(99),
            "ratios": BTreeMap::from_iter(self.ratios()),
            "gpu_pass_ms": BTreeMap::from_iter(self.passes.iter().map(|(name, times)| (name, percentile(times, 50)))),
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

    pub fn table(&self) -> String {
        let mut lines = vec![format!(
            "{} at {}x{}",
            self.level, self.size[0], self.size[1]
        )];
        let memory = self
            .gpu_bytes
            .map_or(0.0, |bytes| bytes as f64 / f64::from(1 << 20));
        lines.extend(
            self.adapter
                .iter()
                .map(|adapter| format!("{adapter}, with {memory:.0} MiB in use")),
        );
        lines.extend(self.cpu.clone());
        lines.push(format!("\n{:<20}{:>10}{:>10}", "", "median ms", "p99 ms"));
        let line = |(name, median, p99): Row<'_>| format!("{name:<20}{median:>10.3}{p99:>10.3}");
        lines.extend(self.contenders().map(line));
        for (name, median, p99) in self.passes() {
            lines.push(line((&format!("gpu pass: {name}"), median, p99)));
        }
        lines.push(String::new());
        lines.extend(
            self.ratios()
                .map(|(name, ratio)| format!("{name:<20}{ratio:>9.2}x")),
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
}
