//! Pictures: the built-in ones, and users' PNG files.

pub mod catalogue;
mod sheet;

pub use sheet::{Flip, Sheet};
