//! When to try again at something that failed.

use std::time::Duration;

const LEAST_SECONDS: f64 = 1.0;
/// A try holds up a frame, so a slow one is followed by a rest this many times as long.
const REST_FOR_EACH_TRY: f64 = 20.0;

#[derive(Default)]
pub struct Retry {
    /// `None` while nothing has failed.
    seconds_left: Option<f64>,
}

impl Retry {
    /// The next try, after one that took `cost` and failed.
    pub fn after(cost: Duration) -> Self {
        let rest = REST_FOR_EACH_TRY * cost.as_secs_f64();
        Self {
            seconds_left: Some(rest.max(LEAST_SECONDS)),
        }
    }

    pub fn advance(&mut self, elapsed: f64) {
        self.seconds_left = self.seconds_left.map(|left| left - elapsed);
    }

    pub fn is_due(&self) -> bool {
        self.seconds_left.is_some_and(|left| left <= 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_try_is_seldom_repeated() {
        let is_due_after = |millis, seconds| {
            let mut retry = Retry::after(Duration::from_millis(millis));
            retry.advance(seconds);
            retry.is_due()
        };
        assert!(!is_due_after(1, 0.9) && is_due_after(1, 1.0));
        assert!(!is_due_after(500, 9.0) && is_due_after(500, 10.0));
        assert!(!Retry::default().is_due());
    }
}
