//! The Dungeon Master style view.
