//! The rules of play. Nothing here knows of a clock, window, file or renderer.
