//! Pictures: the built-in ones, and users' files.

pub mod catalogue;
mod sheet;

pub use sheet::{Flip, Sheet, tinted};
