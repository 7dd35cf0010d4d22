//! What may still draw a window, given what was asked for and what has failed.

use std::collections::HashMap;

/// What has worked is opened again after a failure, as a driver's reset calls for, but not for ever.
const MOST_FAILURES: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    /// A hardware GPU, else the CPU.
    Fastest,
    Gpu,
    Cpu,
}

pub struct Plan {
    wish: Wish,
    /// On Windows, nothing that the CPU draws shows in a window that a swap chain has presented to.
    gpu_keeps_window: bool,
    has_gpu_worked: bool,
    /// By adapter. `None` is the CPU.
    failures: HashMap<Option<String>, u32>,
}

impl Plan {
    pub fn new(wish: Wish, gpu_keeps_window: bool) -> Self {
        Self {
            wish,
            gpu_keeps_window,
            has_gpu_worked: false,
            failures: HashMap::new(),
        }
    }

    /// What failed before it showed a frame would only do so again.
    pub fn note_failure(&mut self, adapter: Option<String>, has_worked: bool) {
        self.has_gpu_worked |= has_worked && adapter.is_some();
        let failures = self.failures.entry(adapter).or_default();
        *failures += if has_worked { 1 } else { MOST_FAILURES };
    }

    pub fn wants_gpu(&self) -> bool {
        self.wish != Wish::Cpu
    }

    /// A game that is under way is not ended for want of the GPU that was asked for.
    pub fn insists_on_gpu(&self) -> bool {
        self.wish == Wish::Gpu && !self.has_gpu_worked
    }

    /// Why an adapter is not to be tried, if it is not.
    pub fn objection(&self, adapter: &str, is_software: bool) -> Option<&'static str> {
        let can_cpu_follow = !(self.gpu_keeps_window && self.has_gpu_worked);
        if self.is_given_up(Some(adapter.into())) {
            Some("has failed")
        } else if is_software && self.wish == Wish::Fastest && can_cpu_follow {
            Some("is software")
        } else {
            None
        }
    }

    pub fn allows_cpu(&self) -> bool {
        !self.is_given_up(None)
    }

    fn is_given_up(&self, adapter: Option<String>) -> bool {
        self.failures.get(&adapter) >= Some(&MOST_FAILURES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_that_never_drew_gives_way_to_the_next_at_once() {
        let mut plan = Plan::new(Wish::Fastest, false);
        plan.note_failure(Some("discrete".into()), false);
        assert_eq!(plan.objection("discrete", false), Some("has failed"));
        assert_eq!(plan.objection("built in", false), None);
        assert_eq!(plan.objection("llvmpipe", true), Some("is software"));
        assert!(plan.allows_cpu() && !plan.insists_on_gpu());
    }

    #[test]
    fn a_card_that_was_reset_is_opened_again_twice() {
        let mut plan = Plan::new(Wish::Fastest, false);
        let tried_again = [(); 3].map(|()| {
            plan.note_failure(Some("card".into()), true);
            plan.objection("card", false).is_none()
        });
        assert_eq!(tried_again, [true, true, false]);
    }

    #[test]
    fn a_gpu_is_insisted_on_only_until_play_has_begun() {
        let mut plan = Plan::new(Wish::Gpu, false);
        plan.note_failure(Some("card".into()), false);
        assert!(plan.insists_on_gpu() && plan.objection("llvmpipe", true).is_none());
        plan.note_failure(Some("llvmpipe".into()), true);
        assert!(!plan.insists_on_gpu());
    }

    #[test]
    fn on_windows_a_software_adapter_follows_a_gpu_that_has_drawn() {
        let mut plan = Plan::new(Wish::Fastest, true);
        assert_eq!(plan.objection("WARP", true), Some("is software"));
        plan.note_failure(Some("card".into()), true);
        assert_eq!(plan.objection("WARP", true), None);
    }

    #[test]
    fn the_cpu_too_is_given_up_in_the_end() {
        let mut plan = Plan::new(Wish::Cpu, false);
        plan.note_failure(None, true);
        assert!(plan.allows_cpu() && !plan.wants_gpu());
        plan.note_failure(None, false);
        assert!(!plan.allows_cpu());
    }
}
