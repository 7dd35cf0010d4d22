//! The cards of Wolfenstein 3D, from the player's own data.

/// What the original calls its skills, from the easiest.
pub const SKILL_NAMES: [&str; 4] = [
    "Can I play, Daddy?",
    "Don't hurt me.",
    "Bring 'em on!",
    "I am Death incarnate!",
];
