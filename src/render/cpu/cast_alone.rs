//! The first pass by itself, for the benchmark that compares a ray with a column.

use fearless_simd::dispatch;

use super::Cpu;
use crate::render::job::Job;

impl Cpu {
    /// Casts a picture's columns, and draws nothing.
    pub fn cast_alone(&mut self, job: &Job<'_>) {
        if job.features.heights {
            dispatch!(self.level, simd => self.relief.cast_with(simd, job));
        } else {
            self.columns.cast(job);
        }
    }
}
