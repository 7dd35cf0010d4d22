//! Tells what kind a file is from its first bytes, so that a message can name the wrong file.

use std::fmt;

use infer::MatcherType;

/// Enough of a file's start to hold any signature.
pub const SIGNATURE_BYTES: usize = 8192;

/// What a file is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Picture,
    Sound,
    Film,
    Font,
    Document,
    Archive,
    Program,
    Save,
    Recording,
    /// The data of a game that gridcast does not read.
    OtherGame,
    /// What Git leaves in place of a large file that was never fetched.
    LfsPointer,
    /// UTF-16 with no byte-order mark, or UTF-32.
    WideText,
    /// Not text, and nothing that we know.
    Binary,
}

/// What a file is, shown as `a picture (PNG)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileKind {
    pub(crate) family: Family,
    /// The usual extension of its format, if that is worth saying.
    pub(crate) format: Option<&'static str>,
}

/// Files that begin as text does, and signatures that `infer` lacks.
const SIGNATURES: [(&[u8], Family, Option<&str>); 9] = [
    (b"gridcast save ", Family::Save, None),
    (b"gridcast recording ", Family::Recording, None),
    (b"/* XPM */", Family::Picture, Some("xpm")),
    (b"! XPM2", Family::Picture, Some("xpm")),
    (b"<svg", Family::Picture, Some("svg")),
    (b"%PDF-", Family::Document, Some("pdf")),
    (b"{\\rtf", Family::Document, Some("rtf")),
    (b"version https://git-lfs", Family::LfsPointer, None),
    (b"\xff\xfe\0\0", Family::WideText, None),
];

/// These count only in a file that is not text, since a row of a grid could spell them.
const GAME_SIGNATURES: [(&[u8], &str); 4] = [
    (b"IWAD", "wad"),
    (b"PWAD", "wad"),
    (b"PACK", "pak"),
    (b"KenSilverman", "grp"),
];

/// The kind of a file that begins with these bytes. Plain text has none.
pub fn file_kind(bytes: &[u8]) -> Option<FileKind> {
    let start = &bytes[..bytes.len().min(SIGNATURE_BYTES)];
    let kind = |family, format| Some(FileKind { family, format });
    if let Some(&(_, family, format)) = SIGNATURES.iter().find(|it| start.starts_with(it.0)) {
        return kind(family, format);
    }
    if is_text(start) {
        return None;
    }
    if let Some(&(_, format)) = GAME_SIGNATURES.iter().find(|it| start.starts_with(it.0)) {
        return kind(Family::OtherGame, Some(format));
    }
    match infer::get(start) {
        Some(known) => kind(family_of(known), Some(known.extension())),
        // Each frame of MPEG audio begins with eleven set bits.
        None if matches!(start, [0xff, 0xe0..=0xfd, ..]) => kind(Family::Sound, Some("mp3")),
        None if is_wide_text(start) => kind(Family::WideText, None),
        None => kind(Family::Binary, None),
    }
}

fn family_of(known: infer::Type) -> Family {
    match known.matcher_type() {
        MatcherType::Image => Family::Picture,
        MatcherType::Audio => Family::Sound,
        MatcherType::Video => Family::Film,
        MatcherType::Font => Family::Font,
        MatcherType::Book | MatcherType::Doc => Family::Document,
        MatcherType::Archive => Family::Archive,
        MatcherType::App => Family::Program,
        MatcherType::Text | MatcherType::Custom => Family::Binary,
    }
}

/// Text has no control codes but for tabs, line ends, colour escapes and the end mark of DOS.
fn is_text(start: &[u8]) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=0x08 | 0x0e..=0x19 | 0x1c..=0x1f);
    encoding_rs::Encoding::for_bom(start).is_some() || !start.iter().any(is_control)
}

/// Mostly, letters with zeros between them.
fn is_wide_text(start: &[u8]) -> bool {
    let zeros = start.iter().filter(|&&byte| byte == 0).count();
    let is_plain = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let letters = start.iter().filter(is_plain).count();
    letters * 5 >= start.len()
        && zeros * 5 >= start.len() * 2
        && (letters + zeros) * 10 >= start.len() * 9
}

impl fmt::Display for FileKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.family {
            Family::Picture => "a picture",
            Family::Sound => "a sound",
            Family::Film => "a film",
            Family::Font => "a font",
            Family::Document => "a document",
            Family::Archive => "an archive",
            Family::Program => "a program",
            Family::Save => "a saved game",
            Family::Recording => "a recording",
            Family::OtherGame => "the data of another game",
            Family::LfsPointer => "a Git LFS pointer",
            Family::WideText => "UTF-32, or UTF-16 with no byte-order mark",
            Family::Binary => "binary data",
        })?;
        match self.format {
            Some(format) => write!(formatter, " ({})", format.to_uppercase()),
            None => Ok(()),
        }
    }
}
