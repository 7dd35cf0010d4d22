//! Pictures: the built-in ones, and users' files.

pub mod built_in;
pub mod catalogue;
mod sheet;

pub use sheet::{Flip, Sheet, tinted};
