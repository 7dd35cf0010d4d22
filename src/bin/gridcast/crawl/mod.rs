//! The stepped dungeon crawler.
