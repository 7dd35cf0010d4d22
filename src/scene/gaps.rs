//! Finds room in a run of texels, from which textures come and go.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// What is free of an array that has no end. No two gaps touch.
#[derive(Clone, Default)]
pub struct Gaps {
    /// The end of each gap, by its start.
    by_start: BTreeMap<usize, usize>,
    /// The length and the start of each gap.
    by_length: BTreeSet<(usize, usize)>,
    /// From here on, all is free.
    end: usize,
    taken: usize,
}

impl Gaps {
    /// How much is not free.
    pub fn taken(&self) -> usize {
        self.taken
    }

    /// The shortest gap that holds a length.
    fn best_fit(&self, length: usize) -> Option<Range<usize>> {
        let &(length, start) = self.by_length.range((length, 0)..).next()?;
        Some(start..start + length)
    }

    /// Where [`take`](Self::take) would start.
    pub fn start_for(&self, length: usize) -> usize {
        self.best_fit(length).map_or(self.end, |gap| gap.start)
    }

    pub fn take(&mut self, length: usize) -> Range<usize> {
        let start = self.start_for(length);
        match self.close(start) {
            Some(gap_end) => self.open(start + length..gap_end),
            None => self.end += length,
        }
        self.taken += length;
        start..start + length
    }

    pub fn give_back(&mut self, mut run: Range<usize>) {
        self.taken -= run.len();
        if let Some((&start, &end)) = self.by_start.range(..run.start).next_back()
            && end == run.start
        {
            self.close(start);
            run.start = start;
        }
        if run.end == self.end {
            self.end = run.start;
        } else {
            let end = self.close(run.end).unwrap_or(run.end);
            self.open(run.start..end);
        }
    }

    fn open(&mut self, gap: Range<usize>) {
        if !gap.is_empty() {
            self.by_start.insert(gap.start, gap.end);
            self.by_length.insert((gap.len(), gap.start));
        }
    }

    /// Forgets the gap that starts at a place, if one does, and gives its end.
    fn close(&mut self, start: usize) -> Option<usize> {
        let end = self.by_start.remove(&start)?;
        self.by_length.remove(&(end - start, start));
        Some(end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_never_overlap_and_gaps_join_up_again() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut gaps, mut runs) = (Gaps::default(), Vec::<Range<usize>>::new());
        for _ in 0..5000 {
            if runs.len() > random.usize(..40) {
                gaps.give_back(runs.swap_remove(random.usize(..runs.len())));
            } else {
                let new = gaps.take(random.usize(1..20));
                let is_apart = |run: &Range<usize>| run.end <= new.start || new.end <= run.start;
                assert!(runs.iter().all(is_apart), "{new:?} in {runs:?}");
                runs.push(new);
            }
            assert_eq!(gaps.taken(), runs.iter().map(Range::len).sum::<usize>());
            assert!(gaps.end < 40 * 20, "{}", gaps.end);
        }
        runs.into_iter().for_each(|run| gaps.give_back(run));
        assert_eq!((gaps.end, gaps.by_start.len()), (0, 0));
        assert_eq!(gaps.by_length.len(), 0);
    }
}
