//! Every integration test, in one binary to keep builds short.

mod app;
mod crawler;
mod fuzz;
mod game;
mod maps;
mod pictures;
mod queries;
mod released;
mod render;
mod support;
mod tutorial;
mod wolf3d;
