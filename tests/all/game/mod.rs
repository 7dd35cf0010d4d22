//! Tests of game.
