//! Effects and music. The [`Mixer`] has no clock: a [`Speaker`] or a [`WavFile`] draws frames from it.

mod adlib;
mod block;
mod catalogue;
mod clip;
mod faults;
mod file;
#[cfg(test)]
mod file_tests;
mod mixer;
mod reverb;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;
mod wav;

pub use catalogue::is_file;
pub use faults::{effect_faults, music_fault};
pub use mixer::Mixer;
pub use speaker::Speaker;
pub use wav::WavFile;
