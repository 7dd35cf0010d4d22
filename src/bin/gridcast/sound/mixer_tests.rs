//! What the mixer plays, heard through its samples.
