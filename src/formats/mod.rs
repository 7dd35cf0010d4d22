//! Map files in, levels out.
