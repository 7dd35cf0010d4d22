//! The loader of Wolfenstein 3D's data, on files made here and on the real ones.

mod cards;
mod damage;
mod editions;
mod episodes;
mod extras;
mod levels;
mod mods;
mod oracle;
pub mod packing;
mod synthetic;
