//! Tests of wolf3d.
