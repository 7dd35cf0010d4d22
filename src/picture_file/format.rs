//! Tells picture formats apart by their first bytes.

/// How far into a text the signs of an XPM are looked for.
const XPM_SIGN_REACH: usize = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Jpeg,
    Bmp,
    Gif,
    Tga,
    Xpm,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [b'B', b'M', ..] => Some(Self::Bmp),
            _ if is_tga(bytes) => Some(Self::Tga),
            _ if is_xpm(bytes) => Some(Self::Xpm),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Bmp => "BMP",
            Self::Gif => "GIF",
            Self::Tga => "TGA",
            Self::Xpm => "XPM",
        }
    }
}

/// A TGA has no signature, but few values make sense in its header.
fn is_tga(bytes: &[u8]) -> bool {
    let Some(&[_, has_palette, image_type, .., bits, _]) = bytes.first_chunk::<18>() else {
        return false;
    };
    matches!(
        (has_palette, image_type, bits),
        (1, 1 | 9, 8 | 16) | (0 | 1, 2 | 10, 15 | 16 | 24 | 32) | (0 | 1, 3 | 11, 8 | 16)
    )
}

/// An XPM should begin with `/* XPM */`. MiniLibX does not ask for that, so a string of four numbers will do.
fn is_xpm(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(XPM_SIGN_REACH)]);
    let is_values = |string: &str| {
        let numbers = string.split_whitespace().map(str::parse::<u32>);
        numbers.map_while(Result::ok).count() >= 4
    };
    let is_text = !start.contains('\0');
    start.starts_with("/* XPM */")
        || start.starts_with("! XPM2")
        || is_text && (start.contains("/* XPM */") || start.split('"').skip(1).any(is_values))
}
