//! The window, its input and its screens.
