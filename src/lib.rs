#![doc = include_str!("tour.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod crawler;
mod each;
#[cfg(feature = "gpu")]
pub mod embed;
mod error;
mod files;
mod fixed;
mod formats;
mod frame;
#[doc(hidden)]
pub mod internal;
mod journal;
mod level;
mod limits;
mod picture_file;
mod pixels;
mod query;
mod records;
mod render;
mod scene;
pub mod testing;
mod view;
mod waiting;
pub mod wolf3d;

pub use error::Error;
pub use files::Files;
pub use formats::{Campaign, Sheet};
pub use frame::Frame;
pub use level::*;
pub use query::{Body, Hit, Ray, Surface};
pub use render::Renderer;
pub use scene::{Cell, Light, LightId, Scene, Side, Texture, TextureId};
pub use view::{Camera, Filter, Lens, Overlay, Sprite, View};
