//! When frames are drawn, and how fast they came.

use std::time::Duration;

const REPORT_INTERVAL: f64 = 1.0;

/// Its times are readings of a host's clock.
#[derive(Default)]
pub struct Pacing {
    last_frame: Duration,
    /// When the last frame should have begun.
    last_due: Duration,
    /// The lengths of the frames since the last report, in seconds.
    lengths: Vec<f64>,
}

impl Pacing {
    pub fn new(now: Duration) -> Self {
        Self {
            last_frame: now,
            last_due: now,
            lengths: Vec::new(),
        }
    }

    /// When to begin the next frame, so as to draw at most `cap` a second.
    pub fn next_due(&self, cap: Option<f64>) -> Duration {
        self.last_due + cap.map_or(Duration::ZERO, |cap| Duration::from_secs_f64(1.0 / cap))
    }

    /// Begins a frame, and gives the seconds since the last.
    pub fn begin_frame(&mut self, now: Duration, cap: Option<f64>) -> f64 {
        // Waking a little late is made up for, but a slow frame is not followed by a burst.
        let due = self.next_due(cap);
        self.last_due = if now >= due && now - due < due - self.last_due {
            due
        } else {
            now
        };
        let elapsed = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f64();
        self.lengths.push(elapsed);
        elapsed
    }

    /// The frame rate and the 99th percentile of frame times, about once a second.
    pub fn report(&mut self) -> Option<String> {
        let total: f64 = self.lengths.iter().sum();
        (total >= REPORT_INTERVAL).then(|| {
            let mut lengths = std::mem::take(&mut self.lengths);
            lengths.sort_by(f64::total_cmp);
            let slow = lengths[(lengths.len() * 99).div_ceil(100) - 1];
            format!(
                "{:.0} fps, p99 {:.1} ms",
                lengths.len() as f64 / total,
                slow * 1000.0
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_is_met_though_each_wake_is_late() {
        let mut pacing = Pacing::new(Duration::ZERO);
        let report = (0..60).find_map(|_| {
            pacing.begin_frame(
                pacing.next_due(Some(50.0)) + Duration::from_millis(3),
                Some(50.0),
            );
            pacing.report()
        });
        assert_eq!(report.as_deref(), Some("50 fps, p99 23.0 ms"));
    }
}
