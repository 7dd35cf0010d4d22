//! The colours of the HUD and the menus.

pub type Colour = [u8; 4];

pub const PARCHMENT: Colour = [244, 236, 220, 255];
pub const MUTED: Colour = [178, 168, 152, 255];
pub const BRASS: Colour = [240, 186, 84, 255];
pub const SILVER: Colour = [190, 208, 228, 255];
pub const EMBER: Colour = [232, 72, 56, 255];
pub const VERDIGRIS: Colour = [72, 214, 190, 255];
pub const NIGHT: Colour = [12, 10, 16, 255];

/// A colour with its alpha scaled by `share`.
pub fn faded([red, green, blue, alpha]: Colour, share: f64) -> Colour {
    [
        red,
        green,
        blue,
        (f64::from(alpha) * share.clamp(0.0, 1.0)).round() as u8,
    ]
}
